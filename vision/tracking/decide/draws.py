"""Divides what happens at the draw pile into visits, and reports each once it is over.

Hands pass over the draw pile on their way to play, reach across it or rest beside it. So each visit is reported with
the chance that it was a draw (see `draw_visit`), and the scorekeeper weighs that against whose turn it is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .. import thresholds
from ..observation import Observation
from ..sighting import DrawSighting, Move, Sighting
from .draw_visit import DrawVisit, may_be_a_visit

ARRIVALS_KEPT = 20


@dataclass(frozen=True)
class DrawPile:
    current: DrawVisit | None = None
    ended: tuple[DrawVisit, ...] = ()  # these wait until it is known whether the hand went on to play
    arrivals: tuple[tuple[float, float], ...] = ()  # lately at the discard pile: the time, and how much of a card came

    def after(
        self, observation: Observation, elapsed_s: float, play_under_way: bool, reported: Sequence[Sighting]
    ) -> tuple["DrawPile", list[DrawSighting]]:
        """Take in one frame, and report the visits that are over. A card that is `reported` in it ends them all."""
        t, motion = observation.t, observation.motion
        if not (self.current or self.ended or may_be_a_visit(observation) or motion.brought):
            return self, []
        current, ended, arrivals = self.current, self.ended, self.arrivals
        if current and not current.is_continued_by(observation):
            ended, current = (*ended, current), None
        if may_be_a_visit(observation):
            current = (current or DrawVisit(t, t)).after(observation, elapsed_s, play_under_way)
        if current and reported:
            ended, current = (*ended, current), None
        if motion.brought >= thresholds.MOTION_NOISE:
            arrivals = (*arrivals[-ARRIVALS_KEPT:], (t, motion.brought))

        wait_s = thresholds.LAYING_A_CARD_S if motion.pile_is_covered else thresholds.BETWEEN_PILES_S
        over = [visit for visit in ended if reported or t - visit.until >= wait_s]
        after = DrawPile(current, ended[len(over) :], arrivals)
        plays = [sighting for sighting in reported if sighting.move is Move.PLAY]
        return after, [visit.as_sighting(after._brought_around(visit), plays) for visit in over]

    def _brought_around(self, visit: DrawVisit) -> float:
        """Return how much of a card came to the discard pile, from just before the visit until just after it."""
        since, until = visit.since - thresholds.BETWEEN_PILES_S, visit.until + thresholds.BETWEEN_PILES_S
        return sum(share for t, share in self.arrivals if since < t < until)
