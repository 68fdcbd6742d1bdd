"""Decides which side of a shown card is its top, and whether the picture is mirrored, before the deck has any lesson.

Seen from its end at a slant, a card looks wider than it is long. It is then much like a mirrored card that lies on its
side, because the indices are in the same corners. So every order of the quad's corners is tried, and scored by three
clues: whether the corners hold indices, whether the standard reader can read them, and whether a real camera could give
a card that shape.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...geometry import CARD, Image, Quad, indices_of, mapping, turned
from ..detector import Readers
from ..reader import Reader, is_straight
from .embedding import EmbeddedCrop
from .lesson import LessonEmbedder

# The orders in which a clockwise quad's corners may be those of a card. Which end is up does not matter.
PLAIN_ORDERS = ([0, 1, 2, 3], [1, 2, 3, 0])
MIRRORED_ORDERS = ([1, 0, 3, 2], [0, 3, 2, 1])
FOCAL_LENGTHS = (0, 0.7, 1, 1.5, 2.5)  # in lengths of the picture's long side; with 0, perspective is ignored
MAX_CROPS = 5
# How much these two clues count, beside the probability that the corners hold indices.
LEGIBILITY_WEIGHT = 0.5
SKEW_WEIGHT = 0.9
# Mirrored pictures are rare, so the mirrored orders must win by this much for each card, and by this much more in all.
MIRROR_PENALTY_PER_CARD = 0.25
MIRROR_PENALTY_PER_PICTURE = 0.15


class ScoredCard(NamedTuple):
    score: float
    card: EmbeddedCrop


def skew(image: Image, quad: Quad) -> float:
    """Return how far the quad is from any shape that a usual camera gives a card, whichever way its corners run."""
    centred = (quad - np.array(image.shape[1::-1]) / 2) / max(image.shape[:2])
    axes = mapping(CARD, centred)[:, :2]

    def skew_at(focal_length: float) -> float:
        # With the right focal length, the card's two axes in space have the same scale and are at right angles.
        across, down = axes.T * (1, 1, focal_length)
        width, length = np.linalg.norm(across), np.linalg.norm(down)
        stretch = np.log(width / length)
        shear = across @ down / (width * length)
        return float(np.hypot(stretch, shear))

    return min(map(skew_at, FOCAL_LENGTHS))


class CardOrienter:
    """Straightens and orients cards of an unknown deck. It must not be shared between threads."""

    def __init__(self, embedder: LessonEmbedder) -> None:
        self._embedder = embedder

    @cached_property
    def _standard_index_reader(self) -> Reader:
        return Readers().index

    def index_presence(self, image: Image, quad: Quad) -> float:
        """Return the mean probability that the card's two corners hold an index."""
        return float(np.mean([self._embedder.index(image, index).presence for index in indices_of(quad)]))

    def straighten(self, image: Image, quad: Quad) -> EmbeddedCrop:
        """Correct the quad until its crop is straight, and then average what the embedder says both ways up."""
        for _ in range(MAX_CROPS):
            previous = quad
            quad = self._embedder.card(image, previous).quad
            if is_straight(previous, quad):
                break
        upright = self._embedder.card(image, quad)
        inverted = self._embedder.card(image, turned(quad))
        return replace(
            upright,
            quad=(upright.quad + turned(inverted.quad)) / 2,
            presence=(upright.presence + inverted.presence) / 2,
            under_card=min(upright.under_card, inverted.under_card),
            under_hand=min(upright.under_hand, inverted.under_hand),
        )

    def orient(self, image: Image, quads: Sequence[Quad]) -> list[EmbeddedCrop]:
        """Return the cards in these clockwise quads, each with a quad that starts at an index and runs along the top.

        If the picture is mirrored, those quads run anticlockwise, so that cropping them undoes the mirror.
        """
        plain = [self._best_order(image, quad, PLAIN_ORDERS) for quad in quads]
        mirrored = [self._best_order(image, quad, MIRRORED_ORDERS) for quad in quads]
        mirror_gain = sum(
            as_mirrored.score - as_plain.score - MIRROR_PENALTY_PER_CARD
            for as_mirrored, as_plain in zip(mirrored, plain, strict=True)
        )
        chosen = mirrored if mirror_gain > MIRROR_PENALTY_PER_PICTURE else plain
        return [scored.card for scored in chosen]

    def _best_order(self, image: Image, quad: Quad, orders: Sequence[list[int]]) -> ScoredCard:
        cards = (self.straighten(image, quad[order]) for order in orders)
        return max((ScoredCard(self._score(image, card.quad), card) for card in cards), key=lambda scored: scored.score)

    def _score(self, image: Image, quad: Quad) -> float:
        readings = [self._standard_index_reader.read_once(image, index) for index in indices_of(quad)]
        legibility = float(np.mean([reading.confidence for reading in readings]))
        return self.index_presence(image, quad) + LEGIBILITY_WEIGHT * legibility - SKEW_WEIGHT * skew(image, quad)
