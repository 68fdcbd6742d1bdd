"""One reach of an arm: how well it fits each player, and whose arm may have done it for whom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vision.tracking.sighting import DrawSighting, Sighting

from . import priors
from .arm_model import arm_of
from .seats import Seats

MIN_P_OWN_ARM = 0.1  # however often a player has been helped


class Actor(NamedTuple):
    """Whose arm most likely drew or played a player's card."""

    player: int | None  # None if the arm that was seen had nothing to do with the card
    likelihood: float  # of the reach, over all who may have done it


class Reach:
    """Serves one sighting. Hypotheses share their seats, so what is worked out for those is kept."""

    def __init__(self, sighting: Sighting | DrawSighting) -> None:
        self.arm = arm_of(sighting)
        self.colours = sighting.colours
        self._p_wrong_arm = priors.P_WRONG_ARM if sighting.bearing_is_clear else priors.P_WRONG_ARM_IF_UNCLEAR
        # The seats are kept in each value, so that their id cannot come to mean others.
        self._fits: dict[tuple[int, Sequence[int]], tuple[Seats, dict[int, float], float]] = {}

    def _worked_out(self, seats: Seats, players: Sequence[int]) -> tuple[Seats, dict[int, float], float]:
        key = id(seats), players
        if key not in self._fits:
            by_colours = seats.colour_likelihoods(players, self.colours)
            fits = {player: fit * seats.likelihood(player, players, self.arm) for player, fit in by_colours.items()}
            self._fits[key] = seats, fits, sum(by_colours.values()) / len(players)
        return self._fits[key]

    def fits(self, seats: Seats, players: Sequence[int]) -> dict[int, float]:
        """Return how many times likelier the reach is for each player's arm than for a stranger's from anywhere."""
        return self._worked_out(seats, players)[1]

    def fits_anyone(self, seats: Seats, players: Sequence[int]) -> float:
        """Return the same for an arm of any of the players, from anywhere."""
        return self._worked_out(seats, players)[2]

    def actor_of_draw(self, seats: Seats, players: Sequence[int], player: int, giver: int | None) -> Actor:
        """`giver` is who gave the penalty, if this draw is one."""
        helpers = {helper: seats.helping.p_draws_for(player, helper) for helper in _neighbours(players, player)}
        if giver is not None and giver != player and giver in players:
            helpers[giver] = max(helpers.get(giver, 0), seats.helping.p_penalty_is_dealt)
        return self._actor(seats, players, player, helpers)

    def actor_of_play(self, seats: Seats, players: Sequence[int], player: int) -> Actor:
        helpers = {helper: seats.helping.p_plays_for(player, helper) for helper in _neighbours(players, player)}
        return self._actor(seats, players, player, helpers)

    def _actor(self, seats: Seats, players: Sequence[int], player: int, helpers: dict[int, float]) -> Actor:
        fits = self.fits(seats, players)
        p_own_arm = max(1 - sum(helpers.values()), MIN_P_OWN_ARM)
        weights = {player: p_own_arm * fits[player]} | {helper: p * fits[helper] for helper, p in helpers.items()}
        actor = max(weights, key=weights.__getitem__)
        by_a_passing_arm = self._p_wrong_arm * sum(fits.values()) / len(fits)
        return Actor(actor if weights[actor] > by_a_passing_arm else None, sum(weights.values()) + by_a_passing_arm)


def _neighbours(players: Sequence[int], player: int) -> Iterator[int]:
    index = players.index(player)
    for neighbour in (players[index - 1], players[(index + 1) % len(players)]):
        if neighbour != player:
            yield neighbour
