"""The surroundings of a pile as a small square picture, which is what the hands network sees.

The window takes out the camera's slant and distance, so the pile looks much the same in every home. Like a fisheye
lens, it gives more of its pixels to the pile in the middle than to the arms at the edge.
"""

import math

import cv2
import numpy as np

from ...geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, OUTSIDE, Array, Image, Quad

SIDE_PX = 64
PILE_AREA = np.s_[SIDE_PX // 4 : -SIDE_PX // 4, SIDE_PX // 4 : -SIDE_PX // 4]  # the part that the pile itself takes up
RADIUS = 2.4  # from the middle to an edge, in card lengths
EVEN_SHARE = 0.62  # of that distance is spread evenly over the pixels, and the rest falls to the outer ones
_STEPS = (np.arange(2 * SIDE_PX) + 0.5) / SIDE_PX - 1
_LENGTHS = RADIUS * (EVEN_SHARE * _STEPS + (1 - EVEN_SHARE) * _STEPS**3)
_GRID = np.stack(np.meshgrid(_LENGTHS, _LENGTHS), -1).astype(np.float32)


def foreshortening(card: Quad) -> Array:
    """Return the matrix from card lengths on the table to pixels, as this card shows it, without its rotation."""
    across = (card[1] + card[2] - card[0] - card[3]) / 2 * CARD_LENGTH_MM / CARD_WIDTH_MM
    down = (card[2] + card[3] - card[0] - card[1]) / 2
    axes, sizes, _ = np.linalg.svd(np.column_stack([across, down]))
    return np.asarray(axes * sizes @ axes.T)


def card_length(to_pixels: Array) -> float:
    """Return a card's length in pixels, as a mean over all the ways that it can be turned."""
    return math.sqrt(to_pixels[0, 0] * to_pixels[1, 1] - to_pixels[0, 1] * to_pixels[1, 0])


class PileWindow:
    def __init__(self, middle: Array, to_pixels: Array) -> None:
        self.middle = middle
        self._places = cv2.transform(_GRID, np.column_stack([to_pixels, middle])).round().astype(np.int16)

    def cut(self, image: Image) -> Image:
        """Averaging all pixels would cost as much as decoding them, so each is the mean of four samples."""
        samples = cv2.remap(image, self._places, np.empty(0, np.uint16), cv2.INTER_NEAREST, borderValue=OUTSIDE)
        return cv2.resize(samples, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
