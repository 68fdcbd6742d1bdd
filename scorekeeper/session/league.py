"""The players and their figures, kept in memory beside the journal so that opening the league adds nothing up."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from ..errors import Stale, StorageError
from ..game.cards import RecordError
from ..game.events import name_key
from ..game.seating import Seating
from ..language import say
from ..league.looks import Look
from ..league.results import Result
from ..league.roster import Roster
from ..league.tally import Period, Tally
from ..storage import players
from ..storage.journal import Journal

Turn = tuple[bool, float, int]  # sorts games as they were played, with those that have no date first
NEVER: Turn = (False, 0, 0)


def _turn(game: int, result: Result) -> Turn:
    return bool(result.began), result.began.timestamp() if result.began else 0, game


class League:
    """Not safe for threads by itself: `Table` holds a lock around it."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._folder = journal, journal.path.parent
        self.roster = players.read(self._folder)
        self._results = journal.results()
        self._companies = Counter(frozenset(result.names) for result in self._results.values())
        self._unsummarised = {game for game, result in self._results.items() if result.finishers is None}
        self._tallies: dict[Period, Tally] = {}  # empty when they must be added up afresh
        self._merges = self.roster.merges  # as they were for the tallies
        self._today, self._latest = date.today(), NEVER
        self._seated: tuple[Seating | None, Roster, list[Look]] = (None, self.roster, [])
        self.note(self._having_met(self.roster, self._results.values()))
        self.tallies(self._today)

    def keep(self, roster: Roster) -> None:
        """If it cannot be stored, nothing changes."""
        if roster != self.roster:
            players.write(self._folder, roster)
            self.roster = roster

    def note(self, roster: Roster) -> None:
        """For what nobody asked for, such as a newcomer's look, which is not worth failing a tap for."""
        if roster is not self.roster:
            with suppress(StorageError):
                self.keep(roster)
            self.roster = roster

    def seat(self, seating: Seating) -> list[Look]:
        """Meet those at the table, and return their looks. Every tap asks, and few change the answer."""
        if seating is not self._seated[0] or self.roster is not self._seated[1]:
            self.note(self.roster.met([player.name for player in seating.players]))
            self._seated = seating, self.roster, self.roster.by_seat(seating)
        return self._seated[2]

    @staticmethod
    def _having_met(roster: Roster, results: Iterable[Result]) -> Roster:
        for names in dict.fromkeys(result.names for result in results):
            roster = roster.met(names)
        return roster

    def _catch_up(self) -> None:
        """A game that was won after all others is one more step. Any other change means adding up afresh."""
        changed, self._journal.changed = self._journal.changed, set()
        fresh = self._journal.results(changed)
        self.note(self._having_met(self.roster, fresh.values()))
        self._unsummarised -= changed
        self._unsummarised |= {game for game, result in fresh.items() if result.finishers is None}
        if self._merges != self.roster.merges:
            self._tallies = {}
        for game in sorted(changed):
            old, new = self._results.pop(game, None), fresh.get(game)
            if old:
                self._companies[frozenset(old.names)] -= 1
            if new:
                self._companies[frozenset(new.names)] += 1
                self._results[game] = new
            if old and old.finishers and old != new:
                self._tallies = {}
            elif new and new.finishers and old != new:
                self._count(game, new)

    def _count(self, game: int, result: Result) -> None:
        if _turn(game, result) < self._latest:
            self._tallies = {}
        self._latest = _turn(game, result)
        by_person = {self.roster.who(finisher.name): finisher for finisher in result.finishers or ()}
        for period, tally in self._tallies.items():
            if period.holds(result.began, self._today):
                tally.add(by_person)

    def tallies(self, today: date) -> dict[Period, Tally]:
        self._catch_up()
        if not (self._tallies and Period.MONTH.holds(self._today, today)):
            self._tallies = {period: Tally() for period in Period}
            self._merges, self._today, self._latest = self.roster.merges, today, NEVER
            for game, result in sorted(self._results.items(), key=lambda item: _turn(*item)):
                if result.finishers:
                    self._count(game, result)
        return self._tallies

    def unsummarised(self) -> list[int]:
        """Return the games that count only once they have been replayed, such as those of an earlier release."""
        self._catch_up()
        return sorted(self._unsummarised - self._journal.set_aside.keys())

    def _tables(self) -> list[frozenset[str]]:
        """Return each set of names that has shared a game. There are far fewer of these than games."""
        self._catch_up()
        return list(+self._companies)

    def known(self, name: str) -> str:
        if name_key(name) not in self.roster.spellings:
            raise Stale(say("{player} is in no game any more.", player=name))
        return self.roster.who(name)

    def strangers_to(self, name: str) -> set[str]:
        """Return the people who have played, but never in a game with this one."""
        tables = [set(map(self.roster.who, names)) for names in self._tables()]
        person = self.known(name)
        return set().union(*tables) - {person}.union(*(table for table in tables if person in table))

    def merge(self, name: str, into: str) -> None:
        person, other = self.known(name), self.known(into)
        if person != other and any({person, other} <= set(map(self.roster.who, names)) for names in self._tables()):
            raise RecordError(
                say("{player} and {other} played in the same game, so they are two people", player=name, other=into)
            )
        self.keep(self.roster.merged(name, into))

    def adopt(self, theirs: Roster) -> None:
        """Add another computer's players, less any merge that a game here disproves."""
        self._catch_up()
        self.keep(self._having_met(self.roster.joined_by(theirs), self._results.values()))

    def forget_the_gameless(self) -> None:
        tables = self._tables()
        self.note(self.roster.only(name for names in tables for name in names))
