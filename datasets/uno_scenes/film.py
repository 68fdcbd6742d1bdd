"""Drawn clips of a table. Each method acts something out, and notes the truth of it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, Array, Image

from . import faces, light, pen, things
from .canvas import HAND, Canvas, Sprite, camera, pose
from .props import card_sprite

REACH_MM = 420.0  # from where an arm is out of the picture
REACH_S = 0.35


@dataclass(frozen=True)
class Setting:
    seed: int = 0
    size: tuple[int, int] = (960, 540)
    fps: float = 15
    card_px: float = 150
    slant: float = 10
    ring: bool = True
    lamp: tuple[float, float, float] = (0.95, 0.97, 1.0)  # blue, green, red
    grain: float = 1.5
    bent: bool = False


@dataclass
class Lying:
    name: str | None
    sprite: Sprite
    spot: Array  # x and y in millimetres, and an angle


class Film:
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        self.setting, self._show, self.rng = setting, show, Random(setting.seed)
        self.design = faces.Design.random(self.rng, setting.ring)
        while not self.design.border_mm:
            self.design = faces.Design.random(self.rng, setting.ring)
        width, height = setting.size
        self.view = camera((width / 2, height / 2), setting.card_px / CARD_LENGTH_MM, setting.slant, 0, 0, 700)
        wood = cv2.resize(pen.noise(self.rng, 90, 5), setting.size, interpolation=cv2.INTER_CUBIC)[..., None]
        self.top = (
            np.array(pen.hsv(self.rng.uniform(22, 34), 0.55, self.rng.uniform(0.45, 0.7))) * (0.88 + 0.14 * wood)
        ).astype(np.uint8)
        self.lamp, self.centre = np.array(setting.lamp), np.array([20.0, 0.0])
        self.hands = [Sprite(things.hand(self.rng), 0.4) for _ in range(3)]
        back = card_sprite(self.rng, faces.draw_back(self.rng, self.design))
        self.others = [Lying(None, back, np.array([-95.0 + i, -5.0 - i, 4.0])) for i in range(3)]
        self.pile: list[Lying] = []
        self.events: list[dict[str, Any]] = []
        self.frames = 0
        self._table: Image | None = None

    @property
    def t(self) -> float:
        return round(self.frames / self.setting.fps, 3)

    def card(self, name: str, x: float, y: float, angle: float) -> Lying:
        face, index = faces.draw_face(Random(f"{self.setting.seed} {name}"), name, self.design)
        return Lying(name, card_sprite(self.rng, face, name, index, self.setting.bent), np.array([x, y, angle]))

    def _frame(self, hand: tuple[Sprite, Array] | None = None, carried: Sequence[tuple[Sprite, Array]] = ()) -> None:
        if self._table is None:
            table = Canvas(self.top.copy(), self.view)
            for lying in (*self.others, *self.pile[-14:]):
                table.lay(lying.sprite, pose(*lying.spot), 1)
            self._table = table.image
        canvas = Canvas(self._table.copy(), self.view)
        for sprite, place in (*carried, *([hand] if hand else [])):
            canvas.lay(sprite, place, HAND)
        image = cv2.transform(canvas.image, np.diag(self.lamp))
        if self.setting.grain:
            shift = self.rng.randrange(64)
            image = cv2.add(image, self._grain[shift : shift + len(image)], dtype=cv2.CV_8U)
        self._show(image)
        self.frames += 1

    @cached_property
    def _grain(self) -> Array:
        width, height = self.setting.size
        return np.round(cv2.resize(light.GRAIN, (width, height + 64)) * self.setting.grain).astype(np.int8)

    def changed(self) -> None:
        """Call after moving anything that lies on the table."""
        self._table = None

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * self.setting.fps)):
            self._frame()

    def _arm(
        self,
        spot: Array,
        seat: float,
        out: Sequence[float],
        cards: Sequence[Lying] = (),
        lift: float = 0,
        grip_mm: float = 18,
    ) -> None:
        """Move an arm, and what it holds, through these shares of the way from the spot to its seat."""
        hand, outward = self.hands[int(seat) % 3], np.array([1, 0]) @ pen.rotation(seat)
        for share in out:
            away, size = outward * REACH_MM * share**2, 1 + max(lift, 0.25 * share)
            fingertips = spot[:2] + away + outward * grip_mm
            carried = [
                (
                    card.sprite,
                    pose(card.spot[0] + away[0], card.spot[1] + away[1], card.spot[2] + 25 * share, scale=size),
                )
                for card in cards
            ]
            self._frame((hand, pose(fingertips[0], fingertips[1], seat, (0, hand.size[1] / 2), 1.1)), carried)

    def _path(self, start: float, stop: float, seconds: float = REACH_S) -> list[float]:
        return list(np.linspace(start, stop, max(1, round(seconds * self.setting.fps)) + 1)[1:])

    def _seat(self) -> float:
        return self.rng.choice((20, 95, 265, 320))

    def _put(self, cards: Sequence[Lying], onto: list[Lying], linger_s: float = 0.1) -> dict[str, float]:
        seat, spot = self._seat(), cards[-1].spot
        self._arm(spot, seat, self._path(1, 0), cards)
        landed = self.t
        onto.extend(cards)
        self.changed()
        self._arm(spot, seat, [*self._path(0, 0, linger_s), *self._path(0, 0.35, 0.12)])
        clear = self.t
        self._arm(spot, seat, self._path(0.35, 1, 0.25))
        return {"t": landed, "clear": clear}

    def _lift(self, cards: Sequence[Lying], off: list[Lying]) -> dict[str, float]:
        seat, spot = self._seat(), cards[-1].spot
        self._arm(spot, seat, self._path(1, 0))
        lifted = self.t
        off[:] = [lying for lying in off if not any(lying is card for card in cards)]
        self.changed()
        self._arm(spot, seat, self._path(0, 1), cards)
        return {"t": lifted, "clear": self.t}

    def landing(self, name: str, scatter_mm: float = 8) -> Lying:
        x, y = self.centre + [self.rng.gauss(0, scatter_mm) for _ in "xy"]
        return self.card(name, x, y, (self.pile[-1].spot[2] if self.pile else 0) + self.rng.uniform(25, 155))

    def start(self, name: str) -> None:
        self.events.append({"event": "start", "card": name, **self._put([self.landing(name)], self.pile)})

    def play(self, name: str, legal: bool = True, linger_s: float = 0.1) -> None:
        twin = bool(self.pile) and self.pile[-1].name == name
        when = self._put([self.landing(name)], self.pile, linger_s)
        self.events.append({"event": "play", "card": name, "legal": legal, "twin": twin, **when})

    def play_unseen(self, hidden: str, name: str) -> None:
        """Two cards land before the pile is in clear view again."""
        under = self.landing(hidden)
        over = self.card(name, *(under.spot + np.array([10, 8, 50])))
        self.events.append({"event": "play", "card": name, "legal": True, **self._put([under, over], self.pile)})

    def take_back(self) -> None:
        self.events.append({"event": "take-back", "card": self.pile[-1].name, **self._lift(self.pile[-1:], self.pile)})

    def hover(self, name: str, seconds: float = 1.5) -> None:
        card, seat = self.landing(name), self._seat()
        self._arm(card.spot, seat, [*self._path(1, 0), *self._path(0, 0, seconds), *self._path(0, 1)], [card], lift=0.2)

    def cover(self, seconds: float) -> None:
        self._arm(
            self.centre, self._seat(), [*self._path(1, 0), *self._path(0, 0, seconds), *self._path(0, 1)], grip_mm=-115
        )

    def shove(self, x: float, y: float, square_up: bool = False) -> None:
        """Move the pile under a hand."""
        seat = self._seat()
        self._arm(self.centre, seat, self._path(1, 0), grip_mm=-60)
        self.centre = self.centre + np.array([x, y])
        for lying in self.pile:
            lying.spot = (
                np.array([*self.centre, self.rng.gauss(10, 2)]) if square_up else lying.spot + np.array([x, y, 4])
            )
        self.changed()
        self._arm(self.centre, seat, self._path(0, 1), grip_mm=-60)

    def reshuffle(self) -> None:
        top = self.pile[-1]
        self._lift(list(self.pile), self.pile)
        self.wait(1.5)
        top.spot = top.spot + np.array([6, -5, 30])
        self._put([top], self.pile)

    def bump(self, x_px: int, y_px: int) -> None:
        self.view, self.top = pose(x_px, y_px, 1, (0, 0)) @ self.view, np.roll(self.top, (y_px, x_px), (0, 1))
        self.changed()

    def stray(self, name: str, x: float, y: float) -> None:
        self._put([self.card(name, x, y, self.rng.uniform(0, 180))], self.others)

    def leftovers(self, names: Sequence[str], x: float, y: float, step_mm: float = 26, on_pile: bool = False) -> None:
        self.events.append({"event": "out", "t": self.t})
        cards = [self.card(name, x + step_mm * i, y + 2 * i, self.rng.gauss(3 * i, 2)) for i, name in enumerate(names)]
        self._put(cards, self.pile if on_pile else self.others)

    def sweep(self) -> None:
        if face_up := [lying for lying in self.others if lying.name]:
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
    path.with_suffix(".json").write_text(json.dumps({"fps": setting.fps, "events": film.events}, indent=1))
