"""Keeps the seats from one search to the next, and learns from what the search cannot see.

When the family says who played a card, that card's arm was this player's. The first such name shows whose every seat
is. Later, a name for a card that plainly came from another player's seat means that the two have changed places. And
when cards keep coming from where nobody sits, the camera or the family has moved, and the seats are forgotten. The
colours of the arms can show a change of places too (see `place_changes`).
"""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TypeVar

from vision.tracking.sighting import DrawSighting, Sighting

from ..game.events import FROM_CAMERA, Event, Kind, SeatFields
from ..game.history import Entry, History
from ..game.state import Game
from . import given_names
from .arm_model import ArmBearing, arm_of
from .beam import BEYOND_DOUBT
from .hypothesis import Hypothesis
from .name_guesses import NameGuesses, Submit
from .place_changes import PlaceChange, PlaceWatch
from .reach import Reach
from .record_sync import camera_undo
from .seats import Seats

MIN_ARM_LIKELIHOOD = 0.15  # an arm that is less likely than this from every seat comes from where nobody sits
STRAY_ARMS_TO_FORGET = 2  # after this many such arms in a row, the seats are forgotten

Value = TypeVar("Value")


def _players_with_cards(game: Game) -> tuple[int, ...]:
    """Someone who joins during a round has no cards until the next, so no arm can have been theirs."""
    return game.round.players_dealt_in(game.seating) if game.round else game.seating.playing


def _shift_players(players: tuple[int, ...], taken_for: int, real_player: int) -> dict[int, int]:
    """Return who everyone really is, if the seats were learned in the right order but starting from the wrong one."""
    shift = players.index(real_player) - players.index(taken_for)
    return {player: players[(index + shift) % len(players)] for index, player in enumerate(players)}


def _clear_owner(seats: Seats, players: tuple[int, ...], arm: ArmBearing) -> int | None:
    """Return whose seat the arm came from, if that is beyond doubt."""
    likelihoods = {player: seats.likelihood(player, players, arm) for player in players}
    owner = seats.likeliest_player(players, arm)
    return owner if likelihoods[owner] >= BEYOND_DOUBT * sum(likelihoods.values()) else None


def _seats_event(game: Game, swap: Mapping[int, int]) -> Event:
    names = tuple(game.seating.name(swap.get(player, player)) for player in game.seating.in_the_game)
    return Event(Kind.SEATS, seats=SeatFields(players=names), evidence=FROM_CAMERA)


def _is_a_swap_by_the_camera(entry: Entry) -> bool:
    return entry.event is not None and entry.event.kind is Kind.SEATS and entry.event.evidence.from_camera


def _renumbered(by_event: Mapping[int, Value], numbers: Mapping[int, int]) -> dict[int, Value]:
    return {numbers[old]: value for old, value in by_event.items() if old in numbers}


class SeatLearner:
    def __init__(self, history: History, names: NameGuesses) -> None:
        self.seats = Seats()
        self.swapped_since_last_play = False  # two players changed places, so it is not known whose turn it is
        self.stray_arms_in_a_row = 0  # how many of the latest cards came from where nobody sits
        # Whom the family named, by the number of the play or the `out`, wherever that gave seats to other players.
        self.names_relied_on: Mapping[int, int] = {}
        self._places = PlaceWatch()
        self._history = history
        self._names = names
        self._arms: dict[int, ArmBearing | None] = {}  # the arm of each play of this round, by event number
        self._last_rounds_arms: dict[int, ArmBearing | None] = {}
        self._entries_read = len(history.entries)

    def copy_for(self, history: History, names: NameGuesses, numbers: Mapping[int, int]) -> "SeatLearner":
        """Return a copy for a record that has these events under other numbers."""
        learner = copy(self)
        learner._history = history
        learner._names = names
        learner._arms = _renumbered(self._arms, numbers)
        learner._last_rounds_arms = _renumbered(self._last_rounds_arms, numbers)
        learner.names_relied_on = _renumbered(self.names_relied_on, numbers)
        learner._entries_read = len(history.entries)
        return learner

    def begin_round(self) -> None:
        self._stop_suspecting()
        if self._arms:  # otherwise the first card has only been replaced
            self._last_rounds_arms, self._arms = self._arms, {}

    def remember_arm(self, event_number: int, sighting: Sighting) -> None:
        """Keep the arm of a play, in case the family says later whose it was."""
        self._arms[event_number] = arm_of(sighting)

    @property
    def place_change(self) -> PlaceChange | None:
        """The two players who are suspected of having changed places, if any are."""
        change = self._places.change
        return change if change and change.is_suspected else None

    def watch_places(self, sighting: Sighting | DrawSighting, submit: Submit) -> bool:
        """Check an arm's colours against its seat. Return True if that has cleared a suspicion, and so some guesses."""
        game = self._history.game
        if not (game and self._names.names_known):
            self._stop_suspecting()
            return False
        self._places = self._places.after(sighting.t, Reach(sighting), self.seats, _players_with_cards(game))
        has_cleared = self._names.suspended and not self.place_change
        self._names.suspended = self.place_change is not None
        if has_cleared:
            self._names.resolve({}, self._history, submit)
        return has_cleared

    def _stop_suspecting(self) -> None:
        self._places = PlaceWatch()
        self._names.suspended = False

    def change_places(self, swap: Mapping[int, int], submit: Submit) -> None:
        """Give each key's seat to its value, in the record too."""
        game = self._history.game
        if not game or not set(swap) <= set(game.seating.in_the_game):
            return
        self._stop_suspecting()
        self.seats = self.seats.with_places_changed(swap)
        self.swapped_since_last_play = bool(game.round and game.round.play_has_begun)
        submit(_seats_event(game, swap))

    def forget_seats_if_moved(self, best: Hypothesis, sighting: Sighting) -> bool:
        """Check a play's arm against the seats. Return True if they were forgotten, because too many fitted none."""
        arm = arm_of(sighting)
        camera_may_have_turned = sighting.camera_rotation is not None  # the beam allows for that itself
        fits_a_seat = any(best.arm_likelihood(player, arm) >= MIN_ARM_LIKELIHOOD for player in best.active_players)
        self.stray_arms_in_a_row = 0 if camera_may_have_turned or fits_a_seat else self.stray_arms_in_a_row + 1
        if self.stray_arms_in_a_row < STRAY_ARMS_TO_FORGET:
            return False
        self._forget_seats()
        return True

    def _forget_seats(self) -> None:
        self.seats = Seats()
        self.stray_arms_in_a_row = 0
        self.names_relied_on = {}
        self._last_rounds_arms = {}
        self._names.names_known = False

    def forget_seats(self, withdrawn: Iterable[int], submit: Submit) -> None:
        """Forget the seats because the names for these events were wrong, and undo any swap that those led to."""
        self._forget_seats()
        for number in withdrawn:
            for naming in given_names.namings_of(self._history, number):
                swaps = filter(_is_a_swap_by_the_camera, self._history.entries[naming.number : naming.number + 1])
                for swap in swaps:
                    submit(camera_undo(swap.number))

    def learn_from_corrections(self, submit: Submit) -> None:
        """Learn from what the family has said since the last call: who played a card, or who went out."""
        new_entries = self._history.entries[self._entries_read :]
        self._entries_read = len(self._history.entries)
        for entry in new_entries:
            event = entry.written
            if event.kind is Kind.CORRECT and given_names.is_about_a_name(self._history, entry):
                self._learn_who_played(entry.root, self._arms.get(entry.root), submit)
            elif event.kind is Kind.OUT and not self._names.names_known:
                self._learn_who_went_out(entry, submit)

    def _learn_who_went_out(self, out: Entry, submit: Submit) -> None:
        """The winner played the last card of their round, although the next round may have begun since."""
        arms = self._last_rounds_arms | self._arms
        plays = [number for number in arms if self._history[number].round == out.written.round]
        last_play = max((number for number in plays if self._history[number].event), default=None)
        if last_play is None:
            return
        if not out.game.round:
            self._names.forget_events()  # their round is over, so they are left as they are
        self._learn_who_played(out.number, arms[last_play], submit)

    def _learn_who_played(self, named_event: int, arm: ArmBearing | None, submit: Submit) -> None:
        game = self._history.game
        player = given_names.named_player(self._history, named_event)
        if not game or not arm or player is None or player not in _players_with_cards(game):
            return
        if not self._names.names_known:
            self._name_all_seats(game, player, arm, submit)
            self.names_relied_on = {named_event: player}
        elif self._swap_seats_if_changed(game, player, arm, submit):
            self.names_relied_on = {**self.names_relied_on, named_event: player}
        self.seats = self.seats.with_arm(player, arm)

    def _name_all_seats(self, game: Game, player: int, arm: ArmBearing, submit: Submit) -> None:
        players = _players_with_cards(game)
        real_players = _shift_players(players, self.seats.likeliest_player(players, arm), player)
        self.seats = self.seats.reassigned(real_players)
        self._names.resolve(real_players, self._history, submit)

    def _swap_seats_if_changed(self, game: Game, player: int, arm: ArmBearing, submit: Submit) -> bool:
        owner = _clear_owner(self.seats, game.seating.playing, arm)
        if owner is None or owner == player:
            return False
        swap = {owner: player, player: owner}
        self.change_places(swap, submit)
        self.seats = self.seats.without_looks(swap)  # if cards went to the wrong player meanwhile, so did their colours
        self.swapped_since_last_play = True
        return True
