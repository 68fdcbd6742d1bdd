"""The camera's picture as the Camera screen shows it."""

import cv2
import numpy as np

from vision.frames import photos
from vision.geometry import Image, Quad, scaled

PREVIEW_PX = 640
OUTLINE_ZOOM = 1.3
# A pink line on a black one shows on any table. Each has its colour, and how many of its widths span the picture.
OUTLINE_STROKES = (((0, 0, 0), 110), ((255, 80, 255), 200))


def preview_jpeg(frame: Image, top_card: Quad | None) -> bytes:
    """Return the frame with the pile outlined."""
    image = frame.copy()
    if top_card is not None:
        outline = scaled(top_card, OUTLINE_ZOOM).round().astype(np.int32)
        for color, widths in OUTLINE_STROKES:
            cv2.polylines(image, [outline], True, color, max(2, max(image.shape) // widths), cv2.LINE_AA)
    return photos.jpeg(image, PREVIEW_PX)
