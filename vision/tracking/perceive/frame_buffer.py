"""The last few seconds around the pile, in memory only: for a second look, and for the family's replay."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...geometry import Array, Box, Image, Quad, halved

SIDE = 3.0  # in card lengths
LONGEST_CARD_PX = 180  # a larger card is kept at half its size, or a quarter: halving is OpenCV's fast path
FRAMES_KEPT = 50
MOST_BYTES = 20_000_000  # 22 frames of the largest cards
REPLAY_S, REPLAY_FRAMES = 2.5, 40


@dataclass(frozen=True)
class BufferedFrame:
    t: float
    image: Image
    origin: Array
    scale: float

    def to_frame(self, points: Quad) -> Quad:
        return np.asarray(points / self.scale + self.origin, np.float32)

    def from_frame(self, points: Quad) -> Quad:
        return np.asarray((points - self.origin) * self.scale, np.float32)


class _Whole(NamedTuple):
    """A frame that is not cut down yet. Most are forgotten before anyone asks for them."""

    t: float
    image: Image
    middle: Array
    card_px: float

    def cut(self) -> BufferedFrame:
        box, scale = Box.about(self.middle, SIDE * self.card_px).within(self.image), 1.0
        crop = box.cut(self.image)
        while self.card_px * scale > LONGEST_CARD_PX and min(crop.shape[:2]) > 1:
            crop, scale = halved(crop), scale / 2
        return BufferedFrame(self.t, np.ascontiguousarray(crop), np.array([box.left, box.top]), scale)


class FrameBuffer:
    def __init__(self) -> None:
        self._frames: list[BufferedFrame | _Whole] = []

    def keep(self, t: float, image: Image, middle: Array, card_px: float) -> None:
        frames = self._frames = [frame for frame in self._frames[1 - FRAMES_KEPT :] if frame.t != t]
        frames.append(_Whole(t, image, middle, card_px))
        while sum(frame.image.nbytes for frame in frames) > MOST_BYTES:
            place, whole = next(((n, one) for n, one in enumerate(frames) if isinstance(one, _Whole)), (0, None))
            frames[place : place + 1] = [whole.cut()] if whole else []

    def forget(self, before: float) -> None:
        """The newest frame always stays."""
        while len(self._frames) > 1 and self._frames[0].t < before:
            del self._frames[0]

    def clear(self) -> None:
        self._frames = []

    def since(self, t: float) -> list[BufferedFrame]:
        self._frames = [one.cut() if isinstance(one, _Whole) and one.t >= t else one for one in self._frames]
        return [frame for frame in self._frames if isinstance(frame, BufferedFrame) and frame.t >= t]

    def at(self, t: float) -> BufferedFrame:
        return min(self.since(-math.inf), key=lambda still: abs(still.t - t))

    def replay(self, since: float, until: float) -> list[tuple[float, Image]]:
        return [(still.t, still.image) for still in self.since(since) if still.t <= until][-REPLAY_FRAMES:]
