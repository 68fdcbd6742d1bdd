"""The discard pile as a stack of cards, each where it was last seen.

Only the top card can usually be read, but remembering those beneath tells an old card that is uncovered from a new one
that looks like it. A card's depth is the number of cards that lie on it, so the top card has depth 0.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from ...geometry import Array, Quad, displacement, distance, hull_of, overlap, scaled
from .. import thresholds
from ..observation import ObservedCard
from .bearings import in_degrees

CARDS_KEPT = 40
CARDS_AVERAGED = 5  # for the pile's middle and the size of its cards


def pose_distance(one: ObservedCard, other: ObservedCard) -> float:
    """Return how far the corners of one reading lie from those of the other, in card lengths."""
    return displacement(one.quad, other.quad)


def is_same_card(one: ObservedCard, other: ObservedCard, max_distance: float) -> bool:
    """Whether two readings are of one card. An unsure one may have another name, if it lies in just the same place."""
    if one.name == other.name:
        return pose_distance(one, other) < max_distance
    return not (one.sure and other.sure) and pose_distance(one, other) < thresholds.UNMOVED


def _long_side(card: ObservedCard) -> complex:
    return complex(*card.corners[3]) - complex(*card.corners[0])


@dataclass(frozen=True)
class Pile:
    cards: tuple[ObservedCard, ...]  # from the bottom up
    complete: bool  # every card of it was seen to land
    disturbed: int = 0  # this many of its lowest cards have been moved about, and may lie anyhow
    top_as_laid: ObservedCard | None = None  # the top card where a hand last left it

    @property
    def top(self) -> ObservedCard:
        return self.cards[-1]

    @property
    def holds_only_its_first_card(self) -> bool:
        return self.complete and len(self.cards) == 1

    def at_depth(self, depth: int) -> ObservedCard:
        return self.cards[-1 - depth]

    @cached_property
    def middle(self) -> Array:
        latest = self.cards[-CARDS_AVERAGED:]
        return np.array([median(card.middle[axis] for card in latest) for axis in range(2)])

    @cached_property
    def length(self) -> float:
        """The length of its cards, in pixels."""
        return median(card.length for card in self.cards[-CARDS_AVERAGED:])

    @cached_property
    def _hull(self) -> Quad:
        return hull_of([card.quad for card in self.cards])

    @property
    def rotation(self) -> float | None:
        """How many degrees the top card has turned with no hand on it, or None if it has not moved."""
        laid = self.top_as_laid
        if not laid or math.dist(laid.corners[0], self.top.corners[0]) < thresholds.SHIFTED * self.length:
            return None
        return in_degrees(_long_side(laid) / _long_side(self.top))

    def outline(self, margin: float = 0.0) -> Quad:
        """Return the convex hull of the pile's cards, wider by that share of its size."""
        return scaled(self._hull, 1 + margin)

    def distance_to(self, card: ObservedCard) -> float:
        """Return how far a card lies from the pile's middle, in card lengths."""
        return distance(card.middle, self.middle) / self.length

    def could_hold(self, card: ObservedCard) -> bool:
        """Whether a card of that size, lying there, would be part of this pile."""
        is_right_size = 1 / thresholds.SIZE_RATIO < card.length / self.length < thresholds.SIZE_RATIO
        is_near = self.distance_to(card) < thresholds.BESIDE
        return is_right_size and is_near and overlap(card.quad, self._hull) > thresholds.ON_PILE

    def depth_of(self, card: ObservedCard) -> int | None:
        """Return the depth of the uppermost such card that lay about there, or None if the pile has none."""
        for depth, known in enumerate(reversed(self.cards)):
            if is_same_card(known, card, thresholds.DRAGGED):
                return depth
        return None

    def has_face(self, name: str) -> bool:
        return any(card.name == name for card in self.cards)

    def has_elsewhere(self, card: ObservedCard) -> bool:
        """Whether the pile holds that face, but not about there."""
        return self.has_face(card.name) and self.depth_of(card) is None

    def is_buried(self, depth: int) -> bool:
        """Whether the card at that depth lies under others, and not free at the pile's edge."""
        card, *above = self.cards[-1 - depth :]
        return any(overlap(card.quad, other.quad) > thresholds.BURIED for other in above)

    def top_among(self, cards: Iterable[ObservedCard]) -> ObservedCard | None:
        """Return the uppermost of these. Several can lie free, as when a card lands at the pile's edge."""

        def rank(card: ObservedCard) -> tuple[bool, int, float]:
            depth = self.depth_of(card)
            new_cards_first = -1 if depth is None else depth
            return card.is_under_a_card, new_cards_first, self.distance_to(card)

        return min(filter(self.could_hold, cards), key=rank, default=None)

    def with_card(self, card: ObservedCard) -> "Pile":
        if len(self.cards) < CARDS_KEPT:
            return replace(self, cards=(*self.cards, card), top_as_laid=card)
        return Pile((*self.cards[1:], card), complete=False, disturbed=max(self.disturbed - 1, 0), top_as_laid=card)

    def without_top(self) -> "Pile":
        return replace(self, cards=self.cards[:-1], top_as_laid=self.at_depth(1))

    def with_top_at(self, card: ObservedCard) -> "Pile":
        """Return the pile with its top card where it has just been read. If that has moved, so may those beneath."""
        cards = (*self.cards[:-1], self._top_placed_at(card))
        if pose_distance(self.top, card) < thresholds.SAME_POSE:
            return replace(self, cards=cards)
        has_left_the_middle = self.distance_to(card) > max(self.distance_to(self.top), thresholds.OFF_CENTRE)
        if has_left_the_middle:
            return self.moved_to(card)
        return replace(self, cards=cards, disturbed=len(cards) - 1)

    def with_dragged(self, card: ObservedCard) -> "Pile":
        """Return the pile with its uppermost card of that face where this one lies."""
        place = max(place for place, known in enumerate(self.cards) if known.name == card.name)
        dragged = replace(self.cards[place], corners=card.corners)
        return replace(self, cards=(*self.cards[:place], dragged, *self.cards[place + 1 :]))

    def moved_to(self, card: ObservedCard) -> "Pile":
        """Return the whole pile carried along with its top card, as when the camera is moved."""
        zoom = card.length / self.top.length

        def carried(lower: ObservedCard) -> ObservedCard:
            quad = (lower.quad - self.top.middle) * zoom + card.middle
            return replace(lower, corners=tuple((x, y) for x, y in quad.tolist()))

        cards = (*map(carried, self.cards[:-1]), self._top_placed_at(card))
        return replace(self, cards=cards, disturbed=len(cards) - 1)

    def _top_placed_at(self, card: ObservedCard) -> ObservedCard:
        return replace(self.top, corners=card.corners, neighbours=card.neighbours)
