"""Notices that the family is playing with a deck that the camera has not been taught.

The sign is a run of cards that were not read surely. Of some decks the tracker sees nothing at all, so a card also
counts as unread when it hides the known pile, or when the same spot of the table changes time after time, as only a
discard pile does. After such a run, the networks that find any card are asked whether one lies there face up. They are
large, so they are not loaded before.
"""

import math
from collections import deque

import cv2
import numpy as np

from vision.change import dilated
from vision.geometry import Array, Box, Image, centre, distance
from vision.tracking import thresholds
from vision.tracking.decide.round_phase import Phase
from vision.tracking.perceive.change_map import ChangeMap
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker

UNREAD_RUN, LAST_CARDS = 3, 5  # so many of the last few cards must be unread
UPDATE_S = 0.2  # between updates of the change map
PERMANENT_S = 3.0  # any other change that stays for so long belongs to the table
SMALLEST_CARD_CELLS = 36  # the area of a card at the furthest
LARGEST_CARD_SHARE = 0.3  # of the picture. A larger change is the light, or a bumped camera.
SAME_SPOT = 0.5  # in lengths of the change
QUICKEST_PLAY_S = 0.9  # a dealer is quicker than players are
CHECKED_SIDE = 2.5  # of the square that the networks are shown, in card lengths
STILL_CELLS = 3  # the side of the square, in its middle, that must be still


def shows_an_unknown_card(image: Image) -> bool:
    from ..teaching import deck_trainer  # a family with a standard deck never needs to load it

    return deck_trainer.shows_an_unknown_card(image)


class UnknownDeckDetector:
    """For one deck, seen by one camera. All places are in the camera's own picture."""

    def __init__(self) -> None:
        self.is_in_use = False  # the answer: an unknown deck is being played with
        self._unread: deque[bool] = deque(maxlen=LAST_CARDS)  # for each of the last cards
        self._to_check: Box | None = None  # where to look for an unknown card, once nothing moves there
        self._counted_missing_since: float | None = None  # the pile's last disappearance that counted as a card
        self._changes: ChangeMap | None = None  # kept only while it is needed
        self._frame_shape: tuple[int, ...] = ()
        self._last_spot: Array | None = None  # where the last card is thought to have landed
        self._last_change_at = -math.inf

    def note_sighting(self, sighting: Sighting, tracker: Tracker) -> None:
        if tracker.state.phase is not Phase.ENDING:  # leftovers lie as they fall, and often read badly
            card = sighting.card
            self._note_card(centre(tracker.as_filmed(card.quad)), card.length, unread=not card.sure)

    def note_frame(self, image: Image, t: float, tracker: Tracker) -> None:
        self._note_a_card_that_hides_the_pile(tracker)
        pile_is_lost = not tracker.state.pile or tracker.state.pile_is_missing
        if not (pile_is_lost or self._to_check):
            self._changes = None
        elif self._changes is None or image.shape != self._frame_shape:
            self._changes, self._frame_shape = ChangeMap(image, t), image.shape
        elif t - self._changes.t >= UPDATE_S:
            self._changes.update(image, t)
            change = _take_change_like_a_card(self._changes)
            if change and pile_is_lost:
                self._note_change(change, t)
            self._check_once_still(self._changes, image)

    def _note_card(self, middle: Array, length: float, unread: bool) -> None:
        self._unread.append(unread)
        self._last_spot = middle
        if sum(self._unread) < UNREAD_RUN:
            self._to_check = None
        elif unread and not self.is_in_use:
            self._to_check = Box.about(middle, CHECKED_SIDE * length)
        if not any(self._unread):  # any sooner, and the offer to teach the deck would come and go
            self.is_in_use = False

    def _note_a_card_that_hides_the_pile(self, tracker: Tracker) -> None:
        state = tracker.state
        is_hidden = state.activity.deliveries != 0 and state.missing_s > thresholds.UNREADABLE_S
        is_new = state.missing_since != self._counted_missing_since
        if state.pile and is_hidden and is_new and state.phase is not Phase.ENDING:
            self._counted_missing_since = state.missing_since
            self._note_card(centre(tracker.as_filmed(state.pile.top.quad)), state.pile.length, unread=True)

    def _note_change(self, change: Box, t: float) -> None:
        length = max(change.width, change.height)
        is_the_same_spot = self._last_spot is not None and distance(change.middle, self._last_spot) < SAME_SPOT * length
        if is_the_same_spot and t - self._last_change_at >= QUICKEST_PLAY_S:
            self._note_card(change.middle, length, unread=True)
        self._last_spot, self._last_change_at = change.middle, t

    def _check_once_still(self, changes: ChangeMap, image: Image) -> None:
        box = self._to_check
        if box and Box.about(box.middle / changes.cell_px, STILL_CELLS).cut(changes.still_for(0)).all():
            self._to_check = None
            self.is_in_use = shows_an_unknown_card(box.cut(image))


def _take_change_like_a_card(changes: ChangeMap) -> Box | None:
    """Return the largest changed patch that lies still and does not reach in from the edge, and mark it as seen."""
    still = changes.still_for(0)
    _, _, patches, _ = cv2.connectedComponentsWithStats(dilated(changes.changed()).view(np.uint8))
    changes.accept(changes.still_for(PERMANENT_S))
    for x, y, width, height, area in sorted(patches[1:].tolist(), key=lambda patch: -patch[cv2.CC_STAT_AREA]):
        box = Box(x, y, x + width, y + height)
        touches_the_edge = min(x, y, changes.columns - box.right, changes.rows - box.bottom) == 0
        could_be_a_card = SMALLEST_CARD_CELLS <= area <= LARGEST_CARD_SHARE * still.size
        if could_be_a_card and not touches_the_edge and box.cut(still).all():
            changes.accept(changes.cells_in(box))
            return changes.in_pixels(box)
    return None
