"""The score sheet: its lines in order, and the standing after each.

Every total, elimination and winner comes from here, so the sheet always adds up. A line can be replaced without
touching another; only the standings beneath it are worked out again.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from .events import Leftovers
from .options import Scoring
from .round import Round
from .rules import Rules

MAX_UNSCORED = 100  # only the newest ask, so that a camera left running for days cannot slow every later step

Points = Mapping[int, int]  # by player


@dataclass(frozen=True, slots=True)
class Score:
    winner: int
    left: Mapping[int | None, Leftovers]  # a heap that nobody sorted belongs to None
    gains: Points
    event: int = field(compare=False)  # the number of its `out`
    knocked_out: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class PastRound:
    """A round as it was played. Who comes, goes or moves afterwards changes none of it."""

    number: int
    dealer: int
    players: tuple[int, ...]  # who was dealt in
    resting: tuple[int, ...]  # who was in the game and was not
    pairs: tuple[frozenset[int], ...]
    rules: Rules
    pile: Round | None = field(compare=False, repr=False)  # as it was left
    score: Score | None = None
    skipped: bool = False  # it has no score, and asks for none

    @property
    def knocked_out(self) -> frozenset[int]:
        """As the referee followed it."""
        return self.pile.knocked_out.intersection(self.players) if self.pile else frozenset()

    def side(self, player: int) -> frozenset[int]:
        return next((pair for pair in self.pairs if player in pair), frozenset({player}))


@dataclass(frozen=True, slots=True)
class Adjustment:
    event: int
    gains: Points
    text: str | None


@dataclass(frozen=True, slots=True)
class Arrival:
    player: int
    gains: Points = field(default_factory=dict)
    level_with: int | None = None  # whose total they take over, whatever that turns out to be
    replaces: int | None = None
    level_with_highest: bool = False
    for_the_next_game: bool = False  # they sat down when the game had been won


@dataclass(frozen=True, slots=True)
class Departure:
    player: int
    one_side_left: bool
    for_the_next_game: bool = False


@dataclass(frozen=True, slots=True)
class NewTarget:
    target: int


@dataclass(frozen=True, slots=True)
class Finish:
    winners: tuple[int, ...] | None  # None leaves it to the totals


Line = PastRound | Adjustment | Arrival | Departure | NewTarget | Finish


@dataclass(frozen=True, slots=True)
class Standing:
    scoring: Scoring
    target: int
    totals: Points
    present: frozenset[int]  # who has not left
    out: tuple[frozenset[int], ...] = ()  # who was eliminated together, earliest first
    winners: frozenset[int] = frozenset()
    unscored: tuple[int, ...] = ()  # rounds that still ask for their points

    @property
    def eliminated(self) -> frozenset[int]:
        return frozenset().union(*self.out)

    @property
    def contenders(self) -> frozenset[int]:
        return self.present - self.eliminated

    @property
    def highest(self) -> int:
        return max((self.totals[player] for player in self.contenders), default=0)

    @property
    def leaders(self) -> frozenset[int]:
        best = min(map(self._behind, self.contenders), default=0)
        return frozenset(player for player in self.contenders if self._behind(player) == best)

    def _behind(self, player: int) -> int:
        return self.totals[player] if self.scoring.own_cards else -self.totals[player]

    def rank(self, player: int) -> tuple[bool, int, int]:
        """Sorts the winners first, and whoever lasted longer before whoever was put out earlier."""
        outlasted_by = next((len(self.out) - turn for turn, some in enumerate(self.out) if player in some), 0)
        return player not in self.winners, outlasted_by, self._behind(player)

    def gains(self, line: Line) -> Points:
        match line:
            case Arrival(player, level_with_highest=True):
                gain = self.highest - self.totals.get(player, 0)
                left_with_more = gain < 0 and player in self.totals and player not in self.eliminated
                return {player: 0 if left_with_more else gain}
            case PastRound(score=Score(gains=gains)) | Adjustment(gains=gains) | Arrival(gains=gains, level_with=None):
                return gains
            case Arrival(player, level_with=int(other)):
                return {player: self.totals[other] - self.totals.get(player, 0)}
        return {}

    def after(self, line: Line) -> "Standing":
        gained = {player: self.totals.get(player, 0) + gain for player, gain in self.gains(line).items()}
        now = replace(self, totals={**self.totals, **gained})
        match line:
            case PastRound(score=None):
                return now if line.skipped else replace(now, unscored=(*now.unscored, line.number)[-MAX_UNSCORED:])
            case Arrival(player):
                replaced_winner = None if line.for_the_next_game else line.replaces
                return replace(
                    now,
                    totals={player: 0, **now.totals},
                    present=now.present - {line.replaces} | {player},
                    out=tuple(some - {player} for some in now.out),
                    winners=frozenset(player if one == replaced_winner else one for one in now.winners),
                )
            case Departure(player):
                now = replace(now, present=now.present - {player})
                return now._won_by(now.contenders) if line.one_side_left or len(now.contenders) == 1 else now
            case NewTarget(target):  # raising it after a win is how a family plays on
                if now.winners and now.out:
                    still_out = frozenset(player for player in now.out[-1] if now.totals[player] >= target)
                    now = replace(now, out=(*now.out[:-1], still_out))
                winners = now.winners if len(now.contenders) == 1 else frozenset()
                return replace(now, target=target, winners=winners)._judged()
            case Finish(None):
                return now._won_by(now.leaders)
            case Finish(tuple(winners)):
                return replace(now, winners=frozenset(winners))
        return now._judged()

    def _won_by(self, players: frozenset[int]) -> "Standing":
        return self if self.winners else replace(self, winners=players)

    def _judged(self) -> "Standing":
        if self.scoring is Scoring.ELIMINATION:
            over = frozenset(player for player in self.contenders if self.totals[player] >= self.target)
            over -= self.leaders  # someone must be left to win
            now = replace(self, out=(*self.out, over)) if over else self
            return now._won_by(now.contenders) if len(now.contenders) == 1 else now
        plays_on = self.highest < self.target or (self.scoring is Scoring.LOWEST and len(self.leaders) > 1)
        return self if plays_on else self._won_by(self.leaders)


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """The last line and all above it. Sheets share their earlier lines, so writing one costs the same at any length."""

    standing: Standing
    line: Line | None = None
    above: "Sheet | None" = field(default=None, repr=False)

    @classmethod
    def blank(cls, rules: Rules, players: int) -> "Sheet":
        return cls(Standing(rules.scoring, rules.target, dict.fromkeys(range(players), 0), frozenset(range(players))))

    def written(self, line: Line) -> "Sheet":
        return Sheet(self.standing.after(line), line, self)

    def upwards(self) -> Iterator[tuple[Line, "Sheet"]]:
        """Yield each line, from the last to the first, with the sheet above it."""
        sheet = self
        while sheet.line and sheet.above:
            yield sheet.line, sheet.above
            sheet = sheet.above

    def find(self, wanted: Callable[[PastRound], bool]) -> PastRound | None:
        return next((line for line, _ in self.upwards() if isinstance(line, PastRound) and wanted(line)), None)

    def round(self, number: int) -> PastRound | None:
        return self.find(lambda past: past.number == number)

    def as_finished(self) -> "Sheet":
        """Return the sheet without the seats that changed after the win, since those are for the next game."""
        adjustments: list[Adjustment] = []
        finished = self
        for line, above in self.upwards():
            for_the_next_game = isinstance(line, Arrival | Departure) and line.for_the_next_game
            if not (above.standing.winners and (for_the_next_game or isinstance(line, Adjustment))):
                break
            if isinstance(line, Adjustment):
                adjustments.append(line)
            finished = above
        for adjustment in reversed(adjustments):
            finished = finished.written(adjustment)
        return finished

    def replaced(self, old: Line, new: Line | None) -> "Sheet":
        below: list[Line] = []
        for line, sheet in self.upwards():
            if line is old:
                for kept in filter(None, (new, *reversed(below))):
                    sheet = sheet.written(kept)
                return sheet
            below.append(line)
        raise LookupError(old)
