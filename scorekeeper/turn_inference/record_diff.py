"""Brings the camera's events in the real record into line with those of a replay.

The two records have the same cards, so those are only corrected. Between two cards the camera may have written other
draws, or another order of seats. Those are corrected where the two records pair up, and otherwise undone or put in.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ..game.cards import RecordError
from ..game.events import Event, Json, Kind
from ..game.history import Entry, History
from .name_guesses import Submit
from .record_sync import camera_correction, camera_undo

INFERRED_KINDS = (Kind.DRAW, Kind.SEATS)
INFERRED_KEYS = ("player", "guess", "doubts", "gap", "untaken", "players")  # what turn inference decides of an event


def _inferred_before_each_play(history: History, after: int) -> Iterator[tuple[list[Entry], Entry | None]]:
    """Yield each play after that many entries with what the camera inferred since the last. The last play is None."""
    inferred: list[Entry] = []
    for recorded in history.entries[after:]:
        for entry in () if recorded.written.under else history.in_pile_order(recorded):
            if entry.event and entry.event.kind is Kind.PLAY:
                yield inferred, entry
                inferred = []
            elif entry.event and entry.event.kind in INFERRED_KINDS and entry.event.evidence.from_camera:
                inferred.append(entry)
    yield inferred, None


def _differences(real: Event, replayed: Event) -> Json:
    old, new = real.to_json(), replayed.to_json()
    return {key: new.get(key) for key in INFERRED_KEYS if old.get(key) != new.get(key)}


def _are_counterparts(pair: tuple[Entry, Entry]) -> bool:
    real, replayed = pair
    return real.written.kind is replayed.written.kind and real.round == replayed.round


class RecordDiff:
    """Serves one replay. `real_numbers` gives the real number of each replayed event, and is kept up to date."""

    def __init__(self, real: History, replayed: History, real_numbers: dict[int, int], submit: Submit) -> None:
        self._real = real
        self._replayed = replayed
        self._real_numbers = real_numbers
        self._submit = submit
        self._has_written = False
        self._held_back: int | None = None  # the top card, if it has been made a guess for the time being

    def write(self, after: int) -> None:
        """Write the differences that follow that many entries, which the two records have in common."""
        recorded = {
            play.number if play else None: inferred for inferred, play in _inferred_before_each_play(self._real, after)
        }
        plays = []
        for inferred, play in _inferred_before_each_play(self._replayed, after):
            number = self._real_numbers[play.number] if play else None
            if number not in recorded:
                continue
            self._sync_inferred(recorded[number], inferred, under=number)
            if play and number and play.written.evidence.from_camera:
                plays.append((number, play))
        for number, play in plays:
            self._correct(number, play)
        if self._held_back and self._held_back not in dict(plays):  # it is older than the replay
            self._write(camera_correction(self._held_back, {"guess": False}))

    def _sync_inferred(self, recorded: list[Entry], replayed: list[Entry], under: int | None) -> None:
        pairs = list(takewhile(_are_counterparts, zip(recorded, replayed, strict=False)))
        for real, counterpart in pairs:
            self._real_numbers[counterpart.number] = real.number
            self._correct(real.number, counterpart)
        for real in recorded[len(pairs) :]:
            self._write(camera_undo(real.number))
        round_there = self._real[under].round if under else self._real.entries[-1].game.round_number
        for missing in replayed[len(pairs) :]:
            assert missing.event
            self._real_numbers.pop(missing.number, None)
            is_draw_of_an_earlier_round = missing.event.kind is Kind.DRAW and missing.round != round_there
            if not is_draw_of_an_earlier_round and (entry := self._write(replace(missing.event, under=under))):
                self._real_numbers[missing.number] = entry.number

    def _correct(self, number: int, replayed: Entry) -> None:
        def differences() -> Json:
            real = self._real[number].event
            return _differences(real, replayed.event) if real and replayed.event else {}

        if differences():
            self._hold_back_alarms()
        if changes := differences():
            self._write(camera_correction(number, changes))

    def _hold_back_alarms(self) -> None:
        """Make the top card's player a guess until it is corrected, so that a half-corrected record accuses nobody."""
        if self._has_written:
            return
        self._has_written = True
        round_ = self._real.entries[-1].game.round
        top = self._real[round_.last_play.event_number] if round_ and round_.last_play.player is not None else None
        if top and top.event and top.event.evidence.from_camera and not top.event.is_a_guess:
            self._held_back = top.number
            self._write(camera_correction(top.number, {"guess": True}))

    def _write(self, event: Event) -> Entry | None:
        self._hold_back_alarms()
        with suppress(RecordError):  # it names someone who was not in the game at that point
            return self._submit(event)
        return None
