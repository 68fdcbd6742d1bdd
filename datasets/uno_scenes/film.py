"""Drawn clips of a table. Each method acts something out, and notes the truth of it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.geometry import Array, Image

from . import pen
from .canvas import Sprite, pose
from .reach import ArmPath, outward
from .stage import Setting, Stage, Thing, braking

BRIEF_S = 0.35  # a card that is in full view for less need not be read


class Style(StrEnum):
    LAY = "lay"
    TOSS = "toss"  # from a distance
    SHOVE = "shove"  # and the cards beneath slide
    NEAT = "neat"  # squarely on the last
    HOLD = "hold"  # and straightened
    FUMBLE = "fumble"  # beside the pile, and pushed on later


class Film(Stage):
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        super().__init__(setting, show)
        self.centre, self.stock = np.array([20.0, 0.0]), np.array([-95.0, -5.0])  # of the two piles
        self.others = [self.card_at(None, self.stock + np.array([i, -i]), 4) for i in range(3)]
        self.seats: Sequence[float] = (340, 265, 95, 40)  # their bearings
        self.pace, self.scatter_mm = 1.0, 8.0
        self.events: list[dict[str, Any]] = []
        self.reaches: list[ArmPath] = []  # to the discard pile
        self.draws: list[ArmPath] = []

    def _reach(self, to: Array, seat: int | None = None, grip_mm: float | None = None) -> ArmPath:
        seat = self.rng.randrange(len(self.seats)) if seat is None else seat
        grip_mm = self.rng.triangular(-25, 25, 15) if grip_mm is None else grip_mm
        bearing, pace = self.seats[seat] + self.rng.uniform(-15, 15), self.pace * self.rng.uniform(0.85, 1.15)
        self.reaches = [*self.reaches[-3:], ArmPath(self, seat, bearing, to, grip_mm, pace)]
        return self.reaches[-1]

    def _note(self, event: str, t: float, clear: float, **facts: object) -> None:
        self.events.append({"event": event, "t": round(t, 3), "clear": round(clear, 3), **facts})

    def _jitter(self, mm: float, degrees: float) -> Array:
        return np.array([self.rng.gauss(0, mm), self.rng.gauss(0, mm), self.rng.gauss(0, degrees)])

    def _put(self, cards: Sequence[Thing], onto: list[Thing], seat: int | None = None) -> ArmPath:
        reach = self._reach(cards[-1].spot, seat)
        reach.bring(cards)
        reach.come()
        reach.act()
        reach.let_go(onto)
        return reach

    def _lay(self, cards: Sequence[Thing], onto: list[Thing]) -> tuple[float, float]:
        """Return when they landed, and when the hand was off them."""
        reach, landed = self._put(cards, onto), self.t
        reach.stay(0.1)
        clear = reach.leave()
        reach.act()
        return landed, clear

    def _pick_up(self, cards: Sequence[Thing], off: list[Thing], seat: int | None = None) -> ArmPath:
        reach = self._reach(cards[-1].spot, seat)
        reach.come()
        reach.stay(self.rng.uniform(0.05, 0.3))
        reach.act()
        off[:] = [thing for thing in off if thing not in cards]
        reach.hold(cards)
        self.changed()
        return reach

    def _lift(self, cards: Sequence[Thing], off: list[Thing], seat: int | None = None) -> tuple[float, float]:
        reach, lifted = self._pick_up(cards, off, seat), self.t
        clear = reach.leave()
        reach.act()
        return lifted, clear + 0.1

    def _toss(self, card: Thing, seat: int) -> ArmPath:
        reach, target = self._reach(card.spot, seat), card.spot
        reach.bring([card])
        reach.come(self.rng.uniform(0.3, 0.7), self.rng.uniform(30, 80))
        reach.cards, flight_s = [], self.rng.uniform(0.15, 0.32)
        card.spot = card.spot + np.array([0, 0, 360 * round(self.rng.gauss(0, 0.3))])
        card.glide(reach.t, flight_s, target, 0, braking)
        lands_at = reach.t + flight_s
        reach.stay(self.rng.uniform(0, 0.15))
        reach.leave()
        self.wait(lands_at - self.t)
        self.aloft.remove(card)
        self.pile.append(card)
        self.changed()
        return reach

    def _push(self, reach: ArmPath, by: Array, seconds: float, dragged: int = 0) -> None:
        """Slide the top card under the hand, and part of the way as many of those beneath it."""
        for depth, card in enumerate(self.pile[: -dragged - 2 : -1]):
            share = self.rng.uniform(0.2, 0.8) ** depth
            card.glide(reach.t, seconds * reach.pace, card.spot + by * share)
        reach.move(by[:2], seconds)

    def landing(self, name: str) -> Thing:
        x, y, _ = np.append(self.centre, 0) + self._jitter(self.scatter_mm, 0)
        return self.card(name, x, y, (self.pile[-1].spot[2] if self.pile else 0) + self.rng.uniform(25, 155))

    def start(self, name: str) -> None:
        self._note("start", *self._lay([self.landing(name)], self.pile), card=name)

    def play(
        self,
        name: str,
        legal: bool = True,
        linger_s: float = 0.1,
        style: Style = Style.LAY,
        seat: int | None = None,
        hurried: bool = False,
    ) -> None:
        """When `hurried`, the film goes on before the hand has gone."""
        seat = self.rng.randrange(len(self.seats)) if seat is None else seat
        card, twin = self.landing(name), bool(self.pile) and self.pile[-1].name == name
        short = np.zeros(3)  # of where it ends
        if style is Style.NEAT and self.pile:
            card.spot = self.pile[-1].spot + self._jitter(2.5, 3.5)
        elif style is Style.SHOVE:
            short = np.append(outward(self.seats[seat]) * self.rng.uniform(15, 45), self.rng.gauss(0, 10))
        elif style is Style.FUMBLE:
            short = np.append(outward(self.rng.uniform(0, 360)) * self.rng.uniform(55, 105), self.rng.gauss(0, 15))
        card.spot = card.spot + short
        thrown = style is Style.TOSS or (style is Style.FUMBLE and self.rng.random() < 0.5)
        reach, landed = self._toss(card, seat) if thrown else self._put([card], self.pile, seat), self.t
        if style is Style.FUMBLE:
            if not thrown:
                reach.leave()
            self.wait(self.rng.uniform(0.7, 1.8))
            reach, thrown = self._reach(card.spot, seat), False
            reach.come()
        if style in (Style.SHOVE, Style.FUMBLE):
            self._push(reach, -short, 0.2 if style is Style.SHOVE else 0.45, 3)
        elif style is Style.HOLD:
            self._push(reach, self._jitter(4, 9), self.rng.uniform(0.6, 1.8))
        elif style is Style.TOSS:
            for beneath in self.pile[-3:-1]:
                beneath.glide(self.t, 0.08, beneath.spot + self._jitter(2.5, 3))
        leaving_at, clear = landed + 0.15, landed + 0.07
        if not thrown:
            reach.stay(linger_s)
            leaving_at, clear = reach.t, reach.leave()
        self.wait(max((leaving_at - 0.1 if hurried else reach.t) - self.t, 0))
        if (last := self.events[-1] if self.events else None) and landed - 0.15 - last.get("clear", 0) < BRIEF_S:
            last["brief"] = last["event"] == "play"
        self._note("play", landed, clear, card=name, legal=legal, twin=twin, seat=seat, style=style)

    def play_unseen(self, hidden: str, name: str, off: Sequence[float] = (10, 8, 50)) -> None:
        """Two cards land as one, the second this far `off` the first."""
        under = self.landing(hidden)
        over = self.card(name, *(under.spot + np.array(off)))
        self._note("play", *(times := self._lay([under, over], self.pile)), card=hidden, legal=True, brief=True)
        self._note("play", *times, card=name, legal=True)

    def take_back(self, seat: int | None = None) -> None:
        name = self.pile[-1].name
        self._note("take-back", *self._lift(self.pile[-1:], self.pile, seat), card=name, seat=seat or 0)

    def draw(self, seat: int, count: int = 1, hurried: bool = False, reveals: Sprite | None = None) -> None:
        """The next card of a two-sided deck shows another face, which the draw `reveals`."""
        reach = self._reach(self.stock, seat)
        self.draws = [*self.draws[-3:], self.reaches.pop()]
        reach.come()
        reach.stay(self.rng.uniform(0, 0.15))
        for _ in range(count):
            reach.move(outward(reach.bearing) * 15, 0.15, 10)
            reach.move(outward(reach.bearing) * -15, 0.15)
            self._note("draw", reach.t, reach.t + 0.2, seat=seat)
        taken = self.card_at(self.others[0].name if self.others else None, self.stock, 4)
        if reveals:
            reach.act()
            top = self.others[2]
            taken.sprite, taken.spot, top.sprite = top.sprite, top.spot, reveals
            self.changed()
        reach.hold([taken])
        reach.leave()
        if not hurried:
            reach.act()

    def peek(self, seconds: float = 1.2) -> None:
        """Someone holds the top card aside to see the one beneath."""
        card, began = self.pile[-1], self.t
        reach = self._pick_up([card], self.pile)
        aside = outward(reach.bearing + self.rng.gauss(0, 25)) * self.rng.uniform(45, 110)
        reach.move(aside, 0.35, self.rng.uniform(10, 50), self.rng.gauss(0, 15))
        reach.stay(seconds)
        reach.move(self._jitter(4, 0)[:2] - aside, 0.35)
        reach.act()
        reach.let_go(self.pile)
        self._note("peek", began, reach.leave(), card=card.name)
        reach.act()

    def hover(self, name: str, seconds: float = 1.5) -> None:
        """Someone holds a card over the pile, and thinks better of it."""
        card = self.landing(name)
        reach = self._reach(card.spot)
        reach.bring([card])
        reach.come(self.rng.uniform(0.88, 1), height_mm := self.rng.uniform(40, 110))
        reach.move(self._jitter(5, 0)[:2], seconds, height_mm)
        reach.leave()
        reach.act()

    def cover(self, seconds: float) -> None:
        """An arm lies across the pile."""
        reach = self._reach(self.centre, grip_mm=self.rng.uniform(-260, -100))
        reach.come(height_mm=(height_mm := self.rng.uniform(0, 90)))
        reach.move(self._jitter(8, 0)[:2], seconds, height_mm)
        reach.leave()
        reach.act()

    def shove(self, x: float, y: float, square_up: bool = False) -> None:
        """Move the pile under a hand."""
        reach = self._reach(self.centre, grip_mm=self.rng.uniform(-60, 10))
        reach.come()
        self.centre, angle = self.centre + np.array([x, y]), self.rng.uniform(-40, 40)
        for card in self.pile:
            squared = np.append(self.centre, angle + 180 * round(card.spot[2] / 180)) + self._jitter(1, 2)
            card.glide(reach.t, 0.5 * reach.pace, squared if square_up else card.spot + np.array([x, y, 4]))
        reach.move(np.array([x, y]), 0.5)
        reach.leave()
        reach.act()

    def reshuffle(self) -> None:
        top = self.pile[-1]
        self._lift(list(self.pile), self.pile)
        self.wait(1.5)
        self._lay([self.card_at(top.name, self.centre + np.array([6, -5]), 30)], self.pile)

    def _turned_over(self, cards: list[Thing], off: list[Thing], name: str, place: Array) -> tuple[float, float]:
        reach = self._pick_up(cards, off)
        reach.move(self._jitter(12, 0)[:2], 0.5, 60)
        reach.act()
        reach.let_go([])
        reach.hold([turned := self.card_at(name, cards[-1].spot, self.rng.uniform(-25, 25))])
        turned.height_mm = 60
        reach.move(place - turned.spot[:2], 0.4)
        landed = reach.act()
        reach.let_go(off)
        clear = reach.leave()
        reach.act()
        return landed, clear

    def show_on_the_draw_pile(self, name: str) -> None:
        """A two-sided deck has no backs."""
        self.others[:3] = [self.card_at(name, self.stock + np.array([i, -i]), 4) for i in range(3)]
        self.changed()

    def turn_over(self, comes_up: str, on_the_draw_pile: str, moved_mm: Sequence[float] = (0, 0)) -> None:
        """After a Flip, both piles are turned over."""
        self.centre = self.centre + np.array(moved_mm)
        self._note("turn-up", *self._turned_over(list(self.pile), self.pile, comes_up, self.centre), card=comes_up)
        self._turned_over(self.others[:3], self.others, on_the_draw_pile, self.stock)
        self.others[:0] = [self.card_at(on_the_draw_pile, self.stock, 4) for _ in range(2)] + [self.others.pop()]

    def bump(self, x_px: int, y_px: int) -> None:
        self.view, self.top = pose(x_px, y_px, 1, (0, 0)) @ self.view, np.roll(self.top, (y_px, x_px), (0, 1))
        self.changed()

    def stray(self, name: str, x: float, y: float) -> None:
        self._lay([self.card(name, x, y, self.rng.uniform(0, 180))], self.others)

    def fan(self, names: Sequence[str | None], seat: int, away_mm: float, seconds: float) -> list[Thing]:
        """Someone holds their cards in the picture from now on, never quite still. Return those cards."""
        bearing = self.seats[seat] + self.rng.uniform(-25, 25)
        reach = ArmPath(self, seat, bearing, self.centre + outward(bearing) * away_mm, self.rng.uniform(5, 35))
        middle, step = self.centre + outward(bearing) * away_mm, self.rng.uniform(8, 17)
        turns = [270 - bearing + (i - len(names) / 2) * step for i in range(len(names))]
        foot = middle + outward(bearing) * 35
        reach.bring(cards := [
            self.card_at(name, foot + np.array([0, -35]) @ pen.rotation(turn), turn)
            for name, turn in zip(names, turns, strict=True)
        ])  # fmt: skip
        reach.t -= 1
        reach.come(height_mm=(height_mm := self.rng.uniform(20, 100)))
        sway = np.zeros(2)
        while reach.t < self.t + seconds:
            sway, was = self._jitter(self.rng.choice((1, 3, 8)), 0)[:2], sway
            reach.move(sway - was, self.rng.uniform(0.5, 2), height_mm)
        reach.leave()
        return cards

    def leftovers(self, names: Sequence[str], x: float, y: float, step_mm: float = 26, on_pile: bool = False) -> None:
        self.events.append({"event": "out", "t": self.t})
        cards = [self.card(name, x + step_mm * i, y + 2 * i, self.rng.gauss(3 * i, 2)) for i, name in enumerate(names)]
        self._lay(cards, self.pile if on_pile else self.others)

    def sweep(self) -> None:
        if face_up := [thing for thing in self.others if thing.name]:
            self._lift(face_up, self.others)
        self._lift(list(self.pile), self.pile)


@contextmanager
def filming(path: Path, setting: Setting) -> Iterator[Film]:
    """Write a clip, as Motion JPEG if the name ends in .avi or .mjpeg, and the truth beside it as JSON."""
    codec = b"mp4v" if path.suffix == ".mp4" else b"MJPG"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, int.from_bytes(codec, "little"), setting.fps, setting.size)
    if not writer.isOpened():
        raise OSError(f"cannot write {path}")
    film = Film(setting, writer.write)
    try:
        yield film
    finally:
        writer.release()
    truth = {"fps": setting.fps, "seats": list(film.seats), "events": film.events}
    path.with_suffix(".json").write_text(json.dumps(truth, indent=1))
