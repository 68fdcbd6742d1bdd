"""What the camera saw as each card landed, so that the family can watch a play again.

Replays are held in memory only, up to a limit, and the oldest go first. Each is filed under the name of its card's
picture. No other event of any game has that name, and the card keeps it through every undo and correction.
"""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from ..views.pile import LandingDetails

MAX_BYTES = 10_000_000  # of frames
MAX_LANDINGS = 1000  # a landing's likeliest cards take little room, so they outlast its frames
FRAME_PX = 500

# This package may not import numpy, so the caller brings both the images and the function that encodes them.
Pixels = TypeVar("Pixels")
Encoder = Callable[[Pixels, int], bytes]  # returns a JPEG whose longest side has that many pixels at most


class ReplayFrame(NamedTuple):
    seconds: float  # since the first frame
    jpeg: bytes


def encode_frames(frames: Sequence[tuple[float, Pixels]], jpeg: Encoder[Pixels]) -> list[ReplayFrame]:
    return [ReplayFrame(t - frames[0][0], jpeg(image, FRAME_PX)) for t, image in frames]


def _size_in_bytes(frames: Sequence[ReplayFrame]) -> int:
    return sum(len(frame.jpeg) for frame in frames)


class Replays:
    """This class has no lock of its own. Hold the `GameSession`'s lock to use it."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.landings: OrderedDict[str, LandingDetails] = OrderedDict()
        self._frames: OrderedDict[str, Sequence[ReplayFrame]] = OrderedDict()
        self._max_bytes = max_bytes

    def add(self, picture: str, frames: Sequence[ReplayFrame], likeliest: Sequence[str]) -> None:
        self.landings[picture] = LandingDetails(bool(frames), tuple(likeliest))
        self._frames[picture] = frames
        if len(self.landings) > MAX_LANDINGS:
            oldest, _ = self.landings.popitem(last=False)
            self._frames.pop(oldest, None)
        self._drop_frames_over_the_limit()

    def _drop_frames_over_the_limit(self) -> None:
        excess_bytes = sum(map(_size_in_bytes, self._frames.values())) - self._max_bytes
        while excess_bytes > 0:
            oldest, dropped = self._frames.popitem(last=False)
            self.landings[oldest] = self.landings[oldest]._replace(has_replay=False)
            excess_bytes -= _size_in_bytes(dropped)

    def frames(self, picture: str) -> Sequence[ReplayFrame]:
        return self._frames.get(picture, ())

    def clear(self) -> None:
        self.landings.clear()
        self._frames.clear()
