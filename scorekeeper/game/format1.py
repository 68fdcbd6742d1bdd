"""Games of format 1, brought up to date with the totals and the winner that they showed.

Format 1 paired partners by the seats of the moment, gave nothing for a round sat out, started a newcomer on 0, and
took a removed round out of the past. Most games come out the same either way, and keep their events. In the others
each result is written down as it was.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from . import amending
from .cards import RecordError
from .events import FORMAT, Event, Kind, Leftovers, ResultFields, StampFields, name_key
from .history import AMENDMENTS, History
from .options import Scoring
from .seating import Status
from .sheet import PastRound

STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00")  # what format 1's server put in `at`
CARDS = (Kind.START, Kind.PLAY)
SEATING = (Kind.JOIN, Kind.SIT_OUT, Kind.LEAVE, Kind.SEATS)
IN_THE_GAME = (Status.PLAYING, Status.SITTING_OUT)
EDITIONS = ("classic", "2018", "2022", "h2o")
MAX_UNSCORED = 100


def _worth(edition: str) -> dict[str, int]:
    return {
        **dict.fromkeys(("skip", "reverse", "draw2", "wild-downpour1", "wild-downpour2"), 20),
        **dict.fromkeys(("wild", "wild-draw4"), 50),
        **dict.fromkeys(("wild-shuffle", "wild-swap", "wild-custom"), 50 if edition == "2022" else 40),
    }


def could_be_exported(event: Event) -> bool:
    """Whether a line looks as those of format 1's server did."""
    newer = (
        event.stamp.format
        or event.stamp.identity
        or event.settings.worth
        or event.under
        or event.seats.replaces
        or event.result.gains
    )
    if newer or event.settings.edition not in EDITIONS:
        return False
    if (
        event.kind in (Kind.CHANGE, Kind.ADJUST, Kind.FINISH, Kind.HOLDS, Kind.TURN_UP)
        or event.evidence.guess is not None
    ):
        return False
    return bool(STAMP.fullmatch(event.stamp.at or "")) and (event.kind not in AMENDMENTS or not event.round)


@dataclass(eq=False)
class _Player:
    name: str
    score: int = 0
    status: Status = Status.PLAYING


@dataclass
class _Scorer:
    """Keeps score as format 1 did. Its methods return their event with the result written down."""

    setup: Event
    seats: list[_Player]
    round: int = 1
    unscored: list[int] = field(default_factory=list)
    winners: list[_Player] = field(default_factory=list)
    gains: dict[int, list[int]] = field(default_factory=dict)  # by round

    @property
    def in_the_game(self) -> list[_Player]:
        return [player for player in self.seats if player.status in IN_THE_GAME]

    def known_as(self, name: str | None) -> _Player | None:
        return next((player for player in self.seats if name_key(player.name) == name_key(name or "")), None)

    def find(self, name: str | None) -> _Player:
        if not (player := self.known_as(name)):
            raise RecordError(f'unknown player "{name}"')
        return player

    def side(self, player: _Player) -> list[_Player]:
        seats = self.in_the_game
        paired = self.setup.settings.scoring is Scoring.PARTNERS and player in seats and len(seats) in (4, 6, 8, 10)
        return [player, seats[seats.index(player) - len(seats) // 2]] if paired else [player]

    def points(self, left: Leftovers) -> int:
        edited = self.setup.points if isinstance(self.setup.points, Mapping) else {}
        values = {**{number: int(number) for number in "0123456789"}, **_worth(self.setup.settings.edition), **edited}
        listed = (left,) if isinstance(left, int) else left
        if any(not isinstance(one, int) and one.symbol not in values for one in listed):
            raise RecordError("format 1 had no such card")
        return sum(one if isinstance(one, int) else values[one.symbol] for one in listed)

    def step(self, event: Event) -> Event | None:
        match event.kind:
            case Kind.OUT:
                return self.out(event)
            case Kind.JOIN:
                return self.join(event)
            case Kind.END:
                self.close(self.round)
            case Kind.NO_SCORE:
                self.unscored = [number for number in self.unscored if number != event.round]
            case Kind.RENAME:
                self.find(event.player).name = event.seats.new_name or ""
            case Kind.SEATS:
                listed = [self.find(name) for name in event.seats.players]
                if any(player not in listed for player in self.in_the_game):
                    raise RecordError("the new seats leave someone out")
                self.seats = listed + [player for player in self.seats if player not in listed]
            case Kind.SIT_OUT | Kind.LEAVE:
                player = self.find(event.player)
                if player.status is Status.PLAYING and sum(one.status is Status.PLAYING for one in self.seats) <= 2:
                    raise RecordError("too few would be left")
                if event.kind is Kind.LEAVE or player.status is Status.PLAYING:
                    player.status = Status.GONE if event.kind is Kind.LEAVE else Status.SITTING_OUT
        return event

    def join(self, event: Event) -> Event:
        if not (player := self.known_as(event.player)):
            self.seats.append(player := _Player(event.player or ""))
        elif player.status is Status.PLAYING:
            raise RecordError(f'two players are called "{player.name}"')
        gain = 0 if event.seats.score is None else event.seats.score - player.score
        player.score, player.status = player.score + gain, Status.PLAYING
        return event.with_result(gains={player.name: gain})

    def close(self, number: int) -> None:
        if number - self.round >= MAX_UNSCORED:
            raise RecordError(f"round {number} is far ahead")
        self.unscored = [*self.unscored, *range(self.round, number + 1)][-MAX_UNSCORED:]
        self.round = max(self.round, number + 1)

    def out(self, event: Event) -> Event | None:
        scoring, number, side = (
            self.setup.settings.scoring,
            event.round or self.round,
            self.side(self.find(event.player)),
        )
        held: dict[_Player | None, int]
        if isinstance(event.result.left, Mapping):
            held = {self.find(name): self.points(left) for name, left in event.result.left.items()}
        elif scoring.own_cards:
            raise RecordError('"left" is needed for each player')
        else:
            held = {None: self.points(event.result.left or 0)}
        self.close(number)
        if number not in self.unscored:
            return None
        self.unscored.remove(number)
        if scoring.own_cards:
            gains = {player: held.get(player, 0) for player in self.in_the_game}
        else:
            points = sum(own for player, own in held.items() if player not in side)
            gains = dict.fromkeys(side, 1 if scoring is Scoring.WINS else points)
        for player, gain in gains.items():
            player.score += gain
        self.gains[number] = sorted(filter(None, gains.values()))
        leaders = self.judge()
        self.winners = self.winners or leaders
        return replace(event, round=number).with_result(gains={player.name: gain for player, gain in gains.items()})

    def judge(self) -> list[_Player]:
        scoring, players = self.setup.settings.scoring, self.in_the_game
        usual = 1 if scoring is Scoring.WINS else 500
        over = [player for player in players if player.score >= (self.setup.settings.target or usual)]
        best = (min if scoring.own_cards else max)(players, key=lambda player: player.score)
        if scoring is Scoring.ELIMINATION:
            for player in over:
                player.status = player.status if player is best else Status.ELIMINATED
            return [best] if self.in_the_game == [best] else []
        leaders = [player for player in players if over and player.score == best.score]
        if scoring is Scoring.PARTNERS:
            return [player for player in players if any(one in leaders for one in self.side(player))]
        return leaders if len(leaders) == 1 else []

    def agrees_with(self, history: History) -> bool:
        game = history.entries[-1].game
        scored = [(line.number, line.score) for line, _ in game.sheet.upwards() if isinstance(line, PastRound)]
        return (
            game.to_json()["scores"] == {player.name: player.score for player in self.seats}
            and {number: sorted(filter(None, score.gains.values())) for number, score in scored if score} == self.gains
            and set(game.winners) == {player.name for player in self.winners}
            and game.names(game.seating.in_the_game) == [player.name for player in self.in_the_game]
            and game.round_number == self.round
        )


def _note(event: Event, text: str) -> Event:
    return Event(Kind.NOTE, text=text, stamp=StampFields(at=event.stamp.at, id=event.stamp.id))


def _without_names(card: Event) -> Event:
    return replace(card, player=None, seats=replace(card.seats, dealer=None), play=replace(card.play, swap=None))


def _in_this_format(setup: Event) -> Event:
    return setup.with_stamp(format=FORMAT).with_settings(worth=_worth(setup.settings.edition))


def _final_forms(events: list[Event]) -> tuple[list[Event | None], list[int]]:
    """Return each event as it was last corrected, or None if it was undone, and the number of each one's root."""
    roots: list[int] = []
    amendments: dict[int, list[amending.Numbered]] = defaultdict(list)
    for number, event in enumerate(events, 1):
        if event.kind not in AMENDMENTS:
            roots.append(number)
        elif event.amendment.target and event.amendment.target < number:
            roots.append(roots[event.amendment.target - 1])
            amendments[roots[-1]].append((number, event))
        else:
            raise RecordError(f"event {number} amends nothing")
    finals: list[Event | None] = []
    for number, event in enumerate(events, 1):
        own = amendments[number]
        if event.kind in AMENDMENTS or number in amending.struck_out(own):
            finals.append(None)
        elif event.kind is Kind.NOTE:  # an import left corrections on what had been a challenge
            finals.append(event)
        else:
            finals.append(amending.corrected(event, (one for _, one in amending.corrections(own))))
    return finals, roots


def _written_down(events: list[Event], results: list[Event | None], roots: list[int], old: _Scorer) -> History:
    """Return a history of the results alone. An undone card stays, for its picture, and with it what undid it."""
    history = History()
    for event, result, root in zip(events, results, roots, strict=True):
        if not result and events[root - 1].kind in CARDS and event.kind is not Kind.CORRECT:
            result = _without_names(event)
        try:
            history.add(result or _note(event, f"an earlier {event.kind}, worked into the results"))
        except RecordError:
            if event.kind not in SEATING or old.setup.settings.scoring is not Scoring.ELIMINATION:
                raise
            history.add(_note(event, f"an earlier {event.kind}"))  # rounds scored late put people out in another order
    for player in old.seats:
        if missing := player.score - history.entries[-1].game.to_json()["scores"][player.name]:
            history.add(Event(Kind.ADJUST, player=player.name, points=missing, text="Carried over"))
    winners = tuple(player.name for player in old.winners)
    if set(history.entries[-1].game.winners) != set(winners):
        history.add(Event(Kind.FINISH, result=ResultFields(winners=winners)))
    return history


def upgraded(events: list[Event]) -> list[Event]:
    """Return a game's events in this format. Each keeps its number, and a few may follow."""
    finals, roots = _final_forms(events)
    ids = [event.stamp.id for event in events if event.stamp.id]
    if not (finals and (setup := finals[0]) and setup.kind is Kind.GAME and len(ids) == len(set(ids))):
        raise RecordError("not a game of format 1")
    old = _Scorer(setup, [_Player(name) for name in setup.seats.players])
    results = [final and old.step(final) for final in finals]
    results[0] = _in_this_format(setup)
    with suppress(RecordError):
        history = History.of([_in_this_format(events[0]), *events[1:]])
        if old.agrees_with(history) and history.entries[-1].game.rules.worth:
            return history.written
    return _written_down(events, results, roots, old).written
