"""The `Readers` of a taught deck, which a `CardDetector` or the tracker takes in place of the standard ones.

`TaughtReaders` is for a deck whose faces are all its own. `ExtraReaders` is for a standard deck with a few taught cards
in it, such as a themed wild. It runs the standard networks beside the lessons, and combines their answers.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...geometry import Image, Quad, overlap
from ..detector import CLEAR_CARD_SCORE, MIN_CARD_SCORE, Readers
from ..finder import Detection, Finder, best_first, cards_among
from ..labels import CARDS
from ..reader import Reader, Reading
from .candidates import ONE_CORNER, WHOLE_CARD, Candidates
from .feature_matching import FeatureFinder
from .index_pairs import HIDDEN_SHARE, add_cards_from_index_pairs
from .lesson import BACK, Lesson, LessonEmbedder
from .matcher import Matcher
from .untaught_penalty import POOR_CONFIDENCE


class TaughtReaders(Readers):
    """Reads the faces that have lessons, and no others. `untaught` names the deck's faces that still have none."""

    def __init__(
        self, lessons: Sequence[Lesson], untaught: Collection[str] = (), embedder: LessonEmbedder | None = None
    ) -> None:
        embedder = embedder or LessonEmbedder()
        self.lessons = [embedder.with_embeddings(lesson) for lesson in lessons]
        faces = (lesson.face for lesson in lessons if lesson.face != BACK)
        self._names = tuple(dict.fromkeys((*CARDS, *faces)))
        corners = Candidates(ONE_CORNER, embedder.index, self.lessons)
        whole_cards = Candidates(WHOLE_CARD, embedder.card, self.lessons)
        self._index_matcher = Matcher(corners, self._names, untaught)
        self._card_matcher = Matcher(whole_cards, self._names, untaught, self._index_matcher)

    @property
    def standard(self) -> bool:
        return False

    @cached_property
    def _any_deck_finder(self) -> Finder:
        return Finder("any-finder")

    def find(self, image: Image, scale: float) -> list[Detection]:
        return add_cards_from_index_pairs(self._any_deck_finder.find(image, scale))

    @cached_property
    def card(self) -> Reader:
        return self._card_matcher

    @cached_property
    def index(self) -> Reader:
        return self._index_matcher


class CombinedReader:
    """A `Reader` that asks both the lessons and the standard reader.

    The lessons come first, because the standard reader takes an unknown card for one of its own. Whatever probability
    they leave over is shared out as the standard reader says.
    """

    def __init__(self, taught: Reader, standard: Reader) -> None:
        self._taught = taught
        self._standard = standard

    def read_once(self, image: Image, quad: Quad) -> Reading:
        return self._combine(lambda reader: reader.read_once(image, quad))

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        return self._combine(lambda reader: reader.read_quickly(image, quad))

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        return self._combine(lambda reader: reader.read(image, quad, both_ways))

    def _combine(self, read_with: Callable[[Reader], Reading]) -> Reading:
        taught = read_with(self._taught)
        if taught.face_down:
            return taught
        standard = read_with(self._standard)
        padded = np.pad(standard.probabilities, (0, len(taught.names) - len(standard.names)))
        standard = replace(standard, probabilities=padded, names=taught.names)
        if standard.sure and taught.confidence <= POOR_CONFIDENCE:
            return standard
        probabilities = taught.probabilities + (1 - taught.presence) * standard.probabilities
        return replace(taught if taught.present else standard, probabilities=probabilities)


class ExtraReaders(TaughtReaders):
    """Reads a standard deck as usual, and a few taught cards among it."""

    @property
    def standard(self) -> bool:
        return True

    @cached_property
    def _standard_readers(self) -> Readers:
        return Readers()

    @cached_property
    def _feature_finder(self) -> FeatureFinder:
        return FeatureFinder(self.lessons)

    def find(self, image: Image, scale: float) -> list[Detection]:
        """Return what the standard finder sees, and the cards from the other two finders that match a lesson."""
        standard = self._standard_readers.find(image, scale)
        occupied = [card.quad for card in cards_among(standard) if card.score >= CLEAR_CARD_SCORE]
        extras = []
        for card in self._feature_finder.find(image, scale) + cards_among(super().find(image, scale)):
            if card.score < MIN_CARD_SCORE or any(overlap(card.quad, quad) >= HIDDEN_SHARE for quad in occupied):
                continue
            reading = self._card_matcher.read_quickly(image, card.quad)
            if reading.present:
                extras.append(replace(card, quad=reading.quad))
                occupied.append(reading.quad)
        return best_first(standard + extras)

    @cached_property
    def card(self) -> Reader:
        return CombinedReader(self._card_matcher, self._standard_readers.card)

    @cached_property
    def index(self) -> Reader:
        return CombinedReader(self._index_matcher, self._standard_readers.index)
