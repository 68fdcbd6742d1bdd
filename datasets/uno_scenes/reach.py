"""One arm's visit to the table. Its moves are planned ahead of the film, one after another."""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Array

from . import arms, pen
from .stage import Stage, Thing

AWAY_MM = 430.0  # from where an arm is out of the picture
CARRIED_MM = 70.0  # how high it is there


def outward(bearing: float) -> Array:
    """Return the table's direction for a bearing, which turns anticlockwise from the right of the picture."""
    return np.asarray(pen.rotation(-bearing)[0])


class ArmPath:
    def __init__(self, stage: Stage, seat: int, bearing: float, to: Array, grip_mm: float, pace: float = 1) -> None:
        """The fingertips will stop `grip_mm` short of the point `to`, and each move lasts `pace` times as long."""
        self.stage, self.bearing, self.pace = stage, bearing, pace
        self.t, self.way = stage.t, outward(bearing) * AWAY_MM
        x, y = to[:2] + self.way + outward(bearing) * grip_mm
        spot, size = np.array([x, y, stage.rng.gauss(-bearing, 6)]), stage.rng.uniform(0.72, 1.25)
        self.hand = Thing(None, stage.arm(seat), spot, CARRIED_MM, (0, arms.MIDDLE), size, since=self.t)
        self.cards: list[Thing] = []
        self._turn = 0.0  # that the cards brought have still to make
        stage.aloft.append(self.hand)

    def bring(self, cards: Sequence[Thing]) -> None:
        """Begin with these cards in hand. Each will end where it says that it lies."""
        turn, tip = self.stage.rng.gauss(0, 30), self.stage.rng.uniform(0, 0.6)
        for card in cards:
            card.spot, card.height_mm, card.tip = card.spot + np.append(self.way, turn), CARRIED_MM, tip
        self._turn = -turn
        self.hold(cards)

    def hold(self, cards: Sequence[Thing]) -> None:
        self.cards = list(cards)
        under = self.stage.aloft.index(self.hand)
        self.stage.aloft[under:under] = cards
        for card in cards:
            card.since = self.t

    def let_go(self, onto: list[Thing]) -> None:
        """Only once the film has caught up with the plan."""
        self.stage.aloft = [thing for thing in self.stage.aloft if thing not in self.cards]
        onto.extend(self.cards)
        self.cards = []
        self.stage.changed()

    def move(self, by: Array, seconds: float, height_mm: float = 0, turn: float = 0) -> None:
        self.hand.glide(self.t, seconds * self.pace, self.hand.spot + np.append(by, 0), height_mm)
        for card in self.cards:
            card.glide(self.t, seconds * self.pace, card.spot + np.append(by, turn), height_mm)
        self.t += seconds * self.pace

    def come(self, share: float = 1, height_mm: float = 0) -> None:
        self.move(-self.way * share, 0.42, height_mm, self._turn if self.cards else 0)

    def stay(self, seconds: float) -> None:
        self.t += seconds

    def leave(self) -> float:
        """Plan to go, with whatever is in hand, and return when the hand will be off what it touched."""
        clear = self.t + 0.16 * self.pace
        self.move(self.way, 0.42, CARRIED_MM, self.stage.rng.gauss(0, 25))
        for thing in (self.hand, *self.cards):
            thing.until = self.t
        return clear

    def act(self) -> float:
        """Let the film catch up with the plan, and return the time."""
        self.stage.wait(max(self.t - self.stage.t, 0))
        return self.stage.t
