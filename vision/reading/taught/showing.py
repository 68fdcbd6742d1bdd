"""Cuts out the cards in a picture that is shown to teach them, and says whether each would make a good lesson.

`card_search` finds the cards, `orientation` decides which side of each is its top, and `flattening` takes out its bend.
A card makes a bad lesson if it is partly outside the picture, partly covered, or blurred.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ... import fault
from ...geometry import CARD_LENGTH_MM, Image, Quad, contains, is_clockwise, rectangle, scaled, turned
from .card_search import CLEAR_SCORE, FAIR_SCORE, REVERSED_CORNERS, CardSearch
from .embedding import EmbeddedCrop
from .flattening import flatten
from .lesson import PICTURE, LessonEmbedder
from .orientation import CardOrienter

INSIDE_SHARE = 0.85  # the card, shrunk to this share of its size, must lie inside the picture
MAX_COVERED = 0.9  # the embedder's probability; it is high because a card that is wrongly refused cannot be taught
MAX_BLUR_MM = 0.95
EDGE_PERCENTILE = 99  # the gradients above this percentile are the edges of the print
SMALL_BLUR_MM, LARGE_BLUR_MM = 0.35, 1.2  # the first only takes out the noise


@dataclass(frozen=True)
class ShownCard:
    quad: Quad  # clockwise, in the picture as it was given
    picture: Image  # flat, straight, and not mirrored
    fault: str | None  # why it would make a bad lesson
    clearly_a_card: bool  # otherwise it may be a screen or a window


def estimate_blur_mm(picture: Image) -> float:
    """Return how blurred the sharpest edges in a lesson's picture are, as the sigma of a Gaussian.

    Blurs add up in their squares, and an edge's gradient is inversely proportional to its blur. So the ratio of the
    gradients after two known blurs gives the blur that the picture had to begin with.
    """
    px_per_mm = (PICTURE.height - 2 * PICTURE.margin) / CARD_LENGTH_MM
    inset = PICTURE.margin + 4
    grey = picture[inset:-inset, inset:-inset].mean(2, dtype=np.float32)

    def edge_gradient(blur_mm: float) -> float:
        blurred = cv2.GaussianBlur(grey, (0, 0), blur_mm * px_per_mm)
        return float(np.percentile(np.hypot(*np.gradient(blurred)), EDGE_PERCENTILE)) + 1e-6

    ratio = max((edge_gradient(SMALL_BLUR_MM) / edge_gradient(LARGE_BLUR_MM)) ** 2, 1.01)
    variance = (LARGE_BLUR_MM**2 - ratio * SMALL_BLUR_MM**2) / (ratio - 1)
    return float(max(variance, 0) ** 0.5)


def _find_fault(image: Image, card: EmbeddedCrop, picture: Image) -> str | None:
    frame = rectangle(*image.shape[1::-1])
    if not all(contains(frame, corner) for corner in scaled(card.quad, INSIDE_SHARE)):
        return fault("the card is partly outside the picture")
    if card.covered > MAX_COVERED:
        return fault("the card is partly covered")
    if estimate_blur_mm(picture) > MAX_BLUR_MM:
        return fault("the card is blurred, or too far away")
    return None


def _cut_out(image: Image, card: EmbeddedCrop, score: float) -> ShownCard:
    top_is_uppermost = card.quad[:2, 1].sum() < card.quad[2:, 1].sum()
    quad = card.quad if top_is_uppermost else turned(card.quad)
    picture = PICTURE.cut(image, quad)
    cause = _find_fault(image, card, picture)
    # Things in the room are often blurred or cut off, so something with a fault needs a higher score to count.
    score_needed = CLEAR_SCORE if cause else FAIR_SCORE
    clockwise = quad if is_clockwise(quad) else quad[REVERSED_CORNERS]
    return ShownCard(clockwise, flatten(picture), cause, clearly_a_card=score >= score_needed)


class CardCutter:
    """Cuts shown cards out of pictures. It must not be shared between threads."""

    def __init__(self, embedder: LessonEmbedder) -> None:
        self._orienter = CardOrienter(embedder)
        self._search = CardSearch(embedder, self._orienter)

    def cut_cards(self, image: Image) -> list[ShownCard]:
        """Return the cards that lie free enough to be seen whole, from left to right."""
        found = self._search.find_cards(image)
        oriented = self._orienter.orient(image, [scored.card.quad for scored in found])
        return [_cut_out(image, card, scored.score) for scored, card in zip(found, oriented, strict=True)]
