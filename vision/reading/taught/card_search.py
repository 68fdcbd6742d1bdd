"""Finds the cards of a deck that has no lessons yet, in a picture that is shown to teach them.

No reader can confirm such a card by naming it. So each detection gets a score from four clues: the finder's own score,
the embedder's probability of a card, its probability of indices in the corners, and, counting against it, how unlike a
card its shape is. A card that is missed cannot be taught, so the search is thorough: it also tries the mirror image,
the sizes between the usual ones, and silhouettes.
"""

from dataclasses import replace

from ...geometry import Image, Quad, centre, mutual_overlap, overlap, span
from ..detector import MAX_DETECTIONS, CardDetector
from ..finder import cards_among
from ..mirror import flipped, flipped_quad
from ..whole_cards import are_similar_in_size, card_sizes_to_search, is_too_small_to_search
from .embedding import EmbeddedCrop
from .lesson import LessonEmbedder
from .orientation import MIRROR_PENALTY_PER_CARD, MIRROR_PENALTY_PER_PICTURE, CardOrienter, ScoredCard, skew
from .readers import TaughtReaders
from .silhouette import find_silhouettes, lies_on

# A card's score is at most 3.
MIN_SCORE = 1.2
FAIR_SCORE = 1.75
CLEAR_SCORE = 2.3
MIN_PRESENCE = 0.5

MAX_OVERLAP = 0.6  # two outlines that overlap by more than this cannot both be cards that lie free
SIZE_FACTORS = (1, 0.7, 0.85)  # on the usual sizes; each is tried only if those before it found nothing
REVERSED_CORNERS = [1, 0, 3, 2]  # turns an anticlockwise quad into a clockwise one with the same top side

MIN_SILHOUETTE_PRESENCE = 0.7
MAX_SILHOUETTE_SKEW = 0.08
SILHOUETTE_FINDER_SCORE = 0.9  # stands in for the finder's score


def _best_separate_cards(cards: list[ScoredCard]) -> list[ScoredCard]:
    """Keep the best card, and then each next best that overlaps none of those kept and has about the best's size."""
    ranked = sorted(cards, key=lambda scored: -scored.score)
    kept = ranked[:1]
    for scored in ranked[1:]:
        quad = scored.card.quad
        lies_apart = all(mutual_overlap(quad, other.card.quad) < MAX_OVERLAP for other in kept)
        if lies_apart and are_similar_in_size(span(quad), span(kept[0].card.quad)):
            kept.append(scored)
    return kept


class CardSearch:
    def __init__(self, embedder: LessonEmbedder, orienter: CardOrienter) -> None:
        self._orienter = orienter
        self._detector = CardDetector(readers=TaughtReaders([], embedder=embedder))

    def find_cards(self, image: Image) -> list[ScoredCard]:
        """Return the cards that lie free, from left to right, with clockwise quads."""
        cards: list[ScoredCard] = []
        for size_factor in SIZE_FACTORS:
            cards = self._search_all_sizes(image, size_factor)
            if cards:
                break
        for silhouette in find_silhouettes(image):
            cards = self._add_silhouette(image, silhouette, cards)
        return sorted(_best_separate_cards(cards), key=lambda scored: float(centre(scored.card.quad)[0]))

    def _score(self, image: Image, finder_score: float, card: EmbeddedCrop) -> float:
        return finder_score + card.presence + self._orienter.index_presence(image, card.quad) - skew(image, card.quad)

    def _search_all_sizes(self, image: Image, size_factor: float) -> list[ScoredCard]:
        cards: list[ScoredCard] = []
        mirror_image = flipped(image)
        for size in card_sizes_to_search(image):
            if is_too_small_to_search(size, [span(card.quad) for score, card in cards if score >= CLEAR_SCORE]):
                break
            cards += self._search_one_size(image, size * size_factor)
            for score, card in self._search_one_size(mirror_image, size * size_factor):
                quad = flipped_quad(card.quad, image.shape[1])[REVERSED_CORNERS]
                mirrored_score = score - MIRROR_PENALTY_PER_CARD - MIRROR_PENALTY_PER_PICTURE
                cards.append(ScoredCard(mirrored_score, replace(card, quad=quad)))
        return cards

    def _search_one_size(self, image: Image, card_px: float) -> list[ScoredCard]:
        cards = []
        for found in cards_among(self._detector.find(image, card_px))[:MAX_DETECTIONS]:
            card = self._orienter.straighten(image, found.quad)
            score = self._score(image, found.score, card)
            if card.presence > MIN_PRESENCE and score >= MIN_SCORE:
                cards.append(ScoredCard(score, card))
        return cards

    def _add_silhouette(self, image: Image, silhouette: Quad, cards: list[ScoredCard]) -> list[ScoredCard]:
        """Take a silhouette for a card if only doubtful cards were found in it. Those were parts of its artwork."""
        outside = []
        for scored in cards:
            if overlap(scored.card.quad, silhouette) <= MAX_OVERLAP:
                outside.append(scored)
                continue
            score_needed = FAIR_SCORE if lies_on(scored.card.quad, silhouette) else CLEAR_SCORE
            if scored.score >= score_needed:
                return cards
        card = self._orienter.straighten(image, silhouette)
        if card.presence < MIN_SILHOUETTE_PRESENCE or skew(image, card.quad) > MAX_SILHOUETTE_SKEW:
            return cards
        return [*outside, ScoredCard(self._score(image, SILHOUETTE_FINDER_SCORE, card), card)]
