"""Joins the shelf of taught decks to the eyes: reading with a deck, and teaching one under its edition."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import astuple, replace

from vision.reading.labels import CARDS, WILDS
from vision.reading.taught.lesson import BACK, Lesson
from vision.reading.taught.readers import ExtraReaders, TaughtReaders
from vision.reading.taught.showing import Shown
from vision.reading.taught.teacher import Refused, Teacher

from ..errors import StorageError
from ..game.decks import DECKS, USUAL
from ..storage.decks import DeckError, Kept, Shelf, TaughtDeck, deck_name

STANDARD_COLORED = frozenset(CARDS) - frozenset(WILDS)


def _checked(deck: TaughtDeck) -> TaughtDeck:
    if deck.edition not in DECKS:
        raise DeckError(f'"{deck.name}" is a deck of the edition {deck.edition}, which this release does not know')
    return deck


def readers_of(shelf: Shelf, name: str) -> tuple[TaughtDeck, TaughtReaders]:
    """Return a deck, and new readers for one thread. Lessons that other networks learned are learned afresh."""
    deck, kept = shelf.take(name)
    readers = (ExtraReaders if _checked(deck).on_standard else TaughtReaders)([Lesson(*one) for one in kept])
    if fresh := [Kept(*astuple(new)) for old, new in zip(kept, readers.lessons, strict=True) if old.notes != new.notes]:
        with suppress(StorageError):  # it only saves the next start a moment
            shelf.annotate(fresh)
    return deck, readers


def _are_extras(edition: str, faces: Collection[str]) -> bool:
    """A new deck that is shown none of its coloured cards must have the standard ones, if its edition does."""
    colored = {card.name for card in DECKS[edition].cards if card.printed}
    return colored == STANDARD_COLORED and colored.isdisjoint(faces)


class Course:
    """One sitting in which a deck is taught, new or not. Nothing is kept until `save`. For one thread.

    The faces in `anew` are about to be taught: their old lessons are set aside, and go once they have a new one.
    """

    def __init__(
        self,
        shelf: Shelf,
        name: str,
        edition: str | None = None,
        anew: Collection[str] = (),
        on_standard: bool | None = None,
    ) -> None:
        old, kept = shelf.take(name) if shelf.find(name) else (None, [])
        edition = edition or (_checked(old).edition if old else USUAL.name)
        self.faces = frozenset(card.name for card in DECKS[edition].stocks) | {BACK}
        if old and (strangers := sorted(set(old.faces) - self.faces)):
            raise DeckError(f'"{old.name}" has {strangers[0]}, which the edition {edition} has not')
        if on_standard is None:
            on_standard = old.on_standard if old else _are_extras(edition, anew)
        self.deck = TaughtDeck(old.name if old else deck_name(name), edition, on_standard, old.faces if old else ())
        self.teacher = Teacher([Lesson(*one) for one in kept if one.face not in anew], on_standard)
        self._shelf, self._anew = shelf, set(anew)
        self._unsaved: list[Lesson] = []

    def teach(self, face: str, card: Shown) -> None:
        """Raises `Refused`."""
        if face not in self.faces:
            raise Refused(f"the {DECKS[self.deck.edition].title} deck has no {face}")
        self._unsaved.append(self.teacher.teach(face, card))

    def save(self) -> TaughtDeck:
        if taught := {lesson.face for lesson in self._unsaved}:
            # With most of its coloured cards taught, a deck is plainly not a standard one after all.
            own = len(STANDARD_COLORED & {*taught, *self.deck.faces}) > len(STANDARD_COLORED) / 2
            deck = replace(self.deck, on_standard=self.deck.on_standard and not own)
            self.deck = self._shelf.keep(deck, [Kept(*astuple(one)) for one in self._unsaved], taught & self._anew)
            self._anew, self._unsaved = self._anew - taught, []
        return self.deck

    @property
    def missing(self) -> list[str]:
        """The cards in the edition's box that cannot be read yet."""
        known = {*self.deck.faces, *(one.face for one in self._unsaved), *(CARDS if self.deck.on_standard else ())}
        return [card.name for card in DECKS[self.deck.edition].cards if card.name not in known]
