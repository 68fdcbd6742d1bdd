"""The one writer: stores each event and each count, and tells every screen."""

import json
import secrets
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import IO

from ..counting.count import Count
from ..counting.reckoning import basis
from ..errors import DamagedGame
from ..game.cards import RecordError
from ..game.events import Event, Json, Kind
from ..game.history import Entry, History
from ..game.rulings import Finding
from ..game.state import Game
from ..language import why
from ..storage import identity, imports
from ..storage.journal import Imported, Journal, replayed
from ..storage.pictures import Pictures
from ..views import counts, state
from .league import League
from .replays import Encoder, Pixels, Replays, encoded
from .stale_actions import DoneAlready, ScreenVersion, brought_up_to_date, is_the_same_game, spares_scored_rounds
from .state_feed import StateUpdate

BACKLOG = 64  # states that a slow screen may fall behind by before it skips some
FOR_THE_NEXT_ROUND = (Kind.START, Kind.JOIN, Kind.SIT_OUT, Kind.LEAVE)  # once this one is being counted

CountChanges = Mapping[int, Count | None]  # by round; None ends one


def _as_stored(changes: CountChanges) -> dict[int, Json | None]:
    return {number: count.to_json() if count else None for number, count in changes.items()}


class GameSession:
    def __init__(self, journal: Journal, pictures: Pictures) -> None:
        self.journal, self.pictures = journal, pictures
        self.replays, self.league = Replays(), League(journal)
        self.game_id: int | None = None
        self.lock = threading.RLock()  # hold it to read `history`, `counts`, `replays`, `league` or `journal`
        self.on_stored: Callable[[Game], None] = lambda before: None
        self.on_corrected: Callable[[Entry], None] = lambda seen: None  # given a card that the camera has a picture of
        self._news = threading.Condition()
        self._states: deque[StateUpdate] = deque(maxlen=BACKLOG)
        self._extras: Json = {"run": secrets.token_hex(4), "version": 0, "archive": 0, "roster": 0, "replays": 0}
        try:
            self._open(journal.current())
        except DamagedGame:
            self._open(None)

    def _open(self, game: int | None, history: History | None = None) -> None:
        self.history = history or (History() if game is None else self.journal.history(game))
        if game != self.game_id:
            self.replays.clear()
        self.game_id = game
        self.counts: dict[int, Count] = {}
        for stored in self.journal.counts(game) if game else ():
            with suppress(ValueError, LookupError, TypeError):  # a count that is damaged can be counted again
                count = Count.from_json(json.loads(stored))
                counts.view(count, self.history)
                if count.basis == basis(self.history, count.round):
                    self.counts[count.round] = count
        self._publish()

    def _publish(self) -> None:
        self._extras["version"] += 1
        shown = state.view(self.history, self.game_id, self.league.seat, self.replays.landings)
        self.state: Json = shown | self._extras | {
            "counts": [counts.view(count, self.history) for count in self.counts.values()],
            "setAside": sorted(self.journal.set_aside),
        }  # fmt: skip
        with self._news:
            self._states.append(StateUpdate(self.state))
            self._news.notify_all()

    def announce(self, **extras: object) -> None:
        """Tell the screens of something besides the game, such as the camera."""
        with self.lock:
            if any(self._extras.get(key) != value for key, value in extras.items()):
                self._extras |= extras
                self._publish()

    def states_after(self, version: int | None, timeout_s: float) -> list[StateUpdate]:
        """Wait for states newer than that version. With no version, return the newest."""
        with self._news:
            if version is None:
                return [self._states[-1]]
            self._news.wait_for(lambda: self._states[-1].version > version, timeout_s)
            return [news for news in self._states if news.version > version]

    def _is_a_retry(self, event: Event) -> bool:
        """An id counts within its game, as it does in a record."""
        if event.stamp.id not in self.history.ids:
            return False
        return event.kind is not Kind.GAME or is_the_same_game(event, self.history)

    def submit(self, event: Event, aim: ScreenVersion | None = None) -> Json:
        """Store the event and return the state after it. If it cannot be stored, nothing changes."""
        with self.lock:
            if self._is_a_retry(event):
                return self.state
            try:
                event = brought_up_to_date(self.history, self.game_id, event, aim) if aim else event
            except DoneAlready as done:
                return self.state | {"told": why(done)}
            at = event.stamp.at or datetime.now(UTC).isoformat(timespec="seconds")
            event = identity.stamped(event.with_stamp(at=at))
            if event.kind is Kind.GAME:
                history = History.of([event])
                game = self.journal.begin(event, history[1].game)
                self.league.note(self.league.roster.respelled(event.seats.players))
                self._open(game, history)
                return self.state
            entries = self.history.consider(event)
            if aim:
                spares_scored_rounds(self.history, entries[-1])
            if event.kind in FOR_THE_NEXT_ROUND and self._round_is_counted():
                self._store(
                    self.history.consider(Event(Kind.END).with_stamp(at=event.stamp.at))
                )  # so that it stays as played
                entries = self.history.consider(event)
            kept = event if event.challenge.hand is None else imports.without_hand(entries[-1])
            if not kept or entries[-1].ruling.finding is Finding.SCORED_ALREADY:
                return self.state | entries[-1].ruling.to_json()
            self._store(entries if kept is event else self.history.consider(kept))
            return self.state

    def keep_replay(
        self, event: Event, frames: Sequence[tuple[float, Pixels]], likeliest: Sequence[str], jpeg: Encoder[Pixels]
    ) -> None:
        """Remember how a submitted card landed. Call it without the lock, so that encoding holds up no tap."""
        if not event.evidence.picture:
            return
        stills = encoded(frames, jpeg)
        with self.lock:
            # The event may not have been stored, or another game may have been opened since.
            if any(
                entry.written.evidence.picture == event.evidence.picture for entry in reversed(self.history.entries)
            ):
                self.replays.add(event.evidence.picture, stills, likeliest)
                self.announce(replays=self._extras["replays"] + 1)

    def _round_is_counted(self) -> bool:
        return any(view["unsaved"] and view["round"] == self.state["round"] for view in self.state["counts"])

    def _counts_after(self, entry: Entry) -> CountChanges:
        """A count ends when its round's score changes. Its camera stops when other cards are dealt."""
        scored = self.history[entry.root].written if entry.root else entry.written
        dealt = entry.written.kind is Kind.START or entry.game.round_number > entry.round
        rounds = (scored.round, (entry.written.amendment.changes or {}).get("round")) if scored.kind is Kind.OUT else ()
        return {
            number: None if number in rounds else count.not_watching()
            for number, count in self.counts.items()
            if number in rounds or (dealt and count.watching)
        }

    def _store(self, entries: list[Entry]) -> None:
        assert self.game_id
        entry, before = entries[-1], self.history.entries[-1].game
        event, recounted = entry.written, self._counts_after(entry)
        self.journal.append(self.game_id, entry.number, event, entry.game, _as_stored(recounted))
        self.history.accept(entries)
        if event.player and event.seats.new_name:
            self.league.note(self.league.roster.renamed(event.player, event.seats.new_name))
        self._take_counts(recounted)
        self.on_stored(before)
        if (
            entry.root
            and (seen := self.history[entry.root]).written.evidence.picture
            and not event.evidence.from_camera
        ):
            self.on_corrected(seen)
        if (
            event.amendment.changes
            and "card" in event.amendment.changes
            and (corrected := self.history[entry.root].event)
            and corrected.evidence.picture
        ):
            self.pictures.keep_misread(corrected.evidence.picture, str(corrected.card))

    def _take_counts(self, changes: CountChanges) -> None:
        self.counts = {number: count for number, count in {**self.counts, **changes}.items() if count}
        self._publish()

    def recount(self, changes: CountChanges) -> Json:
        """Store changed counts and return the state. A scan that shows nothing new costs the disk nothing."""
        with self.lock:
            assert self.game_id
            shown = {view["round"]: view for view in self.state["counts"]}
            if all(count and counts.view(count, self.history) == shown.get(n) for n, count in changes.items()):
                self.counts |= {number: count for number, count in changes.items() if count}
            else:
                self.journal.keep_counts(self.game_id, _as_stored(changes))
                self._take_counts(changes)
            return self.state

    def archive_changed(self) -> None:
        with self.lock:
            self.league.tallies(date.today())  # now, so that whoever opens the league does not wait
            self.announce(archive=self._extras["archive"] + 1)

    def change_league(self, change: Callable[[League], None]) -> Json:
        with self.lock:
            change(self.league)
            self.league.tallies(date.today())
            self.announce(roster=self._extras["roster"] + 1)
            return self.state

    def summarise_old_games(self) -> None:
        """Replay, once, the games that were stored without what the league needs. No tap waits for it."""
        with self.lock:
            games = self.league.unsummarised()
        for game in games:
            with self.lock:
                lines = self.journal.lines(game)
            try:
                ended = replayed(lines).entries[-1].game
            except RecordError:
                with self.lock, suppress(DamagedGame):
                    if self.journal.has(game):
                        self.past(game)  # which sets it aside
                continue
            with self.lock:
                if self.journal.lines(game) == lines:
                    self.journal.summarise(game, ended)

    def past(self, game: int) -> History:
        with self.lock:
            try:
                return self.history if game == self.game_id else self.journal.history(game)
            except DamagedGame:
                if game not in self.state["setAside"]:
                    self.archive_changed()
                raise

    def adopt(self, games: list[tuple[list[Event], str]]) -> Imported:
        with self.lock:
            imported = self.journal.adopt(games)
            if self.game_id in imported.continued:
                self._open(self.game_id)
            return imported

    def import_record(self, file: IO[bytes]) -> Imported:
        imported = self.adopt(imports.games_in(file))
        self.archive_changed()
        return imported

    def resume(self, game: int) -> None:
        with self.lock:
            history = self.past(game)  # a game that cannot be read must not become the current one
            self.journal.resume(game)
            self._open(game, history)

    def delete(self, game: int) -> None:
        with self.lock:
            pictures = self.journal.delete(game)
            if game == self.game_id:
                self._open(None)
            self.league.forget_the_gameless()
            self.archive_changed()
        for name in pictures:
            self.pictures.remove(name)
