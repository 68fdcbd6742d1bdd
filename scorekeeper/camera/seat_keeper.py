"""Carries the seats through a restart, and into a rematch.

Seats that were learned earlier are taken up only when there is reason to think that they still hold, and the first card
that the camera sees settles it. After a restart, that has to be the old top card in its old place, which shows that the
camera has not moved. A rematch must have the same people in the same order, and begin soon after the last game's last
card. Otherwise the seats are learned afresh, which costs the family one tap.
"""

import math
from dataclasses import replace

from vision.tracking.observation import ObservedCard
from vision.tracking.sighting import Sighting

from ..game.history import History
from ..turn_inference.name_guesses import Submit
from ..turn_inference.stored_seats import CardPlace, StoredSeats
from ..turn_inference.turn_log import TurnLog

MAX_BREAK_BEFORE_REMATCH_S = 300  # after a longer break, people may have sat down elsewhere


class SeatKeeper:
    """For one game, seen by one camera."""

    def __init__(self, history: History, turns: TurnLog, stored: bytes | None, last_game: "SeatKeeper | None") -> None:
        self._history = history
        self._turns = turns
        self._stored = StoredSeats.parse(stored) if stored else None
        self._from_last_game = last_game._seats_for_rematch(history) if last_game else None
        self._last_card_at: float = last_game._last_card_at if last_game else -math.inf
        self._has_seen_a_card = False

    def note_card(self, sighting: Sighting, submit: Submit) -> None:
        """Call this before the sighting is written."""
        if not self._has_seen_a_card and (earlier := self._seats_that_still_hold(sighting)):
            self._turns.restore(earlier, submit)
        self._has_seen_a_card = True
        self._last_card_at = sighting.t

    def to_store(self, top_card: ObservedCard) -> StoredSeats | None:
        """Return None while there is nothing that should replace what is stored."""
        game = self._history.game
        if not (self._has_seen_a_card and game and game.rules.follows_turns):
            return None
        return replace(self._turns.tracker.to_store(), top_card=CardPlace.of(top_card))

    def _seats_that_still_hold(self, first_card: Sighting) -> StoredSeats | None:
        stored = self._stored
        if stored and stored.top_card and stored.top_card.is_place_of(first_card.card) and self._fits_game(stored):
            return stored
        return self._from_last_game if first_card.t - self._last_card_at < MAX_BREAK_BEFORE_REMATCH_S else None

    def _fits_game(self, stored: StoredSeats) -> bool:
        players = range(len(self._history.entries[-1].game.seating.players))
        events = range(1, len(self._history.entries) + 1)
        has_only_its_players = all(player in players for player in stored.seats.estimates)
        return has_only_its_players and all(number in events for number in stored.names_relied_on)

    def _seats_for_rematch(self, rematch: History) -> StoredSeats | None:
        """Return this game's seats with the players' numbers of another, if the same people sit in the same order."""
        tracker = self._turns.tracker
        if not (self._history.game and rematch.game and tracker.names_known and tracker.seats.any_seen):
            return None
        old, new = self._history.game.seating, rematch.game.seating
        numbers = {player: number for player in old.order if (number := new.look_up(old.name(player))) is not None}
        clockwise = tuple(number for number in numbers.values() if number in new.playing)
        if not any(clockwise[first:] + clockwise[:first] == new.playing for first in range(len(clockwise))):
            return None
        if not numbers.keys() >= tracker.seats.estimates.keys():  # someone has left, so the others may have moved up
            return None
        return replace(tracker.to_store(), seats=tracker.seats.reassigned(numbers), names_relied_on={})
