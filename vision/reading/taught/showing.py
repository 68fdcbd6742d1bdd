"""The cards in a picture that is shown to teach them: each cut out straight, whatever deck it is of."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ... import fault
from ...geometry import CARD_LENGTH_MM, Image, Quad, centre, contains, overlap, rectangle, scaled, span, turned
from ..detector import MOST_FINDS, CardDetector
from ..mirror import flipped, flipped_quad
from ..photo_scan import NEXT_SIZE, SIZE_SPREAD, sizes_in
from ..pose import CARD_CLASS
from .aspect import MIRROR_DOUBT, MIRROR_LEAD, Aspects, skew
from .embedding import Impression
from .lesson import PICTURE, LessonEmbedder
from .outline import flattened
from .readers import TaughtReaders
from .silhouette import lies_on, silhouettes

# Of the finder's score, and the chances of a card and of its corners, together. The second is plain if it is sharp.
LEAST_MERIT, FAIR_MERIT, PLAIN_MERIT = 1.2, 1.75, 2.3
SAME_CARD, ON_EACH_OTHER = 0.8, 0.6  # shares of one outline that lie within another
COVERED = 0.9  # the network's chance; a card that is wrongly refused cannot be taught at all
# Of a silhouette that is taken for a card: its least chance of being one, its most skew, and what stands for a score.
SILHOUETTE_PRESENCE, SILHOUETTE_SKEW, SILHOUETTE_SCORE = 0.7, 0.08, 0.9
ZOOMS = (1, 0.7, 0.85)
MIRRORED = [1, 0, 3, 2]
MOST_BLUR_MM = 0.95
EDGES = 99  # a percentile of the slopes; the steeper ones are the print's edges


@dataclass(frozen=True)
class ShownCard:
    quad: Quad  # clockwise, in the picture as it was given
    picture: Image  # flat, straight, and not mirrored
    fault: str | None  # why it would make a bad lesson
    plain: bool  # or else it may be a screen or a window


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


class Spotter:
    """Not to be shared between threads."""

    def __init__(self, student: LessonEmbedder) -> None:
        self._aspects, self._detector = Aspects(student), CardDetector(readers=TaughtReaders([], student=student))

    def _merit(self, image: Image, score: float, card: Impression) -> float:
        return score + card.presence + self._aspects.indexed(image, card.quad) - skew(image, card.quad)

    def _rated(self, image: Image, size: float) -> list[tuple[float, Impression]]:
        """Return what may be cards of about that length, each with its merit, taking the picture not to be mirrored."""
        rated: list[tuple[float, Impression]] = []
        for find in [one for one in self._detector.find(image, size) if one.kind == CARD_CLASS][:MOST_FINDS]:
            if not any(merit >= PLAIN_MERIT and overlap(find.quad, card.quad) > SAME_CARD for merit, card in rated):
                card = self._aspects.straightened(image, find.quad)
                merit = self._merit(image, find.score, card)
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
                quad = flipped_quad(card.quad, width)[MIRRORED]
                rated.append((merit - MIRROR_LEAD - MIRROR_DOUBT, replace(card, quad=quad)))
        return rated

    def _with_silhouette(
        self, image: Image, outline: Quad, rated: list[tuple[float, Impression]]
    ) -> list[tuple[float, Impression]]:
        """Take it for a card if none was found on it but doubtfully. Those were then parts of its artwork."""
        within = [(merit, card.quad) for merit, card in rated if overlap(card.quad, outline) > ON_EACH_OTHER]
        if any(merit >= (FAIR_MERIT if lies_on(quad, outline) else PLAIN_MERIT) for merit, quad in within):
            return rated
        card = self._aspects.straightened(image, outline)
        if card.presence < SILHOUETTE_PRESENCE or skew(image, card.quad) > SILHOUETTE_SKEW:
            return rated
        others = [pair for pair in rated if overlap(pair[1].quad, outline) <= ON_EACH_OTHER]
        return [*others, (self._merit(image, SILHOUETTE_SCORE, card), card)]

    def _cards(self, image: Image) -> list[tuple[float, Quad]]:
        """A card that is missed cannot be taught, so the sizes between are tried before giving up."""
        rated = next(filter(None, (self._found(image, zoom) for zoom in ZOOMS)), [])
        for outline in silhouettes(image):
            rated = self._with_silhouette(image, outline, rated)
        kept: list[tuple[float, Quad]] = []
        for merit, card in sorted(rated, key=lambda pair: -pair[0]):
            apart = all(max(overlap(card.quad, old), overlap(old, card.quad)) < ON_EACH_OTHER for _, old in kept)
            if apart and (not kept or 1 / SIZE_SPREAD < span(card.quad) / span(kept[0][1]) < SIZE_SPREAD):
                kept.append((merit, card.quad))
        return sorted(kept, key=lambda pair: float(centre(pair[1])[0]))

    def shown(self, image: Image) -> list[ShownCard]:
        """Return the cards that lie free enough to be seen whole, from left to right."""
        found, frame, shown = self._cards(image), rectangle(*image.shape[1::-1]), []
        for (merit, _), card in zip(found, self._aspects.upright(image, [quad for _, quad in found]), strict=True):
            quad = card.quad if card.quad[:2, 1].sum() < card.quad[2:, 1].sum() else turned(card.quad)
            picture = PICTURE.cut(image, quad)
            faults = {
                fault("the card is partly outside the picture"): not all(
                    contains(frame, at) for at in scaled(quad, 0.85)
                ),
                fault("the card is partly covered"): max(card.under_card, card.under_hand) > COVERED,
                fault("the card is blurred, or too far away"): blur_mm(picture) > MOST_BLUR_MM,
            }
            cause = next((cause for cause, found in faults.items() if found), None)
            clockwise = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[MIRRORED]
            shown.append(
                ShownCard(clockwise, flattened(picture), cause, merit >= (PLAIN_MERIT if cause else FAIR_MERIT))
            )
        return shown
