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
        if amendment.kind is Kind.UNDO and number not in struck and amendment.amendment.target:
            struck.add(amendment.amendment.target)
    return struck


def corrections(amendments: Sequence[Numbered]) -> list[Numbered]:
    struck = struck_out(amendments)
    return [(number, event) for number, event in amendments if event.kind is Kind.CORRECT and number not in struck]


def _known_player(written: Event, line: Json) -> Json:
    """Return what changes when the family says who it was. A missed or unsure card stays as doubtful as it was."""
    if not (written.kind in (Kind.PLAY, Kind.DRAW) and (line.get("camera") or line.get("guess"))):
        return {}
    unclear = line.get("gap") or line.get("sure") is False
    known: Json = {"guess": False, "doubts": line.get("doubts") if unclear else []}
    return known | {"told": True} if written.kind is Kind.PLAY else known


def corrected(written: Event, corrections: Iterable[Event]) -> Event:
    line = written.to_json()
    for correction in corrections:
        given = correction.amendment.changes or {}
        if "card" in given:  # someone has looked, so the camera's doubt is over
            line |= {"sure": True, "color": None, "count": None}
        if given.get("player") and "camera" not in given:  # with `camera`, 0.1.0 meant that it was still a guess
            line |= _known_player(written, line)
        if "guilty" in given:
            line["hand"] = None
        if "edition" in given:
            line["worth"] = None
        if written.kind is Kind.OUT and given.keys() & {"player", "left", "knocked_out"}:
            line["gains"] = None
        line |= given
    event = parse_event(line)
    known = {"event", "at", "id", *KEYS[written.kind][1], *(key for keys in KEYS[event.kind] for key in keys)}
    if unknown := [key for key, value in line.items() if key not in known and value is not None]:
        raise RecordError(say('"{event}" has no key "{key}"', event=event.kind, key=unknown[0]))
    if event.kind is not written.kind and {event.kind, written.kind} != {Kind.START, Kind.PLAY}:
        raise RecordError(say('a "{event}" cannot be corrected into a "{other}"', event=written.kind, other=event.kind))
    if event.under != written.under:
        raise RecordError(say("a card cannot be moved; undo it, and put it in again at the right place"))
    return replace(event, round=event.round or written.round)


def renamed(out: Event, new_name: Callable[[str, str], str]) -> Event:
    """Return an `out` with each name replaced. `new_name` is given the key that holds it, and the name."""
    left = out.result.left
    if isinstance(left, Mapping):
        left = {new_name("left", name): held for name, held in left.items()}
    gains = out.result.gains and {new_name("gains", name): points for name, points in out.result.gains.items()}
    knocked_out = out.result.knocked_out and tuple(new_name("knocked_out", name) for name in out.result.knocked_out)
    out = replace(out, player=new_name("player", out.player or ""))
    return out.with_result(left=left, knocked_out=knocked_out, gains=gains)
