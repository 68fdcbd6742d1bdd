"""The thread that works on still pictures. Any that does keeps megabytes of its own for good, so only one does."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

from vision.geometry import Image
from vision.reading import photo_scan
from vision.reading.detector import CardDetector

from .. import memory
from ..game.history import Entry
from .deck_library import DeckLibrary
from .updating_readers import UpdatingReaders

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class Scanner:
    def __init__(self, decks: DeckLibrary) -> None:
        self._decks, self._thread = decks, ThreadPoolExecutor(1, "scanner")
        self._sight: UpdatingReaders | None = None

    def run(self, work: Callable[[], Result]) -> Result:
        return self._thread.submit(work).result()

    def study(self, work: Callable[[], Result]) -> Future[Result]:
        """Begin work that loads networks of its own. Those for scans make room for them."""

        def alone() -> Result:
            self._sight = None
            try:
                return work()
            finally:
                memory.give_back()

        return self._thread.submit(alone)

    def read(self, picture: Callable[[], Image]) -> tuple[photo_scan.PhotoScan, Image]:
        """Return a picture's cards, as read with the game's deck, and the picture."""

        def work() -> tuple[photo_scan.PhotoScan, Image]:
            in_use, image = self._decks.in_use(), picture()
            if not (self._sight and self._sight.is_of(in_use.deck)):
                self._sight = UpdatingReaders(self._decks.deck_store, in_use.deck)
            self._sight.catch_up(in_use.deck)
            found = photo_scan.scan(CardDetector(readers=self._sight), image)
            cards = [replace(seen, sure=False) if in_use.doubts(seen.card) else seen for seen in found.cards]
            return replace(found, cards=cards), image

        return self.run(work)

    def learn_from(self, seen: Entry) -> None:
        """Let the game's deck learn a card as it now stands corrected, and unlearn what it was called before."""
        decks, picture, deck = self._decks, seen.written.evidence.picture or "", self._decks.in_use().deck
        card = seen.event.card if seen.event and seen.event.card != seen.written.card else None

        def work() -> None:
            decks.deck_store.forget(picture)
            if deck and card and (jpeg := decks.session.pictures.read(picture)):
                from .deck_trainer import learn_misread

                learn_misread(decks.deck_store, decks.known_as(deck.identity), card.name, picture, jpeg)
            decks.refresh()

        def report(done: Future[None]) -> None:
            if error := done.exception():
                log.warning("A corrected card could not be learned: %s", error)

        if decks.all():
            (self.study if deck and card else self._thread.submit)(work).add_done_callback(report)
