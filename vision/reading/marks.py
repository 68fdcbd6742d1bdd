"""Writing on a picture what was read in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..geometry import Image, Quad, centre
from .photo_scan import PhotoScan

SURE, UNSURE, UNREAD, LEFT_OUT = (60, 200, 0), (0, 150, 255), (90, 90, 255), (200, 200, 200)


@dataclass(frozen=True)
class Mark:
    quad: Quad
    text: str
    color: tuple[int, int, int]


def drawn_on(image: Image, marks: Sequence[Mark]) -> Image:
    picture, size = image.copy(), max(image.shape[:2]) / 1400 + 0.2
    for mark in marks:
        outline = [mark.quad.round().astype(np.int32)]
        cv2.polylines(picture, outline, True, mark.color, max(1, round(3 * size)), cv2.LINE_AA)
    for mark in marks:
        (width, height), below = cv2.getTextSize(mark.text, cv2.FONT_HERSHEY_SIMPLEX, size * 0.7, 1)
        x, y = round(float(centre(mark.quad)[0]) - width / 2), round(float(mark.quad[:, 1].min()))
        cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + below), mark.color, cv2.FILLED)
        cv2.putText(picture, mark.text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size * 0.7, (0, 0, 0), 1, cv2.LINE_AA)
    return picture


def marked(image: Image, spread: PhotoScan, label: Callable[[str], str] = str) -> Image:
    """Return the picture with its cards named: green if sure, orange if not, and a red ? if unread."""
    read = [
        Mark(seen.quad, label(seen.card) + "?" * (not seen.sure), SURE if seen.sure else UNSURE)
        for seen in spread.cards
    ]
    return drawn_on(image, [*read, *(Mark(quad, "?", UNREAD) for quad in spread.unread)])
