"""The cards and arms of a clip, and how they move.

Movements are planned before they are filmed. So an object's `spot` is where it will be once all its planned
movements are done, and `state_at` says where it is at a given time.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from vision.geometry import Array

from . import pen
from .canvas import Sprite
from .design import CARD_MIDDLE

# A position is x and y in millimetres, and an angle in degrees. A state is a position and then a height.
ANGLE, HEIGHT = 2, 3

Easing = Callable[[float], float]  # from the share of a movement's time to the share of its distance


def ease_in_and_out(share: float) -> float:
    return share * share * (3 - 2 * share)


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 2


@dataclass(frozen=True)
class Glide:
    """One smooth movement from a state to another."""

    starts_at: float
    ends_at: float
    start: Array
    end: Array
    easing: Easing


@dataclass(eq=False)
class StageObject:
    name: str | None  # Only a card that is face up has one.
    sprite: Sprite
    spot: Array  # its position
    height_mm: float = 0
    pivot: pen.Point = CARD_MIDDLE  # the point of the sprite that lies at `spot`
    scale: float = 1
    foreshortening: float = 0  # A carried card is tipped. This is the share of its length that is lost at 100 mm up.
    appears_at: float = -np.inf
    disappears_at: float = np.inf
    glides: list[Glide] = field(default_factory=list)

    def glide(
        self, starts_at: float, seconds: float, to: Array, height_mm: float = 0, easing: Easing = ease_in_and_out
    ) -> None:
        """Plan a movement to the position `to`, after those that are already planned."""
        start, end = np.append(self.spot, self.height_mm), np.append(to, height_mm)
        self.glides.append(Glide(starts_at, starts_at + seconds, start, end, easing))
        self.spot = end[:HEIGHT]
        self.height_mm = height_mm

    def state_at(self, t: float) -> Array:
        """Return x, y, the angle and the height."""
        for glide in self.glides:
            if t < glide.ends_at:
                share = max(t - glide.starts_at, 0) / (glide.ends_at - glide.starts_at)
                return np.asarray(glide.start + (glide.end - glide.start) * glide.easing(share))
        return np.append(self.spot, self.height_mm)
