"""Where each player sits, as learned from their arms. Bearings are in degrees, and turn anticlockwise."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, median

REACH_DEGREES = 16.0  # how far a first reach strays from its seat
ARMS = ((0.8, 9.0), (0.2, 26.0))  # the share of reaches, and how far they stray: with the usual arm, and otherwise
UNEVEN = 0.22  # how far a seat strays from even spacing, as a share of that spacing
STRAY = 0.00001  # the chance, by the degree, of a bearing that says nothing about its seat
REMEMBERED = 12  # reaches of each player


def between(one: float, other: float) -> float:
    """Return the shorter turn from one bearing to the other."""
    return (other - one + 180) % 360 - 180


@dataclass(frozen=True)
class Seats:
    reaches: Mapping[int, tuple[float, ...]] = field(default_factory=dict)  # by player

    def taught(self, player: int, bearing: float) -> "Seats":
        return Seats({**self.reaches, player: (*self.reaches.get(player, ()), bearing)[-REMEMBERED:]})

    def given_to(self, players: Mapping[int, int]) -> "Seats":
        """Return the seats with each of these players' in another's name."""
        return Seats({players.get(player, player): bearings for player, bearings in self.reaches.items()})

    def turned(self, degrees: float) -> "Seats":
        return Seats({player: tuple(one + degrees for one in bearings) for player, bearings in self.reaches.items()})

    def bearing_of(self, player: int) -> float | None:
        """Return the median, which is the usual arm's."""
        bearings = self.reaches.get(player)
        return (bearings[-1] + median(between(bearings[-1], one) for one in bearings)) % 360 if bearings else None

    def place_of(self, player: int, ring: Sequence[int]) -> tuple[float, float] | None:
        """Return a seat's bearing and how far off that may be. One not seen yet lies evenly between its neighbours."""
        if (bearing := self.bearing_of(player)) is not None:
            return bearing, REACH_DEGREES / len(self.reaches[player]) ** 0.5
        first = ring.index(player)
        onward = (self.bearing_of(ring[(first + step) % len(ring)]) for step in range(len(ring)))
        known = [(step, bearing) for step, bearing in enumerate(onward) if bearing is not None]
        if not known:
            return None
        (ahead, left), (round_to, right) = known[0], known[-1]
        behind, arc = len(ring) - round_to, (right - left) % 360 or 360
        uneven = UNEVEN * 360 / len(ring) * (ahead * behind / (ahead + behind)) ** 0.5
        return (right - arc * behind / (ahead + behind)) % 360, math.hypot(uneven, 0.8 * REACH_DEGREES)

    def likelihood(self, player: int, ring: Sequence[int], bearing: float | None, blur: float = 0) -> float:
        """Return the chance, by the degree, that this player's arm comes from there."""
        if bearing is None or not (place := self.place_of(player, ring)):
            return 1 / 360
        off, spreads = between(place[0], bearing), ((share, math.hypot(stray, place[1], blur)) for share, stray in ARMS)
        return sum(share * NormalDist(0, spread).pdf(off) for share, spread in spreads) + STRAY

    def nearest(self, ring: Sequence[int], bearing: float) -> int:
        return max(ring, key=lambda player: self.likelihood(player, ring, bearing))
