"""Tells a camera that has frozen from one that filters out noise and films a still table. Both repeat one picture.

Repeated pictures are taken for a freeze in only two cases. Either the camera has shown noise on a quiet table before,
so that its live frames are never equal. Or the picture stopped dead in the middle of a movement.

A camera that has once come out of a pause smoothly, with no jump in the picture, was not frozen in it. It must be
filtering noise, so neither case counts against it any more, unless it later shows noise for a long time.
"""

from enum import Enum, auto

import cv2
import numpy as np

from ..change import Mask, moved_pixels, patches_at_the_edge
from ..geometry import Image

FROZEN_S = 2.3
PAUSE_S = 0.5  # a shorter run of repeats is only a slow sensor filling up its frame rate
NOISY_S = 2.0  # longer than exposure or a noise filter takes to settle
NOISY_AFTER_ALL_S = 20.0  # a real freeze can end smoothly by chance
REGIONS = (4, 4)
NOISE_BLUR = (3, 3)  # in the thumbnail's pixels
NOISE_SHARE = 0.7  # of the regions: noise is everywhere, however thin H.264 leaves it, and a fidget is in one place
MOVEMENT_SHARE = 0.01  # of the picture: a hand at speed, but not a card that slides to rest
JUMP_SHARE = 0.05  # of the picture: more than a hand covers as it comes into view
MOVEMENT_FRAMES = 2  # a change in one frame alone may be a lamp that was switched on


class FrameChange(Enum):
    NOISE = auto()
    SLIGHT = auto()
    JUMP = auto()


def _differs_all_over(now: Image, before: Image) -> bool:
    """Whether most regions differ at all. Most noise is too faint for `moved_pixels`, which is made to ignore it."""
    difference = cv2.absdiff(now, before).max(axis=2)
    by_region = cv2.resize(difference.astype(np.float32), REGIONS, interpolation=cv2.INTER_AREA)
    return bool(np.mean(by_region > 0) >= NOISE_SHARE)


def _only_noise_moves(now: Image, before: Image) -> bool:
    """In a dim room, noise can pass for movement in single pixels. A blur removes that, and leaves a hand."""
    return not moved_pixels(cv2.blur(now, NOISE_BLUR), cv2.blur(before, NOISE_BLUR)).any()


def _is_noise(now: Image, before: Image) -> bool:
    return _differs_all_over(now, before) and _only_noise_moves(now, before)


def _classify_change(now: Image, before: Image) -> FrameChange:
    if _is_noise(now, before):
        return FrameChange.NOISE
    return FrameChange.JUMP if np.mean(moved_pixels(now, before)) > JUMP_SHARE else FrameChange.SLIGHT


def _moves_in_full_view(moved: Mask) -> bool:
    """Movement at the picture's edge does not count, since an arm that leaves is gone from one frame to the next."""
    return bool(np.mean(moved & ~patches_at_the_edge(moved)) >= MOVEMENT_SHARE)


class FreezeDetector:
    """Give `update` a thumbnail of each frame, and then read `frozen`."""

    def __init__(self, t: float) -> None:
        self.frozen = False
        self.changed_at = t
        self._previous: Image | None = None
        self._repeated_s = 0.0
        self._noise_s = 0.0  # for how long there has been noise, since the last pause
        self._shows_noise = False
        self._filters_noise = False
        self._last_changes: list[tuple[Image, Image]] = []  # each is a thumbnail and the one before it

    def update(self, thumbnail: Image, t: float) -> None:
        if self._previous is None:
            self.changed_at = t
        elif np.array_equal(thumbnail, self._previous):
            self._repeated_s = t - self.changed_at
        else:
            self._note_change(thumbnail, self._previous, t)
        self._previous = thumbnail
        self.frozen = self._repeated_s > FROZEN_S and (self._shows_noise or self._stopped_dead())

    def _note_change(self, now: Image, before: Image, t: float) -> None:
        if self._repeated_s >= PAUSE_S:
            self._end_pause(_classify_change(now, before))
        elif not self._shows_noise and _is_noise(now, before):
            self._add_noise(min(t - self.changed_at, PAUSE_S))
        self.changed_at = t
        self._repeated_s = 0.0
        self._last_changes = [*self._last_changes, (now, before)][-MOVEMENT_FRAMES:]

    def _end_pause(self, change: FrameChange) -> None:
        self._noise_s = 0.0
        self._last_changes = []
        if change is FrameChange.SLIGHT:
            self._shows_noise = False
            self._filters_noise = True

    def _add_noise(self, seconds: float) -> None:
        self._noise_s += seconds
        if self._noise_s >= (NOISY_AFTER_ALL_S if self._filters_noise else NOISY_S):
            self._shows_noise = True
            self._filters_noise = False

    def _stopped_dead(self) -> bool:
        if self._filters_noise or len(self._last_changes) < MOVEMENT_FRAMES:
            return False
        return all(_moves_in_full_view(moved_pixels(now, before)) for now, before in self._last_changes)
