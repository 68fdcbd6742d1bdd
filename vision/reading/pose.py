"""How the finder's keypoints describe a quad.

A card looks the same upside down, so "its first corner" would jump to the far end at some angle, and a network
answers such a jump with the average: a card of no size. Its axes are therefore given at twice their angle, which is
the same both ways up. An index has one right way up and needs no such trick. Points are complex numbers here.
"""

import cmath

import numpy as np

from ..geometry import Array, Quad

CARD_CLASS, INDEX_CLASS = 0, 1
POINTS = {CARD_CLASS: slice(0, 4), INDEX_CLASS: slice(4, 7)}  # each class has keypoints of its own
KEYPOINTS = 7
ACROSS, DOWN = (-1, 1, 1, -1), (-1, -1, 1, 1)


def encode(quad: Quad, kind: int) -> Array:
    corners = quad[:, 0] + 1j * quad[:, 1]
    across, down, taper = (corners @ signs / 4 for signs in (ACROSS, DOWN, np.multiply(ACROSS, DOWN)))
    turn = down / abs(down)
    offsets = [0, down * turn, across * turn, taper] if kind == CARD_CLASS else [0, down, across]
    points = corners.mean() + np.array(offsets)
    return np.stack([points.real, points.imag], axis=1)


def areas(points: Array) -> Array:
    """Return the area of the quad that each row describes. Both axes are turned alike, which leaves it alone."""
    down, across = points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]
    return np.asarray(4 * np.abs((down * across.conjugate()).imag))


def decode(points: Array, kind: int) -> Quad:
    middle, *ends = points.tolist()
    down, across, taper = ends[0] - middle, ends[1] - middle, 0
    if kind == CARD_CLASS:
        turn = cmath.exp(0.5j * cmath.phase(down))
        down, across, taper = down / turn, across / turn, ends[2] - middle
    corners = [middle + across * x + down * y + taper * x * y for x, y in zip(ACROSS, DOWN, strict=True)]
    return np.array([(corner.real, corner.imag) for corner in corners], np.float32)
