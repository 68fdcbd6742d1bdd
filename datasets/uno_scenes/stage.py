"""A drawn table on which things glide about, and the frames that a camera takes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, Array, Image, project

from . import arms, faces, pen
from .canvas import HAND, THING, Air, Canvas, Sprite, camera, pose
from .decks import DrawnDeck
from .props import card_sprite
from .room import RoomEffects, Unrest

CAMERA_MM = 700.0  # from the table
PILE_DRAWN = 14  # cards; those beneath them hardly show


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
    shutter_s: float = 0.015
    unrest: Unrest = field(default_factory=Unrest)
    deck: DrawnDeck | None = None  # in place of a standard one


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def braking(share: float) -> float:
    return 1 - (1 - share) ** 2


@dataclass(frozen=True)
class Glide:
    since: float
    until: float
    start: Array  # a spot, and then a height
    end: Array
    ease: Callable[[float], float]


@dataclass(eq=False)
class Thing:
    name: str | None  # of a card that is face up
    sprite: Sprite
    spot: Array  # x and y in millimetres, and an angle: where it is once its glides are done
    height_mm: float = 0
    pivot: pen.Point = faces.MIDDLE
    scale: float = 1
    tip: float = 0  # the share of its length that tipping hides when it is 100 mm up
    since: float = -np.inf  # it is in the picture between these times
    until: float = np.inf
    glides: list[Glide] = field(default_factory=list)

    def glide(
        self, since: float, seconds: float, to: Array, height_mm: float = 0, ease: Callable[[float], float] = eased
    ) -> None:
        start, end = np.append(self.spot, self.height_mm), np.append(to, height_mm)
        self.glides.append(Glide(since, since + seconds, start, end, ease))
        self.spot, self.height_mm = end[:3], height_mm

    def at(self, t: float) -> Array:
        for glide in self.glides:
            if t < glide.until:
                share = max(t - glide.since, 0) / (glide.until - glide.since)
                return np.asarray(glide.start + (glide.end - glide.start) * glide.ease(share))
        return np.append(self.spot, self.height_mm)


class Stage:
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        self.setting, self._show, self.rng = setting, show, Random(setting.seed)
        width, height = setting.size
        self.view = camera((width / 2, height / 2), setting.card_px / CARD_LENGTH_MM, setting.slant, 0, 0, CAMERA_MM)
        self.lean = np.array([0, -np.tan(np.radians(setting.slant))])  # where a thing seems to go as it rises
        self.sun, self.darkness = np.array([0.12, 0.18]), 0.3  # and where its shadow does
        self.lamp = np.array(setting.lamp)
        self.room = RoomEffects(Random(setting.seed), setting.size, setting.unrest, setting.grain)
        self.others: list[Thing] = []
        self.pile: list[Thing] = []
        self.aloft: list[Thing] = []  # lowest first
        self.t, self.frames = 0.0, 0
        self._table: Image | None = None
        self._furnish()

    def _furnish(self) -> None:
        self.design = faces.Design.random(self.rng, self.setting.ring)
        while not self.design.border_mm:
            self.design = faces.Design.random(self.rng, self.setting.ring)
        wood = cv2.resize(pen.noise(self.rng, 90, 5), self.setting.size, interpolation=cv2.INTER_CUBIC)[..., None]
        tone = np.array(pen.hsv(self.rng.uniform(22, 34), 0.55, self.rng.uniform(0.45, 0.7)))
        self.top = (tone * (0.88 + 0.14 * wood)).astype(np.uint8)
        self.back = card_sprite(self.rng, faces.draw_back(self.rng, self.design))
        self._arms: dict[int, Sprite] = {}

    def face(self, name: str) -> Sprite:
        deck, own = self.setting.deck, Random(f"{self.setting.seed} {name}")
        face, index = deck.draw(name) if deck else faces.draw_face(own, name, self.design)
        return card_sprite(self.rng, face, name, index, self.setting.bent)

    def arm(self, seat: int) -> Sprite:
        if seat not in self._arms:
            self._arms[seat] = arms.arm(Random(f"{self.setting.seed} {seat}"))
        return self._arms[seat]

    def card(self, name: str | None, x: float, y: float, angle: float) -> Thing:
        """Return a card, which is face down if it has no name."""
        return Thing(name, self.face(name) if name else self.back, np.array([x, y, angle], float))

    def card_at(self, name: str | None, place: Array, angle: float) -> Thing:
        return self.card(name, place[0], place[1], angle)

    def changed(self) -> None:
        """Call after moving anything that lies on the table, other than by a glide."""
        self._table = None

    def wait(self, seconds: float) -> None:
        until = self.t + seconds
        while (t := self.frames / self.setting.fps) < until - 1e-6:
            self.t = t
            self._frame()
            self.frames += 1
        self.t = until
        self.aloft = [thing for thing in self.aloft if thing.until > until - 1]

    def _frame(self) -> None:
        self._show(self.room.filmed(self.drawn().image, self.lamp, self.t))

    def seems_at(self, thing: Thing, t: float) -> Array:
        """Return the point of the table that the camera sees the thing in front of."""
        x, y, _, height = thing.at(t)
        return np.asarray((x, y) + self.lean * height)

    def place(self, thing: Thing) -> Array:
        *_, angle, height = thing.at(self.t)
        x, y = self.seems_at(thing, self.t)
        size = thing.scale * CAMERA_MM / (CAMERA_MM - height)
        tipped = np.diag([1, max(1 - thing.tip * height / 100, 0.25), 1])
        return np.asarray(pose(x, y, angle, (0, 0), size) @ tipped @ pose(0, 0, 0, thing.pivot))

    def _air(self, thing: Thing) -> Air:
        now, then = (self.seems_at(thing, self.t - ago) for ago in (0, self.setting.shutter_s))
        here, before, shadow = project(self.view, np.array([now, then, now + self.sun * thing.at(self.t)[3]]))
        return Air(here - before, shadow - here, self.darkness)

    def _lying(self, things: Sequence[Thing]) -> Image:
        sliding = any(glide.until > self.t for thing in things for glide in thing.glides)
        table = self._table
        if table is None or sliding:
            canvas = Canvas(self.top.copy(), self.view)
            for thing in things:
                canvas.lay(thing.sprite, self.place(thing), 1)
            table = canvas.image
        self._table = None if sliding else table
        return table

    def owner(self, thing: Thing) -> int:
        return THING if thing.name else HAND

    def drawn(self) -> Canvas:
        canvas = Canvas(self._lying([*self.others, *self.pile[-PILE_DRAWN:]]).copy(), self.view)
        for thing in self.aloft:
            if thing.since <= self.t < thing.until:
                canvas.lay(thing.sprite, self.place(thing), self.owner(thing), self._air(thing))
        return canvas
