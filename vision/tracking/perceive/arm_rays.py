"""Follows an arm outwards from a pile, along rays that fan out from the pile's middle.

The ray that is most filled with foreground runs along the arm. The rays opposite it show whether the hand stops at the
pile or reaches on past it. The colours of the hand and the sleeve are read along the arm, at fixed distances from the
fingertips. Distances are in card lengths, and a hand is about two of them long.
"""

import cmath
import math

import cv2
import numpy as np

from ...geometry import Array
from ..observation import ArmColours, ArmOutline, Colour
from .background import Background, SampledPoints, median_row

RAYS = 36
STEP, STEPS = 0.2, 26  # between the points of a ray, and how many it has


def _steps(start: float, stop: float) -> slice:
    return slice(round(start / STEP), round(stop / STEP))


PILE = _steps(0, 0.4)
FOREARM = _steps(0.8, 3.0)
HAND, SLEEVE = (0.6, 1.3), (2.3, 5.0)  # from the tip. The fingers are left out, because they may hold a card.
FURTHEST_TIP = 3.0  # from which a card is thrown
FURTHEST_TIP_ON_THE_PILE = 0.5
OPPOSITE_RAYS = np.arange(-6, 7) + RAYS // 2
ARM_RAYS = np.arange(-1, 2)  # about the arm's own
NEARBY_RAYS = np.arange(-2, 3)  # about the bearing that the hands network gives
MIN_FILLED = 0.5  # the share of a ray that an arm fills
TIP_POINTS = 5  # in a row
MIN_POINTS = 4  # for a colour

_ANGLES = np.arange(RAYS) * math.tau / RAYS
_RADII = (np.arange(STEPS) + 0.5) * STEP
_POINTS = np.stack([np.outer(np.cos(_ANGLES), _RADII), -np.outer(np.sin(_ANGLES), _RADII)], -1).astype(np.float32)
_SMOOTHING = sum(np.roll(np.eye(RAYS), shift, 0) for shift in ARM_RAYS)


class Rays:
    """The rays about one place on the table."""

    def __init__(self, background: Background, middle: Array, to_pixels: Array) -> None:
        self.middle, self.to_pixels = middle, to_pixels
        self._to_table = np.linalg.inv(to_pixels)
        self._background = background
        cell_px = background.cell_px
        self._points = cv2.transform(_POINTS, np.column_stack([to_pixels, middle - cell_px / 2]) / cell_px)
        in_view = ((self._points > -0.5) & (self._points < np.array(background.size) - 1)).all(axis=2)
        self._forearm_in_view = np.maximum(in_view[:, FOREARM].sum(axis=1), MIN_POINTS)

    def colours_towards(self, bearing: complex, covers_the_pile: bool) -> ArmColours:
        """Return the colours of the arm that comes from about that bearing, even if it stops short of the pile.

        If it covers the pile and yet seems to stop short, its hand does not show, and a sleeve would pass for that.
        """
        rays = (round(cmath.phase(bearing) / math.tau * RAYS) + NEARBY_RAYS) % RAYS
        sampled = self._background.sample(self._points[rays])
        across = sampled.is_foreground.sum(axis=0)
        # Specks of noise are short, so the tip is where the foreground begins to run on.
        runs_on = np.convolve(across > 0, np.ones(TIP_POINTS), "valid") == TIP_POINTS
        tip = int(runs_on.argmax())
        if not runs_on[tip] or tip * STEP > (FURTHEST_TIP_ON_THE_PILE if covers_the_pile else FURTHEST_TIP):
            return ArmColours()
        return _colours(sampled, tip * STEP)

    def arm_over_the_middle(self) -> ArmOutline | None:
        sampled = self._background.sample(self._points)
        filled = sampled.is_foreground[:, FOREARM].sum(axis=1) / self._forearm_in_view
        ray = int((_SMOOTHING @ filled).argmax())
        if filled[ray] <= MIN_FILLED:
            return None
        beyond = sampled.is_foreground[(ray + OPPOSITE_RAYS) % RAYS, PILE.stop :]
        rays = (ray + NEARBY_RAYS) % RAYS
        return ArmOutline(
            bearing=cmath.rect(1, _ANGLES[ray]),
            covers=float(sampled.is_foreground[:, PILE].mean()),
            overshoot=(PILE.stop + int(beyond.cumprod(axis=1).sum(axis=1).max())) * STEP,
            colours=_colours(sampled.rows(rays), tip=0),
        )

    def place_of(self, point: Array) -> complex:
        """Return where a point of the picture lies on the table, with the axes of a bearing."""
        right, down = self._to_table @ (point - self.middle)
        return complex(right, -down)


def _colours(sampled: SampledPoints, tip: float) -> ArmColours:
    hand, sleeve = (np.s_[:, _steps(tip + start, tip + stop)] for start, stop in (HAND, SLEEVE))
    return ArmColours(_hand_colour(sampled, hand), _sleeve_colour(sampled, sleeve))


def _hand_colour(sampled: SampledPoints, part: tuple[slice, slice]) -> Colour | None:
    """Return a median, since a card or a cuff may get in among the points."""
    colours = sampled.colours[part][sampled.is_foreground[part]]
    return _as_colour(median_row(colours)) if len(colours) >= MIN_POINTS else None


def _sleeve_colour(sampled: SampledPoints, part: tuple[slice, slice]) -> Colour | None:
    """Return a mean, since a sleeve may be striped. A point at its edge is partly table, and so counts for less."""
    is_arm = sampled.is_foreground[part]
    weights = np.abs(sampled.differences[part][is_arm]).sum(axis=1)
    return _as_colour(weights @ sampled.colours[part][is_arm] / weights.sum()) if len(weights) >= MIN_POINTS else None


def _as_colour(channels: Array) -> Colour:
    lightness, redness, yellowness = channels.tolist()
    return lightness, redness, yellowness
