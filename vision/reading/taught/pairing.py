"""A dark card on a dark pile has no outline to be found by. Its two indices face each other, and give its place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from ...geometry import CARD, CARD_LENGTH_MM, INDICES, Quad, displacement, distance, overlap, span
from ..detector import PLAINLY_A_CARD
from ..finder import Detection
from ..pose import CARD_CLASS, INDEX_CLASS

LEAST_SCORE, MOST_SCORE = 0.2, 0.7  # of an index; and of such a card, which is never plainly one unless it reads
MOST_INDICES = 40
MOST_ERROR_MM = 8.0
SAME_CARD = 0.1  # in card lengths
HIDDEN = 0.6  # so much of it would lie under a card that is plainly on top
PLACES = np.column_stack([np.concatenate(INDICES), np.ones(8)])
FROM_CORNERS = np.linalg.pinv(PLACES)


def _card_between(one: Quad, other: Quad) -> Quad | None:
    corners = np.concatenate([one, other])
    matrix = FROM_CORNERS @ corners
    card = np.asarray(CARD @ matrix[:2] + matrix[2], np.float32)
    error = max(map(distance, PLACES @ matrix, corners))
    if np.linalg.det(matrix[:2]) <= 0:
        return None
    return card if error * CARD_LENGTH_MM < MOST_ERROR_MM * span(card) else None


def _paired(indices: list[Detection]) -> Iterator[Detection]:
    for one, other in combinations(indices, 2):
        facing = (one.quad[2] - one.quad[0]) @ (other.quad[2] - other.quad[0]) < 0
        if facing and (quad := _card_between(one.quad, other.quad)) is not None:
            yield Detection(CARD_CLASS, min(one.score + other.score, MOST_SCORE), quad)


def _vouches(one: Detection, other: Detection) -> bool:
    """Whether the first is the same card as the other, and at least as plain."""
    return one.score >= other.score and displacement(other.quad, one.quad) <= SAME_CARD


def with_pairs(found: list[Detection]) -> list[Detection]:
    """Add the cards that only their indices show, and make plain those that outline and indices both do. Best first."""
    indices = [one for one in found if one.kind == INDEX_CLASS]
    pairs = list(_paired([one for one in indices if one.score >= LEAST_SCORE][:MOST_INDICES]))
    cards = [one for one in found if one.kind == CARD_CLASS]
    plain = [card.quad for card in cards if card.score >= PLAINLY_A_CARD]
    more = [
        pair
        for pair in pairs
        if not any(_vouches(card, pair) for card in cards) and all(overlap(pair.quad, quad) < HIDDEN for quad in plain)
    ]
    for card in cards:
        twice = any(pair.score == MOST_SCORE and _vouches(card, pair) for pair in pairs)
        more.append(replace(card, score=max(card.score, PLAINLY_A_CARD)) if twice else card)
    return sorted(indices + more, key=lambda one: -one.score)
