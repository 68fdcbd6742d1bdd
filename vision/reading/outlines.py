"""Finds cards on a plain table by their outlines alone, whatever is printed on them. No network is used.

The edges in the picture are traced into contours. A card's edge may have gaps, as where white meets a pale table in a
sheen, but the convex hull of what is left of it still has four straight sides. A line is fitted to each side, and the
lines meet at the card's corners, even if those are round or lie outside the picture. The quad is kept if edges run
along most of each side. Other things with four sides are found too, such as a mat, or a panel in a card's artwork.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ..geometry import Array, Image, Quad, area, displacement, distance, is_clockwise, span, thumbnail

WORKING_PX = 512  # the picture's long side
CHROMA_WEIGHT = 2  # a white card often differs from a pale table more in its tint than in its lightness
# An edge is traced where the gradient is so many times the picture's median, which is the table's own texture. The
# lower level finds faint edges, and the higher one keeps shadows and wood grain from joining a clear edge.
EDGE_LEVELS = (2, 5)
MIN_TEXTURE = 4.0  # the median gradient that is assumed for a table with none
WIDEST_LINE_PX = 9
MIN_SIDE_PX = 16
MAX_CONTOURS = 200  # at each level, the largest first, which bounds the work on a patterned cloth
CORNER_SHARE = 0.12  # so much of a side is left out at each end, because a card's corners are round
ROUGH_TOLERANCE = 0.04  # as a share of the perimeter; it allows for a card's round corners and its bend
MIN_HULL_SHARE = 0.94  # the share of the quad that the hull must fill
MIN_EDGE_SHARE = 0.55  # of each side, along which an edge must run
MAX_BEND = 0.025  # how far from the side that edge may be, in card lengths
SAMPLES_PER_SIDE = 24
SAME_OUTLINE = 0.025  # in card lengths


def _gradients(image: Image) -> tuple[Array, Array]:
    """Return the gradient in x and in y, of whichever of lightness and the two tints changes most at each pixel."""
    lightness, *tints = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb))
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(lightness, (5, 5), 0))
    for tint in tints:
        smooth = cv2.GaussianBlur(tint, (9, 9), 0)  # a JPEG keeps its tints in coarse blocks
        tint_dx, tint_dy = (CHROMA_WEIGHT * gradient for gradient in cv2.spatialGradient(smooth))
        is_stronger = np.abs(tint_dx) + np.abs(tint_dy) > np.abs(dx) + np.abs(dy)
        np.copyto(dx, tint_dx, where=is_stronger)
        np.copyto(dy, tint_dy, where=is_stronger)
    return dx, dy


def _points_along(hull: Array) -> Array:
    """Return evenly spaced points on a hull, as complex numbers."""
    corners = hull[:, 0, 0] + 1j * hull[:, 0, 1]
    closed = np.append(corners, corners[0])
    travelled = np.append(0, np.abs(np.diff(closed)).cumsum())
    return np.asarray(np.interp(np.linspace(0, travelled[-1], 4 * SAMPLES_PER_SIDE), travelled, closed))


def _fit_sides(points: Array, quad: Quad) -> Quad | None:
    """Return the quad whose sides run through those of the points that lie nearest to each side of this one."""
    starts = quad[:, 0] + 1j * quad[:, 1]
    sides = np.roll(starts, -1) - starts
    if np.abs(sides).min() < MIN_SIDE_PX:
        return None
    on_side = (points[:, None] - starts) / sides  # its real part runs from 0 to 1 along a side
    nearest = np.abs(on_side.imag * np.abs(sides)).argmin(axis=1)
    lines = []  # each is (a, b, c) of ax + by + c = 0
    for number, side in enumerate(sides):
        own = points[(nearest == number) & (np.abs(on_side[:, number].real - 0.5) < 0.5 - CORNER_SHARE)]
        if len(own) < 3:
            return None
        own += 1j * side / abs(side)  # the edges were thickened by a pixel
        dx, dy, x, y = cv2.fitLine(np.column_stack([own.real, own.imag]), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        lines.append((dy, -dx, dx * y - dy * x))
    corners = np.cross(np.roll(lines, 1, 0), lines)
    meet_at_an_angle = np.abs(corners[:, 2]).min() > 0.3  # this is the sine of the angle
    return np.asarray(corners[:, :2] / corners[:, 2:], np.float32) if meet_at_an_angle else None


def _quad_around(hull: Array) -> Quad | None:
    rough = cv2.approxPolyDP(hull, ROUGH_TOLERANCE * cv2.arcLength(hull, closed=True), closed=True)
    if len(rough) != 4:
        return None
    corners = rough[:, 0].astype(np.float32)
    quad = _fit_sides(_points_along(hull), corners if is_clockwise(corners) else corners[::-1])
    if quad is None or not cv2.isContourConvex(quad):
        return None
    return quad if area(hull) > MIN_HULL_SHARE * area(quad) else None


def _runs_along_edges(quad: Quad, distance_to_edge: Array) -> bool:
    along = np.linspace(quad, np.roll(quad, -1, 0), SAMPLES_PER_SIDE, dtype=np.float32)
    distances = cv2.remap(distance_to_edge, along[..., 0].copy(), along[..., 1].copy(), cv2.INTER_NEAREST)
    on_edge = distances <= max(MAX_BEND * span(quad), 2)
    return bool(on_edge.mean(axis=0).min() >= MIN_EDGE_SHARE)


def _contours(edges: Image) -> list[Array]:
    """Return the contours of the edges, and those of the areas that they enclose, which no wood grain is joined to."""
    of_edges, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outermost, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    enclosed = cv2.drawContours(np.zeros_like(edges), outermost, -1, 255, cv2.FILLED)
    without_lines = cv2.morphologyEx(enclosed, cv2.MORPH_OPEN, np.ones((WIDEST_LINE_PX, WIDEST_LINE_PX), np.uint8))
    of_areas, _ = cv2.findContours(without_lines, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [*of_edges, *of_areas]


def _quads_among(edges: Image) -> Iterator[Quad]:
    distance_to_edge = cv2.distanceTransform(~edges, cv2.DIST_L1, 3, dstType=cv2.CV_8U)
    hulls = map(cv2.convexHull, _contours(cv2.dilate(edges, np.ones((3, 3), np.uint8))))
    large_hulls = [hull for hull in hulls if cv2.contourArea(hull) > 4 * MIN_SIDE_PX**2]
    for hull in sorted(large_hulls, key=cv2.contourArea, reverse=True)[:MAX_CONTOURS]:
        quad = _quad_around(hull)
        if quad is not None and _runs_along_edges(quad, distance_to_edge):
            yield quad


def _in_card_order(quad: Quad) -> Quad:
    """Return the corners beginning with a short side."""
    top, right, bottom, left = map(distance, quad, np.roll(quad, -1, 0))
    return quad if top + bottom < right + left else np.roll(quad, 1, 0)


def find_outlines(image: Image) -> list[Quad]:
    """Return the four-sided things in a picture, the largest first. Each quad is clockwise, from a short side."""
    height, width = image.shape[:2]
    scale = min(WORKING_PX / max(height, width), 1)
    dx, dy = _gradients(thumbnail(image, max(round(width * scale), 3), max(round(height * scale), 3)))
    texture = max(float(np.median(np.abs(dx[::4, ::4]) + np.abs(dy[::4, ::4]))), MIN_TEXTURE)
    outlines: list[Quad] = []
    for level in reversed(EDGE_LEVELS):
        for quad in map(_in_card_order, _quads_among(cv2.Canny(dx, dy, level * texture, 2 * level * texture))):
            if all(displacement(quad, other) > SAME_OUTLINE for other in outlines):
                outlines.append(quad)
    return sorted(((quad + 0.5) / scale - 0.5 for quad in outlines), key=area, reverse=True)
