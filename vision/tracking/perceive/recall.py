"""Cards mostly lie still, and reading one is dear. So a plain reading stands for as long as its pixels do."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import cv2

from ...geometry import OUTSIDE, Crop, Image, Quad, mapping, span
from ...reading.detector import Readers
from ...reading.finder import Detection
from ...reading.reader import SURE, Reader, Reading
from .differences import MOVING, differing

KEPT = 12  # readings of cards, and as many of corners
# As shares of a quad's size. Finds near a card are all cut straight to it, but where one failed a better one may not.
SAME_CARD, SAME_CUT = 0.08, 0.025
FACE, CORNER = Crop(32, 48, 3), Crop(24, 24, 3)  # with the margins that the readers see
NOISE_SHARE = 0.005  # of such a sample's pixels
NOTHING = 0.1  # the chance of a card, below which there plainly is none


class _Memory(NamedTuple):
    asked: Quad
    sample: Image
    reading: Reading


def _apart(quad: Quad, other: Quad) -> float:
    """Taken the same way up, since a corner has only one."""
    return sum(map(math.dist, quad.tolist(), other.tolist())) / len(quad) / span(quad)


class Recall:
    """A `Reader`. A face that it is unsure of it reads afresh, since the next frame may read better."""

    def __init__(self, reader: Reader, crop: Crop) -> None:
        self.reader, self._least = reader, SURE if crop is FACE else 0
        self._size, self._quad = (crop.width, crop.height), crop.quad
        self._memories: deque[_Memory] = deque(maxlen=KEPT)

    def _sample(self, image: Image, quad: Quad) -> Image:
        return cv2.warpPerspective(image, mapping(quad, self._quad), self._size, borderValue=OUTSIDE)

    def _recalled(self, image: Image, quad: Quad, read: Callable[[], Reading]) -> Reading:
        for asked, sample, reading in self._memories:
            near = _apart(asked, quad) < SAME_CUT or (reading.present and _apart(reading.quad, quad) < SAME_CARD)
            if near and differing(self._sample(image, asked), sample, MOVING) <= NOISE_SHARE * sample.size / 3:
                return reading
        reading = read()
        if reading.confidence >= self._least or reading.odds.sum() < NOTHING:
            self._memories.appendleft(_Memory(quad, self._sample(image, quad), reading))
        return reading

    def read_once(self, image: Image, quad: Quad) -> Reading:
        """A glance may fail for being cut askew, so it is not remembered."""
        return self.reader.read_once(image, quad)

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        return self._recalled(image, quad, lambda: self.reader.read_quickly(image, quad))

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        return self._recalled(image, quad, lambda: self.reader.read(image, quad, both_ways))


class RecallingReaders(Readers):
    """Forgets all when a deck's new lessons bring new readers."""

    def __init__(self, readers: Readers) -> None:
        self._readers, self._recalls = readers, dict[Crop, Recall]()

    def _recall(self, reader: Reader, crop: Crop) -> Recall:
        if crop not in self._recalls or self._recalls[crop].reader is not reader:
            self._recalls[crop] = Recall(reader, crop)
        return self._recalls[crop]

    @property
    def standard(self) -> bool:
        return self._readers.standard

    def find(self, image: Image, scale: float) -> list[Detection]:
        return self._readers.find(image, scale)

    @property
    def card(self) -> Reader:
        return self._recall(self._readers.card, FACE)

    @property
    def index(self) -> Reader:
        return self._recall(self._readers.index, CORNER)
