"""The players and their figures, kept up to date beside the journal."""

from contextlib import suppress

from ..errors import StorageError
from ..league.roster import Roster
from ..storage import players
from ..storage.journal import Journal


class League:
    """Not safe for threads by itself: `Table` holds a lock around it."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._folder = journal, journal.path.parent
        self.roster = players.read(self._folder)

    def keep(self, roster: Roster) -> None:
        """If it cannot be stored, nothing changes."""
        if roster != self.roster:
            players.write(self._folder, roster)
            self.roster = roster

    def note(self, roster: Roster) -> None:
        """For what nobody asked for, such as a newcomer's look, which is not worth failing a tap for."""
        with suppress(StorageError):
            self.keep(roster)
        self.roster = roster
