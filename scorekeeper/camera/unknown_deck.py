"""Notices a run of cards that the camera cannot read, as from a deck that it has not been taught.

The tracker may see nothing at all of such a deck. But a discard pile is the one place on a table that changes time
after time, which a thumbnail shows. Only then are the networks that find any card asked whether one lies there.
"""

import math
from collections import deque
from concurrent.futures import Future

import cv2
import numpy as np

from vision.frames.sources import Frame
from vision.geometry import Array, Box, Image, distance, thumbnail
from vision.tracking.decide.state import Phase
from vision.tracking.sighting import Sighting
from vision.tracking.thresholds import UNREAD_S
from vision.tracking.tracker import Tracker

from ..teaching.scanner import Scanner

RUN, OUT_OF = 3, 5  # cards that were not read surely, of the last few
CELLS = 64  # along the picture's long side
GLANCE_S = 0.2  # what has not moved from one glance to the next has settled
FOR_GOOD_S = 3.0  # any other change that stays so long belongs to the table
NO_PICTURE: Image = np.zeros((0, 0, 3), np.uint8)
NEIGHBOURS = np.ones((3, 3), np.uint8)
CHANGED = 30  # of 255
LEAST_CELLS, MOST_SHARE = 16, 0.3  # of a card at the furthest, and of the picture; more is the light or a bump
SAME_SPOT = 0.5  # of a change's length
QUICKEST_S = 0.9  # a dealer is quicker than players are
AROUND = 2.5  # the side of what is looked at, in lengths of the change


def _differing(one: Image, other: Image) -> Array:
    return np.asarray(cv2.bitwise_not(cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (CHANGED,) * 3)))


def _come_to_rest(changed: Array, moving: Array) -> Box | None:
    """Return the largest patch that lies still, and does not reach in from the edge as an arm does."""
    patches = cv2.connectedComponentsWithStats(cv2.dilate(changed, NEIGHBOURS))[2][1:].tolist()
    for x, y, width, height, count in sorted(patches, key=lambda patch: -patch[4]):
        box, inside = (
            Box(x, y, x + width, y + height),
            min(x, y, changed.shape[1] - x - width, len(changed) - y - height),
        )
        if inside and LEAST_CELLS <= count <= MOST_SHARE * changed.size and not box.cut(moving).any():
            return box
    return None


def _shows_a_stranger(image: Image) -> bool:
    from ..teaching.deck_trainer import shows_an_unknown_card

    return shows_an_unknown_card(image)


class UnknownDeckDetector:
    """For one deck, seen by one camera."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._unread: deque[bool] = deque(maxlen=OUT_OF)
        self._asked: Future[bool] | None = None
        self._due: Box | None = None  # where to ask about, once nothing moves there
        self._glanced_at = self._changed_at = -math.inf
        self._last = self._settled = NO_PICTURE
        self._lost_at: float | None = None
        self._moved_at: Array = np.zeros((0, 0))
        self._spot: Array | None = None  # where the last card is thought to have landed

    @property
    def are_about(self) -> bool:
        asked = self._asked
        return bool(asked and asked.done() and not asked.exception() and asked.result())

    def _note(self, unread: bool, middle: Array, length: float) -> None:
        self._unread.append(unread)
        self._spot = middle
        if sum(self._unread) < RUN:
            self._due = None
            self._asked = self._asked if any(self._unread) else None  # so that the offer does not come and go
        elif unread:
            self._due = Box.about(middle, AROUND * length)

    def sighted(self, sighting: Sighting, tracker: Tracker) -> None:
        if tracker.table.phase is not Phase.ENDING:  # leftovers lie as they fall
            self._note(not sighting.card.sure, tracker.as_filmed(sighting.card.quad).mean(0), sighting.card.length)

    def see(self, frame: Frame, tracker: Tracker) -> None:
        table, pile = tracker.table, tracker.table.pile
        covered_by_one = table.visit.deliveries and table.missing_s > UNREAD_S and table.phase is not Phase.ENDING
        if pile and covered_by_one and self._lost_at != table.missing_since:
            self._lost_at = table.missing_since
            self._note(True, tracker.as_filmed(pile.top.quad).mean(0), pile.length)
        if (is_lost := not pile or table.missing_since is not None) or self._due:
            self._glance(frame, is_lost)
        else:
            self._last = NO_PICTURE

    def _glance(self, frame: Frame, is_lost: bool) -> None:
        if frame.t - self._glanced_at < GLANCE_S:
            return
        cell_px = max(frame.image.shape[:2]) / CELLS
        now = thumbnail(frame.image, *(max(1, round(side / cell_px)) for side in frame.image.shape[1::-1]))
        last, self._last, self._glanced_at = self._last, now, frame.t
        if now.shape != last.shape:
            self._settled, self._moved_at = now.copy(), np.full(now.shape[:2], frame.t)
            return
        moving = _differing(now, last) > 0
        self._moved_at[moving] = frame.t
        if patch := _come_to_rest(_differing(now, self._settled), moving):
            patch.cut(self._settled)[:] = patch.cut(now)
            if is_lost:
                self._landed(patch.middle * cell_px, max(patch.width, patch.height) * cell_px, frame.t)
        np.copyto(self._settled, now, where=(self._moved_at < frame.t - FOR_GOOD_S)[..., None])
        if self._due and not Box.about(self._due.middle / cell_px, 3).cut(moving).any():
            self._ask(self._due.within(frame.image).cut(frame.image).copy())

    def _landed(self, middle: Array, length: float, t: float) -> None:
        again = self._spot is not None and distance(middle, self._spot) < SAME_SPOT * length
        if again and t - self._changed_at >= QUICKEST_S:
            self._note(True, middle, length)
        self._spot, self._changed_at = middle, t

    def _ask(self, image: Image) -> None:
        self._due = None
        if not self.are_about and (not self._asked or self._asked.done()):
            self._asked = self._scanner.study(lambda: _shows_a_stranger(image))
