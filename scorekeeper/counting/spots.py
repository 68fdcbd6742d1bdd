"""A card as one scan of the table saw it: what it read as, and where it lay in the camera's picture.

The cards of a fan have almost the same centre, so a card's position is taken from its corner indices, which are the
small symbols printed in two of its corners. Distances are in card lengths, so they do not depend on the camera.
"""

import math
from dataclasses import dataclass
from statistics import fmean

Point = tuple[float, float]  # in pixels

SAME_HEAP = 1.0  # between the middles of two cards


@dataclass(frozen=True, slots=True)
class Spot:
    """One card in one scan. The names of these fields are stored with a count."""

    card: str | None  # the card's name, or None if it could not be read
    sure: bool
    corners: tuple[Point, ...]  # both corner indices if the whole face shows, and otherwise the one that shows
    outline: tuple[Point, ...]  # the outline of the whole card, even where it is covered
    on_pile: bool = False  # it lies on the discard pile
    symbol_is_sure: bool = False  # then so are its points, even if its colour is not
    hand: int = 0  # the spots of one scan that overlap each other have the same number
    seat: int | None = None  # the player in front of whom it lies

    @property
    def whole(self) -> bool:
        """Whether the card's whole face shows."""
        return len(self.corners) > 1

    @property
    def length(self) -> float:
        """The card's longer side, in pixels."""
        return max(math.dist(start, end) for start, end in self._edges())

    def distance(self, other: "Spot") -> float:
        """Return the distance between the nearest corner indices of two spots, in card lengths."""
        pixels = min(math.dist(ours, theirs) for ours in self.corners for theirs in other.corners)
        return pixels / max(self.length, other.length, 1)

    def covers(self, other: "Spot") -> bool:
        """Return whether this card lies where one of the other's corner indices showed."""
        return any(self._contains(corner) for corner in other.corners)

    def lies_on(self, other: "Spot") -> bool:
        """Return whether the two cards are near enough to be parts of one untidy heap."""
        return math.dist(self._middle(), other._middle()) < SAME_HEAP * self.length

    def _middle(self) -> Point:
        return fmean(x for x, _ in self.outline), fmean(y for _, y in self.outline)

    def _edges(self) -> list[tuple[Point, Point]]:
        next_points = (*self.outline[1:], self.outline[0])
        return list(zip(self.outline, next_points, strict=True))

    def _contains(self, point: Point) -> bool:
        # A point is inside a convex outline if it is on the same side of every edge.
        x, y = point
        sides = {(x2 - x1) * (y - y1) > (y2 - y1) * (x - x1) for (x1, y1), (x2, y2) in self._edges()}
        return len(sides) == 1
