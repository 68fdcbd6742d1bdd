"""Wins, points, streaks and head to head, added up a game at a time."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from .results import Finisher


class Period(StrEnum):
    MONTH = "month"
    YEAR = "year"
    ALL = "all"

    def holds(self, day: date | None, today: date) -> bool:
        if self is Period.ALL or day is None:
            return self is Period.ALL
        return day.year == today.year and (self is Period.YEAR or day.month == today.month)


@dataclass(slots=True)
class Figures:
    played: int = 0
    wins: int = 0
    points: int = 0
    streak: int = 0  # wins since their last defeat. A game that they were not in breaks nothing
    best_streak: int = 0
    ahead_of: Counter[str] = field(default_factory=Counter)  # how often they finished ahead of each other person


class Tally:
    """Games must be added in the order in which they were played."""

    def __init__(self) -> None:
        self.games = 0
        self._figures: defaultdict[str, Figures] = defaultdict(Figures)

    def add(self, game: Mapping[str, Finisher]) -> None:
        """`game` has each finisher under the key of the person that they are."""
        self.games += 1
        for person, finisher in game.items():
            figures = self._figures[person]
            figures.played += 1
            figures.wins += finisher.won
            figures.points += finisher.points
            figures.streak = figures.streak + 1 if finisher.won else 0
            figures.best_streak = max(figures.best_streak, figures.streak)
            for other, theirs in game.items():
                if finisher.place < theirs.place:
                    figures.ahead_of[other] += 1

    def of(self, person: str) -> Figures:
        return self._figures.get(person) or Figures()

    def ranking(self) -> list[tuple[int, str]]:
        """Return each place and person. Most wins come first, and equal wins share a place."""

        def behind(person: str) -> tuple[int, int, int, str]:
            figures = self._figures[person]
            return -figures.wins, figures.played, -figures.points, person

        places: dict[int, int] = {}
        ranked = enumerate(sorted(self._figures, key=behind), 1)
        return [(places.setdefault(self._figures[person].wins, place), person) for place, person in ranked]

    def head_to_head(self, person: str) -> list[tuple[str, int, int]]:
        """Return each rival, with how often this person was ahead and behind. The most often met comes first."""
        ahead_of = self.of(person).ahead_of
        duels = [(other, ahead_of[other], theirs.ahead_of[person]) for other, theirs in self._figures.items()]
        return sorted((duel for duel in duels if duel[1] or duel[2]), key=lambda duel: (-duel[1] - duel[2], duel[0]))
