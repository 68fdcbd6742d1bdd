"""Exports all games, players, decks and pictures as one file, and imports such a file.

A backup can hold thousands of games. The session's lock is taken for one game at a time, so that play goes on
meanwhile. An import runs on a thread of its own, and screens follow its progress under the key `moving` in the state.
`storage.backup_file` knows the file's format.
"""

import io
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Literal

from ..errors import Stale, StorageError
from ..game.cards import RecordError
from ..game.events import Json
from ..language import error_message, say
from ..storage import backup_file, imports
from ..storage.backup_file import BackupFile
from ..storage.decks import DeckStore
from .game_session import GameSession

PROGRESS_S = 0.5  # the time between two announcements of an import's progress

Outcome = Literal["added", "continued", "known", "unreadable"]  # of importing one game


class Backup:
    def __init__(self, session: GameSession, deck_store: DeckStore) -> None:
        self._session = session
        self._deck_store = deck_store
        self._importing = threading.Lock()

    def export(self) -> Iterator[bytes]:
        """Return the file in pieces, which are made as they are asked for."""
        with self._session.lock:
            roster = self._session.league.roster
            game_ids = self._session.journal.game_ids()
        deck_names = [deck.name for deck in self._deck_store.decks()]
        decks = map(self._deck_store.load, deck_names)
        return backup_file.write_backup(roster, self._records(game_ids), decks, self._session.pictures.all())

    def _records(self, game_ids: list[int]) -> Iterator[tuple[bytes, bool]]:
        for game_id in game_ids:
            with self._session.lock:
                record = b"".join(self._session.journal.lines(game_id))
                is_current = game_id == self._session.game_id
            if record:  # a game that has been deleted meanwhile has none
                yield record, is_current

    def start_import(self, file: IO[bytes]) -> threading.Thread:
        """Check the file, and import it in the background. The file is closed afterwards, or if it is refused."""
        with ExitStack() as cleanup:
            cleanup.enter_context(file)
            if not self._importing.acquire(blocking=False):
                raise Stale(say("Another file is being imported. Wait until that is done."))
            cleanup.callback(self._importing.release)
            backup = backup_file.open_backup(file)
            # The decks come first, because the whole file is refused if there is no room for them.
            decks = self._deck_store.import_decks(backup.lessons())
            progress = {
                "id": secrets.token_hex(4),
                "running": True,
                "games": backup.game_count,
                "done": 0,
                "decks": decks,
            }
            self._session.announce(moving=progress)
            arguments = (backup, progress, cleanup.pop_all())  # from here on, the thread cleans up
            thread = threading.Thread(target=self._run_import, args=arguments, daemon=True, name="import")
        thread.start()
        return thread

    def _run_import(self, backup: BackupFile, progress: Json, cleanup: ExitStack) -> None:
        outcomes: Counter[str] = Counter(added=0, continued=0, known=0, unreadable=0)
        fault: str | None = say("The import stopped early. Import the file again to bring in the rest.")
        try:
            with cleanup:
                self._import_contents(backup, progress, outcomes)
            fault = None
        except StorageError as error:
            fault = error_message(error)
        finally:
            self._session.announce_archive_change()
            ended = {"running": False, "done": outcomes.total(), "fault": fault}
            self._session.announce(moving={**progress, **outcomes, **ended})

    def _import_contents(self, backup: BackupFile, progress: Json, outcomes: Counter[str]) -> None:
        announced_at = time.monotonic()
        self._session.change_league(lambda league: league.import_roster(backup.roster))
        for number in range(1, backup.game_count + 1):
            outcomes[self._import_game(backup.game(number))] += 1
            if time.monotonic() - announced_at > PROGRESS_S:
                self._session.announce(moving=progress | {"done": number})
                announced_at = time.monotonic()
        for picture in backup.pictures():
            self._session.pictures.import_picture(*picture)
        self._resume_current_game_of(backup)

    def _import_game(self, record: bytes) -> Outcome:
        with self._session.lock:
            if self._session.journal.find(record):
                return "known"
        try:
            games = imports.prepare_games(io.BytesIO(record))
            imported = self._session.import_games(games)
        except RecordError:  # it was damaged where it came from, and must not keep the others out
            return "unreadable"
        if imported.added:
            return "added"
        if imported.continued:
            return "continued"
        return "known" if games else "unreadable"

    def _resume_current_game_of(self, backup: BackupFile) -> None:
        """Go on with the game that was open on the other computer, unless one is open here."""
        with self._session.lock:
            if not backup.current or self._session.game_id is not None:
                return
            if game_id := self._session.journal.find(backup.game(backup.current)):
                self._session.resume(game_id)
