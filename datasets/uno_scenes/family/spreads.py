"""The geometry of leftovers: fans and rows that fit on the table, and whether each card shows a corner index."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from vision.geometry import Array, overlap, scaled

from .. import pen
from .layout import outline
from .printed_deck import PrintedDeck
from .timeline import Placement

INDEX_MARGIN = 1.15  # An index counts as showing if this multiple of its rectangle does.
FAN_STEP_MM = (19, 27)  # how much of each card shows, at the level of its index
ROW_STEP_MM = (24, 42)


def fan(count: int, step_mm: float, radius_mm: float) -> list[Placement]:
    """Return the places of an upright fan about (0, 0). The middle of each card is `radius_mm` from the pivot."""
    step = step_mm / (radius_mm + 25)
    turns = (np.arange(count) - (count - 1) / 2) * step
    return [Placement(radius_mm * math.sin(a), radius_mm * (1 - math.cos(a)), math.degrees(a)) for a in turns.tolist()]


def row(rng: Random, count: int, step_mm: float) -> list[Placement]:
    """Return the places of an upright and slightly uneven row about (0, 0)."""
    return [Placement((i - (count - 1) / 2) * step_mm, rng.gauss(0, 2), rng.gauss(0, 2)) for i in range(count)]


def laid_at(places: Sequence[Placement], point: Array, angle: float) -> list[Placement]:
    """Return the places turned by `angle` about (0, 0), and then moved to the point."""
    turn = pen.rotation(angle)
    return [at._replace(angle=at.angle + angle).moved_to(at.point @ turn + point) for at in places]


def shows_an_index(deck: PrintedDeck, name: str, at: Placement, above: Sequence[Placement]) -> bool:
    """Whether one of a card's corner indices is clear of all the cards above it."""
    covers = [outline(other) for other in above]
    indices = [scaled(outline(at, index), INDEX_MARGIN) for index in deck.indices(name)]
    return any(not any(overlap(index, cover) for cover in covers) for index in indices)


def legible_spread(rng: Random, deck: PrintedDeck, names: Sequence[str], *, as_fan: bool) -> list[Placement]:
    """Return a fan or a row about (0, 0), which is widened until every card shows an index."""
    step_mm = rng.uniform(*(FAN_STEP_MM if as_fan else ROW_STEP_MM))
    radius_mm = rng.uniform(55, 95) + 4 * len(names)
    while True:
        places = fan(len(names), step_mm, radius_mm) if as_fan else row(rng, len(names), step_mm)
        if all(shows_an_index(deck, name, places[i], places[i + 1 :]) for i, name in enumerate(names)):
            return places
        step_mm += 1
