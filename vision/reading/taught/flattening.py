"""Flattens a lesson's picture, by warping it until the card's outline is the exact rectangle that it should be.

The card in a lesson may be bent, and its crop a little off. Both errors would otherwise add to those of every card that
is compared with it. Each side is modelled as a parabola, and the parabola that runs along the most edge is chosen from
a fixed set. The code is written for the left side, and the picture is flipped or transposed for the other three.
"""

from itertools import product

import cv2
import numpy as np

from ...geometry import Array, Image
from .lesson import PICTURE

# The parabolas to try. Each is three numbers of pixels: its shift from the expected side, its slant and its bow.
PARABOLAS = np.array(list(product(np.arange(-7, 7.1, 0.5), np.arange(-10, 10.1), np.arange(-8, 8.1))), np.float32)
UPRIGHT_PARABOLAS = PARABOLAS[np.abs(PARABOLAS[:, 1]) <= 4]  # a side that slants more belongs to a card that is askew
OFFSET_PENALTY = 0.002  # taken from a parabola's edge strength, for each squared pixel that it is off the expected side
MIN_EDGE_STRENGTH = 0.5  # a side that shows less edge, as white on white does, is left as it was cropped
SAMPLES_PER_SIDE = 32
SAMPLED_SHARE = 0.86  # of a side's length, which stops short of the round corners

# A gradient counts as half an edge at so many grey levels in two pixels, or at so many times the table's own texture.
HALF_EDGE_GRADIENT = 4.0
TABLE_TEXTURE_FACTOR = 3.0
TABLE_PX = PICTURE.margin // 2  # so much of the margin is surely table
SHADOW_PX = 7  # a gradient that is this wide belongs to a shadow
# An edge weakens, by this share, those that lie at least so far inside it, such as the inner edge of a border.
INNER_EDGE_PENALTY = 0.3
INNER_EDGE_PX = 4


def _evaluate(parabolas: Array, positions: Array) -> Array:
    """Return the parabolas' offsets in pixels, at positions along the side that run from -1 to 1."""
    return np.asarray(parabolas @ np.stack([np.ones_like(positions), positions, 1 - positions * positions]))


def _outer_edge_strength(strip: Image) -> Array:
    """Return, from 0 to 1, how much each pixel looks like the first sharp edge from the left."""
    smooth = cv2.blur(strip.astype(np.float32), (1, 5))
    gradients = np.linalg.norm(cv2.Sobel(smooth, -1, 1, 0, ksize=1), axis=2)
    gradients = cv2.morphologyEx(gradients, cv2.MORPH_TOPHAT, np.ones((1, SHADOW_PX), np.uint8))

    table_texture = float(np.median(gradients[:, 1:TABLE_PX]))
    half_edge = max(HALF_EDGE_GRADIENT, TABLE_TEXTURE_FACTOR * table_texture)
    edges = gradients**2 / (gradients**2 + half_edge**2)
    edges[:, :TABLE_PX] = 0

    shifted_right = np.pad(edges, ((0, 0), (INNER_EDGE_PX, 0)))[:, :-INNER_EDGE_PX]
    strongest_further_out = np.maximum.accumulate(shifted_right, 1)
    local_peak = cv2.dilate(gradients, np.ones((1, 2 * INNER_EDGE_PX - 1), np.uint8))
    return np.asarray(edges * gradients / (local_peak + 1e-6) * (1 - INNER_EDGE_PENALTY * strongest_further_out))


def _left_side(picture: Image, parabolas: Array) -> tuple[Array, float]:
    """Return the one of these parabolas that the card's left side follows, and the strength of the edge along it."""
    middle_row = (len(picture) - 1) / 2
    half_length = len(picture) / 2 - PICTURE.margin
    positions = np.linspace(-SAMPLED_SHARE, SAMPLED_SHARE, SAMPLES_PER_SIDE, dtype=np.float32)
    offsets = _evaluate(parabolas, positions)
    x = offsets + PICTURE.margin - 0.5
    y = np.broadcast_to(middle_row + half_length * positions, offsets.shape).copy()

    edges = _outer_edge_strength(picture[:, : 2 * PICTURE.margin])
    strengths = cv2.remap(edges, x, y, cv2.INTER_LINEAR).mean(1)
    best = (strengths - OFFSET_PENALTY * (offsets * offsets).mean(1)).argmax()
    return parabolas[best], float(strengths[best])


def edge_strengths(picture: Image) -> list[tuple[Image, float]]:
    """For each side of the card, return the picture turned so that this is the left side, and its edge's strength."""
    transposed = picture.transpose(1, 0, 2)
    each_way = (picture, picture[:, ::-1], transposed, transposed[:, ::-1])
    return [(turned, _left_side(turned, UPRIGHT_PARABOLAS)[1]) for turned in each_way]


def _left_side_offsets(picture: Image) -> Array:
    """Return, for each row, how far to the right of its expected place the card's left side lies."""
    parabola, strength = _left_side(picture, PARABOLAS)
    from_middle = np.arange(len(picture), dtype=np.float32) - (len(picture) - 1) / 2
    if strength < MIN_EDGE_STRENGTH:
        return np.zeros_like(from_middle)
    return _evaluate(parabola, (from_middle / (len(picture) / 2 - PICTURE.margin)).clip(-1, 1))


def _horizontal_offsets(picture: Image) -> Array:
    """Return how far to the right of its place each pixel lies, by interpolating between the two sides' offsets."""
    left = _left_side_offsets(picture)
    right = -_left_side_offsets(picture[:, ::-1])
    width = picture.shape[1]
    share_across = (np.arange(width) - PICTURE.margin) / (width - 2 * PICTURE.margin)
    return np.asarray(left[:, None] + (right - left)[:, None] * share_across.clip(0, 1), np.float32)


def flatten(picture: Image) -> Image:
    y, x = np.indices(picture.shape[:2], np.float32)
    x_offsets = _horizontal_offsets(picture)
    y_offsets = _horizontal_offsets(picture.transpose(1, 0, 2)).T
    return cv2.remap(picture, x + x_offsets, y + y_offsets, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
