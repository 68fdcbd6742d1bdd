"""One reach of an arm: it comes in from outside the picture, does something, and leaves.

An `ArmPath` has a clock of its own, which runs ahead of the stage's. Each move is planned at that clock and advances
it, but no frame is rendered until `run` lets the stage catch up. A path that is planned and not run carries on in the
background, which is how two arms come to be in the picture together.
"""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Array

from . import arms, pen
from .motion import StageObject
from .stage import Stage

START_DISTANCE_MM = 430.0  # An arm starts and ends this far from its target, which is outside the picture.
START_HEIGHT_MM = 70.0
TRAVEL_S = 0.42  # the time to come or to leave, at a pace of 1


def outward(bearing: float) -> Array:
    """Return the unit vector on the table for a bearing, in degrees anticlockwise from the right of the picture."""
    return np.asarray(pen.rotation(-bearing)[0])


class ArmPath:
    def __init__(self, stage: Stage, seat: int, bearing: float, to: Array, grip_mm: float, pace: float = 1) -> None:
        """The fingertips will stop `grip_mm` short of the point `to`, and each move will last `pace` times as long."""
        self.stage = stage
        self.bearing = bearing
        self.pace = pace
        self.t = stage.t
        self.cards: list[StageObject] = []  # those in the hand
        self._way_out = outward(bearing) * START_DISTANCE_MM
        self._turn_on_the_way_in = 0.0  # of the cards that the hand brings, in degrees

        x, y = to[:2] + self._way_out + outward(bearing) * grip_mm
        angle = stage.rng.gauss(-bearing, 6)
        scale = stage.rng.uniform(0.72, 1.25)
        fingertips = (0, arms.ARM_MIDDLE_MM)
        self.hand = StageObject(
            None, stage.arm_sprite(seat), np.array([x, y, angle]), START_HEIGHT_MM, fingertips, scale, appears_at=self.t
        )
        stage.in_air.append(self.hand)

    def start_with(self, cards: Sequence[StageObject]) -> None:
        """Begin with these cards in the hand. Coming all the way will bring each to the position that it has now."""
        turn = self.stage.rng.gauss(0, 30)
        foreshortening = self.stage.rng.uniform(0, 0.6)
        for card in cards:
            card.spot = card.spot + np.append(self._way_out, turn)
            card.height_mm = START_HEIGHT_MM
            card.foreshortening = foreshortening
        self._turn_on_the_way_in = -turn
        self.hold(cards)

    def hold(self, cards: Sequence[StageObject]) -> None:
        """From now on these cards move with the hand, and are drawn just under it."""
        self.cards = list(cards)
        hand_at = self.stage.in_air.index(self.hand)
        self.stage.in_air[hand_at:hand_at] = cards
        for card in cards:
            card.appears_at = self.t

    def let_go(self, onto: list[StageObject]) -> None:
        """Move the cards from the hand to one of the stage's lists. This happens at once, so call `run` first."""
        self.stage.in_air = [item for item in self.stage.in_air if item not in self.cards]
        onto.extend(self.cards)
        self.cards = []
        self.stage.changed()

    def move(self, by: Array, seconds: float, height_mm: float = 0, turn: float = 0) -> None:
        """Plan a move that ends at that height, and in which the cards in the hand turn by `turn` degrees."""
        duration = seconds * self.pace
        self.hand.glide(self.t, duration, self.hand.spot + np.append(by, 0), height_mm)
        for card in self.cards:
            card.glide(self.t, duration, card.spot + np.append(by, turn), height_mm)
        self.t += duration

    def come(self, share: float = 1, height_mm: float = 0) -> None:
        """Plan to come that share of the way to the target."""
        self.move(-self._way_out * share, TRAVEL_S, height_mm, self._turn_on_the_way_in if self.cards else 0)

    def stay(self, seconds: float) -> None:
        self.t += seconds

    def leave(self) -> float:
        """Plan to leave with whatever is in the hand, and return when the hand will be clear of what it touched."""
        clear_at = self.t + 0.16 * self.pace
        self.move(self._way_out, TRAVEL_S, START_HEIGHT_MM, self.stage.rng.gauss(0, 25))
        for item in (self.hand, *self.cards):
            item.disappears_at = self.t
        return clear_at

    def run(self) -> None:
        """Render frames until the stage has caught up with the plan."""
        self.stage.wait(max(self.t - self.stage.t, 0))
