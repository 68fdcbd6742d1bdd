"""Dense optical flow, by Lucas and Kanade's method, for taking the bend out of a card.

A homography takes out only a card's slant, and no card lies twice with the same bend. What is left is a smooth shift of
a few pixels. A flow is an array that holds that shift, in x and y, for each pixel.
"""

import cv2
import numpy as np

from ...geometry import Array

ITERATIONS = 3
MAX_ERROR = 0.8  # in units of a detail image; without this limit, the table or a finger would drag the flow away
REGULARIZATION = 0.01  # where the squared gradient is below this, the picture says nothing about the flow


def warp_by_flow(image: Array, flow: Array) -> Array:
    """Return the picture with each pixel taken from where the flow points. The flow may be that of a smaller copy."""
    height, width = image.shape[:2]
    if len(flow) != height:
        flow = cv2.resize(flow, (width, height)) * (height / len(flow))
    x = flow[..., 0] + np.arange(width, dtype=np.float32)
    y = flow[..., 1] + np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


class FlowEstimator:
    """Finds the flows that align other detail images with a fixed one. A flow is smooth over `window_px`."""

    def __init__(self, fixed: Array, window_px: int, max_shift_px: float) -> None:
        self._fixed = fixed
        self._window = (window_px, window_px)
        self._smoothing = (window_px // 2 | 1, window_px // 2 | 1)  # the odd number nearest to half the window
        self._max_shift_px = max_shift_px
        self._dy, self._dx = np.gradient(fixed)

        # Each pixel has a symmetric 2x2 matrix of the gradients' products around it, which is inverted here.
        xx = cv2.blur(self._dx * self._dx + REGULARIZATION, self._window)
        yy = cv2.blur(self._dy * self._dy + REGULARIZATION, self._window)
        xy = cv2.blur(self._dx * self._dy, self._window)
        determinant = xx * yy - xy * xy
        self._inverse = (yy / determinant, xx / determinant, -xy / determinant)

    def estimate(self, other: Array, start: Array | None = None) -> Array:
        flow = np.zeros((*other.shape, 2), np.float32) if start is None else start
        inverse_xx, inverse_yy, inverse_xy = self._inverse
        for _ in range(ITERATIONS):
            error = (self._fixed - warp_by_flow(other, flow)).clip(-MAX_ERROR, MAX_ERROR)
            error_x = cv2.blur(self._dx * error, self._window)
            error_y = cv2.blur(self._dy * error, self._window)
            step = cv2.merge([inverse_xx * error_x + inverse_xy * error_y, inverse_yy * error_y + inverse_xy * error_x])
            flow = (flow + cv2.blur(step, self._smoothing)).clip(-self._max_shift_px, self._max_shift_px)
        return flow
