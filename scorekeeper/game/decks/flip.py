"""UNO Flip: 112 cards with a light and a dark side."""

from ...language import phrase_as, say, say_as
from ..deck import Color, Deck, Effect, Face, Side, Stock
from ..faces import COLORS, NEAR_BLACK, REVERSE, SECOND_HAND, SKIP, SKIP_ALL, THEMED, WHITE, WILD, numbers

DARK_COLORS = (
    Color(
        "pink",
        say_as("colour", "pink"),
        phrase_as("card", "pink {face}"),
        "#d11a7a",
        WHITE,
        "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z",
    ),
    Color(
        "teal",
        say_as("colour", "teal"),
        phrase_as("card", "teal {face}"),
        "#007f86",
        WHITE,
        "M12 1c4 6 8 9 8 14a8 8 0 0 1-16 0c0-5 4-8 8-14z",
    ),
    Color(
        "orange",
        say_as("colour", "orange"),
        phrase_as("card", "orange {face}"),
        "#f7861b",
        NEAR_BLACK,
        "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12z",
    ),
    Color(
        "purple",
        say_as("colour", "purple"),
        phrase_as("card", "purple {face}"),
        "#7b3fc4",
        WHITE,
        "M14 1.5A10.5 10.5 0 1 0 22 17 9 9 0 0 1 14 1.5z",
    ),
)
FLIP = Face("flip", say_as("card", "Flip"), effect=Effect.FLIP)
WILD_TWO = Face("wild-draw2", say_as("card", "Wild Draw Two"), "+2", Effect.DRAW | Effect.CHALLENGE, 2, wild=True)
WILD_COLOR = Face(
    "wild-draw-color", say_as("card", "Wild Draw Colour"), effect=Effect.DRAW_UNTIL | Effect.CHALLENGE, wild=True
)

LIGHT = (
    *numbers(range(1, 10)),
    Stock(Face("draw1", say_as("card", "Draw One"), "+1", Effect.DRAW, 1), 10),
    *(Stock(face, 20) for face in (SKIP, REVERSE, FLIP)),
    Stock(WILD, 40, 4),
    Stock(WILD_TWO, 50, 4),
    THEMED,
)
DARK = (
    *numbers(range(1, 10)),
    Stock(Face("draw5", say_as("card", "Draw Five"), "+5", Effect.DRAW, 5), 20),
    Stock(SKIP_ALL, 30),
    *(Stock(face, 20) for face in (REVERSE, FLIP)),
    Stock(Face("wild-dark", say_as("card", "dark Wild"), say_as("printed on a card", "Wild"), wild=True), 40, 4),
    Stock(WILD_COLOR, 60, 4),
    THEMED,
)

DECKS = [
    Deck(
        "flip", "Flip",
        say("Two-sided cards. A Flip turns everything over to the dark side, and back."),
        place=20, cover=("blue-draw1", "purple-draw5", "pink-flip"),
        sides=(
            Side(COLORS, LIGHT, "light", say_as("side", "light")),
            Side(DARK_COLORS, DARK, "dark", say_as("side", "dark"), dark=True),
        ),
        source=SECOND_HAND,
    ),
]  # fmt: skip
