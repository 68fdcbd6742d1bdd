"""The finder: a YOLO pose model that says where whole cards and corner indices lie.

The picture is scaled so that its cards have a size that the network knows, and is cut into overlapping tiles. Every
cell of the network's output predicts a score and keypoints for each of the two classes. Neighbouring cells predict the
same card, so their predictions are merged, as in non-maximum suppression. Only `Detection`s leave this module.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from ..geometry import OUTSIDE, Array, Image, Quad, area, distance, halved
from . import pose
from .network import Network, sigmoid

STRIDE_PX = 32  # the network needs each side of its input to be a multiple of this
TILE_PX = 448  # tiles bound the memory, and each gets a white balance of its own, which evens out the light
TILE_OVERLAP_PX = 96
MIN_SCORE = 0.12
MIN_LOGIT = np.log(MIN_SCORE / (1 - MIN_SCORE))
MIN_AREA_PX = 16
MIN_DIAGONAL_PX = 4
# Two predictions are of one object if their keypoints are this close, as a share of the square root of its area.
MERGE_DISTANCE = {pose.CARD_CLASS: 0.2, pose.INDEX_CLASS: 0.33}


@dataclass(frozen=True)
class Detection:
    kind: int  # `pose.CARD_CLASS` or `pose.INDEX_CLASS`
    score: float
    quad: Quad


def cards_among(detections: Iterable[Detection]) -> list[Detection]:
    return [detection for detection in detections if detection.kind == pose.CARD_CLASS]


def indices_among(detections: Iterable[Detection]) -> list[Detection]:
    return [detection for detection in detections if detection.kind == pose.INDEX_CLASS]


def best_first(detections: Iterable[Detection]) -> list[Detection]:
    return sorted(detections, key=lambda detection: -detection.score)


def _tile_ranges(length: int) -> list[slice]:
    """Divide one side of a picture evenly among as few overlapping tiles as will cover it."""
    without_overlap = length - TILE_OVERLAP_PX
    count = math.ceil(max(without_overlap, 1) / (TILE_PX - TILE_OVERLAP_PX))
    starts = [round(number * without_overlap / count) for number in range(count + 1)]
    return [slice(start, next_start + TILE_OVERLAP_PX) for start, next_start in pairwise(starts)]


def _resize(image: Image, scale: float) -> Image:
    width = max(1, round(image.shape[1] * scale))
    height = max(1, round(image.shape[0] * scale))
    # A linear resize aliases if it shrinks by more than half, so the picture is halved first, as in an image pyramid.
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = halved(image)
    return cv2.resize(image, (width, height))


def _merge_predictions(kind: int, scores: Array, keypoints: Array) -> Iterator[tuple[float, Quad]]:
    """Yield a score and a quad for each cluster of predictions. The quad averages those that agree with the best."""
    order = np.argsort(-scores, kind="stable")
    scores = scores[order]
    points = keypoints[order, :, 0] + 1j * keypoints[order, :, 1]
    radii = MERGE_DISTANCE[kind] * np.sqrt(pose.areas(points))
    remaining = np.ones(len(scores), bool)
    while remaining.any():
        best = int(remaining.argmax())
        distances = np.abs(points - points[best])
        agreeing = remaining & (distances.max(axis=1) <= radii[best])
        weights = scores[agreeing] ** 2
        yield float(scores[best]), pose.decode(weights @ points[agreeing] / weights.sum(), kind)

        # Two cards may cross at one centre, so a prediction that points another way is kept for the reader to judge.
        lies_elsewhere = distances[:, 0] > radii[best]
        points_another_way = distances[:, 1] > 3 * radii[best]
        remaining &= ~agreeing & (lies_elsewhere | points_another_way)


class Finder:
    def __init__(self, name: str) -> None:
        self._network = Network(name)

    def find(self, image: Image, scale: float) -> list[Detection]:
        """Return the detections, best first. Resizing the picture by `scale` should make cards 40 to 135 px long."""
        small = _resize(image, scale)
        predictions = np.concatenate([
            self._predict(small[rows, columns], columns.start, rows.start)
            for rows in _tile_ranges(small.shape[0])
            for columns in _tile_ranges(small.shape[1])
        ])  # fmt: skip
        scores, keypoints = predictions[:, 0], predictions[:, 1:]

        to_image = np.array(image.shape[1::-1], np.float32) / small.shape[1::-1]
        detections = []
        for kind, own_points in pose.POINTS.items():
            likely = scores[:, kind] >= MIN_SCORE
            for score, quad in _merge_predictions(kind, scores[likely, kind], keypoints[likely, own_points]):
                if area(quad) > MIN_AREA_PX and distance(quad[0], quad[2]) > MIN_DIAGONAL_PX:
                    detections.append(Detection(kind, score, ((quad + 0.5) * to_image - 0.5).astype(np.float32)))
        return best_first(detections)

    def _predict(self, tile: Image, left: int, top: int) -> Array:
        """Return pairs of numbers for each cell that sees something: its two scores, and then each keypoint."""
        pad_bottom, pad_right = (-side % STRIDE_PX for side in tile.shape[:2])
        tile = cv2.copyMakeBorder(tile, 0, pad_bottom, 0, pad_right, cv2.BORDER_CONSTANT, value=OUTSIDE)
        predictions = []
        for grid in self._network(tile):  # one for each stride
            y, x = np.nonzero(grid[:2].max(axis=0) >= MIN_LOGIT)
            cells = grid[:, y, x].T.reshape(-1, 1 + pose.KEYPOINTS, 2)
            cells[:, 0] = sigmoid(cells[:, 0])
            # Ultralytics gives a keypoint as half its offset from the cell, in cells.
            keypoints_in_cells = cells[:, 1:] * 2 + np.stack([x, y], 1)[:, None]
            cell_px = len(tile) / grid.shape[1]
            cells[:, 1:] = keypoints_in_cells * cell_px + (left, top)
            predictions.append(cells)
        return np.concatenate(predictions)
