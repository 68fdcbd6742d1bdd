"""What has gone on at the pile since its top card was last seen lying free. One reach brings one card."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import accumulate

from .. import thresholds as limit
from ..observation import HandMotion, Observation, TimedCard

REACHES_KEPT = GLIMPSES_KEPT = 24


def degrees(bearing: complex) -> float | None:
    return round(math.degrees(cmath.phase(bearing))) % 360 if bearing else None


def alike(one: complex, other: complex, cosine: float) -> bool:
    return (one * other.conjugate()).real >= cosine * abs(one * other)


@dataclass(frozen=True)
class CardMovement:
    """One movement of a card to the pile, or from it."""

    since: float
    until: float
    cards: float  # below 0 if it went away
    bearing: complex = 0  # the sum of its frames' bearings, each by its share of the movement
    several: float = 0  # likewise
    ended: bool = False  # it has come to rest over the pile

    def goes_on_as(self, other: "CardMovement") -> bool:
        """A card can pause on its way, as before a throw."""
        pause_s = other.since - self.until
        same_way = self.cards * other.cards > 0 and alike(self.bearing, other.bearing, limit.SAME_ARM)
        return same_way and pause_s <= (limit.REACH_PAUSE_S if self.ended else limit.WIND_UP_S)

    def __add__(self, other: "CardMovement") -> "CardMovement":
        sums = self.cards + other.cards, self.bearing + other.bearing, self.several + other.several
        return CardMovement(self.since, other.until, *sums, self.ended)


@dataclass(frozen=True)
class Touch:
    """An arm that lay over the pile."""

    since: float
    until: float
    bearing: complex  # the sum of its frames'


@dataclass(frozen=True)
class HandActivity:
    since: float = -math.inf
    movements: tuple[CardMovement, ...] = ()
    touches: tuple[Touch, ...] = ()
    blind: bool = False  # at some time, a card could have landed unseen
    glimpses: tuple[TimedCard, ...] = ()
    candidate: TimedCard | None = None  # the best reading of a top card that is not believed yet, and its first time
    uncovered: TimedCard | None = None  # since when the top card has been off this one, and may be put back
    unread_since: float | None = None

    def after(self, seen: Observation) -> "HandActivity":
        stir, covered = seen.stir, seen.stir.covered > limit.LIKELY
        if not (covered or seen.jumped or abs(stir.brought - stir.taken) >= limit.STIRRED):
            return self
        movements, touches = self._moved(seen.t, stir), self.touches
        if covered and abs(stir.bearing) >= limit.PLAIN_BEARING:
            touches = self._touched(seen.t, stir)
        if covered and movements and not movements[-1].ended:
            movements = (*movements[:-1], replace(movements[-1], ended=True))
        return replace(self, movements=movements, touches=touches, blind=self.blind or seen.jumped)

    def _moved(self, t: float, stir: HandMotion) -> tuple[CardMovement, ...]:
        if (share := abs(cards := stir.brought - stir.taken)) < limit.STIRRED:
            return self.movements
        reach = CardMovement(t, t, cards, stir.bearing * share, stir.several * share)
        if self.movements and self.movements[-1].goes_on_as(reach):
            return (*self.movements[:-1], self.movements[-1] + reach)
        return (*self.movements[-REACHES_KEPT:], reach)

    def _touched(self, t: float, stir: HandMotion) -> tuple[Touch, ...]:
        if self.touches and alike((last := self.touches[-1]).bearing, stir.bearing, limit.OTHER_ARM):
            return (*self.touches[:-1], Touch(last.since, t, last.bearing + stir.bearing))
        return (*self.touches[-REACHES_KEPT:], Touch(t, t, stir.bearing))

    def from_time(self, t: float) -> "HandActivity":
        """Return the visit without what was over by then."""
        movements = tuple(reach for reach in self.movements if reach.since > t)
        return replace(self, movements=movements, touches=tuple(touch for touch in self.touches if touch.until > t))

    def with_glimpse(self, glimpse: TimedCard) -> "HandActivity":
        return replace(self, glimpses=(*self.glimpses[-GLIMPSES_KEPT:], glimpse))

    def afresh(self, t: float) -> "HandActivity":
        """Return the next visit, which keeps only a card that is still on its way."""
        coming = [
            one for one in self.movements[-1:] if one.cards > 0 and not one.ended and t - one.until <= limit.WIND_UP_S
        ]
        return HandActivity(t, tuple(coming))

    @property
    def reaches(self) -> list[CardMovement]:
        return [reach for reach in self.movements if abs(reach.cards) >= limit.LEAST_REACH]

    @property
    def gained(self) -> float:
        """How many more cards came than went."""
        return sum(reach.cards for reach in self.reaches)

    @property
    def taken(self) -> float:
        return -sum(reach.cards for reach in self.reaches if reach.cards < 0)

    @property
    def deliveries(self) -> int:
        """How many reaches brought a card that was not taken away again."""
        return sum((reach.cards >= limit.SOMETHING) - (reach.cards <= -limit.ONE_CARD) for reach in self.reaches)

    @property
    def dug(self) -> bool:
        """Whether a card went that had not just come, as one does that hovers."""
        return min(accumulate(reach.cards for reach in self.reaches), default=0) <= -limit.ONE_CARD

    @property
    def touched_s(self) -> float:
        return sum(touch.until - touch.since for touch in self.touches)

    @property
    def arms(self) -> int:
        return sum(touch.until - touch.since >= limit.LEAST_TOUCH_S for touch in self.touches)

    @property
    def several(self) -> bool:
        return any(reach.cards > 0 and reach.several > limit.LIKELY * max(reach.cards, 1) for reach in self.reaches)

    def was_in_flight(self, t: float) -> bool:
        """Whether one arm brought one card, which was then on its way. Such a frame is blurred, and hides no other."""
        came = [reach for reach in self.reaches if reach.cards > 0]
        lone = len(came) == 1 == round(came[0].cards) and self.arms <= 1 and not (self.blind or self.several)
        return lone and came[0].since <= t <= came[0].until

    def brought_one(self, by: float) -> bool:
        return any(reach.cards >= limit.SOMETHING and reach.since <= by for reach in self.reaches)

    def bearing(self, by: float, way: int = 1) -> float | None:
        """Return where the last card to have come by that time came from, or with a `way` of -1 where it went."""
        reaches = [one for one in self.reaches if one.cards * way > 0 and one.since <= by]
        arms = [one for one in self.touches if one.since <= by and one.until - one.since >= limit.LEAST_TOUCH_S]
        # A card that has not reached the pile is the next one, and one that hardly moved may be none.
        plain = [one for one in reaches if abs(one.cards) >= limit.SOMETHING and (one.ended or way < 0)]
        signs: list[CardMovement | Touch] = [*plain, *arms] or [*reaches] or [*self.touches]
        if not signs:
            return None
        last = max(signs, key=lambda one: one.since).bearing
        return degrees(sum(one.bearing for one in signs if alike(one.bearing, last, limit.SAME_ARM)))
