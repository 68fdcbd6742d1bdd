"""Finds four-sided things on a plain table, by their edges alone.

The finder can miss a card that has no border and a busy print, or take a panel of its artwork for the card. When such a
card is shown to be taught, its silhouette against the table places it.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ...geometry import Image, Quad, area, centre, contains, distance, is_clockwise, scaled, span, thumbnail

WORKING_PX = 320  # the picture's long side
CANNY_LOW, CANNY_HIGH = 20, 50
MIN_PICTURE_SHARE = 0.01
POLYGON_TOLERANCE = 0.04  # as a share of the perimeter; it allows for a card's round corners and its bend
MIN_SOLIDITY = 0.93  # the share of its convex hull that a card's contour fills
MAT_INNER_SHARE = 0.95  # a card on a mat lies within this share of the mat's size
MAX_MAT_LENGTH = 6  # in lengths of the card on it


def _in_card_order(corners: Quad) -> Quad:
    """Return the corners clockwise, beginning with a short side."""
    quad = corners if is_clockwise(corners) else corners[::-1]
    top, right, bottom, left = map(distance, quad, np.roll(quad, -1, 0))
    return quad if top + bottom < right + left else np.roll(quad, 1, 0)


def _four_sided_contours(image: Image) -> Iterator[Quad]:
    height, width = image.shape[:2]
    scale = min(WORKING_PX / max(height, width), 1)
    small = thumbnail(image, max(round(width * scale), 1), max(round(height * scale), 1))
    edges = cv2.Canny(cv2.GaussianBlur(small, (3, 3), 0), CANNY_LOW, CANNY_HIGH)
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in contours:
        hull = cv2.convexHull(contour)
        polygon = cv2.approxPolyDP(hull, POLYGON_TOLERANCE * cv2.arcLength(hull, closed=True), closed=True)
        large_enough = area(contour) >= MIN_PICTURE_SHARE * edges.size
        solid = area(contour) >= MIN_SOLIDITY * area(hull)
        if len(polygon) == 4 and large_enough and solid:
            corners = polygon.reshape(-1, 2).astype(np.float32)
            yield _in_card_order((corners + 0.5) / scale - 0.5)


def lies_on(card: Quad, mat: Quad) -> bool:
    """Whether the first could be a card on a mat. A panel of artwork reaches the edge, and a speck is too small."""
    well_inside = all(contains(scaled(mat, MAT_INNER_SHARE), corner) for corner in card)
    return well_inside and span(mat) < MAX_MAT_LENGTH * span(card)


def find_silhouettes(image: Image) -> list[Quad]:
    """Return the four-sided things that lie on no other, and have none on them.

    One with another on it is left out, because a card on a mat cannot be told from a picture on a card.
    """
    quads = sorted(_four_sided_contours(image), key=area, reverse=True)
    silhouettes = []
    for rank, quad in enumerate(quads):
        inside_a_larger = any(contains(larger, centre(quad)) for larger in quads[:rank])
        if not inside_a_larger and not any(lies_on(other, quad) for other in quads):
            silhouettes.append(quad)
    return silhouettes
