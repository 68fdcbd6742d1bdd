"""A game as a fold over its events. Undo, corrections and resuming are all that same fold."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from . import referee, scoring
from .cards import RecordError
from .events import KEYS, Event, Json, Kind, parse_event
from .rulings import Finding, Ruling
from .seating import Status
from .state import Game, Step

AMENDMENTS = (Kind.CORRECT, Kind.UNDO)


def _reseat(game: Game, event: Event) -> Step:
    seating, name = game.seating, event.player or ""
    match event.event:
        case Kind.JOIN:
            seating, finding = seating.joined(name, event.score), Finding.JOINED
        case Kind.SIT_OUT:
            seating, finding = seating.without(name, Status.SITTING_OUT), Finding.SITS_OUT
        case Kind.LEAVE:
            seating, finding = seating.without(name, Status.GONE), Finding.LEFT
        case Kind.RENAME:
            seating, finding = seating.renamed(name, event.name or ""), Finding.RENAMED
        case _:
            seating, finding = seating.reseated(event.players), Finding.RESEATED
    known = game.seating if event.event is Kind.RENAME else seating
    facts = {"player": name and known.name(known.find(name)), "name": event.name}
    return replace(game, seating=seating), Ruling(finding, facts)


_JUDGES: dict[Kind, Callable[[Game, Event], Step]] = {
    Kind.COLOR: referee.name_color,
    Kind.TAKE_BACK: referee.take_back,
    Kind.DRAW: referee.draw,
    Kind.CHALLENGE: referee.challenge,
    Kind.UNO: referee.call_uno,
    Kind.CATCH: referee.catch,
    Kind.OUT: scoring.out,
    Kind.END: scoring.end,
    Kind.NOTE: lambda game, _: (game, Ruling(Finding.NOTED)),
    Kind.NO_SCORE: scoring.no_score,
    **dict.fromkeys((Kind.JOIN, Kind.SIT_OUT, Kind.LEAVE, Kind.RENAME, Kind.SEATS), _reseat),
}


def step(game: Game | None, event: Event | None, number: int) -> Step:
    """Return the game after its event `number`, and the ruling. An event that was undone is None."""
    if event and event.event is Kind.GAME:
        return Game.begun(event), Ruling(Finding.NEW_GAME)
    if game is None:
        raise RecordError('no game has begun; a record starts with {"event": "game", "players": [...]}')
    if event is None or event.event in AMENDMENTS:
        return game, Ruling(Finding.CORRECTED if event and event.event is Kind.CORRECT else Finding.UNDONE)
    if event.event in (Kind.START, Kind.PLAY):
        return (referee.start if event.event is Kind.START else referee.play)(game, event, number)
    return _JUDGES[event.event](game, event)


@dataclass(frozen=True, slots=True)
class Entry:
    number: int  # counted from 1, which is the `game` event
    written: Event
    event: Event | None  # as corrected since; None if undone
    game: Game
    ruling: Ruling
    amendments: tuple[tuple[int, Event], ...] = ()  # the corrections and undos in force, with their numbers

    def to_json(self) -> Json:
        return self.ruling.to_json() | self.game.to_json()


def _amended(written: Event, amendments: tuple[tuple[int, Event], ...]) -> Event | None:
    line = written.to_json()
    for _, amendment in amendments:
        if amendment.set is None:
            return None
        if "card" in amendment.set:  # someone has looked, so the camera's doubt is over
            line |= {"sure": True, "color": None}
        if "guilty" in amendment.set:
            line["hand"] = None
        line |= amendment.set
    event = parse_event(line)
    known = {"event", "at", "id", *KEYS[written.event][1], *(key for keys in KEYS[event.event] for key in keys)}
    if unknown := [key for key, value in line.items() if key not in known and value is not None]:
        raise RecordError(f'"{event.event}" has no key "{unknown[0]}"')
    if event.event is not written.event and {event.event, written.event} != {Kind.START, Kind.PLAY}:
        raise RecordError(f'a "{written.event}" cannot be corrected into a "{event.event}"')
    return event


class History:
    """One game. `consider` changes nothing, so an event can be stored before it is `accept`ed."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.ids: set[str] = set()

    @property
    def game(self) -> Game | None:
        return self.entries[-1].game if self.entries else None

    def add(self, event: Event) -> Entry:
        if event.id in self.ids:
            return replace(self.entries[-1], ruling=Ruling(Finding.REPEATED))
        self.accept(self.consider(event))
        return self.entries[-1]

    def accept(self, entries: list[Entry]) -> None:
        self.entries[entries[0].number - 1 :] = entries
        if entries[-1].written.id:
            self.ids.add(entries[-1].written.id)

    def consider(self, event: Event) -> list[Entry]:
        """Return the entries that the event would rewrite, and last its own."""
        number, rewritten = len(self.entries) + 1, []
        if event.event in AMENDMENTS and self.entries:
            event = replace(event, of=self._aim(event), round=None)
            rewritten = self._rework(event, number)
        game = rewritten[-1].game if rewritten else self.game
        return [*rewritten, Entry(number, event, event, *step(game, event, number))]

    def undoable(self) -> Entry | None:
        """Return the latest entry that an `undo` with no aim would undo."""
        for entry in reversed(self.entries):
            if entry.event and entry.event.event not in (Kind.UNDO, Kind.GAME):
                return entry
        return None

    def scored_rounds(self) -> list[tuple[int, Entry]]:
        """Return each `out` that counted, with the number of its round."""
        counted = [entry for entry in self.entries if entry.ruling.finding in (Finding.WENT_OUT, Finding.WON)]
        return [(int(str(entry.ruling.facts["round"])), entry) for entry in counted]

    def _aim(self, event: Event) -> int:
        if event.of:
            if event.of > len(self.entries):
                raise RecordError(f"this game has no event {event.of} yet")
            return event.of
        if event.round:
            for entry in reversed(self.entries):
                if (
                    entry.ruling.finding in (Finding.WENT_OUT, Finding.WON)
                    and entry.ruling.facts["round"] == event.round
                ):
                    return entry.number
            raise RecordError(f"round {event.round} has not been scored")
        if event.event is Kind.CORRECT:
            raise RecordError('"correct" needs "of" or "round"')
        if latest := self.undoable():
            return latest.number
        raise RecordError("there is nothing to undo")

    def _rework(self, amendment: Event, number: int) -> list[Entry]:
        assert amendment.of
        aim = first = self.entries[amendment.of - 1]
        if aim.written.event in AMENDMENTS:  # undoing one takes it off the event that it amended
            first = self.entries[(aim.written.of or 1) - 1]
            if amendment.set is not None or first.written.event in AMENDMENTS:
                raise RecordError(f"event {aim.number} only amends event {first.number}; aim at that one")
            amendments = tuple(pair for pair in first.amendments if pair[0] != aim.number)
        elif aim.number == 1 and amendment.set is None:
            raise RecordError("the start of a game cannot be undone")
        elif aim.event is None and amendment.set is not None:
            raise RecordError(f"event {aim.number} was undone, so it cannot be corrected")
        else:
            amendments = (*aim.amendments, (number, amendment))
        entries = self.entries[first.number - 1 :]
        entries[0] = replace(first, event=_amended(first.written, amendments), amendments=amendments)
        if aim is not first:
            entries[aim.number - first.number] = replace(aim, event=None)
        game = self.entries[first.number - 2].game if first.number > 1 else None
        for place, entry in enumerate(entries):
            try:
                game, ruling = step(game, entry.event, entry.number)
            except RecordError as error:
                raise RecordError(f"that would spoil event {entry.number}: {error}" if place else str(error)) from None
            entries[place] = Entry(entry.number, entry.written, entry.event, game, ruling, entry.amendments)
        return entries
