"""Made-up decks, which stand for the themed editions and ordinary playing cards that a family may teach.

The networks for taught decks must read cards that they have never seen, so they learn from many decks that are each
made from a seed. The seed fixes the layout that the deck's cards share. Each part of a card then has a generator of its
own, seeded by what the part depends on: an ink by the suit, and a symbol by its name. So a card looks the same whenever
it is drawn, and the red 7 and the blue 7 show the same 7.
"""

from random import Random

import cv2
import numpy as np

from vision.geometry import Image, Quad, rectangle
from vision.reading.labels import CARDS, WILDS

from . import faces, pen, playing_cards, symbols, things
from .design import CARD_MIDDLE, CARD_SIZE, Design
from .pen import CLEAR, SOLID, Color, Point

# The looks that a deck may have, and how common each is.
LOOKS = {
    "inked": 38,  # white or black symbols on the suit's colour
    "neon": 16,  # coloured symbols on a dark card
    "paper": 10,  # coloured symbols on a white card
    "playing": 32,  # ordinary playing cards
    "pictured": 10,  # like inked, with a pattern mixed into the colour
    "standard": 8,  # standard UNO cards
}
# What the middle of a face may show: its symbol, that many pips, a picture of its own, the same picture as every other
# face, or a word.
MIDDLES = ("sign", "pips", "picture", "same", "word")
# The indices that a deck may have, and how common each is among playing cards and among other decks.
INDEX_STYLES = {
    "small": (42, 68),
    "large": (36, 15),  # as on jumbo packs
    "huge": (14, 4),  # a quarter of the card, with the pip in the other corner, as on packs for poor sight
    "none": (8, 13),
}
HUES = {"red": 0, "yellow": 52, "green": 125, "blue": 215, "pink": 325, "teal": 178, "orange": 27, "purple": 278}
SUITS = ("spades", "clubs", "hearts", "diamonds")
RED_SUITS = ("hearts", "diamonds")
RANK_LETTERS = {"jack": "j", "queen": "q", "king": "k", "ace": "a"}


def _stamp(face: Image, mask: Image, at: Point, size: Point, color: Color, outline: Color | None = None) -> None:
    placed = pen.place_mask(face, mask, at, size)
    if outline:
        pen.paint(face, pen.dilate(placed, 0.35 if size[1] < 14 else 0.8), outline)
    pen.paint(face, placed, color)


def _fit_size(mask: Image, height: float, widest: float) -> Point:
    """Return a size for the mask. One that is too wide is squeezed by up to a third, and then made lower as well."""
    width = height * mask.shape[1] / mask.shape[0]
    return min(width, widest), height * min(1, 1.5 * widest / width)


class DrawnDeck:
    """Draws any card whose name is `suit-symbol` or begins with `wild`. A suit is a colour, or one of `SUITS`.

    `look` is one of `LOOKS`, `middle` one of `MIDDLES`, and `index` one of `INDEX_STYLES`. The seed chooses whichever
    is left out.
    """

    def __init__(
        self, seed: int | str, look: str | None = None, middle: str | None = None, index: str | None = None
    ) -> None:
        rng = Random(f"deck {seed}")
        self.seed = seed
        self.look = look or rng.choices(list(LOOKS), list(LOOKS.values()))[0]
        self.is_playing_cards = self.look == "playing"
        middle_weights = (0, 80, 0, 10, 10) if self.is_playing_cards else (66, 3, 12, 13, 6)
        self.middle = middle or rng.choices(MIDDLES, middle_weights)[0]
        self.design = Design.random(rng)
        self.white, self.black = self.design.paper, self.design.black
        self._choose_background(rng)
        self._choose_lettering(rng)
        self.saturation = rng.uniform(0.55, 1)
        self.brightness = rng.uniform(0.5, 1)
        self._choose_index_style(rng, index)

    def _choose_background(self, rng: Random) -> None:
        is_plain = self.look in ("neon", "playing")
        self.border_color = rng.choices((self.white, self.black, pen.random_color(rng)), (42, 46, 12))[0]
        is_borderless = is_plain or rng.random() < 0.2
        self.border_mm = 0 if is_borderless else rng.uniform(1.5, 4.8)
        # The figure is the shape that lies around or behind the middle symbol.
        self.figure = rng.choice(("none", "frame", "frame", "ring", "ring", "oval", "diamond", "band"))
        if is_plain and rng.random() < 0.8:
            self.figure = rng.choice(("none", "frame", "frame"))

    def _choose_lettering(self, rng: Random) -> None:
        self.font = rng.randrange(1000)
        self.weight = rng.choice((0, 1, 2, 3))
        self.index_mm = rng.uniform(5.5, 13.5 if self.is_playing_cards else 12)
        gap_mm = rng.uniform(1.5, 4)
        margin_mm = max(self.border_mm, rng.uniform(0, 3))
        self.index_inset_mm = gap_mm if self.is_playing_cards else gap_mm + margin_mm
        self.has_four_indices = rng.random() < 0.18
        self.suited = self.is_playing_cards or rng.random() < 0.2  # A pip lies under each index.
        self.has_outlines = rng.random() < 0.6 and self.look in ("inked", "pictured")
        self.has_logo = rng.random() < 0.25

    def _choose_index_style(self, rng: Random, index: str | None) -> None:
        weights = [playing if self.is_playing_cards else other for playing, other in INDEX_STYLES.values()]
        self.index = index or rng.choices(list(INDEX_STYLES), weights)[0]
        if self.look == "standard":
            self.index = "small"
        if self.index == "large":
            self.index_mm = rng.uniform(12, 19)
            self.weight = rng.choice((0, 0, 1, 2))
        elif self.index == "huge":
            self.index_mm = rng.uniform(19, 28)
            self.has_four_indices = self.has_logo = False
            self.figure = "none"
        elif self.index == "none" and self.is_playing_cards:  # Something must tell the faces apart.
            self.middle = "pips"
        elif self.index == "none" and self.middle == "same":
            self.middle = "picture"

    @property
    def has_telling_corners(self) -> bool:
        """Whether the top left corner alone says which card it is."""
        return self.index in ("small", "large")

    def draw(self, card: str) -> tuple[Image, Quad | None]:
        """Return a card's face, and the rectangle that its upright index fills, if it has one."""
        if self.look == "standard" and card in CARDS:
            return faces.draw_face(self._rng_for(card), card, self.design)
        if card.startswith("wild"):
            suit, symbol = "", card
        else:
            suit, _, symbol = card.partition("-")
        face, index_color, middle_color = self._draw_background(self._ink(suit), symbol)
        rank = symbols.rank(self._rng_for("sign", symbol), RANK_LETTERS.get(symbol, symbol), self.font, self.weight)
        pip = symbols.suit(self._rng_for("pip"), suit) if suit in SUITS else symbols.icon(self._rng_for("pip", suit))
        if self.index != "huge":  # Huge indices leave no room.
            self._draw_middle(face, rank, pip, suit, symbol, middle_color)
        return face, None if self.index == "none" else self._draw_indices(face, rank, pip, index_color)

    def a_wild(self) -> str:
        """Return the name of a wild card, which is always the same for one deck."""
        return self._rng_for("wild").choice(WILDS)

    def some_cards(self, suit_count: int, symbol_count: int) -> list[str]:
        """Return that many symbols in that many suits, so that each card has others that differ in one thing only.

        In some decks a wild takes the place of the last card.
        """
        rng = self._rng_for("cards")
        all_suits, other_symbols = self._suits_and_other_symbols(rng)
        easily_confused = "3689"  # These digits are twice as likely as the rest.
        sampled = rng.sample([*"123456789", *easily_confused, *other_symbols], 3 * symbol_count)
        chosen = list(dict.fromkeys(sampled))[:symbol_count]
        cards = [f"{suit}-{symbol}" for suit in rng.sample(all_suits, suit_count) for symbol in chosen]
        if self.is_playing_cards or rng.random() < 0.4:
            return cards
        return [*cards[:-1], rng.choice(WILDS)]

    def _suits_and_other_symbols(self, rng: Random) -> tuple[list[str], list[str]]:
        """Return the deck's suits, and its symbols besides the digits from 1 to 9."""
        if self.is_playing_cards:
            return list(SUITS), ["a", "j", "q", "k", "10"]
        actions = ["skip", "reverse", "draw2"]
        if self.look == "standard":
            return list(HUES)[:4], actions
        return list(HUES)[: rng.choice((4, 8))], [*actions, "draw4", "draw1", "flip", "again", "trade"]

    def _rng_for(self, *key: object) -> Random:
        """Return a new generator, which gives the same numbers whenever this deck asks with this key."""
        return Random(f"{self.seed} {key}")

    def _ink(self, suit: str) -> Color:
        if suit in RED_SUITS:
            return pen.hsv(self._rng_for("red").uniform(-12, 8), 0.85, 0.8)
        if suit in SUITS:
            return self.black
        rng = self._rng_for("ink", suit)
        if suit not in HUES:  # A wild is black or greyish.
            return self.black if self.look == "inked" else pen.hsv(rng.uniform(0, 360), 0.15, 0.7)
        must_be_bright = self.look == "neon" or suit in ("yellow", "orange")
        brightness = max(self.brightness, 0.75) if must_be_bright else self.brightness
        hue = HUES[suit] + rng.gauss(0, 7)
        return pen.hsv(hue, self.saturation * rng.uniform(0.85, 1), brightness * rng.uniform(0.85, 1))

    def _outline_for(self, color: Color) -> Color | None:
        if not self.has_outlines:
            return None
        return self.black if sum(color) > 200 else self.white

    def _draw_background(self, ink: Color, symbol: str) -> tuple[Image, Color, Color]:
        """Return the card without its symbols, the colour for its indices, and the colour for its middle symbol."""
        rng = self._rng_for("ground")
        blue, green, red = (round(a + (b - a) * rng.uniform(0.05, 0.1)) for a, b in zip(self.black, ink, strict=True))
        backgrounds = {"neon": (blue, green, red), "paper": self.white, "playing": self.white}
        background = backgrounds.get(self.look, ink)
        is_inked_all_over = self.look not in backgrounds
        symbol_color = rng.choices((self.white, self.black), (85, 15))[0] if is_inked_all_over else ink
        face = self._add_texture(rng, pen.blank(CARD_SIZE, background), symbol)
        self._draw_figure(rng, face, rng.choice((self.white, self.black)) if is_inked_all_over else ink)
        if self.border_mm:
            self._draw_border(rng, face, ink if self.look == "paper" else self.border_color)
        has_filled_middle = self.figure in ("oval", "diamond", "band")
        return face, symbol_color, background if has_filled_middle else symbol_color

    def _add_texture(self, rng: Random, face: Image, symbol: str) -> Image:
        if self.look == "pictured":
            differs_by_symbol = rng.random() < 0.5
            pattern = things.surface(self._rng_for("art", symbol if differs_by_symbol else False))
            ink_share = rng.uniform(0.35, 0.8)
            return cv2.addWeighted(face, ink_share, pattern[: len(face), : face.shape[1]], 1 - ink_share, 0)
        if rng.random() < 0.3:
            gradient = cv2.resize(1 - 0.45 * pen.noise(rng, 3, 2), pen.size_px(face))
            return (face * gradient[..., None]).astype(np.uint8)
        return face

    def _draw_figure(self, rng: Random, face: Image, color: Color) -> None:
        oval = pen.arc(CARD_MIDDLE, self.design.oval, self.design.tilt * rng.choice((1, 1, 0)))
        line_mm = rng.uniform(0.4, 1.8)
        if self.figure == "frame" and self.is_playing_cards:
            frame = pen.rounded_box(CARD_MIDDLE, (rng.uniform(24, 36), rng.uniform(52, 70)), 0.5)
            pen.fill(face, frame, pen.hsv(rng.uniform(30, 220), rng.uniform(0, 0.3), 0.92))
            pen.stroke(face, frame, self.black, 0.3, close=True)
        elif self.figure == "frame":
            size = (CARD_SIZE[0] - 2 * self.index_inset_mm + 3, CARD_SIZE[1] - 2 * self.index_inset_mm + 3)
            pen.stroke(face, pen.rounded_box(CARD_MIDDLE, size, rng.uniform(2, 7)), color, line_mm * 0.7, close=True)
        elif self.figure == "ring":
            pen.stroke(face, oval, color, line_mm, close=True)
        elif self.figure == "oval":
            pen.fill(face, oval, color)
        elif self.figure == "diamond":
            pen.fill(face, [(28, 12), (52, 44), (28, 76), (4, 44)], color)
        elif self.figure == "band":
            pen.fill(face, rectangle(56, 36, 0, 26), color)

    def _draw_border(self, rng: Random, face: Image, color: Color) -> None:
        inside = pen.blank(CARD_SIZE, CLEAR)
        inside_size = (CARD_SIZE[0] - 2 * self.border_mm, CARD_SIZE[1] - 2 * self.border_mm)
        pen.fill(inside, pen.rounded_box(CARD_MIDDLE, inside_size, rng.uniform(1, 4)), SOLID)
        pen.paint(face, 255 - inside[..., 0], color)

    def _draw_middle(self, face: Image, rank: Image, pip: Image, suit: str, symbol: str, color: Color) -> None:
        deck_rng = self._rng_for("middle")
        symbol_rng = self._rng_for("middle", False if self.middle == "same" else symbol)
        is_pictured_wild = self.middle == "sign" and symbol.startswith("wild") and symbol_rng.random() < 0.6
        if self.middle == "pips" and symbol.isdigit():
            index_width_mm = 0 if self.index == "none" else self.index_inset_mm + 0.55 * self.index_mm
            playing_cards.draw_pips(deck_rng, face, pip, int(symbol), color, index_width_mm)
        elif self.middle == "pips" and symbol in playing_cards.ACES:
            playing_cards.draw_ace(deck_rng, face, pip, color)
        elif self.middle == "pips" and self.is_playing_cards:
            playing_cards.draw_court(deck_rng, self._rng_for("court", suit, symbol), face, pip, color)
        elif self.middle == "word":
            word = symbols.text(symbols.random_word(symbol_rng), self.font, self.weight)
            _stamp(face, word, CARD_MIDDLE, _fit_size(word, 13, 42), color, self._outline_for(color))
        elif self.middle == "sign" and not is_pictured_wild:
            self._draw_large_symbol(deck_rng, symbol_rng, face, rank, symbol, color)
        else:  # a picture
            top, left = deck_rng.randint(45, 75), deck_rng.randint(28, 45)
            panel = face[top:-top, left:-left]
            things.doodle(symbol_rng, panel, symbol_rng.choice((6, 15, 40)), symbol_rng.choice((12, 25)))

    def _draw_large_symbol(
        self, deck_rng: Random, symbol_rng: Random, face: Image, rank: Image, symbol: str, color: Color
    ) -> None:
        differs_from_index = len(symbol) > 2 and symbol_rng.random() < 0.4
        mask = symbols.icon(symbol_rng) if differs_from_index else rank
        size = _fit_size(mask, deck_rng.uniform(18, 38), 38)
        _stamp(face, mask, CARD_MIDDLE, size, color, self._outline_for(color))
        has_caption = deck_rng.random() < 0.15
        if has_caption:
            pen.write(face, symbols.random_word(symbol_rng), self.font, (28, 67), 4, color)

    def _draw_indices(self, face: Image, rank: Image, pip: Image, color: Color) -> Quad:
        """Draw all that the corners show, and return the rectangle of the top left index."""
        rng = self._rng_for("corner")
        width, height = _fit_size(rank, self.index_mm, self.index_mm * rng.uniform(0.9, 1.5))
        if self.index != "small":  # A large index is narrow, or it would not fit.
            width = min(width * rng.uniform(0.55, 1), 22 if self.index == "huge" else 14)
        x, y = self.index_inset_mm + width / 2, self.index_inset_mm + 1 + height / 2
        pip_mm = rng.uniform(3.5, 7) * (1.6 if self.index == "large" else 1)
        if self.has_logo and not self.has_four_indices:
            logo = symbols.text(symbols.random_word(rng)[:3], self.font, 3)
            free_corner = rng.choice(((43, 9), (13, 79)))
            _stamp(face, logo, free_corner, (15, 7), pen.random_color(rng), self.black)
        columns = [x, CARD_SIZE[0] - x] if self.has_four_indices else [x]
        for _ in range(2):
            for column in columns:
                _stamp(face, rank, (column, y), (width, height), color, self._outline_for(color))
                if self.index == "huge":
                    _stamp(face, pip, (CARD_SIZE[0] - self.index_inset_mm - 10.5, y), (19, 0.9 * height), color)
                elif self.suited:
                    _stamp(face, pip, (column, y + (height + pip_mm) / 2 + 1), (pip_mm * 0.9, pip_mm), color)
            pen.turn_upside_down(face)
        full_height = height + pip_mm if self.suited and self.index != "huge" else height
        return rectangle(width, full_height, x - width / 2, y - height / 2)
