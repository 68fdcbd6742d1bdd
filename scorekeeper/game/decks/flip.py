"""UNO Flip: 112 cards with a light and a dark side."""

from ...language import phrase_as, say, say_as
from ..deck import CardSpec, Color, Deck, Effect, Face, Side
from ..faces import COLORS, NEAR_BLACK, REVERSE, SECOND_HAND, SKIP, SKIP_ALL, THEMED_WILD, WHITE, WILD, number_cards

_CROSS = "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z"
_DROP = "M12 1c4 6 8 9 8 14a8 8 0 0 1-16 0c0-5 4-8 8-14z"
_HEXAGON = "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12z"
_MOON = "M14 1.5A10.5 10.5 0 1 0 22 17 9 9 0 0 1 14 1.5z"
DARK_COLORS = (
    Color("pink", say_as("colour", "pink"), phrase_as("card", "pink {face}"), "#d11a7a", WHITE, _CROSS),
    Color("teal", say_as("colour", "teal"), phrase_as("card", "teal {face}"), "#007f86", WHITE, _DROP),
    Color("orange", say_as("colour", "orange"), phrase_as("card", "orange {face}"), "#f7861b", NEAR_BLACK, _HEXAGON),
    Color("purple", say_as("colour", "purple"), phrase_as("card", "purple {face}"), "#7b3fc4", WHITE, _MOON),
)

FLIP = Face("flip", say_as("card", "Flip"), effect=Effect.FLIP)
DRAW_ONE = Face("draw1", say_as("card", "Draw One"), "+1", Effect.DRAW, count=1)
DRAW_FIVE = Face("draw5", say_as("card", "Draw Five"), "+5", Effect.DRAW, count=5)
DARK_WILD = Face("wild-dark", say_as("card", "dark Wild"), say_as("printed on a card", "Wild"), wild=True)
WILD_DRAW_TWO = Face(
    "wild-draw2", say_as("card", "Wild Draw Two"), "+2", Effect.DRAW | Effect.CHALLENGE, count=2, wild=True
)
WILD_DRAW_COLOR = Face(
    "wild-draw-color", say_as("card", "Wild Draw Colour"), effect=Effect.DRAW_UNTIL | Effect.CHALLENGE, wild=True
)

LIGHT_CARDS = (
    *number_cards(range(1, 10)),
    CardSpec(DRAW_ONE, points=10),
    *(CardSpec(face, points=20) for face in (SKIP, REVERSE, FLIP)),
    CardSpec(WILD, points=40, copies=4),
    CardSpec(WILD_DRAW_TWO, points=50, copies=4),
    THEMED_WILD,
)
DARK_CARDS = (
    *number_cards(range(1, 10)),
    CardSpec(DRAW_FIVE, points=20),
    CardSpec(SKIP_ALL, points=30),
    *(CardSpec(face, points=20) for face in (REVERSE, FLIP)),
    CardSpec(DARK_WILD, points=40, copies=4),
    CardSpec(WILD_DRAW_COLOR, points=60, copies=4),
    THEMED_WILD,
)

DECKS = [
    Deck(
        name="flip",
        title="Flip",
        text=say("Two-sided cards. A Flip turns everything over to the dark side, and back."),
        sort_order=20,
        cover=("blue-draw1", "purple-draw5", "pink-flip"),
        sides=(
            Side(COLORS, LIGHT_CARDS, "light", say_as("side", "light")),
            Side(DARK_COLORS, DARK_CARDS, "dark", say_as("side", "dark"), dark=True),
        ),
        source_warning=SECOND_HAND,
    ),
]
