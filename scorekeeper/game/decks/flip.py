"""UNO Flip: 112 cards with a light and a dark side."""

from ..deck import Color, Deck, Effect, Face, Side, Stock
from ..faces import COLORS, NEAR_BLACK, REVERSE, SECOND_HAND, SKIP, SKIP_ALL, THEMED, WHITE, WILD, numbers

DARK_COLORS = (
    Color("pink", "#d11a7a", WHITE, "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z"),
    Color("teal", "#007f86", WHITE, "M12 1c4 6 8 9 8 14a8 8 0 0 1-16 0c0-5 4-8 8-14z"),
    Color("orange", "#f7861b", NEAR_BLACK, "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12z"),
    Color("purple", "#7b3fc4", WHITE, "M14 1.5A10.5 10.5 0 1 0 22 17 9 9 0 0 1 14 1.5z"),
)
FLIP = Face("flip", "Flip", effect=Effect.FLIP)
WILD_TWO = Face("wild-draw2", "Wild Draw Two", "+2", Effect.DRAW | Effect.CHALLENGE, 2, wild=True)
WILD_COLOR = Face("wild-draw-color", "Wild Draw Colour", effect=Effect.DRAW_UNTIL | Effect.CHALLENGE, wild=True)

LIGHT = (
    *numbers(range(1, 10)),
    Stock(Face("draw1", "Draw One", "+1", Effect.DRAW, 1), 10),
    *(Stock(face, 20) for face in (SKIP, REVERSE, FLIP)),
    Stock(WILD, 40, 4),
    Stock(WILD_TWO, 50, 4),
    THEMED,
)
DARK = (
    *numbers(range(1, 10)),
    Stock(Face("draw5", "Draw Five", "+5", Effect.DRAW, 5), 20),
    Stock(SKIP_ALL, 30),
    *(Stock(face, 20) for face in (REVERSE, FLIP)),
    Stock(Face("wild-dark", "dark Wild", "Wild", wild=True), 40, 4),
    Stock(WILD_COLOR, 60, 4),
    THEMED,
)

DECKS = [
    Deck(
        "flip", "Flip", "Two-sided cards. A Flip turns everything over to the dark side, and back.",
        place=20, cover=("blue-draw1", "purple-draw5", "pink-flip"),
        sides=(Side(COLORS, LIGHT, "light"), Side(DARK_COLORS, DARK, "dark", dark=True)), source=SECOND_HAND,
    ),
]  # fmt: skip
