"""Which side of a shown card is its top, and whether the picture is mirrored. No lesson can tell yet.

Seen from its end at a slant, a card is wider than long, and much like a mirrored one that lies on its side: the indices
are in the same corners. Only the perspective, and print that reads, tell the two apart.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...geometry import CARD, Image, Quad, indices_of, mapping, turned
from ..detector import Readers
from ..reader import Reader, is_straight
from .embedding import Impression
from .lesson import LessonEmbedder

WAYS = (((0, 1, 2, 3), (1, 2, 3, 0)), ((1, 0, 3, 2), (0, 3, 2, 1)))  # of a clockwise quad's corners: plain, mirrored
FOCAL_LENGTHS = (0, 0.7, 1, 1.5, 2.5)  # in a picture's long sides; with the first, perspective says nothing
MOST_CUTS = 5
LEGIBLE, SKEWED = 0.5, 0.9  # what each counts, beside the chance that the corners hold indices
MIRROR_LEAD, MIRROR_DOUBT = 0.25, 0.15  # what a mirror must gain: for each card, and once


def skew(image: Image, quad: Quad) -> float:
    """Return how far the quad is from any that a usual camera makes of a card, whichever way its corners run."""
    sides = mapping(CARD, (quad - np.array(image.shape[1::-1]) / 2) / max(image.shape[:2]))[:, :2]

    def through(focal_length: float) -> float:
        across, down = sides.T * (1, 1, focal_length)
        width, length = np.linalg.norm(across), np.linalg.norm(down)
        return float(np.hypot(np.log(width / length), across @ down / (width * length)))

    return min(map(through, FOCAL_LENGTHS))


class Aspects:
    """Not to be shared between threads."""

    def __init__(self, student: LessonEmbedder) -> None:
        self._student = student

    @cached_property
    def _standard(self) -> Reader:
        return Readers().index

    def indexed(self, image: Image, quad: Quad) -> float:
        """Return the share of the card's two corners that hold an index."""
        return float(np.mean([self._student.index(image, corner).presence for corner in indices_of(quad)]))

    def straightened(self, image: Image, quad: Quad) -> Impression:
        for _ in range(MOST_CUTS):
            quad, cut = self._student.card(image, quad).quad, quad
            if is_straight(cut, quad):
                break
        one, other = self._student.card(image, quad), self._student.card(image, turned(quad))
        return replace(
            one,
            quad=(one.quad + turned(other.quad)) / 2,
            presence=(one.presence + other.presence) / 2,
            under_card=min(one.under_card, other.under_card),
            under_hand=min(one.under_hand, other.under_hand),
        )

    def _merit(self, image: Image, quad: Quad) -> float:
        legible = float(np.mean([self._standard.read_once(image, corner).confidence for corner in indices_of(quad)]))
        return self.indexed(image, quad) + LEGIBLE * legible - SKEWED * skew(image, quad)

    def upright(self, image: Image, quads: Sequence[Quad]) -> list[Impression]:
        """Return the cards in these clockwise quads, each cut from an index along its top: backwards, in a mirror."""

        def best(quad: Quad, ways: Sequence[Sequence[int]]) -> tuple[float, Impression]:
            cards = (self.straightened(image, quad[[*way]]) for way in ways)
            return max(((self._merit(image, card.quad), card) for card in cards), key=lambda pair: pair[0])

        plain, mirrored = ([best(quad, ways) for quad in quads] for ways in WAYS)
        lead = sum(one[0] - other[0] - MIRROR_LEAD for one, other in zip(mirrored, plain, strict=True))
        return [card for _, card in (mirrored if lead > MIRROR_DOUBT else plain)]
