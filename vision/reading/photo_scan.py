"""A photo to its cards: whole ones by their faces, covered ones by their corners, and each counted once."""

from dataclasses import dataclass, replace

import numpy as np

from ..geometry import (
    CARD,
    CARD_LENGTH_MM,
    INDEX_MM,
    INDICES,
    Array,
    Image,
    Quad,
    area,
    centre,
    displacement,
    distance,
    indices_of,
    mapping,
    overlap,
    project,
    scaled,
    span,
)
from .detector import MOST_FINDS, PLAINLY_A_CARD, CardDetector, DetectedCards, sizes_between
from .finder import Detection
from .labels import index_of, split
from .mirror import LEAD, agreement, flipped, flipped_quad, is_mirrored
from .pose import CARD_CLASS, INDEX_CLASS
from .reader import CREDIBLE, SURE, Reading, weighed
from .remainder import unexplained

SMALLEST_CARD, LARGEST_CARD = 0.05, 1.1  # of the picture's long side
WIDEST = 16 / 9  # a panorama shows more table, not larger cards, so its long side counts only this far
SMALLEST_CARD_PX = 50
SIZE_SPREAD = 2.2  # how much cards on one table may differ in size
NEXT_SIZE = 1.6  # how much smaller than all the others a card may be and still be looked for
INDEX_CARD_PX = 100  # the length of a card at which its indices are found best
LEAST_INDEX_SCORE = 0.2
NOT_SURE = 0.9 * SURE
CARD_MERIT, CORNER_MERIT, LEAST_MERIT = (
    2.0,
    0.6,
    1.0,
)  # so one corner, or one doubtful card, never turns a picture round
LEAST_COVERED = 0.08
SAME_CARD_MM = 20.0  # two indices that imply centres this close are the two ends of one card


@dataclass(frozen=True)
class ScannedCard:
    card: str
    confidence: float
    sure: bool
    quad: Quad  # of the whole card, or of its index if that is all that was read
    whole: bool = False

    @property
    def outline(self) -> Quad:
        return self.quad if self.whole else _card_of(self.quad)


@dataclass(frozen=True)
class PhotoScan:
    cards: list[ScannedCard]
    unread: list[Quad]


def _card_of(index: Quad) -> Quad:
    """Return where the whole card must lie. So small a patch says nothing dependable of perspective."""
    across, down = (index[1] + index[2] - index[0] - index[3]) / 2, (index[2] + index[3] - index[0] - index[1]) / 2
    return np.asarray(centre(index) + (CARD / INDEX_MM - 0.5) @ np.stack([across, down]), np.float32)


def sizes_in(image: Image) -> list[float]:
    side = min(max(image.shape[:2]), WIDEST * min(image.shape[:2]))
    return sizes_between(min(max(SMALLEST_CARD * side, SMALLEST_CARD_PX), side / 2), LARGEST_CARD * side)


def _whole_cards(detector: CardDetector, image: Image) -> tuple[DetectedCards, float | None]:
    """Return the whole cards and their usual length. Smaller sizes are tried only while cards could be that small."""
    found: list[Detection] = []
    view = DetectedCards([], [], [])
    for size in sizes_in(image):
        lengths = [span(card.quad) for card in view.cards if card.sure]
        if lengths and size < min(lengths) / NEXT_SIZE:
            break
        found += (more := detector.find(image, size))
        if any(find.kind == CARD_CLASS for find in more):
            view = _vouched(detector, image, detector.read(image, found))
    if lengths := [span(card.quad) for card in view.cards if card.sure] or [span(card.quad) for card in view.cards]:
        usual = float(np.median(lengths))
        alike = [card for card in view.cards if card.sure or 1 / SIZE_SPREAD < span(card.quad) / usual < SIZE_SPREAD]
        return replace(view, cards=alike), usual
    # No card lies free, as in a fan held in a hand: the clearest index tells the size.
    indices = sorted((find for find in found if find.kind == INDEX_CLASS), key=lambda find: -find.score)
    readings = (
        detector.index_reader.read(image, find.quad, both_ways=False) for find in indices[:4] if find.score > 0.5
    )
    return view, next((span(_card_of(reading.quad)) for reading in readings if reading.sure), None)


def _own_index(card: Reading, index: Quad) -> bool:
    """Whether this index is the card's own, or is imagined where the card hides all that is beneath."""
    x, y = project(mapping(card.quad, CARD), centre(index))[0]
    own = min(distance(np.array([x, y]), centre(corner)) for corner in INDICES) < 6
    return own or (card.under_card < 0.5 and 2 < x < CARD[2, 0] - 2 and 2 < y < CARD[2, 1] - 2)


def _face_of(detector: CardDetector, image: Image, index: Reading) -> Reading | None:
    """Return what shows of the face that this index belongs to, unless the reader slips onto the card above."""
    face = detector.card_reader.read(image, card := _card_of(index.quad), both_ways=True)
    # The reader has only learned faces of which half shows. Of less, it says things that are not worth hearing.
    return face if face.confidence > 0.8 and displacement(card, face.quad) < 0.12 else None


def _advised(unsure: Reading, opinions: list[Array]) -> Reading:
    """Let other parts of the card settle which one it is. That never makes it sure."""
    odds = np.prod([odds + 0.01 for odds in (unsure.odds, *opinions)], axis=0)
    return replace(unsure, odds=odds / odds.sum() * min(float(unsure.odds.sum()), NOT_SURE))


def _vouched(detector: CardDetector, image: Image, view: DetectedCards) -> DetectedCards:
    """Hold doubtful cards to their corners: a plate on a dark table looks much like a blank wild, but has no index."""
    cards, unread = [], list(view.unread)
    for card in view.cards:
        if card.sure and card.card == index_of(card.card):
            cards.append(card)
            continue
        indices = [detector.index_reader.read(image, corner, both_ways=False) for corner in indices_of(card.quad)]
        opinions = [index.as_corner for index in indices if index.present]
        if any(opinion @ card.odds > 0.1 for opinion in opinions):
            cards.append(card if card.sure else _advised(card, opinions))
        elif card.score >= PLAINLY_A_CARD:
            unread.append(Detection(CARD_CLASS, card.score, card.quad))
    return DetectedCards(cards, unread, view.indices)


def _indices(
    detector: CardDetector, image: Image, cards: list[Reading], card_px: float
) -> tuple[list[Reading], list[Quad]]:
    """Return the indices of covered cards, best first, and those that are plainly there but cannot be read."""
    found = [
        find for find in detector.find(image, card_px * detector.seen_px / INDEX_CARD_PX) if find.kind == INDEX_CLASS
    ]
    read: list[Reading] = []
    unread = []
    for find in found[:MOST_FINDS]:
        if find.score < LEAST_INDEX_SCORE or any(_own_index(card, find.quad) for card in cards):
            continue
        first = detector.index_reader.read(image, find.quad, both_ways=False)
        if not first.present or not 0.55 < span(_card_of(first.quad)) / card_px < 1.7:
            unread += [find.quad] if find.score > 0.7 and not first.face_down else []
            continue
        # A closer and a wider cut must agree before a corner is sure.
        cuts = [scaled(first.quad, zoom) for zoom in (0.92, 1.08)]
        reading = weighed(
            [*(detector.index_reader.read_once(image, cut) for cut in cuts), replace(first, score=find.score)]
        )
        if any(_own_index(card, reading.quad) for card in cards):
            continue
        if not reading.sure and reading.credible and (face := _face_of(detector, image, reading)):
            reading = _advised(reading, [face.odds])
        if reading.score + reading.confidence >= CREDIBLE:
            read.append(reading)
        elif find.score > 0.6:
            unread.append(find.quad)
    kept: list[Reading] = []
    for reading in sorted(read, key=lambda one: -one.score - one.confidence):
        if all(distance(centre(reading.quad), centre(other.quad)) > 0.3 * area(other.quad) ** 0.5 for other in kept):
            kept.append(reading)

    def covered(index: Quad) -> bool:
        """A card that no other card covers would have been found whole, unless a hand or the edge hides it."""
        others = [card.quad for card in cards] + [_card_of(other.quad) for other in kept if other.quad is not index]
        return any(overlap(_card_of(index), other) > LEAST_COVERED for other in others)

    believed = [index for index in kept if covered(index.quad) or (index.sure and index.score > 0.5)]
    return believed, [
        quad for quad in unread if covered(quad) and all(overlap(quad, other.quad) < 0.5 for other in kept)
    ]


def _apart_mm(a: Quad, b: Quad) -> float:
    return distance(centre(a), centre(b)) / (span(a) + span(b)) * 2 * CARD_LENGTH_MM


def _heading(quad: Quad) -> Array:
    down = quad[2] + quad[3] - quad[0] - quad[1]
    return np.asarray(down / np.linalg.norm(down))


def _other_end(index: Reading, others: list[Reading]) -> Reading | None:
    """Return the index at the far end of the same card, if it shows."""
    card = _card_of(index.quad)
    facing = [other for other in others if _heading(other.quad) @ _heading(card) < -0.8]
    for other in sorted(facing, key=lambda other: _apart_mm(card, _card_of(other.quad))):
        # Half an index can pass for another symbol, but not for another colour.
        alike = other.card == index.card or (
            not (other.sure and index.sure) and split(other.card)[0] == split(index.card)[0]
        )
        if alike and _apart_mm(card, _card_of(other.quad)) < SAME_CARD_MM:
            return other
    return None


def _by_corner(detector: CardDetector, image: Image, index: Reading) -> ScannedCard:
    if index.card != "wild":
        return ScannedCard(index.card, index.confidence, index.sure, index.quad)
    # Four kinds of wild share one index and differ in points, so only the face can make it sure.
    if (face := _face_of(detector, image, index)) and face.sure and index_of(face.card) == "wild":
        return ScannedCard(face.card, face.confidence, index.sure, index.quad)
    return ScannedCard("wild", min(index.confidence, NOT_SURE), False, index.quad)


def _as_it_is(detector: CardDetector, image: Image) -> PhotoScan:
    view, card_px = _whole_cards(detector, image)
    cards = [ScannedCard(card.card, card.confidence, card.sure, card.quad, whole=True) for card in view.cards]
    indices, unread = _indices(detector, image, view.cards, card_px) if card_px else ([], [])
    counted = [card.quad for card in view.cards]
    while indices:
        index = indices.pop(0)
        if twin := _other_end(index, indices):
            indices = [other for other in indices if other is not twin]
        cards.append(_by_corner(detector, image, index))
        counted.append(_card_of(index.quad))
    doubtful = []
    for shown, whole in [(find.quad, find.quad) for find in view.unread] + [(quad, _card_of(quad)) for quad in unread]:
        if all(_apart_mm(whole, other) > SAME_CARD_MM / 2 for other in counted):
            counted.append(whole)
            doubtful.append(shown)
    if card_px and counted:
        doubtful += unexplained(image, counted, card_px)
    return PhotoScan(sorted(cards, key=lambda seen: float(centre(seen.quad)[0])), doubtful)


def _merit(detector: CardDetector, image: Image, spread: PhotoScan) -> float:
    """Weigh a reading of a picture against that of its mirror image.

    A whole card counts only as far as its corners confirm it, because a face alone can pass for another in a mirror:
    an italic 6 then reads as a confident 0.
    """
    whole = [detector.card_reader.read_once(image, seen.quad) for seen in spread.cards if seen.whole]
    corners = sum(seen.sure and not seen.whole for seen in spread.cards)
    return CARD_MERIT * sum(agreement(detector, image, card) for card in whole) + CORNER_MERIT * corners


def scan(detector: CardDetector, image: Image) -> PhotoScan:
    """Read a picture, mirrored or not. The quads are in the picture as it was given."""
    plain = _as_it_is(detector, image)
    whole = sorted((seen for seen in plain.cards if seen.whole), key=lambda seen: -seen.confidence)
    if (mirrored := is_mirrored(detector, image, [seen.quad for seen in whole])) is False:
        return plain
    other = _as_it_is(detector, turned_round := flipped(image))
    if not mirrored and _merit(detector, turned_round, other) <= max(
        _merit(detector, image, plain) + LEAD, LEAST_MERIT
    ):
        return plain
    width = image.shape[1]
    cards = [replace(seen, quad=flipped_quad(seen.quad, width)) for seen in reversed(other.cards)]
    return PhotoScan(cards, [flipped_quad(quad, width) for quad in other.unread])
