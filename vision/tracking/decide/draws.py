"""Visits of a hand to the draw pile.

A drawn card is face down, so all that the camera can see of a draw is the hand. Other hands pass over the draw pile on
their way to play, reach across it or rest beside it. So each visit is reported with the chance that it was a draw, and
the scorekeeper weighs that against whose turn it is.
"""

from dataclasses import dataclass, replace

from .. import thresholds
from ..observation import HandMotion
from ..sighting import DrawSighting
from .bearings import in_degrees, point_the_same_way

ARRIVALS_KEPT = 20


@dataclass(frozen=True)
class DrawVisit:
    """A hand that is at the draw pile, or may be."""

    since: float
    until: float
    likely_since: float | None = None  # the first frame in which a hand was more likely there than not

    # The frame with the best chance that a hand was there
    peak_chance: float = 0
    peak_t: float = 0
    play_under_way: bool = False  # a card was then lying beside the discard pile, or had not been let go

    # Sums over the frames, each weighed by its chance
    seconds: float = 0
    moving_seconds: float = 0
    bearing: complex = 0  # of the frames in which something moved, since a still one only repeats the last answer

    def is_continued_by(self, motion: HandMotion) -> bool:
        """One hand can follow another closely, and a hand of cards that is held nearby never quite leaves."""
        is_still_there = motion.may_be_drawing and motion.drawing >= thresholds.DRAWING_DIP * self.peak_chance
        both_are_likely = min(motion.drawing, self.peak_chance) > thresholds.LIKELY
        is_another_arm = (
            both_are_likely
            and abs(motion.draw_bearing) >= thresholds.CLEAR_BEARING
            and not point_the_same_way(self.bearing, motion.draw_bearing, thresholds.SAME_ARM)
        )
        return is_still_there and not is_another_arm

    def after(self, t: float, motion: HandMotion, elapsed_s: float, play_under_way: bool) -> "DrawVisit":
        weight = motion.drawing * min(elapsed_s, thresholds.DRAW_S)
        moving_weight = 0 if motion.still else weight
        visit = replace(
            self,
            until=t,
            seconds=self.seconds + weight,
            moving_seconds=self.moving_seconds + moving_weight,
            bearing=self.bearing + motion.draw_bearing * moving_weight,
        )
        if self.likely_since is None and motion.drawing > thresholds.LIKELY:
            visit = replace(visit, likely_since=t)
        if motion.drawing > self.peak_chance:
            return replace(visit, peak_chance=motion.drawing, peak_t=t, play_under_way=play_under_way)
        return visit

    def as_sighting(self, brought: float) -> DrawSighting:
        """`brought` is how much of a card came to the discard pile at about that time."""
        chance = min(self.peak_chance * min(self.moving_seconds / thresholds.DRAW_S, 1), thresholds.MAX_DRAW_CHANCE)

        arm_was_playing = 1 if self.play_under_way else min(brought / thresholds.MOST_OF_A_CARD, 1) ** 3
        chance *= thresholds.PLAYING_ARM**arm_was_playing

        odds_factor = self._lingering_factor()
        chance = chance * odds_factor / (1 - chance + chance * odds_factor)

        bearing_is_clear = abs(self.bearing) >= thresholds.CLEAR_BEARING * self.moving_seconds
        return DrawSighting(self.peak_t, chance, in_degrees(self.bearing), bearing_is_clear)

    def _lingering_factor(self) -> float:
        """A visit is less likely a draw if it is long or mostly still. A slow hand is both, so only one counts."""
        if not self.moving_seconds:
            return 1
        for_length = thresholds.LINGERING if self.until - self.since > thresholds.LONG_DRAW_S else 1
        return min(for_length, (self.moving_seconds / self.seconds) ** 2)


@dataclass(frozen=True)
class DrawPile:
    current: DrawVisit | None = None
    ended: tuple[DrawVisit, ...] = ()  # these wait until it is known whether the hand went on to play
    arrivals: tuple[tuple[float, float], ...] = ()  # lately at the discard pile: the time, and how much of a card came

    def after(
        self, t: float, elapsed_s: float, motion: HandMotion, play_under_way: bool, card_reported: bool
    ) -> tuple["DrawPile", list[DrawSighting]]:
        """Take in one frame, and report the visits that are over. A card that is reported in it ends them all."""
        current, ended, arrivals = self.current, self.ended, self.arrivals
        if current and not current.is_continued_by(motion):
            ended, current = (*ended, current), None
        if motion.may_be_drawing:
            current = (current or DrawVisit(t, t)).after(t, motion, elapsed_s, play_under_way)
        if current and card_reported:
            ended, current = (*ended, current), None
        if motion.brought >= thresholds.MOTION_NOISE:
            arrivals = (*arrivals[-ARRIVALS_KEPT:], (t, motion.brought))

        over = [visit for visit in ended if card_reported or t - visit.peak_t >= thresholds.BETWEEN_PILES_S]
        after = DrawPile(current, ended[len(over) :], arrivals)
        return after, [visit.as_sighting(after._brought_around(visit)) for visit in over]

    def _brought_around(self, visit: DrawVisit) -> float:
        """Return how much of a card came to the discard pile from just before the hand got here until its peak."""

        first = visit.peak_t if visit.likely_since is None else visit.likely_since
        since, until = first - thresholds.BETWEEN_PILES_S, visit.peak_t + thresholds.BETWEEN_PILES_S
        return sum(share for t, share in self.arrivals if since < t < until)
