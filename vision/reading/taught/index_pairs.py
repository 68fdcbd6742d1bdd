"""Finds whole cards from pairs of indices.

A dark card on a dark pile has no outline for the finder to see, but its two indices still show. If two indices point in
opposite directions, and lie where the two ends of one card would, then they give that card's place.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...geometry import CARD, CARD_LENGTH_MM, INDICES, Quad, displacement, distance, overlap, span
from ..detector import CLEAR_CARD_SCORE
from ..finder import Detection, best_first, cards_among, indices_among
from ..pose import CARD_CLASS

MIN_INDEX_SCORE = 0.2
MAX_INDICES = 40
# The highest score of a card that the finder did not see itself. It is below `CLEAR_CARD_SCORE`, so such a card is
# dropped if it cannot be read, and is not reported as unread.
MAX_INFERRED_SCORE = 0.7
MAX_FIT_ERROR_MM = 8.0
SAME_CARD_DISPLACEMENT = 0.1  # in card lengths
HIDDEN_SHARE = 0.6  # an inferred card is dropped if so much of it would lie under a clear one

# The eight corners of a card's two indices, in millimetres, as rows of (x, y, 1).
INDEX_CORNERS = np.column_stack([np.concatenate(INDICES), np.ones(8)])
LEAST_SQUARES_FIT = np.linalg.pinv(INDEX_CORNERS)


def _fit_card(one: Quad, other: Quad) -> Quad | None:
    """Return the card that has these two indices, by an affine fit, or None if no card has."""
    corners = np.concatenate([one, other])
    affine = LEAST_SQUARES_FIT @ corners
    is_mirrored = np.linalg.det(affine[:2]) <= 0
    if is_mirrored:
        return None
    card = np.asarray(CARD @ affine[:2] + affine[2], np.float32)
    error_px = max(map(distance, INDEX_CORNERS @ affine, corners))
    return card if error_px * CARD_LENGTH_MM < MAX_FIT_ERROR_MM * span(card) else None


def _infer_cards(indices: list[Detection]) -> Iterator[Detection]:
    for one, other in combinations(indices, 2):
        point_opposite_ways = (one.quad[2] - one.quad[0]) @ (other.quad[2] - other.quad[0]) < 0
        card = _fit_card(one.quad, other.quad) if point_opposite_ways else None
        if card is not None:
            yield Detection(CARD_CLASS, min(one.score + other.score, MAX_INFERRED_SCORE), card)


def _accounts_for(found: Detection, inferred: Detection) -> bool:
    """Whether the finder's own detection is the same card as the inferred one, and scores at least as well."""
    return found.score >= inferred.score and displacement(inferred.quad, found.quad) <= SAME_CARD_DISPLACEMENT


def _is_new(inferred: Detection, found: list[Detection]) -> bool:
    already_found = any(_accounts_for(card, inferred) for card in found)
    hidden = any(card.score >= CLEAR_CARD_SCORE and overlap(inferred.quad, card.quad) >= HIDDEN_SHARE for card in found)
    return not already_found and not hidden


def _raise_if_confirmed(found: Detection, inferred: list[Detection]) -> Detection:
    confirmed = any(card.score == MAX_INFERRED_SCORE and _accounts_for(found, card) for card in inferred)
    return replace(found, score=max(found.score, CLEAR_CARD_SCORE)) if confirmed else found


def add_cards_from_index_pairs(detections: list[Detection]) -> list[Detection]:
    """Add the cards that only their indices show, and raise the scores of those that their indices confirm."""
    indices = indices_among(detections)
    found = cards_among(detections)
    inferred = list(_infer_cards([index for index in indices if index.score >= MIN_INDEX_SCORE][:MAX_INDICES]))
    new = [card for card in inferred if _is_new(card, found)]
    return best_first(indices + new + [_raise_if_confirmed(card, inferred) for card in found])
