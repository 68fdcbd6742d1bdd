"""Every game's events, in SQLite. What `append` has returned from is on the disk."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import StorageError
from ..game import record
from ..game.cards import RecordError
from ..game.events import Event, Json
from ..game.history import History

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"UNO!")
SCHEMA = f"""
    BEGIN;
    -- `summary` can be worked out from the events. It is kept so that listing games replays none of them.
    CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, began TEXT NOT NULL, summary TEXT NOT NULL);
    CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, id TEXT, line TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE UNIQUE INDEX seen ON events (id) WHERE id IS NOT NULL;
    CREATE TABLE current (only INTEGER PRIMARY KEY CHECK (only = 1), game INTEGER REFERENCES games ON DELETE CASCADE);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def _line(event: Event) -> str:
    """Spelled out in full an event may be longer than it came, and what could not be read back must not be stored."""
    if len(line := record.write([event])) > record.MAX_LINE_CHARS:
        raise RecordError("that event is too long to store")
    return line


class Journal:
    """Not safe for threads by itself: `Table` holds a lock around it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if not path.exists():
                path.touch(0o600)
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._check()
            self._db.executescript(
                "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
        except (OSError, sqlite3.OperationalError) as error:
            raise StorageError(f"{path}: cannot be opened: {getattr(error, 'strerror', error)}") from None
        except (sqlite3.DatabaseError, UnicodeError) as error:
            raise self._damaged(error) from None

    def _damaged(self, cause: object) -> StorageError:
        return StorageError(f"{self.path}: damaged ({cause}). It was left as it is; move it away to start afresh")

    def _check(self) -> None:
        owner, version, pages = (
            self._db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count")
        )
        if not pages and not self.path.stat().st_size:
            self._db.executescript(SCHEMA)
        elif version > FORMAT:
            raise StorageError(
                f"{self.path}: written by a newer uno (format {version}). It was left as it is; update uno"
            )
        elif (owner, version) != (APPLICATION_ID, FORMAT):
            raise self._damaged("not a file of uno's games")
        elif (fault := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise self._damaged(fault.splitlines()[-1])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(
                f"Not saved: {error}. Check that {self.path.parent} has room and can be written to"
            ) from None

    def close(self) -> None:
        self._db.close()

    def current(self) -> int | None:
        row = self._db.execute("SELECT game FROM current").fetchone()
        return row[0] if row else None

    def has_seen(self, event_id: str) -> bool:
        with self._transaction() as db:
            return db.execute("SELECT 1 FROM events WHERE id = ?", [event_id]).fetchone() is not None

    def lines(self, game: int) -> list[str]:
        return [line for (line,) in self._db.execute("SELECT line FROM events WHERE game = ? ORDER BY number", [game])]

    def history(self, game: int) -> History:
        history = History()
        try:
            for line in self.lines(game):
                history.add(record.read_event(line))
        except (RecordError, sqlite3.DatabaseError) as error:
            raise self._damaged(f"game {game}: {error}") from None
        return history

    def games(self, limit: int = -1) -> list[Json]:
        rows = self._db.execute("SELECT id, began, summary FROM games ORDER BY began DESC, id DESC LIMIT ?", [limit])
        return [{"id": game, "began": began, **json.loads(summary)} for game, began, summary in rows]

    def _insert(self, events: list[Event], summary: Json) -> int:
        row = [events[0].at or "", json.dumps(summary)]
        (game,) = self._db.execute("INSERT INTO games (began, summary) VALUES (?, ?) RETURNING id", row).fetchone()
        rows = [(game, number, event.id, _line(event)) for number, event in enumerate(events, 1)]
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
        return int(game)

    def begin(self, event: Event, summary: Json) -> int:
        with self._transaction() as db:
            game = self._insert([event], summary)
            db.execute("REPLACE INTO current VALUES (1, ?)", [game])
        return game

    def append(self, game: int, number: int, event: Event, summary: Json) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO events VALUES (?, ?, ?, ?)", [game, number, event.id, _line(event)])
            db.execute(
                "UPDATE games SET summary = :s WHERE id = :g AND summary != :s", {"s": json.dumps(summary), "g": game}
            )

    def adopt(self, games: list[tuple[list[Event], Json]]) -> int:
        """Store whole games, all or none, and return how many were not here already."""
        added = 0
        with self._transaction() as db:
            for events, summary in games:
                alike = db.execute(
                    "SELECT id FROM games WHERE began = ? AND summary = ?", [events[0].at or "", json.dumps(summary)]
                )
                if not any(len(self.lines(game)) == len(events) for (game,) in alike.fetchall() if events[0].at):
                    self._insert(events, summary)
                    added += 1
        return added

    def resume(self, game: int) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO current VALUES (1, ?)", [game])

    def delete(self, game: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", [game])
