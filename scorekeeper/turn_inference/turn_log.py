"""Lets the family change their minds, by keeping what the `TurnTracker` was given in this round and the last.

A name teaches the tracker a lot: whose each seat is, or that two people have changed places. Every later card builds on
that, so a wrong name cannot be unlearned piece by piece. When a name is undone or corrected, or a missed card is put
in, the tracker therefore goes back to the start of that round, and takes the same sightings again (see `replay`). The
real record is then corrected to what came of that (see `record_diff`). The same is done when it turns out that two
players have changed places, since the cards from their seats have gone to the wrong one until then.
"""

import math
from dataclasses import dataclass, field, replace

from vision.tracking.sighting import DrawSighting, Sighting

from ..game.events import Event, Kind
from ..game.history import Entry, History
from . import given_names
from .name_guesses import Submit
from .place_changes import PlaceChange
from .record_diff import RecordDiff
from .replay import Replay, TrackerInput, is_a_missed_card
from .stored_seats import StoredSeats
from .turn_tracker import TurnTracker

ROUNDS_KEPT = 2  # a round is often scored, and so its winner named, after the next has begun
CHANGES_OF_PLACES_IN_A_ROUND = 3  # each takes a replay, and colours that suggest more are not to be trusted


@dataclass
class _RoundLog:
    checkpoint: TurnTracker  # the tracker as it was before the inputs, with its own copy of the record
    inputs: list[TrackerInput] = field(default_factory=list)
    written: set[int] = field(default_factory=set)  # the numbers of all events that were written for those

    @property
    def entries_before(self) -> int:
        return len(self.checkpoint.history.entries)


class TurnLog:
    """Stands in front of a `TurnTracker`, which explains its methods. `tracker` is replaced by each replay."""

    def __init__(self, history: History, names_known: bool) -> None:
        self.tracker = TurnTracker(history, names_known)
        self._history = history
        self._entries_read = len(history.entries)
        self._rounds = [self._new_round_log()]

    def restore(self, stored: StoredSeats, submit: Submit) -> None:
        """Go on from what an earlier tracker had learned."""
        self.tracker.restore(stored)
        self._forget_withdrawn_names(submit)
        self._rounds = [self._new_round_log()]

    def begin_round(self, first_card: Sighting, submit: Submit) -> None:
        self._give(submit, first_card)
        self._rounds = [*self._rounds, self._new_round_log()][-ROUNDS_KEPT:]

    def record_draw(self, sighting: DrawSighting, submit: Submit) -> None:
        self._give(submit, sighting)
        self._change_places_if_certain(submit)

    def record_play(self, play: Event, sighting: Sighting, submit: Submit) -> None:
        self._give(submit, sighting, play)
        self._change_places_if_certain(submit)

    def record_take_back(self, sighting: Sighting, submit: Submit) -> None:
        self._give(submit, sighting)

    def learn_from_corrections(self, submit: Submit) -> None:
        new_entries = self._history.entries[self._entries_read :]
        if not new_entries:
            return
        revised = [number for entry in new_entries if (number := self._event_revised_by(entry))]
        first_logged = self._rounds[0].entries_before + 1
        change = self.tracker.place_change
        if logged := [number for number in revised if number >= first_logged]:
            self._rounds[-1].inputs.append(TrackerInput(len(self._history.entries)))
            self._replay_from(min(logged), submit)
        elif change and any(self._confirms(change, entry) for entry in new_entries):
            self._change_places(change, submit)
        else:
            self._give(submit)
        if len(logged) < len(revised) and self._forget_withdrawn_names(submit):
            self._rounds = [self._new_round_log()]
        self._entries_read = len(self._history.entries)

    def _confirms(self, change: PlaceChange, entry: Entry) -> bool:
        """Return whether the family has given a card that the camera gave to one of the two to the other."""
        if not given_names.is_about_a_name(self._history, entry):
            return False
        play = self._history[entry.root]
        taken_for = play.game.seating.look_up(play.written.player or "")
        return (taken_for, given_names.named_player(self._history, entry.root)) in change.swap.items()

    def _change_places_if_certain(self, submit: Submit) -> None:
        change = self.tracker.place_change
        changes_so_far = sum(bool(given.swap) for given in self._rounds[-1].inputs)
        if change and change.is_certain and changes_so_far < CHANGES_OF_PLACES_IN_A_ROUND:
            self._change_places(change, submit)

    def _change_places(self, change: PlaceChange, submit: Submit) -> None:
        """Replay the round with the two changing places before its first arm, or before the first that showed it."""
        log = self._rounds[-1]
        log.inputs.append(TrackerInput(len(self._history.entries)))
        since = -math.inf if change.before_the_round else change.since
        later = (index for index, given in enumerate(log.inputs) if given.sighting and given.sighting.t >= since)
        index = next(later, len(log.inputs) - 1)
        log.inputs.insert(index, TrackerInput(log.inputs[index].entries_before, swap=change.swap))
        self._replay_from(log.entries_before + 1, submit)
        self._entries_read = len(self._history.entries)

    def _new_round_log(self) -> _RoundLog:
        history = self._history.copy()
        return _RoundLog(self.tracker.copy_for(history, {entry.number: entry.number for entry in history.entries}))

    def _give(self, submit: Submit, sighting: Sighting | DrawSighting | None = None, play: Event | None = None) -> None:
        given = TrackerInput(len(self._history.entries), sighting, play)
        written = given.give_to(self.tracker, submit)
        self._rounds[-1].inputs.append(replace(given, written=written))
        self._rounds[-1].written.update(written)
        self._entries_read = len(self._history.entries)

    def _event_revised_by(self, entry: Entry) -> int | None:
        """Return the number of the play or the `out` from which on this entry calls the inference into question."""
        root = self._history[entry.root or entry.number]
        if is_a_missed_card(root):
            while root.written.under:
                root = self._history[root.written.under]
            return root.number if root.written.evidence.from_camera else None
        if given_names.is_about_a_name(self._history, entry):
            is_first_naming = entry.number == given_names.namings_of(self._history, root.number)[0].number
            return None if is_first_naming else root.number
        if entry.root and root.written.kind is Kind.OUT:
            may_name_the_seats = root.number in self.tracker.names_relied_on or not self.tracker.names_known
            return root.number if may_name_the_seats else None
        return None

    def _replay_from(self, event_number: int, submit: Submit) -> None:
        """Replay from the last checkpoint before that event. Any later checkpoint is out of date, and is dropped."""
        first = max(index for index, log in enumerate(self._rounds) if log.entries_before < event_number)
        log, *later_logs = self._rounds[first:]
        for later in later_logs:
            log.inputs += later.inputs
            log.written |= later.written
        del self._rounds[first + 1 :]

        replay = Replay(self._history, log.checkpoint, log.written)
        written_in_replay = replay.run(log.inputs)
        entries_before_diff = len(self._history.entries)
        real_numbers = replay.real_numbers
        RecordDiff(self._history, replay.history, real_numbers, submit).write(after=log.entries_before)
        log.written.update(entry.number for entry in self._history.entries[entries_before_diff:])
        log.inputs = [
            replace(given, written=tuple(real_numbers[number] for number in written if number in real_numbers))
            for given, written in zip(log.inputs, written_in_replay, strict=True)
        ]
        self.tracker = replay.tracker.copy_for(self._history, real_numbers)

    def _forget_withdrawn_names(self, submit: Submit) -> bool:
        """Forget the seats if they rest on a name that no longer stands, and is too old to replay. Return if so."""
        withdrawn = [
            number
            for number, player in self.tracker.names_relied_on.items()
            if given_names.named_player(self._history, number) != player
        ]
        if withdrawn:
            self.tracker.forget_seats(withdrawn, submit)
        return bool(withdrawn)
