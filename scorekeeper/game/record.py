"""Game records as JSON Lines."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from .cards import RecordError
from .events import Event, Json, Kind, parse_event
from .history import Entry, History

MAX_LINE_CHARS = 65_536


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(line := dict(pairs)) < len(pairs):
        keys = [key for key, _ in pairs]
        raise RecordError(f'"{next(key for key in keys if keys.count(key) > 1)}" is given twice')
    return line


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, strict=False)


def _cause(text: str, error: json.JSONDecodeError) -> str:
    if not text.lstrip().startswith("{"):
        return "each line must be one event in {braces}, with no comments, headings or [brackets] around them"
    if text[error.pos : error.pos + 1] in tuple("“”„'"):
        return 'use straight double quotes (")'
    if re.search(r",\s*[]}]|},\s*$", text):
        return "there is a comma too many"
    return "an event must end on the line on which it begins" if error.pos >= len(text) else error.msg


def read_event(text: str) -> Event:
    if len(text) > MAX_LINE_CHARS:
        raise RecordError(f"an event may be {MAX_LINE_CHARS:,} characters long at most")
    try:
        line = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise RecordError(f"not JSON at column {error.colno}: {_cause(text, error)}") from None
    except RecordError:
        raise
    except (RecursionError, ValueError):
        raise RecordError("not an event: it is nested too deeply or holds too long a number") from None
    return parse_event(line)


def write(events: Iterable[Event]) -> str:
    return "".join(json.dumps(event.to_json(), ensure_ascii=False) + "\n" for event in events)


def replay(file: IO[bytes]) -> Iterator[tuple[History, Entry]]:
    """Judge a record line by line, and yield each entry with the game that it belongs to."""
    text, history, number = io.TextIOWrapper(file, "utf-8-sig"), History(), 0
    try:
        while line := text.readline(MAX_LINE_CHARS + 1):
            number += 1
            # Records joined end to end carry a byte order mark in the middle.
            if line := line.lstrip("\ufeff").strip() if len(line) <= MAX_LINE_CHARS else line:
                event = read_event(line)
                if event.event is Kind.GAME:
                    history = History()
                yield history, history.add(event)
    except RecordError as error:
        raise RecordError(f"line {number}: {error}") from None
    except UnicodeDecodeError as error:
        number += 1 + error.object.count(b"\n", 0, error.start)
        raise RecordError(f"line {number}: not UTF-8 text; save the file as UTF-8") from None
