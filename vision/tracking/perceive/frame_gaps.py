"""Notices when frames are missing, so that a card which was played meanwhile is not held against the next player.

A camera can stop sending frames, which shows in their times. It can also freeze, and repeat one picture with new times.
That looks just like a still table on a camera that removes noise, until it ends: a still table starts to move at its
edge as an arm comes in, while a frozen picture jumps straight to a pile that has changed.
"""

import numpy as np

from ...change import changed_pixels
from ...geometry import Image
from .window import PILE_AREA

LONGEST_PAUSE_S = 0.7  # between frames. A card can come and be covered in little more.
FROZEN_S = 0.45  # a picture that repeats for so long may be frozen
REPEATED = 0.012  # the share of its values in which a repeated picture may differ, once it is compressed
JUMP_PX = 60  # of the 1,024 in the pile's part of the window


class GapDetector:
    def __init__(self) -> None:
        self._repeated_s = 0.0

    @property
    def may_be_frozen(self) -> bool:
        return self._repeated_s >= FROZEN_S

    def follows_a_gap(self, now: Image, before: Image, elapsed_s: float, moved: bool) -> bool:
        """Take in the window of the next frame, and return whether frames are missing before it."""
        thawed = False
        if moved:
            thawed = self.may_be_frozen and changed_pixels(now[PILE_AREA], before[PILE_AREA]).sum() > JUMP_PX
            self._repeated_s = 0
        elif np.count_nonzero(now != before) < REPEATED * now.size:
            self._repeated_s += elapsed_s
        else:
            self._repeated_s = max(self._repeated_s - elapsed_s, 0)
        return bool(thawed) or elapsed_s > LONGEST_PAUSE_S
