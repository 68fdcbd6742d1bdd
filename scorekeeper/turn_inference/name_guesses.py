"""Marks every name that the camera writes as a guess, until it is known whose each seat is.

Arms show the order of the seats, but not which is Ann's. The search runs all the same, and takes whoever leads for the
player whom the deal made the leader. Its names may therefore all be the same number of seats off. Each event is written
as a guess, and what it would have said is kept here. One name from the family then puts the whole round right.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..game.cards import RecordError
from ..game.events import Event
from ..game.history import Entry, History
from ..game.seating import Seating
from .record_sync import camera_correction

Submit = Callable[[Event], Entry | None]  # adds an event to the record, or returns None if it could not be saved


class WithheldEvidence(NamedTuple):
    """What an event would have said if the names had been known."""

    guess: bool | None
    doubts: Sequence[str]


def _real_name(name: str, seating: Seating, real_players: Mapping[int, int]) -> str:
    player = seating.look_up(name)
    return name if player is None else seating.name(real_players.get(player, player))


class NameGuesses:
    def __init__(self, *, names_known: bool) -> None:
        self.names_known = names_known
        self.suspended = False  # they were known, but two players may have changed places
        self._withheld: dict[int, WithheldEvidence] = {}  # for this round's events, by their numbers

    def renumbered(self, numbers: Mapping[int, int]) -> "NameGuesses":
        """Return a copy for a record that has these events under other numbers."""
        renumbered = NameGuesses(names_known=self.names_known)
        renumbered.suspended = self.suspended
        renumbered._withheld = {numbers[old]: withheld for old, withheld in self._withheld.items() if old in numbers}
        return renumbered

    def submit(self, event: Event, submit: Submit) -> Entry | None:
        """Submit one of the camera's events, as a guess if it names a player and the names are not known."""
        changes = event.amendment.changes
        names_a_player = changes["player"] if changes else event.player
        if (self.names_known and not self.suspended) or not names_a_player:
            return submit(event)
        if changes:
            withheld = WithheldEvidence(changes["guess"], changes["doubts"])
            entry = submit(event.with_amendment(changes=changes | {"guess": True, "doubts": None}))
        else:
            withheld = WithheldEvidence(event.evidence.guess, event.evidence.doubts or ())
            entry = submit(event.with_evidence(guess=True, doubts=None))
        if entry:
            self._withheld[entry.root or entry.number] = withheld  # a correction is filed under the event it changes
        return entry

    @property
    def latest_is_sure_of_seat(self) -> bool:
        """Whether the latest event is a guess only because the names are not known."""
        return bool(self._withheld) and not self._withheld[max(self._withheld)].guess

    def forget_events(self) -> None:
        """Leave the guesses that have been written so far as they are, whatever is learned later."""
        self._withheld = {}

    def resolve(self, real_players: Mapping[int, int], history: History, submit: Submit) -> None:
        """Take the names as known, and correct this round's guesses. `real_players` says who each player really is."""
        assert history.game
        seating = history.game.seating
        self.names_known = True
        corrections = []
        for number, withheld in self._withheld.items():
            event = history[number].event
            if event and event.player and event.is_a_guess:
                changes = {
                    "guess": withheld.guess,
                    "player": _real_name(event.player, seating, real_players),
                    "doubts": [_real_name(name, seating, real_players) for name in withheld.doubts],
                }
                corrections.append(camera_correction(number, changes))
        for correction in corrections:
            with suppress(RecordError):  # it names someone who joined after that event, which so stays a guess
                submit(correction)
        self.forget_events()
