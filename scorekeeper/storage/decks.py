"""The decks that the family has taught the camera, in a SQLite file of their own.

A taught deck is a name, an edition and a list of lessons. A lesson is one picture of one face, and a face may have
several. `uno learn` can write to the file while `uno` is running, so nothing is cached here, and every call opens the
file for one transaction. Triggers raise a deck's `revision` when its lessons change, which tells a reader to reload it.
"""

import itertools
import secrets
import sqlite3
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import StorageError
from ..language import say
from .folder import PRIVATE_FILE_MODE, PRIVATE_FOLDER_MODE
from .schema import read_pragma

FORMAT = 1
MAX_NAME_CHARS = 40
MAX_DECKS = 50
MAX_EXAMPLES = 6  # lessons of one face; past that the oldest are dropped, but never the first
IDENTITY_BYTES = 8
LOCK_TIMEOUT_S = 10  # how long to wait while another process writes
UNPRINTABLE_CATEGORIES = ("Cc", "Cs")  # Unicode's control characters and lone surrogates


def _revision_trigger(name: str, change: str, row: str) -> str:
    return (
        f"CREATE TRIGGER {name} AFTER {change} ON lessons"
        f" BEGIN UPDATE decks SET revision = revision + 1 WHERE id = {row}.deck; END"
    )


SCHEMA = (
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, key TEXT UNIQUE, name TEXT, edition TEXT, on_standard INTEGER,"
    " identity TEXT, revision INTEGER DEFAULT 0, complete INTEGER DEFAULT 0)",
    "CREATE TABLE lessons (id INTEGER PRIMARY KEY, deck REFERENCES decks ON DELETE CASCADE, face TEXT, misread TEXT,"
    " jpeg, notes)",
    "CREATE INDEX by_face ON lessons (deck, face)",
    _revision_trigger("after_INSERT", "INSERT", "new"),
    _revision_trigger("after_UPDATE", "UPDATE OF face", "new"),
    _revision_trigger("after_DELETE", "DELETE", "old"),
    f"PRAGMA user_version = {FORMAT}",
)


class DeckError(StorageError):
    """There is no such deck, or a name cannot be given to one."""


class StoredLesson(NamedTuple):
    face: str
    jpeg: bytes
    notes: bytes  # what the card reader has worked out from the picture, kept so that it need not do so again


@dataclass(frozen=True)
class TaughtDeck:
    name: str
    edition: str
    on_standard: bool  # only extra cards are taught, and the rest are those of a standard deck
    faces: tuple[str, ...] = ()  # the faces that have a lesson
    identity: str = ""  # a game refers to the deck by this, so the deck can be renamed
    revision: int = 0  # it grows with every change that affects how cards are read
    complete: bool = False  # the family has said that they have none of the edition's other cards


DeckWithLessons = tuple[TaughtDeck, list[StoredLesson]]


def parse_deck_name(text: str) -> str:
    """Return a name with its spaces and accents normalised. Raises `DeckError` if a deck cannot be called that."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    has_valid_length = 0 < len(name) <= MAX_NAME_CHARS
    if not has_valid_length or any(unicodedata.category(char) in UNPRINTABLE_CATEGORIES for char in name):
        raise DeckError(say("a deck's name has 1 to {most} characters that can be printed", most=MAX_NAME_CHARS))
    return name


class DeckStore:
    """The taught decks of one data folder. Any thread or process may use it.

    Names are matched whatever their case. Apart from `find` and `save`, a method that is given the name of a deck that
    does not exist raises `DeckError`.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "decks.sqlite"

    @contextmanager
    def _transaction(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        """Open the file for one transaction. Unless `create` is set, an empty database stands in for a missing file."""
        try:
            if create:
                self._path.parent.mkdir(PRIVATE_FOLDER_MODE, parents=True, exist_ok=True)
                self._path.touch(PRIVATE_FILE_MODE)
            database = self._path if self._path.exists() else ":memory:"
            with closing(sqlite3.connect(database, timeout=LOCK_TIMEOUT_S)) as db, db:
                self._begin(db)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"{self._path}: {getattr(error, 'strerror', None) or error}") from None

    def _begin(self, db: sqlite3.Connection) -> None:
        """Take the write lock, check the format, and create the tables if the database is new."""
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        if not read_pragma(db, "page_count"):  # only a new file, since setting this writes even if nothing changes
            db.execute("PRAGMA auto_vacuum = FULL")
        db.execute("BEGIN IMMEDIATE")
        version = read_pragma(db, "user_version")
        if version > FORMAT:
            raise StorageError(say("{path}: it was written by a later release of uno", path=self._path))
        if not version:
            for statement in SCHEMA:
                db.execute(statement)

    # Reading

    def file_version(self) -> tuple[int, int] | None:
        """Return the file's time and size, which is a cheap way to notice that someone has written to it."""
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def decks(self) -> list[TaughtDeck]:
        """Return every deck, in the order of their names."""
        with self._transaction() as db:
            rows = db.execute("SELECT id FROM decks ORDER BY key").fetchall()
            return [_read_deck(db, deck_id) for (deck_id,) in rows]

    def find(self, name: str) -> TaughtDeck | None:
        return next((deck for deck in self.decks() if _name_key(deck.name) == _name_key(name)), None)

    def load(self, name: str) -> DeckWithLessons:
        """Return a deck with all of its lessons, oldest first."""
        with self._transaction() as db:
            deck_id = _id_by_name(db, name)
            rows = db.execute("SELECT face, jpeg, notes FROM lessons WHERE deck = ? ORDER BY id", [deck_id])
            return _read_deck(db, deck_id), [StoredLesson(*row) for row in rows]

    def picture(self, name: str, face: str) -> bytes | None:
        """Return the picture of a face's first lesson."""
        with self._transaction() as db:
            query = "SELECT jpeg FROM lessons WHERE deck = ? AND face = ? ORDER BY id"
            row = db.execute(query, (_id_by_name(db, name), face)).fetchone()
            return bytes(row[0]) if row else None

    # Changing lessons

    def save(
        self,
        deck: TaughtDeck,
        lessons: Sequence[StoredLesson],
        replacing: Collection[str] = (),
        misread: str | None = None,
    ) -> TaughtDeck:
        """Create or update a deck, drop the lessons of the faces in `replacing`, add these, and return the deck.

        If the lessons come from a card that the family corrected during a game, `misread` is the name of its picture.
        """
        new_identity = secrets.token_hex(IDENTITY_BYTES)  # a deck that exists already keeps its own
        row = (_name_key(deck.name), parse_deck_name(deck.name), deck.edition, deck.on_standard, new_identity)
        with self._transaction(create=True) as db:
            db.execute(
                "INSERT INTO decks (key, name, edition, on_standard, identity) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (key) DO UPDATE SET edition = excluded.edition, on_standard = excluded.on_standard",
                row,
            )
            _check_deck_limit(db)
            deck_id = _id_by_name(db, deck.name)
            for face in replacing:
                _delete_face(db, deck_id, face)
            _insert_lessons(db, deck_id, lessons, misread)
            return _read_deck(db, deck_id)

    def update_notes(self, lessons: Sequence[StoredLesson]) -> None:
        """Store new notes for those of these lessons that still exist."""
        with self._transaction() as db:
            db.executemany(
                "UPDATE lessons SET notes = :notes WHERE face = :face AND jpeg = :jpeg",
                [lesson._asdict() for lesson in lessons],
            )

    def remove_misread_lessons(self, misread: str) -> None:
        """Drop the lessons that came from the corrected card whose picture has this name."""
        with self._transaction() as db:
            db.execute("DELETE FROM lessons WHERE misread = ?", [misread])

    def remove_face(self, name: str, face: str) -> None:
        """Drop every lesson of one face. The deck is then no longer complete."""
        with self._transaction() as db:
            deck_id = _id_by_name(db, name)
            _delete_face(db, deck_id, face)
            db.execute("UPDATE decks SET complete = 0 WHERE id = ?", [deck_id])

    def swap(self, name: str, face: str, other: str) -> None:
        """Give each of two faces the other's lessons. One of them may have none."""
        with self._transaction() as db:
            db.execute(
                "UPDATE lessons SET face = CASE face WHEN :face THEN :other ELSE :face END"
                " WHERE deck = :deck AND face IN (:face, :other)",
                {"deck": _id_by_name(db, name), "face": face, "other": other},
            )

    # Changing whole decks

    def mark_complete(self, name: str) -> None:
        """Record that the family has no cards of this deck beyond those that are taught."""
        with self._transaction() as db:
            db.execute("UPDATE decks SET complete = 1, revision = revision + 1 WHERE id = ?", [_id_by_name(db, name)])

    def rename(self, name: str, new_name: str) -> None:
        with self._transaction() as db:
            deck_id = _id_by_name(db, name)
            new_key = _name_key(new_name)
            if db.execute("SELECT 1 FROM decks WHERE key = ? AND id != ?", (new_key, deck_id)).fetchone():
                raise DeckError(say('another deck is called "{name}"', name=new_name))
            db.execute("UPDATE decks SET key = ?, name = ? WHERE id = ?", (new_key, parse_deck_name(new_name), deck_id))

    def delete(self, name: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM decks WHERE id = ?", [_id_by_name(db, name)])

    def import_decks(self, decks: Iterable[DeckWithLessons]) -> int:
        """Store the decks of a backup, either all of them or none, and return how many are new.

        A deck that is here already gains only the faces that it lacks.
        """
        added = 0
        with self._transaction(create=True) as db:
            for deck, lessons in decks:
                deck_id = _id_by_identity(db, deck.identity)
                if deck_id is None:
                    deck_id = _insert_imported_deck(db, deck)
                    added += 1
                stored = _read_deck(db, deck_id)
                if stored.edition == deck.edition:
                    _insert_lessons(db, deck_id, [lesson for lesson in lessons if lesson.face not in stored.faces])
        return added


def _name_key(name: str) -> str:
    return parse_deck_name(name).casefold()


def _id_by_name(db: sqlite3.Connection, name: str) -> int:
    row = db.execute("SELECT id FROM decks WHERE key = ?", [_name_key(name)]).fetchone()
    if row:
        return int(row[0])
    others = ", ".join(f'"{other}"' for (other,) in db.execute("SELECT name FROM decks ORDER BY key"))
    if others:
        raise DeckError(say('no deck is called "{name}"; there is {others}', name=name, others=others))
    raise DeckError(say('no deck is called "{name}"; `uno learn` teaches one', name=name))


def _id_by_identity(db: sqlite3.Connection, identity: str) -> int | None:
    row = db.execute("SELECT id FROM decks WHERE identity = ?", [identity]).fetchone()
    return int(row[0]) if row else None


def _read_deck(db: sqlite3.Connection, deck_id: int) -> TaughtDeck:
    name, edition, on_standard, identity, revision, complete = db.execute(
        "SELECT name, edition, on_standard, identity, revision, complete FROM decks WHERE id = ?", [deck_id]
    ).fetchone()
    face_rows = db.execute("SELECT DISTINCT face FROM lessons WHERE deck = ? ORDER BY face", [deck_id])
    faces = tuple(face for (face,) in face_rows)
    return TaughtDeck(name, edition, bool(on_standard), faces, identity, revision, bool(complete))


def _insert_imported_deck(db: sqlite3.Connection, deck: TaughtDeck) -> int:
    name = _unused_name(db, deck.name)
    deck_id = db.execute(
        "INSERT INTO decks (key, name, edition, on_standard, identity, complete) VALUES (?, ?, ?, ?, ?, ?)",
        (_name_key(name), name, deck.edition, deck.on_standard, deck.identity, deck.complete),
    ).lastrowid
    assert deck_id
    _check_deck_limit(db)
    return deck_id


def _unused_name(db: sqlite3.Connection, wanted: str) -> str:
    """Return the wanted name or, if that is taken, the name with a number after it."""
    taken_keys = {key for (key,) in db.execute("SELECT key FROM decks")}
    stem = wanted[: MAX_NAME_CHARS - len(" 99")].strip()
    numbered = (f"{stem} {number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wanted], numbered) if _name_key(name) not in taken_keys)


def _check_deck_limit(db: sqlite3.Connection) -> None:
    """Raise if an insertion has made too many decks, which rolls the transaction back."""
    (deck_count,) = db.execute("SELECT count(*) FROM decks").fetchone()
    if deck_count > MAX_DECKS:
        raise DeckError(say("there is room for {most} decks; delete one first", most=MAX_DECKS))


def _insert_lessons(
    db: sqlite3.Connection, deck_id: int, lessons: Iterable[StoredLesson], misread: str | None = None
) -> None:
    for lesson in lessons:
        db.execute(
            "INSERT INTO lessons (deck, misread, face, jpeg, notes) VALUES (?, ?, ?, ?, ?)",
            (deck_id, misread, lesson.face, lesson.jpeg, lesson.notes),
        )
        _drop_surplus_lessons(db, deck_id, lesson.face)


def _drop_surplus_lessons(db: sqlite3.Connection, deck_id: int, face: str) -> None:
    rows = db.execute("SELECT id FROM lessons WHERE deck = ? AND face = ? ORDER BY id", (deck_id, face)).fetchall()
    newest_kept = MAX_EXAMPLES - 1  # the first lesson is kept as well
    db.executemany("DELETE FROM lessons WHERE id = ?", rows[1:-newest_kept])


def _delete_face(db: sqlite3.Connection, deck_id: int, face: str) -> None:
    db.execute("DELETE FROM lessons WHERE deck = ? AND face = ?", (deck_id, face))
