"""Draws the faces and backs of standard UNO cards in a given `Design`.

A face is a coloured panel, an oval or a ring, a large symbol in the middle, and an index in two opposite corners. The
index is the small copy of the symbol, by which a card can be read when most of it is covered.
"""

from random import Random

import numpy as np

from vision.geometry import Array, Image, Quad, rectangle
from vision.reading.labels import split

from . import pen, symbols
from .design import CARD_MIDDLE, CARD_SIZE, Design
from .pen import Color, Point
from .wild_faces import draw_little_cards, draw_quartered_oval, draw_wild_picture

ACTION_LETTERS = {"skip": "S", "reverse": "R", "draw2": "D"}
UNDERLINED = ("6", "9")


def draw_face(rng: Random, card: str, design: Design) -> tuple[Image, Quad]:
    """Return a card's face, and the rectangle that its upright index fills."""
    color, symbol = split(card)
    ink = design.inks[color] if color else design.black
    face = _blank_card(design, ink)
    oval = pen.arc(CARD_MIDDLE, design.oval, design.tilt)
    if design.ring and color:
        pen.stroke(face, oval, design.paper, rng.uniform(1, 1.9), close=True)
    else:
        pen.fill(face, oval, design.paper)
    if color:
        _draw_middle_symbol(rng, face, symbol, design.paper if design.ring else ink, design)
    else:
        draw_wild_picture(rng, face, symbol, design)
    return face, _draw_indices(rng, face, symbol, design)


def draw_back(rng: Random, design: Design) -> Image:
    back = _blank_card(design, design.black)
    word_tilt = rng.uniform(-30, -10) if rng.random() < 0.7 else rng.uniform(-75, -50)
    pen.fill(back, pen.arc(CARD_MIDDLE, design.oval, design.tilt + rng.uniform(0, 10)), design.inks["red"])
    word_size = (rng.uniform(42, 50), rng.uniform(16, 23))
    word = pen.place_mask(back, pen.text_mask("UNO", design.font, 3), CARD_MIDDLE, word_size, design.slant, word_tilt)
    design.paint_outlined(back, pen.dilate(word, rng.choice((0, 0.7, 1.2))), design.paper, 1.6)
    design.paint_outlined(back, word, design.inks["yellow"] if rng.random() < 0.85 else design.paper, 0.5)
    return back


def _blank_card(design: Design, color: Color) -> Image:
    face = pen.blank(CARD_SIZE, design.paper if design.border_mm else color)
    panel_size = (CARD_SIZE[0] - 2 * design.border_mm, CARD_SIZE[1] - 2 * design.border_mm)
    pen.fill(face, pen.rounded_box(CARD_MIDDLE, panel_size, 3), color)
    return face


def _symbol_mask(rng: Random, symbol: str, design: Design, *, in_corner: bool) -> tuple[Image, float]:
    """Return the mask of a symbol, and its height relative to a digit's."""
    may_be_letter = design.letters and symbol in ACTION_LETTERS
    if may_be_letter and (in_corner or rng.random() < 0.5):
        return pen.text_mask(ACTION_LETTERS[symbol], design.font, design.weight), 1
    if symbol == "skip":
        return symbols.skip(rng), rng.uniform(0.85, 1.1)
    if symbol == "reverse":
        return symbols.reverse(rng), rng.uniform(0.95, 1.25 if in_corner else 1.4)
    text = {"draw2": "+2", "wild-draw4": "+4"}.get(symbol, symbol)
    mask = pen.text_mask(text, design.font, design.weight)
    if symbol == "1" and in_corner:
        mask = mask[:, round(design.flag_cut * mask.shape[1]) :]
    if symbol in UNDERLINED:
        underlined = _underline(rng, mask)
        return underlined, len(underlined) / len(mask) * rng.uniform(0.9, 1)
    return mask, rng.uniform(0.8, 1) if len(text) > 1 else 1


def _underline(rng: Random, mask: Image) -> Image:
    gap_px, bar_px = rng.randint(6, 12), rng.randint(7, 13)
    underlined = np.pad(mask, ((0, gap_px + bar_px), (0, 0)))
    underlined[-bar_px:] = 255
    return underlined


def _draw_middle_symbol(rng: Random, face: Image, symbol: str, ink: Color, design: Design) -> None:
    if symbol == "draw2":
        is_written = design.letters and rng.random() < 0.5
        if not is_written:
            x, y = rng.uniform(2.5, 5), rng.uniform(3.5, 7)
            draw_little_cards(rng, face, rng.sample([(x, -y), (-x, y)], 2), [ink, ink], design)
            return
    mask, relative_height = _symbol_mask(rng, symbol, design, in_corner=False)
    height = design.symbol_mm * relative_height
    width = min(height * mask.shape[1] / mask.shape[0] * design.stretch, 34)
    x, y = CARD_MIDDLE[0] + rng.uniform(-1, 0.5), CARD_MIDDLE[1] + rng.uniform(-1, 1)
    if symbol in UNDERLINED:
        y += 2  # The digit stays in the middle, and the line hangs below it.
    slant = design.slant if symbol.isdigit() else 0
    design.paint_outlined(face, pen.place_mask(face, mask, (x, y), (width, height), slant), ink)


def _has_oval_index(symbol: str) -> bool:
    """Wilds show a small quartered oval in their corners, but for the Wild Draw Four, which shows +4."""
    return symbol.startswith("wild") and symbol != "wild-draw4"


def _index_mask(rng: Random, symbol: str, design: Design) -> tuple[Image, Point]:
    """Return the mask of an index, and its size. Lettered decks print a W in place of the oval."""
    if _has_oval_index(symbol):
        height = design.index_mm * rng.uniform(1.1, 1.35)
        return pen.text_mask("W", design.font), (0.72 * height, height)
    mask, relative_height = _symbol_mask(rng, symbol, design, in_corner=True)
    height = design.index_mm * relative_height
    return mask, (min(height * mask.shape[1] / mask.shape[0] * design.stretch, 15.5), height)


def _color_blind_mark(rng: Random, inset: float, index_size: Point) -> Array:
    """Return the outline of a small triangle or square, below or beside the index."""
    is_triangle = rng.random() < 0.6
    mark = np.array([(0, 0), (3.2, 0), rng.choice([(0, 3.2), (3.2, 3.2)])]) if is_triangle else rectangle(3, 3)
    below = (inset + 1, inset + index_size[1] + 2)
    beside = (inset + index_size[0] + 2, inset + 1)
    return np.asarray(mark + rng.choice([below, beside]))


def _paint_index(face: Image, mask: Image, design: Design, *, hollow: bool) -> None:
    """A `hollow` index is an outline on a white patch."""
    if design.index_shadow:
        shadow = np.roll(pen.dilate(mask, 0.35), (1, 1), (0, 1))
        pen.paint(face, (shadow * design.index_shadow).astype(np.uint8), design.black)
    if hollow:
        pen.paint(face, pen.dilate(mask, 1.4), design.paper)
    if design.index_outlined or hollow:
        design.paint_outlined(face, mask, design.paper, 0.55)
    pen.paint(face, mask, design.paper)


def _draw_indices(rng: Random, face: Image, symbol: str, design: Design) -> Quad:
    """Draw the index in two opposite corners, and return the rectangle of the upright one."""
    inset = max(design.border_mm, 2) + rng.uniform(1.2, 3)
    mask, (width, height) = _index_mask(rng, symbol, design)
    x, y = inset + width / 2, inset + height / 2
    if symbol == "1":
        x += 1
    mark = _color_blind_mark(rng, inset, (width, height))
    oval_seed = rng.random()  # Both corners must get the same oval.
    is_hollow = symbol == "wild-draw4" and design.ring and rng.random() < 0.7
    is_oval = _has_oval_index(symbol) and not design.letters
    has_mark = design.marks and not symbol.startswith("wild")
    slant = 0 if symbol == "skip" else design.slant
    for _ in range(2):
        if is_oval:
            axes = (height * 0.27, height * 0.5)
            draw_quartered_oval(Random(oval_seed), face, (x, y), axes, design, 0.3 + 0.6 * oval_seed)
        else:
            _paint_index(face, pen.place_mask(face, mask, (x, y), (width, height), slant), design, hollow=is_hollow)
        if has_mark:
            pen.fill(face, mark, design.paper)
        pen.turn_upside_down(face)
    return rectangle(width, height, x - width / 2, y - height / 2)
