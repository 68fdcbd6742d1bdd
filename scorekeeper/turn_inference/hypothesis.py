"""One account of who did what, and every way in which it could go on to explain the next sighting.

An account plays its own game by the real rules, so it follows every house rule and knows none.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from vision.tracking.sighting import Doubt, DrawSighting, Sighting

from ..game.events import FROM_CAMERA, Event, EvidenceFields, Kind
from ..game.round import Round
from ..game.round_parts import NOBODY
from ..game.state import Game
from ..game.steps import step
from ..game.turns import Claim, claim_of
from . import priors
from .priors import DrawSight
from .seats import ArmBearing, Seats

TAKE_BACK = Event(Kind.TAKE_BACK, evidence=FROM_CAMERA)
FIRST_REACHES = 2  # until a player has made so many, their draws too show where they sit


class How(Enum):
    IN_TURN = auto()
    OUT_OF_TURN = auto()
    AFTER_A_GAP = auto()  # those passed over have played unseen
    LIFTED = auto()


class Action(NamedTuple):
    """A card that was laid or lifted."""

    draws: tuple[int, ...]  # who drew since the one before
    player: int | None
    how: How
    hands: Mapping[int, int]  # after it
    doubts: frozenset[int] = NOBODY


class Explanation(NamedTuple):
    """Most are too unlikely to be worth working out."""

    odds: float
    account: Callable[[], "Hypothesis"]


def draw_by(player: str, under: int | None = None) -> Event:
    return Event(
        Kind.DRAW, player=player, under=under, evidence=EvidenceFields(from_camera=True, guess=False, doubts=())
    )


def reach_of(sighting: Sighting | DrawSighting) -> ArmBearing | None:
    if sighting.bearing is None:
        return None
    return ArmBearing(
        sighting.bearing,
        (priors.DRAW_BLURS if isinstance(sighting, DrawSighting) else priors.PLAY_BLURS)[sighting.bearing_is_clear],
    )


@dataclass(frozen=True)
class Hypothesis:
    game: Game
    seats: Seats = field(default_factory=Seats)
    sight: DrawSight = field(default_factory=DrawSight)
    deeds: tuple[Action, ...] = ()
    draws: tuple[int, ...] = ()  # since the last of those
    drew_at: float = -math.inf
    peeked: tuple[str, int | None] | None = None  # a good card that was lifted, and whose it was

    @property
    def round(self) -> Round:
        assert self.game.round
        return self.game.round

    @cached_property
    def ring(self) -> tuple[int, ...]:
        return self.round.active_players(self.game.seating)

    @cached_property
    def turn(self) -> int:
        return self.round.whose_turn(self.game.seating)

    @property
    def _anyone_leads(self) -> bool:
        """With no seat known, whoever leads is the leader by definition."""
        return not self.round.play_has_begun and bool(self.seats.reaches)

    @cached_property
    def _seated(self) -> tuple[int, ...]:
        return self.round.players_dealt_in(self.game.seating)

    def fit(self, player: int, reach: ArmBearing | None) -> float:
        return self.seats.fit(player, self._seated, reach)

    def _after(self, event: Event) -> Game:
        return step(self.game, event, self.round.last_play.event_number + 1)[0]

    def told(self, event: Event) -> "Hypothesis":
        return replace(self, game=self._after(event))

    def _goes_on(self) -> float:
        """Return the odds that anyone takes a turn at all: not before a penalty, nor once somebody is out."""
        round_ = self.round
        penalty = min(self.sight.misses + priors.TAKES_IT_LATE, 1) if round_.penalty else 1
        return penalty * (priors.PLAYS_ON_AT_NOUGHT if round_.player_gone_out is not None else 1)

    def _has_no_card(self) -> float:
        count = self.round.known_count(self.turn)
        return priors.DRAWS if count is None else min(priors.DRAWS_ANYWAY + priors.MISFITS**count, priors.MOST_DRAWS)

    def _draws_in_turn(self) -> float:
        drew = self.round.since_play.just_drew
        first = self._has_no_card() * (1 if drew is None else 1 - priors.PLAYS_WHAT_WAS_DRAWN)
        return self._goes_on() * (priors.DRAWS_ON if drew == self.turn else first)

    def _drawn(self, player: int, hint: DrawSighting | None) -> "Hypothesis":
        seats, sight = self.seats, self.sight
        if hint and (reach := reach_of(hint)) and len(seats.reaches.get(player, ())) < FIRST_REACHES:
            seats = seats.taught(player, reach)
        sight = replace(sight, seen=sight.seen + 1) if hint else replace(sight, unseen=sight.unseen + 1)
        game, drew_at = self._after(draw_by(self.game.seating.name(player))), hint.t if hint else -math.inf
        return Hypothesis(game, seats, sight, self.deeds, (*self.draws, player), drew_at)

    def after_an_unseen_draw(self) -> Explanation:
        misses = max(self.sight.misses, priors.LOST_IN_THE_LAST if self.draws else 0)
        return Explanation(self._draws_in_turn() * misses, partial(self._drawn, self.turn, None))

    def _draws(self, player: int) -> float:
        round_ = self.round
        if debts := [debt for debt in round_.debts if debt.player == player]:
            return priors.TAKES_IT if any(debt.pending or debt.reminder_event for debt in debts) else priors.TAKES_MORE
        if player == self.turn:
            return self._draws_in_turn()
        return priors.LEADS * (priors.TAKES_IT if round_.penalty else priors.DRAWS) if self._anyone_leads else 0

    def ways_to_draw(self, hint: DrawSighting) -> Iterator[Explanation]:
        for player in self.ring:
            if before := self._draws(player):
                fit = self.fit(player, reach_of(hint))
                yield Explanation(before * priors.worth(hint) * fit, partial(self._drawn, player, hint))

    def way_not_to_draw(self, hint: DrawSighting) -> Explanation:
        stray, again = self.sight.clutter(hint), 0.0
        if self.draws:
            before = priors.SAME_VISIT if hint.t - self.drew_at < priors.SAME_VISIT_S else priors.TIDIES
            again = before * priors.worth(hint) * self.fit(self.draws[-1], reach_of(hint))
        sight = self.sight.misled(hint) if stray > again else self.sight
        return Explanation(stray + again, partial(replace, self, sight=sight))

    def _plays_by_right(self, claim: Claim, t: float) -> float:
        drew = self.round.since_play.just_drew
        if claim.stacks or claim.jumps or claim.adds:
            return priors.BY_HOUSE_RULE
        if claim.player == drew:
            return priors.PLAYS_WHAT_WAS_DRAWN * (priors.TOO_QUICK if t - self.drew_at < priors.DRAW_AND_PLAY_S else 1)
        if claim.in_turn:
            return (
                self._goes_on() * (1 - self._has_no_card()) * (1 if drew is None else 1 - priors.PLAYS_WHAT_WAS_DRAWN)
            )
        return priors.LEADS * self._anyone_leads + priors.MISREAD * claim.turned_round

    def _forgetful(self) -> int | None:
        """Return who would be next if the top card had done nothing."""
        round_, seating = self.round, self.game.seating
        if round_.since_play.just_drew is not None or round_.last_play.player is None or not round_.previous:
            return None
        return seating.after(round_.last_play.player, round_.previous.direction, self.ring)

    def _passed_over(self, player: int) -> frozenset[int]:
        """Return who has played, if cards were missed before this player's. That is everyone if it is their turn."""
        passed, seat = {self.turn}, self.round.next_player(self.game.seating, self.turn)
        while seat != player and seat not in passed:
            passed.add(seat)
            seat = self.round.next_player(self.game.seating, seat)
        return frozenset(passed)

    def _noting(
        self, before: "Hypothesis", player: int | None, how: How, doubts: frozenset[int] = NOBODY
    ) -> "Hypothesis":
        return replace(self, deeds=(*before.deeds, Action(before.draws, player, how, self.round.hands, doubts)))

    def _played(self, play: Event, reach: ArmBearing | None, player: int, how: How) -> "Hypothesis":
        doubts = self._passed_over(player) if how is How.AFTER_A_GAP else NOBODY
        game = self._after(play.with_evidence(gap=True) if how is How.AFTER_A_GAP else play)
        # A vague bearing that does not fit is more likely another arm's, and would mislead for long.
        trusted = reach and (not reach.blur or self.fit(player, reach) >= priors.VAGUE_FITS)
        seats = self.seats.taught(player, reach) if reach and trusted else self.seats
        sight = replace(self.sight, cards=self.sight.cards + 1)
        return Hypothesis(game, seats, sight)._noting(self, player, how, doubts)

    def ways_to_play(self, plays: Mapping[int, Event], sighting: Sighting) -> Iterator[Explanation]:
        """`plays` has the card in each player's name."""
        game, round_, reach, play = self.game, self.round, reach_of(sighting), plays[self.turn]
        assert play.card
        if self.peeked and self.peeked[0] == sighting.card.name and (own := self.peeked[1]) is not None:
            yield Explanation(1, partial(self._played, plays[own], None, own, How.IN_TURN))
        left = priors.LEFT_LYING if round_.last_play.looked_illegal else 1
        matches = priors.WRONG_CARD if round_.fits(play.card) is False and not round_.last_play.looked_illegal else 1
        gap, lost = (
            priors.MISSED[Doubt.GAP if play.evidence.gap else sighting.doubt],
            priors.MISREAD * round_.doubts.turn,
        )
        lost *= bool(self.seats.reaches)  # with no seat known, nothing could tell such accounts apart
        supposed = self.draws and self.drew_at == -math.inf  # a draw that nobody saw is supposed only for a turn's sake
        for player in {self.turn, round_.since_play.just_drew} & {*self.ring} if supposed else self.ring:
            assert player is not None
            fit = left * self.fit(player, reach)
            played = partial(self._played, plays[player], reach, player)
            if by_right := self._plays_by_right(claim_of(round_, game.rules, game.seating, plays[player]), sighting.t):
                yield Explanation(by_right * fit * matches, partial(played, How.IN_TURN))
            elif self.seats.reaches:
                slip = priors.FORGETFUL if player == self._forgetful() else priors.ABSENT_MINDED
                yield Explanation(slip * self._goes_on() * fit * matches, partial(played, How.OUT_OF_TURN))
            if not supposed:
                missed = gap * priors.ANOTHER_MISSED ** (len(self._passed_over(player)) - 1)
                yield Explanation((missed + lost * (not by_right)) * fit, partial(played, How.AFTER_A_GAP))

    def _lifted(self, sighting: Sighting) -> "Hypothesis":
        peeked = None if self.round.last_play.looked_illegal else (sighting.card.name, self.round.last_play.player)
        after = Hypothesis(self._after(TAKE_BACK), self.seats, self.sight, peeked=peeked)
        return after._noting(self, None, How.LIFTED)

    def way_to_lift(self, sighting: Sighting) -> Explanation:
        round_ = self.round
        own = self.fit(round_.last_play.player, reach_of(sighting)) if round_.last_play.player in self._seated else 1
        by_them = (1 - priors.LIFTS_ANOTHERS) * own + priors.LIFTS_ANOTHERS
        return Explanation(
            by_them * (1 if round_.last_play.looked_illegal else priors.LIFTS_A_GOOD_CARD),
            partial(self._lifted, sighting),
        )
