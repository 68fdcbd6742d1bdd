"""Runs the count of the cards that are left at the end of a round, from opening it to confirming it.

A count is shared: any screen can type, tap or photograph cards into it, and the camera adds what it scans. The
`counting` package holds the arithmetic, as pure values. This module applies each change under the session's lock, and
has the session store it. Only Confirm changes the score, by submitting an event.

Confirm and Discard carry the count's `seal`, a hash of what would be saved. If the count has changed since the screen
showed it, the seals differ and the tap is refused. So what is confirmed is always what was shown.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from ..counting import offers, scans, taps
from ..counting.count import CardReading, Count
from ..counting.spots import Spot
from ..counting.summary import CountSummary, open_count
from ..errors import Stale, StorageError
from ..game.events import Event, Json, Kind
from ..game.state import Game
from ..language import joined, say
from ..views.words import describe_round_result
from .game_session import GameSession
from .stale_actions import OTHER_GAME

ON_SCREEN_S = 3.0  # a screen that shows a count says so every second
MAX_EMPTY_COUNTS = 3  # of other rounds, which were opened and hold nobody's work
UNREAD: CardReading = (None, False)

UNCHANGED = say("Nothing was changed.")

CountKey = tuple[int | None, int]  # the game's id and the round's number


def _tap_id(tap: Json) -> str:
    return str(tap.get("id") or "")


class RoundCounter:
    """`game_id` is always the game that the caller's screen showed, and `number` is the number of a round."""

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._last_on_screen: tuple[CountKey, float] = ((None, 0), -math.inf)  # which count, and when
        self._last_confirmed: dict[CountKey, Count] = {}  # one at most
        self._pictures: dict[CountKey, bytes] = {}  # these show the whole table, so they are never stored
        session.on_stored = self._follow_the_game

    def _require_current_game(self, game_id: int | None) -> None:
        if game_id is None or game_id != self._session.game_id:
            raise Stale(OTHER_GAME)

    def _summarise(self, count: Count) -> CountSummary:
        return CountSummary(count, self._session.history)

    def _require_count(self, game_id: int | None, number: int) -> CountSummary:
        """Return that round's open count, or raise `Stale` with what became of it."""
        self._require_current_game(game_id)
        if count := self._session.counts.get(number):
            return self._summarise(count)
        result = describe_round_result(self._session.history.entries[-1].game, number)
        raise Stale(joined([UNCHANGED, result or say("That count was discarded on another screen.")]))

    def _holds_unsaved_work(self, number: int) -> bool:
        count = self._session.counts.get(number)
        return count is not None and self._summarise(count).is_unsaved

    def _start_scanning(self, count: Count) -> Count:
        holders = self._summarise(count).holders
        return count.with_scan_started(holders[0]) if holders else count

    # Taps

    def tap(self, game_id: int | None, number: int, tap: Json, *, camera_has_picture: bool) -> Json:
        """Apply a screen's tap to the count, and return the state."""
        session = self._session
        with session.lock:
            self._require_current_game(game_id)
            tap_id = _tap_id(tap)
            if self._is_a_retry(number, tap_id):
                return session.state
            match tap.get("do"):
                case "open":
                    return self._open(number, tap, camera_has_picture=camera_has_picture)
                case "discard":
                    return self._discard(number, tap.get("seal"))
                case "play-on":
                    return self._play_on(self._require_count(game_id, number), tap_id)
                case "confirm":
                    return self._confirm(self._require_count(game_id, number), tap.get("seal"), tap_id)
            count = taps.apply_tap(self._require_count(game_id, number), tap)
            return session.update_counts({number: count.with_tap_recorded(tap_id)})

    def _is_a_retry(self, number: int, tap_id: str) -> bool:
        count = self._session.counts.get(number)
        is_in_the_count = bool(count and tap_id and tap_id in count.taps)
        return is_in_the_count or tap_id in self._session.history.ids

    def _open(self, number: int, tap: Json, *, camera_has_picture: bool) -> Json:
        """Begin a count, or join the one that holds somebody's work already."""
        session = self._session
        game = session.history.entries[-1].game
        if number > game.round_number and number not in session.counts:
            raise Stale(say("Round {round} has not begun. Look again.", round=number))
        new_count = open_count(session.history, number)
        round_has_a_score = bool(new_count.basis)
        if round_has_a_score and not tap.get("edit"):
            raise Stale(joined([UNCHANGED, describe_round_result(game, number)]))

        is_joining = self._holds_unsaved_work(number)
        count = session.counts[number] if is_joining else new_count
        if tap.get("winner") is not None:
            count = taps.set_winner(self._summarise(count), tap["winner"])
        if not is_joining:
            self._pictures.pop((session.game_id, number), None)
            count = self._leave_out_the_last_rounds_cards(count, game, number)
            if camera_has_picture and number == game.round_number:
                count = self._start_scanning(count)

        empty = [other for other in session.counts if other != number and not self._holds_unsaved_work(other)]
        removals = dict.fromkeys(empty[:-MAX_EMPTY_COUNTS])
        return session.update_counts(removals | {number: count.with_tap_recorded(_tap_id(tap))})

    def _leave_out_the_last_rounds_cards(self, count: Count, game: Game, number: int) -> Count:
        """If no card has been turned over since the last round was counted, its leftovers may still lie there."""
        earlier = self._last_confirmed.get((self._session.game_id, number - 1))
        if earlier and not game.round:
            return scans.exclude_earlier_leftovers(count, earlier)
        return count

    def _discard(self, number: int, seal: object) -> Json:
        count = self._session.counts.get(number)
        if count and seal != self._summarise(count).seal:
            raise Stale(say("The count changed just as you tapped, so it was kept. Look again."))
        return self._session.update_counts({number: None})

    def _play_on(self, summary: CountSummary, tap_id: str) -> Json:
        """Remove a count that began by itself. The hand was not empty after all, so its size is no longer known."""
        count, game = summary.count, summary.game
        if not count.offered or count.winner is None or count.round != game.round_number:
            raise Stale(say("That count has changed on another screen. Look again."))
        if game.round and game.round.known_count(count.winner) == 0:
            size_unknown = Event(Kind.HOLDS, player=game.seating.name(count.winner))
            self._session.submit(size_unknown.with_stamp(id=tap_id or None))
        return self._session.update_counts({count.round: None})

    def _confirm(self, summary: CountSummary, seal: object, tap_id: str) -> Json:
        count = summary.count
        if count.photos_pending:
            raise Stale(say("A photo is still being read. Confirm when its cards are in."))
        if seal != summary.seal or not summary.event:
            raise Stale(say("The count changed just as you tapped, so nothing was saved. Check it, and confirm again."))
        state = self._session.submit(summary.event.with_stamp(id=tap_id or None))
        edited_an_old_score = bool(count.basis)
        if not edited_an_old_score:
            self._last_confirmed = {(self._session.game_id, count.round): count}
        return state

    # Counts that begin by themselves

    def _follow_the_game(self, before: Game) -> None:
        """After each event, begin a count if a hand has become empty, and withdraw one that began too early."""
        session = self._session
        changes: dict[int, Count | None] = {
            number: None for number, count in session.counts.items() if offers.should_withdraw(count, session.history)
        }
        if new_count := self._count_to_offer(before):
            changes[new_count.round] = new_count
            self._pictures.pop((session.game_id, new_count.round), None)
        if changes:
            with suppress(StorageError):  # the event is saved, and the play screen still offers the count
                session.update_counts(changes)

    def _count_to_offer(self, before: Game) -> Count | None:
        """Return a new count, if the event that was just stored emptied a hand."""
        history = self._session.history
        game = history.entries[-1].game
        last_card = offers.find_going_out(game)
        if not last_card or not before.round or last_card == offers.find_going_out(before):
            return None
        if self._holds_unsaved_work(game.round_number):
            return None
        winner, event_number = last_card
        count = replace(open_count(history, game.round_number), winner=winner, offered=event_number)
        camera_has_picture = self._session.state.get("camera", {}).get("shows")
        return self._start_scanning(count) if camera_has_picture else count

    # Scans and photos

    def note_on_screen(self, game_id: int | None, number: int) -> bool:
        """Note that a screen shows this count, and return whether the camera should scan for it."""
        with self._session.lock:
            count = self._session.counts.get(number) if game_id == self._session.game_id else None
            if count and number == self._session.state["round"]:
                self._last_on_screen = (game_id, number), time.monotonic()
            return bool(count and count.watching)

    @property
    def current_count_is_on_screen(self) -> bool:
        (game_id, number), shown_at = self._last_on_screen
        state = self._session.state
        is_current = (game_id, number) == (state["game"], state.get("round"))
        return is_current and number in self._session.counts and time.monotonic() - shown_at < ON_SCREEN_S

    def add_scan(self, game_id: int | None, number: int, spots: Sequence[Spot]) -> Count:
        """Add what the camera has found. A card that the game's deck does not have counts as unread."""
        with self._session.lock:
            summary = self._require_count(game_id, number)
            face_up = [spot for spot in spots if not (spot.sure and summary.is_face_down(spot.card))]
            checked = [
                spot if summary.is_in_deck(spot.card) else replace(spot, card=None, sure=False) for spot in face_up
            ]
            count = scans.apply_scan(summary.count, checked, summary.pile)
            self._session.update_counts({number: count})
            return count

    @contextmanager
    def pending_photo(
        self, game_id: int | None, number: int, holder: object
    ) -> Iterator[Callable[[list[CardReading]], None]]:
        """Hold Confirm back on every screen while a photo arrives and is read. Yield what to call with its cards."""
        session = self._session
        with session.lock:
            summary = self._require_count(game_id, number)
            whose = taps.find_holder(summary, holder)
            session.update_counts({number: replace(summary.count, photos_pending=summary.count.photos_pending + 1)})
        readings: list[CardReading] = []
        try:
            yield readings.extend
        finally:
            with session.lock:
                count = self._require_count(game_id, number).count
                checked = [(card, sure) if summary.is_in_deck(card) else UNREAD for card, sure in readings]
                count = replace(count, photos_pending=max(0, count.photos_pending - 1))
                session.counts[number] = count  # even if the next line fails, nothing waits for this photo any more
                session.update_counts({number: count.with_photo(whose, checked) if checked else count})

    def set_picture(self, game_id: int | None, number: int, jpeg: bytes) -> None:
        """Keep the picture that shows what was counted, and drop the pictures of counts that have closed."""
        with self._session.lock:
            open_counts = {(self._session.game_id, open_round) for open_round in self._session.counts}
            pictures = self._pictures | {(game_id, number): jpeg}
            self._pictures = {key: picture for key, picture in pictures.items() if key in open_counts}

    def picture(self, number: int) -> bytes | None:
        return self._pictures.get((self._session.game_id, number)) if number in self._session.counts else None
