"""Cuts out the cards in a picture that is shown to teach them, and says whether each would make a good lesson.

`card_search` finds the cards, `orientation` decides which side of each is its top, and `flattening` takes out its bend.
A card makes a bad lesson if it is partly outside the picture, partly covered or blurred, or if `cut_check` fails it.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ... import fault
from ...geometry import CARD_LENGTH_MM, Image, Quad, indices_of, is_clockwise, overlap, rectangle, turned
from ..reader import MIN_PRESENCE
from .card_search import CardSearch
from .cut_check import is_cut_well
from .flattening import flatten
from .lesson import PICTURE, LessonEmbedder
from .orientation import CardOrienter

REVERSED_CORNERS = [1, 0, 3, 2]  # turns an anticlockwise quad into a clockwise one with the same top side
MIN_CARD_INSIDE, MIN_INDEX_INSIDE = 0.95, 0.85  # the shares that must lie inside the picture
MAX_COVERED = 0.9  # the embedder's probability; it is high because a card that is wrongly refused cannot be taught
MAX_BLUR_MM = 0.82
EDGE_POWER = 6  # raising the gradients to this leaves only the edges of the print, however few they are
SMALL_BLUR_MM, LARGE_BLUR_MM = 0.35, 1.2  # the first only takes out the noise


@dataclass(frozen=True)
class ShownCard:
    quad: Quad  # clockwise, in the picture as it was given
    picture: Image  # flat, straight, and not mirrored
    fault: str | None  # why it would make a bad lesson
    clearly_a_card: bool  # otherwise it may be a screen or a window


def estimate_blur_mm(picture: Image) -> float:
    """Return how blurred the sharpest edges in a lesson's picture are, as the sigma of a Gaussian.

    Blurs add up in their squares. An edge's gradient is inversely proportional to its blur, and its width is
    proportional to it. So the ratio of the gradients after two known blurs gives the blur that it had to begin with.
    """
    px_per_mm = (PICTURE.height - 2 * PICTURE.margin) / CARD_LENGTH_MM
    inset = PICTURE.margin + 4
    grey = picture[inset:-inset, inset:-inset].mean(2, dtype=np.float32)

    def edge_gradient(blur_mm: float) -> float:
        blurred = cv2.GaussianBlur(grey, (0, 0), blur_mm * px_per_mm)
        return float(np.mean(np.hypot(*np.gradient(blurred)) ** EDGE_POWER) ** (1 / (EDGE_POWER - 1))) + 1e-6

    ratio = max((edge_gradient(SMALL_BLUR_MM) / edge_gradient(LARGE_BLUR_MM)) ** 2, 1.01)
    variance = (LARGE_BLUR_MM**2 - ratio * SMALL_BLUR_MM**2) / (ratio - 1)
    return float(max(variance, 0) ** 0.5)


class CardCutter:
    """Cuts shown cards out of pictures. It must not be shared between threads."""

    def __init__(self, embedder: LessonEmbedder) -> None:
        self._embedder = embedder
        self._orienter = CardOrienter(embedder)
        self._search = CardSearch(embedder)

    def cut_cards(self, image: Image) -> list[ShownCard]:
        """Return the cards that lie free enough to be seen whole, from left to right."""
        quads = self._orienter.orient(image, self._search.find_cards(image))
        return [self._cut_out(image, quad) for quad in quads]

    def _cut_out(self, image: Image, quad: Quad) -> ShownCard:
        top_is_uppermost = quad[:2, 1].sum() < quad[2:, 1].sum()
        upright = quad if top_is_uppermost else turned(quad)
        picture = flatten(PICTURE.cut(image, upright))
        cause = self._find_fault(image, upright, picture)
        clockwise = upright if is_clockwise(upright) else upright[REVERSED_CORNERS]
        is_recognised = self._embedder.card(picture, PICTURE.quad).presence > MIN_PRESENCE
        return ShownCard(clockwise, picture, cause, clearly_a_card=is_recognised and not cause)

    def _find_fault(self, image: Image, quad: Quad, picture: Image) -> str | None:
        frame = rectangle(*image.shape[1::-1])
        indices_are_inside = all(overlap(index, frame) >= MIN_INDEX_INSIDE for index in indices_of(quad))
        if overlap(quad, frame) < MIN_CARD_INSIDE or not indices_are_inside:
            return fault("the card is partly outside the picture")
        covered = min(self._embedder.card(image, either_way).covered for either_way in (quad, turned(quad)))
        if covered > MAX_COVERED:
            return fault("the card is partly covered")
        if estimate_blur_mm(picture) > MAX_BLUR_MM:
            return fault("the card is blurred, or too far away")
        if not is_cut_well(picture, self._embedder):
            return fault("the card's edges cannot be seen; lay it on a plain table of another colour")
        return None
