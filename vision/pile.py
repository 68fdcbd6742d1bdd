"""The discard pile as a stack of cards, and what a new view of its top card means."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

import cv2
import numpy as np

from .change import Change
from .eyes import View
from .geometry import Image, Quad, centre, contains, displacement, distance, overlap, scaled, span
from .reader import Reading

SAME_POSE = 0.03  # of a card's length
SAME_SIZE = 1.6
DISTURBED = 0.05  # of a card's area; less is enough when the old top card has changed too
CARDS_KEPT = 40
CLEAR_INDEX = 0.5  # the finder's score


class Move(StrEnum):
    START = "start"
    PLAY = "play"
    TAKE_BACK = "take-back"


@dataclass(frozen=True)
class Sighting:
    t: float
    move: Move
    card: str
    sure: bool = True
    gap: bool = False  # a card may have been missed before this one, or the round may be over
    beneath: str | None = None  # the card that it was seen to land on
    picture: Image | None = None


@dataclass(frozen=True)
class Layer:
    card: str
    quad: Quad


@dataclass(frozen=True)
class Glimpse:
    """What may have been a play: a card that was read but not yet believed, or one that could not be read."""

    quad: Quad
    card: str | None = None


class Meaning(Enum):
    UNCHANGED = auto()
    MOVED = auto()  # nudged, squared up or reshuffled, or the camera was bumped
    LIFTED = auto()
    LANDED = auto()
    JUMBLED = auto()  # another top card, and more has changed than one card explains


def neighbours(view: View, card: Reading) -> int:
    """Return how many other cards show around this one."""
    reach = span(card.quad)
    own = scaled(card.quad, 1.04)
    near = [
        index.quad for index in view.indices if index.score >= CLEAR_INDEX and not contains(own, centre(index.quad))
    ]
    near += [other.quad for other in view.cards if other is not card]
    return sum(distance(centre(quad), centre(card.quad)) < reach for quad in near)


class Pile:
    def __init__(self, top: Reading, image: Image, whole: bool) -> None:
        self.layers = deque([Layer(top.card, top.quad)], CARDS_KEPT)
        self.image = image  # the whole frame, when the top card was last seen
        self._hull = top.quad
        self.whole = whole  # every card of it was seen to land

    @property
    def heaped(self) -> bool:
        return len(self.layers) > 1 or not self.whole

    @property
    def top(self) -> Layer:
        return self.layers[-1]

    def outline(self, margin: float = 0.0) -> Quad:
        """Return the hull of the cards on the pile, wider by a share of its size."""
        return scaled(self._hull, 1 + margin)

    def explains(self, glimpse: Glimpse, card: Reading) -> bool:
        """Whether a card that was half seen is this new one, or one that the pile is known to hold."""
        known = [Layer(card.card, card.quad), *list(self.layers)[-2:]]
        if glimpse.card:
            return any(layer.card == glimpse.card for layer in known)
        return any(displacement(layer.quad, glimpse.quad) < 0.2 for layer in known)

    def top_among(self, cards: list[Reading]) -> Reading | None:
        """Return the card that lies uppermost on this pile, if one does."""
        on_it = [card for card in cards if self.could_be(card.quad)]
        free = [card for card in on_it if card.under_card < 0.5] or on_it
        # A card that lands at the pile's edge leaves the last one lying free as well.
        new = [card for card in free if not self.holds(card)]
        return next(iter(new or sorted(free, key=lambda card: displacement(self.top.quad, card.quad))), None)

    @staticmethod
    def _lies_as(layer: Layer, card: Reading, slack: float = 1) -> bool:
        return layer.card == card.card and displacement(layer.quad, card.quad) < SAME_POSE * slack

    def holds(self, card: Reading) -> bool:
        return any(self._lies_as(layer, card, 2) for layer in self.layers)

    def could_be(self, quad: Quad) -> bool:
        """Whether a card of that size, lying there, is part of this pile."""
        return overlap(quad, self._hull) > 0.2 and 1 / SAME_SIZE < span(quad) / span(self.top.quad) < SAME_SIZE

    def shows_top(self, card: Reading) -> bool:
        return self._lies_as(self.top, card)

    def change(self, image: Image, top: Quad) -> Change:
        return Change(self.image, image, top)

    def meaning(self, view: View, card: Reading, change: Change) -> tuple[Meaning, int]:
        """Return what has happened, and how many cards were lifted."""
        top = self.top
        if displacement(top.quad, card.quad) < 2 * SAME_POSE and change.share(card.quad) < 0.06:
            return Meaning.UNCHANGED, 0  # the same pixels, however they read now
        stays = change.still_there(top.quad)
        if not stays:
            for depth in range(1, min(len(self.layers), 4)):
                if self._lies_as(self.layers[-1 - depth], card, 1.5) and (stays is False or card.card != top.card):
                    return Meaning.LIFTED, depth
        tidy = change.loose <= (DISTURBED if stays is not False else DISTURBED / 4) and not any(
            index.score >= CLEAR_INDEX and change.is_new(index.quad) for index in view.indices
        )
        if card.card == top.card:
            return Meaning.LANDED if stays and tidy else Meaning.MOVED, 0
        if stays is False and not tidy and len(self.layers) > 1 and self.layers[-2].card == card.card:
            return Meaning.LIFTED, 1  # and the card beneath was dragged along
        return Meaning.LANDED if tidy else Meaning.JUMBLED, 0

    def lay(self, card: Reading, image: Image) -> None:
        self.layers.append(Layer(card.card, card.quad))
        self.refresh(card, image)

    def refresh(self, card: Reading, image: Image) -> None:
        self.layers[-1], self.image = Layer(self.top.card, card.quad), image
        self._hull = cv2.convexHull(np.concatenate([layer.quad for layer in self.layers]).astype(np.float32))[:, 0]

    def follow(self, card: Reading, image: Image) -> None:
        """Move the whole pile along with its top card."""
        was, now, zoom = centre(self.top.quad), centre(card.quad), span(card.quad) / span(self.top.quad)
        self.layers = deque((Layer(one.card, (one.quad - was) * zoom + now) for one in self.layers), CARDS_KEPT)
        self.refresh(card, image)
