"""A taught deck's readers, which `Eyes` and the tracker take in place of the standard ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...geometry import CARD, INDEX, Image, Quad, overlap, span
from ..detector import LEAST_CARD_SCORE, PLAINLY_A_CARD, Readers
from ..finder import Detection, Finder
from ..labels import CARDS, WILDS
from ..pose import CARD_CLASS
from ..reader import Reader, Reading
from .candidates import ONE_CORNER, WHOLE, Candidates
from .landmarks import Landmarks
from .lesson import BACK, Lesson, LessonEmbedder, place_of
from .matcher import Matcher
from .pairing import HIDDEN, with_pairs
from .untaught_penalty import UNLIKE

RESEMBLED = 3  # of the standard reader's guesses at a lesson
ONE_PILE = 2.2  # in card lengths: in so small a picture a plain standard card is the one on top, and is enough
ON_TOP = 0.5  # the finder's score at which it is likely to be, so that only the cheaper search is worth making


class TaughtReaders(Readers):
    """Reads the faces that have lessons, and no others. It is warier of any that an `untaught` one resembles."""

    def __init__(
        self, lessons: Sequence[Lesson], untaught: Collection[str] = (), student: LessonEmbedder | None = None
    ) -> None:
        student = student or LessonEmbedder()
        self.lessons = [student.studied(lesson) for lesson in lessons]
        faces = (lesson.face for lesson in lessons if lesson.face != BACK)
        self._names = names = tuple(dict.fromkeys((*CARDS, *faces)))
        self._corners = Matcher(Candidates(ONE_CORNER, student.index, self.lessons), names, untaught)
        self._faces = Matcher(Candidates(WHOLE, student.card, self.lessons), names, untaught, self._corners)

    @property
    def standard(self) -> bool:
        return False

    @cached_property
    def _any_finder(self) -> Finder:
        return Finder("any-finder")

    def find(self, image: Image, scale: float) -> list[Detection]:
        return with_pairs(self._any_finder.find(image, scale))

    @cached_property
    def card(self) -> Reader:
        return self._faces

    @cached_property
    def index(self) -> Reader:
        return self._corners


class _Both:
    """A `Reader` that asks the lessons too, unless the standard reader is sure of a card that none resembles."""

    def __init__(self, taught: Reader, standard: Reader, names: tuple[str, ...], resembled: Collection[str]) -> None:
        self._taught, self._standard, self._names, self._resembled = taught, standard, names, resembled

    def _joined(self, read: Callable[[Reader], Reading]) -> Reading:
        usual = read(self._standard)
        usual = replace(usual, odds=np.pad(usual.odds, (0, len(self._names) - len(usual.odds))), names=self._names)
        if usual.sure and usual.card not in self._resembled:
            return usual
        if (own := read(self._taught)).face_down:
            return own
        if usual.sure and own.confidence <= UNLIKE:
            return usual
        return replace(own if own.present else usual, odds=own.odds + (1 - own.odds.sum()) * usual.odds)

    def read_once(self, image: Image, quad: Quad) -> Reading:
        return self._joined(lambda reader: reader.read_once(image, quad))

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        return self._joined(lambda reader: reader.read_quickly(image, quad))

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        return self._joined(lambda reader: reader.read(image, quad, both_ways))


class ExtraReaders(TaughtReaders):
    """Reads a standard deck as ever, and a few taught cards among it."""

    @property
    def standard(self) -> bool:
        return True

    @cached_property
    def _standard(self) -> Readers:
        return Readers()

    @cached_property
    def _resembled(self) -> set[str]:
        """The wilds, and whatever else the standard reader takes a lesson or its corner for."""
        cuts = ((self._standard.card, CARD), (self._standard.index, INDEX))
        readings = (
            reader.read_once(one.picture, place_of(part, False)) for one in self.lessons for reader, part in cuts
        )
        return {*WILDS, *(name for reading in readings for name in reading.likeliest(RESEMBLED))}

    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self.lessons)

    def find(self, image: Image, scale: float) -> list[Detection]:
        found = self._standard.find(image, scale)
        cards = [one for one in found if one.kind == CARD_CLASS]
        plain = [one.quad for one in cards if one.score >= PLAINLY_A_CARD]
        top = cards[0].score if cards and max(image.shape[:2]) < ONE_PILE * span(cards[0].quad) else 0
        if top >= PLAINLY_A_CARD:
            return found
        others = self._landmarks.find(image, scale) + (super().find(image, scale) if top < ON_TOP else [])
        taught: list[Detection] = []
        for one in others:
            if one.kind == CARD_CLASS and one.score >= LEAST_CARD_SCORE:
                free = all(overlap(one.quad, quad) < HIDDEN for quad in (*plain, *(card.quad for card in taught)))
                if free and (reading := self._faces.read_quickly(image, one.quad)).present:
                    taught.append(replace(one, quad=reading.quad))
        return sorted(found + taught, key=lambda one: -one.score)

    @cached_property
    def card(self) -> Reader:
        return _Both(self._faces, self._standard.card, self._names, self._resembled)

    @cached_property
    def index(self) -> Reader:
        return _Both(self._corners, self._standard.index, self._names, self._resembled)
