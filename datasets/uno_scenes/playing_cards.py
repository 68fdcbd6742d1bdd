"""What ordinary playing cards have that other made-up decks do not: pips, court cards and a lattice back."""

from random import Random

import numpy as np

from vision.geometry import Image

from . import pen, things
from .design import CARD_MIDDLE, CARD_SIZE
from .pen import Color, Point

ACES = ("ace", "a")
# Where each number's pips lie, from -1 to 1 across the card and down it.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_TWO_FULL_COLUMNS = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
PIP_LAYOUTS: dict[int, tuple[Point, ...]] = {
    0: (),
    1: ((0, 0),),
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -1 / 2)),
    8: (*_SIX, (0, -1 / 2), (0, 1 / 2)),
    9: (*_TWO_FULL_COLUMNS, (0, 0)),
    10: (*_TWO_FULL_COLUMNS, (0, -2 / 3), (0, 2 / 3)),
}


def draw_pips(rng: Random, face: Image, pip: Image, count: int, color: Color, index_width_mm: float) -> None:
    """Draw pips as large as the room between the indices allows, or smaller. The largest nearly touch each other."""
    pip_mm = rng.uniform(6, 17)
    across_mm = max(min(rng.uniform(9, 14), CARD_MIDDLE[0] - index_width_mm - 0.3 * pip_mm), 5)
    pip_mm = min(pip_mm, 1.7 * across_mm)
    down_mm = rng.uniform(max(17, 1.55 * pip_mm), 30)
    size = (pip_mm * rng.uniform(0.72, 0.92), pip_mm)
    for x, y in PIP_LAYOUTS[count]:
        at = (CARD_MIDDLE[0] + x * across_mm, CARD_MIDDLE[1] + y * down_mm)
        is_upside_down = y > 0
        pen.paint(face, pen.place_mask(face, pip[::-1].copy() if is_upside_down else pip, at, size), color)


def draw_ace(rng: Random, face: Image, pip: Image, color: Color) -> None:
    pip_mm = rng.choice((rng.uniform(10, 17), rng.uniform(17, 38)))
    pen.paint(face, pen.place_mask(face, pip, CARD_MIDDLE, (0.85 * pip_mm, pip_mm)), color)


def draw_court(deck_rng: Random, card_rng: Random, face: Image, pip: Image, color: Color) -> None:
    """Draw a framed figure that is the same both ways up. All of a deck's courts have the same few inks."""
    width, height = deck_rng.uniform(26, 42), deck_rng.uniform(52, 72)
    black = (25, 22, 22)
    inks = [black, (245, 245, 245), *(pen.random_ink(deck_rng, name) for name in ("red", "yellow", "blue"))]
    figure = pen.blank((width, height), face[len(face) // 2, 2].tolist())
    for _ in range(card_rng.randint(25, 70)):
        at = (card_rng.gauss(width / 2, width / 4.5), card_rng.uniform(3, height / 2 + 2))
        size = (card_rng.uniform(1, 9), card_rng.uniform(1, 7))
        shape = pen.arc(at, size, card_rng.uniform(0, 360))[:: card_rng.choice((1, 12, 16))]
        pen.fill(figure, shape, card_rng.choice(inks))
        pen.stroke(figure, shape, black, 0.3, close=True)
    pip_mm = deck_rng.uniform(7, 13)
    pen.paint(figure, pen.place_mask(figure, pip, (0.55 * pip_mm, 0.65 * pip_mm), (0.85 * pip_mm, pip_mm)), color)
    half = len(figure) // 2
    figure[-half:] = figure[:half][::-1, ::-1]

    top, left = (np.subtract(face.shape[:2], figure.shape[:2]) // 2).tolist()
    face[top : top + len(figure), left : left + figure.shape[1]] = figure
    pen.stroke(face, pen.rounded_box(CARD_MIDDLE, (width, height), 0.5), deck_rng.choice(inks), 0.4, close=True)


def lattice_back(rng: Random) -> Image:
    back = pen.blank(CARD_SIZE, things.PLAYING_CARD_WHITE)
    panel = back[10:-10, 10:-10]
    pitch = rng.randint(5, 14)
    y, x = np.indices(panel.shape[:2])
    between_lines = ((x + y) % pitch > 1) & ((x - y) % pitch > 1)
    panel[between_lines] = pen.random_ink(rng, rng.choice(("red", "blue")))
    return back
