"""How many pixels differ between small pictures, which says cheaply whether a network need be asked."""

import cv2

from ...geometry import Image

MOVING, CHANGED = 0.08, 0.13  # differences, as shares of white
LEAST_LEVELS = 7  # of 255: a dark picture's noise


def _beyond(difference: Image, image: Image, share_of_white: float) -> int:
    least = max(LEAST_LEVELS, share_of_white * cv2.norm(image, cv2.NORM_INF))
    return image.size // 3 - cv2.countNonZero(cv2.inRange(difference, (0, 0, 0), (least,) * 3))


def differing(image: Image, other: Image, share_of_white: float) -> int:
    return _beyond(cv2.absdiff(image, other), image, share_of_white)


def new(image: Image, before: Image, at_rest: Image) -> int:
    """Count the pixels that something has come to. Those that it has left look as they do at rest."""
    return _beyond(cv2.min(cv2.absdiff(image, before), cv2.absdiff(image, at_rest)), image, MOVING)
