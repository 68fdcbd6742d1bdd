"""A game at one moment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .bluffs import Bluff, proved
from .cards import symbol_in
from .decks import DECKS
from .events import UNTAUGHT, Event, Json
from .options import Scoring
from .round import Round
from .round_parts import Debt
from .rules import Rules, usual_target
from .rulings import UNTAKEN, Ruling, cards
from .seating import Seating
from .sheet import Line, Sheet, Standing


@dataclass(frozen=True, slots=True)
class Alarm:
    number: int  # of the event that raised it
    ruling: Ruling


def amended_rules(rules: Rules, event: Event) -> Rules:
    """Return the rules with whatever a `game` or a `change` gives."""
    assert not isinstance(event.points, int)
    special = (
        {"name": rules.special_name, "text": rules.special_text}
        if event.settings.special is None
        else event.settings.special
    )
    return replace(
        rules,
        house=rules.house if event.settings.rules is None else frozenset(event.settings.rules),
        target=event.settings.target or rules.target,
        turns=rules.turns if event.settings.turns is None else event.settings.turns and rules.deck.refereed,
        values={**rules.values, **{symbol_in(rules.deck, kind): n for kind, n in (event.points or {}).items()}},
        hand_size=event.settings.hand_size or rules.hand_size,
        uno_penalty=rules.uno_penalty if event.settings.uno_penalty is None else event.settings.uno_penalty,
        own_rules=rules.own_rules if event.settings.own_rules is None else event.settings.own_rules,
        blanks=rules.blanks if event.settings.blanks is None else event.settings.blanks,
        special_name=special.get("name", ""),
        special_text=special.get("text", ""),
        taught=None if event.settings.taught == UNTAUGHT else event.settings.taught or rules.taught,
    )


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seating: Seating
    sheet: Sheet
    deal: int  # whose deal it is, if they are playing
    round_number: int = 1
    round: Round | None = None
    alarm: Alarm | None = None

    @classmethod
    def begun(cls, event: Event) -> "Game":
        seating = Seating.of(event.seats.players, event.settings.scoring is Scoring.PARTNERS)
        deck = DECKS[event.settings.edition]
        usual = Rules(
            deck,
            scoring=event.settings.scoring,
            target=usual_target(deck, event.settings.scoring),
            worth=event.settings.worth or {},
        )
        rules, dealer = amended_rules(usual, event), seating.find(event.seats.dealer or event.seats.players[-1])
        return cls(rules, seating, Sheet.blank(rules, len(event.seats.players)), dealer)

    @property
    def dealer(self) -> int:
        playing = self.seating.playing
        return self.deal if self.deal in playing else self.seating.after(self.deal, 1, playing)

    @property
    def standing(self) -> Standing:
        return self.sheet.standing

    @property
    def winners(self) -> list[str]:
        return self.names(self.standing.winners)

    def names(self, players: Iterable[int]) -> list[str]:
        """Return their names in seating order."""
        return [self.seating.name(player) for player in sorted(players, key=self.seating.order.index)]

    def named(self, player: int | None, nobody: str) -> str:
        """Nobody is named on a guess, or in a game that does not follow turns."""
        return self.seating.name(player) if self.rules.turns and player is not None else nobody

    @property
    def bluffs(self) -> list[Bluff]:
        """Those of the round that has just ended, until the next begins."""
        return [] if self.round or self.round_number == 1 else proved(self.sheet.round(self.round_number - 1))

    def with_sheet(self, sheet: Sheet) -> "Game":
        out = sheet.standing.eliminated
        seating = self.seating if out == self.seating.eliminated else replace(self.seating, eliminated=out)
        return replace(self, sheet=sheet, seating=seating)

    def written(self, line: Line) -> "Game":
        return self.with_sheet(self.sheet.written(line))

    def reminders(self) -> Iterator[tuple[Debt, str]]:
        """Yield each penalty that was seen not to be taken, and the words for it."""
        for debt in self.round.debts if self.round and self.rules.turns else ():
            if debt.reminder_event and debt.player in self.seating.playing:
                yield debt, UNTAKEN(player=self.seating.name(debt.player), cards=cards(debt.count))

    def to_json(self) -> Json:
        round_, seating = self.round, self.seating
        followed = round_ if self.rules.turns else None
        return {
            "top": str(round_.top) if round_ and round_.top else None,
            "color": round_.color if round_ else None,
            "side": self.rules.deck.sides[round_.side if round_ else 0].name,
            "direction": round_.direction if round_ else 1,
            "turn": seating.name(followed.whose_turn(seating)) if followed else None,
            "hands": {seating.name(seat): followed.hands[seat] for seat in followed.active_players(seating)}
            if followed
            else None,
            "doubtful": self.names(followed.unknown_counts.intersection(followed.active_players(seating)))
            if followed
            else [],
            "knocked_out": self.names(followed.knocked_out) if followed else [],
            "turn_in_doubt": bool(followed and followed.doubts.turn),
            "reminders": [said for _, said in self.reminders()],
            "bluffs": self.names({bluff.player for bluff in self.bluffs}),
            "scores": {seating.name(seat): self.standing.totals[seat] for seat in seating.order},
            "winners": self.winners,
            "round": self.round_number,
            "dealer": seating.name(self.dealer),
        }


Step = tuple[Game, Ruling]
