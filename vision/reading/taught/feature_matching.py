"""Finds taught cards by matching ORB features of their lessons, with RANSAC.

The finder relies on a card's indices, but a themed wild may be all picture and have none. The details of that picture
can still place it. This is used only for the few extra cards of a standard deck, and only on a small view of the pile.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ...geometry import Array, Image, Quad, project
from ..finder import Detection
from ..pose import CARD_CLASS
from .index_pairs import MAX_INFERRED_SCORE
from .lesson import PICTURE, Lesson

LESSON_SCALE = 0.5
ZOOM = 2.8  # times the finder's scale, which makes a card on the live pile about as long as in a scaled lesson
MAX_PICTURE_PX = 200  # at the finder's scale; in a larger picture, too few of the features would fall on any one card
LESSON_RIM_PX = PICTURE.margin // 2 + 4  # left out of a scaled lesson, because it holds the table and the card's edge
MAX_FEATURES = 300
MIN_INLIERS = 8
INLIER_PX = 2.5
RANSAC_ITERATIONS = 500


@dataclass(frozen=True)
class _Features:
    points: Array  # in the picture at its full size
    descriptors: Array


def _locate(lesson: _Features, seen: _Features, inlier_px: float) -> Quad | None:
    """Return where the lesson's card lies among the features that were seen, if it is there."""
    if min(len(lesson.points), len(seen.points)) < MIN_INLIERS:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(lesson.descriptors, seen.descriptors)
    if len(matches) < MIN_INLIERS:
        return None
    source = lesson.points[[match.queryIdx for match in matches]]
    target = seen.points[[match.trainIdx for match in matches]]
    affine, inliers = cv2.estimateAffine2D(source, target, ransacReprojThreshold=inlier_px, maxIters=RANSAC_ITERATIONS)
    if affine is None or inliers.sum() < MIN_INLIERS:
        return None
    is_mirrored = np.linalg.det(affine[:, :2]) <= 0
    return None if is_mirrored else project(np.vstack([affine, (0, 0, 1)]), PICTURE.quad)


class FeatureFinder:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        # OpenCV's default sizes are too large for pictures this small.
        self._orb = cv2.ORB.create(
            MAX_FEATURES, scaleFactor=1.25, nlevels=3, edgeThreshold=15, patchSize=21, fastThreshold=12
        )
        inner_shape = [int(side * LESSON_SCALE) - 2 * LESSON_RIM_PX for side in (PICTURE.height, PICTURE.width)]
        mask = np.pad(np.ones(inner_shape, np.uint8), LESSON_RIM_PX)
        self._lessons = [self._extract(lesson.decode_picture(), LESSON_SCALE, mask) for lesson in lessons]

    def _extract(self, image: Image, scale: float, mask: Image | None = None) -> _Features:
        size = [max(round(side * scale), 1) for side in image.shape[1::-1]]
        grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), size)
        keypoints, descriptors = self._orb.detectAndCompute(grey, mask)
        return _Features(np.array([keypoint.pt for keypoint in keypoints], np.float32) / scale, descriptors)

    def find(self, image: Image, scale: float) -> list[Detection]:
        """Return a detection for each lesson that is found. `scale` is the one that the finder is given."""
        if max(image.shape[:2]) * scale > MAX_PICTURE_PX:
            return []
        seen = self._extract(image, scale * ZOOM)
        quads = (_locate(lesson, seen, INLIER_PX / (scale * ZOOM)) for lesson in self._lessons)
        return [Detection(CARD_CLASS, MAX_INFERRED_SCORE, quad) for quad in quads if quad is not None]
