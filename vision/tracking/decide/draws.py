"""Visits to the draw pile. Who made one, and how many cards it brings, is for the rules to say."""

from dataclasses import dataclass, replace

from .. import thresholds as limit
from ..observation import HandMotion
from ..sighting import DrawSighting
from .hand_activity import alike, degrees

FLOWS_KEPT = 20


@dataclass(frozen=True)
class Drawing:
    """A hand that is at the draw pile, or may be."""

    since: float
    until: float
    best: float = 0  # of its frames' chances
    best_at: float = 0
    seconds: float = 0  # spent there, each frame by its chance
    bearing: complex = 0  # likewise
    still_s: float = 0  # of which nothing moved
    busy: bool = False  # a card was lying beside the pile, or had not been let go

    def goes_on(self, stir: HandMotion) -> bool:
        """One hand can follow another closely, and a hand of cards that is held nearby never quite leaves."""
        plain = min(stir.drawing, self.best) > limit.LIKELY and abs(stir.draw_bearing) >= limit.PLAIN_BEARING
        another = plain and not alike(self.bearing, stir.draw_bearing, limit.SAME_ARM)
        return stir.drawing >= max(limit.DRAWING, limit.DRAWING_DIP * self.best) and not another

    def after(self, t: float, stir: HandMotion, elapsed_s: float, busy: bool) -> "Drawing":
        weight = stir.drawing * min(elapsed_s, limit.DRAW_S)
        peak = replace(self, best=stir.drawing, best_at=t, busy=busy) if stir.drawing > self.best else self
        sums = self.seconds + weight, self.bearing + stir.draw_bearing * weight, self.still_s + weight * stir.still
        return Drawing(self.since, t, peak.best, peak.best_at, *sums, peak.busy)

    def as_draw(self, brought: float) -> DrawSighting:
        """Other arms pass over the draw pile on their way to play, reach across it, or rest beside it."""
        moving_s = self.seconds - self.still_s
        chance = min(self.best * min(moving_s / limit.DRAW_S, 1), limit.PLAINEST_DRAW)
        chance *= limit.PLAYING_ARM ** max(min(brought / limit.ONE_CARD, 1) ** 3, self.busy)
        times = limit.LINGERING if self.until - self.since > limit.LONG_DRAW_S else 1
        times = min(times, (moving_s / self.seconds) ** 2) if moving_s else 1  # a slow hand is both long and still
        plain = abs(self.bearing) >= limit.PLAIN_BEARING * self.seconds
        return DrawSighting(self.best_at, chance * times / (1 - chance + chance * times), degrees(self.bearing), plain)


@dataclass(frozen=True)
class DrawPile:
    drawing: Drawing | None = None
    ended: tuple[Drawing, ...] = ()  # until it is known whether the hand went on to play
    brought: tuple[tuple[float, float], ...] = ()  # lately, to the discard pile: when, and how much of a card

    def _as_draw(self, visit: Drawing) -> DrawSighting:
        return visit.as_draw(sum(share for t, share in self.brought if abs(t - visit.best_at) < limit.ON_ITS_WAY_S))

    def after(
        self, t: float, elapsed_s: float, stir: HandMotion, busy: bool, landed: bool
    ) -> tuple["DrawPile", list[DrawSighting]]:
        """Return also the visits that are over. A card that has `landed` ends them all."""
        drawing, ended, brought = self.drawing, self.ended, self.brought
        if not (drawing or ended or stir.drawing >= limit.DRAWING or stir.brought >= limit.STIRRED):
            return self, []
        if drawing and not drawing.goes_on(stir):
            ended, drawing = (*ended, drawing), None
        if stir.drawing >= limit.DRAWING:
            drawing = (drawing or Drawing(t, t)).after(t, stir, elapsed_s, busy)
        if stir.brought >= limit.STIRRED:
            brought = (*brought[-FLOWS_KEPT:], (t, stir.brought))
        if drawing and landed:
            ended, drawing = (*ended, drawing), None
        over = [visit for visit in ended if landed or t - visit.best_at >= limit.ON_ITS_WAY_S]
        after = DrawPile(drawing, ended[len(over) :], brought)
        return after, [after._as_draw(visit) for visit in over]
