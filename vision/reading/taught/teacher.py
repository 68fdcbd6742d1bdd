"""Teaching a deck: which cards a picture shows, what each may be called, and whether it makes a good lesson.

Teaching trains no network. It only checks a card's picture, and adds it to the deck's lessons.
"""

from collections.abc import Collection, Sequence
from functools import cached_property

from ... import VisionError
from ...geometry import Image
from ..detector import CardDetector
from ..labels import CARDS, split
from ..mirror import MIN_AGREEMENT, index_agreement
from .duplicates import find_duplicate
from .lesson import PICTURE, Lesson, LessonEmbedder
from .readers import TaughtReaders
from .showing import CardCutter, ShownCard


class Refused(VisionError):
    """A lesson would do more harm than good. The message says why."""


class Teacher:
    """Holds a deck's lessons while it is being taught. It must not be shared between threads.

    `faces` are all those that the deck may have. With `on_standard`, the lessons are extra cards in a standard deck.
    """

    def __init__(
        self, lessons: Sequence[Lesson] = (), on_standard: bool = False, faces: Collection[str] = CARDS
    ) -> None:
        self._on_standard = on_standard
        self._faces = faces
        self._embedder = LessonEmbedder()
        self._cutter = CardCutter(self._embedder)
        self.lessons = [self._embedder.with_embeddings(lesson) for lesson in lessons]
        self._readers: TaughtReaders | None = None  # for the lessons so far; made when they are first needed

    @cached_property
    def _standard_detector(self) -> CardDetector:
        return CardDetector()

    def cards_in(self, image: Image) -> list[ShownCard]:
        """Return the cards that lie free enough to be seen whole, from left to right."""
        return self._cutter.cut_cards(image)

    def only_card_in(self, image: Image) -> ShownCard:
        """Return the picture's one card. Raises `Refused` if it shows none, or several."""
        cards = self.cards_in(image)
        if not cards:
            raise Refused("no card was found")
        # Something in the room may look a little like a card.
        cards = [card for card in cards if card.clearly_a_card] or cards
        if len(cards) > 1:
            raise Refused("it shows {count} cards, and a lesson is of one", count=len(cards))
        return cards[0]

    def known_as(self, card: ShownCard) -> str | None:
        """Return the taught face that this card surely is, if any."""
        if self._readers is None:
            untaught = set(self._faces) - {lesson.face for lesson in self.lessons}
            self._readers = TaughtReaders(self.lessons, untaught, self._embedder)
        reading = self._readers.card.read_once(card.picture, PICTURE.quad)
        return reading.card if reading.sure else None

    def guess(self, card: ShownCard) -> str | None:
        """Return a name to suggest. The standard reader knows only its own cards, so a person should confirm it."""
        return self.known_as(card) or self._standard_name(card.picture)

    def teach(self, face: str, card: ShownCard) -> Lesson:
        """Add a lesson, beside any that the face already has, and return it to be stored. Raises `Refused`."""
        if card.fault:
            raise Refused(card.fault)
        lesson = self._embedder.with_embeddings(Lesson.of(face, card.picture))
        duplicate = self._duplicate_of(lesson)
        if duplicate:
            raise Refused("it looks just like {twin}", twin=duplicate)
        self.lessons.append(lesson)
        self._readers = None
        return lesson

    def _standard_name(self, picture: Image) -> str | None:
        """Return the standard card that a lesson's picture surely shows, by both its face and its indices."""
        reading = self._standard_detector.card_reader.read(picture, PICTURE.quad, both_ways=True)
        if reading.sure and index_agreement(self._standard_detector, picture, reading) >= MIN_AGREEMENT:
            return reading.card
        return None

    def _duplicate_of(self, lesson: Lesson) -> str | None:
        """Return another face that could not be told from this one, if there is any."""
        other_faces = [other for other in self.lessons if other.face != lesson.face]
        duplicate = find_duplicate(lesson, other_faces, self._embedder)
        is_extra_wild = self._on_standard and lesson.face.startswith("wild")
        if duplicate or not is_extra_wild:
            return duplicate
        # An extra wild may resemble the standard wilds, but it must not be a standard coloured card.
        name = self._standard_name(lesson.decode_picture())
        is_colored = name is not None and split(name)[0] is not None
        return name if is_colored else None
