"""Where each player sits, as learned from their arms. Bearings are in degrees, and turn anticlockwise.

An arm comes from a shoulder, so from one side of its seat or the other. Every place that a seat could have is weighed,
with the usual arm to either side, and so one reach with the other arm does not move it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from vision.geometry import Array, median

STEP = 4  # between the places that are weighed
SHOULDERS = {-27: 0.07, -18: 0.14, -9: 0.07, 9: 0.18, 18: 0.36, 27: 0.18}  # the usual arm's side: most are right-handed
OTHER_ARM = 0.17  # the share of reaches
REACH_DEGREES = 8.0  # how far one strays
LOOSE, LOOSE_DEGREES = 0.03, 30.0  # and a few, as when someone leans over
STRAY, BLURRED_STRAY = 0.003, 0.04  # the share of bearings that say nothing about their seat
UNEVEN = 0.2  # how far a seat strays from even spacing, as a share of that spacing
ODD_TABLE = 0.15  # the share of seats that stray three times as far
ARC_SPREAD = 0.2  # but no further than this share of the arc between their neighbours
REMEMBERED = 12  # reaches of each player

_PLACES = np.arange(0, 360, STEP)
_TOWARDS = np.exp(1j * np.radians(_PLACES))
_SIDES, _SIDE_ODDS = np.array([*SHOULDERS])[:, None], np.array([*SHOULDERS.values()])[:, None]


class ArmBearing(NamedTuple):
    bearing: float
    blur: int = 0  # how much further than usual it may stray


class Room(NamedTuple):
    """Where the other seats leave room for one."""

    bearing: int
    off: int  # how far from there it may be
    arc: int  # between its neighbours


ANYWHERE = Room(0, 10_000, 360)
Placer = Callable[[tuple[ArmBearing, ...]], tuple[float, float]]


def between(one: float, other: float) -> float:
    """Return the shorter turn from one bearing to the other."""
    return (other - one + 180) % 360 - 180


def _bell(off: Array, spread: float) -> Array:
    return np.asarray(np.exp(-(((off + 180) % 360 - 180) ** 2) / (2 * spread**2)) / (spread * math.tau**0.5))


@cache
def _strays(blur: int) -> Array:
    """Return the chance, by the degree, that an arm comes from so far short of its seat. It goes round twice."""
    off, near, far = -np.arange(720), math.hypot(REACH_DEGREES, blur), math.hypot(LOOSE_DEGREES, blur)
    arms = (1 - OTHER_ARM) * _bell(off - _SIDES, near) + OTHER_ARM * _bell(off + _SIDES, near)
    return np.asarray((1 - LOOSE) * arms + LOOSE * _bell(off, far) + (BLURRED_STRAY if blur else STRAY) / 360)


def _chances(reach: ArmBearing) -> Array:
    """Return the chance of this reach, for each usual arm and each place."""
    first = -round(reach.bearing) % 360
    return _strays(reach.blur)[:, first : first + 360 : STEP]


@lru_cache(256)
def _learned(reaches: tuple[ArmBearing, ...]) -> Array:
    odds = math.prod(map(_chances, reaches), start=_SIDE_ODDS * np.ones(len(_PLACES)))
    return np.asarray(odds / odds.sum())


@lru_cache(256)
def _place(reaches: tuple[ArmBearing, ...]) -> tuple[float, float]:
    """Return a seat's bearing, and how far off that may be."""
    mean = complex(_learned(reaches).sum(axis=0) @ _TOWARDS)
    return math.degrees(math.atan2(mean.imag, mean.real)) % 360, math.degrees((2 * max(1 - abs(mean), 0)) ** 0.5)


def _arms(reaches: tuple[ArmBearing, ...]) -> tuple[float, float]:
    """Return where a player's arms have mostly come from."""
    last = reaches[-1].bearing
    return (last + median(between(last, reach.bearing) for reach in reaches)) % 360, 0


@lru_cache(256)
def _chances_of(room: Room) -> Array:
    """However odd a table is, each seat lies between its neighbours."""
    odd = max(min(3 * room.off, ARC_SPREAD * room.arc), room.off)
    return (1 - ODD_TABLE) * _bell(_PLACES - room.bearing, room.off) + ODD_TABLE * _bell(_PLACES - room.bearing, odd)


@lru_cache(256)
def _fit(reaches: tuple[ArmBearing, ...], room: Room, reach: ArmBearing) -> float:
    odds = _learned(reaches) * _chances_of(room)
    return 360 * float(np.vdot(odds, _chances(reach)) / odds.sum())


@dataclass(frozen=True)
class Seats:
    reaches: Mapping[int, tuple[ArmBearing, ...]] = field(default_factory=dict)  # by player

    def taught(self, player: int, reach: ArmBearing) -> "Seats":
        return Seats({**self.reaches, player: (*self.reaches.get(player, ()), reach)[-REMEMBERED:]})

    def given_to(self, players: Mapping[int, int]) -> "Seats":
        """Return the seats with each of these players' in another's name."""
        return Seats({players.get(player, player): reaches for player, reaches in self.reaches.items()})

    def turned(self, degrees: float) -> "Seats":
        return Seats({
            player: tuple(ArmBearing(one.bearing + degrees, one.blur) for one in reaches)
            for player, reaches in self.reaches.items()
        })  # fmt: skip

    def _between_neighbours(self, player: int, ring: Sequence[int], place: Placer) -> Room | None:
        first = ring.index(player)
        onward = ((step, self.reaches.get(ring[(first + step) % len(ring)])) for step in range(1, len(ring)))
        if not (known := [(step, *place(reaches)) for step, reaches in onward if reaches]):
            return None
        (ahead, left, left_off), (round_to, right, right_off) = known[0], known[-1]
        behind, arc = len(ring) - round_to, (right - left) % 360 or 360
        uneven = UNEVEN * 360 / len(ring) * (ahead * behind / (ahead + behind)) ** 0.5
        off = math.hypot(uneven, (left_off + right_off) / 2, STEP)
        return Room(round(right - arc * behind / (ahead + behind)) % 360, round(off), round(arc))

    def bearing_of(self, player: int, ring: Sequence[int]) -> float | None:
        place = _arms(self.reaches[player]) if player in self.reaches else self._between_neighbours(player, ring, _arms)
        return place[0] if place else None

    def fit(self, player: int, ring: Sequence[int], reach: ArmBearing | None) -> float:
        """Return how many times likelier this player's arm is to come from there than from anywhere."""
        if not reach:
            return 1
        return _fit(self.reaches.get(player, ()), self._between_neighbours(player, ring, _place) or ANYWHERE, reach)

    def nearest(self, ring: Sequence[int], reach: ArmBearing) -> int:
        return max(ring, key=lambda player: self.fit(player, ring, reach))
