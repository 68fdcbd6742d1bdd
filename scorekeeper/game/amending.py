"""What an event says once its corrections and undos are taken into account."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from ..language import say
from .cards import RecordError
from .events import Event, Json, Kind
from .parsing import KEYS, parse_event

Numbered = tuple[int, Event]


def struck_out(amendments: Sequence[Numbered]) -> set[int]:
    """Return the numbers of the events that are undone. An undo that is itself undone strikes nothing."""
    struck: set[int] = set()
    for number, amendment in reversed(amendments):
        if amendment.event is Kind.UNDO and number not in struck and amendment.of:
            struck.add(amendment.of)
    return struck


def corrections(amendments: Sequence[Numbered]) -> list[Numbered]:
    struck = struck_out(amendments)
    return [(number, event) for number, event in amendments if event.event is Kind.CORRECT and number not in struck]


def _known_player(written: Event, line: Json) -> Json:
    """Return what changes when the family says who it was. A missed or unsure card stays as doubtful as it was."""
    if not (written.event in (Kind.PLAY, Kind.DRAW) and (line.get("camera") or line.get("guess"))):
        return {}
    unclear = line.get("gap") or line.get("sure") is False
    known: Json = {"guess": False, "doubts": line.get("doubts") if unclear else []}
    return known | {"told": True} if written.event is Kind.PLAY else known


def corrected(written: Event, corrections: Iterable[Event]) -> Event:
    line = written.to_json()
    for correction in corrections:
        given = correction.set or {}
        if "card" in given:  # someone has looked, so the camera's doubt is over
            line |= {"sure": True, "color": None, "count": None}
        if given.get("player") and "camera" not in given:  # with `camera`, 0.1.0 meant that it was still a guess
            line |= _known_player(written, line)
        if "guilty" in given:
            line["hand"] = None
        if "edition" in given:
            line["worth"] = None
        if written.event is Kind.OUT and given.keys() & {"player", "left", "knocked_out"}:
            line["gains"] = None
        line |= given
    event = parse_event(line)
    known = {"event", "at", "id", *KEYS[written.event][1], *(key for keys in KEYS[event.event] for key in keys)}
    if unknown := [key for key, value in line.items() if key not in known and value is not None]:
        raise RecordError(say('"{event}" has no key "{key}"', event=event.event, key=unknown[0]))
    if event.event is not written.event and {event.event, written.event} != {Kind.START, Kind.PLAY}:
        raise RecordError(
            say('a "{event}" cannot be corrected into a "{other}"', event=written.event, other=event.event)
        )
    if event.under != written.under:
        raise RecordError(say("a card cannot be moved; undo it, and put it in again at the right place"))
    return replace(event, round=event.round or written.round)


def renamed(out: Event, new_name: Callable[[str, str], str]) -> Event:
    """Return an `out` with each name replaced. `new_name` is given the key that holds it, and the name."""
    left = out.left
    if isinstance(left, Mapping):
        left = {new_name("left", name): held for name, held in left.items()}
    gains = out.gains and {new_name("gains", name): points for name, points in out.gains.items()}
    knocked_out = out.knocked_out and tuple(new_name("knocked_out", name) for name in out.knocked_out)
    return replace(out, player=new_name("player", out.player or ""), left=left, knocked_out=knocked_out, gains=gains)
