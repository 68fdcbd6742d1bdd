"""Detail images, on which lessons and crops are aligned and compared.

A detail image is a grey picture with the lighting taken out: the local mean is subtracted, and the rest is divided by
the local contrast. Print then looks the same in shade and in glare, and has values of about 1, while a blank stays 0.
"""

import cv2
import numpy as np

from ...geometry import Array, Image

DETAIL_PX = 7  # anything wider than this counts as lighting
CONTRAST_PX = 15  # the window over which the contrast is evened out


def to_grey(image: Image, shrink: int = 1) -> Array:
    """Return the mean of the three channels as floats, at the picture's size divided by `shrink`."""
    grey = cv2.transform(image.astype(np.float32), np.full((1, 3), 1 / 3))
    if shrink > 1:
        grey = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return grey


def _box_blur(image: Array, px: int) -> Array:
    odd_px = px | 1
    return cv2.blur(image, (odd_px, odd_px))


def detail_image(grey: Array, scale: int = 1) -> Array:
    """Return the detail image. `scale` widens both windows, for a picture that is so many times larger."""
    detail = grey - _box_blur(grey, DETAIL_PX * scale)
    energy = _box_blur(detail * detail, CONTRAST_PX * scale)
    noise_floor = 0.2 * cv2.mean(energy)[0] + 1  # keeps the noise of a blank area from being amplified
    return np.asarray(detail / np.sqrt(energy + noise_floor))


def smooth_detail_image(grey: Array, rim_px: int = 0) -> Array:
    """Return a slightly blurred detail image, for alignment.

    The outer `rim_px` are replaced by the pixels inside them, because a bright table that showed there would pass for
    the white border of a dark card.
    """
    height, width = grey.shape
    inner = grey[rim_px : height - rim_px, rim_px : width - rim_px]
    padded = cv2.copyMakeBorder(inner, rim_px, rim_px, rim_px, rim_px, cv2.BORDER_REPLICATE)
    return detail_image(cv2.GaussianBlur(padded, (3, 3), 0))
