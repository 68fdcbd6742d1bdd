"""Finds things that have the shape and size of a card, whatever is printed on them.

The finder networks know only faces, and a draw pile may have any back. But the discard pile shows how large a card is,
and how the camera's slant distorts it. So the table is redrawn as if from above, and searched at every angle for four
edges that form such a rectangle. An edge counts only as far as it stops at the corners, which the lines of a checked
cloth or a wooden table do not.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from ...geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, Array, Image, halved
from .window import card_length

LENGTH_PX = 20  # of a card, seen from above
WIDTH_PX = round(LENGTH_PX * CARD_WIDTH_MM / CARD_LENGTH_MM)
ANGLES = range(0, 90, 10)  # each serves for a card that is upright, and for one that lies on its side
MARGIN = 1.0  # in card lengths: the room that a shape's edges need about its middle
BORDER = cv2.BORDER_REPLICATE  # so that the picture's own edge is none
TOLERANCE_PX = 3  # for perspective, and for the thickness of a pile
STRAIGHT_SHARE = 0.75  # of an edge: the rest is its rounded corners
MIN_CONTRAST = 0.12  # across the faintest edge, as a share of the picture's white
SOBEL_GAIN = 4
MOST_SHAPES = 8


class CardShape(NamedTuple):
    middle: Array  # in the picture's pixels
    contrast: float


def find_card_shapes(image: Image, around: Array, to_pixels: Array, reach: float) -> list[CardShape]:
    """Return those within so many card lengths, the clearest first. `to_pixels` takes card lengths to pixels."""
    half_px = round((reach + MARGIN) * LENGTH_PX)
    table = _from_above(image, around, to_pixels, half_px)
    white = max(cv2.norm(table, cv2.NORM_INF), 1)
    shapes = []
    for angle in ANGLES:
        turn = cv2.getRotationMatrix2D((half_px, half_px), angle, 1)
        view = cv2.warpAffine(table, turn, table.shape, None, cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, BORDER)
        for x, y, contrast in _peaks(_rectangles(view), MIN_CONTRAST * white):
            place = (turn @ (x, y, 1) - half_px) / LENGTH_PX
            if math.hypot(*place) <= reach:
                shapes.append(CardShape(around + to_pixels @ place, contrast / white))
    return _apart(sorted(shapes, key=lambda shape: -shape.contrast), card_length(to_pixels) * WIDTH_PX / LENGTH_PX)


def _from_above(image: Image, middle: Array, to_pixels: Array, half_px: int) -> Image:
    """Return a grey square of the table. Each of its pixels is the mean of four samples."""
    axes = to_pixels / (2 * LENGTH_PX)
    to_image = np.column_stack([axes, middle - axes @ (2 * half_px, 2 * half_px)])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    samples = cv2.warpAffine(image, to_image, (4 * half_px, 4 * half_px), None, flags, BORDER)
    return halved(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY))


def _rectangles(view: Image) -> Image:
    """Return, for a rectangle about each pixel, the contrast across its faintest edge."""
    upright_edges, level_edges = _edges(view), _edges(cv2.transpose(view))

    def of_size(height_px: int, width_px: int) -> Image:
        top_and_bottom = cv2.transpose(_pairs(level_edges, width_px, height_px))
        return cv2.min(_pairs(upright_edges, height_px, width_px), top_and_bottom)

    return cv2.max(of_size(LENGTH_PX, WIDTH_PX), of_size(WIDTH_PX, LENGTH_PX))


def _edges(view: Image) -> Image:
    """Return how much each pixel's left differs from its right."""
    return cv2.convertScaleAbs(cv2.Sobel(view, cv2.CV_16S, 1, 0), alpha=1 / SOBEL_GAIN)


def _pairs(edges: Image, length_px: int, apart_px: int) -> Image:
    """Return the contrast of the fainter of two upright edges, one on either side of each pixel."""
    straight_px = round(STRAIGHT_SHARE * length_px)
    along = cv2.blur(edges, (1, straight_px))
    going_on = cv2.erode(along, _two_points(straight_px + TOLERANCE_PX).T)
    stopping = cv2.dilate(cv2.subtract(along, going_on), np.ones((1, TOLERANCE_PX), np.uint8))
    return cv2.erode(stopping, _two_points(apart_px // 2), borderValue=(0,))


@cache
def _two_points(distance_px: int) -> Image:
    """Return the kernel by which an erosion takes the lesser of the pixels that lie so far to the left and right."""
    return np.array([[1, *[0] * (2 * distance_px - 1), 1]], np.uint8)


def _peaks(contrasts: Image, least: float) -> Iterator[tuple[int, int, float]]:
    """Yield the place and the height of the highest peaks."""
    for _ in range(MOST_SHAPES):
        _, highest, _, (x, y) = cv2.minMaxLoc(contrasts)
        if highest < least:
            return
        yield x, y, highest
        cv2.circle(contrasts, (x, y), WIDTH_PX // 2, 0, cv2.FILLED)


def _apart(shapes: list[CardShape], apart_px: float) -> list[CardShape]:
    kept: list[CardShape] = []
    for shape in shapes:
        if len(kept) < MOST_SHAPES and all(math.dist(shape.middle, other.middle) > apart_px for other in kept):
            kept.append(shape)
    return kept
