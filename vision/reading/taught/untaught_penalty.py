"""Limits the confidence of a match while some of the deck's faces have no lesson.

A card without a lesson looks much like the taught cards of its colour, and like those of its symbol, and no rival
lesson exists to beat them. So a match with such a face must fit closely everywhere. If it does not, its confidence is
capped below what a sure reading needs. If the judge has doubts too, the card is unread.
"""

from collections.abc import Collection

import numpy as np

from .candidates import Candidates
from .difference_maps import AlignedLesson, Tolerance

# What a true match seldom exceeds. The second is stricter, because another colour may differ in only a suit's sign.
OTHER_SYMBOL_TOLERANCE = Tolerance(0.15, 15)
OTHER_COLOR_TOLERANCE = Tolerance(0.1, 8)
MIN_SIMILARITY = 0.88  # where the card may be an untaught colour of the same symbol
PHOTO_SIMILARITY_LOSS = 0.015  # a photo is so much less similar to a lesson than one lesson is to another

DOUBTFUL_CONFIDENCE = 0.85  # the cap for a match that misses its tolerance
POOR_CONFIDENCE = 0.55  # the cap for one that is off by more than twice its tolerance


def color_and_symbol(face: str) -> tuple[str, str]:
    """Return a face's colour or suit, and its symbol. All wilds have the colour "wild", and each is its own symbol."""
    color, _, symbol = face.partition("-")
    return color, face if color == "wild" else symbol


def _similarity_between_colors(candidates: Candidates) -> float:
    """Return how similar one symbol's lessons in two colours can be in this deck, leaving out the top tenth."""
    colors = np.array([color_and_symbol(face)[0] for face in candidates.faces])
    symbols = np.array([color_and_symbol(face)[1] for face in candidates.faces])
    only_color_differs = (symbols == symbols[:, None]) & (colors != colors[:, None])
    similarities = np.where(only_color_differs, candidates.embeddings @ candidates.embeddings.T, 0)
    return float(np.percentile(similarities.max(1), 90))


class UntaughtPenalty:
    def __init__(self, untaught: Collection[str], candidates: Candidates) -> None:
        self._untaught_colors = {color_and_symbol(face)[0] for face in untaught}
        self._untaught_symbols = {color_and_symbol(face)[1] for face in untaught}
        # A card must be more similar to its lesson than this deck's colours are to each other.
        between_colors = _similarity_between_colors(candidates) if untaught and candidates.faces else 0
        self._min_similarity = max(MIN_SIMILARITY, between_colors - PHOTO_SIMILARITY_LOSS)

    def applies_to(self, face: str) -> bool:
        """Whether an untaught card could pass for this face, because it has the same colour or the same symbol."""
        color, symbol = color_and_symbol(face)
        return color in self._untaught_colors or symbol in self._untaught_symbols

    def max_confidence(self, face: str, similarity: float, aligned: AlignedLesson) -> float:
        """Return the highest confidence that a match with this face may have."""
        if not self.applies_to(face):
            return 1
        _, symbol = color_and_symbol(face)
        may_be_other_color = symbol in self._untaught_symbols
        mismatch = aligned.mismatch(OTHER_COLOR_TOLERANCE if may_be_other_color else OTHER_SYMBOL_TOLERANCE)
        if mismatch > 2:
            return POOR_CONFIDENCE
        if mismatch > 1 or (may_be_other_color and similarity < self._min_similarity):
            return DOUBTFUL_CONFIDENCE
        return 1
