"""A close comparison of a card with lessons, for faces that differ in little: a small suit sign, or a 3 and an 8.

No network is used. A `CloseUp` holds the card's detail image at twice the judge's resolution. Each lesson is warped
and blurred until it lies on that exactly. What still differs is its difference map: the squared difference,
averaged over a spot about as large as the lobe of a suit sign. The map is used in two ways. Its worst spot says whether
a lesson fits everywhere. And two lessons are compared by their maps, only at the places where they differ from each
other.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ...geometry import Array, Crop, Image, Quad, mapping
from .detail import detail_image, to_grey
from .optical_flow import FlowEstimator, warp_by_flow
from .overlay import Patch

ZOOM = 2  # times the patch's size
DETAIL_SCALE = 3
BLURS_PX = (0.8, 1.2, 1.8, 2.5, 3.4)  # those that are tried on a lesson; the card gets the first, against its noise
# Optical flow is estimated at half the patch's size, and then refined at the patch's own size.
FLOW_WINDOW_PX = 15
MAX_COARSE_FLOW_PX, MAX_FINE_FLOW_PX = 2.0, 4.0

SPOT_PX = 9
TYPICAL_SPOT_QUANTILE = 0.8
LINE_PX = 31  # a difference that runs straight for so long is only a border or a frame that lies a little off

# The table may show near the edge, so a rim is left out, and the weights fade in beyond it. A bent card's edge strays
# further away from its corners, so up to `BOW_PX` more are left out beyond `CORNER_PX` from a corner.
RIM_PX = 5
FADE_PX = 8
BOW_PX = 12
CORNER_PX = 36

NOISE_LEVEL = 0.015  # a smaller squared difference between detail images is noise
SHARED_ERROR_WEIGHT = 2.5  # a spot that neither lesson fits says little, so the smaller error weakens an advantage


def _halve(grey: Array) -> Array:
    return cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _blurred_detail(grey: Array, blur_px: float) -> Array:
    return detail_image(cv2.GaussianBlur(grey, (0, 0), blur_px), DETAIL_SCALE)


def _fade_in(from_side: Array, from_corner: Array) -> Array:
    left_out = BOW_PX * (from_corner / CORNER_PX - 1).clip(0, 1)
    return np.asarray((from_side - left_out).clip(0, FADE_PX) / FADE_PX)


def _edge_weights(height: int, width: int) -> Array:
    """Return how much each pixel counts: 1 in the middle, and falling to 0 at the edges."""
    # These are the distances from the nearer side.
    y, x = np.ix_(*(np.minimum(np.arange(side), np.arange(side)[::-1]) for side in (height, width)))
    return np.asarray((_fade_in(x, y / 1.5) * _fade_in(y, x)) ** 2, np.float32)


def _difference_map(a: Array, b: Array, edge_weights: Array) -> Array:
    """Return the mean squared difference of two detail images around each place, at the patch's own size."""
    difference = a - b
    for line in ((1, LINE_PX), (LINE_PX, 1)):
        difference = difference - cv2.blur(difference, line)
    return _halve(cv2.blur(difference * difference * edge_weights, (SPOT_PX, SPOT_PX)))


@dataclass(frozen=True)
class Tolerance:
    """How large the worst spot of a difference map may be. It grows with the typical spot, as in a noisy picture."""

    constant: float
    times_typical: float


@dataclass(frozen=True)
class AlignedLesson:
    """A lesson that has been made to lie on the card."""

    detail: Array
    difference_map: Array  # against the card

    @property
    def worst_spot(self) -> float:
        return float(self.difference_map.max())

    def mismatch(self, tolerance: Tolerance) -> float:
        """Return the worst spot as a multiple of what is tolerated, so that up to 1 is a fit."""
        typical = float(np.quantile(self.difference_map, TYPICAL_SPOT_QUANTILE, method="higher"))
        return self.worst_spot / (tolerance.constant + tolerance.times_typical * typical)


class CloseUp:
    """The patch of a card that lies at `quad` in the image, prepared for a close comparison with lessons."""

    def __init__(self, patch: Patch, image: Image, quad: Quad) -> None:
        crop = Crop(patch.width * ZOOM - 2 * RIM_PX, patch.height * ZOOM - 2 * RIM_PX, -RIM_PX)
        self._from_image = mapping(quad, crop.quad)
        self._detail = _blurred_detail(to_grey(crop.cut(image, quad)), BLURS_PX[0])
        self._edge_weights = _edge_weights(crop.height, crop.width)
        half_size = _halve(self._detail)
        self._coarse_flow = FlowEstimator(_halve(half_size), FLOW_WINDOW_PX, MAX_COARSE_FLOW_PX)
        self._fine_flow = FlowEstimator(half_size, FLOW_WINDOW_PX, MAX_FINE_FLOW_PX)
        # How blurred the card is. It is estimated with the first lesson, and all its rivals are then blurred alike.
        self._blur_px: float | None = None

    def align(self, picture: Image, quad_in_picture: Quad, quad_in_image: Quad) -> AlignedLesson:
        """Lay a lesson on the card, given where its patch is in its own picture and where that lies in the image."""
        homography = self._from_image @ mapping(quad_in_picture, quad_in_image)
        size = self._detail.shape[::-1]
        grey = cv2.warpPerspective(to_grey(picture), homography, size, borderMode=cv2.BORDER_REPLICATE)

        half_size = _halve(_blurred_detail(grey, self._blur_px or BLURS_PX[1]))
        coarse_flow = cv2.resize(self._coarse_flow.estimate(_halve(half_size)), half_size.shape[::-1]) * 2
        grey = warp_by_flow(grey, self._fine_flow.estimate(half_size, coarse_flow))

        if self._blur_px is None:
            self._blur_px = self._estimate_blur(grey)
        detail = _blurred_detail(grey, self._blur_px)
        return AlignedLesson(detail, _difference_map(self._detail, detail, self._edge_weights))

    def advantage(self, lesson: AlignedLesson, rival: AlignedLesson) -> float:
        """Return how much better a lesson fits the card than its rival, where the two differ, from about -1 to 1."""
        between = _difference_map(lesson.detail, rival.detail, self._edge_weights)
        weights = between * between * between
        weights /= weights.sum() + 1e-12
        separation = float(np.vdot(weights, between))
        error = float(np.vdot(weights, lesson.difference_map))
        rival_error = float(np.vdot(weights, rival.difference_map))
        return (rival_error - error) / (separation + SHARED_ERROR_WEIGHT * min(error, rival_error) + NOISE_LEVEL)

    def _estimate_blur(self, grey: Array) -> float:
        """Blur a lesson more and more for as long as that brings it closer to the card, and return the best blur."""
        best_px, least_error = BLURS_PX[0], np.inf
        for blur_px in BLURS_PX:
            error = cv2.norm(_blurred_detail(grey, blur_px), self._detail, cv2.NORM_L1)
            if error >= least_error:
                break
            best_px, least_error = blur_px, error
        return best_px
