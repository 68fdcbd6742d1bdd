"""The finder and the readers together: the cards in a picture, or in a part of one.

`CardDetector.find` runs the finder at a given card size. `CardDetector.read` reads the whole cards that were found,
and keeps the best reading at each place. The two are separate so that a caller can search at several sizes first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..geometry import CARD_CROP, INDEX_CROP, Box, Image, Quad, displacement, mutual_overlap, overlap, span
from .finder import Detection, Finder, best_first, cards_among, indices_among
from .pose import INDEX_CLASS
from .reader import Reader, Reading, StandardReader, average

# A picture is scaled so that a card has one of these lengths as the finder sees it. Smaller is faster.
BEST_CARD_PX = 76  # for a photo
QUICK_CARD_PX = 50  # for the live table
COARSE_CARD_PX = 42
FINE_CARD_PX = 100  # at which indices are found best
# A card whose length is outside this range is a mistake, such as a small card in the artwork of a large one.
MIN_CARD_PX, MAX_CARD_PX = 34, 160

# The finder's scores for a whole card.
MIN_CARD_SCORE = 0.25  # to be read at all
FAIR_CARD_SCORE = 0.5  # to be reported as unread, if the reader sees a card but cannot name it
CLEAR_CARD_SCORE = 0.75  # to be reported as unread, whatever the reader says

MAX_DETECTIONS = 150  # that are read in one picture, which bounds the work on a wallpaper of cards
MIN_CONFIDENCE = 0.3  # a reading below this says no more than "a card"
ON_TOP = 0.2  # a card lies on top if the probability that another covers it is below this
HIDDEN_SHARE = 0.6  # a detection with more of it under a sure card on top can be read only by its indices
DUPLICATE_OVERLAP = 0.55  # two readings that overlap by more than this are of one card
EXPLAINED_OVERLAP = 0.5  # an unread detection that overlaps a reading by this much is that card
SAME_PLACE = 0.06  # in card lengths


@dataclass(frozen=True)
class DetectedCards:
    cards: list[Reading] = field(default_factory=list)  # the whole cards, likeliest first
    unread: list[Detection] = field(default_factory=list)  # clearly cards, which could not be named
    indices: list[Detection] = field(default_factory=list)  # as the finder gave them, not read
    backs: list[Reading] = field(default_factory=list)  # the cards of a taught deck that lie face down


class Readers:
    """The finder and the two readers for the standard decks. A taught deck has a subclass.

    Each network is loaded when it is first used. An instance must not be shared between threads.
    """

    @property
    def standard(self) -> bool:
        """Whether all the cards on the table, or nearly all, are standard ones."""
        return True

    @cached_property
    def _finder(self) -> Finder:
        return Finder("finder")

    def find(self, image: Image, scale: float) -> list[Detection]:
        return self._finder.find(image, scale)

    @cached_property
    def card(self) -> Reader:
        return StandardReader("card", CARD_CROP)

    @cached_property
    def index(self) -> Reader:
        return StandardReader("index", INDEX_CROP)


def _is_hidden(quad: Quad, readings: list[Reading]) -> bool:
    """Whether a sure card lies over this place. Not reading such places saves a sixth of a taught clip's CPU time."""
    on_top = (reading for reading in readings if reading.sure and reading.under_card < ON_TOP)
    return any(overlap(quad, reading.quad) > HIDDEN_SHARE for reading in on_top)


def _names_a_card(reading: Reading) -> bool:
    return reading.present and reading.credible and reading.confidence >= MIN_CONFIDENCE


def _is_clearly_a_card(reading: Reading) -> bool:
    return reading.score >= CLEAR_CARD_SCORE or (reading.credible and reading.score >= FAIR_CARD_SCORE)


def _average_with_disagreeing(best: Reading, readings: list[Reading]) -> Reading:
    """Lower a reading's confidence if other crops of the same card name another card.

    The most confident of several crops may be just the luckiest. It still counts twice as much as each of the others.
    """
    of_other_names = (other for other in readings if other.card != best.card)
    disagreeing = [other for other in of_other_names if displacement(best.quad, other.quad) < SAME_PLACE]
    return average([*disagreeing, best, best]) if disagreeing else best


def _best_at_each_place(readings: list[Reading]) -> list[Reading]:
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: -(reading.score + reading.confidence - reading.under_card)):
        if all(mutual_overlap(reading.quad, other.quad) <= DUPLICATE_OVERLAP for other in kept):
            kept.append(_average_with_disagreeing(reading, readings))
    return kept


class CardDetector:
    """Finds and reads cards, which its finder sees `seen_px` long. It must not be shared between threads."""

    def __init__(self, seen_px: float = BEST_CARD_PX, readers: Readers | None = None) -> None:
        self.seen_px = seen_px
        self.readers = readers or Readers()

    @property
    def card_reader(self) -> Reader:
        return self.readers.card

    @property
    def index_reader(self) -> Reader:
        return self.readers.index

    def find(self, image: Image, card_px: float, box: Box | None = None, seen_px: float = 0) -> list[Detection]:
        """Find cards that are about `card_px` long, and their indices, in the box or else in the whole picture.

        `seen_px` is how long the finder is to see them, if not as long as usual.
        """
        box = (box or Box.of(image)).within(image)
        if box.width <= 1 or box.height <= 1:
            return []
        scale = (seen_px or self.seen_px) / card_px
        offset = np.array([box.left, box.top], np.float32)
        return [
            replace(found, quad=found.quad + offset)
            for found in self.readers.find(box.cut(image), scale)
            if found.kind == INDEX_CLASS or MIN_CARD_PX <= span(found.quad) * scale <= MAX_CARD_PX
        ]

    def read(
        self, image: Image, found: Sequence[Detection], quickly: bool = False, earlier: DetectedCards | None = None
    ) -> DetectedCards:
        """Read the whole cards among these detections, and add them to what was read earlier in the same picture."""
        earlier = earlier or DetectedCards()
        named, backs, unread = list(earlier.cards), list(earlier.backs), list(earlier.unread)
        for detection in best_first(cards_among(found))[:MAX_DETECTIONS]:
            if detection.score < MIN_CARD_SCORE or _is_hidden(detection.quad, named):
                continue
            reading = self._read_card(image, detection, quickly=quickly)
            if reading.face_down:
                backs.append(reading)
            elif _names_a_card(reading):
                named.append(reading)
            elif _is_clearly_a_card(reading):
                unread.append(detection)

        cards = _best_at_each_place(named)
        unexplained = [
            detection
            for detection in unread
            if all(overlap(detection.quad, reading.quad) < EXPLAINED_OVERLAP for reading in cards + backs)
        ]
        return DetectedCards(cards, unexplained, earlier.indices + indices_among(found), backs)

    def _read_card(self, image: Image, detection: Detection, quickly: bool) -> Reading:
        if quickly:
            reading = self.card_reader.read_quickly(image, detection.quad)
        else:
            reading = self.card_reader.read(image, detection.quad, both_ways=True)
        return replace(reading, score=detection.score)
