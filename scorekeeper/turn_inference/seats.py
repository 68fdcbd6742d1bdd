"""Where all the players sit, and what else tells their arms apart.

Each player's own arms give an estimate of their seat (see `arm_model`). The other seats add a prior, because players
sit in their order of play. So even a seat that has not been seen yet has a place between its neighbours. Most often
it is evenly between them, but on a sofa or a bench it can be anywhere there. Neighbours' arms come from much the same
direction, so their `looks` are kept too, and who does the `helping`. Wherever a method takes `players`, they are in
clockwise order.
"""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vision.geometry import Array
from vision.tracking.observation import ArmColours

from .arm_model import (
    GRID_BEARINGS,
    GRID_STEP_DEGREES,
    UNSEEN_SEAT,
    ArmBearing,
    SeatEstimate,
    SeatPosition,
    normal_density,
)
from .helping import Helping
from .looks import ArmLook, colour_likelihoods

SPACING_SPREAD = 0.2  # the standard deviation of a seat from even spacing, as a share of that spacing
P_UNEVEN_SEAT = 0.2  # the probability that a seat is just somewhere between its neighbours
ELBOW_ROOM_DEGREES = 35  # no two seats are nearer than this
P_SEAT_OUT_OF_PLACE = 0.01  # the probability that it does not even seem to lie between them
PRIORS_CACHED = 4096


class SeatPrior(NamedTuple):
    """Where the other seats suggest that a seat is, in degrees."""

    bearing: int
    spread: int  # the standard deviation
    first: int  # the bearing at which the room for it begins
    room: int  # how far that goes on, anticlockwise


@lru_cache(PRIORS_CACHED)
def _densities(prior: SeatPrior) -> Array:
    """Return the density at each of `GRID_BEARINGS`."""
    even = normal_density(GRID_BEARINGS - prior.bearing, prior.spread)
    uneven = ((GRID_BEARINGS - prior.first) % 360 <= prior.room) / prior.room
    return np.asarray((1 - P_UNEVEN_SEAT) * even + P_UNEVEN_SEAT * uneven + P_SEAT_OUT_OF_PLACE / 360)


ANYWHERE = SeatPrior(bearing=0, spread=10_000, first=0, room=360)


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
    elbow_room = min(ELBOW_ROOM_DEGREES, arc / (steps_across + 1))
    first, room = left.bearing + steps_left * elbow_room, max(arc - steps_across * elbow_room, ELBOW_ROOM_DEGREES)
    return SeatPrior(round(bearing) % 360, round(spread), round(first) % 360, round(room))


@dataclass(frozen=True)
class Seats:
    estimates: Mapping[int, SeatEstimate] = field(default_factory=dict)  # for each player whose arm has been seen
    looks: Mapping[int, ArmLook] = field(default_factory=dict)
    helping: Helping = field(default_factory=Helping)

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
        return replace(self, estimates={**self.estimates, player: self._estimate(player).with_arm(arm)})

    def with_colours(self, player: int, colours: ArmColours) -> "Seats":
        return replace(self, looks={**self.looks, player: self.looks.get(player, ArmLook()).with_colours(colours)})

    def reassigned(self, new_owners: Mapping[int, int]) -> "Seats":
        """Return the seats after learning that each key in `new_owners` is really its value."""
        looks = {new_owners.get(player, player): look for player, look in self.looks.items()}
        return Seats(self.with_places_changed(new_owners).estimates, looks, self.helping.reassigned(new_owners))

    def with_places_changed(self, new_owners: Mapping[int, int]) -> "Seats":
        """Return the seats with that of each key in `new_owners` given to its value. Everyone keeps their look."""
        return replace(self, estimates={new_owners.get(owner, owner): seat for owner, seat in self.estimates.items()})

    def without_looks(self, players: Container[int]) -> "Seats":
        return replace(self, looks={player: look for player, look in self.looks.items() if player not in players})

    def rotated(self, degrees: float) -> "Seats":
        return replace(self, estimates={player: seat.rotated(degrees) for player, seat in self.estimates.items()})

    def bearing_of(self, player: int, players: Sequence[int]) -> float | None:
        """Return where to show the player on a screen, or None if no seat is known.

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
        return self._estimate(player).likelihood(arm, _densities(prior))

    def colour_likelihoods(self, players: Sequence[int], colours: ArmColours) -> dict[int, float]:
        """Return how many times likelier these colours are for each player than for a stranger."""
        looks = [self.looks.get(player, ArmLook()) for player in players]
        return dict(zip(players, colour_likelihoods(looks, colours), strict=True))

    def likeliest_player(self, players: Sequence[int], arm: ArmBearing) -> int:
        return max(players, key=lambda player: self.likelihood(player, players, arm))
