"""Cheap gates that say when the models are worth running: once something has changed, and has stopped moving."""

import cv2
import numpy as np

from .geometry import Array, Box, Image, Quad, span

WINDOW, TOP_SIDE = 2.3, 1.4  # the sides of the pile's surroundings and of its middle, in card lengths
CARD_PX = 28  # in the pile's thumbnail
NOISE_PX = 10
SETTLE_S = 0.09
RESTLESS_S = 1.0  # a pile that never holds still is looked at this often
TABLE_PX = 96  # the long side of the table's thumbnail
TABLE_EVERY_S = 0.26  # what has not moved from one of these glances to the next has settled


def thumbnail(image: Image, width: int, height: int) -> Image:
    """Averaging all pixels would cost a good part of decoding them. A sample of 16 to a cell calms the noise."""
    return cv2.resize(cv2.resize(image, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA)


def differing(a: Image, b: Image, share_of_white: float) -> Array:
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return np.asarray(cv2.max(cv2.max(blue, green), red) > max(7, share_of_white * int(a.max())))


class PileGate:
    def __init__(self, image: Image, quad: Quad, t: float) -> None:
        self._window, top = Box.around(quad, WINDOW).within(image), Box.around(quad, TOP_SIDE)
        scale = CARD_PX / span(quad)
        self._size = (max(1, round(self._window.width * scale)), max(1, round(self._window.height * scale)))
        left, up = self._window.left, self._window.top
        self._top = Box(
            *(round(side * scale) for side in (top.left - left, top.top - up, top.right - left, top.bottom - up))
        )
        self._last = thumbnail(self._window.cut(image), *self._size)
        self._looked = self._top.cut(self._last)
        self._looked_at = self._moved_at = self._stirred_at = t
        self.still = True  # nothing moves over the top card
        self.calm = False  # nothing moves near it either, and it is as it was at the last look

    def due(self, image: Image, t: float, again_at: float) -> bool:
        """Whether to look now. `again_at` asks for a look at that time even if nothing changes."""
        now = thumbnail(self._window.cut(image), *self._size)
        moving, top = differing(now, self._last, 0.07), self._top.cut(now)
        if np.count_nonzero(moving) > NOISE_PX:
            self._stirred_at = t
            if np.count_nonzero(self._top.cut(moving)) > NOISE_PX:
                self._moved_at = t
        self._last, self.still, self.calm = now, t - self._moved_at >= SETTLE_S, False
        if t < again_at:
            if not self.still and t - self._looked_at < RESTLESS_S:
                return False
            if np.count_nonzero(differing(top, self._looked, 0.12)) <= NOISE_PX:
                self._looked_at, self.calm = t, t - self._stirred_at >= SETTLE_S
                return False
        self._looked, self._looked_at = top, t
        return True


class TableGate:
    """Watches the whole picture cell by cell, so that someone fidgeting at its edge holds nothing up."""

    def __init__(self, image: Image, t: float) -> None:
        self._cell_px = max(image.shape[:2]) / TABLE_PX
        self._size = (max(1, round(image.shape[1] / self._cell_px)), max(1, round(image.shape[0] / self._cell_px)))
        self._last = thumbnail(image, *self._size)
        self._looked = self._last.copy()
        self._glanced_at = self._cleared_at = t
        self._moved_at = np.full(self._last.shape[:2], t, np.float64)

    def changed(self, image: Image, t: float, card_area_px: float, ignoring: Quad | None) -> Box | None:
        """Return the box around whatever has come to rest since it was last returned."""
        if t - self._glanced_at < TABLE_EVERY_S:
            return None
        now, self._glanced_at = thumbnail(image, *self._size), t
        moving = differing(now, self._last, 0.07)
        self._last = now
        self._moved_at[moving] = t
        changed = differing(now, self._looked, 0.13).view(np.uint8)
        if ignoring is not None:
            ignored = cv2.fillConvexPoly(np.zeros_like(changed), (ignoring / self._cell_px).astype(np.int32), 1)
            cv2.copyTo(now, ignored, self._looked)
            changed[ignored > 0] = 0
        least = max(3, 0.2 * card_area_px / self._cell_px**2)
        if cv2.countNonZero(changed) < least:
            return None
        # The middle of a moving arm looks still, so a patch has settled only when none of it moves.
        count, patches = cv2.connectedComponents(cv2.dilate(changed, np.ones((3, 3), np.uint8)))
        # While the pile is in view there is no hurry, and an arm that pauses is not worth a look.
        stirring = np.bincount(
            patches[moving if ignoring is None else self._moved_at > t - 1.5 * TABLE_EVERY_S], minlength=count
        )
        restless = t - self._cleared_at > 2 * RESTLESS_S
        changed &= np.take(stirring <= 1, patches.astype(int)) | (restless & (self._moved_at <= t - RESTLESS_S))
        if cv2.countNonZero(changed) < least:
            return None
        self._cleared_at = t
        self._looked[changed > 0] = now[changed > 0]
        x, y, width, height = cv2.boundingRect(changed)
        return Box(*(round(side * self._cell_px) for side in (x, y, x + width, y + height)))
