"""Who is at the table, in what order, and with how many points. A player's number never changes; their name may."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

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
    score: int = 0
    status: Status = Status.PLAYING


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]
    order: tuple[int, ...]  # clockwise, with those who have left still in their places

    @cached_property
    def playing(self) -> tuple[int, ...]:
        return self.having(Status.PLAYING)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name_key(player.name): number for number, player in enumerate(self.players)}

    def having(self, *statuses: Status) -> tuple[int, ...]:
        return tuple(number for number in self.order if self.players[number].status in statuses)

    def name(self, number: int) -> str:
        return self.players[number].name

    def find(self, name: str) -> int:
        if name_key(name) not in self._numbers:
            raise RecordError(f'unknown player "{name}"; the players are {", ".join(map(self.name, self.order))}')
        return self._numbers[name_key(name)]

    def after(self, number: int, direction: int, among: tuple[int, ...]) -> int:
        """Return the next of `among` round the table; direction 1 is to the left."""
        place, seats = self.order.index(number), len(self.order)
        onward = (self.order[(place + direction * step) % seats] for step in range(1, seats + 1))
        return next((other for other in onward if other in among), number)

    def partner(self, number: int) -> int | None:
        seats = self.having(Status.PLAYING, Status.SITTING_OUT)
        if number not in seats or len(seats) % 2 or len(seats) < 4:
            return None
        return seats[seats.index(number) - len(seats) // 2]

    def changed(self, number: int, **changes: Any) -> "Seating":
        player = replace(self.players[number], **changes)
        return Seating((*self.players[:number], player, *self.players[number + 1 :]), self.order)

    def joined(self, name: str, score: int | None) -> "Seating":
        """Seat a newcomer after the last player, or bring back someone who sat out or left."""
        number = self._numbers.get(name_key(name))
        if number is None:
            seating = Seating((*self.players, Player(name, score or 0)), (*self.order, len(self.players)))
        elif number in self.playing:
            raise RecordError(f'two players are called "{name}"')
        else:
            seating = self.changed(
                number, status=Status.PLAYING, score=self.players[number].score if score is None else score
            )
        if len(seating.order) - len(seating.having(Status.GONE)) > MAX_PLAYERS:
            raise RecordError(f"a game has {MAX_PLAYERS} players at most")
        if len(seating.order) > MAX_EVER_SEATED:
            raise RecordError(f"{MAX_EVER_SEATED} people have played in this game; begin a new one")
        return seating

    def without(self, name: str, status: Status) -> "Seating":
        number = self.find(name)
        if number in self.playing and len(self.playing) <= MIN_PLAYERS:
            raise RecordError(f"a game needs at least {MIN_PLAYERS} players")
        if status is Status.SITTING_OUT and number not in self.playing:
            return self
        return self.changed(number, status=status)

    def renamed(self, old: str, new: str) -> "Seating":
        number = self.find(old)
        if self._numbers.get(name_key(new), number) != number:
            raise RecordError(f'two players are called "{new}"')
        return self.changed(number, name=new)

    def reseated(self, names: tuple[str, ...]) -> "Seating":
        order = tuple(map(self.find, names))
        if missing := [number for number in self.having(Status.PLAYING, Status.SITTING_OUT) if number not in order]:
            raise RecordError(f'"seats" leaves out {self.name(missing[0])}')
        return Seating(self.players, (*order, *(number for number in self.order if number not in order)))
