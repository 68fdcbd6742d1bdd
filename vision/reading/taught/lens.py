"""A close look, for faces that differ in little: a small suit sign, or a 3 and an 8 in a corner.

Each lesson is bent and softened until it lies on the card exactly, at twice the judge's detail. Two lessons are then
held against the card only where they differ from each other.
"""

from functools import cache

import cv2
import numpy as np

from ...geometry import Array, Crop, Image, Quad, mapping
from .bend import Bender, moved
from .overlay import Patch, grey_of, print_of

ZOOM = 2  # times the patch's size
CALM_PX, SOFTENINGS_PX = 0.8, (1.2, 1.8, 2.5, 3.4)  # every picture is blurred by the first, for its grain
ROUGH_BEND_PX, FINE_BEND_PX = (15, 2.0), (21, 4.0)  # a bend's window and limit, at half the patch's size and at its own
SPOT_PX = 9
USUAL_SPOT = 80  # a percentile
RIM_PX, FADE_PX = 5, 8  # the table shows near the edge, so the first is left out and the next counts for less
CORNER_PX, STRAY_PX = 36, 12
LINE_PX = 31  # a difference that runs straight for so long is a border or a frame that lies a little off
GRAIN = 0.03  # of a print's contrast, squared: what differs by less is alike


def _halved(grey: Array) -> Array:
    return cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


@cache
def _heed(height: int, width: int) -> Array:
    """Return how much each place counts. Away from its corners a bent card's edge strays further."""
    y, x = np.ix_(*(np.minimum(np.arange(side), np.arange(side)[::-1]) for side in (height, width)))
    across, down = (
        (inward - STRAY_PX * (along / CORNER_PX - 1).clip(0, 1)).clip(0, FADE_PX) / FADE_PX
        for inward, along in ((x, y / 1.5), (y, x))
    )
    return np.asarray((across * down) ** 2, np.float32)


def _spots(difference: Array) -> Array:
    """Return the squared difference about each place, at the patch's own size."""
    for window in ((1, LINE_PX), (LINE_PX, 1)):
        difference = difference - cv2.blur(difference, window)
    return _halved(cv2.blur(difference * difference * _heed(*difference.shape), (SPOT_PX,) * 2))


class Lens:
    def __init__(self, patch: Patch, image: Image, quad: Quad) -> None:
        self._crop = Crop(patch.width * ZOOM - 2 * RIM_PX, patch.height * ZOOM - 2 * RIM_PX, -RIM_PX)
        self._to_crop = mapping(quad, self._crop.quad)
        grey = grey_of(self._crop.cut(image, quad), 1)
        self._print = print_of(cv2.GaussianBlur(grey, (0, 0), CALM_PX), 3)
        small = _halved(self._print)
        self._roughly, self._finely = Bender(_halved(small), *ROUGH_BEND_PX), Bender(small, *FINE_BEND_PX)
        self._softening: float | None = None

    def laid(self, picture: Image, place: Quad, quad: Quad) -> Array:
        """Return a lesson's print as it would look here, given where its patch is in its picture and in the image."""
        matrix, size = self._to_crop @ mapping(place, quad), self._print.shape[::-1]
        grey = cv2.warpPerspective(grey_of(picture, 1), matrix, size, borderMode=cv2.BORDER_REPLICATE)
        small = _halved(print_of(cv2.GaussianBlur(grey, (0, 0), self._softening or SOFTENINGS_PX[0]), 3))
        rough = cv2.resize(self._roughly.flow(_halved(small)), small.shape[::-1]) * 2
        grey = moved(grey, self._finely.flow(small, rough))
        if self._softening:
            return print_of(cv2.GaussianBlur(grey, (0, 0), self._softening), 3)
        best, least = grey, np.inf
        for px in (CALM_PX, *SOFTENINGS_PX):  # the first lesson tells how blurred the card is
            tried = print_of(cv2.GaussianBlur(grey, (0, 0), px), 3)
            if (apart := cv2.norm(tried, self._print, cv2.NORM_L1)) >= least:
                break
            best, least, self._softening = tried, apart, px
        return best

    def misfit(self, laid: Array) -> Array:
        return _spots(self._print - laid)


def blemish(misfit: Array, constant: float, times: float) -> float:
    """Return the worst spot, as a share of what is allowed: a constant, and so many times the usual spot."""
    return float(misfit.max() / (constant + times * np.percentile(misfit, USUAL_SPOT)))


def contest(one: Array, other: Array, misfits: tuple[Array, Array]) -> float:
    """Return how much better the first laid lesson fits the card where the two differ, from -1 to 1."""
    apart = _spots(one - other)
    weights = (apart / (apart.max() + 1e-6)) ** 3
    between, first, second = (float(np.vdot(weights, spots) / (weights.sum() + 1e-6)) for spots in (apart, *misfits))
    return (second - first) / (between + min(first, second) + GRAIN)
