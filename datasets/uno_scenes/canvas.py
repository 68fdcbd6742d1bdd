"""Lays flat sprites on a table as a camera sees them, and records what covers what.

Two matrices place a sprite. A `pose` takes the sprite's own millimetres to the table's, and a `camera` takes the
table's to pixels. Beside its image, a `Canvas` keeps the owner of each pixel: the card, hand or other object that is on
top there. The labels that say how much of a card can be seen come from those owners.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import CARD, Array, Image, Quad, area, project, rectangle

from . import pen
from .design import CARD_MIDDLE

SHADOW_MARGIN_PX = 8
# The owners of pixels. The table is 0, and cards count from 1 in the order in which they were laid.
HAND, OBJECT = 254, 255
# A grid over the unit square. These are the points at which a card is tested for being covered.
SAMPLE_POINTS = np.stack(np.meshgrid(np.linspace(0.06, 0.94, 7), np.linspace(0.06, 0.94, 9)), -1).reshape(-1, 2)


class Sprite:
    """A picture with alpha at `pen.PX_PER_MM`, and a drop shadow whose darkness is `shadow`.

    If it is a card's face, `card` is its name and `index` the rectangle of its upright index.
    """

    def __init__(self, picture: Image, shadow: float, card: str | None = None, index: Quad | None = None) -> None:
        self.card = card
        self.index = index
        self.size = (picture.shape[1] / pen.PX_PER_MM, picture.shape[0] / pen.PX_PER_MM)
        margin = (SHADOW_MARGIN_PX, SHADOW_MARGIN_PX)
        # With premultiplied alpha, adding to the alpha alone adds black.
        padded: Image = np.pad(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), (margin, margin, (0, 0)))
        alpha = padded[..., 3]
        shadow_alpha = cv2.blur(np.roll(alpha, (1, 1), (0, 1)), (7, 7)) * (shadow / 255)
        padded[..., 3] = alpha + (255 - alpha) * shadow_alpha
        self.levels = [padded]  # a mipmap: each level is half as large as the one before
        for _ in range(3):
            self.levels.append(cv2.resize(self.levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))

    def level_for(self, corners: Quad) -> tuple[Image, Array]:
        """Return the level that suits a sprite with these corners in the picture, and its matrix from pixels to mm."""
        shrinkage = pen.PX_PER_MM * (area(rectangle(*self.size)) / max(area(corners), 1)) ** 0.5
        level = min(max(int(math.log2(shrinkage) + 0.25), 0), len(self.levels) - 1)
        mm_per_px = 2**level / pen.PX_PER_MM
        origin_mm = (2**level / 2 - SHADOW_MARGIN_PX) / pen.PX_PER_MM
        return self.levels[level], np.array([[mm_per_px, 0, origin_mm], [0, mm_per_px, origin_mm], [0, 0, 1]])


def pose(x: float, y: float, degrees: float, pivot: pen.Point = CARD_MIDDLE, scale: float = 1) -> Array:
    """Return the matrix that turns and scales a sprite about its pivot, and lays the pivot at (x, y) on the table."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    across, down = pivot
    return np.array([(cos, -sin, x - cos * across + sin * down), (sin, cos, y - sin * across - cos * down), (0, 0, 1)])


def camera(centre: pen.Point, px_per_mm: float, slant: float, towards: float, roll: float, away_mm: float) -> Array:
    """Return the matrix from the table to the picture, for a camera that is `away_mm` from the table's origin.

    The origin appears at the pixel `centre`. The table is turned by `towards` degrees, the camera leans `slant` degrees
    from straight above, and the picture is turned by `roll` degrees.
    """
    tilt = np.array([[1, 0, 0], [0, np.cos(np.radians(slant)), 0], [0, -np.sin(np.radians(slant)) / away_mm, 1]])
    return np.asarray(pose(*centre, roll, (0, 0), px_per_mm) @ tilt @ pose(0, 0, towards, (0, 0)))


@dataclass(frozen=True)
class PlacedCard:
    sprite: Sprite
    to_picture: Array  # the matrix from the sprite's millimetres to pixels
    owner: int

    @property
    def quad(self) -> Quad:
        return project(self.to_picture, CARD)


@dataclass(frozen=True)
class Cover:
    """The shares of a card, or of a part of it, that are in view, under other cards, and under a hand."""

    seen: float
    under_card: float
    under_hand: float


def _shift(image: Image, by: Array) -> Image:
    """Return the image moved by whole pixels. Its edge is repeated to fill the gap."""
    width, height = pen.size_px(image)
    x = min(max(round(by[0]), 1 - width), width - 1)
    y = min(max(round(by[1]), 1 - height), height - 1)
    kept = image[max(-y, 0) : height - max(y, 0), max(-x, 0) : width - max(x, 0)]
    return cv2.copyMakeBorder(kept, max(y, 0), max(-y, 0), max(x, 0), max(-x, 0), cv2.BORDER_REPLICATE)


@dataclass(frozen=True)
class BlurAndShadow:
    """The motion blur and the cast shadow of something that is above the table."""

    motion_px: Array  # how far it moves while the shutter is open
    shadow_offset_px: Array
    shadow_darkness: float

    @property
    def margin_px(self) -> float:
        """How far the blur and the shadow may reach beyond the sprite."""
        return float(np.abs(self.motion_px).max() / 2 + 2 * np.abs(self.shadow_offset_px).max())

    def blur(self, layer: Image) -> Image:
        for share in (1 / 4, 1 / 8, 1 / 16):  # Each pass doubles the number of copies along the motion.
            step = self.motion_px * share
            if np.abs(step).max() >= 0.5:
                layer = cv2.addWeighted(_shift(layer, step), 0.5, _shift(layer, -step), 0.5, 0)
        return layer

    def background_visibility(self, alpha: Image) -> Image:
        """Return how much of the background still shows past the sprite and its shadow, from 0 to 255."""
        softness_px = 1 + round(np.abs(self.shadow_offset_px).max())
        soft_outline = cv2.blur(_shift(alpha, self.shadow_offset_px), (softness_px, softness_px))
        shadow = cv2.convertScaleAbs(soft_outline, alpha=self.shadow_darkness)
        return cv2.multiply(255 - alpha, 255 - shadow, scale=1 / 255)


class Canvas:
    """Draws onto `background` in place. `view` is the matrix from the table to the picture."""

    def __init__(self, background: Image, view: Array) -> None:
        self.image = background
        self.view = view
        self.owners = np.zeros(background.shape[:2], np.uint8)
        self.cards: list[PlacedCard] = []

    def lay_card(self, sprite: Sprite, place: Array) -> PlacedCard:
        """Lay a sprite, and add it to `cards` with an owner number of its own."""
        placed = self.lay(sprite, place, owner=len(self.cards) + 1)
        self.cards.append(placed)
        return placed

    def lay(self, sprite: Sprite, place: Array, owner: int, in_air: BlurAndShadow | None = None) -> PlacedCard:
        """Draw a sprite at the pose `place`, on top of all that is there."""
        placed = PlacedCard(sprite, self.view @ place, owner)
        outline = rectangle(*sprite.size)
        depths = outline @ placed.to_picture[2, :2] + placed.to_picture[2, 2]
        reaches_behind_camera = depths.min() < 0.15 * abs(self.view[2, 2])
        if reaches_behind_camera:
            return placed
        corners = project(placed.to_picture, outline)
        margin = 4 + in_air.margin_px if in_air else 4
        left, top = np.maximum(corners.min(0) - margin, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + margin + 1, pen.size_px(self.image)).astype(int)
        is_outside_picture = right <= left or bottom <= top
        if is_outside_picture:
            return placed
        level, level_to_mm = sprite.level_for(corners)
        picture_to_region = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
        matrix = picture_to_region @ placed.to_picture @ level_to_mm
        layer = cv2.warpPerspective(level, matrix, (right - left, bottom - top))
        self._blend(layer, (slice(top, bottom), slice(left, right)), owner, in_air)
        return placed

    def _blend(self, layer: Image, region: tuple[slice, slice], owner: int, in_air: BlurAndShadow | None) -> None:
        if in_air:
            layer = in_air.blur(layer)
        alpha = cv2.extractChannel(layer, 3)
        visibility = in_air.background_visibility(alpha) if in_air else 255 - alpha
        behind = cv2.multiply(self.image[region], cv2.cvtColor(visibility, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        self.image[region] = cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
        least_alpha_to_own = 100 if in_air else 200  # Motion blur makes a sprite partly transparent.
        np.putmask(self.owners[region], alpha > least_alpha_to_own, owner)

    def cover(self, card: PlacedCard, part: Quad = CARD) -> Cover:
        """Measure a rectangular part of a card. What lies outside the picture counts towards none of the shares."""
        points = np.round(project(card.to_picture, part[0] + SAMPLE_POINTS * (part[2] - part[0]))).astype(int)
        inside = points[((points >= 0) & (points < pen.size_px(self.image))).all(1)]
        owners = self.owners[inside[:, 1], inside[:, 0]]
        return Cover(
            seen=np.count_nonzero(owners == card.owner) / len(SAMPLE_POINTS),
            under_card=np.count_nonzero((owners > card.owner) & (owners < HAND)) / len(SAMPLE_POINTS),
            under_hand=np.count_nonzero(owners == HAND) / len(SAMPLE_POINTS),
        )
