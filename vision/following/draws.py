"""Visits to the draw pile. How many cards one brings is for the rules to say."""

from dataclasses import dataclass, replace

from . import thresholds as limit
from .observation import Observation
from .sighting import Draw
from .visit import alike, degrees


@dataclass(frozen=True)
class Drawing:
    """A hand that is at the draw pile, or may be."""

    since: float
    until: float
    bearing: complex = 0  # the sum of its frames', each by its chance
    best: float = 0  # of those chances
    seconds: float = 0  # spent there, likewise weighed
    brought: float = 0  # to the discard pile meanwhile

    def ended(self) -> list[Draw]:
        """An arm on its way to the discard pile may pass over the draw pile, but does not stay."""
        if self.brought >= limit.SOMETHING and self.seconds < limit.LONG_DRAW_S:
            return []
        return [Draw(self.since, self.best * min(self.seconds / limit.DRAW_S, 1), degrees(self.bearing))]


def watched(
    drawing: Drawing | None, seen: Observation, elapsed_s: float, landed: bool
) -> tuple[Drawing | None, list[Draw]]:
    """Return the visit that is going on, and any that has ended. A card that has `landed` ends one."""
    stir, t, ended = seen.stir, seen.t, []
    if (
        drawing
        and min(stir.drawing, drawing.best) > limit.LIKELY
        and not alike(drawing.bearing, stir.draw_bearing, limit.SAME_ARM)
    ):
        ended, drawing = drawing.ended(), None
    if stir.drawing >= limit.DRAWING:
        old = drawing or Drawing(t, t)
        sums = old.bearing + stir.draw_bearing * stir.drawing, max(old.best, stir.drawing)
        drawing = Drawing(old.since, t, *sums, old.seconds + stir.drawing * min(elapsed_s, limit.DRAW_S), old.brought)
    if not drawing:
        return None, ended
    if alike(drawing.bearing, stir.bearing, limit.OTHER_ARM):
        drawing = replace(drawing, brought=drawing.brought + max(stir.brought - stir.taken, 0))
    if landed and alike(drawing.bearing, stir.bearing, limit.OTHER_ARM):
        drawing = replace(drawing, brought=1)  # it is the hand that has just let go
    return (None, ended + drawing.ended()) if landed or t - drawing.until > limit.DRAWING_PAUSE_S else (drawing, ended)
