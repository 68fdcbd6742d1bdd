"""A game at one moment."""

from dataclasses import dataclass

from .cards import RecordError
from .events import Event, Json
from .round import Round
from .rules import Rules, Scoring
from .rulings import Ruling
from .seating import Player, Seating


@dataclass(frozen=True, slots=True)
class Alarm:
    number: int  # of the event that raised it
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seating: Seating
    deal: int  # whose deal it is, if they are playing
    round_number: int = 1
    round: Round | None = None
    unscored: frozenset[int] = frozenset()  # past rounds that still ask for their points
    winners: tuple[int, ...] = ()
    alarm: Alarm | None = None

    @classmethod
    def begun(cls, event: Event) -> "Game":
        count = len(event.players)
        if event.scoring is Scoring.PARTNERS and (count % 2 or count < 4):
            raise RecordError("partners need an even number of players, four or more")
        target = event.target or event.scoring.usual_target
        rules = Rules(event.edition, frozenset(event.rules), event.scoring, target, event.turns, event.points or {})
        return cls(rules, Seating(tuple(map(Player, event.players)), tuple(range(count))), count - 1)

    @property
    def dealer(self) -> int:
        playing = self.seating.playing
        return self.deal if self.deal in playing else self.seating.after(self.deal, 1, playing)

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
            "scores": {seating.name(seat): seating.players[seat].score for seat in seating.order},
            "winners": [seating.name(seat) for seat in self.winners],
            "round": self.round_number,
            "dealer": seating.name(self.dealer),
        }


Step = tuple[Game, Ruling]
