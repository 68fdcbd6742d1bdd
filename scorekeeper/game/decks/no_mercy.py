"""UNO Show 'Em No Mercy: 168 cards."""

from ...language import say, say_as
from ..deck import Deck, Effect, Face, Side, Stock
from ..faces import COLORS, DRAW_TWO, REVERSE, SECOND_HAND, SKIP, SKIP_ALL, THEMED, numbers
from ..options import HouseRule

REVERSE_FOUR = Face(
    "wild-reverse-draw4", say_as("card", "Wild Reverse Draw Four"), "+4", Effect.REVERSE | Effect.DRAW, 4, wild=True
)
ROULETTE = Face(
    "wild-roulette",
    say_as("card", "Wild Colour Roulette"),
    "",
    Effect.DRAW_UNTIL | Effect.VICTIM_NAMES,
    wild=True,
    words=("roulette",),
)
STOCKS = (
    *numbers(range(10)),
    *(Stock(face, 20, 3) for face in (SKIP, REVERSE, DRAW_TWO)),
    Stock(Face("draw4", say_as("card", "Draw Four"), "+4", Effect.DRAW, 4), 20),
    Stock(SKIP_ALL, 20),
    Stock(Face("discard-all", say_as("card", "Discard All"), effect=Effect.DISCARD_ALL), 20, 3),
    Stock(REVERSE_FOUR, 50, 8),
    Stock(
        Face("wild-draw6", say_as("card", "Wild Draw Six"), "+6", Effect.DRAW, 6, wild=True, words=("draw6",)), 50, 4
    ),
    Stock(
        Face("wild-draw10", say_as("card", "Wild Draw Ten"), "+10", Effect.DRAW, 10, wild=True, words=("draw10",)),
        50,
        4,
    ),
    Stock(ROULETTE, 50, 8),
    THEMED,
)

DECKS = [
    Deck(
        "no-mercy", "No Mercy",
        say("Show 'Em No Mercy: draw cards stack up, and 25 cards put you out."),
        place=30, cover=("red-discard-all", "green-draw4", "wild-draw10"), sides=(Side(COLORS, STOCKS, dark=True),),
        target=1000, always=frozenset({HouseRule.SEVEN_O, HouseRule.KEEP_DRAWING}), opens_on_a_number=True,
        stacks_upward=True, hand_limit=25, knock_out_points=250, source=SECOND_HAND,
    ),
]  # fmt: skip
