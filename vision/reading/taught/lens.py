"""A close look, for faces that differ in little: a small suit sign, or a 3 and an 8 in a corner.

Each lesson is bent, softened and retouched until it lies on the card exactly, at twice the judge's detail. Two
lessons are then held against the card only where they differ from each other.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ...geometry import Array, Crop, Image, Quad, mapping
from .bend import Bender, moved
from .overlay import Patch, grey_of, print_of

ZOOM = 2  # times the patch's size
SOFTENINGS_PX = (0.8, 1.2, 1.8, 2.5, 3.4)  # every picture is blurred by the first, for its grain
ROUGH_BEND_PX, FINE_BEND_PX = (15, 2.0), (15, 4.0)  # a bend's window and limit, at half the patch's size and at its own
SPOT_PX = 9  # about a suit sign's lobe
USUAL_SPOT = 0.8  # the share of spots that fit better
RIM_PX, FADE_PX = 5, 8  # the table shows near the edge, so the first is left out and the next counts for less
CORNER_PX, STRAY_PX = 36, 12  # beyond the first from a corner, up to the second is left out as well
LINE_PX = 31  # a difference that runs straight for so long is a border or a frame that lies a little off
SLOPES, CURVES = ((1, 0), (0, 1)), ((2, 0), (0, 2), (1, 1))  # derivatives, by their order across and down
INK_WINDOW, COVER_WINDOW = (21, 21), (15, 15)  # in pixels; the first is wider than any stroke of an index
MOST_PALER = 1.4  # times
# In a print's contrast, squared: what differs by less is alike; by more, is covered; and what has less is blank.
GRAIN, COVER, BLANK = 0.015, 0.1, 0.1
DOUBT = 2.5  # a spot that neither lesson fits says little, so the lesser misfit counts against a lead so many times


def _halved(grey: Array) -> Array:
    return cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _softened(grey: Array, px: float) -> Array:
    return print_of(cv2.GaussianBlur(grey, (0, 0), px), 3)


@cache
def _heed(height: int, width: int) -> Array:
    """Return how much each place counts. Away from its corners a bent card's edge strays further."""
    y, x = np.ix_(*(np.minimum(np.arange(side), np.arange(side)[::-1]) for side in (height, width)))
    across, down = (
        (inward - STRAY_PX * (along / CORNER_PX - 1).clip(0, 1)).clip(0, FADE_PX) / FADE_PX
        for inward, along in ((x, y / 1.5), (y, x))
    )
    return np.asarray((across * down) ** 2, np.float32)


def _spots(difference: Array) -> Array:
    """Return the squared difference about each place, at the patch's own size."""
    for window in ((1, LINE_PX), (LINE_PX, 1)):
        difference = difference - cv2.blur(difference, window)
    return _halved(cv2.blur(difference * difference * _heed(*difference.shape), (SPOT_PX,) * 2))


@dataclass(frozen=True)
class Allowance:
    """How badly the worst spot may fit. In a rough picture every spot fits worse."""

    constant: float
    times_usual: float


@dataclass(frozen=True)
class AlignedLesson:
    """A lesson that lies on the card."""

    print: Array
    misfit: Array  # of each spot

    @property
    def worst(self) -> float:
        return float(self.misfit.max())

    def blemish(self, allowed: Allowance) -> float:
        """Return the worst spot, as a share of what is allowed."""
        rank = round(USUAL_SPOT * self.misfit.size)  # `np.percentile` is slow to load
        return self.worst / (
            allowed.constant + allowed.times_usual * float(np.partition(self.misfit, rank, None)[rank])
        )

    def lead_over(self, other: "AlignedLesson") -> float:
        """Return how much better this one fits the card where the two differ, from about -1 to 1."""
        apart = _spots(self.print - other.print)
        weights = apart * apart * apart
        weights /= weights.sum() + 1e-12
        between, own, others = (float(np.vdot(weights, spots)) for spots in (apart, self.misfit, other.misfit))
        return (others - own) / (between + DOUBT * min(own, others) + GRAIN)


class Lens:
    def __init__(self, patch: Patch, image: Image, quad: Quad) -> None:
        self._crop = Crop(patch.width * ZOOM - 2 * RIM_PX, patch.height * ZOOM - 2 * RIM_PX, -RIM_PX)
        self._to_crop = mapping(quad, self._crop.quad)
        grey = grey_of(self._crop.cut(image, quad), 1)
        self._print = _softened(grey, SOFTENINGS_PX[0])
        small = _halved(self._print)
        self._roughly, self._finely = Bender(_halved(small), *ROUGH_BEND_PX), Bender(small, *FINE_BEND_PX)
        self._softening: float | None = None

    def laid(self, picture: Image, place: Quad, quad: Quad) -> AlignedLesson:
        """Return a lesson as it would look here, given where its patch is in its picture and in the image."""
        matrix, size = self._to_crop @ mapping(place, quad), self._print.shape[::-1]
        grey = cv2.warpPerspective(grey_of(picture, 1), matrix, size, borderMode=cv2.BORDER_REPLICATE)
        small = _halved(_softened(grey, self._softening or SOFTENINGS_PX[1]))
        rough = cv2.resize(self._roughly.flow(_halved(small)), small.shape[::-1]) * 2
        laid = self._retouched(self._as_soft(moved(grey, self._finely.flow(small, rough))))
        return AlignedLesson(laid, _spots(self._print - laid))

    def _as_soft(self, grey: Array) -> Array:
        """Return the print of a lesson, as blurred as the card. The first lesson tells how blurred that is."""
        if self._softening:
            return _softened(grey, self._softening)
        best, least = grey, np.inf
        for px in SOFTENINGS_PX:
            if (apart := cv2.norm(tried := _softened(grey, px), self._print, cv2.NORM_L1)) >= least:
                break
            best, least, self._softening = tried, apart, px
        return best

    def _retouched(self, laid: Array) -> Array:
        """Take out what the two cameras did: a blur in any direction, thicker or thinner strokes, and paler ink.

        Otherwise the lesson that happened to be photographed most like the card would win.
        """
        calm, edges = cv2.GaussianBlur(laid, (0, 0), 1), cv2.magnitude(*(cv2.Sobel(laid, -1, *way) for way in SLOPES))
        blurs = [cv2.Sobel(calm, -1, *way) for way in CURVES]
        strokes = [one - cv2.blur(one, INK_WINDOW) for one in (laid * laid, edges)]
        changes, error = np.stack([laid, *blurs, *strokes]).reshape(-1, laid.size), self._print - laid
        heeded = changes * (_heed(*laid.shape) / (1 + cv2.blur(error * error, COVER_WINDOW) / COVER) ** 2).ravel()
        amounts = np.linalg.solve(heeded @ changes.T + np.eye(len(changes), dtype=np.float32), heeded @ error.ravel())
        laid = laid + (amounts @ changes).reshape(laid.shape)
        shared, own = (cv2.blur(laid * other, INK_WINDOW) + BLANK for other in (self._print, laid))
        return np.asarray(laid * (shared / own).clip(1 / MOST_PALER, MOST_PALER))
