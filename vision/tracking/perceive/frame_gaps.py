"""Notices when frames are missing, so that a card which was played meanwhile is not held against the next player.

A camera can stop sending frames, which shows in their times. It can also freeze, and repeat one picture with new times.
That looks just like a still table in a compressed picture, until it ends: a still table starts to move at the picture's
edge as an arm comes in, while a frozen picture jumps straight to a pile that has changed. A quick arm crosses the
window about the pile in one frame, so it is the whole picture that is searched for that first movement.
"""

from collections import deque

import numpy as np

from ...change import changed_pixels, moved_pixels
from ...geometry import Image, thumbnail
from .window import PILE_AREA

LONGEST_PAUSE_S = 0.7  # between frames. A card can come and be covered in little more.
FROZEN_S = 0.45  # a picture that repeats for so long may be frozen
REPEATED = 0.012  # the share of its values in which a repeated picture may differ, once it is compressed
JUMP_PX = 60  # of the 1,024 in the pile's part of the window
THUMBNAIL_PX = 72
ARM_PX = 8  # of the thumbnail's: fingers that come into view


class GapDetector:
    def __init__(self) -> None:
        self._repeated_s = 0.0
        self._earlier_pictures: deque[Image] = deque(maxlen=2)

    @property
    def may_be_frozen(self) -> bool:
        return self._repeated_s >= FROZEN_S

    def follows_a_gap(self, picture: Image, now: Image, before: Image, elapsed_s: float, moved: bool) -> bool:
        """Take in the next frame, with its window and the last one's. Return whether frames are missing before it."""
        thawed = False
        if moved:
            jumped = self.may_be_frozen and changed_pixels(now[PILE_AREA], before[PILE_AREA]).sum() > JUMP_PX
            thawed = bool(jumped) and not self._picture_was_moving()
            self._repeated_s = 0
        elif np.count_nonzero(now != before) < REPEATED * now.size:
            self._repeated_s += elapsed_s
        else:
            self._repeated_s = max(self._repeated_s - elapsed_s, 0)
        self._earlier_pictures.append(picture)
        return thawed or elapsed_s > LONGEST_PAUSE_S

    def _picture_was_moving(self) -> bool:
        """Whether anything moved between the two frames before this one."""
        small = [thumbnail(picture, THUMBNAIL_PX, THUMBNAIL_PX) for picture in self._earlier_pictures]
        return bool(np.count_nonzero(moved_pixels(small[-1], small[0])) >= ARM_PX)
