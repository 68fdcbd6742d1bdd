"""The database's format: making it, checking it, and bringing an earlier one up to date."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from ..errors import StorageError
from ..game import format1, record
from ..game.cards import RecordError
from ..game.events import FORMAT
from . import identity
from .folder import write_private

APPLICATION_ID = int.from_bytes(b"UNO!")
BACKUP_SUFFIX = ".format-1"
SINCE_FORMAT_1 = (
    "CREATE INDEX known ON games (identity)",
    """CREATE TABLE counts (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL, count TEXT NOT NULL,
        PRIMARY KEY (game, round)
    )""",
    f"PRAGMA user_version = {FORMAT}",
)
SCHEMA = f"""
    BEGIN;
    -- `summary` and `identity` can be worked out from the events. They are kept so that finding a game replays none.
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, began TEXT NOT NULL, summary TEXT NOT NULL, identity TEXT
    );
    CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, line TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE current (only INTEGER PRIMARY KEY CHECK (only = 1), game INTEGER REFERENCES games ON DELETE CASCADE);
    PRAGMA application_id = {APPLICATION_ID};
    {";".join(SINCE_FORMAT_1)};
    COMMIT;
"""


def _damaged(path: Path, cause: object) -> StorageError:
    return StorageError(f"{path}: damaged ({cause}). It was left as it is; move it away to start afresh")


def _upgrade_game(db: sqlite3.Connection, game: int) -> None:
    rows = db.execute("SELECT CAST(line AS BLOB) FROM events WHERE game = ? ORDER BY number", [game]).fetchall()
    events = format1.upgraded([record.read_event(line.decode()) for (line,) in rows])
    events[0] = identity.stamped(events[0].with_stamp(identity=identity.derived(events)))
    lines = [(game, number, record.write([event])) for number, event in enumerate(events, 1)]
    db.executemany("REPLACE INTO events VALUES (?, ?, ?)", lines)
    db.execute("UPDATE games SET identity = ? WHERE id = ?", [events[0].stamp.identity, game])


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    """All or nothing, and only once a copy is on the disk."""
    write_private(path.with_name(path.name + BACKUP_SUFFIX), path.read_bytes())
    with db:
        db.execute("BEGIN")
        db.execute("DROP INDEX seen")
        db.execute("ALTER TABLE events DROP COLUMN id")
        db.execute("ALTER TABLE games ADD COLUMN identity TEXT")
        for statement in SINCE_FORMAT_1:
            db.execute(statement)
        for (game,) in db.execute("SELECT id FROM games").fetchall():
            with suppress(RecordError, UnicodeError):  # it stays as it is, and is set aside when it is opened
                _upgrade_game(db, game)


def _check(db: sqlite3.Connection, path: Path) -> None:
    owner, version, pages = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version", "page_count")
    )
    if not pages and not path.stat().st_size:
        db.executescript(SCHEMA)
    elif version > FORMAT:
        raise StorageError(f"{path}: written by a newer uno (format {version}). It was left as it is; update uno")
    elif owner != APPLICATION_ID or version < 1:
        raise _damaged(path, "not a file of uno's games")
    elif (fault := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise _damaged(path, fault.splitlines()[-1])
    elif version == 1:
        _upgrade(db, path)


def connect(path: Path) -> sqlite3.Connection:
    try:
        if not path.exists():
            path.touch(0o600)
        db = sqlite3.connect(path, check_same_thread=False)
        db.executescript(
            "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        _check(db, path)
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"{path}: cannot be opened: {getattr(error, 'strerror', error)}") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise _damaged(path, error) from None
    return db
