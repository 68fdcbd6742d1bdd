"""Card faces and backs, each drawn in a random variant of the designs that families own."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, Array, Image, Quad, rectangle
from vision.reading.labels import COLORS, split

from . import pen
from .pen import Color, Point

SIZE = (CARD_WIDTH_MM, CARD_LENGTH_MM)
MIDDLE = (CARD_WIDTH_MM / 2, CARD_LENGTH_MM / 2)
LETTERS = {"skip": "S", "reverse": "R", "draw2": "D"}
WORDS = ("draw 3", "swap", "your rule", "sing!", "all take", "+10", "miss go", "Mum", "trade", "two more")


@dataclass(frozen=True)
class Design:
    ring: bool  # a white symbol inside a ring; else a coloured symbol on a white oval
    letters: bool  # older decks letter their action cards
    marks: bool  # colour-blind marks beside the index
    border_mm: float
    oval: Point
    tilt: float
    font: int
    weight: int
    slant: float
    stretch: float
    symbol_mm: float
    index_mm: float
    outline_mm: float
    shadow_mm: float
    index_outlined: bool
    paper: Color
    black: Color
    inks: dict[str, Color]

    @classmethod
    def random(cls, rng: Random, ring: bool | None = None) -> "Design":
        ring = rng.random() < 0.48 if ring is None else ring
        old = not ring and rng.random() < 0.14
        return cls(
            ring=ring,
            letters=old and rng.random() < 0.6,
            marks=rng.random() < 0.2,
            border_mm=0 if rng.random() < (0.6 if old else 0.03) else rng.uniform(2.6, 4.6),
            oval=(rng.uniform(18.5, 22.5), rng.uniform(34, 40.5)),
            tilt=rng.uniform(22, 37),
            font=rng.randrange(1000),
            weight=rng.choice((0, 0, 0, 1, 2, 3)),
            slant=0 if rng.random() < (0.9 if ring else 0.25) else rng.uniform(0.08, 0.25),
            stretch=rng.uniform(0.88, 1.15),
            symbol_mm=rng.uniform(23, 33),
            index_mm=rng.uniform(8.5, 13) if ring else rng.uniform(6, 10.5),
            outline_mm=rng.choice((0.35, 0.35, 0.7, 0.7, 1.0)),
            shadow_mm=rng.choice((0, 0.7, 1, 1.3, 1.7)),
            index_outlined=rng.random() < (0.8 if ring else 0.25),
            paper=pen.hsv(rng.uniform(20, 60), rng.uniform(0, 0.07), rng.uniform(0.92, 1)),
            black=pen.hsv(rng.uniform(0, 360), rng.uniform(0, 0.25), rng.uniform(0.02, 0.22)),
            inks={color: pen.ink(rng, color) for color in COLORS},
        )


def skip_sign(rng: Random) -> Image:
    mask, thick = np.zeros((130, 130), np.uint8), rng.randint(12, 20)
    cv2.circle(mask, (65, 65), 50, 255, thick, cv2.LINE_AA)
    reach = np.array([48, 0]) @ pen.rotation(rng.uniform(-60, -30) if rng.random() < 0.85 else 45)
    cv2.line(mask, (65 + reach).astype(int).tolist(), (65 - reach).astype(int).tolist(), 255, thick, cv2.LINE_AA)
    return pen.trimmed(mask)


def arrows(rng: Random) -> Image:
    mask = pen.sheet((60, 60), (0,))
    shaft, head, gap = rng.uniform(5.5, 10), rng.uniform(3, 5.5), rng.uniform(0.3, 1.2)
    tip, neck, tail = rng.uniform(21, 25), rng.uniform(10, 15), rng.uniform(-8, -2)
    low, high = gap - shaft / 2, gap + shaft / 2
    arrow = np.array([
        (tail, high), (tail + 0.5, low + 2.5), (tail + 2, low + 0.7), (tail + 5, low), (neck, low), (neck, low - head),
        (tip, gap), (neck, high + head), (neck, high), (tail + 4, high), (tail + 1.5, high + 1.5),
    ]) - (0, shaft / 2 + 2 * gap)  # fmt: skip
    turn = pen.rotation(rng.uniform(-62, -38))
    for side in (1, -1):
        pen.fill(mask, side * arrow @ turn + 30, (255,))
    return pen.trimmed(mask[..., 0])


def _sign(rng: Random, symbol: str, design: Design, corner: bool) -> tuple[Image, float]:
    """Return the mask of a symbol, and its height relative to a digit's."""
    if symbol in LETTERS and design.letters and (corner or rng.random() < 0.5):
        return pen.lettering(LETTERS[symbol], design.font, design.weight), 1
    if symbol == "skip":
        return skip_sign(rng), rng.uniform(0.85, 1.1)
    if symbol == "reverse":
        return arrows(rng), rng.uniform(0.95, 1.25 if corner else 1.4)
    text = {"draw2": "+2", "wild-draw4": "+4"}.get(symbol, symbol)
    mask = pen.lettering(text, design.font, design.weight)
    if symbol not in ("6", "9"):
        return mask, rng.uniform(0.8, 1) if len(text) > 1 else 1
    gap, bar = rng.randint(6, 12), rng.randint(7, 13)
    underlined = np.pad(mask, ((0, gap + bar), (0, 0)))
    underlined[-bar:] = 255
    return underlined, len(underlined) / len(mask) * rng.uniform(0.9, 1)


def _emboss(face: Image, mask: Image, color: Color, design: Design, scale: float = 1) -> None:
    outline = shadow = pen.grown(mask, max(0.35, design.outline_mm * scale))
    for step in range(1, round(design.shadow_mm * scale * pen.PX_PER_MM) + 1):
        shadow = np.maximum(shadow, np.roll(outline, (step, step), (0, 1)))
    pen.tint(face, shadow, design.black)
    pen.tint(face, mask, color)


def _quarters(rng: Random, face: Image, centre: Point, axes: Point, design: Design, rim_mm: float) -> None:
    pen.fill(face, pen.arc(centre, (axes[0] + rim_mm, axes[1] + rim_mm), design.tilt), design.paper)
    order = ["yellow", "green", "blue", "red"] if rng.random() < 0.4 else rng.sample(COLORS, 4)
    level = -np.degrees(np.arctan(np.tan(np.radians(design.tilt)) * axes[0] / axes[1]))
    cuts = [level, 90, 180 + level, 270, 360 + level]
    for color, start, stop in zip(order, cuts, cuts[1:], strict=False):
        pen.fill(face, np.vstack([pen.arc(centre, axes, design.tilt, start, stop), centre]), design.inks[color])


def _little_cards(rng: Random, face: Image, spots: list[Point], colors: list[Color], design: Design) -> None:
    size = (rng.uniform(10.5, 14.5), rng.uniform(17, 22 if design.ring else 27))
    slant = 0 if design.ring and rng.random() < 0.8 else rng.uniform(0.15, 0.4)
    rim = not design.ring and rng.random() < 0.75
    for (x, y), color in zip(spots, colors, strict=True):
        at = (MIDDLE[0] + x + rng.uniform(-0.8, 0.8), MIDDLE[1] + y + rng.uniform(-0.8, 0.8))
        mask = pen.place(face, np.full((8, 8), 255, np.uint8), at, size, slant)
        _emboss(face, pen.grown(mask, 0.7) if rim else mask, design.paper if rim else color, design, 0.8)
        pen.tint(face, mask, color)


def _sketched_hands(rng: Random, face: Image, design: Design) -> None:
    """Two hands in outline, each with a few cards, reaching in from opposite sides."""
    turn = pen.rotation(design.tilt + rng.uniform(-55, 55)) * rng.uniform(0.8, 1.2)
    mm, apart = rng.choice((0.3, 0.3, 0.6, 0.6, 0.9)), np.array([rng.uniform(-6, 6), rng.uniform(-2, 3)])
    size, tilt, wrist = (rng.uniform(7, 13), rng.uniform(7, 11)), rng.uniform(-30, 30), rng.uniform(-6, 6)
    lines = [
        pen.rounded((0.8 * i, -7 - 0.8 * i), size, 1.5, tilt)[np.arange(33) % 32] for i in range(rng.randint(1, 3))
    ]
    fingers = [
        (x + rng.uniform(-1, 1), -11 + rng.uniform(-2, 3)) for x in rng.sample((-6, -3, 0, 3, 6), rng.randint(2, 4))
    ]
    lines += [pen.arc(at, (1.5, rng.uniform(2, 6)), rng.uniform(-40, 40), -30, 210) for at in fingers]
    for x in (-1, 1):
        edge = np.array(
            [(x * 6, -8), (x * 7.5, -14), (x * 4.5 + wrist / 2, -20), (x * 4.5 + wrist, -rng.uniform(22, 28))]
        )
        lines.append(edge + pen.noise(rng, 4, 2) * 2 - 1)
    for side in (1, -1):
        for line in lines:
            pen.stroke(face, side * (line + apart) @ turn + MIDDLE, design.black, mm)


def _wild_picture(rng: Random, face: Image, symbol: str, design: Design) -> None:
    inks = [design.inks[color] for color in rng.sample(COLORS, 4)]
    if symbol == "wild":
        _quarters(rng, face, MIDDLE, (design.oval[0] - 1, design.oval[1] - 1), design, rng.uniform(0.8, 1.8))
        if rng.random() < (0.6 if design.ring else 0.1):
            tilt, height = rng.uniform(-28, -8), rng.uniform(12, 17)
            for i, letter in enumerate("WILD"):
                x, y = np.array([(-16, -4, 4, 15)[i], 0]) @ pen.rotation(tilt) + MIDDLE
                mask = pen.place(
                    face, pen.lettering(letter, design.font, 2), (x, y), ((15, 3.5, 9, 11)[i], height), 0, tilt
                )
                _emboss(face, pen.grown(mask, 0.4), design.paper, design, 2)
                pen.tint(face, mask, inks[i])
    elif symbol == "wild-draw4":
        diamond: list[Point] = [(-3, 11), (10, -2), (3, -11), (-10, 2)]
        steps: list[Point] = [(-10, 12), (10, -12), (-3, -3), (4, 4)]
        _little_cards(rng, face, steps if design.ring and rng.random() < 0.8 else rng.sample(diamond, 4), inks, design)
    elif symbol == "wild-shuffle" and rng.random() < 0.75:
        _sketched_hands(rng, face, design)
    elif symbol == "wild-shuffle":
        for i, (x, y) in enumerate(pen.arc(MIDDLE, (11, 19), design.tilt)[:-1:6]):
            outline = pen.rounded((x, y), (7, 11), 1, 45 * i + rng.uniform(-20, 20))
            pen.fill(face, outline, inks[i % 4])
            pen.stroke(face, outline, design.black, 0.5, close=True)
    elif symbol == "wild-swap":
        colored, reach = rng.random() < 0.6, (rng.uniform(12, 15), rng.uniform(15, 21))
        for side in (0, 1):
            curve = pen.arc(MIDDLE, reach, design.tilt, 180 * side - 50, 180 * side + 45)
            pen.stroke(face, curve, design.black, rng.uniform(1.5, 2.6))
            ahead = (curve[-1] - curve[-4]) / np.linalg.norm(curve[-1] - curve[-4])
            pen.fill(face, [curve[-1] + 4.5 * ahead @ pen.rotation(a) for a in (0, 110, -110)], design.black)
            x, y = np.array([0, 17 - 34 * side]) @ pen.rotation(design.tilt) + MIDDLE
            for i in (-1, 0, 1):
                outline = pen.rounded((x + 3 * i, y), (8, 12), 1, 22 * i)
                pen.fill(face, outline, inks[i + side] if colored else design.paper)
                pen.stroke(face, outline, design.black, 0.5, close=True)
    elif rng.random() < 0.3:
        color, tilt = pen.hsv(rng.uniform(200, 260), rng.random(), rng.uniform(0.1, 0.5)), rng.choice((0, -60, -30))
        for row in range(rng.randint(1, 3)):
            x, y = np.array([0, 8 * row - 7]) @ pen.rotation(tilt) + MIDDLE
            pen.write(face, rng.choice(WORDS), 0, (x, y), rng.uniform(4, 6), color, tilt)


def _index(rng: Random, face: Image, symbol: str, design: Design) -> Quad:
    """Draw the small symbol in two opposite corners, and return where the first one is."""
    inset = max(design.border_mm, 2) + rng.uniform(1.2, 3)
    oval = symbol.startswith("wild") and symbol != "wild-draw4"
    if oval:
        height = design.index_mm * rng.uniform(1.1, 1.35)
        mask, width = pen.lettering("W", design.font), 0.72 * height
    else:
        mask, relative = _sign(rng, symbol, design, corner=True)
        height = design.index_mm * relative
        width = min(height * mask.shape[1] / mask.shape[0] * design.stretch, 15.5)
    at = (inset + width / 2 + (1 if symbol == "1" else 0), inset + height / 2)
    mark = np.array([(0, 0), (3.2, 0), rng.choice([(0, 3.2), (3.2, 3.2)])]) if rng.random() < 0.6 else rectangle(3, 3)
    mark = mark + rng.choice([(inset + 1, inset + height + 2), (inset + width + 2, inset + 1)])
    seed, hollow = rng.random(), symbol == "wild-draw4" and design.ring and rng.random() < 0.7
    for _ in range(2):
        if oval and not design.letters:
            _quarters(Random(seed), face, at, (height * 0.27, height * 0.5), design, 0.3 + 0.6 * seed)
        else:
            placed = pen.place(face, mask, at, (width, height), 0 if symbol == "skip" else design.slant)
            if hollow:
                pen.tint(face, pen.grown(placed, 1.4), design.paper)
            if design.index_outlined or hollow:
                _emboss(face, placed, design.paper, design, 0.55)
            pen.tint(face, placed, design.paper)
        if design.marks and not symbol.startswith("wild"):
            pen.fill(face, mark, design.paper)
        face[:] = face[::-1, ::-1].copy()
    return rectangle(width, height, at[0] - width / 2, at[1] - height / 2)


def _blank(design: Design, color: Color) -> Image:
    face = pen.sheet(SIZE, design.paper if design.border_mm else color)
    pen.fill(face, pen.rounded(MIDDLE, (SIZE[0] - 2 * design.border_mm, SIZE[1] - 2 * design.border_mm), 3), color)
    return face


def draw_face(rng: Random, card: str, design: Design) -> tuple[Image, Array]:
    """Return a card's face, and the rectangle that its upright index fills."""
    color, symbol = split(card)
    ink = design.inks[color] if color else design.black
    face = _blank(design, ink)
    oval = pen.arc(MIDDLE, design.oval, design.tilt)
    if design.ring and color:
        pen.stroke(face, oval, design.paper, rng.uniform(1, 1.9), close=True)
    else:
        pen.fill(face, oval, design.paper)
    symbol_ink = design.paper if design.ring else ink
    if not color:
        _wild_picture(rng, face, symbol, design)
    elif symbol == "draw2" and not (design.letters and rng.random() < 0.5):
        x, y = rng.uniform(2.5, 5), rng.uniform(3.5, 7)
        _little_cards(rng, face, rng.sample([(x, -y), (-x, y)], 2), [symbol_ink] * 2, design)
    else:
        mask, relative = _sign(rng, symbol, design, corner=False)
        height = design.symbol_mm * relative
        size = (min(height * mask.shape[1] / mask.shape[0] * design.stretch, 34), height)
        at = (MIDDLE[0] + rng.uniform(-1, 0.5), MIDDLE[1] + rng.uniform(-1, 1) + 2 * (symbol in ("6", "9")))
        _emboss(face, pen.place(face, mask, at, size, design.slant * symbol.isdigit()), symbol_ink, design)
    return face, _index(rng, face, symbol, design)


def draw_back(rng: Random, design: Design) -> Image:
    back, tilt = _blank(design, design.black), rng.uniform(-30, -10) if rng.random() < 0.7 else rng.uniform(-75, -50)
    pen.fill(back, pen.arc(MIDDLE, design.oval, design.tilt + rng.uniform(0, 10)), design.inks["red"])
    size = (rng.uniform(42, 50), rng.uniform(16, 23))
    word = pen.place(back, pen.lettering("UNO", design.font, 3), MIDDLE, size, design.slant, tilt)
    _emboss(back, pen.grown(word, rng.choice((0, 0.7, 1.2))), design.paper, design, 1.6)
    _emboss(back, word, design.inks["yellow"] if rng.random() < 0.85 else design.paper, design, 0.5)
    return back
