"""Decides which side of a shown card is its top, and whether the picture is mirrored, before the deck has any lesson.

From above, a card's top is one of its short sides. Seen from its end at a slant, it looks wider than it is long, and is
then much like a mirrored card that lies on its side, because the indices are in the same corners. So every order of the
quad's corners is scored by four clues: whether a real camera could give a card that shape, whether the embedder sees a
card, whether the corners hold indices, and whether the standard reader can read those. A picture is taken as it is
unless it is plainly mirrored.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...geometry import CARD, Image, Quad, indices_of, mapping
from ..detector import Readers
from .lesson import LessonEmbedder

# The orders in which a clockwise quad's corners may be those of a card. Which end is up does not matter.
PLAIN_ORDERS = ([0, 1, 2, 3], [1, 2, 3, 0])
MIRRORED_ORDERS = ([1, 0, 3, 2], [0, 3, 2, 1])
FOCAL_LENGTHS = (0, 0.7, 1, 1.5, 2.5)  # in lengths of the picture's long side; with 0, perspective is ignored
MAX_SKEW = 0.3  # a poker card, which is wider than an UNO card, has 0.12
# How much these two clues count, beside the probabilities of a card and of indices.
LEGIBILITY_WEIGHT = 1.5
SKEW_WEIGHT = 3.0  # of its square, so that the shape decides from above, and the other clues at a steep slant
MIN_MIRROR_GAIN = 0.7  # in the cards' mean score


def _skew(image: Image, quad: Quad) -> float:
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


def has_the_shape_of_a_card(image: Image, quad: Quad) -> bool:
    return min(_skew(image, quad[order]) for order in PLAIN_ORDERS) <= MAX_SKEW


class CardOrienter:
    """Finds the top of each card of an unknown deck. It must not be shared between threads."""

    def __init__(self, embedder: LessonEmbedder) -> None:
        self._embedder = embedder
        self._standard_readers = Readers()

    def orient(self, image: Image, quads: Sequence[Quad]) -> list[Quad]:
        """Return these clockwise quads, each beginning at an index and running along the card's top.

        If the picture is mirrored, they then run anticlockwise, so that cropping them undoes the mirror.
        """
        score = partial(self._score, image)
        plain = [max((quad[order] for order in PLAIN_ORDERS), key=score) for quad in quads]
        mirrored = [max((quad[order] for order in MIRRORED_ORDERS), key=score) for quad in quads]
        mirror_gain = sum(map(score, mirrored)) - sum(map(score, plain))
        return mirrored if mirror_gain > MIN_MIRROR_GAIN * len(quads) else plain

    def _score(self, image: Image, quad: Quad) -> float:
        corners = indices_of(quad)
        presence = np.mean([self._embedder.index(image, corner).presence for corner in corners])
        legibility = np.mean([self._standard_readers.index.read_once(image, corner).confidence for corner in corners])
        by_its_corners = float(presence + LEGIBILITY_WEIGHT * legibility)
        return self._embedder.card(image, quad).presence + by_its_corners - SKEW_WEIGHT * _skew(image, quad) ** 2
