"""Made-up decks, each a seed: dark, neon, borderless, pictured or worded ones, and ordinary playing cards."""

from random import Random

import cv2
import numpy as np

from vision.geometry import Image, Quad, rectangle
from vision.reading.labels import CARDS, WILDS

from . import faces, pen, signs, things
from .faces import MIDDLE, SIZE
from .pen import Color, Point

LOOKS = {"inked": 38, "neon": 16, "paper": 10, "playing": 18, "pictured": 10, "standard": 8}  # and how common each is
HUES = {"red": 0, "yellow": 52, "green": 125, "blue": 215, "pink": 325, "teal": 178, "orange": 27, "purple": 278}
SUITS = ("spades", "clubs", "hearts", "diamonds")
LETTERS = {"jack": "j", "queen": "q", "king": "k", "ace": "a"}
PIPS = ((18, 20), (38, 68), (38, 20), (18, 68), (18, 44), (38, 44), (28, 32), (28, 56), (28, 20), (28, 68))


def _stamp(face: Image, mask: Image, at: Point, size: Point, color: Color, rim: Color | None = None) -> None:
    placed = pen.place(face, mask, at, size)
    if rim:
        pen.tint(face, pen.grown(placed, 0.35 if size[1] < 14 else 0.8), rim)
    pen.tint(face, placed, color)


def _fitted(mask: Image, height: float, widest: float) -> Point:
    width = height * mask.shape[1] / mask.shape[0]
    return min(width, widest), height * min(1, 1.5 * widest / width)


def _turn(face: Image) -> None:
    face[:] = cv2.flip(face, -1)


def lattice_back(rng: Random) -> Image:
    """Return a back as playing cards have."""
    back, pitch = pen.sheet(SIZE, (245, 247, 248)), rng.randint(5, 14)
    y, x = np.indices(back[10:-10, 10:-10].shape[:2])
    back[10:-10, 10:-10][((x + y) % pitch > 1) & ((x - y) % pitch > 1)] = pen.ink(rng, rng.choice(("red", "blue")))
    return back


class DrawnDeck:
    """Draws any card that is named as `suit-symbol`, or `wild...`. `middle` is what its faces show in theirs."""

    def __init__(self, seed: int | str, look: str | None = None, middle: str | None = None) -> None:
        self.seed, rng = seed, Random(f"deck {seed}")
        self.look = look or rng.choices(list(LOOKS), list(LOOKS.values()))[0]
        middles = (0, 80, 0, 10, 10) if self.look == "playing" else (66, 3, 12, 13, 6)
        self.middle = middle or rng.choices(("sign", "pips", "picture", "same", "word"), middles)[0]
        self.design = faces.Design.random(rng)
        self.white, self.black = self.design.paper, self.design.black
        self.border = rng.choices((self.white, self.black, pen.any_color(rng)), (42, 46, 12))[0]
        self.border_mm = 0 if self.look in ("neon", "playing") or rng.random() < 0.2 else rng.uniform(1.5, 4.8)
        self.figure = rng.choice(("none", "frame", "frame", "ring", "ring", "oval", "diamond", "band"))
        if self.look in ("neon", "playing") and rng.random() < 0.8:
            self.figure = rng.choice(("none", "frame", "frame"))
        self.font, self.weight = rng.randrange(1000), rng.choice((0, 1, 2, 3))
        self.index_mm = rng.uniform(5.5, 13.5 if self.look == "playing" else 12)
        self.inset = (rng.uniform(1.5, 4) + max(self.border_mm, rng.uniform(0, 3)) * (self.look != "playing"),) * 2
        self.four_corners, self.suited = rng.random() < 0.18, self.look == "playing" or rng.random() < 0.2
        self.outlined, self.logo = rng.random() < 0.6 and self.look in ("inked", "pictured"), rng.random() < 0.25
        self.strength = (rng.uniform(0.55, 1), rng.uniform(0.5, 1))

    def _own(self, *what: object) -> Random:
        return Random(f"{self.seed} {what}")

    def _ink(self, suit: str) -> Color:
        rng, (saturation, value) = self._own("ink", suit), self.strength
        if suit in SUITS:
            return pen.hsv(self._own("red").uniform(-12, 8), 0.85, 0.8) if suit in SUITS[2:] else self.black
        if suit not in HUES:
            return self.black if self.look == "inked" else pen.hsv(rng.uniform(0, 360), 0.15, 0.7)
        value = max(value, 0.75) if self.look == "neon" or suit in ("yellow", "orange") else value
        return pen.hsv(HUES[suit] + rng.gauss(0, 7), saturation * rng.uniform(0.85, 1), value * rng.uniform(0.85, 1))

    def _ground(self, ink: Color, symbol: str) -> tuple[Image, Color, Color]:
        """Return the card without its signs, and the colours of its corners' signs and of its middle one."""
        rng = self._own("ground")
        dark = tuple(round(a + (b - a) * rng.uniform(0.05, 0.1)) for a, b in zip(self.black, ink, strict=True))
        ground = {"neon": dark, "paper": self.white, "playing": self.white}.get(self.look, ink)
        corner = middle = rng.choices((self.white, self.black), (85, 15))[0] if ground is ink else ink
        face, panel = pen.sheet(SIZE, ground), pen.sheet(SIZE, (0,))
        if self.look == "pictured":
            art = things.surface(self._own("art", rng.random() < 0.5 and symbol))[: len(face), : face.shape[1]]
            face = cv2.addWeighted(face, share := rng.uniform(0.35, 0.8), art, 1 - share, 0)
        elif rng.random() < 0.3:
            face = (face * cv2.resize(1 - 0.45 * pen.noise(rng, 3, 2), face.shape[1::-1])[..., None]).astype(np.uint8)
        line = rng.choice((self.white, self.black)) if ground is ink else ink
        oval, mm = pen.arc(MIDDLE, self.design.oval, self.design.tilt * rng.choice((1, 1, 0))), rng.uniform(0.4, 1.8)
        if self.figure == "frame" and self.look == "playing":
            frame = pen.rounded(MIDDLE, (rng.uniform(24, 36), rng.uniform(52, 70)), 0.5)
            pen.fill(face, frame, pen.hsv(rng.uniform(30, 220), rng.uniform(0, 0.3), 0.92))
            pen.stroke(face, frame, self.black, 0.3, close=True)
        elif self.figure == "frame":
            size = (SIZE[0] - 2 * self.inset[0] + 3, SIZE[1] - 2 * self.inset[0] + 3)
            pen.stroke(face, pen.rounded(MIDDLE, size, rng.uniform(2, 7)), line, mm * 0.7, close=True)
        elif self.figure == "ring":
            pen.stroke(face, oval, line, mm, close=True)
        elif self.figure != "none":
            shapes = {"diamond": [(28, 12), (52, 44), (28, 76), (4, 44)], "band": rectangle(56, 36, 0, 26)}
            pen.fill(face, np.array(shapes.get(self.figure, oval)), line)
            middle = (ground[0], ground[1], ground[2])
        if self.border_mm:
            inner = (SIZE[0] - 2 * self.border_mm, SIZE[1] - 2 * self.border_mm)
            pen.fill(panel, pen.rounded(MIDDLE, inner, rng.uniform(1, 4)), (255,))
            pen.tint(face, 255 - panel[..., 0], ink if self.look == "paper" else self.border)
        return face, corner, middle

    def _middle(self, face: Image, sign: Image, pip: Image, symbol: str, color: Color) -> None:
        rng, own = self._own("middle"), self._own("middle", self.middle != "same" and symbol)
        rim = (self.black if sum(color) > 200 else self.white) if self.outlined else None
        if self.middle == "pips" and symbol.isdigit():
            count, mm, reach = int(symbol), rng.uniform(6, 12), rng.uniform(0.6, 1)
            spots = [(28, 20), (28, 68)] if count in (2, 3) else list(PIPS[: count // 2 * 2])
            for x, y in spots + [(28, 44)] * (count % 2):
                at = (28 + (x - 28) * reach, 44 + (y - 44) * (reach + 1) / 2)
                _stamp(face, pip[::-1].copy() if y > 44 else pip, at, (mm * 0.85, mm), color)
        elif self.middle == "word":
            mask = signs.text(signs.word(own), self.font, self.weight)
            _stamp(face, mask, MIDDLE, _fitted(mask, 13, 42), color, rim)
        elif self.middle != "sign" or (symbol.startswith("wild") and own.random() < 0.6):
            top, left = rng.randint(45, 75), rng.randint(28, 45)
            things.doodle(own, face[top:-top, left:-left], own.choice((6, 15, 40)), own.choice((12, 25)))
        else:
            shown = signs.icon(own) if len(symbol) > 2 and own.random() < 0.4 else sign
            _stamp(face, shown, MIDDLE, _fitted(shown, rng.uniform(18, 38), 38), color, rim)
            if rng.random() < 0.15:
                pen.write(face, signs.word(own), self.font, (28, 67), 4, color)

    def draw(self, card: str) -> tuple[Image, Quad]:
        """Return a card's face, and the rectangle that its upright index fills."""
        suit, _, symbol = ("", "", card) if card.startswith("wild") else card.partition("-")
        if self.look == "standard" and card in CARDS:
            return faces.draw_face(self._own(card), card, self.design)
        face, corner, middle = self._ground(self._ink(suit), symbol)
        sign = signs.rank(self._own("sign", symbol), LETTERS.get(symbol, symbol), self.font, self.weight)
        pip = signs.suit(self._own("pip"), SUITS.index(suit)) if suit in SUITS else signs.icon(self._own("pip", suit))
        self._middle(face, sign, pip, symbol, middle)
        rng = self._own("corner")
        width, height = _fitted(sign, self.index_mm, self.index_mm * rng.uniform(0.9, 1.5))
        x, y, pip_mm = self.inset[0] + width / 2, self.inset[1] + 1 + height / 2, rng.uniform(3.5, 7)
        rim = (self.black if sum(corner) > 200 else self.white) if self.outlined else None
        if self.logo and not self.four_corners:
            logo, at = signs.text(signs.word(rng)[:3], self.font, 3), rng.choice(((43, 9), (13, 79)))
            _stamp(face, logo, at, (15, 7), pen.any_color(rng), self.black)
        for _ in range(2):
            for across in (x, SIZE[0] - x)[: 1 + self.four_corners]:
                _stamp(face, sign, (across, y), (width, height), corner, rim)
                if self.suited:
                    _stamp(face, pip, (across, y + (height + pip_mm) / 2 + 1), (pip_mm * 0.9, pip_mm), corner)
            _turn(face)
        return face, rectangle(width, height + self.suited * pip_mm, x - width / 2, y - height / 2)

    def a_wild(self) -> str:
        return self._own("wild").choice(WILDS)

    def some_cards(self, suits: int, symbols: int) -> list[str]:
        """Return that many symbols in that many suits, so that each card has others that differ in one thing only."""
        rng = self._own("cards")
        colors = SUITS if self.look == "playing" else list(HUES)[: 4 if self.look == "standard" else rng.choice((4, 8))]
        others = {"playing": ("a", "j", "q", "k", "10"), "standard": ("skip", "reverse", "draw2")}.get(
            self.look, ("skip", "reverse", "draw2", "draw4", "draw1", "flip", "again", "trade")
        )
        signs_used = rng.sample([*"123456789", *"3689", *others], 3 * symbols)
        chosen = list(dict.fromkeys(signs_used))[:symbols]
        cards = [f"{suit}-{symbol}" for suit in rng.sample(colors, suits) for symbol in chosen]
        return cards if self.look == "playing" or rng.random() < 0.4 else [*cards[:-1], rng.choice(WILDS)]
