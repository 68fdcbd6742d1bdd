"""One visit of a hand to the draw pile, and the chance that it drew a card.

A drawn card is face down, so all that the camera can see of a draw is the hand. Two things see that. The hands network
knows what drawing looks like, but only near the discard pile, and a hand that passes over can deceive it. The arm's
outline shows, wherever the draw pile lies, whether the hand stopped there or reached on. But it is lost if the arm has
the colour of the table. So each adds its evidence to the odds, and neither decides alone.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .. import thresholds
from ..observation import ArmColours, ArmOutline, Observation
from ..sighting import DrawSighting, Sighting
from .arm_colours import typical_colours
from .bearings import are_one_arm, in_degrees, point_the_same_way

COLOURS_KEPT = 12


def _arm_over_the_draw_pile(observation: Observation) -> ArmOutline | None:
    arm = observation.draw_pile.arm if observation.draw_pile else None
    return arm if arm and arm.is_over_the_pile else None


def may_be_a_visit(observation: Observation) -> bool:
    return observation.motion.may_be_drawing or _arm_over_the_draw_pile(observation) is not None


def _share(amount: float, of: float) -> float:
    return min(max(amount / of, 0), 1)


@dataclass(frozen=True)
class DrawVisit:
    since: float
    until: float
    place: complex | None = None  # of the draw pile, if that is known, or this hand was seen over what may be it
    likeliest_t: float = 0  # the time of the frame that looks most like a draw
    likeliest: float = -1  # how much it does
    play_under_way: bool = False  # a card was then lying beside the discard pile

    # What the hands network said. The sums are over the frames, each weighed by its chance.
    peak_chance: float = 0
    seconds: float = 0
    moving_seconds: float = 0
    bearing: complex = 0  # of the frames in which something moved, since a still one only repeats the last answer

    # What the arm's outline showed
    stirred: bool = False  # anything moved on the draw pile
    stopped_s: float = 0  # for how long the hand ended at the draw pile
    passing_s: float = 0  # and for how long it reached past
    covered: float = 0  # the most of the draw pile that it covered while it stopped
    outline_bearing: complex = 0  # summed over the seconds
    colours: tuple[ArmColours, ...] = ()

    def is_continued_by(self, observation: Observation) -> bool:
        """One hand can follow another closely, and a hand of cards that is held nearby never quite leaves."""
        motion, view = observation.motion, observation.draw_pile
        so_far = self.outline_bearing or (self.bearing if self.peak_chance > thresholds.LIKELY else 0)
        if arm := _arm_over_the_draw_pile(observation):
            return point_the_same_way(so_far, arm.bearing, thresholds.SAME_ARM)
        outline_has_gone = bool(self.outline_bearing) and not (view and view.arm)
        is_still_there = motion.may_be_drawing and motion.drawing >= thresholds.DRAWING_DIP * self.peak_chance
        has_a_clear_arm = motion.drawing > thresholds.LIKELY and abs(motion.draw_bearing) >= thresholds.CLEAR_BEARING
        is_another_arm = has_a_clear_arm and not point_the_same_way(so_far, motion.draw_bearing, thresholds.SAME_ARM)
        return is_still_there and not (outline_has_gone or is_another_arm)

    def after(self, observation: Observation, elapsed_s: float, play_under_way: bool) -> "DrawVisit":
        motion, view = observation.motion, observation.draw_pile
        seconds = min(elapsed_s, thresholds.LONGEST_FRAME_S)
        visit = replace(self, until=observation.t)
        arm = _arm_over_the_draw_pile(observation)
        if view and (view.confirmed or arm):
            # What moves in a visit's first frame may be the arm before it, leaving.
            stirs = not view.still and (view.arm is not None or observation.t > self.since)
            visit = replace(visit, place=view.place, stirred=self.stirred or stirs)
        if arm:
            visit = visit._with_outline(arm, seconds)
        if arm and arm.reaches_past:
            return visit if self.likeliest >= 0 else replace(visit, likeliest_t=observation.t)

        likeness = motion.drawing + (arm.covers if arm else 0)
        if likeness > self.likeliest:
            visit = replace(visit, likeliest=likeness, likeliest_t=observation.t, play_under_way=play_under_way)
        moving_seconds = 0 if motion.still else motion.drawing * seconds
        return replace(
            visit,
            peak_chance=max(self.peak_chance, motion.drawing),
            seconds=self.seconds + motion.drawing * seconds,
            moving_seconds=self.moving_seconds + moving_seconds,
            bearing=self.bearing + motion.draw_bearing * moving_seconds,
        )

    def _with_outline(self, arm: ArmOutline, seconds: float) -> "DrawVisit":
        visit = replace(self, outline_bearing=self.outline_bearing + arm.bearing * seconds)
        if arm.reaches_past:
            return replace(visit, passing_s=self.passing_s + seconds)
        return replace(
            visit,
            stopped_s=self.stopped_s + seconds,
            covered=max(self.covered, arm.covers),
            colours=(*self.colours, arm.colours)[:COLOURS_KEPT],
        )

    def as_sighting(self, brought: float, plays: Sequence[Sighting]) -> DrawSighting:
        """`brought` is how much of a card came to the discard pile meanwhile, and `plays` landed just after."""
        bearing, is_clear = self._bearing_of_the_shoulder()
        went_on_to_play = any(are_one_arm(bearing, play.bearing) for play in plays)
        card_came = 1 if self.play_under_way else _share(brought, thresholds.MOST_OF_A_CARD)
        lingered = _share(self.until - self.since - thresholds.LONG_DRAW_S, thresholds.LINGERING_S)
        log_odds = (
            (self._evidence_without_outline(card_came) if self.place is None else self._evidence(self.place))
            + (thresholds.FOR_PLAYING if went_on_to_play else thresholds.FOR_A_CARD_COMING * card_came)
            + thresholds.FOR_LINGERING * lingered
        )
        chance = min(1 / (1 + math.exp(-log_odds)), thresholds.MAX_DRAW_CHANCE)
        return DrawSighting(self.likeliest_t, chance, bearing, is_clear, typical_colours(self.colours))

    @property
    def _network_log_odds(self) -> float:
        padding = thresholds.NETWORK_DOUBT
        return math.log((self.peak_chance + padding) / (1 - self.peak_chance + padding))

    def _evidence(self, place: complex) -> float:
        network_weight = float(np.interp(abs(place), thresholds.NETWORK_DISTANCES, thresholds.NETWORK_WEIGHTS))
        return (
            network_weight * self._network_log_odds
            + thresholds.FOR_NO_OUTLINE
            + thresholds.FOR_NO_MOVEMENT * (not self.stirred)
            + thresholds.FOR_STOPPING * _share(self.stopped_s, thresholds.DRAW_STOP_S)
            + thresholds.FOR_COVERING * self.covered
            + thresholds.FOR_PASSING * _share(self.passing_s, thresholds.PASSING_S)
        )

    def _evidence_without_outline(self, card_came: float) -> float:
        return (
            self._network_log_odds
            + thresholds.FOR_BRIEF_MOVEMENT * (1 - _share(self.moving_seconds, thresholds.DRAW_MOVEMENT_S))
            + thresholds.FOR_RESTING * (1 - self.moving_seconds / self.seconds if self.seconds else 0)
            + thresholds.FOR_MAYBE_PASSING * card_came
        )

    def _bearing_of_the_shoulder(self) -> tuple[float | None, bool]:
        """Return the bearing that this arm would have at the discard pile, and whether that is clear."""
        network_is_sure = bool(self.bearing) and abs(self.bearing) >= thresholds.CLEAR_BEARING * self.moving_seconds
        along_the_arm = self.bearing + self.outline_bearing
        if not along_the_arm:
            return None, False
        shoulder = (self.place or 0) + thresholds.ARM_LENGTH * along_the_arm / abs(along_the_arm)
        return in_degrees(shoulder), network_is_sure or self.stopped_s >= thresholds.DRAW_MOVEMENT_S
