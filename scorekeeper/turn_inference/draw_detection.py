"""Estimates how well this camera sees the draw pile, from how its sightings of draws have turned out so far.

The draw pile may be out of view, so that draws are missed. Or someone may hold their cards beside it, so that false
alarms keep coming from one direction. Each hypothesis keeps its own statistics, because hypotheses disagree over which
draws were missed and which sightings were false.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from vision.tracking.sighting import DrawSighting

from . import priors
from .arm_model import angle_between

LIKELIHOOD_RATIO_SCALE = 8  # about the likelihood ratio of a sighting whose `chance` is a half
MAX_LIKELIHOOD_RATIO = 250.0  # the likelihood ratio of a sighting whose `chance` is 1
RELIABLE_SEEN_PER_MISSED = 8  # a camera is reliable once it has seen this many draws for each one that it missed
DRAWS_TO_SHOW_PILE_IN_VIEW = 2

FALSE_ALARMS_KEPT = 10
FALSE_ALARM_SPREAD_DEGREES = 18.0  # the standard deviation of the bearings of false alarms that have one cause
USUAL_FALSE_ALARMS_PER_PLAY = 0.1
USUAL_RATE_WEIGHT_IN_PLAYS = 15  # the usual rate counts for as much as this many plays at this table
MIN_RELATIVE_FALSE_ALARM_RATE = 0.5


def likelihood_ratio(sighting: DrawSighting) -> float:
    """Return how many times likelier this sighting is if someone drew than if nobody did."""
    chance_of_no_draw = 1 + LIKELIHOOD_RATIO_SCALE / MAX_LIKELIHOOD_RATIO - sighting.chance  # padded to cap the ratio
    return LIKELIHOOD_RATIO_SCALE * sighting.chance / chance_of_no_draw


def _similarity(false_alarm: DrawSighting, sighting: DrawSighting) -> float:
    """Return how much an earlier false alarm says about this sighting, from 0 to 1.

    It says little if it came from another direction, or if it was faint and this sighting is strong.
    """
    if false_alarm.bearing is None or sighting.bearing is None:
        return 0
    deviations = angle_between(false_alarm.bearing, sighting.bearing) / FALSE_ALARM_SPREAD_DEGREES
    relative_strength = min(likelihood_ratio(false_alarm) / likelihood_ratio(sighting), 1)
    return math.exp(-(deviations**2) / 2) * math.sqrt(relative_strength)


class FalseAlarm(NamedTuple):
    """A sighting of a draw when nobody drew."""

    sighting: DrawSighting
    plays_before: int  # how many cards had been played by then


@dataclass(frozen=True)
class DrawDetectionStats:
    seen_draws: int = 0
    missed_draws: int = 0
    plays: int = 0  # the cards played so far, which are the clock for the rate of false alarms
    false_alarms: tuple[FalseAlarm, ...] = ()  # only the most recent

    @property
    def miss_rate(self) -> float:
        """The probability that a draw is not seen. The initial estimate counts as one draw."""
        rate = (self.missed_draws + priors.INITIAL_P_MISSED_DRAW) / (self.seen_draws + self.missed_draws + 1)
        return max(rate, priors.MIN_P_MISSED_DRAW)

    @property
    def is_reliable(self) -> bool:
        """Whether this camera sees draws so well that a missed one would be a surprise."""
        return self.seen_draws >= RELIABLE_SEEN_PER_MISSED * (self.missed_draws + 1)

    @property
    def has_missed_none(self) -> bool:
        return self.seen_draws >= DRAWS_TO_SHOW_PILE_IN_VIEW and not self.missed_draws

    def relative_false_alarm_rate(self, sighting: DrawSighting) -> float:
        """Return how many times more often than at a usual table a sighting like this one is false."""
        similar_alarms = sum(_similarity(alarm.sighting, sighting) for alarm in self.false_alarms)
        # This is how many there would be if they came as thickly from every direction.
        alarms_all_round = similar_alarms * 360 / (FALSE_ALARM_SPREAD_DEGREES * math.tau**0.5)
        plays_at_usual_rate = alarms_all_round / USUAL_FALSE_ALARMS_PER_PLAY

        may_have_dropped_some = len(self.false_alarms) == FALSE_ALARMS_KEPT
        plays_forgotten = self.false_alarms[0].plays_before if may_have_dropped_some else 0
        plays_here = self.plays - plays_forgotten

        rate = (USUAL_RATE_WEIGHT_IN_PLAYS + plays_at_usual_rate) / (USUAL_RATE_WEIGHT_IN_PLAYS + plays_here)
        return max(rate, MIN_RELATIVE_FALSE_ALARM_RATE)

    def with_seen_draw(self) -> "DrawDetectionStats":
        return replace(self, seen_draws=self.seen_draws + 1)

    def with_missed_draw(self) -> "DrawDetectionStats":
        return replace(self, missed_draws=self.missed_draws + 1)

    def with_play(self) -> "DrawDetectionStats":
        return replace(self, plays=self.plays + 1)

    def with_false_alarm(self, sighting: DrawSighting) -> "DrawDetectionStats":
        false_alarms = (*self.false_alarms, FalseAlarm(sighting, self.plays))
        return replace(self, false_alarms=false_alarms[-FALSE_ALARMS_KEPT:])


# The draw pile of a two-sided deck shows a face and is harder to recognise, so such a game starts by expecting misses.
TWO_SIDED_DECK_STATS = DrawDetectionStats(seen_draws=3, missed_draws=1)
