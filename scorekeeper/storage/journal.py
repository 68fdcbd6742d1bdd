"""Every game's events, in SQLite. What `append` has returned from is on the disk."""

import json
import re
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import DamagedGame, StorageError
from ..game import record
from ..game.cards import RecordError
from ..game.events import Event, Json
from ..game.history import History
from ..game.state import Game
from ..language import say, why
from ..league.results import Result
from . import schema, summaries
from .identity import without_ids
from .summaries import summary_of

PICTURE = re.compile(rb'"picture": "([0-9a-f]{32})"')
UNKNOWN: Json = {"scores": {}, "winners": [], "rounds": 0}


@dataclass(frozen=True)
class Imported:
    held: int
    added: int
    continued: tuple[int, ...]  # games that were here, and had been played on elsewhere


def _line(event: Event) -> str:
    """Spelled out in full an event may be longer than it came, and what could not be read back must not be stored."""
    if len(line := record.write([event])) > record.MAX_LINE_CHARS:
        raise RecordError(say("that event is too long to store"))
    record.read_event(line)
    return line


def replayed(lines: list[bytes]) -> History:
    """Raises `RecordError` with the line that is at fault."""
    history = History()
    try:
        for line in lines:
            history.add(record.read_event(line.decode()))
        if not lines or len(history.entries) < len(lines):
            raise RecordError(say("events are missing"))
    except (RecordError, UnicodeError) as error:
        fault = say("line {number}: {error}", number=len(history.entries) + 1, error=why(error))
        raise RecordError(fault) from None
    return history


class Journal:
    """Not safe for threads by itself: `Table` holds a lock around it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.set_aside: dict[int, str] = {}  # games that would not open, and why; they stay on the disk as they are
        self.changed: set[int] = set()  # games that may have, until the league takes note
        self._db = schema.connect(path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StorageError(
                say(
                    "Not saved: {error}. Check that {folder} has room and can be written to",
                    error=why(error),
                    folder=self.path.parent,
                )
            ) from None

    def close(self) -> None:
        self._db.close()

    def current(self) -> int | None:
        row = self._db.execute("SELECT game FROM current").fetchone()
        return row[0] if row else None

    def has(self, game: int) -> bool:
        return self._db.execute("SELECT 1 FROM games WHERE id = ?", [game]).fetchone() is not None

    def lines(self, game: int) -> list[bytes]:
        rows = self._db.execute("SELECT CAST(line AS BLOB) FROM events WHERE game = ? ORDER BY number", [game])
        return [line for (line,) in rows]

    def history(self, game: int) -> History:
        try:
            return replayed(self.lines(game))
        except RecordError as error:
            self.set_aside[game] = why(error)
            self.changed.add(game)
            raise DamagedGame(say("That game cannot be read, and is set aside. All other games are safe")) from None

    def _summary(self, game: int, stored: bytes) -> Json:
        summary = summaries.read(stored)
        if summary is None and game not in self.set_aside:
            with suppress(DamagedGame):
                summary = summaries.read(summary_of(self.history(game).entries[-1].game))
        return {key: (summary or UNKNOWN)[key] for key in UNKNOWN} | {"fault": self.set_aside.get(game)}

    def numbers(self) -> list[int]:
        return [game for (game,) in self._db.execute("SELECT id FROM games ORDER BY id")]

    def results(self, games: Collection[int] | None = None) -> dict[int, Result]:
        """Return what these games, or all, give the league. One that has been deleted is left out."""
        query = "SELECT id, CAST(began AS BLOB), CAST(summary AS BLOB) FROM games"
        if games is None:
            rows = self._db.execute(query).fetchall()
        else:
            rows = [row for game in sorted(games) for row in self._db.execute(f"{query} WHERE id = ?", [game])]
        return {game: summaries.result(began, summary, game in self.set_aside) for game, began, summary in rows}

    def summarise(self, game: int, state: Game) -> None:
        with self._transaction():
            self._extend(game, 1, [], summary_of(state))

    def find(self, lines: bytes) -> int | None:
        """Return the game whose record is exactly this, without replaying any."""
        with suppress(RecordError, UnicodeError):
            identity = record.read_event(lines.partition(b"\n")[0].decode()).stamp.identity
            for (game,) in self._db.execute("SELECT id FROM games WHERE identity = ?", [identity]).fetchall():
                if b"".join(self.lines(game)) == lines:
                    return int(game)
        return None

    def games(self, limit: int = -1) -> list[Json]:
        rows = self._db.execute(
            "SELECT id, CAST(began AS BLOB), CAST(summary AS BLOB) FROM games ORDER BY began DESC, id DESC LIMIT ?",
            [limit],
        ).fetchall()
        return [
            {"id": game, "began": began.decode(errors="replace"), **self._summary(game, summary)}
            for game, began, summary in rows
        ]

    def _insert(self, events: list[Event], summary: str) -> int:
        (game,) = self._db.execute(
            "INSERT INTO games (began, summary, identity) VALUES (?, ?, ?) RETURNING id",
            [events[0].stamp.at or "", summary, events[0].stamp.identity],
        ).fetchone()
        self._extend(game, 1, events, summary)
        return int(game)

    def _extend(self, game: int, first: int, events: list[Event], summary: str) -> None:
        rows = [(game, number, _line(event)) for number, event in enumerate(events, first)]
        self._db.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
        self.changed.add(game)
        self._db.execute("UPDATE games SET summary = :s WHERE id = :g AND summary != :s", {"s": summary, "g": game})

    def begin(self, event: Event, state: Game) -> int:
        with self._transaction() as db:
            game = self._insert([event], summary_of(state))
            db.execute("REPLACE INTO current VALUES (1, ?)", [game])
        return game

    def append(self, game: int, number: int, event: Event, state: Game, counts: Mapping[int, Json | None]) -> None:
        """Store an event, and with it the counts that it has changed or ended."""
        with self._transaction():
            self._extend(game, number, [event], summary_of(state))
            self._put_counts(game, counts)

    def _put_counts(self, game: int, counts: Mapping[int, Json | None]) -> None:
        for round_, count in counts.items():
            if count is None:
                self._db.execute("DELETE FROM counts WHERE game = ? AND round = ?", [game, round_])
            else:
                self._db.execute("REPLACE INTO counts VALUES (?, ?, ?)", [game, round_, json.dumps(count)])

    def keep_counts(self, game: int, counts: Mapping[int, Json | None]) -> None:
        with self._transaction():
            self._put_counts(game, counts)

    def counts(self, game: int) -> list[bytes]:
        return [count for (count,) in self._db.execute("SELECT CAST(count AS BLOB) FROM counts WHERE game = ?", [game])]

    def _same_game(self, events: list[Event]) -> tuple[int, int] | None:
        """Return the stored game that this is an earlier or later copy of, and its length."""
        theirs = without_ids(events)
        for (game,) in self._db.execute(
            "SELECT id FROM games WHERE identity = ?", [events[0].stamp.identity]
        ).fetchall():
            with suppress(DamagedGame):
                ours = without_ids(self.history(game).written)
                if ours[: len(theirs)] == theirs[: len(ours)]:
                    return game, len(ours)
        return None

    def adopt(self, games: list[tuple[list[Event], str]]) -> Imported:
        """Store whole games with their summaries, all or none. Two copies that went different ways are both kept."""
        added, continued = 0, []
        with self._transaction():
            for events, summary in games:
                match self._same_game(events):
                    case None:
                        self._insert(events, summary)
                        added += 1
                    case game, length if length < len(events):
                        self._extend(game, length + 1, without_ids(events[length:]), summary)
                        continued.append(game)
        return Imported(len(games), added, tuple(continued))

    def resume(self, game: int) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO current VALUES (1, ?)", [game])

    def delete(self, game: int) -> set[str]:
        """Delete a game, and return the names of the pictures that no other game shows."""
        pictures = set(PICTURE.findall(b"".join(self.lines(game))))
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", [game])
            others = "SELECT CAST(line AS BLOB) FROM events WHERE instr(line, 'picture')"
            for (line,) in db.execute(others) if pictures else ():
                pictures.difference_update(PICTURE.findall(line))
        self.set_aside.pop(game, None)
        self.changed.add(game)
        return {name.decode() for name in pictures}
