"""A taught deck's readers, which `Eyes` and the tracker take in place of the standard ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...geometry import Image, Quad, overlap
from ..eyes import LEAST_CARD_SCORE, PLAINLY_A_CARD, Readers
from ..finder import Finder, Found
from ..labels import CARDS
from ..network import Network
from ..pose import CARD_CLASS
from ..reader import Reader, Reading
from .lesson import BACK, Lesson, Student
from .matcher import ONE_CORNER, WHOLE, Matcher


class TaughtReaders(Readers):
    """Reads the faces that have lessons, and no others."""

    def __init__(self, lessons: Sequence[Lesson], student: Student | None = None) -> None:
        self._student = student or Student()
        self.lessons = [self._student.studied(lesson) for lesson in lessons]
        self._names = tuple(dict.fromkeys((*CARDS, *(lesson.face for lesson in lessons if lesson.face != BACK))))
        # Each has a judge of its own, because OpenCV lays a network out afresh whenever its input changes size.
        self._faces = Matcher(WHOLE, self._student.card, Network("judge"), self.lessons, self._names)
        self._corners = Matcher(ONE_CORNER, self._student.index, Network("judge"), self.lessons, self._names)

    @cached_property
    def _any_finder(self) -> Finder:
        return Finder("any-finder")

    def find(self, image: Image, scale: float) -> list[Found]:
        return self._any_finder.find(image, scale)

    @cached_property
    def card(self) -> Reader:
        return self._faces

    @cached_property
    def index(self) -> Reader:
        return self._corners

    def play_with(self, faces: Collection[str] | None) -> None:
        """From now on take every other taught face for a back. None puts them all in play again."""
        self._faces.play_with(faces)
        self._corners.play_with(faces)


class _Both:
    """A `Reader` that asks the lessons first, and leaves to the standard reader what they do not claim."""

    def __init__(self, taught: Reader, standard: Reader) -> None:
        self._taught, self._standard = taught, standard

    def _joined(self, read: Callable[[Reader], Reading]) -> Reading:
        own = read(self._taught)
        if own.sure or own.face_down:
            return own
        usual = read(self._standard)
        odds = own.odds + (1 - own.odds.sum()) * np.pad(usual.odds, (0, len(own.odds) - len(usual.odds)))
        return replace(own if own.present else usual, odds=odds, names=own.names)

    def glance(self, image: Image, quad: Quad) -> Reading:
        return self._joined(lambda reader: reader.glance(image, quad))

    def skim(self, image: Image, quad: Quad) -> Reading:
        return self._joined(lambda reader: reader.skim(image, quad))

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        return self._joined(lambda reader: reader.read(image, quad, both_ways))


class ExtraReaders(TaughtReaders):
    """Reads a standard deck as ever, and a few taught cards among it."""

    def __init__(self, lessons: Sequence[Lesson], student: Student | None = None) -> None:
        super().__init__(lessons, student)
        self._standard = Readers()

    def find(self, image: Image, scale: float) -> list[Found]:
        found = self._standard.find(image, scale)
        plain = [one.quad for one in found if one.kind == CARD_CLASS and one.score >= PLAINLY_A_CARD]
        more = [
            one
            for one in super().find(image, scale)
            if one.kind == CARD_CLASS
            and one.score >= LEAST_CARD_SCORE
            and all(overlap(one.quad, quad) < 0.8 for quad in plain)
            and self._faces.skim(image, one.quad).present
        ]
        return sorted(found + more, key=lambda one: -one.score)

    @cached_property
    def card(self) -> Reader:
        return _Both(self._faces, self._standard.card)

    @cached_property
    def index(self) -> Reader:
        return _Both(self._corners, self._standard.index)
