"""The finder goes by a card's indices, and a themed wild may be all picture. Its lesson's own details then place it."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...geometry import Array, Image, Quad, project
from ..finder import Detection
from ..pose import CARD_CLASS
from .lesson import PICTURE, Lesson
from .pairing import MOST_SCORE

ZOOM = 2.8  # times the finder's scale, at which a card on a live pile is about as long as a halved lesson
LARGEST_PX = 200  # of a picture at the finder's scale; in a larger one the landmarks would be too few to a card
MOST_LANDMARKS, LEAST_AGREEING, AGREEING_PX, TRIES = 300, 8, 2.5, 500
RIM_PX = PICTURE.margin // 2 + 4  # of a halved lesson: its table, and the card's edge on it


class Landmarks:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        # The sizes are for so small a picture.
        self._orb = cv2.ORB.create(MOST_LANDMARKS, 1.25, 3, edgeThreshold=15, patchSize=21, fastThreshold=12)
        inside = np.pad(np.ones((PICTURE.height // 2 - 2 * RIM_PX, PICTURE.width // 2 - 2 * RIM_PX), np.uint8), RIM_PX)
        self._lessons = [self._marks(lesson.picture, 0.5, inside) for lesson in lessons]

    def _marks(self, image: Image, scale: float, mask: Image | None = None) -> tuple[Array, Array]:
        """Return where a picture's landmarks are in it, and what each looks like."""
        size = mask.shape[::-1] if mask is not None else [max(round(side * scale), 1) for side in image.shape[1::-1]]
        grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), size)
        points, looks = self._orb.detectAndCompute(grey, mask)
        return np.array([point.pt for point in points], np.float32) / scale, looks

    @staticmethod
    def _place(lesson: tuple[Array, Array], seen: tuple[Array, Array], within_px: float) -> Quad | None:
        if min(len(lesson[0]), len(seen[0])) < LEAST_AGREEING:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(lesson[1], seen[1])
        if len(pairs) < LEAST_AGREEING:
            return None
        source, target = lesson[0][[pair.queryIdx for pair in pairs]], seen[0][[pair.trainIdx for pair in pairs]]
        matrix, agreeing = cv2.estimateAffine2D(source, target, ransacReprojThreshold=within_px, maxIters=TRIES)
        if matrix is None or agreeing.sum() < LEAST_AGREEING or np.linalg.det(matrix[:, :2]) <= 0:
            return None
        return project(np.vstack([matrix, (0, 0, 1)]), PICTURE.quad)

    def find(self, image: Image, scale: float) -> list[Detection]:
        if max(image.shape[:2]) * scale > LARGEST_PX:
            return []
        seen = self._marks(image, scale * ZOOM)
        quads = (self._place(lesson, seen, AGREEING_PX / (scale * ZOOM)) for lesson in self._lessons)
        return [Detection(CARD_CLASS, MOST_SCORE, quad) for quad in quads if quad is not None]
