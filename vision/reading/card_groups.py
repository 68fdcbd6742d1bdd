"""Which cards of a scan lie together, and whether they were spread out or heaped up.

A hand that is laid down is a fan or a row, in which each card is turned only a little from its neighbour. The cards of
a discard pile lie on one spot, and point every way.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from ..geometry import Quad, centre, distance, mutual_overlap, span

TOUCHING = 0.15  # the share of a card that another must overlap for the two to lie together
SAME_SPOT = 0.45  # in card lengths, between the middles of two cards of one heap
WIDEST_FAN_STEP_DEGREES = 35


def find_groups(outlines: Sequence[Quad]) -> list[list[int]]:
    """Return the positions in `outlines` of each set of cards that overlap each other, directly or through others."""
    groups: list[list[int]] = []
    for position, outline in enumerate(outlines):
        touched = [
            group for group in groups if any(mutual_overlap(outline, outlines[other]) > TOUCHING for other in group)
        ]
        joined = [other for group in touched for other in group]
        groups = [*(group for group in groups if group not in touched), sorted([*joined, position])]
    return groups


def lie_on_one_spot(one: Quad, other: Quad) -> bool:
    return distance(centre(one), centre(other)) < SAME_SPOT * span(one)


def _direction_degrees(outline: Quad) -> float:
    """Return which way a card's long side points. A card looks the same upside down, so this is below 180."""
    x, y = outline[3] - outline[0]
    return math.degrees(math.atan2(y, x)) % 180


def is_a_heap(outlines: Sequence[Quad]) -> bool:
    """Return whether cards that lie on one spot point in ways that no fan would give."""
    directions = sorted(map(_direction_degrees, outlines))
    steps = sorted(later - earlier for earlier, later in pairwise([*directions, directions[0] + 180]))
    steps_within_a_fan = steps[:-1]  # the widest is the step from a fan's last card round to its first
    return any(step > WIDEST_FAN_STEP_DEGREES for step in steps_within_a_fan)
