"""One reach of an arm: it comes in from a shoulder outside the picture, moves cards about, and leaves.

A `ShoulderReach` has a clock of its own. Each move is planned on the timeline at that clock, and advances it.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from vision.geometry import Array

from ..arm_path import outward
from ..motion import ease_in_and_out, ease_out
from .layout import TableView, bearing_of, upright_for
from .people import FamilyMember
from .timeline import ArmPiece, CardPiece, Placement, Timeline

SHOULDER_DEGREES = 17  # how far a shoulder is to one side of its seat
LEAST_SHOULDER_MM = 560  # from the middle of the table
OUT_OF_SIGHT_MM = 105  # An arm begins and ends this far outside the picture.
TRAVEL_HEIGHT_MM = 60
CLEAR_MM = 150  # A hand that has gone this far no longer hides what it touched.
PINCHING, HALF_OPEN, FLAT = 0.0, 0.5, 1.0


def _overshooting(share: float) -> float:
    """An easing that goes a little too far, and comes back."""
    return ease_in_and_out(share) + 0.9 * share**5 * (1 - share)


class ShoulderReach:
    def __init__(
        self,
        rng: Random,
        timeline: Timeline,
        view: TableView,
        person: FamilyMember,
        seat_bearing: float,
        t: float,
        *,
        is_right: bool,
    ) -> None:
        self.t = t
        self.cards: list[CardPiece] = []  # those in the hand, from the lowest to the highest
        self._rng = rng
        self._timeline = timeline
        self._pace = rng.uniform(0.85, 1.2)
        self.bearing = seat_bearing + (SHOULDER_DEGREES if is_right else -SHOULDER_DEGREES) + rng.gauss(0, 4)
        self._rest = view.edge(self.bearing, OUT_OF_SIGHT_MM)
        shoulder = outward(self.bearing) * max(float(np.linalg.norm(self._rest)) + 200, LEAST_SHOULDER_MM)
        at_rest = Placement(0, 0, height=TRAVEL_HEIGHT_MM, spread=HALF_OPEN).moved_to(self._rest)
        self.arm = ArmPiece(at_rest, person, shoulder, is_right, grip_mm=rng.uniform(-12, 28))
        timeline.lift(self.arm, t)

    @property
    def point(self) -> Array:
        return self.arm.at(self.t).point

    def short_of(self, point: Array, mm: float) -> Array:
        """Return the point that is `mm` from the given one, towards the shoulder."""
        return np.asarray(point + outward(bearing_of(self.arm.shoulder - point)) * mm)

    def bring(self, names: Sequence[str | None], roll: float) -> None:
        """Begin with new cards in the hand."""
        angle = upright_for(self.bearing) + self._rng.gauss(0, 20)
        at = Placement(0, 0, angle, TRAVEL_HEIGHT_MM, roll).moved_to(self.point)
        self.take([CardPiece(at, name) for name in names])

    def take(self, cards: Sequence[CardPiece]) -> None:
        """From now on these cards move with the hand, and are drawn just under it."""
        self.cards = list(cards)
        for piece in (*cards, self.arm):
            self._timeline.lift(piece, self.t)

    def let_go(self) -> list[CardPiece]:
        """Lay the cards where they are, and return them."""
        cards, self.cards = self.cards, []
        for card in cards:
            self._timeline.lay(card, self.t)
        return cards

    def stay(self, seconds: float) -> None:
        self.t += seconds

    def move(self, to: Array, height: float = 0, seconds: float | None = None, spread: float | None = None) -> None:
        """Move the hand, and its cards as they are. Without `seconds`, the move takes as long as its distance asks."""
        by = to - self.point
        places = [card.at(self.t) for card in self.cards]
        self._go(to, height, [at._replace(height=height).moved_to(at.point + by) for at in places], seconds, spread)

    def carry(self, places: Sequence[Placement], seconds: float | None = None, spread: float | None = None) -> None:
        """Move each card to a place of its own. The hand follows the top one."""
        turned = [_turned_least(card.at(self.t), to) for card, to in zip(self.cards, places, strict=True)]
        self._go(places[-1].point, places[-1].height, turned, seconds, spread)

    def carry_stack(self, to: Placement, seconds: float | None = None, spread: float | None = None) -> None:
        self.carry([to] * len(self.cards), seconds, spread)

    def _go(
        self, to: Array, height: float, places: Sequence[Placement], seconds: float | None, spread: float | None
    ) -> None:
        if seconds is None:
            seconds = self._pace * (0.22 + float(np.linalg.norm(to - self.point)) / 1600)
        if spread is None:
            spread = PINCHING if self.cards else HALF_OPEN
        bow = self._rng.gauss(0, 0.07)
        easing = _overshooting if self._rng.random() < 0.3 else ease_in_and_out
        hand = Placement(0, 0, self._rng.gauss(0, 11), height, spread=spread).moved_to(to)
        for piece, place in zip((self.arm, *self.cards), (hand, *places), strict=True):
            piece.move(self.t, seconds, place, bow, easing)
        self.t += seconds

    def throw(self, to: Placement, seconds: float) -> float:
        """Let the cards fly to a place, and return when they land. The hand stays where it is."""
        for card in self.cards:
            card.move(self.t, seconds, _turned_least(card.at(self.t), to), easing=ease_out)
            self._timeline.lay(card, self.t + seconds)
        self.cards = []
        return self.t + seconds

    def leave(self) -> float:
        """Leave with whatever is in the hand, and return when the hand is clear of what it touched."""
        began_at = self.t
        distance_mm = float(np.linalg.norm(self._rest - self.point))
        self.move(self._rest, TRAVEL_HEIGHT_MM)
        for piece in (self.arm, *self.cards):
            self._timeline.hide(piece, self.t)
        return began_at + (self.t - began_at) * min(0.15 + CLEAR_MM / max(distance_mm, 1), 1)


def _turned_least(start: Placement, to: Placement) -> Placement:
    """Return the same place with the angle that is nearest to the start's. A card is alike either way up."""
    return to._replace(angle=start.angle + (to.angle - start.angle + 90) % 180 - 90)
