"""Cards as quadrilaterals, and the straightened crops that the networks see.

A quad is an array of four (x, y) points, clockwise from the corner that carries the upright index. An index is the
small symbol in a card's corner; a card has two, at opposite ends. Places on a card are given in millimetres, with
`CARD` as the whole card. `mapping(CARD, quad)` is the homography from there into a picture, and `project` applies it.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[Any]  # 8-bit BGR unless said otherwise
Quad = NDArray[Any]

CARD_WIDTH_MM, CARD_LENGTH_MM = 56.0, 88.0
INDEX_MM = 22.0  # the side of the square at a card's corner that holds its index
OUTSIDE = (114, 114, 114)  # the grey that fills whatever lies beyond a picture's edge
MAX_OVERSAMPLING = 4
DARKEST_WHITE = 24  # limits the gain of white balancing, so that the noise of a black picture is not amplified


def rectangle(width: float, height: float, x: float = 0.0, y: float = 0.0) -> Quad:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float32)


UNIT = rectangle(1, 1)
CARD = rectangle(CARD_WIDTH_MM, CARD_LENGTH_MM)
INDEX = rectangle(INDEX_MM, INDEX_MM)
INDICES = (INDEX, CARD[2] - INDEX)  # the upper left index, and the upside-down one at the lower right


def mapping(source: Quad, target: Quad) -> Array:
    """Return the homography that takes one quad to the other."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, points: Array) -> Array:
    """Apply a homography to one point or several. The result always has a row for each point."""
    return cv2.perspectiveTransform(points.astype(np.float32).reshape(1, -1, 2), matrix).reshape(-1, 2)


def indices_of(card: Quad) -> list[Quad]:
    """Return where a card's two indices lie in the picture."""
    return [project(mapping(CARD, card), index) for index in INDICES]


def centre(quad: Quad) -> Array:
    return np.asarray(quad.mean(axis=0))


def distance(a: Array, b: Array) -> float:
    return math.hypot(*(a - b).tolist())


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def span(quad: Quad) -> float:
    """Return the length that a card of this area would have if seen from straight above."""
    return float((area(quad) * CARD_LENGTH_MM / CARD_WIDTH_MM) ** 0.5)


def overlap(a: Quad, b: Quad) -> float:
    """Return the share of `a` that lies inside `b`."""
    shared, _ = cv2.intersectConvexConvex(a.astype(np.float32), b.astype(np.float32))
    return float(shared) / max(area(a), 1e-6)


def mutual_overlap(a: Quad, b: Quad) -> float:
    """Return the share of the smaller quad that lies inside the larger."""
    return max(overlap(a, b), overlap(b, a))


def contains(quad: Quad, point: Array) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), (float(point[0]), float(point[1])), measureDist=False) >= 0


def hull_of(quads: list[Quad]) -> Quad:
    """Return the smallest convex outline around all of these. Unlike a card's, it can have any number of corners."""
    return np.asarray(cv2.convexHull(np.concatenate(quads).astype(np.float32))[:, 0])


def is_clockwise(quad: Quad) -> bool:
    return cv2.contourArea(quad, oriented=True) > 0


def scaled(quad: Quad, factor: float) -> Quad:
    """Return the quad enlarged or shrunk about its centre."""
    middle = centre(quad)
    return np.asarray((quad - middle) * factor + middle, np.float32)


def turned(quad: Quad) -> Quad:
    """Return the same card the other way up."""
    return quad[[2, 3, 0, 1]]


def displacement(a: Quad, b: Quad) -> float:
    """Return how far the corners of a card moved on average, in card lengths, whichever way up it was seen."""
    totals = (sum(map(math.dist, a.tolist(), quad.tolist())) for quad in (b, turned(b)))
    return min(totals) / len(a) / span(a)


@dataclass(frozen=True)
class Box:
    """An upright rectangle of whole pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, image: Image) -> "Box":
        """Return the box of the whole picture."""
        return cls(0, 0, image.shape[1], image.shape[0])

    @classmethod
    def about(cls, middle: Array, side_px: float) -> "Box":
        """Return the square with this centre and side."""
        side = round(side_px)
        left, top = (round(float(coordinate) - side / 2) for coordinate in middle)
        return cls(left, top, left + side, top + side)

    @property
    def middle(self) -> Array:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def middle_half(self) -> "Box":
        """The box with the same centre, and half the width and height."""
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
        margin = round(px)
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def within(self, image: Image) -> "Box":
        """Return the part of the box that is in the picture. It is never empty: at the least it is one pixel."""
        height, width = image.shape[:2]
        left = min(max(self.left, 0), width - 1)
        top = min(max(self.top, 0), height - 1)
        right = min(max(self.right, left + 1), width)
        bottom = min(max(self.bottom, top + 1), height)
        return Box(left, top, right, bottom)

    def cut(self, image: Image) -> Image:
        box = self.within(image)
        return image[box.top : box.bottom, box.left : box.right]


@dataclass(frozen=True)
class Crop:
    """The size of a straightened picture, and the margin that it leaves around its quad."""

    width: int
    height: int
    margin: int

    @property
    def quad(self) -> Quad:
        """Where the quad lies in the straightened picture. Whole coordinates are the centres of pixels."""
        start = self.margin - 0.5
        return rectangle(self.width - 2 * self.margin, self.height - 2 * self.margin, start, start)

    def cut(self, image: Image, quad: Quad) -> Image:
        """Return the straightened picture of what lies in the quad."""
        # A warp only samples, which would alias a large card. So that is warped to a multiple of the size first, and
        # then averaged down.
        size_ratio = (area(quad) / area(self.quad)) ** 0.5
        oversampling = min(max(round(size_ratio), 1), MAX_OVERSAMPLING)
        to_large = mapping(quad, (self.quad + 0.5) * oversampling - 0.5)
        large_size = (self.width * oversampling, self.height * oversampling)
        large = cv2.warpPerspective(image, to_large, large_size, borderValue=OUTSIDE)
        return cv2.resize(large, (self.width, self.height), interpolation=cv2.INTER_AREA)


CARD_CROP = Crop(64, 96, 6)
INDEX_CROP = Crop(48, 48, 6)


def halved(image: Image) -> Image:
    even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def thumbnail(image: Image, width: int, height: int) -> Image:
    """Return a small copy, in which each pixel is the average of 16 samples.

    That is enough to calm the noise, and it saves an eighth of the CPU time of watching a clip over averaging them all.
    """
    sampled = cv2.resize(image, (2 * width, 2 * height))
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


def white_levels(image: Image) -> list[float]:
    """Return the brightest value of each channel, after a small blur that takes out the noise."""
    return [cv2.minMaxLoc(channel)[1] for channel in cv2.split(cv2.blur(image, (3, 3)))]


def network_input(image: Image, balance: float = 1) -> Array:
    """Return the picture as channels-first floats from -1 to 1, balanced so that its brightest paper is white.

    A card's border is white, so it tells the colour of the light. Without that, blue and green swap under a lamp.
    A `balance` below 1 takes out only that share of the light's colour.
    """
    whites = white_levels(image)
    brightest = max(*whites, DARKEST_WHITE)
    planes = np.empty((3, *image.shape[:2]), np.float32)
    for plane, channel, white in zip(planes, cv2.split(image), whites, strict=True):
        channel_white = max(white, brightest / 3, DARKEST_WHITE)
        gain = 2 / (channel_white**balance * brightest ** (1 - balance))
        cv2.addWeighted(channel, gain, channel, 0, -1, plane, cv2.CV_32F)  # plane = channel * gain - 1
    return planes
