"""Reading an event from what people type."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..language import say, say_as, why
from .cards import ALL_COLORS, Card, RecordError, parse_card, parse_symbol
from .decks import DECKS
from .events import (
    FORMAT,
    MAX_CARDS,
    MAX_HAND_SIZE,
    MAX_NAME_CHARS,
    MAX_NUMBER,
    MAX_TEXT_CHARS,
    MAX_TEXTS,
    RECORD_KEYS,
    Event,
    Json,
    Kind,
    Leftovers,
    name_key,
)
from .options import HouseRule, Scoring
from .rules import MAX_PLAYERS, MIN_PLAYERS

Word = TypeVar("Word", bound=str)


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise RecordError(say("it must be text"))
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())
    if not text.isprintable() and any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise RecordError(say("it holds a control character"))
    if len(text) > MAX_TEXT_CHARS:
        raise RecordError(say("it is longer than {most} characters", most=MAX_TEXT_CHARS))
    return text


def _texts(value: Any) -> tuple[str, ...]:
    """Sentences hold commas, so one text is split at its lines only."""
    texts = tuple(filter(None, map(_text, value.splitlines() if isinstance(value, str) else _list(value))))
    if len(texts) > MAX_TEXTS:
        raise RecordError(say("it lists more than {most} things", most=MAX_TEXTS))
    return texts


def _bare(word: str) -> str:
    return re.sub(r"[\W_]", "", name_key(word)).replace("colour", "color")


def _one_of(what: str, choices: Iterable[Word], **aliases: Word) -> Callable[[Any], Word]:
    offered = list(choices)
    known = {_bare(choice): choice for choice in offered} | aliases

    def read(value: Any) -> Word:
        word = value if isinstance(value, str) and value in known else _bare(_text(value))
        if word not in known:
            raise RecordError(
                say(
                    'unknown {what} "{value}"; choose from {choices}',
                    what=what,
                    value=_text(value),
                    choices=", ".join(offered),
                )
            )
        return known[word]

    return read


def _number(value: Any, least: int = 0, most: int = MAX_NUMBER) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[+\N{MINUS SIGN}-]?\d{1,12}\s*", value):
        value = int(value.replace("\N{MINUS SIGN}", "-"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise RecordError(say("it must be a whole number"))
    if not least <= value <= most:
        if value < 0 <= least:
            raise RecordError(say("{value} is negative", value=value))
        raise RecordError(say("it must be from {least:,} to {most:,}", least=least, most=most))
    return value


def _count(value: Any) -> int:
    return _number(value, least=1)


def _signed(value: Any) -> int:
    return _number(value, least=-MAX_NUMBER)


def _format(value: Any) -> int:
    if _count(value) > FORMAT:
        raise RecordError(say("it was written by a newer uno; update uno"))
    return _count(value)


def _flag(value: Any) -> bool:
    word = str(value).strip().casefold()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise RecordError(say("it must be true or false"))
    return word in ("true", "yes", "1")


def _list(value: Any) -> list[Any]:
    items = [item for item in value.split(",") if item.strip()] if isinstance(value, str) else value
    if not isinstance(items, list):
        raise RecordError(say("it must be a list"))
    if len(items) > MAX_CARDS:
        raise RecordError(say("it lists more than {most} things", most=MAX_CARDS))
    return items


def _object(value: Any) -> Json:
    if not isinstance(value, dict):
        raise RecordError(say("it must be an object in {{braces}}"))
    return value


def parse_name(value: Any) -> str:
    name = _text(value)
    if not 0 < len(name) <= MAX_NAME_CHARS:
        raise RecordError(say("a name needs 1 to {most} characters", most=MAX_NAME_CHARS))
    return name


def _names(values: Iterable[Any]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(parse_name, values):
        if name_key(name) in names:
            raise RecordError(say('two players are called "{name}"', name=name))
        names[name_key(name)] = name
    return tuple(names.values())


def _players(value: Any) -> tuple[str, ...]:
    names = _names(_list(value))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise RecordError(
            say(
                "a game needs {least} to {most} players, not {count}",
                least=MIN_PLAYERS,
                most=MAX_PLAYERS,
                count=len(names),
            )
        )
    return names


def _card(value: Any) -> Card:
    return parse_card(_text(value))


def _cards(value: Any) -> tuple[Card, ...]:
    return tuple(map(_card, _list(value)))


def _leftovers(value: Any) -> Leftovers:
    if isinstance(value, str) and re.fullmatch(r"\s*\+\s*[24]\s*", value):
        return _cards(value)  # a draw card, not a signed number
    if isinstance(value, list):
        return tuple(_card(item) if isinstance(item, str) else _number(item) for item in _list(value))
    return _cards(value) if isinstance(value, str) and not re.fullmatch(r"[\s\d.,+-]+", value) else _number(value)


def _left(value: Any) -> Mapping[str, Leftovers] | Leftovers:
    if isinstance(value, dict):
        return dict(zip(_names(value), map(_leftovers, value.values()), strict=True))
    return _leftovers(value)


def _values(value: Any) -> Mapping[str, int]:
    return {parse_symbol(_text(kind)): _number(points) for kind, points in _object(value).items()}


def _special(value: Any) -> Mapping[str, str]:
    given = _keys(_object(value))
    texts = {key: text for key in ("name", "text") if given.get(key) is not None and (text := _text(given[key]))}
    if given and not given.keys() & {"name", "text"}:
        raise RecordError(say('it needs a "name" or a "text"'))
    return texts | {"name": parse_name(texts["name"])} if "name" in texts else texts


def _picture(value: Any) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", name := _text(value)):
        raise RecordError(say("it is not the name of a stored picture"))
    return name


_kind = _one_of(say_as("noun", "event"), Kind, newgame=Kind.GAME, caught=Kind.CATCH, drew=Kind.DRAW)
_house_rule = _one_of(
    say_as("noun", "rule"), HouseRule, **{"70": HouseRule.SEVEN_O, "7o": HouseRule.SEVEN_O, "seven0": HouseRule.SEVEN_O}
)
_READERS: dict[str, Callable[[Any], Any]] = {
    "players": _players,
    "edition": _one_of(say_as("noun", "edition"), DECKS),
    "rules": lambda value: tuple(dict.fromkeys(map(_house_rule, _list(value)))),
    "scoring": _one_of(say_as("noun", "scoring"), Scoring),
    "hand_size": lambda value: _number(value, 1, MAX_HAND_SIZE),
    "uno_penalty": lambda value: _number(value, 0, MAX_HAND_SIZE),
    "gains": lambda value: dict(zip(_names(_object(value)), map(_signed, value.values()), strict=True)),
    "count": lambda value: _number(value, 0, MAX_CARDS),
    "format": _format,
    "card": _card,
    "color": _one_of(say_as("noun", "colour"), ALL_COLORS),
    "hand": _cards,
    "left": _left,
    "score": _number,
    "set": lambda value: _keys(_object(value)),
    "picture": _picture,
    "special": _special,
    **dict.fromkeys(("points", "worth"), _values),
    **dict.fromkeys(("winners", "doubts", "knocked_out"), lambda value: _names(_list(value))),
    **dict.fromkeys(("own_rules", "blanks"), _texts),
    **dict.fromkeys(("player", "dealer", "swap", "name", "replaces"), parse_name),
    **dict.fromkeys(("turns", "camera", "sure", "gap", "allowed", "guilty"), _flag),
    **dict.fromkeys(("guess", "told", "untaken", "stacked"), _flag),
    **dict.fromkeys(("target", "round", "of", "under"), _count),
    **dict.fromkeys(("text", "identity", "taught", "at", "id"), _text),
}
_ADJUST_READERS = {**_READERS, "points": _signed}
_OWN_WORDS = ("own_rules", "blanks", "special")
_CHANGEABLE = ("rules", "target", "turns", "points", "hand_size", "uno_penalty", *_OWN_WORDS, "taught", "dealer")
_BY_CAMERA = ("camera", "guess", "doubts")
_SEEN = (*_BY_CAMERA, "sure", "gap", "allowed", "picture")
KEYS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {  # required, optional
    Kind.GAME: (("players",), ("edition", "scoring", *_CHANGEABLE, "worth", "format", "identity")),
    Kind.START: (("card",), ("color", "dealer", *_SEEN)),
    Kind.PLAY: (("card",), ("player", "color", "swap", "count", "under", "told", "untaken", "stacked", *_SEEN)),
    Kind.TURN_UP: (("card",), ("color", "camera", "sure", "picture")),
    Kind.COLOR: (("color",), ()),
    Kind.TAKE_BACK: ((), ("camera",)),
    Kind.DRAW: ((), ("player", "count", "under", *_BY_CAMERA)),
    Kind.HOLDS: (("player",), ("count",)),
    Kind.CHALLENGE: ((), ("hand", "guilty", "color", "player")),
    Kind.UNO: (("player",), ()),
    Kind.CATCH: (("player",), ()),
    Kind.OUT: (("player",), ("left", "round", "knocked_out", "gains")),
    Kind.END: ((), ("camera",)),
    Kind.NO_SCORE: (("round",), ()),
    Kind.JOIN: (("player",), ("score", "replaces", "gains")),
    Kind.SIT_OUT: (("player",), ()),
    Kind.LEAVE: (("player",), ()),
    Kind.RENAME: (("player", "name"), ()),
    Kind.SEATS: (("players",), ()),
    Kind.CHANGE: ((), _CHANGEABLE),
    Kind.ADJUST: (("player", "points"), ("text",)),
    Kind.FINISH: ((), ("winners",)),
    Kind.NOTE: ((), ("text",)),
    Kind.CORRECT: (("set",), ("of", "round")),
    Kind.UNDO: ((), ("of", "round")),
}
_KEY_NAMES = {_bare(key): key for key in ("event", *RECORD_KEYS)}


def _key_name(typed: str) -> str:
    if typed == "event" or typed in RECORD_KEYS:
        return typed
    return _KEY_NAMES.get(_bare(typed), _bare(typed))


def _keys(line: Json) -> Json:
    tidy = {_key_name(key): value for key, value in line.items()}
    if len(tidy) < len(line):
        raise RecordError(say("a key is given twice"))
    return tidy


def parse_event(line: Any) -> Event:
    if not isinstance(line, dict) or "event" not in (given := _keys(line)):
        raise RecordError(say('an event is an object such as {{"event": "play", "card": "red 5"}}'))
    kind = _kind(given.pop("event"))
    required, optional = KEYS[kind]
    known = (*required, *optional, "at", "id")
    values: Json = {}
    readers = _ADJUST_READERS if kind is Kind.ADJUST else _READERS
    if kind is Kind.CHANGE and (fixed := given.keys() & {"edition", "scoring", "players"}):
        raise RecordError(say('"{key}" cannot change during a game', key=min(fixed)))
    for key, value in given.items():
        if key not in known:
            # Other programs may add keys of their own, but a slip of the pen must not pass for one.
            if near := difflib.get_close_matches(key[:MAX_NAME_CHARS], known, 1, 0.75):
                raise RecordError(
                    say('"{kind}" has no key "{key}"; did you mean "{near}"?', kind=kind, key=key, near=near[0])
                )
        elif value is not None and value != "":
            try:
                values[key] = readers[key](value)
            except RecordError as error:
                raise RecordError(say('"{key}": {error}', key=key, error=why(error))) from None
    if missing := [key for key in required if key not in values]:
        raise RecordError(say('"{kind}" needs "{key}"', kind=kind, key=missing[0]))
    event = Event.from_record_keys(kind, values)
    if kind is Kind.CHALLENGE and (event.challenge.hand is None) == (event.challenge.guilty is None):
        raise RecordError(say('"challenge" needs either "hand" or "guilty"'))
    if event.card and event.card.color and event.color not in (None, event.card.color):
        raise RecordError(
            say(
                "only a wild names a colour, and {card} is not {color}",
                card=event.card.title,
                color=ALL_COLORS[event.color or ""].title,
            )
        )
    if event.amendment.changes is not None and "hand" in event.amendment.changes:
        raise RecordError(say('a hand is never kept; correct a challenge with "guilty"'))
    return event
