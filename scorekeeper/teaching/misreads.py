"""A taught deck learns from the family's corrections.

When a card that the camera read is corrected, its stored picture becomes one more lesson of the right face. When that
correction is changed or undone, the lesson goes again.
"""

import logging
from concurrent.futures import Future

from ..game.history import Entry
from ..image_worker import ImageWorker
from ..session.game_session import GameSession
from .deck_library import DeckLibrary

log = logging.getLogger(__name__)


class MisreadLearner:
    def __init__(self, session: GameSession, decks: DeckLibrary, worker: ImageWorker) -> None:
        self._session = session
        self._decks = decks
        self._worker = worker

    def card_was_corrected(self, entry: Entry) -> None:
        """Begin to learn the card as it now stands, and return at once."""
        if not self._decks.all():
            return
        picture = entry.written.evidence.picture or ""
        taught = self._decks.active_deck(self._session.history.game).taught
        right_card = entry.event.card if entry.event else None
        if taught and right_card and right_card != entry.written.card:
            done = self._worker.submit_teaching(lambda: self._learn(taught.identity, right_card.name, picture))
        else:
            done = self._worker.submit(lambda: self._forget(picture))
        done.add_done_callback(_log_failure)

    def _forget(self, picture: str) -> None:
        self._decks.deck_store.remove_misread_lessons(picture)
        self._decks.refresh()

    def _learn(self, deck_identity: str, face: str, picture: str) -> None:
        from .deck_trainer import learn_misread  # a family with a standard deck never needs to load it

        self._decks.deck_store.remove_misread_lessons(picture)
        if jpeg := self._session.pictures.read(picture):
            learn_misread(self._decks.deck_store, self._decks.require(deck_identity), face, picture, jpeg)
        self._decks.refresh()


def _log_failure(done: Future[None]) -> None:
    if error := done.exception():
        log.warning("A corrected card could not be learned: %s", error, exc_info=error)
