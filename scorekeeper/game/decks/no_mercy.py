"""UNO Show 'Em No Mercy: 168 cards."""

from ...language import say, say_as
from ..deck import CardSpec, Deck, Effect, Face, Side
from ..faces import COLORS, DRAW_TWO, REVERSE, SECOND_HAND, SKIP, SKIP_ALL, THEMED_WILD, number_cards
from ..options import HouseRule

DRAW_FOUR = Face("draw4", say_as("card", "Draw Four"), "+4", Effect.DRAW, count=4)
DISCARD_ALL = Face("discard-all", say_as("card", "Discard All"), effect=Effect.DISCARD_ALL)
WILD_REVERSE_DRAW_FOUR = Face(
    "wild-reverse-draw4",
    say_as("card", "Wild Reverse Draw Four"),
    "+4",
    Effect.REVERSE | Effect.DRAW,
    count=4,
    wild=True,
)
WILD_DRAW_SIX = Face(
    "wild-draw6", say_as("card", "Wild Draw Six"), "+6", Effect.DRAW, count=6, wild=True, words=("draw6",)
)
WILD_DRAW_TEN = Face(
    "wild-draw10", say_as("card", "Wild Draw Ten"), "+10", Effect.DRAW, count=10, wild=True, words=("draw10",)
)
ROULETTE = Face(
    "wild-roulette",
    say_as("card", "Wild Colour Roulette"),
    effect=Effect.DRAW_UNTIL | Effect.VICTIM_NAMES,
    wild=True,
    words=("roulette",),
)
CARDS = (
    *number_cards(range(10)),
    *(CardSpec(face, points=20, copies=3) for face in (SKIP, REVERSE, DRAW_TWO)),
    CardSpec(DRAW_FOUR, points=20),
    CardSpec(SKIP_ALL, points=20),
    CardSpec(DISCARD_ALL, points=20, copies=3),
    CardSpec(WILD_REVERSE_DRAW_FOUR, points=50, copies=8),
    CardSpec(WILD_DRAW_SIX, points=50, copies=4),
    CardSpec(WILD_DRAW_TEN, points=50, copies=4),
    CardSpec(ROULETTE, points=50, copies=8),
    THEMED_WILD,
)

DECKS = [
    Deck(
        name="no-mercy",
        title="No Mercy",
        text=say("Show 'Em No Mercy: draw cards stack up, and 25 cards put you out."),
        sort_order=30,
        cover=("red-discard-all", "green-draw4", "wild-draw10"),
        sides=(Side(COLORS, CARDS, dark=True),),
        target=1000,
        built_in_rules=frozenset({HouseRule.SEVEN_O, HouseRule.KEEP_DRAWING}),
        opens_on_a_number=True,
        stacks_upward=True,
        hand_limit=25,
        knock_out_points=250,
        source_warning=SECOND_HAND,
    ),
]
