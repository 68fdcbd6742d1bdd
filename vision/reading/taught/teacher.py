"""Teaching a deck: what a picture shows, what each card may be called, and whether it makes a good lesson."""

from collections.abc import Collection, Sequence
from functools import cached_property

from ... import VisionError
from ...geometry import Image
from ..detector import CardDetector
from ..labels import CARDS, split
from ..mirror import AGREED, agreement
from .lesson import PICTURE, Lesson, LessonEmbedder
from .readers import TaughtReaders
from .showing import ShownCard, Spotter
from .twins import twin_of


class Refused(VisionError):
    """A lesson would do more harm than good. The message says why."""


class Teacher:
    """Holds the lessons so far, of a deck with these `faces`, or of extras to a standard one. For one thread."""

    def __init__(
        self, lessons: Sequence[Lesson] = (), on_standard: bool = False, faces: Collection[str] = CARDS
    ) -> None:
        self._student, self._on_standard, self._faces = LessonEmbedder(), on_standard, faces
        self._reading: TaughtReaders | None = None
        self._spotter = Spotter(self._student)
        self.lessons = [self._student.studied(lesson) for lesson in lessons]

    @cached_property
    def _standard(self) -> CardDetector:
        return CardDetector()

    def cards_in(self, image: Image) -> list[ShownCard]:
        return self._spotter.shown(image)

    def only_card_in(self, image: Image) -> ShownCard:
        if not (cards := self.cards_in(image)):
            raise Refused("no card was found")
        cards = [card for card in cards if card.plain] or cards  # something in the room may look a little like one
        if len(cards) > 1:
            raise Refused("it shows {count} cards, and a lesson is of one", count=len(cards))
        return cards[0]

    def _by_standard(self, picture: Image) -> str | None:
        reading = self._standard.card_reader.read(picture, PICTURE.quad, both_ways=True)
        return reading.card if reading.sure and agreement(self._standard, picture, reading) >= AGREED else None

    def known_as(self, card: ShownCard) -> str | None:
        """Return the taught face that this surely is."""
        untaught = set(self._faces) - {lesson.face for lesson in self.lessons}
        self._reading = self._reading or TaughtReaders(self.lessons, untaught, self._student)
        reading = self._reading.card.read_once(card.picture, PICTURE.quad)
        return reading.card if reading.sure else None

    def guess(self, card: ShownCard) -> str | None:
        """Return a name to suggest. The standard reader knows only its own cards, so a person should confirm it."""
        return self.known_as(card) or self._by_standard(card.picture)

    def _twin_of(self, lesson: Lesson) -> str | None:
        """Return another face that could not be told from this one."""
        if twin := twin_of(lesson, [other for other in self.lessons if other.face != lesson.face], self._student):
            return twin
        usual = self._by_standard(lesson.picture) if self._on_standard and lesson.face.startswith("wild") else None
        return usual if usual and split(usual)[0] else None

    def teach(self, face: str, card: ShownCard) -> Lesson:
        """Add a lesson, beside any that the face has, and return it for keeping. Raises `Refused`."""
        if card.fault:
            raise Refused(card.fault)
        lesson = self._student.studied(Lesson.of(face, card.picture))
        if twin := self._twin_of(lesson):
            raise Refused("it looks just like {twin}", twin=twin)
        self.lessons.append(lesson)
        self._reading = None
        return lesson
