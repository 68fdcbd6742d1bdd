"""Moving house: everything out as one file, and in again. The table is held for one game at a time, so play goes on."""

import io
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from ..errors import Stale, StorageError
from ..game.cards import RecordError
from ..language import say, why
from ..storage import backup_file, imports
from ..storage.backup_file import BackupFile
from ..storage.decks import DeckStore
from .game_session import GameSession

PROGRESS_S = 0.5


class Backup:
    """Screens follow an import as `moving` in the state."""

    def __init__(self, session: GameSession, deck_store: DeckStore) -> None:
        self._session, self._deck_store = session, deck_store
        self._importing = threading.Lock()

    def _records(self, games: list[int]) -> Iterator[tuple[bytes, bool]]:
        for game in games:
            with self._session.lock:
                record, in_hand = b"".join(self._session.journal.lines(game)), game == self._session.game_id
            if record:  # or it has been deleted meanwhile
                yield record, in_hand

    def exported(self) -> Iterator[bytes]:
        with self._session.lock:
            roster, games = self._session.league.roster, self._session.journal.numbers()
        decks = [deck.name for deck in self._deck_store.decks()]
        return backup_file.written(
            roster, self._records(games), map(self._deck_store.take, decks), self._session.pictures.all()
        )

    def begin(self, file: IO[bytes]) -> threading.Thread:
        """Check the file, and import it in the background. It is closed when that is over."""
        with ExitStack() as closing:
            closing.enter_context(file)
            if not self._importing.acquire(blocking=False):
                raise Stale(say("Another file is being imported. Wait until that is done."))
            closing.callback(self._importing.release)
            found = backup_file.opened(file)
            decks = self._deck_store.adopt(found.lessons())  # first, since a shelf with no room refuses the whole file
            news = {"id": secrets.token_hex(4), "running": True, "games": found.games, "done": 0, "decks": decks}
            self._session.announce(moving=news)
            worker = threading.Thread(
                target=self._run, args=(found, news, closing.pop_all()), daemon=True, name="import"
            )
        worker.start()
        return worker

    def _run(self, found: BackupFile, news: dict[str, object], closing: ExitStack) -> None:
        fates: Counter[str] = Counter(added=0, continued=0, known=0, unreadable=0)
        fault: str | None = say("The import stopped early. Import the file again to bring in the rest.")
        try:
            with closing:
                self._import(found, news, fates)
            fault = None
        except StorageError as error:
            fault = why(error)
        finally:
            self._session.archive_changed()
            self._session.announce(moving={**news, **fates, "running": False, "done": fates.total(), "fault": fault})

    def _import(self, found: BackupFile, news: dict[str, object], fates: Counter[str]) -> None:
        session, told_at = self._session, time.monotonic()
        session.change_league(lambda league: league.adopt(found.roster))
        for number in range(1, found.games + 1):
            fates[self._import_game(found.game(number))] += 1
            if time.monotonic() - told_at > PROGRESS_S:
                session.announce(moving=news | {"done": number})
                told_at = time.monotonic()
        for picture in found.pictures():
            session.pictures.adopt(*picture)
        with session.lock:
            if found.current and session.game_id is None and (game := session.journal.find(found.game(found.current))):
                session.resume(game)

    def _import_game(self, record: bytes) -> str:
        with self._session.lock:
            if self._session.journal.find(record):
                return "known"
        try:
            games = imports.games_in(io.BytesIO(record))
            imported = self._session.adopt(games)
        except RecordError:  # it was damaged where it came from, and must not keep the others out
            return "unreadable"
        return "added" if imported.added else "continued" if imported.continued else "known" if games else "unreadable"
