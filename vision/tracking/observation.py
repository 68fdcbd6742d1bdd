"""What one frame showed, as plain data. Everything after this knows no pixels and no models."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..geometry import CARD, INDICES, Array, Box, Quad, centre, mapping, project, span
from .thresholds import DRAWING, STIRRED


@dataclass(frozen=True)
class HandMotion:
    """What moved around the pile since the frame before. Each number runs from 0 to 1."""

    brought: float = 0  # the share of its way to the pile that a face-up card came
    taken: float = 0  # or went back
    covered: float = 0  # something lies over the top card, or it is sliding
    held: float = 0  # a card is in a hand, or in the air, near the pile
    several: float = 0  # what moved was more than one card
    drawing: float = 0  # a hand is at the draw pile
    bearing: complex = 0  # where the arm at the pile comes from: 1 is the picture's right, and 1j its top
    draw_bearing: complex = 0
    still: bool = False  # nothing has moved since this was seen

    @property
    def flowing(self) -> bool:
        return self.brought + self.taken >= 2 * STIRRED

    @property
    def is_off_the_piles(self) -> bool:
        return max(self.covered, self.held, self.drawing) < DRAWING

    @property
    def idle(self) -> bool:
        """Whether no hand is at either pile, and no card on its way."""
        return self.is_off_the_piles and not self.flowing

    @property
    def stopped(self) -> "HandMotion":
        """The same hands, a moment later."""
        return replace(self, brought=0, taken=0, still=True)


@dataclass(frozen=True)
class ObservedCard:
    likeliest: tuple[str, ...]
    corners: tuple[tuple[float, float], ...]  # in pixels, clockwise from the upright index
    confidence: float = 1
    sure: bool = True
    plain: bool = True  # clear enough to be believed where no pile vouches for it
    under_card: float = 0
    under_hand: float = 0
    neighbours: int = 0  # other cards that show within a card's length
    heaped: bool = False  # some lie beneath it, as on a pile and not as in a row

    @property
    def name(self) -> str:
        return self.likeliest[0]

    @cached_property
    def quad(self) -> Quad:
        return np.array(self.corners, np.float32)

    @cached_property
    def middle(self) -> Array:
        return centre(self.quad)

    @cached_property
    def indices_at(self) -> list[Array]:
        return list(project(mapping(CARD, self.quad), np.array([centre(index) for index in INDICES])))

    @property
    def index_at(self) -> Array:
        """Of a card that was read by a corner, where that is."""
        return self.indices_at[0]

    @cached_property
    def length(self) -> float:
        return span(self.quad)


@dataclass(frozen=True)
class TimedCard:
    """A card that was seen on the pile for a moment, whole or by one corner."""

    t: float
    card: ObservedCard
    whole: bool = True


@dataclass(frozen=True)
class PileReading:
    """The cards on the pile and, if the look is `close`, those around it and the corners that stick out."""

    cards: tuple[ObservedCard, ...] = ()
    unread: bool = False  # something else there is plainly a card
    close: bool = False
    corners: tuple[ObservedCard, ...] = ()


@dataclass(frozen=True)
class TableScan:
    """The cards that lie in a part of the table. Those in a hand are left out."""

    part: Box
    cards: tuple[ObservedCard, ...] = ()
    first: bool = False  # the whole of a table that has not been seen before


@dataclass(frozen=True)
class Observation:
    t: float
    stir: HandMotion = HandMotion()
    jumped: bool = False  # frames are missing before this one
    look: PileReading | None = None
    survey: TableScan | None = None
    earlier: tuple[TimedCard, ...] = ()  # from a second look at every frame since the last card
