"""Keeps the record in step with the likeliest account: it adds what is new, and corrects what turned out wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from ..game.events import AmendmentFields, Event, Kind
from ..game.history import Entry
from ..game.round_parts import NOBODY
from .beam import BEYOND_DOUBT, OPEN_CARDS, SURE, Beam
from .hypothesis import TAKE_BACK, How, Hypothesis, draw_by

Write = Callable[[Event], Entry]


@dataclass
class WrittenAction:
    """A card that was laid or lifted, and the draws before it. The last line has only its draws so far."""

    draws: list[tuple[int, int]] = field(default_factory=list)  # each player, and the event
    seen: Event | None = None
    written: Event | None = None
    number: int = 0
    called: int | None = None  # who was told that it is out of turn
    doubts: frozenset[int] = NOBODY  # the counts that came into doubt with it, and still are


class RecordSync:
    """For as long as the camera alone adds to the record."""

    def __init__(self) -> None:
        self._lines = [WrittenAction()]

    def _draws(self, line: WrittenAction, players: Sequence[int], best: Hypothesis, write: Write) -> None:
        kept = list(takewhile(lambda pair: pair[0][0] == pair[1], zip(line.draws, players, strict=False)))
        for _, number in line.draws[len(kept) :]:
            write(Event(Kind.UNDO, amendment=AmendmentFields(target=number)))
        del line.draws[len(kept) :]
        for player in players[len(kept) :]:
            draw = draw_by(best.game.seating.name(player), under=line.number or None)
            line.draws.append((player, write(draw).number))

    def _card(self, belief: Beam, place: int) -> Event:
        """Nobody is told that a card was out of turn once play has gone on, so it then stays a guess."""
        line, deed, game = self._lines[place], belief.best.deeds[place], belief.best.game
        assert line.seen and deed.player is not None
        sure = belief.chance(lambda account: account.deeds[place].player == deed.player) >= SURE
        return replace(line.seen, player=game.seating.name(deed.player)).with_evidence(
            guess=line.seen.evidence.guess or not sure or (deed.how is How.OUT_OF_TURN and line.called != deed.player),
            doubts=tuple(game.names(deed.doubts | line.doubts)),
            gap=line.seen.evidence.gap or deed.how is How.AFTER_A_GAP,
        )

    def _mend(self, belief: Beam, write: Write) -> None:
        best, doubts = belief.best, belief.doubts
        for place, line in enumerate(self._lines[:-1]):
            if place < len(self._lines) - 1 - OPEN_CARDS and line.doubts <= doubts:
                continue
            line.doubts &= doubts
            self._draws(line, best.deeds[place].draws, best, write)
            if line.written and (card := self._card(belief, place)) != line.written:
                line.written = card
                facts = {
                    "player": card.player,
                    "guess": card.evidence.guess,
                    "doubts": [*(card.evidence.doubts or ())],
                    "gap": card.evidence.gap,
                }
                write(Event(Kind.CORRECT, amendment=AmendmentFields(line.number, {"camera": True} | facts)))

    def hinted(self, belief: Beam, write: Write) -> None:
        """Write down new draws once they are sure. The rest wait for the next card."""
        best, line = belief.best, self._lines[-1]
        if len(best.draws) > len(line.draws) and belief.chance(lambda account: account.draws == best.draws) >= SURE:
            self._mend(belief, write)
            self._draws(line, best.draws, best, write)

    def played(self, belief: Beam, seen: Event, may_call: bool, write: Write) -> Entry:
        line, deed = self._lines[-1], belief.best.deeds[-1]
        self._mend(belief, write)
        self._draws(line, deed.draws, belief.best, write)
        line.seen, line.doubts = seen, belief.doubts.difference(*(one.doubts for one in self._lines))
        slip = deed.player, How.OUT_OF_TURN
        if may_call and belief.chance(lambda one: (one.deeds[-1].player, one.deeds[-1].how) == slip) >= BEYOND_DOUBT:
            line.called = deed.player
        line.written = self._card(belief, len(self._lines) - 1)
        entry = write(line.written)
        line.number = entry.number
        self._lines.append(WrittenAction())
        return entry

    def lifted(self, belief: Beam, write: Write) -> None:
        line = self._lines[-1]
        self._mend(belief, write)
        self._draws(line, belief.best.deeds[-1].draws, belief.best, write)
        write(TAKE_BACK)
        self._lines.append(WrittenAction())
