"""A record from outside, as it may be stored: with no hand in it, and sure to open again."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from ..game import record
from ..game.cards import RecordError
from ..game.events import ChallengeFields, Event, Kind, StampFields
from ..game.history import Entry, History
from ..game.rulings import Finding
from ..language import say
from . import identity
from .summaries import summary_of

IMPORT_S = 60
VERDICTS = {Finding.GUILTY: True, Finding.INNOCENT: False}


def without_hand(entry: Entry) -> Event | None:
    """Return a challenge as it may be kept: its verdict alone. One that settled nothing is not kept."""
    guilty = VERDICTS.get(entry.ruling.finding)
    return None if guilty is None else replace(entry.written, challenge=ChallengeFields(guilty=guilty))


def _storable(history: History) -> list[Event]:
    events: list[Event] = []
    for entry in history.entries:
        event = entry.written
        if event.challenge.hand is not None:
            event = without_hand(entry) or Event(
                Kind.NOTE, text="a challenge that was not settled", stamp=StampFields(at=event.stamp.at)
            )
        elif event.kind is Kind.CORRECT and events[entry.root - 1].kind is not history[entry.root].written.kind:
            event = Event(
                Kind.NOTE, text="a correction to a challenge that was not settled", stamp=StampFields(at=event.stamp.at)
            )
        events.append(event)
    return events


def _in_time(deadline: float) -> None:
    if time.monotonic() > deadline:  # each correction works the rest of its game out again
        raise RecordError(say("that record has too many corrections to work through"))


def _histories(file: IO[bytes], deadline: float) -> Iterator[History]:
    last = None
    for history, _ in record.replay(file):
        _in_time(deadline)
        if last and history is not last:
            yield last
        last = history
    if last:
        yield last


def games_in(file: IO[bytes]) -> list[tuple[list[Event], str]]:
    """Return each game's events and its summary."""
    games, deadline = [], time.monotonic() + IMPORT_S
    seen: Counter[str | None] = Counter()
    for history in _histories(file, deadline):
        first, *rest = events = _storable(history)
        if not first.stamp.identity:
            known_by = identity.derived(events)
            first = first.with_stamp(identity=identity.derived(events, seen[known_by]))
            seen[known_by] += 1
        stored, events = history, [identity.stamped(event) for event in (first, *rest)]
        if events != history.written:  # an export is stored as it came, and need not be judged twice
            stored = History()
            for event in events:
                _in_time(deadline)
                stored.add(event)
        games.append((stored.written, summary_of(stored.entries[-1].game)))
    return games
