"""The camera's view of the table: where the picture ends, and where on the table there is room for something."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD, CARD_LENGTH_MM, Array, Quad, overlap, project

from ..arm_path import outward
from ..canvas import camera, pose
from ..stage import CAMERA_DISTANCE_MM
from .timeline import Placement

EDGE_MARGIN_PX = 6  # What must lie wholly in the picture keeps this far from its edge.
SEARCH_POINTS = 1200
SEARCH_RADIUS_MM = 500


class NoRoomError(ValueError):
    """Something that must lie in the picture does not fit there."""


def bearing_of(direction: Array) -> float:
    """Return the bearing of a vector on the table. This is the inverse of `outward`."""
    return math.degrees(math.atan2(-direction[1], direction[0]))


def upright_for(bearing: float) -> float:
    """Return the angle of a card that is the right way up for someone who sits at that bearing."""
    return 270 - bearing


def outline(at: Placement, part: Quad = CARD) -> Quad:
    """Return where a card, or a part of it, lies on the table."""
    return project(pose(at.x, at.y, at.angle), part)


def hull(places: Sequence[Placement]) -> Array:
    """Return the convex outline around the cards at these places."""
    return cv2.convexHull(np.concatenate([outline(at) for at in places])).reshape(-1, 2)


def points_around(rng: Random, wanted: Array) -> Iterator[Array]:
    """Yield random points that begin at the wanted one, and lie further and further from it."""
    for tried in range(SEARCH_POINTS):
        yield wanted + outward(rng.uniform(0, 360)) * SEARCH_RADIUS_MM * tried / SEARCH_POINTS


class TableView:
    def __init__(self, size: tuple[int, int], card_px: float, slant: float) -> None:
        self.size = size
        self.slant = slant
        self.px_per_mm = card_px / CARD_LENGTH_MM
        middle = (size[0] / 2, size[1] / 2)
        self.matrix = camera(middle, self.px_per_mm, slant, towards=0, roll=0, away_mm=CAMERA_DISTANCE_MM)

    def _are_inside(self, points: Array, margin_px: float) -> Array:
        pixels = project(self.matrix, points)
        return np.asarray(((pixels >= margin_px) & (pixels <= np.array(self.size) - margin_px)).all(axis=1))

    def shows(self, shape: Array) -> bool:
        """Whether a shape on the table lies wholly in the picture."""
        return bool(self._are_inside(shape, EDGE_MARGIN_PX).all())

    def has_room(self, shape: Array, obstacles: Sequence[Array]) -> bool:
        return self.shows(shape) and not any(overlap(shape, obstacle) for obstacle in obstacles)

    def edge(self, bearing: float, beyond_mm: float = 0) -> Array:
        """Return the point at that bearing from the table's middle which is about `beyond_mm` outside the picture."""
        points = np.arange(0, 1200, 5)[:, None] * outward(bearing)
        inside = self._are_inside(points, -beyond_mm * self.px_per_mm)
        return np.asarray(points[inside.cumprod().sum() - 1])
