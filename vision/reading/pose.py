"""How the finder's keypoints describe a quad. In this module a point is a complex number, x + yi.

The keypoints are not the corners. They are the quad's centre, and the ends of its two half-axes: `down`, towards the
bottom side, and `across`, towards the right side. A whole card also has a `taper`, which gives its perspective.

A card looks the same upside down, so its `down` axis would have to jump to the far end at some angle. A network
answers such a jump with the average of both sides, which is a card of no size. A card's axes are therefore rotated so
that `down` lies at twice its true angle, which is the same both ways up. An index has only one right way up, and needs
no such trick.
"""

import cmath

import numpy as np

from ..geometry import Array, Quad

CARD_CLASS, INDEX_CLASS = 0, 1
POINTS = {CARD_CLASS: slice(0, 4), INDEX_CLASS: slice(4, 7)}  # each class has keypoints of its own
KEYPOINTS = 7

# For each of a quad's corners, on which side of the centre it lies along each axis.
ACROSS_SIGNS = (-1, 1, 1, -1)
DOWN_SIGNS = (-1, -1, 1, 1)


def encode(quad: Quad, kind: int) -> Array:
    """Return the keypoints of a quad, as rows of x and y."""
    corners = quad[:, 0] + 1j * quad[:, 1]
    across = corners @ ACROSS_SIGNS / 4
    down = corners @ DOWN_SIGNS / 4
    if kind == CARD_CLASS:
        taper = corners @ np.multiply(ACROSS_SIGNS, DOWN_SIGNS) / 4
        rotation = down / abs(down)
        offsets = [0, down * rotation, across * rotation, taper]
    else:
        offsets = [0, down, across]
    points = corners.mean() + np.array(offsets)
    return np.stack([points.real, points.imag], axis=1)


def areas(points: Array) -> Array:
    """Return the area of the quad that each row of keypoints describes. Rotating both axes does not change it."""
    down = points[:, 1] - points[:, 0]
    across = points[:, 2] - points[:, 0]
    return np.asarray(4 * np.abs((down * across.conjugate()).imag))


def decode(points: Array, kind: int) -> Quad:
    """Return the quad that these complex keypoints describe."""
    middle, *ends = points.tolist()
    down = ends[0] - middle
    across = ends[1] - middle
    taper = 0
    if kind == CARD_CLASS:
        rotation = cmath.exp(0.5j * cmath.phase(down))
        down /= rotation
        across /= rotation
        taper = ends[2] - middle
    corners = [middle + across * x + down * y + taper * x * y for x, y in zip(ACROSS_SIGNS, DOWN_SIGNS, strict=True)]
    return np.array([(corner.real, corner.imag) for corner in corners], np.float32)
