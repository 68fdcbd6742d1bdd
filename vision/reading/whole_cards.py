"""The first step of a photo scan: the cards that lie free enough to be read by their faces.

The size of the cards in a photo is unknown, and the finder knows only a narrow range of sizes. So the picture is
searched at several scales, from the largest cards down. The cards that are found give the size for the later steps.
A taught deck's cards are first looked for by their outlines. Every face is then weighed against its two indices.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..geometry import Image, distance, indices_of, span
from .covered_indices import card_around
from .detector import CLEAR_CARD_SCORE, FAIR_CARD_SCORE, CardDetector, DetectedCards
from .finder import Detection, best_first, indices_among
from .labels import index_of
from .outlines import find_outlines
from .pose import CARD_CLASS
from .reader import NOT_SURE, Reading, refine

SMALLEST_CARD, LARGEST_CARD = 0.05, 1.1  # as shares of the picture's long side
SMALLEST_CARD_PX = 50
WIDEST_ASPECT = 16 / 9  # a panorama shows more table, not larger cards, so its long side counts only this far
SIZE_STEP = 2.1  # the usual ratio between one size that is searched for and the next
MAX_SIZE_RATIO = 2.2  # how much the cards on one table may differ in size
NEXT_SIZE_RATIO = 1.6  # how much smaller than all the others a card may be, and still be searched for
MIN_UPRIGHT_ASPECT = 1.35  # an outline that is squarer than this may have a long side for its top
MIN_INDEX_SUPPORT = 0.1  # the probability that an index must give to what the face reads as
SIZING_INDICES = 4  # so many indices, with at least the next score, are asked for the size if no card lies free
MIN_SIZING_SCORE = 0.5


def card_sizes_to_search(image: Image) -> list[float]:
    """Return card lengths in pixels, largest first, which between them cover every size that this picture may show."""
    side = min(max(image.shape[:2]), WIDEST_ASPECT * min(image.shape[:2]))
    smallest = min(max(SMALLEST_CARD * side, SMALLEST_CARD_PX), side / 2)
    largest = LARGEST_CARD * side
    steps = max(1, round(np.log(largest / smallest) / np.log(SIZE_STEP)))
    return [float(largest * (smallest / largest) ** ((step + 0.5) / steps)) for step in range(steps)]


def is_too_small_to_search(size_px: float, found_lengths: Sequence[float]) -> bool:
    """Whether the cards found so far rule out this size.

    Stopping there saves about half the CPU time of scanning or teaching, and finds fewer false cards in the artwork.
    """
    return bool(found_lengths) and size_px < min(found_lengths) / NEXT_SIZE_RATIO


def are_similar_in_size(length: float, other_length: float) -> bool:
    return 1 / MAX_SIZE_RATIO < length / other_length < MAX_SIZE_RATIO


def _needs_an_index(detector: CardDetector, card: Reading) -> bool:
    """Whether a face is too little to go by. A plate on a dark table looks much like the standard blank wild."""
    is_standard_wild_with_shared_index = detector.readers.standard and card.card != index_of(card.card)
    return not card.sure or is_standard_wild_with_shared_index


def _with_its_indices(detector: CardDetector, image: Image, card: Reading) -> Reading | None:
    """Weigh a face against its two indices. Return None if it is too doubtful to keep, since neither supports it."""
    indices = [detector.index_reader.read(image, quad, both_ways=False) for quad in indices_of(card.quad)]
    both_name_it = all(index.sure and index.card == card.card for index in indices)
    if both_name_it and card.card != "wild":  # several kinds of wild share that index
        surest = max([card, *indices], key=lambda reading: reading.confidence)
        return replace(card, probabilities=surest.probabilities, index_agreement=1)

    likelihoods = [index.card_likelihoods for index in indices if index.present]
    supports = [float(likelihood @ card.probabilities) for likelihood in likelihoods]
    if max(supports, default=0) > MIN_INDEX_SUPPORT:
        supported = replace(card, index_agreement=sum(supports) / len(indices))
        return supported if card.sure else refine(supported, likelihoods)
    if _needs_an_index(detector, card):
        return None
    is_contradicted = any(index.sure for index in indices)
    return replace(card, probabilities=card.probabilities * NOT_SURE) if is_contradicted else card


def _check_against_indices(detector: CardDetector, image: Image, detected: DetectedCards) -> DetectedCards:
    cards = []
    unread = list(detected.unread)
    for card in detected.cards:
        if checked := _with_its_indices(detector, image, card):
            cards.append(checked)
        elif card.score >= CLEAR_CARD_SCORE:
            unread.append(Detection(CARD_CLASS, card.score, card.quad))
    return replace(detected, cards=cards, unread=unread)


def _read_outlined_cards(detector: CardDetector, image: Image) -> DetectedCards:
    """A taught deck's print may be unlike any that the finder knows, but on a plain table its outline is not."""
    if detector.readers.standard:
        return DetectedCards()
    quads = []
    for outline in find_outlines(image):
        top_left, top_right, _, bottom_left = outline
        may_be_seen_from_its_end = distance(top_left, bottom_left) < MIN_UPRIGHT_ASPECT * distance(top_left, top_right)
        quads += [outline, np.roll(outline, 1, 0)] if may_be_seen_from_its_end else [outline]
    return detector.read(image, [Detection(CARD_CLASS, FAIR_CARD_SCORE, quad) for quad in quads])


def _length_from_indices(detector: CardDetector, image: Image, detections: list[Detection]) -> float | None:
    """Return the card length that the clearest sure index implies, if there is one."""
    for index in best_first(indices_among(detections))[:SIZING_INDICES]:
        if index.score > MIN_SIZING_SCORE:
            reading = detector.index_reader.read(image, index.quad, both_ways=False)
            if reading.sure:
                return span(card_around(reading.quad))
    return None


def read_whole_cards_at_size(
    detector: CardDetector, image: Image, detections: list[Detection], card_px: float
) -> DetectedCards:
    """Return the cards among these detections that lie free, and are about so long."""
    detected = _check_against_indices(detector, image, detector.read(image, detections))
    return replace(detected, cards=[card for card in detected.cards if are_similar_in_size(span(card.quad), card_px)])


def read_whole_cards(detector: CardDetector, image: Image) -> tuple[DetectedCards, float | None]:
    """Return the cards that lie free, and the usual length of a card in the picture if anything shows it."""
    detected = _read_outlined_cards(detector, image)
    for size in card_sizes_to_search(image):
        certain_lengths = [span(card.quad) for card in detected.cards if not _needs_an_index(detector, card)]
        if is_too_small_to_search(size, certain_lengths):
            break
        detected = detector.read(image, detector.find(image, size), earlier=detected)
    detected = _check_against_indices(detector, image, detected)

    if not detected.cards:  # as in a fan that is held in a hand
        return detected, _length_from_indices(detector, image, detected.indices)
    sizing_cards = [card for card in detected.cards if card.sure] or detected.cards
    usual_length = float(np.median([span(card.quad) for card in sizing_cards]))
    plausible = [card for card in detected.cards if card.sure or are_similar_in_size(span(card.quad), usual_length)]
    return replace(detected, cards=plausible), usual_length
