"""The last few seconds around the pile, in memory only: for a second look, and for the family's replay."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from ..geometry import Array, Box, Image, Quad, halved

SIDE = 3.0  # in card lengths
LONGEST_CARD_PX = 180  # a larger card is kept at half its size, or a quarter: halving is OpenCV's fast path
FRAMES_KEPT = 50
MOST_BYTES = 20_000_000  # 22 frames of the largest cards
REPLAY_S, REPLAY_FRAMES = 2.5, 40


@dataclass(frozen=True)
class Still:
    t: float
    image: Image
    origin: Array
    scale: float

    def to_frame(self, points: Quad) -> Quad:
        return np.asarray(points / self.scale + self.origin, np.float32)

    def from_frame(self, points: Quad) -> Quad:
        return np.asarray((points - self.origin) * self.scale, np.float32)


class Reel:
    def __init__(self) -> None:
        self._stills: deque[Still] = deque()

    def keep(self, t: float, image: Image, middle: Array, card_px: float) -> None:
        if self._stills and self._stills[-1].t == t:
            self._stills.pop()
        box, scale = Box.about(middle, SIDE * card_px).within(image), 1.0
        crop = box.cut(image)
        while card_px * scale > LONGEST_CARD_PX and min(crop.shape[:2]) > 1:
            crop, scale = halved(crop), scale / 2
        self._stills.append(Still(t, np.ascontiguousarray(crop), np.array([box.left, box.top]), scale))
        self._trim()

    def _trim(self) -> None:
        while len(self._stills) > FRAMES_KEPT or sum(still.image.nbytes for still in self._stills) > MOST_BYTES:
            self._stills.popleft()

    def clear(self) -> None:
        self._stills.clear()

    def since(self, t: float) -> list[Still]:
        return [still for still in self._stills if still.t >= t]

    def at(self, t: float) -> Still:
        return min(self._stills, key=lambda still: abs(still.t - t))

    def replay(self, since: float, until: float) -> list[tuple[float, Image]]:
        stills = [still for still in self._stills if since <= still.t <= until]
        return [(still.t, still.image) for still in stills[-REPLAY_FRAMES:]]
