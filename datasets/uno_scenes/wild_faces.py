"""The pictures in the middle of the standard wild cards, and the parts that other faces share with them."""

from random import Random

import numpy as np

from vision.geometry import Array, Image
from vision.reading.labels import COLORS

from . import pen
from .design import CARD_MIDDLE, Design
from .pen import Color, Point

HOUSE_RULES = ("draw 3", "swap", "your rule", "sing!", "all take", "+10", "miss go", "Mum", "trade", "two more")
WILD_LETTERS = (("W", -16, 15), ("I", -4, 3.5), ("L", 4, 9), ("D", 15, 11))  # with their offsets and widths in mm


def draw_wild_picture(rng: Random, face: Image, symbol: str, design: Design) -> None:
    inks = [design.inks[color] for color in rng.sample(COLORS, 4)]
    if symbol == "wild":
        _draw_plain_wild(rng, face, inks, design)
    elif symbol == "wild-draw4":
        _draw_four_cards(rng, face, inks, design)
    elif symbol == "wild-shuffle":
        if rng.random() < 0.75:
            _draw_sketched_hands(rng, face, design)
        else:
            _draw_circle_of_cards(rng, face, inks, design)
    elif symbol == "wild-swap":
        _draw_swapped_hands(rng, face, inks, design)
    elif rng.random() < 0.3:  # Otherwise the card is a blank one, on which some families write a rule.
        _write_house_rule(rng, face)


def draw_quartered_oval(rng: Random, face: Image, centre: Point, axes: Point, design: Design, rim_mm: float) -> None:
    """Draw an oval with a white rim, and one of the four colours in each quarter."""
    pen.fill(face, pen.arc(centre, (axes[0] + rim_mm, axes[1] + rim_mm), design.tilt), design.paper)
    order = ["yellow", "green", "blue", "red"] if rng.random() < 0.4 else rng.sample(COLORS, 4)
    # The cut across the oval is level on the card, however the oval tilts.
    level = -np.degrees(np.arctan(np.tan(np.radians(design.tilt)) * axes[0] / axes[1]))
    cuts = [level, 90, 180 + level, 270, 360 + level]
    for color, start, stop in zip(order, cuts, cuts[1:], strict=False):
        pen.fill(face, np.vstack([pen.arc(centre, axes, design.tilt, start, stop), centre]), design.inks[color])


def draw_little_cards(rng: Random, face: Image, offsets: list[Point], colors: list[Color], design: Design) -> None:
    """Draw the picture of a Draw Two or a Wild Draw Four. The offsets are from the middle of the card."""
    longest_mm = 22 if design.ring else 27
    size = (rng.uniform(10.5, 14.5), rng.uniform(17, longest_mm))
    is_upright = design.ring and rng.random() < 0.8
    slant = 0 if is_upright else rng.uniform(0.15, 0.4)
    has_white_rim = not design.ring and rng.random() < 0.75
    for (x, y), color in zip(offsets, colors, strict=True):
        at = (CARD_MIDDLE[0] + x + rng.uniform(-0.8, 0.8), CARD_MIDDLE[1] + y + rng.uniform(-0.8, 0.8))
        mask = pen.place_mask(face, np.full((8, 8), 255, np.uint8), at, size, slant)
        if has_white_rim:
            design.paint_outlined(face, pen.dilate(mask, 0.7), design.paper, 0.8)
        else:
            design.paint_outlined(face, mask, color, 0.8)
        pen.paint(face, mask, color)


def _draw_plain_wild(rng: Random, face: Image, inks: list[Color], design: Design) -> None:
    axes = (design.oval[0] - 1, design.oval[1] - 1)
    draw_quartered_oval(rng, face, CARD_MIDDLE, axes, design, rng.uniform(0.8, 1.8))
    word_chance = 0.6 if design.ring else 0.1
    if rng.random() >= word_chance:
        return
    tilt = rng.uniform(-28, -8)
    height = rng.uniform(12, 17)
    for (letter, offset, width), ink in zip(WILD_LETTERS, inks, strict=True):
        x, y = np.array([offset, 0]) @ pen.rotation(tilt) + CARD_MIDDLE
        mask = pen.place_mask(face, pen.text_mask(letter, design.font, 2), (x, y), (width, height), tilt=tilt)
        design.paint_outlined(face, pen.dilate(mask, 0.4), design.paper, 2)
        pen.paint(face, mask, ink)


def _draw_four_cards(rng: Random, face: Image, inks: list[Color], design: Design) -> None:
    diagonal: list[Point] = [(-10, 12), (10, -12), (-3, -3), (4, 4)]
    diamond: list[Point] = [(-3, 11), (10, -2), (3, -11), (-10, 2)]
    is_diagonal = design.ring and rng.random() < 0.8
    draw_little_cards(rng, face, diagonal if is_diagonal else rng.sample(diamond, 4), inks, design)


def _draw_sketched_hands(rng: Random, face: Image, design: Design) -> None:
    """Draw two hands in outline, each with a few cards, that reach in from opposite sides."""
    transform = pen.rotation(design.tilt + rng.uniform(-55, 55)) * rng.uniform(0.8, 1.2)
    line_mm = rng.choice((0.3, 0.3, 0.6, 0.6, 0.9))
    offset = np.array([rng.uniform(-6, 6), rng.uniform(-2, 3)])
    lines = _sketch_hand(rng)
    for side in (1, -1):
        for line in lines:
            pen.stroke(face, side * (line + offset) @ transform + CARD_MIDDLE, design.black, line_mm)


def _sketch_hand(rng: Random) -> list[Array]:
    card_size = (rng.uniform(7, 13), rng.uniform(7, 11))
    card_tilt = rng.uniform(-30, 30)
    wrist_x = rng.uniform(-6, 6)
    lines = []
    for i in range(rng.randint(1, 3)):
        card = pen.rounded_box((0.8 * i, -7 - 0.8 * i), card_size, 1.5, card_tilt)
        lines.append(np.vstack([card, card[0]]))  # back to the start, which closes the outline
    columns = rng.sample((-6, -3, 0, 3, 6), rng.randint(2, 4))
    fingers = [(x + rng.uniform(-1, 1), -11 + rng.uniform(-2, 3)) for x in columns]
    lines += [pen.arc(at, (1.5, rng.uniform(2, 6)), rng.uniform(-40, 40), -30, 210) for at in fingers]
    for side in (-1, 1):  # the two edges of the hand, from the fingers to the wrist
        wrist = (side * 4.5 + wrist_x, -rng.uniform(22, 28))
        edge = np.array([(side * 6, -8), (side * 7.5, -14), (side * 4.5 + wrist_x / 2, -20), wrist])
        lines.append(edge + pen.noise(rng, 4, 2) * 2 - 1)
    return lines


def _draw_circle_of_cards(rng: Random, face: Image, inks: list[Color], design: Design) -> None:
    for i, (x, y) in enumerate(pen.arc(CARD_MIDDLE, (11, 19), design.tilt)[:-1:6]):
        outline = pen.rounded_box((x, y), (7, 11), 1, 45 * i + rng.uniform(-20, 20))
        pen.fill(face, outline, inks[i % 4])
        pen.stroke(face, outline, design.black, 0.5, close=True)


def _draw_swapped_hands(rng: Random, face: Image, inks: list[Color], design: Design) -> None:
    """Draw two fans of three cards, and two curved arrows between them."""
    is_colored = rng.random() < 0.6
    axes = (rng.uniform(12, 15), rng.uniform(15, 21))
    for side in (0, 1):
        curve = pen.arc(CARD_MIDDLE, axes, design.tilt, 180 * side - 50, 180 * side + 45)
        pen.stroke(face, curve, design.black, rng.uniform(1.5, 2.6))
        direction = (curve[-1] - curve[-4]) / np.linalg.norm(curve[-1] - curve[-4])
        arrowhead = [curve[-1] + 4.5 * direction @ pen.rotation(angle) for angle in (0, 110, -110)]
        pen.fill(face, arrowhead, design.black)
        x, y = np.array([0, 17 - 34 * side]) @ pen.rotation(design.tilt) + CARD_MIDDLE
        for i in (-1, 0, 1):
            outline = pen.rounded_box((x + 3 * i, y), (8, 12), 1, 22 * i)
            pen.fill(face, outline, inks[i + side] if is_colored else design.paper)
            pen.stroke(face, outline, design.black, 0.5, close=True)


def _write_house_rule(rng: Random, face: Image) -> None:
    color = pen.hsv(rng.uniform(200, 260), rng.random(), rng.uniform(0.1, 0.5))
    tilt = rng.choice((0, -60, -30))
    for row in range(rng.randint(1, 3)):
        x, y = np.array([0, 8 * row - 7]) @ pen.rotation(tilt) + CARD_MIDDLE
        pen.write(face, rng.choice(HOUSE_RULES), 0, (x, y), rng.uniform(4, 6), color, tilt)
