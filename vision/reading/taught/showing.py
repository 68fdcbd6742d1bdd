"""The cards in a picture that is shown to teach them: each cut out straight, whatever deck it is of."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ... import fault
from ...geometry import (
    CARD,
    CARD_LENGTH_MM,
    CARD_WIDTH_MM,
    INDICES,
    Image,
    Quad,
    centre,
    contains,
    mapping,
    overlap,
    project,
    rectangle,
    scaled,
    span,
    turned,
)
from ..eyes import MOST_FINDS, Eyes
from ..mirror import flipped, flipped_quad
from ..pose import CARD_CLASS
from ..spread import NEXT_SIZE, SIZE_SPREAD, sizes_in
from .lesson import PICTURE, Student
from .likeness import Impression
from .outline import flattened
from .readers import TaughtReaders

LEAST_MERIT, PLAIN_MERIT = 1.2, 2.3  # of the finder's score, and the chances of a card and of its corners, together
SAME_CARD, ON_EACH_OTHER = 0.8, 0.6  # shares of one outline that lie within another
COVERED = 0.9  # the network's chance; a card that is wrongly refused cannot be taught at all
ZOOMS = (1, 0.7, 0.85)
MIRRORED = [1, 0, 3, 2]
MIRROR_LEAD = 0.5  # in corners that read as an index
MOST_BLUR_MM = 0.95
EDGES = 99  # a percentile of the slopes; the steeper ones are the print's edges


@dataclass(frozen=True)
class Shown:
    quad: Quad  # in the picture as it was given
    picture: Image  # flat, straight, and not mirrored
    fault: str | None  # why it would make a bad lesson


def blur_mm(picture: Image) -> float:
    """Return how soft the sharpest edges are, from how much flatter a known further blur makes them."""
    px_per_mm, inset = (PICTURE.height - 2 * PICTURE.margin) / CARD_LENGTH_MM, PICTURE.margin + 4
    grey = picture[inset:-inset, inset:-inset].mean(2, dtype=np.float32)
    calm, further = 0.35, 1.2  # in millimetres; the first takes out the grain

    def steepness(mm: float) -> float:
        soft = cv2.GaussianBlur(grey, (0, 0), mm * px_per_mm)
        return float(np.percentile(np.hypot(*np.gradient(soft)), EDGES)) + 1e-6

    ratio = max((steepness(calm) / steepness(further)) ** 2, 1.01)
    return float(max((further**2 - ratio * calm**2) / (ratio - 1), 0) ** 0.5)


def _skew(quad: Quad) -> float:
    """Return how unlike a card that is seen from above the quad is."""
    first, second, third, fourth = (complex(*corner) for corner in quad)
    across, down = second + third - first - fourth, third + fourth - first - second
    return abs(down / (across or 1) * CARD_WIDTH_MM / CARD_LENGTH_MM - 1j)


class Spotter:
    """Not to be shared between threads."""

    def __init__(self, student: Student) -> None:
        self._student, self._eyes = student, Eyes(readers=TaughtReaders([], student=student))

    def _straightened(self, image: Image, quad: Quad) -> Impression:
        for _ in range(2):
            quad = self._student.card(image, quad).quad
        one, other = self._student.card(image, quad), self._student.card(image, turned(quad))
        return replace(
            one,
            quad=(one.quad + turned(other.quad)) / 2,
            presence=(one.presence + other.presence) / 2,
            under_card=min(one.under_card, other.under_card),
            under_hand=min(one.under_hand, other.under_hand),
        )

    def _indices(self, image: Image, quad: Quad) -> float:
        """Return the share of the card's two corners that hold an upright index."""
        return sum(self._student.index(image, project(mapping(CARD, quad), one)).presence for one in INDICES) / 2

    def _rated(self, image: Image, size: float) -> list[tuple[float, Impression]]:
        """Return what may be cards of about that length, each with its merit, taking the picture not to be mirrored."""
        rated: list[tuple[float, Impression]] = []
        for find in [one for one in self._eyes.find(image, size) if one.kind == CARD_CLASS][:MOST_FINDS]:
            if not any(merit >= PLAIN_MERIT and overlap(find.quad, card.quad) > SAME_CARD for merit, card in rated):
                card = self._straightened(image, find.quad)
                merit = find.score + card.presence + self._indices(image, card.quad) - _skew(card.quad)
                rated += [(merit, card)] * (card.presence > 0.5 and merit >= LEAST_MERIT)
        return rated

    def _found(self, image: Image, zoom: float) -> list[tuple[float, Impression]]:
        rated: list[tuple[float, Impression]] = []
        mirrored, width = flipped(image), image.shape[1]
        for size in sizes_in(image):
            plain = [span(card.quad) for merit, card in rated if merit >= PLAIN_MERIT]
            if plain and size < min(plain) / NEXT_SIZE:
                break
            rated += self._rated(image, size * zoom)
            for merit, card in self._rated(mirrored, size * zoom):
                rated.append((merit, replace(card, quad=flipped_quad(card.quad, width)[MIRRORED])))
        return rated

    def _cards(self, image: Image) -> list[Impression]:
        """A card that is missed cannot be taught, so the sizes between are tried before giving up."""
        rated = next(filter(None, (self._found(image, zoom) for zoom in ZOOMS)), [])
        kept: list[Impression] = []
        for _, card in sorted(rated, key=lambda pair: -pair[0]):
            apart = all(max(overlap(card.quad, old.quad), overlap(old.quad, card.quad)) < ON_EACH_OTHER for old in kept)
            if apart and (not kept or 1 / SIZE_SPREAD < span(card.quad) / span(kept[0].quad) < SIZE_SPREAD):
                kept.append(card)
        return kept

    def shown(self, image: Image) -> list[Shown]:
        """Return the cards that lie free enough to be seen whole, from left to right."""
        cards, frame = self._cards(image), rectangle(*image.shape[1::-1])
        lead = sum(self._indices(image, card.quad[MIRRORED]) - self._indices(image, card.quad) for card in cards)
        shown = []
        for card in sorted(cards, key=lambda card: float(centre(card.quad)[0])):
            quad = card.quad if card.quad[:2, 1].sum() < card.quad[2:, 1].sum() else turned(card.quad)
            picture = PICTURE.cut(image, quad[MIRRORED] if lead > MIRROR_LEAD * len(cards) else quad)
            faults = {
                fault("the card is partly outside the picture"): not all(
                    contains(frame, at) for at in scaled(quad, 0.85)
                ),
                fault("the card is partly covered"): max(card.under_card, card.under_hand) > COVERED,
                fault("the card is blurred, or too far away"): blur_mm(picture) > MOST_BLUR_MM,
            }
            cause = next((cause for cause, found in faults.items() if found), None)
            shown.append(Shown(quad, flattened(picture), cause))
        return shown
