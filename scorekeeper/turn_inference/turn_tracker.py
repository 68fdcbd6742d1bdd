"""Follows the players of one game, and names the player of each card and draw that the camera sees.

For each sighting, `TurnTracker` takes the beam one step on and has `RecordSync` write the result. A search lasts for as
long as only the camera adds to the record. When anyone else does, a new search starts from the game as it is recorded,
and keeps only the seats and the statistics of the draw pile.

A tracker must be able to go back, so `copy_for` has to copy any field that is changed in place or holds event numbers.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace

from vision.tracking.sighting import Doubt, DrawSighting, Sighting

from ..game.events import Event, Kind
from ..game.history import Entry, History
from .beam import Beam
from .draw_detection import TWO_SIDED_DECK_STATS, DrawDetectionStats
from .hypothesis import Hypothesis
from .name_guesses import NameGuesses, Submit
from .place_changes import PlaceChange
from .record_sync import RecordSync, Write
from .seat_learner import SeatLearner
from .seats import Seats
from .stored_seats import StoredSeats

# These four are compared with the `chance` of a `DrawSighting`.
MIN_DRAW_CHANCE = 0.05  # a fainter sighting is not given to the search
MIN_DRAW_CHANCE_TO_SPARE_REMINDER = 0.008  # after even so faint a sighting, nobody is reminded of a penalty
MIN_DRAW_CHANCE_TO_SHOW_A_PLAYER = 0.9  # a fainter sighting may be of no arm, so its colours are not checked
MAX_DRAW_CHANCE_AFTER_FLIP = 0.2  # after a Flip, a hand goes to the draw pile to turn it over

DEALING_S = 0.3  # the first card comes off the draw pile too, so sightings until this long after it are no draws
PLAYING_A_CARD_S = 0.8  # a hand near the draw pile within this time before a card lands was bringing that card
NEARLY_OUT_CARDS = 2  # a hand of this many cards may really be empty, if its count is in doubt
KINDS_WITHOUT_PLAYERS = (Kind.COLOR, Kind.TURN_UP, Kind.NOTE)  # a search can go on after these events


class _NotSavedError(Exception):
    """An event could not be saved, so the rest of this sighting's events must not be written."""


@dataclass
class _Search:
    """One run of the beam search, and how far the record is in step with it."""

    beam: Beam
    record_sync: RecordSync
    entries_covered: int  # how many of the record's entries the beam has taken in

    def catch_up(self, history: History) -> bool:
        """Take in new entries that say nothing about the players. Return False if there is any other new entry."""
        for entry in history.entries[self.entries_covered :]:
            if entry.written.kind not in KINDS_WITHOUT_PLAYERS:
                break
            self.beam = self.beam.after_event(entry.written)
            self.entries_covered = entry.number
        return self.entries_covered == len(history.entries)


class TurnTracker:
    def __init__(self, history: History, names_known: bool) -> None:
        """Set `names_known` if whoever leads is known to be the player whom the deal makes the leader."""
        self.history = history
        self._names = NameGuesses(names_known=names_known)
        self._seat_learner = SeatLearner(history, self._names)
        self._draw_stats = DrawDetectionStats()
        self._search: _Search | None = None
        self._round_began_at = -math.inf
        self._first_sign_of_a_draw_at = math.inf  # since the last play, however faint

    @property
    def seats(self) -> Seats:
        return self._seat_learner.seats

    @property
    def names_known(self) -> bool:
        return self._names.names_known

    @property
    def names_relied_on(self) -> Mapping[int, int]:
        return self._seat_learner.names_relied_on

    @property
    def place_change(self) -> PlaceChange | None:
        return self._seat_learner.place_change

    def change_places(self, swap: Mapping[int, int], submit: Submit) -> None:
        self._seat_learner.change_places(swap, submit)

    def copy_for(self, history: History, numbers: Mapping[int, int]) -> "TurnTracker":
        """Return a copy that goes on in another record of the same game. `numbers` gives each event's number there."""
        tracker = copy(self)
        tracker.history = history
        tracker._names = self._names.renumbered(numbers)
        tracker._seat_learner = self._seat_learner.copy_for(history, tracker._names, numbers)
        tracker._search = None
        if self._search and self._search.catch_up(self.history):
            with suppress(KeyError):
                record_sync = self._search.record_sync.renumbered(numbers)
                tracker._search = _Search(self._search.beam, record_sync, entries_covered=len(history.entries))
        return tracker

    def to_store(self) -> StoredSeats:
        return StoredSeats(self.seats, self.names_known, self.names_relied_on, self._draw_stats)

    def restore(self, stored: StoredSeats) -> None:
        self._seat_learner.seats = stored.seats
        self._seat_learner.names_relied_on = stored.names_relied_on
        self._names.names_known = stored.names_known
        self._draw_stats = stored.draw_stats
        self._search = None

    def forget_seats(self, withdrawn: Iterable[int], submit: Submit) -> None:
        """Learn the seats afresh, because the names that the family gave for these events no longer stand."""
        self._seat_learner.forget_seats(withdrawn, submit)
        self._search = None

    def knows_seat_of(self, player: int) -> bool:
        return self._names.names_known and not self._names.suspended and self.seats.arms_seen(player) > 0

    def begin_round(self, t: float) -> None:
        self._round_began_at = t
        self._seat_learner.begin_round()
        self._names.forget_events()

    def learn_from_corrections(self, submit: Submit) -> None:
        """Learn from what the family has said since the last call: who played a card, or who went out."""
        self._seat_learner.learn_from_corrections(submit)

    def record_draw(self, sighting: DrawSighting, submit: Submit) -> None:
        """Weigh a sighting of a hand at the draw pile, and write the draw if it is sure."""
        if sighting.chance >= MIN_DRAW_CHANCE_TO_SPARE_REMINDER:
            self._first_sign_of_a_draw_at = min(self._first_sign_of_a_draw_at, sighting.t)
        search = self._current_search()
        round_ = search.beam.best.round
        if round_.last_play.flip_card:
            sighting = replace(
                sighting, chance=0 if round_.awaits_turn_up else min(sighting.chance, MAX_DRAW_CHANCE_AFTER_FLIP)
            )
        is_part_of_deal = sighting.t <= self._round_began_at + DEALING_S
        if sighting.chance < MIN_DRAW_CHANCE or is_part_of_deal:
            return
        if sighting.chance >= MIN_DRAW_CHANCE_TO_SHOW_A_PLAYER:
            self._watch_places(search, sighting, submit)
        beam = search.beam.after_draw_sighting(sighting)
        with self._advancing(search, beam, submit) as write:
            search.record_sync.write_draws(beam, write)

    def record_play(self, play: Event, sighting: Sighting, submit: Submit) -> None:
        """Write the draws that this card implies, and then the card with its player."""
        before = self._current_search().beam.best
        if self._seat_learner.forget_seats_if_moved(before, sighting):
            self._search = None
        search = self._current_search()
        self._watch_places(search, sighting, submit)
        draw_pile_left_alone = self._first_sign_of_a_draw_at > sighting.t - PLAYING_A_CARD_S
        beam = search.beam.after_play(play, sighting, draw_pile_left_alone)

        may_accuse = self._may_accuse(play, sighting)
        play = play.with_evidence(
            guess=self._seat_learner.swapped_since_last_play, untaken=self._penalty_was_surely_not_drawn(before)
        )
        self._seat_learner.swapped_since_last_play = False
        self._first_sign_of_a_draw_at = math.inf
        with self._advancing(search, beam, submit) as write:
            entry = search.record_sync.write_play(beam, play, write, may_accuse=may_accuse)
            self._seat_learner.remember_arm(entry.number, sighting)

    def record_take_back(self, sighting: Sighting, submit: Submit) -> None:
        search = self._current_search()
        beam = search.beam.after_take_back(sighting)
        with self._advancing(search, beam, submit) as write:
            search.record_sync.write_take_back(beam, write)

    def _watch_places(self, search: _Search, sighting: Sighting | DrawSighting, submit: Submit) -> None:
        """Clearing a suspicion only restores what the search itself had written, so the search can go on."""
        if self._seat_learner.watch_places(sighting, submit):
            search.entries_covered = len(self.history.entries)

    def _may_accuse(self, play: Event, sighting: Sighting) -> bool:
        """Return whether this play was seen well enough to be called out of turn, should the beam be sure of that."""
        was_seen_clearly = play.evidence.sure and sighting.doubt is Doubt.NONE
        came_from_a_seat = self._seat_learner.stray_arms_in_a_row == 0 and not self.place_change
        return was_seen_clearly and came_from_a_seat and not _round_may_be_over(self.history)

    def _penalty_was_surely_not_drawn(self, best: Hypothesis) -> bool:
        penalty_is_due = any(debt.pending for debt in best.round.debts)
        return penalty_is_due and best.draw_stats.is_reliable and self._first_sign_of_a_draw_at == math.inf

    def _current_search(self) -> _Search:
        """Return the running search, or a new one if someone else has had a say on the players since its last step."""
        if self._search is None or not self._search.catch_up(self.history):
            beam = Beam.starting_from(self._hypothesis_from_record())
            self._search = _Search(beam, RecordSync(), entries_covered=len(self.history.entries))
        return self._search

    def _hypothesis_from_record(self) -> Hypothesis:
        game = self.history.game
        assert game and game.round
        round_ = game.round
        if self._names.latest_is_sure_of_seat:
            # The record doubts the turn only because the names are guesses. The search goes by seats, and need not.
            card_is_unclear = round_.last_play.follows_gap or not round_.last_play.card_is_sure
            round_ = round_.with_last_play(player_is_guess=False).with_doubts(turn=card_is_unclear)
        if self._seat_learner.swapped_since_last_play:
            round_ = round_.with_doubts(turn=True)
        draw_stats = self._draw_stats
        if len(game.rules.deck.sides) > 1 and draw_stats == DrawDetectionStats():
            draw_stats = TWO_SIDED_DECK_STATS
        return Hypothesis(replace(game, round=round_), self.seats, draw_stats)

    @contextmanager
    def _advancing(self, search: _Search, beam: Beam, submit: Submit) -> Iterator[Write]:
        """Move the search on to this beam, and yield the function that writes the step's events.

        The search ends if an event cannot be saved, or if the record and the beam then disagree over the direction of
        play. What the best hypothesis has learned is kept in either case.
        """
        self._search = None
        self._seat_learner.seats = beam.best.seats
        self._draw_stats = beam.best.draw_stats
        if beam.all_names_in_doubt:
            self._names.names_known = False

        def write(event: Event) -> Entry:
            entry = self._names.submit(event, submit)
            if not entry:
                raise _NotSavedError
            return entry

        try:
            yield write
        except _NotSavedError:
            return
        recorded = self.history.game.round if self.history.game else None
        inferred = beam.best.game.round
        if recorded and inferred and recorded.direction == inferred.direction:
            beam = replace(beam, all_names_in_doubt=False)  # that has been acted on
            self._search = _Search(beam, search.record_sync, entries_covered=len(self.history.entries))


def _round_may_be_over(history: History) -> bool:
    """Return whether the last card may have been its player's last, so that the next card is a leftover."""
    round_ = history.game.round if history.game else None
    if not round_ or round_.last_play.player is None:
        return False
    player = round_.last_play.player
    count_is_in_doubt = player in round_.doubts.counts
    return round_.hands[player] <= (NEARLY_OUT_CARDS if count_is_in_doubt else 0)
