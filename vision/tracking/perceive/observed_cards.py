"""Readings as the plain data of an observation."""

import numpy as np

from ...geometry import CARD, INDEX, Quad, centre, contains, distance, mapping, project, scaled, span
from ...reading.detector import DetectedCards
from ...reading.reader import Reading
from ..observation import ObservedCard

PLAIN_SCORE, PLAIN_CONFIDENCE = 0.5, 0.7  # the finder's, and the reader's
LIKELIEST = 3
HEAPED = 0.45  # in card lengths: a card whose middle is nearer than this, and that is turned, lies in the same heap
PARALLEL = 0.97  # a cosine


def whole_card(index: Quad) -> Quad:
    """Return roughly where the card lies that this is a corner of. So small a quad says nothing about perspective."""
    across, down = (index[1] + index[2] - index[0] - index[3]) / 2, (index[2] + index[3] - index[0] - index[1]) / 2
    square = centre(index) + np.array([-across - down, across - down, across + down, down - across]) / 2
    return project(mapping(INDEX, square), CARD)


def _lies_beneath(top: Quad, other: Quad) -> bool:
    ways = [(quad[3] - quad[0]) / distance(quad[3], quad[0]) for quad in (top, other)]
    return distance(centre(top), centre(other)) < HEAPED * span(top) and abs(float(ways[0] @ ways[1])) < PARALLEL


def card_from(reading: Reading, others: list[Quad]) -> ObservedCard:
    return ObservedCard(
        reading.likeliest(LIKELIEST),
        tuple((x, y) for x, y in reading.upright.tolist()),
        reading.confidence,
        reading.sure,
        reading.score >= PLAIN_SCORE and reading.confidence >= PLAIN_CONFIDENCE,
        reading.under_card,
        reading.under_hand,
        len(others),
        sum(_lies_beneath(reading.quad, other) for other in others) > len(others) / 2,
    )


def cards_in(view: DetectedCards) -> tuple[ObservedCard, ...]:
    indices = [(centre(index.quad), index.quad) for index in view.indices if index.score >= PLAIN_SCORE]

    def around(card: Reading) -> list[Quad]:
        own, middle, reach = scaled(card.quad, 1.04), centre(card.quad), span(card.quad)
        corners = [whole_card(quad) for at, quad in indices if distance(at, middle) < reach and not contains(own, at)]
        wholes = [other.quad for other in view.cards if other is not card]
        return corners + [quad for quad in wholes if distance(centre(quad), middle) < reach]

    return tuple(card_from(card, around(card)) for card in view.cards)
