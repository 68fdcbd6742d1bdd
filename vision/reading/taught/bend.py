"""No card lies twice with the same bend, and a homography takes out only its slant."""

from functools import cache

import cv2
import numpy as np

from ...geometry import Array

STEPS = 3
MOST_ERROR = 0.8  # in a print's contrast; the table or a finger would otherwise drag the print away
FLAT = 0.01  # where a print's slope, squared, is less than this, it says nothing of where it lies


@cache
def _places(height: int, width: int) -> Array:
    return np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))


def moved(image: Array, flow: Array) -> Array:
    """Return the picture with each pixel taken from where the flow points. The flow may be of a smaller copy."""
    if (times := len(image) / len(flow)) != 1:
        flow = cv2.resize(flow, image.shape[1::-1]) * times
    x, y = cv2.split(flow + _places(*image.shape[:2]))
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


class Bender:
    """Finds the flow that lays other prints on this one, by Lucas and Kanade's method. It is even over the window."""

    def __init__(self, fixed: Array, window_px: int, most_px: float) -> None:
        self._fixed, self._window, self._most_px = fixed, (window_px,) * 2, most_px
        self._down, self._across = y, x = np.gradient(fixed)
        xx, yy, xy = (cv2.blur(product, self._window) for product in (x * x + FLAT, y * y + FLAT, x * y))
        self._inverse = [part / (xx * yy - xy * xy) for part in (yy, xx, -xy)]

    def flow(self, other: Array, start: Array | None = None) -> Array:
        flow = np.zeros((*other.shape, 2), np.float32) if start is None else start
        xx, yy, xy = self._inverse
        for _ in range(STEPS):
            error = (self._fixed - moved(other, flow)).clip(-MOST_ERROR, MOST_ERROR)
            right, down = cv2.blur(self._across * error, self._window), cv2.blur(self._down * error, self._window)
            step = cv2.merge([xx * right + xy * down, yy * down + xy * right])
            flow = (flow + cv2.blur(step, (self._window[0] // 2 | 1,) * 2)).clip(-self._most_px, self._most_px)
        return flow
