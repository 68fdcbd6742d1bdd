"""A small picture of the table with no arms over it, and what differs from that.

An arm lies over any one spot for only a small part of the time. So the median of a few thumbnails, taken about a second
apart, shows the bare table. Brightness is kept as a logarithm, because a lamp or the camera's exposure then adds the
same amount everywhere, and is easily taken out. A card that has just been put down differs from the table too, so only
what has also moved lately is foreground.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from ...change import Mask
from ...geometry import Array, Box, Image

CELLS = 96  # along the picture's long side
SAMPLES, SAMPLE_EVERY_S = 7, 1.0
MOVED = 12  # a difference between two frames, in the logarithms below
STILL_S = 1.0  # what has not moved for so long is no reaching arm, but a card or a hand that holds some
LIGHT_SAMPLED = np.s_[2::5, 2::5]  # the cells from which the change of light is estimated

DARK_LEVEL = 12  # of 255. It is added before the logarithm, or the noise of dark pixels would be huge.
LOG_SCALE = 80  # so that the logarithms fit into bytes
_LOGARITHMS = np.round(LOG_SCALE * np.log1p(np.arange(256) / DARK_LEVEL)).astype(np.uint8)
# From blue, green and red to lightness, redness and yellowness
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [-1, 1 / 2, 1 / 2]], np.float32)
# What differs by less is the table. It may be much darker than it was, since it may lie in a shadow.
LEAST_DIFFERENCE, MOST_DIFFERENCE = (-30, -8, -9), (13, 8, 9)


class SampledPoints(NamedTuple):
    """Some points of one frame."""

    colours: Array  # their lightness, redness and yellowness, less those of the table
    differences: Array  # the same, less those of the bare table at each point
    is_foreground: Mask  # it differs from the table, and has moved lately

    def rows(self, chosen: Array) -> "SampledPoints":
        return SampledPoints(*(plane[chosen] for plane in self))


def median_row(samples: Array) -> Array:
    """Return the median of each column. `np.median` takes several times as long over so few rows."""
    middle = len(samples) // 2
    return np.asarray(np.partition(samples, middle, axis=0)[middle])


class Background:
    def __init__(self, image: Image, t: float) -> None:
        height, width = image.shape[:2]
        self.cell_px = max(height, width) / CELLS
        self.size = max(1, round(width / self.cell_px)), max(1, round(height / self.cell_px))
        self._t = self._sampled_at = t
        self._latest = self._shrunk(image)
        self._samples = deque([self._latest], maxlen=SAMPLES)
        self._table: _Table | None = None  # worked out when it is needed
        self.moved = np.zeros(self._latest.shape[:2], bool)  # since the frame before
        self._moved_at = np.full(self.moved.shape, t - STILL_S)

    def _shrunk(self, image: Image) -> Image:
        """Each cell is the mean of four pixels, which takes half the time of a `thumbnail`."""
        width, height = self.size
        samples = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
        return cv2.LUT(cv2.resize(samples, self.size, interpolation=cv2.INTER_AREA), _LOGARITHMS)

    def wants_a_sample(self, t: float) -> bool:
        return t - self._sampled_at >= SAMPLE_EVERY_S

    def update(self, image: Image, t: float) -> None:
        if t == self._t:
            return
        before, self._latest, self._t = self._latest, self._shrunk(image), t
        self.moved = cv2.inRange(cv2.absdiff(self._latest, before), (0, 0, 0), (MOVED,) * 3) == 0
        self._moved_at[self.moved] = t
        if self.wants_a_sample(t):
            self._samples.append(self._latest.copy())
            self._sampled_at, self._table = t, None

    def accept(self, cells: Box) -> None:
        """Take these cells of the latest frame for the table at once, as where a card has landed."""
        for sample in (*self._samples, *([self._table.picture] if self._table else [])):
            cells.cut(sample)[:] = cells.cut(self._latest)

    def sample(self, points: Array) -> SampledPoints:
        """Return the latest frame at these points, which are given in cells."""
        table = self._table = self._table or _Table.of(self._samples)
        light = median_row(self._latest[LIGHT_SAMPLED].reshape(-1, 3) - table.grid)
        here = _at(self._latest, points) - light
        difference = cv2.transform(here - _at(table.picture, points), _OPPONENTS)
        differs = cv2.inRange(difference, LEAST_DIFFERENCE, MOST_DIFFERENCE) == 0
        has_moved = cv2.remap((self._moved_at > self._t - STILL_S).view(np.uint8), points, None, cv2.INTER_NEAREST)
        return SampledPoints(cv2.transform(here - table.colour, _OPPONENTS), difference, differs & has_moved.view(bool))


def _at(picture: Image, points: Array) -> Array:
    return cv2.remap(picture, points, None, cv2.INTER_LINEAR).astype(np.float32)


class _Table(NamedTuple):
    picture: Image
    grid: Array  # its colours at `LIGHT_SAMPLED`
    colour: Array  # the median of those

    @classmethod
    def of(cls, samples: Iterable[Image]) -> "_Table":
        ranked = list(samples)
        for done in range(len(ranked) // 2 + 1):  # half a bubble sort, of all pixels at once
            for place in range(len(ranked) - 1, done, -1):
                pair = ranked[place - 1], ranked[place]
                ranked[place - 1], ranked[place] = cv2.min(*pair), cv2.max(*pair)
        picture = ranked[len(ranked) // 2].copy()
        grid = picture[LIGHT_SAMPLED].reshape(-1, 3).astype(np.float32)
        return cls(picture, grid, median_row(grid))
