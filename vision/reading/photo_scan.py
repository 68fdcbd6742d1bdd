"""Reads all the cards in a still picture, and counts each of them once.

Cards that lie free are read by their faces (`whole_cards`), and covered cards by their indices (`covered_indices`). Two
indices at opposite ends of one card count as one. Whatever is clearly a card but cannot be named is returned as unread.
If the picture may be mirrored, its mirror image is scanned too, and the better of the two results is kept.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..geometry import CARD_LENGTH_MM, Array, Image, Quad, centre, distance, span
from .covered_indices import card_around, read_covered_indices, read_face_of
from .detector import CardDetector
from .labels import index_of, split
from .mirror import MIN_MARGIN, flipped, flipped_quad, index_agreement, is_mirrored
from .reader import NOT_SURE, Reading
from .stray_ink import find_stray_ink
from .whole_cards import read_whole_cards

SAME_CARD_MM = 20.0  # two indices that put their cards' centres this close are the two ends of one card
OPPOSITE_COSINE = -0.8  # two directions with a lower cosine than this are opposite

# A scan is compared with that of the mirror image by its evidence. One index, or one doubtful card, is too little to
# decide that a picture is mirrored.
EVIDENCE_PER_CARD = 2.0
EVIDENCE_PER_INDEX = 0.6
MIN_MIRROR_EVIDENCE = 1.0


@dataclass(frozen=True)
class ScannedCard:
    card: str
    confidence: float
    sure: bool
    quad: Quad  # of the whole card if `whole` is set, and otherwise of the index by which it was read
    whole: bool = False

    @property
    def outline(self) -> Quad:
        """Where the whole card lies, covered or not."""
        return self.quad if self.whole else card_around(self.quad)


@dataclass(frozen=True)
class PhotoScan:
    cards: list[ScannedCard]  # from left to right
    unread: list[Quad]  # what shows of each card that could not be named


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
    return other.card == index.card or (same_color and not both_sure)


def _index_at_other_end(index: Reading, others: list[Reading]) -> Reading | None:
    """Return the index at the far end of the same card, if it is among the others."""
    card = card_around(index.quad)

    def apart_mm(other: Reading) -> float:
        return _centres_apart_mm(card, card_around(other.quad))

    opposite = [other for other in others if _downward(other.quad) @ _downward(card) < OPPOSITE_COSINE]
    matching = [other for other in opposite if _may_be_one_card(index, other) and apart_mm(other) < SAME_CARD_MM]
    return min(matching, key=apart_mm, default=None)


def _one_index_per_card(indices: list[Reading]) -> list[Reading]:
    """Of two indices that belong to one card, keep the earlier."""
    kept = []
    remaining = indices
    while remaining:
        index, *others = remaining
        kept.append(index)
        other_end = _index_at_other_end(index, others)
        remaining = [other for other in others if other is not other_end]
    return kept


def _card_from_index(detector: CardDetector, image: Image, index: Reading) -> ScannedCard:
    if index.card != "wild":
        return ScannedCard(index.card, index.confidence, index.sure, index.quad)
    # Four kinds of wild share one index and differ in points, so only the face can make such a card sure.
    face = read_face_of(detector, image, index)
    if face and face.sure and index_of(face.card) == "wild":
        return ScannedCard(face.card, face.confidence, index.sure, index.quad)
    return ScannedCard("wild", min(index.confidence, NOT_SURE), sure=False, quad=index.quad)


def _scan_unmirrored(detector: CardDetector, image: Image) -> PhotoScan:
    whole, card_px = read_whole_cards(detector, image)
    indices, unread_indices = read_covered_indices(detector, image, whole.cards, card_px) if card_px else ([], [])
    cards = [ScannedCard(card.card, card.confidence, card.sure, card.quad, whole=True) for card in whole.cards]
    cards += [_card_from_index(detector, image, index) for index in _one_index_per_card(indices)]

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
    """Return how well a scan's cards show that its picture is the right way round.

    A whole card counts only as far as its indices confirm it, because a face alone can pass for another in a mirror:
    an italic 6 then reads as a confident 0.
    """
    faces = [detector.card_reader.read_once(image, card.quad) for card in result.cards if card.whole]
    confirmed_faces = sum(index_agreement(detector, image, face) for face in faces)
    sure_indices = sum(card.sure and not card.whole for card in result.cards)
    return EVIDENCE_PER_CARD * confirmed_faces + EVIDENCE_PER_INDEX * sure_indices


def _flip_back(result: PhotoScan, width: int) -> PhotoScan:
    cards = [replace(card, quad=flipped_quad(card.quad, width)) for card in reversed(result.cards)]
    return PhotoScan(cards, [flipped_quad(quad, width) for quad in result.unread])


def scan(detector: CardDetector, image: Image) -> PhotoScan:
    """Read a picture, mirrored or not. The quads are in the picture as it was given."""
    as_given = _scan_unmirrored(detector, image)
    voters = sorted((card for card in as_given.cards if card.whole), key=lambda card: -card.confidence)
    mirrored = is_mirrored(detector, image, [card.quad for card in voters])
    if mirrored is False:
        return as_given

    mirror_image = flipped(image)
    as_mirrored = _scan_unmirrored(detector, mirror_image)
    if mirrored is None:
        evidence_needed = max(_evidence(detector, image, as_given) + MIN_MARGIN, MIN_MIRROR_EVIDENCE)
        mirrored = _evidence(detector, mirror_image, as_mirrored) > evidence_needed
    return _flip_back(as_mirrored, image.shape[1]) if mirrored else as_given
