"""Finder and readers together: the cards in a picture, or in a part of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..geometry import CARD_CROP, INDEX_CROP, Box, Image, displacement, overlap, span
from .finder import Detection, Finder
from .pose import CARD_CLASS, INDEX_CLASS
from .reader import Reader, Reading, StandardReader, weighed

BEST_CARD_PX, QUICK_CARD_PX = 76, 50  # a card's length as the finder sees it: for a photo, and for a live table
COARSE_CARD_PX = 42
FOUND_CARD_PX = (34, 160)  # beyond these it sees small cards inside a large one, and the like
LEAST_CARD_SCORE = 0.25
LEAST_CONFIDENCE = 0.3  # a reading below this is no better than "a card"
PLAINLY_A_CARD = 0.75
HIDDEN, HIDDEN_IN_HASTE = 0.6, 0.3  # a find with so much of it under a sure card is left to its corners
SAME_PLACE = 0.06  # in card lengths
MOST_FINDS = 150  # read in one picture, which bounds the work on a wallpaper of cards


@dataclass(frozen=True)
class DetectedCards:
    cards: list[Reading]  # whole cards, likeliest first
    unread: list[Detection]  # plainly cards, but not readable
    indices: list[Detection]


def _with_dissent(best: Reading, readings: Sequence[Reading]) -> Reading:
    """Of several cuts of one card the most confident may just be the luckiest, so those that name another count too."""
    others = (other for other in readings if other.card != best.card)
    dissent = [other for other in others if displacement(best.quad, other.quad) < SAME_PLACE]
    return weighed([*dissent, best, best]) if dissent else best


class Readers:
    """What finds and reads the standard decks. A taught deck has its own kind. Not to be shared between threads."""

    @property
    def standard(self) -> bool:
        """Whether the cards on the table, or nearly all, are standard ones."""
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


class CardDetector:
    """Not to be shared between threads."""

    def __init__(self, seen_px: float = BEST_CARD_PX, readers: Readers | None = None) -> None:
        self.seen_px, self.readers = seen_px, readers or Readers()

    @property
    def card_reader(self) -> Reader:
        return self.readers.card

    @property
    def index_reader(self) -> Reader:
        return self.readers.index

    def find(self, image: Image, card_px: float, box: Box | None = None, coarsely: bool = False) -> list[Detection]:
        """Find cards of about that length, and their indices."""
        box = (box or Box.of(image)).within(image)
        scale = (COARSE_CARD_PX if coarsely else self.seen_px) / card_px
        found = self.readers.find(box.cut(image), scale) if box.width > 1 and box.height > 1 else []
        fitting = [
            f for f in found if f.kind == INDEX_CLASS or FOUND_CARD_PX[0] <= span(f.quad) * scale <= FOUND_CARD_PX[1]
        ]
        return [replace(f, quad=f.quad + np.array([box.left, box.top], np.float32)) for f in fitting]

    def read(self, image: Image, found: Sequence[Detection], quickly: bool = False) -> DetectedCards:
        cards: list[tuple[float, Reading]] = []
        unread, backs = [], []
        whole = [f for f in found if f.kind == CARD_CLASS and f.score >= LEAST_CARD_SCORE]
        for find in sorted(whole, key=lambda f: -f.score)[:MOST_FINDS]:
            on_top = (kept for _, kept in cards if kept.sure and kept.under_card < 0.2)
            if any(overlap(find.quad, kept.quad) > (HIDDEN_IN_HASTE if quickly else HIDDEN) for kept in on_top):
                continue
            reader = self.card_reader
            reading = (
                reader.read_quickly(image, find.quad) if quickly else reader.read(image, find.quad, both_ways=True)
            )
            reading = replace(reading, score=find.score)
            if reading.face_down:
                backs.append(reading)
            elif reading.present and reading.credible and reading.confidence >= LEAST_CONFIDENCE:
                cards.append((find.score + reading.confidence - reading.under_card, reading))
            elif find.score >= PLAINLY_A_CARD or (reading.credible and find.score >= 0.5):
                unread.append(find)
        best: list[Reading] = []
        for _, reading in sorted(cards, key=lambda pair: -pair[0]):
            if not any(max(overlap(reading.quad, kept.quad), overlap(kept.quad, reading.quad)) > 0.55 for kept in best):
                best.append(_with_dissent(reading, [other for _, other in cards]))
        unread = [find for find in unread if all(overlap(find.quad, kept.quad) < 0.5 for kept in best + backs)]
        return DetectedCards(best, unread, [f for f in found if f.kind == INDEX_CLASS])

    def look(self, image: Image, sizes_px: Sequence[float], box: Box | None = None) -> DetectedCards:
        return self.read(image, [find for size in sizes_px for find in self.find(image, size, box)])


def sizes_between(smallest_px: float, largest_px: float) -> list[float]:
    """Return card lengths to look for, largest first, which between them cover the range."""
    steps = max(1, round(np.log(largest_px / smallest_px) / np.log(2.1)))
    return [float(largest_px * (smallest_px / largest_px) ** ((step + 0.5) / steps)) for step in range(steps)]
