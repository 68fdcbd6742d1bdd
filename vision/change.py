"""What differs between two pictures of the pile, besides its top card.

One card landing changes only the pixels beneath it. Anything more means a nudge, an arm, or cards that nobody saw land.
"""

import cv2
import numpy as np

from .geometry import Array, Box, Image, Quad, area, centre, span
from .motion import WINDOW, thumbnail

CARD_PX = 52
EDGE = 0.05  # of a card's length: corners are not known better, and its shadow reaches as far
SLIDE_PX = 2  # a card that lands drags those beneath it along a little
LEAST_EXPOSED = 0.04  # of a card's area
DIFFERENT = 0.17  # of white


class Change:
    def __init__(self, before: Image, after: Image, top: Quad) -> None:
        self._box = Box.around(top, WINDOW).within(after)
        self._scale = CARD_PX / span(top)
        size = (max(2, round(self._box.width * self._scale)), max(2, round(self._box.height * self._scale)))
        old, new = (
            cv2.blur(thumbnail(self._box.cut(image), *size), (2, 2)).astype(np.float32) for image in (before, after)
        )
        self._shape, self._card_area = new.shape[:2], area(top) * self._scale**2
        # A lamp, or the camera's own exposure, scales everything alike.
        old *= np.median(((new[::4, ::4] + 4) / (old[::4, ::4] + 4)).reshape(-1, 3), axis=0)
        self._old, self._new, self._different = old, new, max(DIFFERENT * float(new.max()), 12)
        self._changed = self._beyond(cv2.absdiff(new, old))
        slide = np.ones((2 * SLIDE_PX + 1,) * 2, np.uint8)
        self._replaced = self._beyond(np.maximum(new - cv2.dilate(old, slide), cv2.erode(old, slide) - new))
        self._top = self._mask(top, EDGE)
        beside = (self._changed & ~self._top).view(np.uint8)
        # Closed up first, because an arm can match the table here and there.
        _, parts = cv2.connectedComponents(cv2.dilate(beside, np.ones((3, 3), np.uint8)) * ~self._top)
        rim = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
        self._arm = np.isin(parts, rim[rim > 0])
        self._loose = self._replaced & ~self._top & ~self._arm
        self._reach = self._mask(top, 3 * EDGE)

    def _beyond(self, difference: Array) -> Array:
        return np.asarray(
            np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2]) > self._different
        )

    def _mask(self, quad: Quad, grown: float = 0) -> Array:
        mask = np.zeros(self._shape, np.uint8)
        corners = [np.round((quad - (self._box.left, self._box.top)) * self._scale * 16 - 8).astype(np.int32)]
        cv2.fillPoly(mask, corners, 1, shift=4)
        if grown:
            cv2.polylines(mask, corners, True, int(grown > 0), max(1, round(2 * abs(grown) * CARD_PX)), shift=4)
        return mask.view(bool)

    def share(self, quad: Quad) -> float:
        """Return how much of the quad has changed."""
        mask = self._mask(quad)
        return float(self._changed[mask].mean()) if mask.any() else 0

    @property
    def touched(self) -> bool:
        """Whether something reaches from outside to the top card."""
        return bool(np.count_nonzero(self._arm & self._reach) > 0.02 * self._card_area)

    @property
    def loose(self) -> float:
        """How much is new besides the top card and an arm, as a share of a card's area."""
        return float(self._loose.sum()) / self._card_area

    def still_there(self, card: Quad) -> bool | None:
        """Whether the part of an earlier card that should stick out does so, or None if too little would."""
        y, x = np.nonzero(self._mask(card) & ~self._top)
        if len(y) < LEAST_EXPOSED * self._card_area:
            return None
        slides = np.arange(-SLIDE_PX - 1, SLIDE_PX + 2)
        rows = (y + slides[:, None, None]).clip(0, self._shape[0] - 1)
        columns = (x + slides[None, :, None]).clip(0, self._shape[1] - 1)
        return bool(self._beyond(np.abs(self._new[rows, columns] - self._old[y, x])).mean(axis=2).min() < 0.15)

    def is_new(self, index: Quad) -> bool:
        """Whether this index lies beside the top card, where there was none."""
        x, y = ((centre(index) - (self._box.left, self._box.top)) * self._scale).astype(int)
        mask = self._mask(index)
        inside = 0 <= y < self._shape[0] and 0 <= x < self._shape[1]
        return bool(inside and not self._top[y, x] and self._replaced[mask].sum() > 0.25 * mask.sum())
