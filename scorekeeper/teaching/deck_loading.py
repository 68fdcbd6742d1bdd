"""A taught deck's readers, from the shelf. Watching needs nothing that teaching does."""

from contextlib import suppress
from dataclasses import astuple

from vision.reading.taught.lesson import Lesson
from vision.reading.taught.readers import ExtraReaders, TaughtReaders

from ..errors import StorageError
from ..game.decks import DECKS
from ..storage.decks import DeckStore, StoredLesson, TaughtDeck
from .deck_library import with_known_edition


def load_readers(deck_store: DeckStore, name: str) -> tuple[TaughtDeck, TaughtReaders]:
    """Return a deck, and new readers for one thread. Lessons that other networks learned are learned afresh."""
    deck, kept = deck_store.take(name)
    untaught = {card.name for card in DECKS[with_known_edition(deck).edition].cards} - set(deck.faces)
    if deck.complete and not deck.on_standard:  # extras always lie among standard cards
        untaught = set()
    readers = (ExtraReaders if deck.on_standard else TaughtReaders)([Lesson(*one) for one in kept], untaught)
    if fresh := [
        StoredLesson(*astuple(new)) for old, new in zip(kept, readers.lessons, strict=True) if old.notes != new.notes
    ]:
        with suppress(StorageError):  # it only saves the next start a moment
            deck_store.annotate(fresh)
    return deck, readers
