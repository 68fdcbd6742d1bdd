"""What one frame showed, as plain data.

This is the boundary between the two halves of the tracker. `perceive` makes observations from pixels, and `decide`
knows nothing else. So a test can script a game as a list of observations, with no pictures and no networks.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..geometry import CARD, INDICES, Array, Box, Quad, centre, mapping, project, span
from . import thresholds

# Lightness, redness and yellowness, as logarithms and relative to the table, so that they hardly change with the light
Colour = tuple[float, float, float]


class ArmColours(NamedTuple):
    """The mean colours of two parts of an arm. A part that did not show is None."""

    hand: Colour | None = None
    sleeve: Colour | None = None  # which may be a bare forearm


NO_COLOURS = ArmColours()


@dataclass(frozen=True)
class ArmOutline:
    """An arm that lies over the draw pile, or just beside it."""

    bearing: complex  # where it comes from, as seen from the draw pile
    covers: float = 1  # the share of the draw pile's middle that it covers
    overshoot: float = 0  # how far it goes on past that middle, in card lengths
    colours: ArmColours = NO_COLOURS

    @property
    def is_over_the_pile(self) -> bool:
        return self.covers > thresholds.OVER_THE_DRAW_PILE

    @property
    def reaches_past(self) -> bool:
        return self.overshoot > thresholds.REACHES_PAST


@dataclass(frozen=True)
class DrawPileView:
    """The draw pile in one frame, once it has been found."""

    place: complex  # from the discard pile, in card lengths and with the axes of a bearing
    confirmed: bool = True  # a hand has drawn there, so it is not just something in the shape of a card
    arm: ArmOutline | None = None
    still: bool = True  # nothing has moved there since the frame before


@dataclass(frozen=True)
class HandMotion:
    """What the hands did around the pile since the frame before. Each number runs from 0 to 1."""

    brought: float = 0  # the share of its way to the pile that a face-up card came
    taken: float = 0  # the share of that way that one went back
    covered: float = 0  # the chance that something lies over the top card, or that it is sliding
    held: float = 0  # the chance that a card is in a hand, or in the air, near the pile
    several: float = 0  # the chance that what moved was more than one card
    drawing: float = 0  # the chance that a hand is at the draw pile
    bearing: complex = 0  # where the arm at the pile comes from: 1 is the picture's right, and 1j its top
    draw_bearing: complex = 0  # the same, for the arm at the draw pile
    still: bool = False  # nothing has moved since this was seen

    @property
    def card_is_moving(self) -> bool:
        return self.brought + self.taken >= 2 * thresholds.MOTION_NOISE

    @property
    def card_is_coming(self) -> bool:
        return self.brought > thresholds.MOTION_NOISE

    @property
    def pile_is_covered(self) -> bool:
        return self.covered > thresholds.LIKELY

    @property
    def card_is_held(self) -> bool:
        return self.held > thresholds.LIKELY

    @property
    def may_be_drawing(self) -> bool:
        return self.drawing >= thresholds.MIN_DRAWING

    @property
    def has_clear_bearing(self) -> bool:
        return abs(self.bearing) >= thresholds.CLEAR_BEARING

    @property
    def stopped(self) -> "HandMotion":
        """The same hands a moment later, when nothing moves any more."""
        return replace(self, brought=0, taken=0, still=True)


@dataclass(frozen=True)
class ObservedCard:
    """A card as it was read in one frame: what it is, where it lies, and what lies on or near it."""

    likeliest: tuple[str, ...]  # card names, the best first
    corners: tuple[tuple[float, float], ...]  # in pixels, clockwise from the upright index
    confidence: float = 1
    sure: bool = True  # see `Reading.sure`
    clear: bool = True  # it was found and read well enough to be believed away from the pile, where more can mislead
    under_card: float = 0  # the chance that another card lies on it
    under_hand: float = 0  # the chance that a hand does
    neighbours: int = 0  # how many other cards show within a card's length
    heaped: bool = False  # those lie beneath it, as on a pile and not as in a row
    in_a_row: bool = False  # one of those lies beside it, and the same way

    @property
    def name(self) -> str:
        return self.likeliest[0]

    @property
    def is_under_a_card(self) -> bool:
        return self.under_card > thresholds.LIKELY

    @property
    def is_under_a_hand(self) -> bool:
        return self.under_hand > thresholds.LIKELY

    @cached_property
    def quad(self) -> Quad:
        return np.array(self.corners, np.float32)

    @cached_property
    def middle(self) -> Array:
        return centre(self.quad)

    @cached_property
    def length(self) -> float:
        """The card's length in pixels, which is the unit of all distances on the table."""
        return span(self.quad)

    @cached_property
    def index_positions(self) -> list[Array]:
        """The positions in the frame of the card's two corner indices, the upright one first."""
        return list(project(mapping(CARD, self.quad), np.array([centre(index) for index in INDICES])))

    @property
    def index_position(self) -> Array:
        """For a card that was read only by a corner, the position of the index that identified it."""
        return self.index_positions[0]


@dataclass(frozen=True)
class TimedCard:
    """A card that showed on the pile in the frame at time `t`."""

    t: float
    card: ObservedCard
    whole: bool = True  # otherwise only one corner of it showed


@dataclass(frozen=True)
class PileReading:
    """The cards that were read on the pile in one frame."""

    cards: tuple[ObservedCard, ...] = ()
    has_unread_card: bool = False  # something else there is plainly a card, and could not be read
    thorough: bool = False  # the reading also took in the cards around the pile, and `corners`
    corners: tuple[ObservedCard, ...] = ()  # cards of which only a corner sticks out


@dataclass(frozen=True)
class TableScan:
    """The cards that lie in a region of the table. Those that someone is holding are left out."""

    region: Box
    cards: tuple[ObservedCard, ...] = ()
    first: bool = False  # the region is the whole of a table that has not been seen before


@dataclass(frozen=True)
class Observation:
    t: float
    motion: HandMotion = HandMotion()
    after_gap: bool = False  # frames are missing before this one
    pile_reading: PileReading | None = None
    table_scan: TableScan | None = None
    earlier_cards: tuple[TimedCard, ...] = ()  # found by a second look at the frames since the last card
    colours: ArmColours | None = None  # of the arm at the discard pile
    draw_pile: DrawPileView | None = None
