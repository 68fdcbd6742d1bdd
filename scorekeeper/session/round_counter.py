"""The table's counts: opening one, what screens and the camera add to it, and confirming it."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from ..counting import offers, scans, taps
from ..counting.count import Count, Reading
from ..counting.reckoning import CountSummary, opened
from ..counting.spots import Spot
from ..errors import Stale, StorageError
from ..game.events import Event, Json, Kind
from ..game.state import Game
from ..language import joined, say
from ..views.words import round_result
from .game_session import GameSession
from .stale_actions import OTHER_GAME

ATTENDED_S = 3.0  # a screen that shows a count says so every second
UNTOUCHED_KEPT = 3  # counts that were opened and hold nobody's work

UNCHANGED = say("Nothing was changed.")


class RoundCounter:
    """Every method is given the game that its screen showed, and the number of the round."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._attended: tuple[int | None, int, float] = (None, 0, -math.inf)
        self._confirmed: dict[tuple[int | None, int], Count] = {}  # the latest only
        self._pictures: dict[tuple[int | None, int], bytes] = {}  # these show the whole table, so they are never stored
        session.on_stored = self._follow

    def _check(self, game: int | None) -> None:
        if game is None or game != self._session.game_id:
            raise Stale(OTHER_GAME)

    def _reckoning(self, game: int | None, number: int) -> CountSummary:
        self._check(game)
        if count := self._session.counts.get(number):
            return CountSummary(count, self._session.history)
        result = round_result(self._session.history.entries[-1].game, number)
        raise Stale(joined([UNCHANGED, result or say("That count was discarded on another screen.")]))

    def tap(self, game: int | None, number: int, tap: Json, camera: bool) -> Json:
        session = self._session
        with session.lock:
            self._check(game)
            id_, count = str(tap.get("id") or ""), session.counts.get(number)
            if id_ in session.history.ids or (count and id_ and id_ in count.taps):
                return session.state
            match tap.get("do"):
                case "open":
                    return self._open(number, tap, camera)
                case "discard":
                    if count and tap.get("seal") != CountSummary(count, session.history).seal:
                        raise Stale(say("The count changed just as you tapped, so it was kept. Look again."))
                    return session.recount({number: None})
                case "play-on":
                    return self._play_on(self._reckoning(game, number), id_)
                case "confirm":
                    return self._confirm(self._reckoning(game, number), tap.get("seal"), id_)
            return session.recount({number: taps.applied(self._reckoning(game, number), tap).remembering(id_)})

    def _open(self, number: int, tap: Json, camera: bool) -> Json:
        session, history = self._session, self._session.history
        game, reckonings = (
            history.entries[-1].game,
            {n: CountSummary(count, history) for n, count in session.counts.items()},
        )
        fresh = opened(history, number) if number <= game.round_number or number in reckonings else None
        if not fresh:
            raise Stale(say("Round {round} has not begun. Look again.", round=number))
        if fresh.basis and not tap.get("edit"):
            raise Stale(joined([UNCHANGED, round_result(game, number)]))
        goes_on = number in reckonings and reckonings[number].is_unsaved
        reckoning = reckonings[number] if goes_on else CountSummary(fresh, history)
        count = reckoning.count if tap.get("winner") is None else taps.gone_out(reckoning, tap["winner"])
        if not goes_on:
            self._pictures.pop((session.game_id, number), None)
            if not game.round and (earlier := self._confirmed.get((session.game_id, number - 1))):
                count = scans.beside_what_is_left_of(count, earlier)  # no card has been turned over since
            if camera and number == game.round_number and (holders := CountSummary(count, history).holders):
                count = count.scanning(holders[0])
        untouched = [n for n, other in reckonings.items() if n != number and not other.is_unsaved]
        changes = dict.fromkeys(untouched[:-UNTOUCHED_KEPT]) | {number: count.remembering(str(tap.get("id") or ""))}
        return session.recount(changes)

    def _follow(self, before: Game) -> None:
        """Begin a count when a hand has become empty, and withdraw one that turns out to be too early."""
        session, game = self._session, self._session.history.entries[-1].game
        changes: dict[int, Count | None] = {
            number: None for number, count in session.counts.items() if offers.is_withdrawn(count, session.history)
        }
        number, last = game.round_number, offers.last_card(game)
        in_use = number in session.counts and CountSummary(session.counts[number], session.history).is_unsaved
        if last and before.round and last != offers.last_card(before) and not in_use:
            count = replace(opened(session.history, number), winner=last[0], offered=last[1])
            holders = CountSummary(count, session.history).holders
            changes[number] = count.scanning(holders[0]) if holders and self._camera_shows else count
            self._pictures.pop((session.game_id, number), None)
        if changes:
            with suppress(StorageError):  # the event is saved, and the play screen still offers the count
                session.recount(changes)

    @property
    def _camera_shows(self) -> bool:
        return bool(self._session.state.get("camera", {}).get("shows"))

    def _play_on(self, reckoning: CountSummary, id_: str) -> Json:
        """The hand was not empty after all, so its size is not known."""
        session, count = self._session, reckoning.count
        if not count.offered or count.winner is None or count.round != reckoning.game.round_number:
            raise Stale(say("That count has changed on another screen. Look again."))
        if reckoning.game.round and reckoning.game.round.known_count(count.winner) == 0:
            count_unknown = Event(Kind.HOLDS, player=reckoning.game.seating.name(count.winner))
            session.submit(count_unknown.with_stamp(id=id_ or None))
        return session.recount({count.round: None})

    def _confirm(self, reckoning: CountSummary, seal: object, id_: str) -> Json:
        if reckoning.count.photos_pending:
            raise Stale(say("A photo is still being read. Confirm when its cards are in."))
        if seal != reckoning.seal or not reckoning.event:
            raise Stale(say("The count changed just as you tapped, so nothing was saved. Check it, and confirm again."))
        state = self._session.submit(reckoning.event.with_stamp(id=id_ or None))
        if not reckoning.count.basis:
            self._confirmed = {(self._session.game_id, reckoning.count.round): reckoning.count}
        return state

    def attend(self, game: int | None, number: int) -> bool:
        """Note that a screen shows this count, and return whether it wants a scan."""
        with self._session.lock:
            count = self._session.counts.get(number) if game == self._session.game_id else None
            if count and number == self._session.state["round"]:
                self._attended = game, number, time.monotonic()
            return bool(count and count.watching)

    @property
    def current_count_is_on_screen(self) -> bool:
        game, number, at = self._attended
        state = self._session.state
        still_open = (game, number) == (state["game"], state.get("round")) and number in self._session.counts
        return still_open and time.monotonic() - at < ATTENDED_S

    def scanned(self, game: int | None, number: int, spots: Sequence[Spot]) -> Count:
        with self._session.lock:
            reckoning = self._reckoning(game, number)
            spots = [
                spot if reckoning.in_the_deck(spot.card) else replace(spot, card=None, sure=False)
                for spot in spots
                if not (spot.sure and reckoning.is_face_down(spot.card))
            ]
            count = scans.scanned(reckoning.count, spots, reckoning.pile)
            self._session.recount({number: count})
            return count

    @contextmanager
    def photo(self, game: int | None, number: int, holder: object) -> Iterator[Callable[[list[Reading]], None]]:
        """Hold Confirm back on every screen while a photo arrives and is read. Yields what takes its cards."""
        session, readings = self._session, list[Reading]()
        with session.lock:
            reckoning = self._reckoning(game, number)
            whose, began = taps.holder_in(reckoning, holder), reckoning.count
            session.recount({number: replace(began, photos_pending=began.photos_pending + 1)})
        try:
            yield readings.extend
        finally:
            with session.lock:
                count = self._reckoning(game, number).count
                readings = [one if reckoning.in_the_deck(one[0]) else (None, False) for one in readings]
                count = replace(count, photos_pending=max(0, count.photos_pending - 1))
                session.counts[number] = count  # even if the next line fails, nothing waits for this photo any more
                session.recount({number: count.photographed(whose, readings) if readings else count})

    def show(self, game: int | None, number: int, jpeg: bytes) -> None:
        with self._session.lock:
            open_ = {(self._session.game_id, number) for number in self._session.counts}
            pictures = self._pictures | {(game, number): jpeg}
            self._pictures = {key: picture for key, picture in pictures.items() if key in open_}

    def picture(self, number: int) -> bytes | None:
        return self._pictures.get((self._session.game_id, number)) if number in self._session.counts else None
