"""Tells a camera that has frozen from one that removes noise and films a still table. Both repeat one picture.

A repeat is no fault unless the camera has shown noise on a quiet table, or the picture stopped in the middle of a
movement. A camera that has once come smoothly out of a spell of repeats removes noise, and is forgiven both.
"""

from enum import Enum, auto

import cv2
import numpy as np

from ..geometry import Array, Image

FROZEN_S = 2.3
SPELL_S = 0.5  # shorter repeats are a slow sensor filling up its frame rate
NOISY_S = 2.0  # longer than exposure or a noise filter takes to settle
NOISY_AFTER_ALL_S = 20.0  # a real freeze can end smoothly by chance
MOVED_LEVELS = 20  # of 255; noise in a thumbnail stays below it
REGIONS = (4, 4)
NOISE_SHARE = 0.7  # of the regions: noise is everywhere, however thin H.264 leaves it, and a fidget is in one place
MOVEMENT_SHARE = 0.01  # of the picture: a hand at speed, but not a card that slides to rest
JUMP_SHARE = 0.05  # of the picture: more than a hand covers as it comes into view


class Change(Enum):
    NOISE = auto()
    SLIGHT = auto()
    JUMP = auto()


def _kind(difference: Array) -> Change:
    moved = np.mean(difference > MOVED_LEVELS)
    by_region = cv2.resize(difference.astype(np.float32), REGIONS, interpolation=cv2.INTER_AREA)
    if not moved and np.mean(by_region > 0) >= NOISE_SHARE:
        return Change.NOISE
    return Change.JUMP if moved > JUMP_SHARE else Change.SLIGHT


def _moves_in_full_view(difference: Array) -> bool:
    """Movement at the picture's edge does not count: an arm that leaves is gone from one frame to the next."""
    moved = difference > MOVED_LEVELS
    _, patches = cv2.connectedComponents(cv2.dilate(moved.view(np.uint8), np.ones((3, 3), np.uint8)))
    at_the_edge = np.isin(patches, np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]]))
    return bool(np.mean(moved & ~at_the_edge) >= MOVEMENT_SHARE)


class Freezes:
    """Is shown the thumbnail of each frame."""

    def __init__(self, t: float) -> None:
        self.frozen = False
        self.changed_at = t
        self._last: Image | None = None
        self._repeated_s = 0.0
        self._noise_s = 0.0  # seen since the last spell
        self._noisy = self._removes_noise = False
        self._differences: list[Array] = []  # the last two: one alone may be a lamp that was switched on

    def see(self, thumbnail: Image, t: float) -> None:
        last, self._last = self._last, thumbnail
        if last is None:
            self.changed_at = t
        elif np.array_equal(thumbnail, last):
            self._repeated_s = t - self.changed_at
        else:
            self._learn(cv2.absdiff(thumbnail, last).max(axis=2), t)
        self.frozen = self._repeated_s > FROZEN_S and (self._noisy or self._stopped_dead())

    def _learn(self, difference: Array, t: float) -> None:
        change = _kind(difference)
        if self._repeated_s >= SPELL_S:
            self._noise_s, self._differences = 0.0, []
            if change is Change.SLIGHT:
                self._noisy, self._removes_noise = False, True
        elif change is Change.NOISE:
            self._noise_s += min(t - self.changed_at, SPELL_S)
            if self._noise_s >= (NOISY_AFTER_ALL_S if self._removes_noise else NOISY_S):
                self._noisy, self._removes_noise = True, False
        self.changed_at, self._repeated_s = t, 0.0
        self._differences = [*self._differences[-1:], difference]

    def _stopped_dead(self) -> bool:
        if self._removes_noise or len(self._differences) < 2:
            return False
        return all(map(_moves_in_full_view, self._differences))
