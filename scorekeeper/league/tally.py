"""The league's figures: wins, points, streaks and head-to-head records.

A `Tally` takes one game at a time, so a game that has just been won is added without going through the others again.
People are identified by their keys in the roster.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from .results import Finisher


class Period(StrEnum):
    """The stretch of time that a league table covers: this calendar month, this year, or all time."""

    MONTH = "month"
    YEAR = "year"
    ALL = "all"

    def includes(self, day: date | None, today: date) -> bool:
        """Return whether a game of that day belongs to the period. A game with no date belongs only to all time."""
        if self is Period.ALL:
            return True
        if day is None or day.year != today.year:
            return False
        return self is Period.YEAR or day.month == today.month


@dataclass(slots=True)
class Figures:
    """One person's figures."""

    played: int = 0
    wins: int = 0
    points: int = 0
    streak: int = 0  # the wins since their last defeat; a game that they were not in does not break it
    best_streak: int = 0
    ahead_of: Counter[str] = field(default_factory=Counter)  # how often they finished ahead of each other person


class Tally:
    """Everyone's figures over a set of games. Streaks need the games to be added in the order of play."""

    def __init__(self) -> None:
        self.games = 0
        self._figures: defaultdict[str, Figures] = defaultdict(Figures)

    def add(self, finishers: Mapping[str, Finisher]) -> None:
        """Add one game, given as each person's result."""
        self.games += 1
        for person, finisher in finishers.items():
            figures = self._figures[person]
            figures.played += 1
            figures.points += finisher.points
            if finisher.won:
                figures.wins += 1
                figures.streak += 1
                figures.best_streak = max(figures.best_streak, figures.streak)
            else:
                figures.streak = 0
            for rival, rival_finisher in finishers.items():
                if finisher.place < rival_finisher.place:
                    figures.ahead_of[rival] += 1

    def figures_of(self, person: str) -> Figures:
        """Return a person's figures, which are all zero if they played none of these games."""
        return self._figures.get(person) or Figures()

    def ranking(self) -> list[tuple[int, str]]:
        """Return each place and person, with the most wins first.

        People with equal wins share a place. They are listed by fewest games, and then by most points.
        """

        def sort_key(person: str) -> tuple[int, int, int, str]:
            figures = self._figures[person]
            return -figures.wins, figures.played, -figures.points, person

        place_by_wins: dict[int, int] = {}
        ranking = []
        for position, person in enumerate(sorted(self._figures, key=sort_key), 1):
            place = place_by_wins.setdefault(self._figures[person].wins, position)
            ranking.append((place, person))
        return ranking

    def head_to_head(self, person: str) -> list[tuple[str, int, int]]:
        """Return each rival, with how often this person finished ahead of them and behind them.

        The rival with the most such games comes first.
        """

        def sort_key(record: tuple[str, int, int]) -> tuple[int, str]:
            rival, ahead, behind = record
            return -(ahead + behind), rival

        own_figures = self.figures_of(person)
        records = []
        for rival, rival_figures in self._figures.items():
            ahead = own_figures.ahead_of[rival]
            behind = rival_figures.ahead_of[person]
            if ahead or behind:
                records.append((rival, ahead, behind))
        return sorted(records, key=sort_key)
