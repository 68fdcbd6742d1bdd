"""Where all the players sit.

Each player's own arms give an estimate of their seat (see `arm_model`). The other seats add a prior, because players
sit in their order of play and about evenly spaced. So even a seat that has not been seen yet has a place, evenly
between its neighbours. Wherever a method takes `players`, they are in clockwise order.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vision.geometry import Array

from .arm_model import (
    GRID_BEARINGS,
    GRID_STEP_DEGREES,
    UNSEEN_SEAT,
    ArmBearing,
    SeatEstimate,
    SeatPosition,
    normal_density,
)

SPACING_SPREAD = 0.2  # the standard deviation of a seat from even spacing, as a share of that spacing
P_UNEVEN_SEAT = 0.15  # the probability that a seat has a wider spread than that
UNEVEN_SPREAD_FACTOR = 3  # how many times wider
MAX_UNEVEN_SPREAD = 0.2  # its limit as a share of the arc between the neighbours, since a seat stays between them


class SeatPrior(NamedTuple):
    """Where the other seats suggest that a seat is, in degrees."""

    bearing: int
    spread: int  # the standard deviation
    arc: int  # the angle between the nearest known seats on its two sides

    def densities(self) -> Array:
        """Return the density at each of `GRID_BEARINGS`."""
        uneven_spread = max(min(UNEVEN_SPREAD_FACTOR * self.spread, MAX_UNEVEN_SPREAD * self.arc), self.spread)
        even = normal_density(GRID_BEARINGS - self.bearing, self.spread)
        uneven = normal_density(GRID_BEARINGS - self.bearing, uneven_spread)
        return (1 - P_UNEVEN_SEAT) * even + P_UNEVEN_SEAT * uneven


ANYWHERE = SeatPrior(bearing=0, spread=10_000, arc=360)


def _prior_from_neighbours(player: int, players: Sequence[int], known: Mapping[int, SeatPosition]) -> SeatPrior | None:
    """Interpolate between the nearest known seats on the player's two sides. Return None if no other seat is known."""
    count = len(players)
    index = players.index(player)
    clockwise = [players[(index + steps) % count] for steps in range(count)]
    steps_to_known = [steps for steps in range(1, count) if clockwise[steps] in known]
    if not steps_to_known:
        return None
    left = known[clockwise[steps_to_known[0]]]
    right = known[clockwise[steps_to_known[-1]]]
    steps_left = steps_to_known[0]
    steps_right = count - steps_to_known[-1]
    steps_across = steps_left + steps_right

    arc = (right.bearing - left.bearing) % 360 or 360  # a lone known seat is the neighbour on both sides
    bearing = right.bearing - arc * steps_right / steps_across
    # Uneven spacing adds up with each step, so a seat is least certain halfway between the two.
    spacing_spread = SPACING_SPREAD * 360 / count * (steps_left * steps_right / steps_across) ** 0.5
    spread = math.hypot(spacing_spread, (left.spread + right.spread) / 2, GRID_STEP_DEGREES)
    return SeatPrior(round(bearing) % 360, round(spread), round(arc))


@dataclass(frozen=True)
class Seats:
    estimates: Mapping[int, SeatEstimate] = field(default_factory=dict)  # for each player whose arm has been seen

    @property
    def any_seen(self) -> bool:
        return bool(self.estimates)

    def arms_seen(self, player: int) -> int:
        """Return how many reaches the player's seat is estimated from."""
        return len(self._estimate(player).arms)

    def _estimate(self, player: int) -> SeatEstimate:
        return self.estimates.get(player, UNSEEN_SEAT)

    def with_arm(self, player: int, arm: ArmBearing) -> "Seats":
        """Return the seats after learning that this arm was the player's."""
        return Seats({**self.estimates, player: self._estimate(player).with_arm(arm)})

    def reassigned(self, new_owners: Mapping[int, int]) -> "Seats":
        """Return the seats with that of each key in `new_owners` given to its value."""
        return Seats({new_owners.get(player, player): seat for player, seat in self.estimates.items()})

    def rotated(self, degrees: float) -> "Seats":
        return Seats({player: seat.rotated(degrees) for player, seat in self.estimates.items()})

    def bearing_of(self, player: int, players: Sequence[int]) -> float | None:
        """Return where to show the player on a screen, or None if no seat is known. `ring` is the players, clockwise.

        That is where their arms have mostly come from, or else a place between their neighbours.
        """
        known = {other: SeatPosition(seat.median_arm_bearing, spread=0) for other, seat in self.estimates.items()}
        if player in known:
            return known[player].bearing
        prior = _prior_from_neighbours(player, players, known)
        return prior.bearing if prior else None

    def likelihood(self, player: int, players: Sequence[int], arm: ArmBearing | None) -> float:
        """Return how many times likelier this bearing is for the player's arm than for an arm from anywhere."""
        if arm is None:
            return 1
        known = {other: seat.position for other, seat in self.estimates.items()}
        prior = _prior_from_neighbours(player, players, known) or ANYWHERE
        return self._estimate(player).likelihood(arm, prior.densities())

    def likeliest_player(self, players: Sequence[int], arm: ArmBearing) -> int:
        return max(players, key=lambda player: self.likelihood(player, players, arm))
