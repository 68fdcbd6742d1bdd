"""A game at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .events import Event, Json
from .round import Round
from .rules import Rules, Scoring
from .rulings import Ruling
from .seating import Seating
from .sheet import Line, Sheet, Standing


@dataclass(frozen=True, slots=True)
class Alarm:
    number: int  # of the event that raised it
    ruling: Ruling


def amended_rules(rules: Rules, event: Event) -> Rules:
    """Return the rules with whatever a `game` or a `change` gives."""
    assert not isinstance(event.points, int)
    return replace(
        rules,
        house=rules.house if event.rules is None else frozenset(event.rules),
        target=event.target or rules.target,
        turns=rules.turns if event.turns is None else event.turns,
        values={**rules.values, **(event.points or {})},
        hand_size=event.hand_size or rules.hand_size,
        uno_penalty=rules.uno_penalty if event.uno_penalty is None else event.uno_penalty,
        own_rules=rules.own_rules if event.own_rules is None else event.own_rules,
        blanks=rules.blanks if event.blanks is None else event.blanks,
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
        seating = Seating.of(event.players, event.scoring is Scoring.PARTNERS)
        usual = Rules(event.edition, scoring=event.scoring, target=event.scoring.usual_target, worth=event.worth or {})
        rules, dealer = amended_rules(usual, event), seating.find(event.dealer or event.players[-1])
        return cls(rules, seating, Sheet.blank(rules, len(event.players)), dealer)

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

    def with_sheet(self, sheet: Sheet) -> "Game":
        out = sheet.standing.eliminated
        seating = self.seating if out == self.seating.eliminated else replace(self.seating, eliminated=out)
        return replace(self, sheet=sheet, seating=seating)

    def written(self, line: Line) -> "Game":
        return self.with_sheet(self.sheet.written(line))

    def to_json(self) -> Json:
        round_, seating = self.round, self.seating
        followed = round_ if self.rules.turns else None
        return {
            "top": str(round_.top) if round_ and round_.top else None,
            "color": round_.color if round_ else None,
            "direction": round_.direction if round_ else 1,
            "turn": seating.name(followed.whose_turn(seating)) if followed else None,
            "hands": {seating.name(seat): followed.hands[seat] for seat in followed.ring(seating)}
            if followed
            else None,
            "scores": {seating.name(seat): self.standing.totals[seat] for seat in seating.order},
            "winners": self.winners,
            "round": self.round_number,
            "dealer": seating.name(self.dealer),
        }


Step = tuple[Game, Ruling]
