"""Estimates where one player sits from the bearings of their arm, and gives the likelihood of the next bearing.

A bearing is the direction from the pile in degrees, and grows anticlockwise. An arm comes from a shoulder, so its
bearing lies to one side of the seat or the other. A seat therefore has two unknowns: its own bearing, and the offset
of the player's usual arm. Both are estimated together on a grid, with a row for each offset and a column for each
bearing. One reach with the other arm then does not move the seat.
"""

import math
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.geometry import Array
from vision.tracking.sighting import DrawSighting, Sighting

GRID_STEP_DEGREES = 4
GRID_BEARINGS = np.arange(0, 360, GRID_STEP_DEGREES)
ARMS_KEPT = 12  # a seat is estimated from this many of its player's latest reaches

# The probability of each offset in degrees between a seat and its usual arm. Most people are right-handed.
P_ARM_OFFSET = {-27: 0.07, -18: 0.14, -9: 0.07, 9: 0.18, 18: 0.36, 27: 0.18}
P_OTHER_ARM = 0.17  # the probability that a player reaches with their other arm
ARM_SPREAD_DEGREES = 8.0  # the standard deviation of one arm's bearings
P_LEANS_OVER = 0.03  # the probability that a reach has the wider spread below, as when someone leans over
LEANING_SPREAD_DEGREES = 30.0
P_OUTLIER = 0.0015  # the probability that a precise bearing says nothing about the seat
P_OUTLIER_IF_IMPRECISE = 0.04  # the same for a bearing that has an extra spread

# Extra spreads in degrees. The draw pile lies to one side, so arms come to it from other bearings than to the pile.
UNCLEAR_PLAY_SPREAD = 4
CLEAR_DRAW_SPREAD = 15
UNCLEAR_DRAW_SPREAD = 32

_OFFSETS = np.array(list(P_ARM_OFFSET))[:, None]
_OFFSET_PRIOR = np.array(list(P_ARM_OFFSET.values()))[:, None]
_GRID_UNIT_VECTORS = np.exp(1j * np.radians(GRID_BEARINGS))


class ArmBearing(NamedTuple):
    """Where an arm came from on one reach."""

    bearing: float
    extra_spread: int = 0  # the standard deviation in degrees of any error beyond the usual one


def arm_of(sighting: Sighting | DrawSighting) -> ArmBearing | None:
    """Return the bearing of the sighting's arm with its precision, or None if no arm was seen."""
    if sighting.bearing is None:
        return None
    if isinstance(sighting, DrawSighting):
        extra_spread = CLEAR_DRAW_SPREAD if sighting.bearing_is_clear else UNCLEAR_DRAW_SPREAD
    else:
        extra_spread = 0 if sighting.bearing_is_clear else UNCLEAR_PLAY_SPREAD
    return ArmBearing(sighting.bearing, extra_spread)


def angle_between(start: float, end: float) -> float:
    """Return the shorter turn from one bearing to the other, which is negative if it is clockwise."""
    return (end - start + 180) % 360 - 180


def normal_density(angles: Array, spread: float) -> Array:
    """Return the density per degree of a normal distribution about 0, taking each angle the shorter way round."""
    shorter = (angles + 180) % 360 - 180
    return np.asarray(np.exp(-(shorter**2) / (2 * spread**2)) / (spread * math.tau**0.5))


@cache
def _likelihood_table(extra_spread: int) -> Array:
    """Return the density of an arm's bearing, with a row for each offset of the usual arm.

    Column n is for a seat that lies n degrees anticlockwise of the arm. The columns go round the table twice, so that
    one slice gives a whole turn from any start.
    """
    seat_to_arm = -np.arange(2 * 360)
    spread = math.hypot(ARM_SPREAD_DEGREES, extra_spread)
    usual_arm = normal_density(seat_to_arm - _OFFSETS, spread)
    other_arm = normal_density(seat_to_arm + _OFFSETS, spread)
    upright = (1 - P_OTHER_ARM) * usual_arm + P_OTHER_ARM * other_arm
    leaning = normal_density(seat_to_arm, math.hypot(LEANING_SPREAD_DEGREES, extra_spread))
    p_outlier = P_OUTLIER_IF_IMPRECISE if extra_spread else P_OUTLIER
    return np.asarray((1 - P_LEANS_OVER) * upright + P_LEANS_OVER * leaning + p_outlier / 360)


def _likelihood_grid(arm: ArmBearing) -> Array:
    """Return the density of this arm's bearing, for each offset and each bearing that its seat could have."""
    first = -round(arm.bearing) % 360
    return _likelihood_table(arm.extra_spread)[:, first : first + 360 : GRID_STEP_DEGREES]


class SeatPosition(NamedTuple):
    bearing: float
    spread: float  # the standard deviation in degrees


@dataclass(frozen=True, eq=False)
class SeatEstimate:
    """What one player's own arms say about their seat."""

    arms: tuple[ArmBearing, ...]
    posterior: Array  # the probability of each cell of the grid
    position: SeatPosition  # the circular mean and spread of that

    @classmethod
    def from_arms(cls, arms: tuple[ArmBearing, ...]) -> "SeatEstimate":
        prior = _OFFSET_PRIOR * np.ones(len(GRID_BEARINGS))
        weights = math.prod(map(_likelihood_grid, arms), start=prior)
        posterior = weights / weights.sum()
        mean_vector = complex(posterior.sum(axis=0) @ _GRID_UNIT_VECTORS)
        bearing = math.degrees(math.atan2(mean_vector.imag, mean_vector.real)) % 360
        spread = math.degrees((2 * max(1 - abs(mean_vector), 0)) ** 0.5)
        return cls(arms, posterior, SeatPosition(bearing, spread))

    def with_arm(self, arm: ArmBearing) -> "SeatEstimate":
        return SeatEstimate.from_arms((*self.arms, arm)[-ARMS_KEPT:])

    def rotated(self, degrees: float) -> "SeatEstimate":
        return SeatEstimate.from_arms(tuple(ArmBearing(arm.bearing + degrees, arm.extra_spread) for arm in self.arms))

    @property
    def median_arm_bearing(self) -> float:
        latest = self.arms[-1].bearing  # angles are taken from here, so that the wrap at 360 does not split them
        return (latest + median(angle_between(latest, arm.bearing) for arm in self.arms)) % 360

    def likelihood(self, arm: ArmBearing, bearing_prior: Array) -> float:
        """Return the density of this arm's bearing, relative to an arm that could come from anywhere.

        `bearing_prior` is what else is known about the seat, as a weight for each of `GRID_BEARINGS`.
        """
        weights = self.posterior * bearing_prior
        return 360 * float(np.vdot(weights, _likelihood_grid(arm)) / weights.sum())


UNSEEN_SEAT = SeatEstimate.from_arms(())
