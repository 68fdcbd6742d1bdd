"""The one writer: stores each event, and tells every screen."""

import json
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import IO

from ..game import record
from ..game.cards import RecordError
from ..game.events import Event, Json, Kind
from ..game.history import Entry, History
from ..game.rulings import Finding
from ..game.state import Game
from ..storage.journal import Journal
from ..storage.pictures import Pictures
from ..views import state

BACKLOG = 64  # states that a slow screen may fall behind by before it skips some
IMPORT_S = 60
SETTLED = (Finding.GUILTY, Finding.INNOCENT)


def _without_hand(entry: Entry) -> Event:
    """Return the event as it may be kept: of a challenge, only the verdict."""
    event, finding = entry.written, entry.ruling.finding
    if event.hand is None:
        return event
    if finding in SETTLED:
        return replace(event, hand=None, guilty=finding is Finding.GUILTY)
    return Event(Kind.NOTE, text="a challenge that was not settled", at=event.at)


def summary_of(game: Game) -> Json:
    return {"scores": game.to_json()["scores"], "winners": game.winners, "rounds": game.round_number - 1}


class Table:
    def __init__(self, journal: Journal, pictures: Pictures) -> None:
        self.journal, self.pictures = journal, pictures
        self.lock = threading.RLock()  # hold it to read `history` or `journal`
        self.on_round_over: Callable[[], None] = lambda: None
        self._news = threading.Condition()
        self._states: deque[tuple[int, str]] = deque(maxlen=BACKLOG)
        self._extras: Json = {"run": secrets.token_hex(4), "version": 0}
        self._open(journal.current())

    def _open(self, game: int | None) -> None:
        self.history = History() if game is None else self.journal.history(game)
        self.game_id = game
        self._publish()

    def _publish(self) -> None:
        self._extras["version"] += 1
        self.state: Json = state.view(self.history, self.game_id) | self._extras
        with self._news:
            self._states.append((self._extras["version"], json.dumps(self.state)))
            self._news.notify_all()

    def announce(self, **extras: object) -> None:
        """Tell the screens of something besides the game, such as the camera."""
        with self.lock:
            if any(self._extras.get(key) != value for key, value in extras.items()):
                self._extras |= extras
                self._publish()

    def states_after(self, version: int | None, timeout_s: float) -> list[tuple[int, str]]:
        """Wait for states newer than that version. With no version, return the newest."""
        with self._news:
            if version is None:
                return [self._states[-1]]
            self._news.wait_for(lambda: self._states[-1][0] > version, timeout_s)
            return [state for state in self._states if state[0] > version]

    def submit(self, event: Event) -> Json:
        """Store the event and return the state after it. If it cannot be stored, nothing changes."""
        with self.lock:
            if event.id and self.journal.has_seen(event.id):
                return self.state
            history, before = History() if event.event is Kind.GAME else self.history, self.history.game
            event = replace(event, at=event.at or datetime.now(UTC).isoformat(timespec="seconds"))
            entries = history.consider(event)
            entry = entries[-1]
            # A second tablet's score is not kept, or it would come into force when the first was undone.
            if entry.ruling.finding is Finding.SCORED_ALREADY or (
                event.hand is not None and entry.ruling.finding not in SETTLED
            ):
                return self.state | entry.ruling.to_json()
            if event.hand is not None:
                entries = history.consider(_without_hand(entry))
                entry = entries[-1]
            if self.game_id is None or event.event is Kind.GAME:
                self.game_id = self.journal.begin(entry.written, summary_of(entry.game))
            else:
                self.journal.append(self.game_id, entry.number, entry.written, summary_of(entry.game))
            history.accept(entries)
            self.history = history
            self._publish()
            if event.event is Kind.OUT and before and before.round and not entry.game.round:
                self.on_round_over()
            if event.set and "card" in event.set and (corrected := history[entry.root].event) and corrected.picture:
                self.pictures.keep_misread(corrected.picture, str(corrected.card))
            return self.state

    def import_record(self, file: IO[bytes]) -> tuple[int, int]:
        """Add a record's games to the past ones. Return how many it held, and how many of them were new."""
        games: list[tuple[list[Event], Json]] = []
        events: list[Event] = []
        last: Entry | None = None
        deadline = time.monotonic() + IMPORT_S
        for _, entry in record.replay(file):
            if time.monotonic() > deadline:  # each correction works the rest of its game out again
                raise RecordError("that record has too many corrections to work through")
            if entry.ruling.finding is Finding.REPEATED:
                continue
            if entry.number == 1 and last:
                games.append((events, summary_of(last.game)))
                events = []
            events.append(replace(_without_hand(entry), id=None))
            last = entry
        if last:
            games.append((events, summary_of(last.game)))
        with self.lock:
            return len(games), self.journal.adopt(games)

    def resume(self, game: int) -> None:
        with self.lock:
            self.journal.history(game)  # a game that cannot be read must not become the current one
            self.journal.resume(game)
            self._open(game)

    def delete(self, game: int) -> None:
        with self.lock:
            names = [json.loads(line).get("picture") for line in self.journal.lines(game)]
            self.journal.delete(game)
            if game == self.game_id:
                self._open(None)
        for name in filter(None, names):
            self.pictures.remove(name)
