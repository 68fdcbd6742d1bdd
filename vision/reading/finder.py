"""The YOLO finder: where whole cards and corner indices lie. Tensors stop here."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from ..geometry import OUTSIDE, Array, Image, Quad, area, distance, halved
from . import pose
from .network import Network

STRIDE_PX = 32
TILE_PX, TILE_OVERLAP_PX = 448, 96  # larger pictures go in pieces, which bounds memory and evens out the light
LEAST_SCORE = 0.12
SAME_SPOT = {pose.CARD_CLASS: 0.2, pose.INDEX_CLASS: 0.33}  # in square roots of the area


@dataclass(frozen=True)
class Detection:
    kind: int
    score: float
    quad: Quad


def _starts(length: int) -> list[int]:
    count = -(-max(length - TILE_OVERLAP_PX, 1) // (TILE_PX - TILE_OVERLAP_PX))
    return [round(i * (length - TILE_OVERLAP_PX) / count) for i in range(count)] + [length - TILE_OVERLAP_PX]


def _shrunk(image: Image, scale: float) -> Image:
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:  # halving is OpenCV's fast path
        image = halved(image)
    return cv2.resize(image, size)


def _merged(kind: int, scores: Array, keypoints: Array) -> Iterator[tuple[float, Quad]]:
    """Yield one quad for each cluster of answers, averaged over those that agree with its best."""
    order = np.argsort(-scores, kind="stable")
    scores, points = scores[order], keypoints[order, :, 0] + 1j * keypoints[order, :, 1]
    near = SAME_SPOT[kind] * np.sqrt(pose.areas(points))
    left = np.ones(len(scores), bool)
    while left.any():
        best = int(left.argmax())
        apart = np.abs(points - points[best])
        agreeing = left & (apart.max(axis=1) <= near[best])
        weights = scores[agreeing] ** 2
        yield float(scores[best]), pose.decode(weights @ points[agreeing] / weights.sum(), kind)
        # Two cards may cross at one centre, so one that lies another way is kept for the reader to judge.
        left &= ~agreeing & ((apart[:, 0] > near[best]) | (apart[:, 1] > 3 * near[best]))


class Finder:
    def __init__(self, name: str) -> None:
        self._network = Network(name)

    def find(self, image: Image, scale: float) -> list[Detection]:
        """Look at the picture resized by `scale`, which should make cards 40 to 135 px long. Best first."""
        small = _shrunk(image, scale)
        rows, columns = _starts(small.shape[0]), _starts(small.shape[1])
        answers = np.concatenate([
            self._answers(small[top : bottom + TILE_OVERLAP_PX, left : right + TILE_OVERLAP_PX], left, top)
            for top, bottom in pairwise(rows)
            for left, right in pairwise(columns)
        ])  # fmt: skip
        stretch = np.array(image.shape[1::-1], np.float32) / small.shape[1::-1]
        found = []
        for kind, points in pose.POINTS.items():
            own = answers[answers[:, 0, kind] >= LEAST_SCORE]
            for score, quad in _merged(kind, own[:, 0, kind], own[:, 1:][:, points]):
                if area(quad) > 16 and distance(quad[0], quad[2]) > 4:
                    found.append(Detection(kind, score, ((quad + 0.5) * stretch - 0.5).astype(np.float32)))
        return sorted(found, key=lambda one: -one.score)

    def _answers(self, tile: Image, left: int, top: int) -> Array:
        """Return a row for each cell that sees something: its two scores, and then its keypoints."""
        below, beside = (-side % STRIDE_PX for side in tile.shape[:2])
        tile = cv2.copyMakeBorder(tile, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=OUTSIDE)
        answers = []
        for level in self._network(tile):
            y, x = np.nonzero(level[:2].max(axis=0) >= np.log(LEAST_SCORE / (1 - LEAST_SCORE)))
            cells = level[:, y, x].T.reshape(-1, 1 + pose.KEYPOINTS, 2)
            cells[:, 0] = 1 / (1 + np.exp(-cells[:, 0]))
            cells[:, 1:] = (cells[:, 1:] * 2 + np.stack([x, y], 1)[:, None]) * (len(tile) / level.shape[1]) + (
                left,
                top,
            )
            answers.append(cells)
        return np.concatenate(answers)
