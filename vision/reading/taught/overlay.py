"""Laying a lesson over a crop, pixel on pixel, so that the judge need only look at what then differs.

A face is a fixed print, so what is left after place, slant and light are taken out is cover, glare, or another face.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...geometry import CARD, INDEX_MM, Array, Crop, Image, Quad, project, rectangle, whites_of
from .bend import Bender, moved

MARGIN_PX = 8  # around a crop, for the lesson to slide into
RIM_PX = 1  # at the size at which crops are aligned
MOST_STEPS, SETTLED_PX = 6, 0.15
FAR_PX, OTHER_ZOOM = 0.002, 0.03  # what a start costs in correlation: for its distance squared, and for another size
SLIDE_COSTS = FAR_PX * ((np.indices((2 * MARGIN_PX + 1,) * 2) - MARGIN_PX) ** 2).sum(0)
DETAIL_PX, CONTRAST_PX = 7, 15  # at the size at which crops are aligned: what is wider than the first is light
STIFFNESS = (0.01, 0.01, 0.002, 0.01, 0.01, 0.002, 0.03, 0.03)  # how far a find's own stretch, place and slant count
STRIDE = 1.4  # times the computed step, which falls short in a blurred crop
BEND_PX = (15, 2.0)  # its window and its limit
PLANES = 10
NO_WARP = np.eye(3)


@dataclass(frozen=True)
class Patch:
    """A part of a card that is compared, at about 1.45 pixels to the millimetre."""

    part: Quad  # in millimetres
    width: int
    height: int
    shrink: int  # for aligning
    zooms: tuple[float, ...] = ()  # the sizes at which it is searched for first, if a cut may be far off

    @cached_property
    def lesson(self) -> Crop:
        return Crop(self.width, self.height, 0)

    @cached_property
    def crop(self) -> Crop:
        return Crop(self.width + 2 * MARGIN_PX, self.height + 2 * MARGIN_PX, MARGIN_PX)


FACE = Patch(CARD, 80, 128, 2)
# A playing card's suit stands below its index. With no edge to go by, a large index is taken for a large card's.
CORNER = Patch(rectangle(INDEX_MM, 1.25 * INDEX_MM), 32, 40, 1, (1, 0.88, 1.14))


def grey_of(image: Image, shrink: int) -> Array:
    grey = cv2.transform(image.astype(np.float32), np.full((1, 3), 1 / 3))
    if shrink > 1:
        grey = cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return grey


def print_of(grey: Array, times: int = 1) -> Array:
    """Return the detail, at even contrast whatever the shade and the glare. A blank stays blank."""
    detail = grey - cv2.blur(grey, (DETAIL_PX * times | 1,) * 2)
    energy = cv2.blur(detail * detail, (CONTRAST_PX * times | 1,) * 2)
    return np.asarray(detail / np.sqrt(energy + (0.2 * cv2.mean(energy)[0] + 1)))


def _coarse_print(grey: Array, rim: int = 0) -> Array:
    """The rim is drawn out from within, since a bright table that shows there would pass for a dark card's frame."""
    inner = grey[rim : len(grey) - rim, rim : grey.shape[1] - rim]
    return print_of(cv2.GaussianBlur(cv2.copyMakeBorder(inner, rim, rim, rim, rim, cv2.BORDER_REPLICATE), (3, 3), 0))


def _from_unit(width: int, height: int, margin: float, shrink: int = 1) -> Array:
    """Return the matrix to a crop's pixels from a plane in which the patch is centred, and 2 wide."""
    half, x, y = width / 2 / shrink, (width / 2 + margin) / shrink - 0.5, (height / 2 + margin) / shrink - 0.5
    return np.array([(half, 0, x), (0, half, y), (0, 0, 1)])


def _warped(image: Array, matrix: Array, like: Array) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, matrix, like.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)


def tint(planes: Array) -> float:
    """Return by how much one spot's colour is further off than the light explains, as a share of white."""
    difference = planes[3:6, 4:-4, 4:-4] / 4
    spots = np.max([np.abs(cv2.blur(plane, (5, 5))) for plane in difference - difference.mean(0)], axis=0)
    return float(spots.max() - 2 * np.percentile(spots, 90))


class Underlay:
    """A crop, made ready once for all the lessons that are laid over it."""

    def __init__(self, patch: Patch, image: Image) -> None:
        self.image, self.grey = image, grey_of(image, patch.shrink)
        size, whole = self.grey.shape[::-1], _coarse_print(self.grey) if patch.zooms else self.grey
        middle = (size[0] - 1) / 2, (size[1] - 1) / 2
        self.zoomed = [cv2.warpAffine(whole, cv2.getRotationMatrix2D(middle, 0, 1 / by), size) for by in patch.zooms]


class Overlay:
    """One lesson's patch, made ready."""

    def __init__(self, patch: Patch, picture: Image) -> None:
        self._patch, size = patch, (patch.width, patch.height)
        white = np.array(whites_of(picture), np.float32)
        self._white = np.maximum(white, max(white.max() / 3, 24))
        self._colors = np.ascontiguousarray(picture.transpose(2, 0, 1)) / self._white[:, None, None]
        self._fine = print_of(grey_of(picture, 1), patch.shrink)
        self._coarse = _coarse_print(grey_of(picture, patch.shrink), RIM_PX)
        self._bender = Bender(self._coarse, *BEND_PX) if patch is FACE else None  # a corner is too small to bend
        self._to_small, self._to_large = (_from_unit(*size, MARGIN_PX, shrink) for shrink in (patch.shrink, 1))
        self._from_small, self._from_large = (np.linalg.inv(_from_unit(*size, 0, by)) for by in (patch.shrink, 1))
        # How the print changes with each of a homography's eight numbers.
        half = patch.width / 2 / patch.shrink
        rows, columns = self._coarse.shape
        y, x = (np.indices((rows, columns), np.float32) + 0.5) / half
        x, y = x - 1, y - rows / columns
        down, across = (slope * half for slope in np.gradient(self._coarse))
        outward = across * x + down * y
        slopes = [across * x, across * y, across, down * x, down * y, down, -outward * x, -outward * y]
        self._slopes = np.stack(slopes).reshape(8, -1)
        self._stiffness = np.diag(STIFFNESS) * (float((self._slopes[[2, 5]] ** 2).sum()) / 2 + 1)

    def _start(self, crop: Underlay) -> Array:
        """Return the warp that fits best of those that only slide and zoom. The steps after it reach about 2 mm."""
        start, best = NO_WARP, -np.inf
        for zoom, zoomed in zip(self._patch.zooms, crop.zoomed, strict=True):
            fits = cv2.matchTemplate(zoomed, self._coarse, cv2.TM_CCORR_NORMED)
            _, fit, _, place = cv2.minMaxLoc(fits - SLIDE_COSTS)
            if (fit := fit - OTHER_ZOOM * (zoom != 1)) > best:
                across, down = zoom * (np.array(place) - MARGIN_PX) / self._to_small[0, 0]
                start, best = np.array([(zoom, 0, across), (0, zoom, down), (0, 0, 1)]), fit
        return start

    def _aligned(self, crop: Underlay) -> tuple[Array, Array]:
        """Return the warp from the lesson to the crop, and how far each place agrees. What does not is not heeded."""
        warp = start = self._start(crop)
        for _ in range(MOST_STEPS):
            seen = _warped(crop.grey, self._to_small @ warp @ self._from_small, self._coarse)
            error = _coarse_print(seen, RIM_PX) - self._coarse
            agreeing = 1 / (1 + 3 * cv2.blur(error * error, (7, 7))) ** 2
            weighted = self._slopes * (agreeing.ravel() / cv2.mean(agreeing)[0])
            pull = weighted @ error.ravel() + self._stiffness @ (warp - start).ravel()[:8]
            step = STRIDE * cv2.solve(weighted @ self._slopes.T + self._stiffness, pull[:, None])[1].ravel()
            warp = warp @ cv2.invert(np.array([*step.clip(-0.15, 0.15), 0]).reshape(3, 3) + NO_WARP)[1]
            warp /= warp[2, 2]
            if np.abs(step).max() * self._to_small[0, 0] < SETTLED_PX:
                break
        return warp, agreeing

    def place_in(self, crop: Underlay) -> Quad:
        """Return where in the crop the lesson's patch lies."""
        return project(self._to_large @ self._aligned(crop)[0] @ self._from_large, self._patch.lesson.quad)

    def over(self, crop: Underlay) -> tuple[Array, Quad]:
        """Return the planes that the judge sees, and where in the crop the lesson's patch lies."""
        warp, agreeing = self._aligned(crop)
        matrix = self._to_large @ warp @ self._from_large
        seen = _warped(crop.image, matrix, self._fine)
        if self._bender:
            seen = moved(seen, self._bender.flow(_coarse_print(grey_of(seen, self._patch.shrink), RIM_PX)))
        colors = np.ascontiguousarray(seen.transpose(2, 0, 1), np.float32)
        heeded = self._colors * cv2.resize(agreeing, self._fine.shape[::-1])
        lamp = (np.einsum("cyx,cyx->c", heeded, colors) + 1) / (np.einsum("cyx,cyx->c", heeded, self._colors) + 1)
        colors = np.minimum(colors / np.maximum(lamp, lamp.max() / 8)[:, None, None], 2)
        blue, green, red = np.log(lamp / self._white)
        planes = np.empty((PLANES, *self._fine.shape), np.float32)
        planes[:3], planes[3:6] = 2 * self._colors - 1, 4 * (colors - self._colors)
        planes[6], planes[7] = self._fine, print_of(grey_of(seen, 1), self._patch.shrink) - self._fine
        planes[8], planes[9] = np.clip((red - blue, 3 * (green - (2 * red + blue) / 3)), -3, 3)
        return planes, project(matrix, self._patch.lesson.quad)
