"""Where a card lies in the camera's picture."""

import math
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Spot:
    """A card as one scan saw it. The cards of a fan share a centre, so its place is that of its corner indices."""

    card: str | None  # None if it could not be read
    sure: bool
    corners: tuple[Point, ...]  # both if its whole face shows, and else the one that does
    outline: tuple[Point, ...]  # of the whole card, covered or not
    on_pile: bool = False

    @property
    def whole(self) -> bool:
        return len(self.corners) > 1

    @property
    def length(self) -> float:
        return max(math.dist(a, b) for a, b in self._edges())

    def _edges(self) -> list[tuple[Point, Point]]:
        return list(zip(self.outline, (*self.outline[1:], self.outline[0]), strict=True))

    def distance(self, other: "Spot") -> float:
        """In card lengths."""
        apart = min(math.dist(a, b) for a in self.corners for b in other.corners)
        return apart / max(self.length, other.length, 1)

    def covers(self, other: "Spot") -> bool:
        """Whether this card lies where one of the other's corners showed."""
        for x, y in other.corners:
            if len({(bx - ax) * (y - ay) > (by - ay) * (x - ax) for (ax, ay), (bx, by) in self._edges()}) == 1:
                return True
        return False
