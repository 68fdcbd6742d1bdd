"""Lays flat things on a table and shows them through a camera, keeping track of what hides what."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import CARD, Array, Image, Quad, area, project, rectangle

from . import pen

PAD_PX = 8  # room for the shadow
NOBODY, HAND, THING = 0, 254, 255  # owners of a pixel; cards count from 1
PROBES = np.stack(np.meshgrid(np.linspace(0.06, 0.94, 7), np.linspace(0.06, 0.94, 9)), -1).reshape(-1, 2)


class Sprite:
    """A picture with alpha, at `pen.PX_PER_MM`, with its shadow and its smaller copies."""

    def __init__(self, picture: Image, shadow: float, card: str | None = None, index: Quad | None = None) -> None:
        self.card, self.index = card, index
        self.size = (picture.shape[1] / pen.PX_PER_MM, picture.shape[0] / pen.PX_PER_MM)
        level: Image = np.pad(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), ((PAD_PX, PAD_PX), (PAD_PX, PAD_PX), (0, 0)))
        alpha = level[..., 3]
        level[..., 3] = alpha + (255 - alpha) * (cv2.blur(np.roll(alpha, (1, 1), (0, 1)), (7, 7)) * (shadow / 255))
        self.levels = [level]
        for _ in range(3):
            self.levels.append(cv2.resize(self.levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def pose(x: float, y: float, degrees: float, pivot: pen.Point = (28, 44), scale: float = 1) -> Array:
    """Return the matrix that lays a sprite's pivot at (x, y) on the table."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    across, down = pivot
    return np.array([(cos, -sin, x - cos * across + sin * down), (sin, cos, y - sin * across - cos * down), (0, 0, 1)])


def camera(centre: pen.Point, px_per_mm: float, slant: float, towards: float, roll: float, away_mm: float) -> Array:
    """Return the matrix from the table to the picture, for a camera that looks at the table's origin."""
    tilt = np.array([[1, 0, 0], [0, np.cos(np.radians(slant)), 0], [0, -np.sin(np.radians(slant)) / away_mm, 1]])
    return np.asarray(pose(*centre, roll, (0, 0), px_per_mm) @ tilt @ pose(0, 0, towards, (0, 0)))


@dataclass(frozen=True)
class PlacedCard:
    sprite: Sprite
    to_picture: Array  # from the sprite's millimetres
    owner: int

    @property
    def quad(self) -> Quad:
        return project(self.to_picture, CARD)


@dataclass(frozen=True)
class Cover:
    """Shares of a part of a card."""

    seen: float
    under_card: float
    under_hand: float


def shifted(image: Image, by: Array) -> Image:
    """Return the picture moved by whole pixels, with its edge drawn out behind it."""
    x, y = (min(max(round(step), 1 - side), side - 1) for step, side in zip(by, image.shape[1::-1], strict=True))
    kept = image[max(-y, 0) : image.shape[0] - max(y, 0), max(-x, 0) : image.shape[1] - max(x, 0)]
    return cv2.copyMakeBorder(kept, max(y, 0), max(-y, 0), max(x, 0), max(-x, 0), cv2.BORDER_REPLICATE)


@dataclass(frozen=True)
class Air:
    """Of a thing that is off the table, in pixels: how far it moves while the shutter is open, and its shadow."""

    smear: Array
    shadow: Array
    darkness: float

    @property
    def room_px(self) -> float:
        return float(np.abs(self.smear).max() / 2 + 2 * np.abs(self.shadow).max())

    def smeared(self, layer: Image) -> Image:
        for share in (1 / 4, 1 / 8, 1 / 16):  # each pass doubles the copies
            if np.abs(step := self.smear * share).max() >= 0.5:
                layer = cv2.addWeighted(shifted(layer, step), 0.5, shifted(layer, -step), 0.5, 0)
        return layer

    def shaded(self, alpha: Image) -> Image:
        """Return how much of what lies behind still shows."""
        soft = (1 + round(np.abs(self.shadow).max()),) * 2
        shadow = cv2.convertScaleAbs(cv2.blur(shifted(alpha, self.shadow), soft), alpha=self.darkness)
        return cv2.multiply(255 - alpha, 255 - shadow, scale=1 / 255)


class Canvas:
    def __init__(self, background: Image, view: Array) -> None:
        self.image, self.view = background, view
        self.owners = np.zeros(background.shape[:2], np.uint8)
        self.cards: list[PlacedCard] = []

    def lay_card(self, sprite: Sprite, place: Array) -> PlacedCard:
        self.cards.append(self.lay(sprite, place, len(self.cards) + 1))
        return self.cards[-1]

    def lay(self, sprite: Sprite, place: Array, owner: int, air: Air | None = None) -> PlacedCard:
        laid = PlacedCard(sprite, self.view @ place, owner)
        outline = rectangle(*sprite.size)
        if (outline @ laid.to_picture[2, :2] + laid.to_picture[2, 2]).min() < 0.15 * abs(self.view[2, 2]):
            return laid  # it reaches behind the camera
        corners = project(laid.to_picture, outline)
        room = 4 + (air.room_px if air else 0)
        left, top = np.maximum(corners.min(0) - room, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + room + 1, self.image.shape[1::-1]).astype(int)
        if right <= left or bottom <= top:
            return laid
        shrink = pen.PX_PER_MM * (area(outline) / max(area(corners), 1)) ** 0.5
        level = min(max(int(math.log2(shrink) + 0.25), 0), len(sprite.levels) - 1)
        step, start = 2**level / pen.PX_PER_MM, (2**level / 2 - PAD_PX) / pen.PX_PER_MM
        matrix = (
            [[1, 0, -left], [0, 1, -top], [0, 0, 1]] @ laid.to_picture @ [[step, 0, start], [0, step, start], [0, 0, 1]]
        )
        warped = cv2.warpPerspective(sprite.levels[level], matrix, (right - left, bottom - top))
        warped = air.smeared(warped) if air else warped
        alpha, part = cv2.extractChannel(warped, 3), self.image[top:bottom, left:right]
        light = air.shaded(alpha) if air else 255 - alpha
        behind = cv2.multiply(part, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        part[:] = cv2.add(behind, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))
        np.putmask(self.owners[top:bottom, left:right], alpha > (100 if air else 200), owner)
        return laid

    def cover(self, laid: PlacedCard, part: Quad = CARD) -> Cover:
        points = np.round(project(laid.to_picture, part[0] + PROBES * (part[2] - part[0]))).astype(int)
        inside = points[((points >= 0) & (points < self.image.shape[1::-1])).all(1)]
        owners = self.owners[inside[:, 1], inside[:, 0]]
        counts = owners == laid.owner, (owners > laid.owner) & (owners < HAND), owners == HAND
        return Cover(*(np.count_nonzero(count) / len(PROBES) for count in counts))
