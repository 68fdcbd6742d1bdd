"""Taught decks, each a name, an edition and pictures of faces. `uno learn` may write while `uno` runs."""

import secrets
import sqlite3
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from ..errors import StorageError
from ..language import say

FORMAT = 1
MAX_NAME, MAX_DECKS = 40, 50
MAX_EXAMPLES = 6  # of one face. Past that the oldest go, but never the first
SCHEMA = (
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, key TEXT UNIQUE, name TEXT, edition TEXT, on_standard INTEGER,"
    " identity TEXT, revision INTEGER DEFAULT 0, complete INTEGER DEFAULT 0)",
    "CREATE TABLE lessons (id INTEGER PRIMARY KEY, deck REFERENCES decks ON DELETE CASCADE, face TEXT, misread TEXT,"
    " jpeg, notes)",
    "CREATE INDEX by_face ON lessons (deck, face)",
    *(
        f"CREATE TRIGGER after_{change.split()[0]} AFTER {change} ON lessons"
        f" BEGIN UPDATE decks SET revision = revision + 1 WHERE id = {row}.deck; END"
        for change, row in (("INSERT", "new"), ("UPDATE OF face", "new"), ("DELETE", "old"))
    ),
    f"PRAGMA user_version = {FORMAT}",
)


class DeckError(StorageError):
    """There is no such deck, or a name cannot be given to one."""


class StoredLesson(NamedTuple):
    face: str
    jpeg: bytes
    notes: bytes  # whatever the reader has worked out from the picture


@dataclass(frozen=True)
class TaughtDeck:
    name: str
    edition: str
    on_standard: bool  # its faces are extras, and the rest are those of a standard deck
    faces: tuple[str, ...] = ()
    identity: str = ""  # by which a game knows it, whatever it is called
    revision: int = 0  # grows whenever it would read otherwise
    complete: bool = False  # the family has none of the edition's other cards


def deck_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise DeckError(say("a deck's name has 1 to {most} characters that can be printed", most=MAX_NAME))
    return name


def _key(name: str) -> str:
    return deck_name(name).casefold()


class DeckStore:
    """Every call is one transaction, so any thread or process may make it. Names are matched whatever their case."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "decks.sqlite"

    @contextmanager
    def _opened(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._path.touch(0o600)
            with closing(sqlite3.connect(self._path if self._path.exists() else ":memory:", 10)) as db, db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                if not db.execute("PRAGMA page_count").fetchone()[0]:  # setting it writes, even if nothing changes
                    db.execute("PRAGMA auto_vacuum = FULL")
                db.execute("BEGIN IMMEDIATE")
                if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                    raise StorageError(say("{path}: it was written by a later release of uno", path=self._path))
                for statement in () if found else SCHEMA:
                    db.execute(statement)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"{self._path}: {getattr(error, 'strerror', None) or error}") from None

    @staticmethod
    def _id(db: sqlite3.Connection, name: str) -> int:
        if row := db.execute("SELECT id FROM decks WHERE key = ?", [_key(name)]).fetchone():
            return int(row[0])
        others = ", ".join(f'"{other}"' for (other,) in db.execute("SELECT name FROM decks ORDER BY key"))
        if others:
            raise DeckError(say('no deck is called "{name}"; there is {others}', name=name, others=others))
        raise DeckError(say('no deck is called "{name}"; `uno learn` teaches one', name=name))

    @staticmethod
    def _deck(db: sqlite3.Connection, number: int) -> TaughtDeck:
        name, edition, extras, identity, revision, complete = db.execute(
            "SELECT name, edition, on_standard, identity, revision, complete FROM decks WHERE id = ?", [number]
        ).fetchone()
        faces = db.execute("SELECT DISTINCT face FROM lessons WHERE deck = ? ORDER BY face", [number])
        return TaughtDeck(
            name, edition, bool(extras), tuple(one for (one,) in faces), identity, revision, bool(complete)
        )

    def stamp(self) -> tuple[int, int] | None:
        """Return something that differs after a write, and costs far less than reading."""
        with suppress(OSError):
            return (status := self._path.stat()).st_mtime_ns, status.st_size
        return None

    def decks(self) -> list[TaughtDeck]:
        with self._opened() as db:
            return [self._deck(db, number) for (number,) in db.execute("SELECT id FROM decks ORDER BY key").fetchall()]

    def find(self, name: str) -> TaughtDeck | None:
        return next((deck for deck in self.decks() if _key(deck.name) == _key(name)), None)

    def take(self, name: str) -> tuple[TaughtDeck, list[StoredLesson]]:
        with self._opened() as db:
            number = self._id(db, name)
            rows = db.execute("SELECT face, jpeg, notes FROM lessons WHERE deck = ? ORDER BY id", [number])
            return self._deck(db, number), [StoredLesson(*row) for row in rows]

    def picture(self, name: str, face: str) -> bytes | None:
        """Return the first lesson of a face."""
        with self._opened() as db:
            rows = db.execute(
                "SELECT jpeg FROM lessons WHERE deck = ? AND face = ? ORDER BY id", (self._id(db, name), face)
            )
            return next((bytes(jpeg) for (jpeg,) in rows), None)

    def keep(
        self,
        deck: TaughtDeck,
        lessons: Sequence[StoredLesson],
        replacing: Collection[str] = (),
        misread: str | None = None,
    ) -> TaughtDeck:
        """Make the deck or bring it up to date, drop the lessons of the faces in `replacing`, and add these.

        `misread` names the picture of a corrected card that they come from.
        """
        row = (_key(deck.name), deck_name(deck.name), deck.edition, deck.on_standard, secrets.token_hex(8))
        with self._opened(create=True) as db:
            db.execute(
                "INSERT INTO decks (key, name, edition, on_standard, identity) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (key) DO UPDATE SET edition = excluded.edition, on_standard = excluded.on_standard",
                row,
            )
            self._has_room(db)
            number = self._id(db, deck.name)
            db.executemany("DELETE FROM lessons WHERE deck = ? AND face = ?", [(number, face) for face in replacing])
            self._add(db, number, lessons, misread)
            return self._deck(db, number)

    @staticmethod
    def _has_room(db: sqlite3.Connection) -> None:
        if db.execute("SELECT count(*) FROM decks").fetchone()[0] > MAX_DECKS:
            raise DeckError(say("there is room for {most} decks; delete one first", most=MAX_DECKS))

    @staticmethod
    def _add(db: sqlite3.Connection, number: int, lessons: Iterable[StoredLesson], misread: str | None = None) -> None:
        for lesson in lessons:
            db.execute(
                "INSERT INTO lessons (deck, misread, face, jpeg, notes) VALUES (?, ?, ?, ?, ?)",
                (number, misread, *lesson),
            )
            ids = db.execute("SELECT id FROM lessons WHERE deck = ? AND face = ? ORDER BY id", (number, lesson.face))
            db.executemany("DELETE FROM lessons WHERE id = ?", ids.fetchall()[1 : 1 - MAX_EXAMPLES])

    def adopt(self, decks: Iterable[tuple[TaughtDeck, list[StoredLesson]]]) -> int:
        """Take decks from another computer, all or none, and return how many are new.

        One that is here already gains only the faces that it lacks. A name that is taken gets a number.
        """
        added = 0
        with self._opened(create=True) as db:
            for deck, lessons in decks:
                known = "SELECT id FROM decks WHERE identity = ?"
                if not db.execute(known, [deck.identity]).fetchone():
                    taken = {key for (key,) in db.execute("SELECT key FROM decks")}
                    names = chain([deck.name], (f"{deck.name[: MAX_NAME - 3].strip()} {n}" for n in count(2)))
                    name = next(name for name in names if _key(name) not in taken)
                    db.execute(
                        "INSERT INTO decks (key, name, edition, on_standard, identity, complete)"
                        " VALUES (?, ?, ?, ?, ?, ?)",
                        (_key(name), name, deck.edition, deck.on_standard, deck.identity, deck.complete),
                    )
                    self._has_room(db)
                    added += 1
                (number,) = db.execute(known, [deck.identity]).fetchone()
                if (ours := self._deck(db, number)).edition == deck.edition:
                    self._add(db, number, (lesson for lesson in lessons if lesson.face not in ours.faces))
        return added

    def annotate(self, lessons: Sequence[StoredLesson]) -> None:
        """Give these lessons their new notes, if they are still there."""
        with self._opened() as db:
            db.executemany(
                "UPDATE lessons SET notes = :notes WHERE face = :face AND jpeg = :jpeg",
                map(StoredLesson._asdict, lessons),
            )

    def forget(self, misread: str) -> None:
        """Drop what was learned from that picture."""
        with self._opened() as db:
            db.execute("DELETE FROM lessons WHERE misread = ?", [misread])

    def remove(self, name: str, face: str) -> None:
        with self._opened() as db:
            db.execute("DELETE FROM lessons WHERE deck = ? AND face = ?", (number := self._id(db, name), face))
            db.execute("UPDATE decks SET complete = 0 WHERE id = ?", [number])

    def swap(self, name: str, face: str, other: str) -> None:
        """Give each of two faces the other's lessons. One of them may have none."""
        with self._opened() as db:
            db.execute(
                "UPDATE lessons SET face = CASE face WHEN :face THEN :other ELSE :face END"
                " WHERE deck = :deck AND face IN (:face, :other)",
                {"deck": self._id(db, name), "face": face, "other": other},
            )

    def call_complete(self, name: str) -> None:
        with self._opened() as db:
            db.execute("UPDATE decks SET complete = 1, revision = revision + 1 WHERE id = ?", [self._id(db, name)])

    def rename(self, name: str, new_name: str) -> None:
        with self._opened() as db:
            number = self._id(db, name)
            if db.execute("SELECT 1 FROM decks WHERE key = ? AND id != ?", (_key(new_name), number)).fetchone():
                raise DeckError(say('another deck is called "{name}"', name=new_name))
            db.execute("UPDATE decks SET key = ?, name = ? WHERE id = ?", (_key(new_name), deck_name(new_name), number))

    def delete(self, name: str) -> None:
        with self._opened() as db:
            db.execute("DELETE FROM decks WHERE id = ?", [self._id(db, name)])
