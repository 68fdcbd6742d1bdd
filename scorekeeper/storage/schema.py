"""The format of the games database: creating it, checking it, and upgrading an older one.

The database has five tables. `games` has a row for each game, `events` has each game's record, `counts` has the counts
that are still open, `seats` has what the camera has learned of who sits where, and `current` names the game that is
being played. The format's number is SQLite's `user_version`. A file that is damaged, or that a newer release wrote, is
refused and left exactly as it is.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import StorageError
from ..game import format1, record
from ..game.cards import RecordError
from .folder import PRIVATE_FILE_MODE, write_private
from .identity import derive_identity, stamp_event

FORMAT = 3  # of the database; the events in it have a format of their own
APPLICATION_ID = int.from_bytes(b"UNO!")  # SQLite keeps this in the file's header, to say whose file it is
BACKUP_SUFFIX = ".format-1"  # for the copy that is made before an upgrade
ADDED_IN_FORMAT_2 = (
    "CREATE INDEX known ON games (identity)",
    """CREATE TABLE counts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL, count TEXT NOT NULL,
        PRIMARY KEY (game, round)
    )""",
)
ADDED_IN_FORMAT_3 = (
    "CREATE TABLE seats (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, seats TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)
EVENTS_TABLE = """CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, line TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID"""
SCHEMA = f"""
    BEGIN;
    -- `summary` and `identity` can be worked out from the events. They are kept so that finding a game replays none.
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, began TEXT NOT NULL, summary TEXT NOT NULL, identity TEXT
    );
    {EVENTS_TABLE};
    CREATE TABLE current (only INTEGER PRIMARY KEY CHECK (only = 1), game INTEGER REFERENCES games ON DELETE CASCADE);
    PRAGMA application_id = {APPLICATION_ID};
    {";".join(ADDED_IN_FORMAT_2 + ADDED_IN_FORMAT_3)};
    COMMIT;
"""

# A commit has to survive a power cut, and a deleted game must leave nothing behind in the file.
CONNECTION_SETTINGS = (
    "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
)


def connect(path: Path) -> sqlite3.Connection:
    """Open the database in today's format, creating or upgrading it if need be. Raises `StorageError` if it cannot."""
    try:
        if not path.exists():
            path.touch(PRIVATE_FILE_MODE)
        db = sqlite3.connect(path, check_same_thread=False)
        db.executescript(CONNECTION_SETTINGS)
        _create_or_check(db, path)
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"{path}: cannot be opened: {getattr(error, 'strerror', error)}") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise _damaged_error(path, error) from None
    return db


def read_pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _create_or_check(db: sqlite3.Connection, path: Path) -> None:
    application_id = read_pragma(db, "application_id")
    version = read_pragma(db, "user_version")
    is_empty = not read_pragma(db, "page_count") and not path.stat().st_size
    if is_empty:
        db.executescript(SCHEMA)
        return
    if version > FORMAT:
        raise StorageError(f"{path}: written by a newer uno (format {version}). It was left as it is; update uno")
    if application_id != APPLICATION_ID or version < 1:
        raise _damaged_error(path, "not a file of uno's games")
    integrity = read_pragma(db, "quick_check(1)")
    if integrity != "ok":
        raise _damaged_error(path, integrity.splitlines()[-1])
    if version == 1:
        _upgrade_from_format_1(db, path)
    elif version == 2:
        _upgrade_from_format_2(db)


def _upgrade_from_format_2(db: sqlite3.Connection) -> None:
    """Add what is new in one transaction. Nothing that is stored changes, so no copy is kept."""
    with db:
        db.execute("BEGIN")
        for statement in ADDED_IN_FORMAT_3:
            db.execute(statement)


def _upgrade_from_format_1(db: sqlite3.Connection, path: Path) -> None:
    """Upgrade the database in one transaction, once a copy of the old file is safely on the disk."""
    write_private(path.with_name(path.name + BACKUP_SUFFIX), path.read_bytes())
    with db:
        db.execute("BEGIN")
        # The events lose their `id` column. SQLite can drop a column only from version 3.35 on.
        db.execute("ALTER TABLE events RENAME TO old_events")
        db.execute(EVENTS_TABLE)
        db.execute("INSERT INTO events SELECT game, number, line FROM old_events WHERE game IN (SELECT id FROM games)")
        db.execute("DROP TABLE old_events")
        db.execute("ALTER TABLE games ADD COLUMN identity TEXT")
        for statement in ADDED_IN_FORMAT_2 + ADDED_IN_FORMAT_3:
            db.execute(statement)
        for (game_id,) in db.execute("SELECT id FROM games").fetchall():
            with suppress(RecordError, UnicodeError):  # a damaged game stays as it is, and is set aside when opened
                _upgrade_game(db, game_id)


def _upgrade_game(db: sqlite3.Connection, game_id: int) -> None:
    rows = db.execute("SELECT CAST(line AS BLOB) FROM events WHERE game = ? ORDER BY number", [game_id]).fetchall()
    events = format1.upgrade([record.read_event(line.decode()) for (line,) in rows])
    events[0] = stamp_event(events[0].with_stamp(identity=derive_identity(events)))
    new_rows = [(game_id, number, record.write([event])) for number, event in enumerate(events, 1)]
    db.executemany("REPLACE INTO events VALUES (?, ?, ?)", new_rows)
    db.execute("UPDATE games SET identity = ? WHERE id = ?", [events[0].stamp.identity, game_id])


def _damaged_error(path: Path, cause: object) -> StorageError:
    return StorageError(f"{path}: damaged ({cause}). It was left as it is; move it away to start afresh")
