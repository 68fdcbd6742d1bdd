"""Draws that could not be written down when they were seen, matched with who must or may have drawn."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

from vision.following.sighting import Draw

MISSED = 0.05  # the chance that a draw gives no hint at all
NEVER_CERTAIN = 0.08  # that a plain hint is none all the same, such as an arm that reaches across

Fit = Callable[[int, Draw], float]  # how much likelier than any other a player is to have made that hint


def matched(hints: Sequence[Draw], drawers: Sequence[tuple[int, float]], fit: Fit) -> list[float]:
    """Return the chance that each drawer was seen. They come in order, each with the chance that they drew at all."""
    seen, total = [0.0] * len(drawers), 0.0
    for count in range(min(len(hints), len(drawers)) + 1):
        for places in combinations(range(len(drawers)), count):
            unseen = math.prod(
                1 - drew * (1 - MISSED) for place, (_, drew) in enumerate(drawers) if place not in places
            )
            for chosen in combinations(hints, count):
                odds = unseen * math.prod(
                    drawers[place][1] * fit(drawers[place][0], hint) * hint.chance / max(1 - hint.chance, NEVER_CERTAIN)
                    for place, hint in zip(places, chosen, strict=True)
                )
                total += odds
                for place in places:
                    seen[place] += odds
    return [odds / total for odds in seen]
