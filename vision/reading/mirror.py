"""Notices a picture with left and right swapped, as some webcam drivers and selfie cameras give them.

The finder goes clockwise from a card's index, so it takes a mirrored card's long side for its short one. If the card is
cropped with those two sides exchanged, the crop is mirrored back, and reads as it should. So each card is read both
ways, and votes for the way in which its face agrees better with its own two indices.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from ..geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, INDICES, Box, Image, Quad, distance, indices_of
from .detector import CardDetector
from .finder import Detection, cards_among
from .reader import Reading

MIN_VOTER_SCORE = 0.5  # the finder's score for a card that may vote
MAX_VOTERS = 3  # in one picture
MIN_AGREEMENT = 0.85  # of a face with its indices; a card that is read the wrong way round seldom passes 0.8
MIN_MARGIN = 0.5  # of the votes; a few faces, such as the 4 and the Reverse, read nearly as well either way
SHAPE_WEIGHT = 0.4  # too little to decide alone, because a slant makes any card look wide
SIDES_EXCHANGED = [0, 3, 2, 1]


def flipped(image: Image) -> Image:
    return cv2.flip(image, 1)


def flipped_quad(quad: Quad, width: int) -> Quad:
    """Return where a quad lies once its picture, of this width, is flipped."""
    return np.asarray(quad * (-1, 1) + (width - 1, 0), np.float32)


def index_agreement(detector: CardDetector, image: Image, card: Reading) -> float:
    """Return how well a card's face and its two indices agree on what it is, from 0 to 1."""
    indices = (detector.index_reader.read_once(image, quad) for quad in indices_of(card.quad))
    return sum(float(index.card_likelihoods @ card.probabilities) for index in indices) / len(INDICES)


def _confirmation(detector: CardDetector, image: Image, card: Reading) -> float:
    """Return, from 0 to 1, how well a reading shows that its card was cropped the right way round.

    A standard face can pass for another in a mirror, where an italic 6 is a confident 0, so its indices must agree. A
    taught card has matched its lesson pixel for pixel, and may have no index.
    """
    return index_agreement(detector, image, card) if detector.readers.standard else card.confidence


def _wideness(quad: Quad) -> float:
    """Return -1 for the shape of an upright card, 1 for that of a card on its side, or something between."""
    top_left, top_right, _, bottom_left = quad
    aspect_ratio = distance(top_left, top_right) / distance(top_left, bottom_left)
    return float(np.clip(np.log(aspect_ratio) / np.log(CARD_LENGTH_MM / CARD_WIDTH_MM), -1, 1))


def evidence_of(detector: CardDetector, image: Image, card: Reading) -> float:
    """Return the card's confirmation, or less if it is wider than long, as the finder takes a mirrored card to be."""
    return _confirmation(detector, image, card) * min(1 - _wideness(card.quad), 1)


def _mirror_vote(detector: CardDetector, image: Image, quad: Quad) -> float:
    """Return a vote that is positive if the card looks mirrored, negative if not, and 0 if it reads neither way."""
    as_given = detector.card_reader.read(image, quad, both_ways=False)
    mirrored = detector.card_reader.read(image, quad[SIDES_EXCHANGED], both_ways=False)
    given_agreement = _confirmation(detector, image, as_given)
    mirrored_agreement = _confirmation(detector, image, mirrored)
    if max(given_agreement, mirrored_agreement) < MIN_AGREEMENT:
        return 0
    return mirrored_agreement - given_agreement + SHAPE_WEIGHT * _wideness(as_given.quad)


def is_mirrored(detector: CardDetector, image: Image, quads: Sequence[Quad]) -> bool | None:
    """Let the first few of these cards vote. Return None if their votes do not decide it."""
    total = sum(_mirror_vote(detector, image, quad) for quad in quads[:MAX_VOTERS])
    return total > 0 if abs(total) >= MIN_MARGIN else None


class MirrorAwareDetector(CardDetector):
    """A detector that also works out, from the first clear cards that it finds, whether the camera is mirrored.

    It flips nothing itself. Its user reads `mirrored`, and may set that back to None to have it worked out again.
    """

    mirrored: bool | None = None

    def find(self, image: Image, card_px: float, box: Box | None = None, seen_px: float = 0) -> list[Detection]:
        detections = super().find(image, card_px, box, seen_px)
        if self.mirrored is not None or all(detection.score < MIN_VOTER_SCORE for detection in detections):
            return detections

        self.mirrored = self._take_vote(image, detections)
        if self.mirrored is None:
            # Of some mirrored cards the finder sees only the indices, but it finds them whole in the flipped picture.
            flipped_part = flipped((box or Box.of(image)).cut(image))
            reads_well_flipped = self._take_vote(flipped_part, super().find(flipped_part, card_px)) is False
            if reads_well_flipped:
                self.mirrored = True
        return detections

    def _take_vote(self, image: Image, detections: list[Detection]) -> bool | None:
        voters = [card.quad for card in cards_among(detections) if card.score >= MIN_VOTER_SCORE]
        return is_mirrored(self, image, voters)
