"""Checks that a lesson's picture shows a whole card, and is not cut through it, sideways or askew.

The picture has a margin, so the card's own edge should run along each of its four sides. That holds whatever the card
shows. If an edge is faint, as on a busy cloth, the embedder must also recognise a whole card, and find little to
correct in its corners. If a side has no edge at all, as with white on white, it must not run through the print.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from ...geometry import Image, Quad, displacement, scaled, span, white_levels
from .detail import to_grey
from .flattening import MIN_EDGE_STRENGTH, edge_strengths
from .lesson import PICTURE, LessonEmbedder

FAINT_EDGE_STRENGTH = 0.3  # in real photos, every cut through a card had a side with less
MIN_PRESENCE = 0.9
MAX_CORRECTION = 0.03  # in card lengths
MIN_PRINT_CONTRAST = 0.12  # as a share of the card's mean brightness
BLANK_INSET_PX = 16  # keeps edges and their shadows from passing for print
MIN_INK_CONTRAST = 0.3  # as a share of white
RIM_PX = 4  # just inside a side, where a card has no print


def is_outlined(picture: Image) -> bool:
    """Whether an edge runs along each side of the card's place in the picture."""
    return all(strength >= MIN_EDGE_STRENGTH for _, strength in edge_strengths(picture))


def is_blank(picture: Image, apart_from: Sequence[Quad] = ()) -> bool:
    """Whether nothing is printed there, as in the gap between two cards. `apart_from` are places in the picture."""
    grey = cv2.blur(to_grey(picture), (3, 3))
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))
    for quad in apart_from:
        cv2.fillConvexPoly(contrast, scaled(quad, 1 + 2 * BLANK_INSET_PX / span(quad)).astype(np.int32), 0)
    inside = (slice(PICTURE.margin + BLANK_INSET_PX, -PICTURE.margin - BLANK_INSET_PX),) * 2
    return bool(contrast[inside].max() < MIN_PRINT_CONTRAST * grey[inside].mean())


def _runs_through_the_face(picture: Image) -> bool:
    """Whether the left side has print on it, and the same paper as the opposite side. A thumb has another colour."""
    between_corners = to_grey(picture[3 * PICTURE.margin // 2 : -3 * PICTURE.margin // 2])
    strip = cv2.blur(between_corners[:, : PICTURE.margin + RIM_PX], (3, 3))
    opposite_rim = between_corners[:, -PICTURE.margin - 2 * RIM_PX : -PICTURE.margin - RIM_PX]
    ink_contrast = MIN_INK_CONTRAST * max(white_levels(picture))
    return bool(abs(np.median(strip) - np.median(opposite_rim)) < ink_contrast < np.ptp(strip))


def is_cut_well(picture: Image, embedder: LessonEmbedder) -> bool:
    if is_blank(picture):
        return False
    sides = edge_strengths(picture)
    if all(strength >= MIN_EDGE_STRENGTH for _, strength in sides):
        return True
    sides_with_no_edge = [turned for turned, strength in sides if strength < FAINT_EDGE_STRENGTH]
    if any(map(_runs_through_the_face, sides_with_no_edge)):
        return False
    seen = embedder.card(picture, PICTURE.quad)
    return seen.presence >= MIN_PRESENCE and displacement(PICTURE.quad, seen.quad) <= MAX_CORRECTION
