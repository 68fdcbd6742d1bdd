"""Reads and writes game records, which are files of JSON Lines with one event on each line.

A file may hold many games, and people may have typed it, so every error names its line and its likely cause. Lines are
judged as they are read. The exception is a game that looks like an export of format 1, which has to be read whole
before `format1` can upgrade it.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, Any

from ..language import error_message, say
from . import format1
from .cards import RecordError
from .events import Event, Json, Kind
from .history import Entry, History
from .parsing import parse_event

MAX_LINE_CHARS = 65_536
_BYTE_ORDER_MARK = "\ufeff"
_WRONG_QUOTES = ("“", "”", "„", "'")
_TRAILING_COMMA = re.compile(r",\s*[]}]|},\s*$")

_ParsedLine = tuple[int, Event]  # the number of a line, and its event
_UpgradedLine = tuple[int, list[Event]]  # the number of a line, and the events that it stands for in today's format


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> Json:
    json_object = dict(pairs)
    if len(json_object) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(key for key in keys if keys.count(key) > 1)
        raise RecordError(say('"{key}" is given twice', key=repeated))
    return json_object


_DECODER = json.JSONDecoder(object_pairs_hook=_refuse_repeated_keys, strict=False)


def _explain_json_error(text: str, error: json.JSONDecodeError) -> str:
    if not text.lstrip().startswith("{"):
        return say("each line must be one event in {{braces}}, with no comments, headings or [brackets] around them")
    if text.startswith(_WRONG_QUOTES, error.pos):
        return say('use straight double quotes (")')
    if _TRAILING_COMMA.search(text):
        return say("there is a comma too many")
    if error.pos >= len(text):
        return say("an event must end on the line on which it begins")
    return error.msg


def read_event(text: str) -> Event:
    """Return the event that one line of JSON describes, or raise `RecordError`."""
    if len(text) > MAX_LINE_CHARS:
        raise RecordError(say("an event may be {most:,} characters long at most", most=MAX_LINE_CHARS))
    try:
        line = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = _explain_json_error(text, error)
        raise RecordError(say("not JSON at column {column}: {cause}", column=error.colno, cause=cause)) from None
    except RecordError:  # it is a ValueError too, and has a better message than the one below
        raise
    except (RecursionError, ValueError):
        raise RecordError(say("not an event: it is nested too deeply or holds too long a number")) from None
    return parse_event(line)


def write(events: Iterable[Event]) -> str:
    """Return the text of a record."""
    return "".join(json.dumps(event.to_json(), ensure_ascii=False) + "\n" for event in events)


def _error_on_line(number: int, error: RecordError) -> RecordError:
    return RecordError(say("line {number}: {error}", number=number, error=error_message(error)))


def _read_lines(file: IO[bytes]) -> Iterator[_ParsedLine]:
    text = io.TextIOWrapper(file, "utf-8-sig")
    number = 0
    try:
        while line := text.readline(MAX_LINE_CHARS + 1):
            number += 1
            if len(line) <= MAX_LINE_CHARS:  # a longer line is left as it is, so that `read_event` refuses it
                line = line.lstrip(_BYTE_ORDER_MARK).strip()  # records joined end to end have a mark in the middle
            if line:
                yield number, read_event(line)
    except RecordError as error:
        raise _error_on_line(number, error) from None
    except UnicodeDecodeError as error:  # the file is decoded in blocks, so the bad byte may be some lines ahead
        number += 1 + error.object.count(b"\n", 0, error.start)
        raise RecordError(say("line {number}: not UTF-8 text; save the file as UTF-8", number=number)) from None


def _leave_unchanged(lines: list[_ParsedLine]) -> Iterator[_UpgradedLine]:
    return ((number, [event]) for number, event in lines)


def _upgrade_game(lines: list[_ParsedLine]) -> Iterator[_UpgradedLine]:
    """Yield the lines of one game of format 1. Any events that the upgrade adds go with the last line."""
    if not lines:
        return
    try:
        events = format1.upgrade([event for _, event in lines])
    except RecordError:  # so it is no export after all, and replaying it will say which line is wrong
        yield from _leave_unchanged(lines)
        return
    *earlier_numbers, last_number = [number for number, _ in lines]
    for number, event in zip(earlier_numbers, events, strict=False):
        yield number, [event]
    yield last_number, events[len(earlier_numbers) :]


def _upgrade_old_games(lines: Iterator[_ParsedLine]) -> Iterator[_UpgradedLine]:
    """Pass the lines on, but hold back those of a game for as long as it could be an export of format 1."""
    held_back: list[_ParsedLine] = []
    try:
        for number, event in lines:
            begins_a_game = event.kind is Kind.GAME
            if begins_a_game:
                yield from _upgrade_game(held_back)
                held_back = []
            if (begins_a_game or held_back) and format1.could_be_exported(event):
                held_back.append((number, event))
            else:
                yield from _leave_unchanged([*held_back, (number, event)])
                held_back = []
    except RecordError:  # the lines before a bad one are still judged
        yield from _leave_unchanged(held_back)
        raise
    yield from _upgrade_game(held_back)


def replay(file: IO[bytes]) -> Iterator[tuple[History, Entry]]:
    """Judge a record line by line, and yield each entry with the history that it belongs to."""
    history = History()
    for number, events in _upgrade_old_games(_read_lines(file)):
        if events[0].kind is Kind.GAME:
            history = History()
        try:
            entries = [history.add(event) for event in events]
        except RecordError as error:
            raise _error_on_line(number, error) from None
        yield history, replace(entries[0], game=entries[-1].game)
