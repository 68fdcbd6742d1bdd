"""The direction that an arm comes from.

A bearing is a complex number, where 1 is the picture's right and 1j its top. Adding up the bearings of several frames
averages their directions, and weighs each by how sure the network was of it.
"""

import cmath
import math

from .. import thresholds


def in_degrees(bearing: complex) -> float | None:
    return round(math.degrees(cmath.phase(bearing))) % 360 if bearing else None


def point_the_same_way(one: complex, other: complex, min_cosine: float) -> bool:
    return (one * other.conjugate()).real >= min_cosine * abs(one * other)


def are_one_arm(one: float | None, other: float | None) -> bool:
    """Whether two bearings in degrees are both known, and could be those of the same arm."""
    return one is not None and other is not None and math.cos(math.radians(one - other)) >= thresholds.SAME_SEAT
