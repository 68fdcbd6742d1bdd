"""A hypothesis is one version of who played each card and who drew, since the search began.

It is an immutable value with its own copy of the game, which it advances by the real rules. So it follows every house
rule without knowing of any. It also has its own seats and its own statistics of the draw pile, because what those
learn from a sighting depends on whose it was. This module says what follows from each step, and `explanations` says
how probable the step is.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from vision.tracking.sighting import DrawSighting, Sighting

from ..game.events import FROM_CAMERA, Event, EvidenceFields, Kind
from ..game.round import Round
from ..game.round_parts import NOBODY
from ..game.rules import MAX_PLAYERS
from ..game.state import Game
from ..game.steps import step
from .arm_model import ArmBearing
from .draw_detection import DrawDetectionStats
from .reach import Reach
from .seats import Seats

TAKE_BACK = Event(Kind.TAKE_BACK, evidence=FROM_CAMERA)
LEARN_FROM_DRAWS_UNTIL_ARMS = 2  # draws have imprecise bearings, so they only teach a seat that has fewer arms
MIN_LIKELIHOOD_TO_LEARN = 0.7  # an imprecise bearing of a play must fit the seat this well to be learned


class ActionKind(Enum):
    PLAY_IN_TURN = auto()  # or out of turn by a house rule that allows it
    PLAY_OUT_OF_TURN = auto()
    PLAY_AFTER_MISSED_CARDS = auto()  # the players who were passed over have played unseen
    TAKE_BACK = auto()


class PileAction(NamedTuple):
    """A card that was played or taken back, with the draws that came before it."""

    kind: ActionKind
    player: int | None  # None for a take-back
    draws_before: tuple[int, ...]  # who drew since the previous action, in order
    hands_after: Mapping[int, int]  # each player's number of cards
    doubts: frozenset[int] = NOBODY  # who may have played or drawn unseen, so that their count is in doubt


class LiftedCard(NamedTuple):
    """A legal card that was lifted off the pile. Someone may only be looking beneath it, and then it comes back."""

    name: str
    player: int | None  # who had played it


def draw_event(player_name: str, under: int | None = None) -> Event:
    """Return the camera's event for a draw. `under` is the number of a play that the draw belongs before."""
    evidence = EvidenceFields(from_camera=True, guess=False, doubts=())
    return Event(Kind.DRAW, player=player_name, under=under, evidence=evidence)


@lru_cache(MAX_PLAYERS)  # every hypothesis asks for the same few
def _named_play(play: Event, player_name: str) -> Event:
    return replace(play, player=player_name).with_evidence(guess=False, doubts=())


@dataclass(frozen=True)
class Hypothesis:
    game: Game
    seats: Seats
    draw_stats: DrawDetectionStats
    actions: tuple[PileAction, ...] = ()
    draws: tuple[int, ...] = ()  # who has drawn since the last action, in order
    last_draw_seen_at: float | None = None  # the time of the last of those draws, if the camera saw it
    unseen_draws: frozenset[int] = NOBODY  # whose draws among those the camera did not see
    lifted_card: LiftedCard | None = None  # set only straight after a take-back

    @property
    def round(self) -> Round:
        assert self.game.round
        return self.game.round

    @cached_property
    def active_players(self) -> tuple[int, ...]:
        return self.round.active_players(self.game.seating)

    @cached_property
    def players_dealt_in(self) -> tuple[int, ...]:
        return self.round.players_dealt_in(self.game.seating)

    @cached_property
    def player_in_turn(self) -> int:
        return self.round.whose_turn(self.game.seating)

    @property
    def ends_with_unseen_draw(self) -> bool:
        return bool(self.draws) and self.last_draw_seen_at is None

    def drew_within(self, seconds: float, before: float) -> bool:
        """Return whether the last step was a draw that was seen less than so many seconds before that time."""
        return self.last_draw_seen_at is not None and before - self.last_draw_seen_at < seconds

    def arm_likelihood(self, player: int, arm: ArmBearing | None) -> float:
        """Return how many times likelier this bearing is for the player's arm than for an arm from anywhere."""
        return self.seats.likelihood(player, self.players_dealt_in, arm)

    def giver_of_penalty(self, player: int) -> int | None:
        """Return whose card the player has to draw for, if there is one."""
        last_play = self.round.last_play
        debts = (debt for debt in self.round.debts if debt.player == player)
        return last_play.player if any(debt.card_event == last_play.event_number for debt in debts) else None

    def players_passed_over(self, player: int) -> frozenset[int]:
        """Return who has played unseen, if cards were missed before this player's.

        If it is the player's own turn, play has gone all the way round, so that is everyone.
        """
        passed_over = {self.player_in_turn}
        following = self.round.next_player(self.game.seating, self.player_in_turn)
        while following != player and following not in passed_over:
            passed_over.add(following)
            following = self.round.next_player(self.game.seating, following)
        return frozenset(passed_over)

    def play_event(self, play: Event, player: int) -> Event:
        """Return the play in this player's name. Within one hypothesis nothing is a guess."""
        return _named_play(play, self.game.seating.name(player))

    def _game_after(self, event: Event) -> Game:
        # The event is not in the record, so it has no number. Any number after the last play's will do.
        return step(self.game, event, self.round.last_play.event_number + 1)[0]

    def after_event(self, event: Event) -> "Hypothesis":
        """Return the hypothesis after an event that says nothing about the players, such as a wild's colour."""
        return replace(self, game=self._game_after(event))

    def _after_draw(self, player: int) -> "Hypothesis":
        game = self._game_after(draw_event(self.game.seating.name(player)))
        return Hypothesis(
            game, self.seats, self.draw_stats, self.actions, (*self.draws, player), unseen_draws=self.unseen_draws
        )

    def _seats_after_draw(self, player: int, reach: Reach, actor: int | None) -> Seats:
        if actor is None:
            return self.seats
        giver, helping = self.giver_of_penalty(player), self.seats.helping
        if giver is not None:
            helping = helping.after_penalty(was_dealt=actor == giver)
        if actor != giver:
            helping = helping.after_draw(player, actor)
        seats = replace(self.seats, helping=helping).with_colours(actor, reach.colours)
        if reach.arm and seats.arms_seen(actor) < LEARN_FROM_DRAWS_UNTIL_ARMS:
            return seats.with_arm(actor, reach.arm)
        return seats

    def after_seen_draw(self, player: int, t: float, reach: Reach, actor: int | None) -> "Hypothesis":
        """Return the hypothesis after the arm of `actor` has drawn the player's card."""
        seats, stats = self._seats_after_draw(player, reach, actor), self.draw_stats.with_seen_draw()
        return replace(self._after_draw(player), seats=seats, draw_stats=stats, last_draw_seen_at=t)

    @cached_property
    def after_unseen_draw(self) -> "Hypothesis":
        """The hypothesis after the player in turn has drawn, and the camera has missed it."""
        player, stats = self.player_in_turn, self.draw_stats.with_missed_draw()
        return replace(self._after_draw(player), draw_stats=stats, unseen_draws=self.unseen_draws | {player})

    def after_false_alarm(self, sighting: DrawSighting) -> "Hypothesis":
        return replace(self, draw_stats=self.draw_stats.with_false_alarm(sighting))

    def _seats_after_play(self, player: int, reach: Reach, actor: int | None) -> Seats:
        arm = reach.arm
        if actor is None or arm is None:
            return self.seats
        seats = replace(self.seats, helping=self.seats.helping.after_play(player, actor))
        seats = seats.with_colours(actor, reach.colours)
        # An imprecise bearing that does not fit is more likely another arm's, and would mislead for a long time.
        may_mislead = arm.extra_spread and seats.arms_seen(actor) > 0
        if may_mislead and self.arm_likelihood(actor, arm) < MIN_LIKELIHOOD_TO_LEARN:
            return seats
        return seats.with_arm(actor, arm)

    def after_play(self, play: Event, player: int, reach: Reach, actor: int | None, kind: ActionKind) -> "Hypothesis":
        """Return the hypothesis after the arm of `actor` has laid the player's card. With None it may be anyone's."""
        event = self.play_event(play, player)
        doubts = self.unseen_draws  # they may as well have played unseen, or been taken for someone else
        if kind is ActionKind.PLAY_AFTER_MISSED_CARDS:
            event = event.with_evidence(gap=True)
            doubts |= self.players_passed_over(player)
        seats = self._seats_after_play(player, reach, actor)
        after = Hypothesis(self._game_after(event), seats, self.draw_stats.with_play())
        action = PileAction(kind, player, self.draws, after.round.hands, doubts)
        return replace(after, actions=(*self.actions, action))

    def after_take_back(self, sighting: Sighting) -> "Hypothesis":
        last_play = self.round.last_play
        lifted_card = None if last_play.looked_illegal else LiftedCard(sighting.card.name, last_play.player)
        # The very first arm is taken for the leader's. If its card goes back although it fits, it was out of turn.
        rests_on_this_card = len(self.actions) == 1 and sum(map(self.seats.arms_seen, self.players_dealt_in)) == 1
        seats = Seats() if rests_on_this_card and lifted_card else self.seats
        after = Hypothesis(self._game_after(TAKE_BACK), seats, self.draw_stats, lifted_card=lifted_card)
        action = PileAction(ActionKind.TAKE_BACK, None, self.draws, after.round.hands)
        return replace(after, actions=(*self.actions, action))
