"""Who is at the table, in what order, and with whom. A player's number never changes; their name may."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from ..language import say
from .cards import RecordError
from .events import name_key
from .rules import MAX_PLAYERS, MIN_PLAYERS

MAX_EVER_SEATED = 100


class Status(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting-out"
    ELIMINATED = "eliminated"
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    status: Status = Status.PLAYING  # of their own choosing; the score sheet says who is eliminated
    partner: int | None = None


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]
    order: tuple[int, ...]  # clockwise, with those who have left still in their places
    eliminated: frozenset[int] = frozenset()

    @classmethod
    def of(cls, names: tuple[str, ...], in_pairs: bool) -> "Seating":
        count = len(names)
        if in_pairs and (count % 2 or count < 4):
            raise RecordError(say("partners need an even number of players, four or more"))
        opposite = [(seat + count // 2) % count if in_pairs else None for seat in range(count)]
        return cls(tuple(Player(name, partner=opposite[seat]) for seat, name in enumerate(names)), tuple(range(count)))

    @cached_property
    def playing(self) -> tuple[int, ...]:
        return self.having(Status.PLAYING)

    @cached_property
    def in_the_game(self) -> tuple[int, ...]:
        return self.having(Status.PLAYING, Status.SITTING_OUT)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name_key(player.name): number for number, player in enumerate(self.players)}

    def status(self, number: int) -> Status:
        own = self.players[number].status
        return Status.ELIMINATED if number in self.eliminated and own is not Status.GONE else own

    def having(self, *statuses: Status) -> tuple[int, ...]:
        return tuple(number for number in self.order if self.status(number) in statuses)

    def name(self, number: int) -> str:
        return self.players[number].name

    def known_as(self, name: str) -> int | None:
        return self._numbers.get(name_key(name))

    def find(self, name: str) -> int:
        if (number := self.known_as(name)) is None:
            raise RecordError(
                say(
                    'unknown player "{name}"; the players are {choices}',
                    name=name,
                    choices=", ".join(map(self.name, self.order)),
                )
            )
        return number

    def after(self, number: int, direction: int, among: tuple[int, ...]) -> int:
        """Return the next of `among` round the table; direction 1 is to the left."""
        place, seats = self.order.index(number), len(self.order)
        onward = (self.order[(place + direction * step) % seats] for step in range(1, seats + 1))
        return next((other for other in onward if other in among), number)

    def partner(self, number: int) -> int | None:
        """Return the player's partner, unless they have none or that one has left."""
        partner = self.players[number].partner
        return partner if partner in self.in_the_game else None

    def side(self, number: int) -> frozenset[int]:
        partner = self.partner(number)
        return frozenset({number} if partner is None else {number, partner})

    @property
    def vacancy(self) -> int | None:
        """Someone who left, and whose partner is still here."""
        return next((gone for gone in self.having(Status.GONE) if self.partner(gone) is not None), None)

    def _changed(self, number: int, **changes: Any) -> "Seating":
        player = replace(self.players[number], **changes)
        return replace(self, players=(*self.players[:number], player, *self.players[number + 1 :]))

    def joined(self, name: str, replacing: int | None) -> "Seating":
        """Seat a newcomer after the last player, or bring back someone who sat out or left."""
        seating, number = self, self.known_as(name)
        if number is None:
            number = len(self.players)
            seating = replace(self, players=(*self.players, Player(name)), order=(*self.order, number))
        elif number in self.playing:
            raise RecordError(say('two players are called "{name}"', name=name))
        seating = seating._changed(number, status=Status.PLAYING)
        if replacing is not None:
            seating = seating._handed_over(replacing, number)
        if len(seating.order) - len(seating.having(Status.GONE)) > MAX_PLAYERS:
            raise RecordError(say("a game has {most} players at most", most=MAX_PLAYERS))
        if len(seating.order) > MAX_EVER_SEATED:
            raise RecordError(say("{most} people have played in this game; begin a new one", most=MAX_EVER_SEATED))
        return seating

    def _handed_over(self, old: int, new: int) -> "Seating":
        if old in self.eliminated:
            raise RecordError(say("{player} is out, so there is no place to take", player=self.name(old)))
        if old == new or self.players[old].partner == new:
            raise RecordError(say("{player} is on that side already", player=self.name(new)))
        order = [number for number in self.order if number != new]
        order.insert(order.index(old) + 1, new)
        partner, former = self.players[old].partner, self.players[new].partner
        seating = self._changed(old, status=Status.GONE, partner=None)._changed(new, partner=partner)
        if former is not None:
            seating = seating._changed(former, partner=None)
        if partner is not None:
            seating = seating._changed(partner, partner=new)
        return replace(seating, order=tuple(order))

    def sat_out(self, number: int) -> "Seating":
        if number not in self.playing:
            return self
        if len(self.playing) <= MIN_PLAYERS:
            raise RecordError(say("a round needs at least {least} players", least=MIN_PLAYERS))
        return self._changed(number, status=Status.SITTING_OUT)

    def without(self, number: int) -> "Seating":
        if self.in_the_game == (number,):
            raise RecordError(say("{player} is the last player left", player=self.name(number)))
        return self._changed(number, status=Status.GONE)

    def renamed(self, number: int, name: str) -> "Seating":
        if self.known_as(name) not in (None, number):
            raise RecordError(say('two players are called "{name}"', name=name))
        return self._changed(number, name=name)

    def reseated(self, names: tuple[str, ...]) -> "Seating":
        order = tuple(map(self.find, names))
        if missing := [number for number in self.in_the_game if number not in order]:
            raise RecordError(say("the new seats leave out {player}", player=self.name(missing[0])))
        return replace(self, order=(*order, *(number for number in self.order if number not in order)))
