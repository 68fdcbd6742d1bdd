"""Reads all the cards in one picture with the game's deck: a round's leftovers, or a challenged player's hand."""

from collections.abc import Callable
from dataclasses import replace

from vision.geometry import Image
from vision.reading import photo_scan
from vision.reading.detector import CardDetector

from ..image_worker import ImageWorker
from ..session.game_session import GameSession
from ..teaching.deck_library import DeckLibrary
from ..teaching.updating_readers import UpdatingReaders


class PhotoReader:
    def __init__(self, session: GameSession, decks: DeckLibrary, worker: ImageWorker) -> None:
        self._session = session
        self._decks = decks
        self._worker = worker
        self._readers: UpdatingReaders | None = None  # used only on the worker's thread

    def read(self, load: Callable[[], Image]) -> tuple[photo_scan.PhotoScan, Image]:
        """Load a picture on the worker's thread, and return its cards and the picture."""
        return self._worker.run(lambda: self._read(load()))

    def unload_networks(self) -> None:
        self._readers = None

    def _read(self, image: Image) -> tuple[photo_scan.PhotoScan, Image]:
        deck = self._decks.active_deck(self._session.history.game)
        if not (self._readers and self._readers.are_for(deck.taught)):
            self._readers = UpdatingReaders(self._decks.deck_store, deck.taught)
        self._readers.reload_if_changed(deck.taught)
        scan = photo_scan.scan(CardDetector(readers=self._readers), image)
        cards = [replace(card, sure=False) if deck.may_be_a_missing_card(card.card) else card for card in scan.cards]
        return replace(scan, cards=cards), image
