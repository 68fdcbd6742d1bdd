"""What one player's arm looks like, and the likelihood of the next arm's colours.

A look is two mean colours, of the hand and of the sleeve, and how much each has varied. It is no picture of anybody.
Colours count only as far as they have proved steady. If the light is uneven or someone takes off a jumper, the
variation grows until the colours say nothing, and the bearing is left to decide. The mean then follows the new colour.
"""

import math
from typing import NamedTuple

from vision.tracking.observation import ArmColours, Colour

# How much lightness, redness and yellowness differ between two people, in the units of a `Colour`
HAND_DIFFERENCES, SLEEVE_DIFFERENCES = (30.0, 10.0, 12.0), (32.0, 30.0, 38.0)
# How much one person's colours vary, as a share of that
FIRST_VARIATION, MIN_VARIATION, MAX_VARIATION = 0.33, 0.2, 1.0
FIRST_VARIATION_WEIGHT = 2  # in reaches
REACHES_REMEMBERED = 8  # older reaches fade
DEGREES_OF_FREEDOM = 3  # of Student's distribution, whose long tails allow for shadows and blur
CHANNELS = 3
P_NOT_THE_ARM = 0.06  # the probability that the colours are those of a card, the table or another arm
MAX_SURPRISE = 3  # one odd reach counts as at most so many times the usual variation
MAX_RATIO = 12.0  # the most that one part can say for a player
P_LOOKS_LIKE_ANOTHER = (0.5, 0.2)  # for the hand and the sleeve: a family's hands are often alike


def _squared_distance(one: Colour, other: Colour, differences: Colour) -> float:
    return sum(((a - b) / difference) ** 2 for a, b, difference in zip(one, other, differences, strict=True))


def _density(squared_distance: float, spread: float) -> float:
    falloff = 1 + squared_distance / spread**2 / DEGREES_OF_FREEDOM
    return math.pow(falloff, -(DEGREES_OF_FREEDOM + CHANNELS) / 2) / spread**CHANNELS


class LearnedColour(NamedTuple):
    mean: Colour
    variation: float = FIRST_VARIATION
    reaches: int = 1

    def ratio(self, colour: Colour, differences: Colour) -> float:
        """Return how many times likelier this colour is for the same person than for a stranger."""
        distance = _squared_distance(colour, self.mean, differences)
        spread = min(self.variation * math.sqrt(1 + 1 / self.reaches), MAX_VARIATION)
        ratio = min(_density(distance, spread) / _density(distance, MAX_VARIATION), MAX_RATIO)
        return P_NOT_THE_ARM + (1 - P_NOT_THE_ARM) * ratio

    def with_colour(self, colour: Colour, differences: Colour) -> "LearnedColour":
        distance = _squared_distance(colour, self.mean, differences)
        surprise = math.sqrt(distance / CHANNELS) / self.variation
        # An odd colour moves the mean less than a usual one, unless the mean itself rests on a single reach.
        pull = 1 / (self.reaches + 1) / (max(surprise, 1) if self.reaches > 1 else 1)
        lightness, redness, yellowness = (old + pull * (new - old) for old, new in zip(self.mean, colour, strict=True))
        growth = (min(surprise, MAX_SURPRISE) - 1) / (self.reaches + FIRST_VARIATION_WEIGHT)
        variation = min(max(self.variation * (1 + growth), MIN_VARIATION), MAX_VARIATION)
        return LearnedColour((lightness, redness, yellowness), variation, min(self.reaches + 1, REACHES_REMEMBERED))


def _ratio(learned: LearnedColour | None, colour: Colour | None, differences: Colour) -> float | None:
    return learned.ratio(colour, differences) if learned and colour else None


def _learn(learned: LearnedColour | None, colour: Colour | None, differences: Colour) -> LearnedColour | None:
    if colour is None:
        return learned
    return learned.with_colour(colour, differences) if learned else LearnedColour(colour)


class ArmLook(NamedTuple):
    hand: LearnedColour | None = None
    sleeve: LearnedColour | None = None

    def ratios(self, colours: ArmColours) -> tuple[float | None, float | None]:
        """Return the likelihood ratios of the hand and the sleeve, with None for what cannot be compared."""
        return _ratio(self.hand, colours.hand, HAND_DIFFERENCES), _ratio(
            self.sleeve, colours.sleeve, SLEEVE_DIFFERENCES
        )

    def with_colours(self, colours: ArmColours) -> "ArmLook":
        hand = _learn(self.hand, colours.hand, HAND_DIFFERENCES)
        return ArmLook(hand, _learn(self.sleeve, colours.sleeve, SLEEVE_DIFFERENCES))


def colour_likelihoods(looks: list[ArmLook], colours: ArmColours) -> list[float]:
    """Return how many times likelier these colours are for each of the players than for a stranger.

    A player whose colours are not known yet may well look like one whose are.
    """
    likelihoods = [1.0] * len(looks)
    by_part = zip(*(look.ratios(colours) for look in looks), strict=True)
    for ratios, p_alike in zip(by_part, P_LOOKS_LIKE_ANOTHER, strict=True):
        known = [ratio for ratio in ratios if ratio is not None]
        if known:
            unknown = 1 - p_alike + p_alike * sum(known) / len(known)
            likelihoods = [so_far * (ratio or unknown) for so_far, ratio in zip(likelihoods, ratios, strict=True)]
    return likelihoods
