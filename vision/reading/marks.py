"""Draws on a picture the outline and the name of each card that was read in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..geometry import Image, Quad, centre
from .photo_scan import PhotoScan, ScannedCard

# The colours of marks, in BGR.
SURE = (60, 200, 0)
UNSURE = (0, 150, 255)
UNREAD = (90, 90, 255)
LEFT_OUT = (200, 200, 200)
TEXT_COLOR = (0, 0, 0)
FONT = cv2.FONT_HERSHEY_SIMPLEX


@dataclass(frozen=True)
class Mark:
    quad: Quad
    text: str
    color: tuple[int, int, int]


def _draw_label(picture: Image, mark: Mark, font_scale: float) -> None:
    (width, height), baseline = cv2.getTextSize(mark.text, FONT, font_scale, 1)
    x = round(float(centre(mark.quad)[0]) - width / 2)
    y = round(float(mark.quad[:, 1].min()))
    cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + baseline), mark.color, cv2.FILLED)
    cv2.putText(picture, mark.text, (x, y), FONT, font_scale, TEXT_COLOR, 1, cv2.LINE_AA)


def drawn_on(image: Image, marks: Sequence[Mark]) -> Image:
    """Return a copy of the picture with these marks on it."""
    picture = image.copy()
    scale = max(image.shape[:2]) / 1400 + 0.2
    thickness = max(1, round(3 * scale))
    for mark in marks:
        outline = mark.quad.round().astype(np.int32)
        cv2.polylines(picture, [outline], isClosed=True, color=mark.color, thickness=thickness, lineType=cv2.LINE_AA)
    for mark in marks:  # after all the outlines, so that none crosses a label
        _draw_label(picture, mark, scale * 0.7)
    return picture


def _mark_for(card: ScannedCard, text: str) -> Mark:
    return Mark(card.quad, text, SURE) if card.sure else Mark(card.quad, f"{text}?", UNSURE)


def marked(image: Image, spread: PhotoScan, label: Callable[[str], str] = str) -> Image:
    """Return the picture with its cards named: green if sure, orange if not, and a red ? if unread."""
    read = [_mark_for(card, label(card.card)) for card in spread.cards]
    unread = [Mark(quad, "?", UNREAD) for quad in spread.unread]
    return drawn_on(image, read + unread)
