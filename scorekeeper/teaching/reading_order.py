"""The order in which laid-out cards are read: row by row, as a page is.

That depends on where the person sits and on whether the camera mirrors, so there are four directions to choose from.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from vision.geometry import centre, span
from vision.reading.taught.showing import ShownCard

ROW_GAP = 0.45  # in card lengths: a card that lies this much further down begins a new row
# The signs along a row and down the rows: as the camera sees it, from the opposite side, and each of those mirrored.
READING_DIRECTIONS = ((1, 1), (-1, -1), (-1, 1), (1, -1))


def _positions_along_the_rows(cards: Sequence[ShownCard]) -> list[complex]:
    """Return the cards' centres as complex numbers, rotated so that rows run along the real axis.

    Rows run the way that the cards' short edges do, however the camera is turned.
    """
    short_edges = [complex(*(card.quad[1] - card.quad[0] + card.quad[2] - card.quad[3])) for card in cards]
    # Squaring doubles an angle, so that a card which lies upside down adds to the average and does not cancel it.
    row_direction = np.sqrt(sum((edge / abs(edge)) ** 2 for edge in short_edges) or 1)
    return [complex(*centre(card.quad)) / row_direction * abs(row_direction) for card in cards]


def reading_order(cards: Sequence[ShownCard], direction: int) -> list[int]:
    """Return the cards' numbers, row by row."""
    x_sign, y_sign = READING_DIRECTIONS[direction]
    positions = _positions_along_the_rows(cards)
    x = [position.real * x_sign for position in positions]
    y = [position.imag * y_sign for position in positions]
    row_gap = ROW_GAP * span(cards[0].quad)

    top_to_bottom = sorted(range(len(cards)), key=lambda number: y[number])
    row_of = {top_to_bottom[0]: 0}
    for above, below in pairwise(top_to_bottom):
        begins_a_row = y[below] - y[above] > row_gap
        row_of[below] = row_of[above] + 1 if begins_a_row else row_of[above]
    return sorted(top_to_bottom, key=lambda number: (row_of[number], x[number]))
