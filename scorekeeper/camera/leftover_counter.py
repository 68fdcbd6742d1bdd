"""Has the camera count the leftovers, for as long as some count is waiting for them.

The cards are read without the record's lock, because that takes a while. The count is fetched afresh afterwards, so
that whatever the family did to it meanwhile stands.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from vision.geometry import Image, Quad
from vision.tracking.decide.pile import Pile
from vision.tracking.tracker import Tracker

from ..counting.count import Count
from ..counting.scans import is_cleared_away
from ..counting.summary import CountSummary
from ..teaching.deck_library import ActiveDeck
from . import leftovers
from .game_record import GameRecord

SeatBearings = Mapping[int, float]  # by player, in the camera's own picture


class LeftoverCounter:
    """For one tracker."""

    def __init__(self, record: GameRecord, tracker: Tracker, seats: Callable[[], SeatBearings]) -> None:
        self._record = record
        self._tracker = tracker
        self._seats = seats
        self._scanning_for: tuple[int, int, int | None] | None = None
        self._total_in_doubt = False
        self._pile_as_tracked: Pile | None = None
        self._pile: Quad | None = None

    def _count_being_scanned(self) -> Count | None:
        return next((count for count in reversed([*self._record.counts.values()]) if count.watching), None)

    def scan(self, image: Image, t: float | None, deck: ActiveDeck, thrown: Sequence[str]) -> None:
        """Take in a frame, or a still picture if `t` is None. `thrown` names unrecorded cards that are on the pile."""
        pile = self._tracker.state.pile
        if pile is not self._pile_as_tracked and not thrown:  # leftovers that touch it would make it grow over others
            self._pile_as_tracked, self._pile = pile, self._tracker.pile_region()
        with self._record.lock:
            count = self._count_being_scanned()
        scanning_for = (count.round, count.opened_after, count.watching) if count else None
        if scanning_for != self._scanning_for or (count and not count.scans and t is None):
            self._scanning_for = scanning_for
            self._tracker.forget_leftovers()
        scan = self._tracker.scan_leftovers(image, t, total_in_doubt=self._total_in_doubt) if count else None
        if not scan:
            return

        with self._record.lock:
            count = self._count_being_scanned()
            if not count or (count.round, count.opened_after, count.watching) != scanning_for:
                return
            summary = CountSummary(count, self._record.history)
            region = self._pile if self._tracker.pile_region() is not None else None
            seats = {player: bearing for player, bearing in self._seats().items() if player != summary.winner}
            spots = leftovers.spots_in(leftovers.with_deck_in_mind(scan, deck, summary), region, seats, summary.pile)
            count = summary.after_scan(spots, thrown)
            self._total_in_doubt = CountSummary(count, self._record.history).may_be_misread
            # Once the cards have been swept up, the last picture of them is worth more than one of an empty table.
            if count.watching and not is_cleared_away(count):
                self._record.show_count_on(
                    count.round, partial(leftovers.marked_frame, image, region, summary.round.rules)
                )
            self._record.update_counts({count.round: count})
