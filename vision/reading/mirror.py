"""Pictures with left and right swapped, as some webcam drivers and selfie cameras give them.

The finder goes clockwise from a card's index, so it takes a mirrored card's long side for its short one. Cut with those
two sides exchanged, such a card reads as it should.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from ..geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, INDICES, Box, Image, Quad, distance, indices_of
from .detector import CardDetector
from .finder import Detection
from .pose import CARD_CLASS
from .reader import Reading

PLAIN_SCORE = 0.5  # the finder's
MOST_ASKED = 3  # cards in one look
AGREED = 0.85  # of a card's face with both its corners; mirrored ones seldom pass 0.8
LEAD = 0.5  # a few faces, such as the 4 and the Reverse, read nearly as well either way
SHAPE_COUNTS = 0.4  # too little to decide alone, since a slant makes any card look wide


def flipped(image: Image) -> Image:
    return cv2.flip(image, 1)


def flipped_quad(quad: Quad, width: int) -> Quad:
    return np.asarray(quad * (-1, 1) + (width - 1, 0), np.float32)


def agreement(detector: CardDetector, image: Image, card: Reading) -> float:
    """Return how well a card's face and its two corners agree on what it is."""
    corners = (detector.index_reader.read_once(image, corner) for corner in indices_of(card.quad))
    return sum(float(corner.as_corner @ card.odds) for corner in corners) / len(INDICES)


def _lead(detector: CardDetector, image: Image, quad: Quad) -> float:
    """Return how much likelier a card is mirrored than not, by its reading and its shape, or 0 if it does not read."""
    cuts = [detector.card_reader.read(image, cut, both_ways=False) for cut in (quad, quad[[0, 3, 2, 1]])]
    plain, mirrored = (agreement(detector, image, cut) for cut in cuts)
    if max(plain, mirrored) < AGREED:
        return 0
    corner, beside, _, below = cuts[0].quad
    wide = np.log(distance(corner, beside) / distance(corner, below)) / np.log(CARD_LENGTH_MM / CARD_WIDTH_MM)
    return mirrored - plain + SHAPE_COUNTS * float(np.clip(wide, -1, 1))


def is_mirrored(detector: CardDetector, image: Image, quads: Sequence[Quad]) -> bool | None:
    """Ask these cards, and return None if they do not say."""
    lead = sum(_lead(detector, image, quad) for quad in quads[:MOST_ASKED])
    return lead > 0 if abs(lead) >= LEAD else None


class MirrorAwareDetector(CardDetector):
    """Eyes that ask the first plain cards that they find whether the camera is mirrored."""

    mirrored: bool | None = None

    def _ask(self, image: Image, found: list[Detection]) -> bool | None:
        plain = (find.quad for find in found if find.kind == CARD_CLASS and find.score >= PLAIN_SCORE)
        return is_mirrored(self, image, list(plain))

    def find(self, image: Image, card_px: float, box: Box | None = None, coarsely: bool = False) -> list[Detection]:
        found = super().find(image, card_px, box, coarsely)
        if self.mirrored is None and any(find.score >= PLAIN_SCORE for find in found):
            self.mirrored = self._ask(image, found)
            if self.mirrored is None:  # of some mirrored cards the finder sees only the corners
                other = flipped((box or Box.of(image)).cut(image))
                self.mirrored = self._ask(other, super().find(other, card_px)) is False or None
        return found
