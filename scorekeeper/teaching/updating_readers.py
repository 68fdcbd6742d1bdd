"""Readers that keep up with a deck while it is being taught."""

from vision.geometry import Image
from vision.reading.detector import Readers
from vision.reading.finder import Detection
from vision.reading.reader import Reader

from .. import memory
from ..storage.decks import DeckStore, TaughtDeck


class UpdatingReaders(Readers):
    """Reads a taught deck, or with none the standard cards. For one thread."""

    def __init__(self, deck_store: DeckStore, deck: TaughtDeck | None) -> None:
        self._deck_store, self._readers = deck_store, Readers()
        self._deck: TaughtDeck | None = None
        self._identity = deck and deck.identity
        self.catch_up(deck)

    def is_of(self, deck: TaughtDeck | None) -> bool:
        return self._identity == (deck and deck.identity)

    def catch_up(self, deck: TaughtDeck | None) -> bool:
        """Take up the deck's newest lessons, and return whether it had any."""
        if not deck or (self._deck and self._deck.revision >= deck.revision):
            return False
        from .deck_loading import load_readers  # only a taught deck needs its networks

        self._readers = Readers()  # so that the old networks and the new are never in memory together
        self._deck, self._readers = load_readers(self._deck_store, deck.name)
        memory.give_back()
        return True

    @property
    def standard(self) -> bool:
        return self._readers.standard

    def find(self, image: Image, scale: float) -> list[Detection]:
        return self._readers.find(image, scale)

    @property
    def card(self) -> Reader:
        return self._readers.card

    @property
    def index(self) -> Reader:
        return self._readers.index
