"""Reads all the cards in a still picture, and counts each of them once.

Cards that lie free are read by their faces (`whole_cards`), and covered cards by their indices (`covered_indices`). Two
indices at opposite ends of one card count as one. Whatever is clearly a card but cannot be named is returned as unread.

A picture that reads well is taken as it is. Otherwise its mirror image is scanned too, and is kept if it reads better.
Unless the picture is plainly mirrored, a card that is read only in the mirror image is not sure.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..geometry import CARD_LENGTH_MM, Array, Image, Quad, centre, distance, mutual_overlap, span
from .covered_indices import card_around, find_closely, read_covered_indices, read_face_of
from .detector import CardDetector, DetectedCards
from .finder import Detection
from .labels import index_of, split
from .mirror import MIN_AGREEMENT, MIN_MARGIN, evidence_of, flipped, flipped_quad, is_mirrored
from .reader import NOT_SURE, Reading, average
from .stray_ink import find_stray_ink
from .whole_cards import read_whole_cards, read_whole_cards_at_size

SAME_CARD_MM = 20.0  # two indices that put their cards' centres this close are the two ends of one card
OPPOSITE_COSINE = -0.8  # two directions with a lower cosine than this are opposite

# A scan is compared with that of the mirror image by its evidence. One index, or one doubtful card, is too little to
# decide that a picture is mirrored.
EVIDENCE_PER_CARD = 2.0
EVIDENCE_PER_INDEX = 0.6
MIN_MIRROR_EVIDENCE = 1.0
PLAIN_MIRROR_MARGIN = EVIDENCE_PER_CARD * MIN_AGREEMENT  # one more confirmed card makes a picture plainly mirrored
SAME_PLACE_OVERLAP = 0.5


@dataclass(frozen=True)
class ScannedCard:
    card: str
    confidence: float
    sure: bool
    quad: Quad  # of the whole card if it was read whole, and otherwise of the index by which it was read
    face: Reading | None = None  # if it was read whole
    symbol_is_sure: bool = False  # even if its colour is not
    under_hand: float = 0  # the probability that a hand lies on a whole card
    only_kind_of_wild_in_doubt: bool = False  # it surely has the index that several kinds of wild share

    @property
    def whole(self) -> bool:
        return self.face is not None

    @property
    def outline(self) -> Quad:
        """Where the whole card lies, covered or not."""
        return self.quad if self.whole else card_around(self.quad)


@dataclass(frozen=True)
class PhotoScan:
    cards: list[ScannedCard]  # from left to right
    unread: list[Quad]  # what shows of each card that could not be named

    def moved(self, move: Callable[[Quad], Quad]) -> "PhotoScan":
        """Return the same cards, with each of their quads put through a function."""
        return PhotoScan([replace(card, quad=move(card.quad)) for card in self.cards], [*map(move, self.unread)])


def _centres_apart_mm(a: Quad, b: Quad) -> float:
    return distance(centre(a), centre(b)) / (span(a) + span(b)) * 2 * CARD_LENGTH_MM


def _downward(quad: Quad) -> Array:
    """Return the unit vector from a quad's top side to its bottom side."""
    down = quad[2] + quad[3] - quad[0] - quad[1]
    return np.asarray(down / np.linalg.norm(down))


def _may_be_one_card(index: Reading, other: Reading) -> bool:
    """Half an index can pass for another symbol, but not for another colour."""
    same_color = split(other.card)[0] == split(index.card)[0]
    both_sure = other.sure and index.sure
    lie_exactly_alike = _centres_apart_mm(card_around(index.quad), card_around(other.quad)) < SAME_CARD_MM / 2
    return other.card == index.card or (same_color and (lie_exactly_alike or not both_sure))


def _index_at_other_end(index: Reading, others: list[Reading]) -> Reading | None:
    """Return the index at the far end of the same card, if it is among the others."""
    card = card_around(index.quad)

    def apart_mm(other: Reading) -> float:
        return _centres_apart_mm(card, card_around(other.quad))

    opposite = [other for other in others if _downward(other.quad) @ _downward(card) < OPPOSITE_COSINE]
    matching = [other for other in opposite if _may_be_one_card(index, other) and apart_mm(other) < SAME_CARD_MM]
    return min(matching, key=apart_mm, default=None)


def _better_end(detector: CardDetector, image: Image, index: Reading, other_end: Reading | None) -> Reading:
    """The earlier index stands for its card, unless the two surely disagree, as when a card hides the + of a +2."""
    if not (other_end and other_end.sure and other_end.card != index.card):
        return index
    face = read_face_of(detector, image, index)
    confirmed = (end for end in (index, other_end) if face and index_of(face.card) == end.card)
    return next(confirmed, None) or average([other_end, index, index])


def _one_index_per_card(detector: CardDetector, image: Image, indices: list[Reading]) -> list[Reading]:
    kept = []
    remaining = indices
    while remaining:
        index, *others = remaining
        other_end = _index_at_other_end(index, others)
        kept.append(_better_end(detector, image, index, other_end))
        remaining = [other for other in others if other is not other_end]
    return kept


def _card_from_index(detector: CardDetector, image: Image, index: Reading) -> ScannedCard:
    if index.card != "wild":
        return ScannedCard(index.card, index.confidence, index.sure, index.quad, symbol_is_sure=index.symbol_is_sure)
    # Four kinds of wild share one index and differ in points, so only the face can make such a card sure.
    face = read_face_of(detector, image, index)
    if face and face.sure and index_of(face.card) == "wild":
        return ScannedCard(face.card, face.confidence, index.sure, index.quad)
    confidence = min(index.confidence, NOT_SURE)
    return ScannedCard("wild", confidence, sure=False, quad=index.quad, only_kind_of_wild_in_doubt=index.sure)


def _scan_unmirrored(detector: CardDetector, image: Image) -> PhotoScan:
    whole, card_px = read_whole_cards(detector, image)
    return _add_covered_cards(
        detector, image, whole, find_closely(detector, image, card_px) if card_px else [], card_px
    )


def scan_at_size(detector: CardDetector, image: Image, card_px: float) -> PhotoScan:
    """Read a picture that is known not to be mirrored, and whose cards are about so long. One search is then enough."""
    detections = find_closely(detector, image, card_px)
    whole = read_whole_cards_at_size(detector, image, detections, card_px)
    return _add_covered_cards(detector, image, whole, detections, card_px)


def _add_covered_cards(
    detector: CardDetector, image: Image, whole: DetectedCards, detections: list[Detection], card_px: float | None
) -> PhotoScan:
    indices, unread_indices = (
        read_covered_indices(detector, image, detections, whole.cards, card_px) if card_px else ([], [])
    )
    cards = [
        ScannedCard(
            card.card,
            card.confidence,
            card.sure,
            card.quad,
            face=card,
            symbol_is_sure=card.symbol_is_sure,
            under_hand=card.under_hand,
        )
        for card in whole.cards
    ]
    cards += [_card_from_index(detector, image, index) for index in _one_index_per_card(detector, image, indices)]

    counted = [card.outline for card in cards]
    unread = []
    unnamed = [(card.quad, card.quad) for card in whole.unread] + [(quad, card_around(quad)) for quad in unread_indices]
    for visible_part, outline in unnamed:
        if all(_centres_apart_mm(outline, other) > SAME_CARD_MM / 2 for other in counted):
            counted.append(outline)
            unread.append(visible_part)
    if card_px and counted:
        unread += find_stray_ink(image, counted, card_px)
    return PhotoScan(sorted(cards, key=lambda card: float(centre(card.quad)[0])), unread)


def _evidence(detector: CardDetector, image: Image, result: PhotoScan) -> float:
    """Return how well a scan's cards show that its picture is the right way round."""
    confirmed_faces = sum(evidence_of(detector, image, card.face) for card in result.cards if card.face)
    sure_indices = sum(card.sure and not card.whole for card in result.cards)
    return EVIDENCE_PER_CARD * confirmed_faces + EVIDENCE_PER_INDEX * sure_indices


def _flip_back(result: PhotoScan, width: int) -> PhotoScan:
    return replace(result, cards=result.cards[::-1]).moved(lambda quad: flipped_quad(quad, width))


def _doubt_what_only_the_mirror_shows(as_mirrored: PhotoScan, as_given: PhotoScan) -> PhotoScan:
    def doubted(card: ScannedCard) -> ScannedCard:
        at_its_place = (other for other in as_given.cards if mutual_overlap(card.quad, other.quad) > SAME_PLACE_OVERLAP)
        if any(other.card == card.card for other in at_its_place):
            return card
        return ScannedCard(card.card, min(card.confidence, NOT_SURE), False, card.quad, card.face)

    return replace(as_mirrored, cards=[*map(doubted, as_mirrored.cards)])


def _is_plainly_mirrored(detector: CardDetector, image: Image, result: PhotoScan) -> bool | None:
    """Judge by a picture's own scan. Return None if that does not decide it."""
    faces = sorted((card.face for card in result.cards if card.face), key=lambda face: -face.confidence)
    confirmed = [face.index_agreement >= MIN_AGREEMENT for face in faces]
    if not detector.readers.standard:  # a card in a mirror does not match both its lesson and that lesson's corners
        return False if any(confirmed) else None
    all_read_well = bool(faces) and all(confirmed) and not result.unread
    return False if all_read_well else is_mirrored(detector, image, [face.quad for face in faces])


def scan(detector: CardDetector, image: Image) -> PhotoScan:
    """Read a picture, mirrored or not. The quads are in the picture as it was given."""
    as_given = _scan_unmirrored(detector, image)
    is_plainly_mirrored = _is_plainly_mirrored(detector, image, as_given)
    if is_plainly_mirrored is False:
        return as_given

    mirror_image = flipped(image)
    in_mirror_image = _scan_unmirrored(detector, mirror_image)
    as_mirrored = _flip_back(in_mirror_image, image.shape[1])
    evidence_in_mirror = _evidence(detector, mirror_image, in_mirror_image)
    lead = evidence_in_mirror - _evidence(detector, image, as_given)
    if is_plainly_mirrored or lead >= PLAIN_MIRROR_MARGIN:
        return as_mirrored
    if lead > MIN_MARGIN and evidence_in_mirror > MIN_MIRROR_EVIDENCE:
        return _doubt_what_only_the_mirror_shows(as_mirrored, as_given)
    return as_given
