"""Game records as JSON Lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, Any

from ..language import say, why
from . import format1
from .cards import RecordError
from .events import Event, Json, Kind
from .history import Entry, History
from .parsing import parse_event

MAX_LINE_CHARS = 65_536


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(line := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise RecordError(say('"{key}" is given twice', key=next(key for key in keys if keys.count(key) > 1)))
    return line


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, strict=False)


def _cause(text: str, error: json.JSONDecodeError) -> str:
    if not text.lstrip().startswith("{"):
        return say("each line must be one event in {{braces}}, with no comments, headings or [brackets] around them")
    if text[error.pos : error.pos + 1] in tuple("“”„'"):
        return say('use straight double quotes (")')
    if re.search(r",\s*[]}]|},\s*$", text):
        return say("there is a comma too many")
    return say("an event must end on the line on which it begins") if error.pos >= len(text) else error.msg


def read_event(text: str) -> Event:
    if len(text) > MAX_LINE_CHARS:
        raise RecordError(say("an event may be {most:,} characters long at most", most=MAX_LINE_CHARS))
    try:
        line = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise RecordError(
            say("not JSON at column {column}: {cause}", column=error.colno, cause=_cause(text, error))
        ) from None
    except RecordError:
        raise
    except (RecursionError, ValueError):
        raise RecordError(say("not an event: it is nested too deeply or holds too long a number")) from None
    return parse_event(line)


def write(events: Iterable[Event]) -> str:
    return "".join(json.dumps(event.to_json(), ensure_ascii=False) + "\n" for event in events)


def _lines(file: IO[bytes]) -> Iterator[tuple[int, Event]]:
    text, number = io.TextIOWrapper(file, "utf-8-sig"), 0
    try:
        while line := text.readline(MAX_LINE_CHARS + 1):
            number += 1
            # Records joined end to end carry a byte order mark in the middle.
            if line := line.lstrip("\ufeff").strip() if len(line) <= MAX_LINE_CHARS else line:
                yield number, read_event(line)
    except RecordError as error:
        raise RecordError(say("line {number}: {error}", number=number, error=why(error))) from None
    except UnicodeDecodeError as error:
        number += 1 + error.object.count(b"\n", 0, error.start)
        raise RecordError(say("line {number}: not UTF-8 text; save the file as UTF-8", number=number)) from None


def _as_they_are(lines: list[tuple[int, Event]]) -> Iterator[tuple[int, list[Event]]]:
    return ((number, [event]) for number, event in lines)


def _upgraded(game: list[tuple[int, Event]]) -> Iterator[tuple[int, list[Event]]]:
    try:
        events = format1.upgraded([event for _, event in game]) if game else []
    except RecordError:  # so it is no export after all, and what is wrong with it will be said with its line
        yield from _as_they_are(game)
        return
    for place, (number, _) in enumerate(game, 1):
        yield number, events[place - 1 : place if place < len(game) else None]


def _in_this_format(lines: Iterator[tuple[int, Event]]) -> Iterator[tuple[int, list[Event]]]:
    """Yield each line's number and the events that it stands for. A game exported in format 1 is read whole first."""
    held: list[tuple[int, Event]] = []
    try:
        for number, event in lines:
            if event.kind is Kind.GAME:
                yield from _upgraded(held)
                held = []
            if (held or event.kind is Kind.GAME) and format1.could_be_exported(event):
                held.append((number, event))
            else:
                yield from _as_they_are([*held, (number, event)])
                held = []
    except RecordError:
        yield from _as_they_are(held)
        raise
    yield from _upgraded(held)


def replay(file: IO[bytes]) -> Iterator[tuple[History, Entry]]:
    """Judge a record line by line, and yield each entry with the game that it belongs to."""
    history = History()
    for number, events in _in_this_format(_lines(file)):
        if events[0].kind is Kind.GAME:
            history = History()
        try:
            entries = [history.add(event) for event in events]
        except RecordError as error:
            raise RecordError(say("line {number}: {error}", number=number, error=why(error))) from None
        yield history, replace(entries[0], game=entries[-1].game)
