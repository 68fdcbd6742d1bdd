"""Keeps score as format 1 did, so that `format1` can tell what an old game showed.

This repeats parts of `scoring`, `sheet` and the decks on purpose. Those may change, and what old games showed may not.
Nobody reads the errors here, so they are not translated: they only say that a record is no game of format 1.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from .cards import RecordError
from .events import Event, Kind, Leftovers, name_key
from .options import Scoring
from .seating import Status

_MAX_UNSCORED = 100
_USUAL_TARGET = 500
_MIN_PLAYERS = 2
_TABLE_SIZES_WITH_PARTNERS = (4, 6, 8, 10)


def printed_worth_in_format1(edition: str) -> dict[str, int]:
    """Return what format 1 gave for each kind of card that is not a number."""
    return {
        **dict.fromkeys(("skip", "reverse", "draw2", "wild-downpour1", "wild-downpour2"), 20),
        **dict.fromkeys(("wild", "wild-draw4"), 50),
        **dict.fromkeys(("wild-shuffle", "wild-swap", "wild-custom"), 50 if edition == "2022" else 40),
    }


@dataclass(eq=False)
class Format1Player:
    name: str
    score: int = 0
    status: Status = Status.PLAYING


class Format1Scorer:
    """Follows one game. It is given each event in its final form, and none that was undone."""

    def __init__(self, setup: Event) -> None:
        self.scoring = setup.settings.scoring
        self.seats = [Format1Player(name) for name in setup.seats.players]
        self.round_number = 1
        self.winners: list[Format1Player] = []
        self.gains_by_round: dict[int, list[int]] = {}  # sorted, and without the zeros
        self._unscored: list[int] = []
        self._target = setup.settings.target or (1 if self.scoring is Scoring.WINS else _USUAL_TARGET)
        numbers = {str(number): number for number in range(10)}
        edited = setup.points if isinstance(setup.points, Mapping) else {}
        self._card_values = {**numbers, **printed_worth_in_format1(setup.settings.edition), **edited}

    @property
    def in_the_game(self) -> list[Format1Player]:
        return [player for player in self.seats if player.status in (Status.PLAYING, Status.SITTING_OUT)]

    def apply(self, event: Event) -> Event | None:
        """Apply an event, and return it with the points that it gave written in. A second score gives None."""
        match event.kind:
            case Kind.OUT:
                return self._score_round(event)
            case Kind.JOIN:
                return self._join(event)
            case Kind.END:
                self._end_rounds_up_to(self.round_number)
            case Kind.NO_SCORE:
                self._unscored = [number for number in self._unscored if number != event.round]
            case Kind.RENAME:
                self._find(event.player).name = event.seats.new_name or ""
            case Kind.SEATS:
                self._reseat(event.seats.players)
            case Kind.SIT_OUT | Kind.LEAVE:
                self._stop_playing(event)
        return event

    # The players

    def _look_up(self, name: str | None) -> Format1Player | None:
        return next((player for player in self.seats if name_key(player.name) == name_key(name or "")), None)

    def _find(self, name: str | None) -> Format1Player:
        player = self._look_up(name)
        if not player:
            raise RecordError(f'unknown player "{name}"')
        return player

    def _side(self, player: Format1Player) -> list[Format1Player]:
        """Return the player, and in a game of partners whoever sits opposite at this moment."""
        seats = self.in_the_game
        has_partner = self.scoring is Scoring.PARTNERS and player in seats and len(seats) in _TABLE_SIZES_WITH_PARTNERS
        return [player, seats[seats.index(player) - len(seats) // 2]] if has_partner else [player]

    def _join(self, event: Event) -> Event:
        player = self._look_up(event.player)
        if not player:
            player = Format1Player(event.player or "")
            self.seats.append(player)
        elif player.status is Status.PLAYING:
            raise RecordError(f'two players are called "{player.name}"')
        gain = 0 if event.seats.score is None else event.seats.score - player.score
        player.score += gain
        player.status = Status.PLAYING
        return event.with_result(gains={player.name: gain})

    def _reseat(self, names: tuple[str, ...]) -> None:
        named = [self._find(name) for name in names]
        if any(player not in named for player in self.in_the_game):
            raise RecordError("the new seats leave someone out")
        self.seats = named + [player for player in self.seats if player not in named]

    def _stop_playing(self, event: Event) -> None:
        player = self._find(event.player)
        playing = [other for other in self.seats if other.status is Status.PLAYING]
        if player in playing and len(playing) <= _MIN_PLAYERS:
            raise RecordError("too few would be left")
        if event.kind is Kind.LEAVE:
            player.status = Status.GONE
        elif player in playing:
            player.status = Status.SITTING_OUT

    # The rounds

    def _end_rounds_up_to(self, number: int) -> None:
        if number - self.round_number >= _MAX_UNSCORED:
            raise RecordError(f"round {number} is far ahead")
        self._unscored = [*self._unscored, *range(self.round_number, number + 1)][-_MAX_UNSCORED:]
        self.round_number = max(self.round_number, number + 1)

    def _add_up(self, left: Leftovers) -> int:
        items = (left,) if isinstance(left, int) else left
        if any(not isinstance(item, int) and item.symbol not in self._card_values for item in items):
            raise RecordError("format 1 had no such card")
        return sum(item if isinstance(item, int) else self._card_values[item.symbol] for item in items)

    def _points_held(self, event: Event) -> dict[Format1Player | None, int]:
        """Return the points that each player was left with. An unsorted heap is under None."""
        left = event.result.left
        if isinstance(left, Mapping):
            return {self._find(name): self._add_up(held) for name, held in left.items()}
        if self.scoring.counts_own_cards:
            raise RecordError('"left" is needed for each player')
        return {None: self._add_up(left or 0)}

    def _work_out_gains(self, event: Event) -> dict[Format1Player, int]:
        winning_side = self._side(self._find(event.player))
        held = self._points_held(event)
        if self.scoring.counts_own_cards:
            return {player: held.get(player, 0) for player in self.in_the_game}
        if self.scoring is Scoring.WINS:
            return dict.fromkeys(winning_side, 1)
        return dict.fromkeys(winning_side, sum(points for player, points in held.items() if player not in winning_side))

    def _score_round(self, event: Event) -> Event | None:
        number = event.round or self.round_number
        gains = self._work_out_gains(event)
        self._end_rounds_up_to(number)
        if number not in self._unscored:
            return None
        self._unscored.remove(number)
        for player, gain in gains.items():
            player.score += gain
        self.gains_by_round[number] = sorted(gain for gain in gains.values() if gain)
        winners = self._eliminate() if self.scoring is Scoring.ELIMINATION else self._find_winners()
        self.winners = self.winners or winners
        return replace(event, round=number).with_result(gains={player.name: gain for player, gain in gains.items()})

    def _eliminate(self) -> list[Format1Player]:
        """Eliminate whoever has reached the target, except the leader. Return the last player left, if there is one."""
        leader = min(self.in_the_game, key=lambda player: player.score)
        for player in self.in_the_game:
            if player.score >= self._target and player is not leader:
                player.status = Status.ELIMINATED
        return [leader] if self.in_the_game == [leader] else []

    def _find_winners(self) -> list[Format1Player]:
        """Return who wins on these totals. Only partners could share a win, and any other tie played on."""
        players = self.in_the_game
        scores = [player.score for player in players]
        if max(scores) < self._target:
            return []
        best = min(scores) if self.scoring.counts_own_cards else max(scores)
        leaders = [player for player in players if player.score == best]
        if self.scoring is Scoring.PARTNERS:
            return [player for player in players if any(member in leaders for member in self._side(player))]
        return leaders if len(leaders) == 1 else []
