"""Which parts of the whole picture have changed, and for how long each has been still.

The picture is shrunk to a grid of cells. Each update notes which cells have moved since the last. A second grid, the
baseline, holds each cell as it was when its owner last dealt with it. Something has been put down or taken away where
cells differ from the baseline and have stopped moving.
"""

import cv2
import numpy as np

from ...change import Mask, changed_pixels, dilated, moved_pixels
from ...geometry import Box, Image, thumbnail

CELLS = 96  # along the picture's long side
SHAKEN = 0.15  # when more of the picture than this seems to move, the light has changed or the camera has shaken


class ChangeMap:
    def __init__(self, image: Image, t: float) -> None:
        height, width = image.shape[:2]
        self.cell_px = max(height, width) / CELLS
        self.columns, self.rows = max(1, round(width / self.cell_px)), max(1, round(height / self.cell_px))
        self.t = t  # of the last update
        self._latest = thumbnail(image, self.columns, self.rows)
        self._baseline = self._latest.copy()
        self._moved_at = np.full((self.rows, self.columns), t, np.float64)

    def update(self, image: Image, t: float) -> None:
        now = thumbnail(image, self.columns, self.rows)
        moving = moved_pixels(now, self._latest)
        if np.count_nonzero(moving) > SHAKEN * moving.size:
            moving = changed_pixels(now, self._latest)
        self._moved_at[dilated(moving)] = t  # the middle of a moving arm looks still, so its neighbours count too
        self._latest, self.t = now, t

    def changed(self) -> Mask:
        """Return the cells that differ from the baseline."""
        return changed_pixels(self._latest, self._baseline)

    def still_for(self, seconds: float) -> Mask:
        """Return the cells that have not moved for longer than that. With 0, those that did not in the last update."""
        return self._moved_at < self.t - seconds

    def accept(self, cells: Mask) -> None:
        """Make these cells part of the baseline, so that they no longer count as changed."""
        cv2.copyTo(self._latest, cells.view(np.uint8), self._baseline)

    def cells_in(self, box: Box) -> Mask:
        cells = np.zeros((self.rows, self.columns), bool)
        box.cut(cells)[:] = True
        return cells

    def in_pixels(self, box: Box) -> Box:
        return Box(*(round(side * self.cell_px) for side in (box.left, box.top, box.right, box.bottom)))
