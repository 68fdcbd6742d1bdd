"""Turns the detector's readings into the plain data of an observation, and notes which cards lie among others."""

from dataclasses import replace

from ...geometry import Image, Quad, centre, contains, distance, scaled, span
from ...reading.covered_indices import card_around
from ...reading.detector import CardDetector, DetectedCards
from ...reading.reader import Reading
from .. import thresholds
from ..observation import ObservedCard

CLEAR_SCORE, CLEAR_CONFIDENCE = 0.5, 0.7  # the finder's and the reader's, for a card to be `clear`
LIKELIEST_KEPT = 3  # names, which a screen offers when a misread card is corrected
OWN_OUTLINE = 1.04  # an index within so many times a card's size is that card's own
HEAPED = 0.45  # in card lengths: a card whose middle is nearer than this, and that is turned, lies in the same heap
ROW_STEP = 0.35  # in card lengths: the cards of a neat pile lie nearer to each other than those of a row
PARALLEL = 0.97  # the cosine above which two cards lie the same way, as in a row
MIN_CORNER_SCORE = 0.4
MOST_CORNERS = 8  # that are read in one picture


def observed_card(reading: Reading) -> ObservedCard:
    """Return one reading by itself, as if no other card lay near it."""
    return ObservedCard(
        likeliest=reading.likeliest(LIKELIEST_KEPT),
        corners=tuple((x, y) for x, y in reading.upright.tolist()),
        confidence=reading.confidence,
        sure=reading.sure,
        clear=reading.score >= CLEAR_SCORE and reading.confidence >= CLEAR_CONFIDENCE,
        under_card=reading.under_card,
        under_hand=reading.under_hand,
    )


def observed_cards(detected: DetectedCards) -> tuple[ObservedCard, ...]:
    cards = []
    for reading in detected.cards:
        neighbours = _neighbours(reading, detected)
        mostly_beneath = sum(_lies_beneath(reading.quad, other) for other in neighbours) > len(neighbours) / 2
        in_a_row = any(_lies_in_a_row(reading.quad, other) for other in neighbours)
        card = observed_card(reading)
        cards.append(replace(card, neighbours=len(neighbours), heaped=mostly_beneath, in_a_row=in_a_row))
    return tuple(cards)


def _neighbours(card: Reading, detected: DetectedCards) -> list[Quad]:
    """Return the outlines of the other cards that show within this one's length, whole or by a corner."""
    middle, length, own_outline = centre(card.quad), span(card.quad), scaled(card.quad, OWN_OUTLINE)

    def is_near(quad: Quad) -> bool:
        return distance(centre(quad), middle) < length

    indices = [index.quad for index in detected.indices if index.score >= CLEAR_SCORE and is_near(index.quad)]
    covered = [card_around(index) for index in indices if not contains(own_outline, centre(index))]
    return covered + [other.quad for other in detected.cards if other is not card and is_near(other.quad)]


def _are_parallel(one: Quad, other: Quad) -> bool:
    one_axis, other_axis = ((quad[3] - quad[0]) / distance(quad[3], quad[0]) for quad in (one, other))
    return abs(float(one_axis @ other_axis)) >= PARALLEL


def _lies_beneath(top: Quad, other: Quad) -> bool:
    return not _are_parallel(top, other) and distance(centre(top), centre(other)) < HEAPED * span(top)


def _lies_in_a_row(top: Quad, other: Quad) -> bool:
    return _are_parallel(top, other) and distance(centre(top), centre(other)) > ROW_STEP * span(top)


def read_corners(detector: CardDetector, image: Image, detected: DetectedCards) -> list[Reading]:
    """Read the indices that belong to no whole card. Each reading's quad is that of the card which it implies."""
    whole_cards = [card.quad for card in detected.cards if card.sure and card.under_card < thresholds.LIKELY]
    indices = [index.quad for index in detected.indices if index.score >= MIN_CORNER_SCORE]
    sticking_out = [index for index in indices if not any(contains(card, centre(index)) for card in whole_cards)]
    readings = (detector.index_reader.read(image, index, both_ways=False) for index in sticking_out[:MOST_CORNERS])
    return [replace(reading, quad=card_around(reading.quad), inverted=0, under_card=0) for reading in readings]
