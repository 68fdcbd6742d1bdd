"""A lesson is made flat by its outline. Its bend, and the error of its cut, would otherwise add to every card's."""

from itertools import product

import cv2
import numpy as np

from ...geometry import Array, Image
from .lesson import PICTURE

# A side is a parabola. In pixels: how far its ends lie from where it was cut, how far it slants, and how far it bows.
SIDES = np.array(list(product(np.arange(-7, 7.1, 0.5), np.arange(-4, 4.1), np.arange(-8, 8.1))), np.float32)
STRAYING = 0.002  # what a side loses of its share of edge, for each pixel, squared, that it lies from the cut
PROBES, ROUNDED = 32, 0.86  # along a side, and how far out from its middle, short of the round corners
FAINT, TABLES_GRAIN = 8.0, 3.0  # a slope, in levels for two pixels, that is half an edge; or so many times the table's
TABLE_PX = PICTURE.margin // 2  # so much of the margin is surely table
SHADOW_PX = 5  # a slope that is so wide is a shadow's
EDGE_PX, HIDING = 4, 0.7  # an edge takes this share from those that lie so much further in, such as a border's
LEAST_SHARE = 0.3  # a side that shows less edge, as white on white does, stays as it was cut


def _offsets(sides: Array, along: Array) -> Array:
    return np.asarray(sides @ np.stack([np.ones_like(along), along, 1 - along * along]))


def _outer_edges(strip: Image) -> Array:
    """Return how far each pixel is the first sharp edge from the left."""
    slopes = np.linalg.norm(cv2.Sobel(cv2.blur(strip.astype(np.float32), (1, 5)), -1, 1, 0, ksize=1), axis=2)
    slopes = cv2.morphologyEx(slopes, cv2.MORPH_TOPHAT, np.ones((1, SHADOW_PX), np.uint8))
    half = max(FAINT, TABLES_GRAIN * float(np.median(slopes[:, 1:TABLE_PX])))
    edges = slopes**2 / (slopes**2 + half**2)
    edges[:, :TABLE_PX] = 0
    hidden = np.maximum.accumulate(np.pad(edges, ((0, 0), (EDGE_PX, 0)))[:, :-EDGE_PX], 1)
    steepest = cv2.dilate(slopes, np.ones((1, 2 * EDGE_PX - 1), np.uint8))
    return np.asarray(edges * slopes / (steepest + 1e-6) * (1 - HIDING * hidden))


def _left_side(picture: Image) -> Array:
    """Return, for each row, how far to the right of its place the card's left side lies."""
    rows, half = np.arange(len(picture), dtype=np.float32), len(picture) / 2 - PICTURE.margin
    middle, probes = (len(picture) - 1) / 2, np.linspace(-ROUNDED, ROUNDED, PROBES, dtype=np.float32)
    offsets = _offsets(SIDES, probes)
    places = offsets + PICTURE.margin - 0.5, np.broadcast_to(middle + half * probes, offsets.shape).copy()
    shares = cv2.remap(_outer_edges(picture[:, : 2 * PICTURE.margin]), *places, cv2.INTER_LINEAR).mean(1)
    best = (shares - STRAYING * (offsets * offsets).mean(1)).argmax()
    return _offsets(SIDES[best] * (shares[best] >= LEAST_SHARE), ((rows - middle) / half).clip(-1, 1))


def _across(picture: Image) -> Array:
    """Return how far to the right of its place each pixel lies, going evenly from one side's offset to the other's."""
    left, right = _left_side(picture), -_left_side(picture[:, ::-1])
    share = (np.arange(picture.shape[1]) - PICTURE.margin) / (picture.shape[1] - 2 * PICTURE.margin)
    return np.asarray(left[:, None] + (right - left)[:, None] * share.clip(0, 1), np.float32)


def flattened(picture: Image) -> Image:
    y, x = np.indices(picture.shape[:2], np.float32)
    right, down = _across(picture), _across(picture.transpose(1, 0, 2)).T
    return cv2.remap(picture, x + right, y + down, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
