"""The discard pile as a stack of cards, each where it was last seen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

import cv2
import numpy as np

from ...geometry import Array, Quad, displacement, distance, median, overlap, scaled
from .. import thresholds as limit
from ..observation import ObservedCard
from .hand_activity import degrees

CARDS_KEPT = 40
CARDS_AVERAGED = 5  # for the pile's middle and its cards' size


def apart(one: ObservedCard, other: ObservedCard) -> float:
    """Return how far the one's corners lie from the other's, in card lengths."""
    return displacement(one.quad, other.quad)


def is_same(one: ObservedCard, other: ObservedCard, within: float) -> bool:
    """Whether two readings are of one card. One that is unsure goes by its pose alone."""
    if one.name == other.name:
        return apart(one, other) < within
    return not (one.sure and other.sure) and apart(one, other) < limit.UNMOVED


@dataclass(frozen=True)
class Pile:
    layers: tuple[ObservedCard, ...]
    whole: bool  # every card of it was seen to land
    jumbled: int = 0  # this many of its lowest cards have been moved about, and may lie anyhow
    laid: ObservedCard | None = None  # the top card as a hand last left it

    @property
    def top(self) -> ObservedCard:
        return self.layers[-1]

    @cached_property
    def middle(self) -> Array:
        return np.array([median(card.middle[axis] for card in self.layers[-CARDS_AVERAGED:]) for axis in range(2)])

    @cached_property
    def length(self) -> float:
        return median(card.length for card in self.layers[-CARDS_AVERAGED:])

    @cached_property
    def _hull(self) -> Quad:
        return np.asarray(cv2.convexHull(np.concatenate([card.quad for card in self.layers]))[:, 0])

    @property
    def turned(self) -> float | None:
        """How far the top card has turned since then with no hand on it, in degrees, or None if it has not moved."""
        if not self.laid or dist(self.laid.corners[0], self.top.corners[0]) < limit.SHIFTED * self.length:
            return None
        now, then = (complex(*card.corners[3]) - complex(*card.corners[0]) for card in (self.top, self.laid))
        return degrees(then / now)

    def outline(self, margin: float = 0.0) -> Quad:
        """Return the hull of the cards on the pile, wider by a share of its size."""
        return scaled(self._hull, 1 + margin)

    def lengths_to(self, card: ObservedCard) -> float:
        return distance(card.middle, self.middle) / self.length

    def could_hold(self, card: ObservedCard) -> bool:
        """Whether a card of that size, lying there, is part of this pile."""
        fits = 1 / limit.SAME_SIZE < card.length / self.length < limit.SAME_SIZE
        return fits and self.lengths_to(card) < limit.BESIDE and overlap(card.quad, self._hull) > limit.ON_PILE

    def depth_of(self, card: ObservedCard) -> int | None:
        """Return how many cards lie on this one, if the pile holds it about there."""
        found = (depth for depth, layer in enumerate(reversed(self.layers)) if is_same(layer, card, limit.DRAGGED))
        return next(found, None)

    def is_buried(self, depth: int) -> bool:
        """Whether the card at that depth lies under others, and not free at the pile's edge."""
        card, *above = self.layers[-1 - depth :]
        return any(overlap(card.quad, other.quad) > limit.BURIED for other in above)

    def top_among(self, cards: Iterable[ObservedCard]) -> ObservedCard | None:
        """Return the card that lies uppermost. One that lands at the pile's edge leaves the last lying free as well."""

        def rank(card: ObservedCard) -> tuple[bool, int, float]:
            depth = self.depth_of(card)
            return card.under_card > limit.LIKELY, -1 if depth is None else depth, self.lengths_to(card)

        return min(filter(self.could_hold, cards), key=rank, default=None)

    def with_card(self, card: ObservedCard) -> "Pile":
        dropped = len(self.layers) >= CARDS_KEPT
        return Pile((*self.layers[dropped:], card), self.whole and not dropped, max(self.jumbled - dropped, 0), card)

    def without_top(self) -> "Pile":
        return replace(self, layers=self.layers[:-1], laid=self.layers[-2])

    def with_top_at(self, card: ObservedCard) -> "Pile":
        """The top card has been seen again. If it has moved, those beneath it may have too."""
        top = replace(self.top, corners=card.corners, neighbours=card.neighbours)
        if apart(self.top, card) < limit.SAME_POSE:
            return replace(self, layers=(*self.layers[:-1], top))
        if self.lengths_to(card) > max(self.lengths_to(self.top), limit.OFF_CENTRE):
            return self.moved_to(card)
        return replace(self, layers=(*self.layers[:-1], top), jumbled=len(self.layers) - 1)

    def moved_to(self, card: ObservedCard) -> "Pile":
        """Return the whole pile carried along with its top card, as when the camera is moved."""
        zoom = card.length / self.top.length
        quads = ((layer.quad - self.top.middle) * zoom + card.middle for layer in self.layers)
        layers = (
            replace(old, corners=tuple(map(tuple, new.tolist()))) for old, new in zip(self.layers, quads, strict=True)
        )
        top = replace(self.top, corners=card.corners, neighbours=card.neighbours)
        return replace(self, layers=(*tuple(layers)[:-1], top), jumbled=len(self.layers) - 1)
