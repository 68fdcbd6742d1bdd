"""The things that an arm does with cards: putting down, picking up, tossing and pushing.

These are the steps from which `film.Film` builds its actions. A gesture that returns an `ArmPath` is unfinished, and
the caller decides what the arm does next.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from vision.geometry import Array, Image

from .arm_path import ArmPath
from .motion import StageObject, ease_out
from .stage import Setting, Stage


class GestureTimes(NamedTuple):
    done_at: float  # when the cards landed or were lifted
    clear_at: float  # when the hand was out of the way again


class StageWithPlayers(Stage):
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        super().__init__(setting, show)
        self.seats: Sequence[float] = (340, 265, 95, 40)  # the bearing from which each player reaches in
        self.pace = 1.0  # Every move lasts about this many times as long as usual.
        self.recent_reaches: list[ArmPath] = []  # the last four, without those to the draw pile

    def _random_seat(self) -> int:
        return self.rng.randrange(len(self.seats))

    def _jitter(self, mm: float, degrees: float) -> Array:
        """Return a random change of position, with these standard deviations."""
        return np.array([self.rng.gauss(0, mm), self.rng.gauss(0, mm), self.rng.gauss(0, degrees)])

    def _jitter_xy(self, mm: float) -> Array:
        return self._jitter(mm, 0)[:2]

    def _start_reach(self, to: Array, seat: int | None = None, grip_mm: float | None = None) -> ArmPath:
        if seat is None:
            seat = self._random_seat()
        if grip_mm is None:
            grip_mm = self.rng.triangular(-25, 25, 15)
        bearing = self.seats[seat] + self.rng.uniform(-15, 15)
        pace = self.pace * self.rng.uniform(0.85, 1.15)
        arm = ArmPath(self, seat, bearing, to, grip_mm, pace)
        self.recent_reaches = [*self.recent_reaches[-3:], arm]
        return arm

    def _put_down(self, cards: Sequence[StageObject], onto: list[StageObject], seat: int | None = None) -> ArmPath:
        """Bring cards to their positions. The hand is still on them when this returns."""
        arm = self._start_reach(cards[-1].spot, seat)
        arm.start_with(cards)
        arm.come()
        arm.run()
        arm.let_go(onto)
        return arm

    def _put_down_and_leave(self, cards: Sequence[StageObject], onto: list[StageObject]) -> GestureTimes:
        arm = self._put_down(cards, onto)
        landed_at = self.t
        arm.stay(0.1)
        clear_at = arm.leave()
        arm.run()
        return GestureTimes(landed_at, clear_at)

    def _pick_up(self, cards: Sequence[StageObject], source: list[StageObject], seat: int | None = None) -> ArmPath:
        """Move cards from one of the stage's lists into a hand, which has not yet moved them when this returns."""
        arm = self._start_reach(cards[-1].spot, seat)
        arm.come()
        arm.stay(self.rng.uniform(0.05, 0.3))
        arm.run()
        source[:] = [card for card in source if card not in cards]
        arm.hold(cards)
        self.changed()
        return arm

    def _take_away(
        self, cards: Sequence[StageObject], source: list[StageObject], seat: int | None = None
    ) -> GestureTimes:
        arm = self._pick_up(cards, source, seat)
        lifted_at = self.t
        clear_at = arm.leave()
        arm.run()
        return GestureTimes(lifted_at, clear_at + 0.1)

    def _toss_onto_pile(self, card: StageObject, seat: int) -> ArmPath:
        """Throw a card to its position. It has just landed when this returns, and the arm's leaving is planned."""
        target = card.spot
        arm = self._start_reach(target, seat)
        arm.start_with([card])
        arm.come(share=self.rng.uniform(0.3, 0.7), height_mm=self.rng.uniform(30, 80))
        arm.cards = []
        flight_s = self.rng.uniform(0.15, 0.32)
        whole_spins = round(self.rng.gauss(0, 0.3))
        card.spot = card.spot + np.array([0, 0, 360 * whole_spins])
        card.glide(arm.t, flight_s, target, easing=ease_out)
        lands_at = arm.t + flight_s
        arm.stay(self.rng.uniform(0, 0.15))
        arm.leave()
        self.wait(lands_at - self.t)
        self.in_air.remove(card)
        self.pile.append(card)
        self.changed()
        return arm

    def _push_top_card(self, arm: ArmPath, by: Array, seconds: float, dragged: int = 0) -> None:
        """Slide the pile's top card under the hand. The `dragged` cards beneath it slide part of the way."""
        for depth, card in enumerate(reversed(self.pile[-1 - dragged :])):
            share = self.rng.uniform(0.2, 0.8) ** depth
            card.glide(arm.t, seconds * arm.pace, card.spot + by * share)
        arm.move(by[:2], seconds)

    def _turn_stack_over(
        self, cards: list[StageObject], source: list[StageObject], new_top: str, to: Array
    ) -> GestureTimes:
        """Lift the cards, and put them down at the point `to` as one card that shows `new_top`."""
        lift_mm = 60
        arm = self._pick_up(cards, source)
        arm.move(self._jitter_xy(12), 0.5, lift_mm)
        arm.run()
        arm.let_go(onto=[])
        turned = self.card_at(new_top, cards[-1].spot, self.rng.uniform(-25, 25))
        turned.height_mm = lift_mm
        arm.hold([turned])
        arm.move(to - turned.spot[:2], 0.4)
        arm.run()
        landed_at = self.t
        arm.let_go(source)
        clear_at = arm.leave()
        arm.run()
        return GestureTimes(landed_at, clear_at)
