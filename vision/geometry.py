"""Cards as quadrilaterals, and the straightened crops that the readers see.

A quad is four points, clockwise from the corner that carries the upright index.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[Any]  # 8-bit BGR unless said otherwise
Quad = NDArray[Any]

CARD_WIDTH_MM, CARD_LENGTH_MM = 56.0, 88.0
INDEX_MM = 22.0  # the square at a card's corner that holds its small symbol
OUTSIDE = (114, 114, 114)  # what lies beyond a picture's edge


def rectangle(width: float, height: float, x: float = 0.0, y: float = 0.0) -> Quad:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float32)


UNIT = rectangle(1, 1)
CARD = rectangle(CARD_WIDTH_MM, CARD_LENGTH_MM)
INDEX = rectangle(INDEX_MM, INDEX_MM)
INDICES = (INDEX, CARD[2] - INDEX)


def mapping(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.astype(np.float32).reshape(1, -1, 2), matrix).reshape(-1, 2)


def indices_of(card: Quad) -> list[Quad]:
    return [project(mapping(CARD, card), corner) for corner in INDICES]


def centre(quad: Quad) -> Array:
    return np.asarray(np.add.reduce(quad) / len(quad))


def distance(a: Array, b: Array) -> float:
    return math.hypot(*(a - b).tolist())


def median(numbers: Iterable[float]) -> float:
    """Both numpy's and the standard library's are slow to load."""
    ordered = sorted(numbers)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def span(quad: Quad) -> float:
    """Return the length that a card of this area would have if seen from straight above."""
    return float((area(quad) * CARD_LENGTH_MM / CARD_WIDTH_MM) ** 0.5)


def overlap(a: Quad, b: Quad) -> float:
    """Return the share of `a` that lies inside `b`."""
    shared, _ = cv2.intersectConvexConvex(a.astype(np.float32), b.astype(np.float32))
    return float(shared) / max(area(a), 1e-6)


def contains(quad: Quad, point: Array) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0


def scaled(quad: Quad, factor: float) -> Quad:
    middle = centre(quad)
    return np.asarray((quad - middle) * factor + middle, np.float32)


def turned(quad: Quad) -> Quad:
    """Return the same card the other way up."""
    return quad[[2, 3, 0, 1]]


def displacement(a: Quad, b: Quad) -> float:
    """Return how far the corners of a card moved, in card lengths, whichever way up it was seen."""
    return min(sum(map(math.dist, a.tolist(), quad.tolist())) for quad in (b, turned(b))) / len(a) / span(a)


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, image: Image) -> "Box":
        return cls(0, 0, image.shape[1], image.shape[0])

    @classmethod
    def about(cls, middle: Array, side_px: float) -> "Box":
        side = round(side_px)
        left, top = (round(float(at) - side / 2) for at in middle)
        return cls(left, top, left + side, top + side)

    @property
    def middle(self) -> Array:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def middle_half(self) -> "Box":
        x, y = self.width // 4, self.height // 4
        return Box(self.left + x, self.top + y, self.right - x, self.bottom - y)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def holds(self, point: Array) -> bool:
        return bool(self.left <= point[0] < self.right and self.top <= point[1] < self.bottom)

    def grown(self, px: float) -> "Box":
        return Box(self.left - round(px), self.top - round(px), self.right + round(px), self.bottom + round(px))

    def within(self, image: Image) -> "Box":
        """Return the part of the box that is in the picture, which is never empty."""
        height, width = image.shape[:2]
        left, top = min(max(self.left, 0), width - 1), min(max(self.top, 0), height - 1)
        return Box(left, top, min(max(self.right, left + 1), width), min(max(self.bottom, top + 1), height))

    def cut(self, image: Image) -> Image:
        box = self.within(image)
        return image[box.top : box.bottom, box.left : box.right]


@dataclass(frozen=True)
class Crop:
    """The size of a straightened picture, and the margin that it leaves around its quad."""

    width: int
    height: int
    margin: int

    @cached_property
    def quad(self) -> Quad:
        inner = self.width - 2 * self.margin, self.height - 2 * self.margin
        return rectangle(*inner, self.margin - 0.5, self.margin - 0.5)

    def cut(self, image: Image, quad: Quad) -> Image:
        # A warp only samples, so a large card is cut at a multiple of the size and then averaged down.
        times = min(max(round((area(quad) / area(self.quad)) ** 0.5), 1), 4)
        to_crop = mapping(quad, (self.quad + 0.5) * times - 0.5)
        large = cv2.warpPerspective(image, to_crop, (self.width * times, self.height * times), borderValue=OUTSIDE)
        return cv2.resize(large, (self.width, self.height), interpolation=cv2.INTER_AREA)


CARD_CROP = Crop(64, 96, 6)
INDEX_CROP = Crop(48, 48, 6)


def halved(image: Image) -> Image:
    even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def thumbnail(image: Image, width: int, height: int) -> Image:
    """Averaging all pixels would cost a good part of decoding them. A sample of 16 to a cell calms the noise."""
    return cv2.resize(cv2.resize(image, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA)


def whites_of(image: Image) -> list[float]:
    """Return the brightest that each channel is, grain aside."""
    return [cv2.minMaxLoc(plane)[1] for plane in cv2.split(cv2.blur(image, (3, 3)))]


def network_input(image: Image, balance: float = 1) -> Array:
    """Return the picture as channels-first floats, balanced so that its brightest paper is white.

    A card's border is white, so it tells the colour of the light, without which blue and green swap under a lamp.
    A `balance` below 1 takes out only that share of the colour.
    """
    whites = whites_of(image)
    brightest, planes = max(*whites, 24), np.empty((3, *image.shape[:2]), np.float32)
    for plane, colors, white in zip(planes, cv2.split(image), whites, strict=True):
        gain = 2 / (max(white, brightest / 3, 24) ** balance * brightest ** (1 - balance))
        cv2.addWeighted(colors, gain, colors, 0, -1, plane, cv2.CV_32F)
    return planes
