"""Where every card, arm and prop of a clip is, at any time.

A whole clip is planned before any of it is drawn. Each piece keeps its own list of movements, and of the times at which
it appears, disappears or comes to lie on top of the others. So several people can move at once, and any moment can be
drawn without those before it.
"""

import math
from bisect import bisect_right, insort
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from vision.geometry import Array

from ..canvas import Sprite
from ..motion import Easing, ease_in_and_out
from .people import FamilyMember

FACE_UP, ON_EDGE, FACE_DOWN = 0.0, 90.0, 180.0
IN_AIR = 1_000_000  # The layers of what is above the table begin here.


class Placement(NamedTuple):
    """A position on the table in millimetres and degrees. For an arm, `angle` is the bend of the wrist."""

    x: float
    y: float
    angle: float = 0
    height: float = 0
    roll: float = FACE_UP  # how far a card is turned over, about its long axis
    spread: float = 0  # how far a hand is open, from 0 for a pinch to 1 for a flat hand

    @property
    def point(self) -> Array:
        return np.array([self.x, self.y])

    def moved_to(self, point: Array) -> "Placement":
        return self._replace(x=float(point[0]), y=float(point[1]))


@dataclass(frozen=True)
class Movement:
    starts_at: float
    seconds: float
    start: Placement
    end: Placement
    bow: float  # how far the path curves aside, as a share of its length
    easing: Easing

    def at(self, t: float) -> Placement:
        if t >= self.starts_at + self.seconds:
            return self.end
        share = self.easing((t - self.starts_at) / self.seconds)
        x, y, *rest = (start + (end - start) * share for start, end in zip(self.start, self.end, strict=True))
        aside = self.bow * math.sin(math.pi * share)
        return Placement(x - aside * (self.end.y - self.start.y), y + aside * (self.end.x - self.start.x), *rest)


@dataclass(eq=False)
class Piece:
    first: Placement
    movements: list[Movement] = field(default_factory=list, init=False)
    layers: list[tuple[float, int | None]] = field(default_factory=list, init=False)  # None is out of sight.

    def at(self, t: float) -> Placement:
        begun = bisect_right(self.movements, t, key=attrgetter("starts_at"))
        return self.movements[begun - 1].at(t) if begun else self.first

    def layer_at(self, t: float) -> int | None:
        begun = bisect_right(self.layers, t, key=itemgetter(0))
        return self.layers[begun - 1][1] if begun else None

    def move(self, t: float, seconds: float, to: Placement, bow: float = 0, easing: Easing = ease_in_and_out) -> None:
        """Plan a movement from wherever the piece is at time `t`. It replaces all that was planned from then on."""
        start = self.at(t)
        self.movements = [movement for movement in self.movements if movement.starts_at <= t]
        self.movements.append(Movement(t, seconds, start, to, bow, easing))


@dataclass(eq=False)
class CardPiece(Piece):
    name: str | None = None  # A card whose face is never seen has none.


@dataclass(eq=False)
class PropPiece(Piece):
    sprite: Sprite


@dataclass(eq=False)
class ArmPiece(Piece):
    """An arm from a shoulder. It is placed by the middle of the card that it holds, or would hold."""

    person: FamilyMember
    shoulder: Array
    is_right: bool
    grip_mm: float  # how far short of that point the fingers pinch


class Timeline:
    def __init__(self) -> None:
        self.pieces: dict[Piece, None] = {}  # an ordered set
        self._layers = count()

    def lay(self, piece: Piece, t: float) -> None:
        """From time `t`, the piece lies on top of all that has been laid so far."""
        self._set_layer(piece, t, next(self._layers))

    def lift(self, piece: Piece, t: float) -> None:
        """From time `t`, the piece is above the table, and above all that has been lifted so far."""
        self._set_layer(piece, t, IN_AIR + next(self._layers))

    def hide(self, piece: Piece, t: float) -> None:
        self._set_layer(piece, t, None)

    def _set_layer(self, piece: Piece, t: float, layer: int | None) -> None:
        self.pieces[piece] = None
        insort(piece.layers, (t, layer), key=itemgetter(0))

    def showing(self, t: float) -> list[Piece]:
        """Return the pieces that are there at time `t`, from the lowest to the highest."""
        layers = {piece: layer for piece in self.pieces if (layer := piece.layer_at(t)) is not None}
        return sorted(layers, key=layers.__getitem__)
