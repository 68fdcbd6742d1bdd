"""From one observation to the next table. Pure, so that a list of observations replays."""

from collections.abc import Callable
from dataclasses import replace

from .. import thresholds as limit
from ..observation import Observation
from ..sighting import DrawSighting, Move, Sighting
from .at_the_pile import looked_at
from .away_from_pile import surveyed
from .sides import without_backs
from .state import TableState, Wanted

Step = tuple[TableState, list[Sighting | DrawSighting]]


def step(table: TableState, seen: Observation) -> Step:
    elapsed_s = seen.t - table.t
    table = replace(table, t=seen.t, visit=table.visit.after(seen))
    sightings: list[Sighting] = []
    if table.sides:
        table, seen = without_backs(table, seen)
    if seen.survey:
        table, sightings = surveyed(table, seen.survey)
    if seen.look and table.pile:
        table, more = looked_at(replace(table, wanted=Wanted()), table.pile, seen, seen.look)
        sightings += more
    if seen.survey and not seen.look:  # it says nothing of the hands
        return table, [*sightings]
    busy = bool(table.beside) or table.visit.gained >= limit.SOMETHING
    draw_pile, draws = table.draw_pile.after(seen.t, elapsed_s, seen.stir, busy, bool(sightings))
    return table if draw_pile is table.draw_pile else replace(table, draw_pile=draw_pile), [*draws, *sightings]


def careful_step(
    table: TableState,
    seen: Observation,
    would_accuse: Callable[[Sighting], bool],
    look_again: Callable[[TableState, Observation], Observation],
) -> Step:
    """Before a play raises an alarm or goes unchecked, take the step again with all that a second look can add."""
    after, sightings = step(table, seen)
    plays = [sighting for sighting in sightings if isinstance(sighting, Sighting) and sighting.move is Move.PLAY]
    if not seen.look:
        return after, sightings
    alarming = any(map(would_accuse, plays))
    if (
        alarming and seen.stir.covered > limit.ARM_NEAR and abs(seen.stir.bearing) >= limit.PLAIN_BEARING
    ):  # it may be hovering, held by its very edge
        seen = replace(seen, stir=replace(seen.stir, covered=1, held=1))
        after, sightings = step(table, seen)
        if not any(isinstance(sighting, Sighting) for sighting in sightings):
            return after, sightings
    if alarming or any(play.doubt for play in plays):
        return step(table, look_again(table, seen))
    return after, sightings
