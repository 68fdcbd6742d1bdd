"""Notices that two players have changed places, because each one's colours now come from the other's seat.

One odd arm proves nothing: it may be a shadow, or someone may have put on a jumper. So it only makes the pair
*suspected*, and names are guesses for as long as that lasts. The change is *certain* once both seats have shown the
other's colours. People mostly move between rounds, so less is needed until either seat has shown its owner.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .looks import ArmLook
from .reach import Reach
from .seats import Seats

# Evidence is the logarithm of a likelihood ratio.
MOST_FROM_ONE_ARM = math.log(30)
WORTH_NOTING = math.log(4)
TO_SUSPECT = math.log(10)
TO_BE_CERTAIN = math.log(250)
FROM_EACH_SEAT = math.log(10)
MORE_DURING_A_ROUND = math.log(100)
ARMS_TO_GIVE_UP = 7  # after so many from the two seats with no certainty, something else has changed
MIN_REACHES_KNOWN = 2  # of a player's hand, for it to be recognised elsewhere


@dataclass(frozen=True)
class PlaceChange:
    """Two players who may have changed places, and the evidence so far."""

    evidence: Mapping[int, float]  # from each of their old seats
    since: float  # the time of the first arm that suggested it
    before_the_round: bool
    looks: Mapping[int, ArmLook]  # as they were then, since the search goes on learning colours by the old seats
    arms: int = 0

    @property
    def swap(self) -> dict[int, int]:
        one, other = self.evidence
        return {one: other, other: one}

    @property
    def _weight(self) -> float:
        return sum(self.evidence.values()) - (0 if self.before_the_round else MORE_DURING_A_ROUND)

    @property
    def is_suspected(self) -> bool:
        return self._weight >= TO_SUSPECT

    @property
    def is_certain(self) -> bool:
        return self._weight >= TO_BE_CERTAIN and min(self.evidence.values()) >= FROM_EACH_SEAT

    @property
    def is_refuted(self) -> bool:
        says_no = sum(self.evidence.values()) <= 0 or min(self.evidence.values()) <= -WORTH_NOTING
        return says_no or (self.arms >= ARMS_TO_GIVE_UP and not self.is_certain)

    def after(self, seat: int, by_bearing: Mapping[int, float], by_colours: Mapping[int, float]) -> "PlaceChange":
        """Take in an arm that most likely came from that player's old seat."""
        swap = self.swap
        if_changed = sum(fit * by_colours[swap.get(player, player)] for player, fit in by_bearing.items())
        if_not = sum(fit * by_colours[player] for player, fit in by_bearing.items())
        evidence = min(max(math.log(if_changed / if_not), -MOST_FROM_ONE_ARM), MOST_FROM_ONE_ARM)
        return replace(self, evidence={**self.evidence, seat: self.evidence[seat] + evidence}, arms=self.arms + 1)


@dataclass(frozen=True)
class PlaceWatch:
    """Serves one round, and follows one pair at a time."""

    change: PlaceChange | None = None
    seen_in_place: frozenset[int] = field(default_factory=frozenset)

    def after(self, t: float, reach: Reach, seats: Seats, players: Sequence[int]) -> "PlaceWatch":
        change = self.change if self.change and set(self.change.evidence) <= set(players) else None
        if reach.arm is None or not any(reach.colours):
            return replace(self, change=change)
        by_bearing = {player: seats.likelihood(player, players, reach.arm) for player in players}
        by_colours = replace(seats, looks=change.looks if change else seats.looks).colour_likelihoods(
            players, reach.colours
        )
        seat, person = max(players, key=by_bearing.__getitem__), max(players, key=by_colours.__getitem__)
        if not change and seat != person and _is_well_known(seats, seat) and _is_well_known(seats, person):
            before_the_round = self.seen_in_place.isdisjoint((seat, person))
            change = PlaceChange({seat: 0, person: 0}, t, before_the_round, seats.looks)
        if change and seat in change.evidence:
            change = change.after(seat, by_bearing, by_colours)
            if change.is_refuted or (change.arms == 1 and change.evidence[seat] < WORTH_NOTING):
                change = None
        return PlaceWatch(change, self.seen_in_place | {seat} if seat == person else self.seen_in_place)


def _is_well_known(seats: Seats, player: int) -> bool:
    hand = seats.looks.get(player, ArmLook()).hand
    return hand is not None and hand.reaches >= MIN_REACHES_KNOWN
