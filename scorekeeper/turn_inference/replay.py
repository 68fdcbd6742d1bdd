"""Takes turn inference through the same sightings again, on a copy of the game in which the family never erred.

The copy begins at a checkpoint. Between the sightings it is given the other events of the real record in their order,
with three differences. A card is named once, when it was first named, with the name that stands now. A round is scored
once, as it is scored now. And a card that the camera missed is played where it belongs, and not when it was put in.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from vision.tracking.sighting import Doubt, DrawSighting, Move, Sighting

from ..game.cards import RecordError
from ..game.events import Event, Kind
from ..game.history import Entry, History
from . import given_names
from .arm_model import arm_of
from .name_guesses import Submit
from .turn_tracker import TurnTracker


@dataclass(frozen=True)
class TrackerInput:
    """One thing that the tracker was given. With no sighting, it was only asked to read the family's new events."""

    entries_before: int  # how many entries the record had
    sighting: Sighting | DrawSighting | None = None
    play: Event | None = None  # the event of a played card, with no player named
    written: tuple[int, ...] = ()  # the numbers of the events that the tracker wrote for it
    swap: Mapping[int, int] | None = None  # in place of a sighting: these two changed places just here

    def give_to(self, tracker: TurnTracker, submit: Submit) -> tuple[int, ...]:
        """Return the numbers of the events that the tracker writes."""
        written = []

        def noting_submit(event: Event) -> Entry | None:
            entry = submit(event)
            if entry:
                written.append(entry.number)
            return entry

        if self.swap:
            tracker.change_places(self.swap, noting_submit)
        elif self.sighting is None:
            tracker.learn_from_corrections(noting_submit)
        elif isinstance(self.sighting, DrawSighting):
            tracker.record_draw(self.sighting, noting_submit)
        elif self.play:
            tracker.record_play(self.play, self.sighting, noting_submit)
        elif self.sighting.move is Move.TAKE_BACK:
            tracker.record_take_back(self.sighting, noting_submit)
        else:
            tracker.begin_round(self.sighting.t)
        return tuple(written)


def is_a_missed_card(entry: Entry) -> bool:
    return entry.written.kind is Kind.PLAY and entry.written.under is not None


class Replay:
    def __init__(self, real: History, checkpoint: TurnTracker, written_by_tracker: set[int]) -> None:
        """`checkpoint` is a tracker with its own copy of the record, and is left as it is."""
        self.history = checkpoint.history.copy()
        self._entries_in_common = len(self.history.entries)
        self.real_numbers = {number: number for number in range(1, self._entries_in_common + 1)}
        self.tracker = checkpoint.copy_for(self.history, self.real_numbers)
        self._real = real
        self._written_by_tracker = written_by_tracker
        self._entries_copied = self._entries_in_common
        self._replayed_numbers = dict(self.real_numbers)  # by the real ones

    def run(self, inputs: Sequence[TrackerInput]) -> list[tuple[int, ...]]:
        """Give the tracker each input, and return the numbers in the copy of what it wrote for each."""
        written = []
        for index, given in enumerate(inputs):
            self._copy_entries(until=given.entries_before)
            if isinstance(given.sighting, DrawSighting):
                self._play_missed_cards_before_draw(given.sighting, inputs[index:])
            elif given.play:
                given = self._play_missed_cards_beneath(given)
            can_be_followed = given.sighting is None or self.history.entries[-1].game.round
            written.append(given.give_to(self.tracker, self.history.add) if can_be_followed else ())
            self._pair_up(given.written, written[-1])
        return written

    def _pair_up(self, real: Sequence[int], replayed: Sequence[int]) -> None:
        """Match the events that one input led to in the two records, so that the family's amendments find them."""
        for kind in (Kind.PLAY, Kind.TAKE_BACK, Kind.DRAW, Kind.SEATS):
            real_of_kind = (number for number in real if self._real[number].written.kind is kind)
            replayed_of_kind = (number for number in replayed if self.history[number].written.kind is kind)
            for real_number, replayed_number in zip(real_of_kind, replayed_of_kind, strict=False):
                self._link(real_number, replayed_number)

    def _link(self, real_number: int, replayed_number: int) -> None:
        self.real_numbers[replayed_number] = real_number
        self._replayed_numbers[real_number] = replayed_number

    # --- Everyone else's events ---

    def _copy_entries(self, until: int) -> None:
        for entry in self._real.entries[self._entries_copied : until]:
            is_accounted_for = entry.number in self._written_by_tracker or entry.number in self._replayed_numbers
            if not is_accounted_for and (event := self._without_mistakes(entry)):
                self._add(event, entry.number)
        self._entries_copied = until

    def _without_mistakes(self, entry: Entry) -> Event | None:
        """Return what the family would have entered in place of this entry, if anything."""
        root = self._real[entry.root or entry.number]
        if root.number <= self._entries_in_common:
            return entry.written
        if root.written.kind is Kind.OUT:
            return None if entry.root else self._score_as_it_stands(entry)
        if given_names.is_about_a_name(self._real, entry):
            is_first_naming = entry.number == given_names.namings_of(self._real, root.number)[0].number
            return given_names.standing_naming_of(self._real, root.number) if is_first_naming else None
        if self._is_beneath_a_seen_card(root):
            return None  # it is played in its place, as it stands
        return entry.written

    def _is_beneath_a_seen_card(self, entry: Entry) -> bool:
        if not is_a_missed_card(entry):
            return False
        while entry.written.under:
            entry = self._real[entry.written.under]
        return entry.number in self._written_by_tracker

    def _score_as_it_stands(self, out: Entry) -> Event | None:
        if out.event:
            return out.event
        was_reopened = any(self._real[number].reopens for number in out.amendments)
        ended_its_round = out.game.round_number > out.round
        return Event(Kind.END) if ended_its_round and not was_reopened else None

    def _add(self, event: Event, real_number: int) -> None:
        """Add a real event to the copy, unless it is about something that did not happen there."""
        target, under = event.amendment.target, event.under
        if any(number and number not in self._replayed_numbers for number in (target, under)):
            return
        event = event.with_amendment(target=target and self._replayed_numbers[target]).with_stamp(id=None)
        with suppress(RecordError):
            entry = self.history.add(replace(event, under=under and self._replayed_numbers[under]))
            self._link(real_number, entry.number)

    # --- Cards that the camera missed ---

    def _missed_beneath(self, given: TrackerInput) -> list[Entry]:
        """Return the cards that the family has put in under this input's card, lowest first."""
        plays = (self._real[number] for number in given.written if self._real[number].written.kind is Kind.PLAY)
        in_order = (entry for play in plays for entry in self._real.in_pile_order(play))
        return [entry for entry in in_order if entry.event and is_a_missed_card(entry)]

    def _play_missed_card(self, missed: Entry) -> None:
        if missed.event and missed.number not in self._replayed_numbers:
            self._add(replace(missed.event, under=None), missed.number)

    def _play_missed_cards_before_draw(self, draw: DrawSighting, inputs_to_come: Sequence[TrackerInput]) -> None:
        """Play a missed card now if its player may play, and the hand at the draw pile is someone else's."""
        next_card = next((given for given in inputs_to_come if given.play), None)
        arm = arm_of(draw)
        for missed in self._missed_beneath(next_card) if next_card else ():
            game = self.history.entries[-1].game
            if not (game.round and missed.event and arm) or missed.number in self._replayed_numbers:
                continue
            in_turn = game.round.whose_turn(game.seating)
            player = game.seating.look_up(missed.event.player) if missed.event.player else in_turn
            drawer = self.tracker.seats.likeliest_player(game.round.players_dealt_in(game.seating), arm)
            if player not in (in_turn, game.round.since_play.just_drew) or drawer == player:
                return
            self._play_missed_card(missed)

    def _play_missed_cards_beneath(self, given: TrackerInput) -> TrackerInput:
        """Return the input as it is once the gap before its card is filled. It stays in too much doubt for an alarm."""
        missed_cards = self._missed_beneath(given)
        for missed in missed_cards:
            self._play_missed_card(missed)
        round_ = self.history.entries[-1].game.round
        assert given.play and given.play.card and isinstance(given.sighting, Sighting)
        if not (missed_cards and round_) or round_.fits(given.play.card) is False:
            return given
        sighting = replace(given.sighting, doubt=Doubt.SLIGHT)
        return replace(given, play=given.play.with_evidence(gap=False), sighting=sighting)
