"""Keeps the seats from one search to the next, and learns from what the search cannot see.

When the family says who played a card, that card's arm was this player's. The first such name shows whose every seat
is. Later, a name for a card that plainly came from another player's seat means that the two have changed places. And
when cards keep coming from where nobody sits, the camera or the family has moved, and the seats are forgotten.
"""

from vision.tracking.sighting import Sighting

from ..game.events import Event, Kind, SeatFields
from ..game.history import History
from ..game.state import Game
from .arm_model import ArmBearing, arm_of
from .beam import BEYOND_DOUBT
from .hypothesis import Hypothesis
from .name_guesses import NameGuesses, Submit
from .seats import Seats

MIN_ARM_LIKELIHOOD = 0.15  # an arm that is less likely than this from every seat comes from where nobody sits
STRAY_ARMS_TO_FORGET = 2  # after this many such arms in a row, the seats are forgotten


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


def _seats_event(game: Game, swap: dict[int, int]) -> Event:
    names = tuple(game.seating.name(swap.get(player, player)) for player in game.seating.in_the_game)
    return Event(Kind.SEATS, seats=SeatFields(players=names))


class SeatLearner:
    def __init__(self, history: History, names: NameGuesses) -> None:
        self.seats = Seats()
        self.swapped_since_last_play = False  # two players changed places, so it is not known whose turn it is
        self.stray_arms_in_a_row = 0  # how many of the latest cards came from where nobody sits
        self._history = history
        self._names = names
        self._arms: dict[int, ArmBearing | None] = {}  # the arm of each play of this round, by event number
        self._entries_read = 0

    def begin_round(self) -> None:
        self._arms = {}

    def remember_arm(self, event_number: int, sighting: Sighting) -> None:
        """Keep the arm of a play, in case the family says later whose it was."""
        self._arms[event_number] = arm_of(sighting)

    def forget_seats_if_moved(self, best: Hypothesis, sighting: Sighting) -> bool:
        """Check a play's arm against the seats. Return True if they were forgotten, because too many fitted none."""
        arm = arm_of(sighting)
        camera_may_have_turned = sighting.camera_rotation is not None  # the beam allows for that itself
        fits_a_seat = any(best.arm_likelihood(player, arm) >= MIN_ARM_LIKELIHOOD for player in best.active_players)
        self.stray_arms_in_a_row = 0 if camera_may_have_turned or fits_a_seat else self.stray_arms_in_a_row + 1
        if self.stray_arms_in_a_row < STRAY_ARMS_TO_FORGET:
            return False
        self.seats = Seats()
        self.stray_arms_in_a_row = 0
        self._names.names_known = False
        return True

    def learn_from_corrections(self, submit: Submit) -> None:
        """Learn from what the family has said since the last call: who played a card, or who went out."""
        new_entries = self._history.entries[self._entries_read :]
        self._entries_read = len(self._history.entries)
        for entry in new_entries:
            event = entry.written
            changes = event.amendment.changes or {}
            is_family_correction = event.kind is Kind.CORRECT and "camera" not in changes
            an_out_would_name_seats = bool(self._arms) and not self._names.names_known
            if is_family_correction and changes.get("player"):
                self._learn_who_played(entry.root, changes["player"], submit)
            elif event.kind is Kind.OUT and event.player and an_out_would_name_seats:
                self._names.forget_events()  # the round is over, so its events are left as they are
                self._learn_who_played(max(self._arms), event.player, submit)

    def _learn_who_played(self, event_number: int, name: str, submit: Submit) -> None:
        game = self._history.game
        arm = self._arms.get(event_number)
        if not game or not arm:
            return
        player = game.seating.look_up(name)
        if player is None or player not in _players_with_cards(game):
            return
        if self._names.names_known:
            self._swap_seats_if_changed(game, player, arm, submit)
        else:
            self._name_all_seats(game, player, arm, submit)
        self.seats = self.seats.with_arm(player, arm)

    def _name_all_seats(self, game: Game, player: int, arm: ArmBearing, submit: Submit) -> None:
        players = _players_with_cards(game)
        real_players = _shift_players(players, self.seats.likeliest_player(players, arm), player)
        self.seats = self.seats.reassigned(real_players)
        self._names.resolve(real_players, self._history, submit)

    def _swap_seats_if_changed(self, game: Game, player: int, arm: ArmBearing, submit: Submit) -> None:
        owner = _clear_owner(self.seats, game.seating.playing, arm)
        if owner is None or owner == player:
            return
        swap = {owner: player, player: owner}
        self.seats = self.seats.reassigned(swap)
        self.swapped_since_last_play = True
        submit(_seats_event(game, swap))
