"""The last few seconds around the pile, in memory only.

The buffer serves the tracker's second look, the picture that is stored with a play, and the family's instant replay. It
holds only a square about the pile, so it shows nobody's hand of cards.
"""

from dataclasses import dataclass

import numpy as np

from ...geometry import Array, Box, Image, Quad, halved

SIDE = 3.0  # of the square that is kept, in card lengths
LONGEST_CARD_PX = 180  # a larger card is kept at half its size, or a quarter: halving is OpenCV's fast path
FRAMES_KEPT = 50
MOST_BYTES = 20_000_000  # 22 frames of the largest cards


@dataclass(frozen=True)
class BufferedFrame:
    t: float
    image: Image  # the square about the pile
    scale: float  # its size as a share of its size in the camera's picture
    origin: Array  # its top left corner. This and the rest are in the camera's pixels.
    pile_middle: Array
    card_px: float

    @classmethod
    def cut_from(cls, image: Image, t: float, pile_middle: Array, card_px: float) -> "BufferedFrame":
        box = Box.about(pile_middle, SIDE * card_px).within(image)
        square, scale = box.cut(image).copy(), 1.0
        while card_px * scale > LONGEST_CARD_PX and min(square.shape[:2]) > 1:
            square, scale = halved(square), scale / 2
        return cls(t, square, scale, np.array([box.left, box.top]), pile_middle, card_px)

    def to_camera(self, points: Quad) -> Quad:
        return np.asarray(points / self.scale + self.origin, np.float32)

    def from_camera(self, points: Quad) -> Quad:
        return np.asarray((points - self.origin) * self.scale, np.float32)


class FrameBuffer:
    def __init__(self) -> None:
        self._frames: list[BufferedFrame] = []

    def add(self, frame: BufferedFrame) -> None:
        """A frame replaces another of the same time. The oldest go once there are too many."""
        self._frames = [*(other for other in self._frames if other.t != frame.t), frame][-FRAMES_KEPT:]
        while sum(kept.image.nbytes for kept in self._frames) > MOST_BYTES:
            del self._frames[0]

    def forget(self, before: float) -> None:
        """The newest frame always stays."""
        while len(self._frames) > 1 and self._frames[0].t < before:
            del self._frames[0]

    def clear(self) -> None:
        self._frames = []

    def since(self, t: float) -> list[BufferedFrame]:
        return [frame for frame in self._frames if frame.t >= t]

    def nearest_to(self, t: float) -> BufferedFrame:
        return min(self._frames, key=lambda frame: abs(frame.t - t))
