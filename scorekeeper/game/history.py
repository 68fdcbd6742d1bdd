"""A game as a fold over its events. Undo, corrections and resuming are all that same fold.

Amending a card or a seat rewrites the past, and all that follows is judged again. Amending points rewrites
nothing: it is a step of its own, which changes that line of the sheet, so later rounds keep their dealers and players.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..language import listed, say
from . import amending, changes, scoring
from .cards import RecordError
from .events import Event, Json, Kind
from .rulings import Finding, Ruling, Verdict
from .seating import Seating
from .state import Game, Step
from .steps import step

AMENDMENTS = (Kind.CORRECT, Kind.UNDO)
ON_THE_SHEET = (Kind.OUT, Kind.ADJUST)
ABOUT_THE_TOP_CARD = (Kind.TAKE_BACK, Kind.TURN_UP, Kind.COLOR, Kind.CHALLENGE)
MAX_DEPTH = 100  # of missed cards, each put in beneath the last


@dataclass(frozen=True, slots=True)
class Entry:
    number: int  # counted from 1, which is the `game` event
    written: Event
    event: Event | None  # as corrected since; None if undone
    game: Game
    ruling: Ruling
    round: int = 1  # the one being played
    top: int = 0  # the event of the card that was on top when this was written
    root: int = 0  # of an amendment: the event that it changes in the end
    removes: bool = False  # an undo that picked its aim, and is no mere step back
    reopens: bool = False  # an undo of a round's score, made before anything else had happened
    amendments: tuple[int, ...] = ()  # all whose root this is
    beneath: tuple[int, ...] = ()  # missed cards that were put in under this one

    def to_json(self) -> Json:
        return self.ruling.to_json() | self.game.to_json()


class History:
    """One game. `consider` changes nothing, so an event can be stored before it is `accept`ed."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.ids: set[str] = set()

    @classmethod
    def of(cls, events: Iterable[Event]) -> "History":
        history = cls()
        for event in events:
            history.add(event)
        return history

    def __getitem__(self, number: int) -> Entry:
        if not 0 < number <= len(self.entries):
            raise RecordError(say("this game has no event {number} yet", number=number))
        return self.entries[number - 1]

    @property
    def game(self) -> Game | None:
        return self.entries[-1].game if self.entries else None

    @property
    def written(self) -> list[Event]:
        return [entry.written for entry in self.entries]

    def add(self, event: Event) -> Entry:
        if event.stamp.id in self.ids:
            return replace(self.entries[-1], ruling=Ruling(Finding.REPEATED))
        self.accept(self.consider(event))
        return self.entries[-1]

    def accept(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.entries[entry.number - 1 : entry.number] = [entry]
        if entries[-1].written.stamp.id:
            self.ids.add(entries[-1].written.stamp.id)

    def consider(self, event: Event) -> list[Entry]:
        """Return the entries that the event would rewrite, and last its own."""
        game = self.game
        if game is None:
            if event.kind is not Kind.GAME:
                raise RecordError(say('no game has begun; a record starts with {{"event": "game", "players": [...]}}'))
            return [Entry(1, event, event, *_begun(event))]
        if event.kind is Kind.OUT and not event.round:
            event = replace(event, round=game.round_number)
        top = game.round.last_play.event_number if game.round else 0
        entry = Entry(len(self.entries) + 1, event, event, game, Ruling(Finding.NOTED), game.round_number, top)
        return _Draft(self, self._aimed(entry) if event.kind in AMENDMENTS else entry).worked_out()

    def undoable(self) -> Entry | None:
        """Return the entry that an `undo` with no aim would undo."""
        for entry in reversed(self.entries):
            if entry.event and entry.number > 1 and (entry.event.kind is not Kind.UNDO or entry.removes):
                return entry
        return None

    def in_pile_order(self, entry: Entry) -> Iterator[Entry]:
        """Yield the missed cards that were put in under an entry, and then that."""
        for number in entry.beneath:
            yield from self.in_pile_order(self[number])
        yield entry

    def _aim(self, event: Event) -> Entry:
        if event.amendment.target:
            return self[event.amendment.target]
        if event.round:
            past = self.entries[-1].game.sheet.round(event.round)
            if not (past and past.score):
                raise RecordError(say("round {round} has not been scored", round=event.round))
            return self[past.score.event]
        if event.kind is Kind.CORRECT:
            raise RecordError(say('"correct" needs "of" or "round"'))
        if latest := self.undoable():
            return latest
        raise RecordError(say("there is nothing to undo"))

    def _aimed(self, entry: Entry) -> Entry:
        """Return an amendment's entry, with what it is aimed at settled for good."""
        aim, undoes = self._aim(entry.written), entry.written.kind is Kind.UNDO
        if undoes and aim.number == 1:
            raise RecordError(say("the start of a game cannot be undone"))
        if not undoes and aim.root:
            raise RecordError(say("a correction or an undo cannot be corrected, but it can be undone"))
        if not undoes and aim.event is None:
            raise RecordError(say("that has been undone; restore it before you change it"))
        event = entry.written.with_amendment(target=aim.number)
        since = (self[number].event for number in range(aim.number + 1, entry.number))
        reopens = (
            undoes
            and (aim.written.kind, aim.written.round) == (Kind.OUT, aim.round)
            and all(later is None or later.kind in (*AMENDMENTS, Kind.NOTE) for later in since)
        )
        removes = undoes and (event.round is not None or aim is not self.undoable())
        return replace(entry, written=event, event=event, root=aim.root or aim.number, removes=removes, reopens=reopens)


def _begun(event: Event) -> Step:
    game = Game.begun(event)
    return game, Ruling(Finding.NEW_GAME, {"count": game.rules.hand_size})


class _Draft(History):
    """A history with one more entry, which keeps what that changes to itself."""

    def __init__(self, history: History, new: Entry) -> None:
        self._history, self._new = history, new
        self._changed = {new.number: new}

    def __getitem__(self, number: int) -> Entry:
        return self._changed.get(number) or self._history[number]

    def _put(self, entry: Entry) -> None:
        self._changed[entry.number] = entry

    def worked_out(self) -> list[Entry]:
        new, first = self._new, self._new
        if new.root:
            first = self._amend(self[new.root])
        elif new.written.under:
            first = self._slip_under(self._history[new.written.under])
        first = self._outermost(first)
        game = self[max(1, first.number - 1)].game
        for number in range(first.number, new.number + 1):
            game = self._fold(game, self[number], asked=number in (new.number, new.root))
        if game.standing.winners and game.standing.winners != new.game.standing.winners:
            ruling = self[new.number].ruling
            won = replace(ruling, finding=Finding.WON, facts={**ruling.facts, "winners": listed(game.winners)})
            self._put(replace(self[new.number], ruling=won))
        return [self._changed[number] for number in sorted(self._changed)]

    def _amendments(self, root: Entry, until: int) -> list[amending.Numbered]:
        return [(number, self[number].written) for number in root.amendments if number <= until]

    def _amend(self, root: Entry) -> Entry:
        """Settle what the event now says, and return the first entry to be judged again."""
        root = replace(root, amendments=(*root.amendments, self._new.number))
        amendments = self._amendments(root, self._new.number)
        struck = amending.struck_out(amendments)
        for number, amendment in amendments:
            self._put(replace(self[number], event=None if number in struck else amendment))
        event = amending.corrected(root.written, (one for _, one in amending.corrections(amendments)))
        self._put(replace(root, event=None if root.number in struck else event))
        return self._new if root.written.kind in ON_THE_SHEET else root

    def _slip_under(self, host: Entry) -> Entry:
        if not host.event or host.event.kind is not Kind.PLAY:
            raise RecordError(say("a missed card can only go under a card that was played"))
        self._put(replace(host, beneath=(*host.beneath, self._new.number)))
        return host

    def _outermost(self, entry: Entry) -> Entry:
        """Return the entry at whose place this one is judged."""
        for _ in range(MAX_DEPTH):
            if not entry.written.under:
                return entry
            entry = self[entry.written.under]
        raise RecordError(say("{most} missed cards lie there already", most=MAX_DEPTH))

    def _fold(self, game: Game, entry: Entry, asked: bool) -> Game:
        if entry.written.under:  # it was judged at its place, and its own line changes nothing more
            self._put(replace(entry, game=game))
            return game
        for one in self.in_pile_order(entry):
            round_ = game.round_number
            try:
                game, ruling = self._judge(game, one)
            except RecordError as error:
                if asked or one.number == self._new.number:
                    raise
                if one.event:
                    raise RecordError(
                        say("that cannot be changed now, because round {round} depends on it", round=round_)
                    ) from error
                ruling = Ruling(Finding.UNDONE)  # a score that has been removed since holds nothing up
                game = scoring.end(game, one.written)[0] if one.written.round == round_ and not one.root else game
            self._put(replace(one, game=game, ruling=ruling, round=round_))
        return game

    def _judge(self, game: Game, entry: Entry) -> Step:
        written, event = entry.written, entry.event
        if entry.root:
            ruling = Ruling(Finding.CORRECTED if written.kind is Kind.CORRECT else Finding.UNDONE)
            root = self[entry.root]
            if root.written.kind is Kind.ADJUST:
                event = self._score_at(entry, game.seating)
                return changes.readjusted(game, root.number, event, root.game.seating), ruling
            if root.written.kind is not Kind.OUT:
                return game, ruling
            game, queries = scoring.rescored(game, entry.root, self._score_at(entry, game.seating))
            game = scoring.reopened(game, root.round) if entry.reopens else game
            return game, replace(ruling, queries=queries)
        if written.kind in ON_THE_SHEET:
            return step(game, written, entry.number)
        if event is None:
            return game, Ruling(Finding.UNDONE)
        if event.kind is Kind.GAME:
            return _begun(event)
        if event.kind in ABOUT_THE_TOP_CARD and entry.top != (game.round.last_play.event_number if game.round else 0):
            return game, Ruling(Finding.LAPSED)
        if event.evidence.gap and any((missed := self[number].event) and missed.card for number in entry.beneath):
            explained = step(game, event.with_evidence(gap=False), entry.number)
            if explained[1].verdict is not Verdict.ILLEGAL:  # or else more than that one was missed
                return explained
        return step(game, event, entry.number)

    def _score_at(self, amendment: Entry, now: Seating) -> Event | None:
        """Return what an `out` or `adjust` says as of this amendment, in the names that people have by then."""
        root = self[amendment.root]
        amendments = self._amendments(root, amendment.number)
        if root.number in amending.struck_out(amendments):
            return None
        corrections = amending.corrections(amendments)

        def called_now(key: str, name: str) -> str:
            """A name is meant as of the line that gave it, or else as of the `out`."""
            giving = [number for number, correction in corrections if key in (correction.amendment.changes or {})][-1:]
            then = [now if number == amendment.number else self[number].game.seating for number in giving]
            players = (seating.known_as(name) for seating in (*then, root.game.seating))
            return next((now.name(player) for player in players if player is not None), name)

        return amending.renamed(amending.corrected(root.written, (one for _, one in corrections)), called_now)
