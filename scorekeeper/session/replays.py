"""What the camera saw as each card landed. It is held in memory only, up to a cap.

A landing goes by the name of its card's picture. No other event of any game has that name, and the card keeps it
through every undo and correction.
"""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from ..views.state import Landing

MAX_BYTES = 10_000_000
MAX_LANDINGS = 1000  # the likeliest cards cost little, so they outlast the frames
FRAME_PX = 500

Pixels = TypeVar("Pixels")
Encoder = Callable[[Pixels, int], bytes]  # to a JPEG with that longest side


class ReplayFrame(NamedTuple):
    seconds: float  # since the first
    jpeg: bytes


def encoded(frames: Sequence[tuple[float, Pixels]], jpeg: Encoder[Pixels]) -> list[ReplayFrame]:
    return [ReplayFrame(t - frames[0][0], jpeg(image, FRAME_PX)) for t, image in frames]


def _weight(stills: Sequence[ReplayFrame]) -> int:
    return sum(len(still.jpeg) for still in stills)


class Replays:
    """The oldest go first. The table's lock guards it."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.landings: OrderedDict[str, Landing] = OrderedDict()
        self._stills: OrderedDict[str, Sequence[ReplayFrame]] = OrderedDict()
        self._max_bytes = max_bytes

    def add(self, picture: str, stills: Sequence[ReplayFrame], likeliest: Sequence[str]) -> None:
        self.landings[picture] = Landing(bool(stills), tuple(likeliest))
        self._stills[picture] = stills
        if len(self.landings) > MAX_LANDINGS:
            oldest, _ = self.landings.popitem(last=False)
            self._stills.pop(oldest, None)
        excess = sum(map(_weight, self._stills.values())) - self._max_bytes
        while excess > 0:
            oldest, dropped = self._stills.popitem(last=False)
            self.landings[oldest] = self.landings[oldest]._replace(has_replay=False)
            excess -= _weight(dropped)

    def stills(self, picture: str) -> Sequence[ReplayFrame]:
        return self._stills.get(picture, ())

    def clear(self) -> None:
        self.landings.clear()
        self._stills.clear()
