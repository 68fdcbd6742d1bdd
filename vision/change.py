"""The one way in which change between two pictures is detected.

Running a network costs far more than comparing two small pictures, so such comparisons say when a network is worth
running. There are two questions. `moved_pixels` compares a frame with the one just before it. `changed_pixels` compares
it with one from a while ago, and so has to allow for a lamp, a shadow or the camera's exposure. Both measure a
difference against the brightest part of the picture, so that they work alike in a dim room and a bright one.
"""

import cv2
import numpy as np

from .geometry import Array, Image

MOVED, CHANGED = 0.08, 0.12  # differences, as shares of the picture's white
NOISE_LEVELS = 7  # of 255: even a dark picture's noise can reach this
LIGHT_PX = 7  # a change that is even over so many pixels of a small picture is light

Mask = Array  # of booleans, one for each pixel


def _exceeds(difference: Image, image: Image, share_of_white: float) -> Mask:
    levels = int(max(NOISE_LEVELS, share_of_white * cv2.norm(image, cv2.NORM_INF)))
    return np.asarray(cv2.inRange(difference, (0, 0, 0), (levels, levels, levels)) == 0)


def moved_pixels(now: Image, before: Image) -> Mask:
    return _exceeds(cv2.absdiff(now, before), now, MOVED)


def changed_pixels(now: Image, before: Image) -> Mask:
    """Return the pixels that differ from the earlier picture both as it was, and as it would be in this one's light."""
    around = (LIGHT_PX, LIGHT_PX)
    gain = cv2.divide(cv2.blur(now, around), cv2.max(cv2.blur(before, around), (1, 1, 1)), dtype=cv2.CV_32F)
    relit = cv2.multiply(before, gain, dtype=cv2.CV_8U)
    return _exceeds(cv2.min(cv2.absdiff(now, relit), cv2.absdiff(now, before)), now, CHANGED)


def dilated(mask: Mask) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def patches_at_the_edge(mask: Mask) -> Mask:
    """Return the patches of the mask that touch the picture's edge, as an arm does and a card on the table does not."""
    count, patches = cv2.connectedComponents(dilated(mask).view(np.uint8))
    touches_the_edge = np.zeros(count, bool)
    touches_the_edge[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]])] = True
    touches_the_edge[0] = False  # the background
    return np.asarray(touches_the_edge.take(patches.astype(np.intp)))
