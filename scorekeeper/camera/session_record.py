"""The game of a `GameSession`, as the pipeline's `GameRecord`."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from vision.frames import photos
from vision.geometry import Image

from ..counting.count import Count
from ..counting.offers import CountChanges
from ..errors import StorageError
from ..game.events import Event, Json
from ..game.history import Entry, History
from ..session.game_session import GameSession
from ..session.round_counter import RoundCounter


class SessionRecord:
    def __init__(self, session: GameSession, counter: RoundCounter) -> None:
        self._session = session
        self._counter = counter
        self.lock = session.lock
        self.cannot_save = False  # the last event could not be stored

    @property
    def history(self) -> History:
        return self._session.history

    @property
    def counts(self) -> Mapping[int, Count]:
        return self._session.counts

    def update_counts(self, changes: CountChanges) -> None:
        try:
            self._session.update_counts(changes)
        except StorageError:
            self.cannot_save = True

    def show_count_on(self, round_number: int, draw: Callable[[Count], bytes]) -> None:
        self._counter.set_picture(self._session.game_id, round_number, draw)

    def add(self, event: Event, card_picture: Image | None = None) -> Entry | None:
        if card_picture is not None:
            jpeg = photos.jpeg(card_picture, max(card_picture.shape))
            event = event.with_evidence(picture=self._session.pictures.add(jpeg))
        try:
            self._session.submit(event)
        except StorageError:
            self.cannot_save = True
            return None
        self.cannot_save = False
        return self.history.entries[-1]

    def stored_seats(self) -> bytes | None:
        with self.lock:
            return self._session.journal.seats(self._session.game_id) if self._session.game_id else None

    def save_seats(self, seats: Json) -> None:
        if self._session.game_id:
            with suppress(StorageError):  # the next event says so, and the seats can be learned again
                self._session.journal.save_seats(self._session.game_id, seats)
