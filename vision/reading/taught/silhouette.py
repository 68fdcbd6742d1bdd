"""Four-sided things on a plain table. The finder can miss a card that has no border and a busy print."""

from collections.abc import Iterator

import cv2
import numpy as np

from ...geometry import Image, Quad, area, centre, contains, distance, scaled, span, thumbnail

SEEN_PX = 320  # the picture's long side
FAINT, SHARP = 20, 50  # edges, as Canny's method takes them
LEAST_SHARE = 0.01  # of the picture
ROUNDING = 0.04  # of an outline's length: so far may a card's corners and bend stray from four straight sides
LEAST_FILL = 0.93  # of its convex hull, by an outline that is no more than a card's
WELL_WITHIN, LARGEST_MAT = 0.95, 6  # a share of a mat's size, and its length in those of a card on it


def _lengthwise(corners: Quad) -> Quad:
    """Return them clockwise, beginning with a short side."""
    quad = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
    top, right, bottom, left = map(distance, quad, np.roll(quad, -1, 0))
    return quad if top + bottom < right + left else np.roll(quad, 1, 0)


def _four_sided(image: Image) -> Iterator[Quad]:
    height, width = image.shape[:2]
    scale = min(SEEN_PX / max(height, width), 1)
    small = thumbnail(image, max(round(width * scale), 1), max(round(height * scale), 1))
    edges = cv2.Canny(cv2.GaussianBlur(small, (3, 3), 0), FAINT, SHARP)
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    for outline in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(outline)
        corners = cv2.approxPolyDP(hull, ROUNDING * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float32)
        if len(corners) == 4 and area(outline) >= max(LEAST_SHARE * edges.size, LEAST_FILL * area(hull)):
            yield _lengthwise((corners + 0.5) / scale - 0.5)


def lies_on(card: Quad, mat: Quad) -> bool:
    """A panel of a card's artwork reaches its edge, and a speck is too small."""
    return all(contains(scaled(mat, WELL_WITHIN), at) for at in card) and span(mat) < LARGEST_MAT * span(card)


def silhouettes(image: Image) -> list[Quad]:
    """Return those that lie on no other, and have none on them: a card on a mat is much like a picture on a card."""
    quads = sorted(_four_sided(image), key=area, reverse=True)
    outermost = (one for n, one in enumerate(quads) if not any(contains(other, centre(one)) for other in quads[:n]))
    return [one for one in outermost if not any(lies_on(other, one) for other in quads)]
