"""Teaching a deck under its edition, and keeping its lessons on the shelf."""

import io
from collections.abc import Collection
from contextlib import suppress
from dataclasses import astuple, replace

import numpy as np

from vision.frames import photos
from vision.geometry import INDEX, Image, overlap
from vision.reading.labels import CARDS
from vision.reading.taught.lesson import BACK, Lesson, LessonEmbedder, place_of
from vision.reading.taught.showing import ShownCard
from vision.reading.taught.teacher import Refused, Teacher
from vision.tracking.tracker import SNAPSHOT

from ..game.decks import DECKS, USUAL
from ..language import say
from ..storage.decks import DeckError, DeckStore, StoredLesson, TaughtDeck, deck_name
from .deck_library import STANDARD_COLORED, may_be_standard, readable, with_known_edition

MORE_TABLE_PX = 150  # around a played card's picture, since the finder expects a card to lie on something
SAME_CARD = 0.7  # the share in which two outlines of one card overlap
FACE_UP = 0.5  # the chance of an index in a corner, which a back has not


def _are_extras(edition: str, faces: Collection[str]) -> bool:
    """A new deck that is shown none of its coloured cards must have the standard ones, if its edition does."""
    return may_be_standard(DECKS[edition]) and STANDARD_COLORED.isdisjoint(faces)


class DeckTrainer:
    """One sitting in which a deck is taught, new or not. Nothing is kept until `save`. For one thread.

    The faces in `anew` are about to be taught: their old lessons are set aside, and go once they have a new one.
    """

    def __init__(
        self,
        deck_store: DeckStore,
        name: str,
        edition: str | None = None,
        anew: Collection[str] = (),
        on_standard: bool | None = None,
    ) -> None:
        old, kept = deck_store.take(name) if deck_store.find(name) else (None, [])
        edition = edition or (with_known_edition(old).edition if old else USUAL.name)
        self.faces = frozenset(card.name for card in DECKS[edition].stocks) | {BACK}
        if old and (strangers := sorted(set(old.faces) - self.faces)):
            raise DeckError(
                say(
                    '"{name}" has {card}, which the edition {edition} has not',
                    name=old.name,
                    card=strangers[0],
                    edition=edition,
                )
            )
        if on_standard is None:
            on_standard = old.on_standard if old else _are_extras(edition, anew)
        self.deck = TaughtDeck(old.name if old else deck_name(name), edition, on_standard, old.faces if old else ())
        self.teacher = Teacher([Lesson(*one) for one in kept if one.face not in anew], on_standard, self.faces)
        self._deck_store, self._anew = deck_store, set(anew)
        self._unsaved: list[Lesson] = []

    def teach(self, face: str, card: ShownCard) -> None:
        """Raises `Refused`."""
        if face not in self.faces:
            raise Refused("the {deck} deck has no {face}", deck=DECKS[self.deck.edition].title, face=face)
        self._unsaved.append(self.teacher.teach(face, card))

    def save(self, misread: str | None = None) -> TaughtDeck:
        """`misread` names the picture of a corrected card, if that is what was taught."""
        if taught := {lesson.face for lesson in self._unsaved}:
            # With most of its coloured cards taught, a deck is plainly not a standard one after all.
            own = len(STANDARD_COLORED & {*taught, *self.deck.faces}) > len(STANDARD_COLORED) / 2
            deck = replace(self.deck, on_standard=self.deck.on_standard and not own)
            lessons = [StoredLesson(*astuple(one)) for one in self._unsaved]
            self.deck = self._deck_store.keep(deck, lessons, taught & self._anew, misread)
            self._anew, self._unsaved = self._anew - taught, []
        return self.deck

    @property
    def missing(self) -> list[str]:
        """The cards in the edition's box that cannot be read yet."""
        known = {*readable(self.deck), *(one.face for one in self._unsaved)}
        return [card.name for card in DECKS[self.deck.edition].cards if card.name not in known]


def learn_misread(deck_store: DeckStore, deck: TaughtDeck, face: str, picture: str, jpeg: bytes) -> None:
    """Teach a face from the camera's picture of a play, unless that would make a bad lesson."""
    if deck.on_standard and face in CARDS:  # one wrong tap would otherwise overrule the standard reader for good
        return
    course, margin = DeckTrainer(deck_store, deck.name), (MORE_TABLE_PX, MORE_TABLE_PX)
    image = np.pad(photos.load(io.BytesIO(jpeg)), (margin, margin, (0, 0)), "edge")
    for card in course.teacher.cards_in(image):
        if overlap(card.quad, SNAPSHOT.quad + MORE_TABLE_PX) > SAME_CARD:
            with suppress(Refused):
                course.teach(face, card)
    course.save(picture)


def shows_an_unknown_card(image: Image) -> bool:
    """Whether a card lies there, face up, that is not plainly a standard one."""
    teacher, student = Teacher(), LessonEmbedder()

    def is_face_up(card: ShownCard) -> bool:
        return any(student.index(card.picture, place_of(INDEX, way)).presence > FACE_UP for way in (False, True))

    return any(is_face_up(card) and not teacher.guess(card) for card in teacher.cards_in(image))
