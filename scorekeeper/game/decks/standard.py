"""UNO, and its editions that differ by a few wilds. Each accepts the others' cards."""

from ...language import say, say_as
from ..deck import CardSpec, Deck, Effect, Face, Side
from ..faces import COLORS, DRAW_TWO, REVERSE, SKIP, THEMED_WILD, WILD, number_cards
from ..options import Scoring

WILD_DRAW_FOUR = Face(
    "wild-draw4",
    say_as("card", "Wild Draw Four"),
    "+4",
    Effect.DRAW | Effect.CHALLENGE,
    count=4,
    wild=True,
    words=("draw4", "wild4"),
)
SHUFFLE = Face(
    "wild-shuffle",
    say_as("card", "Shuffle Hands"),
    say_as("printed on a card", "Shuffle"),
    Effect.SHUFFLE,
    wild=True,
    corner="wild",
    words=("shuffle",),
)
SWAP = Face(
    "wild-swap",
    say_as("card", "Swap Hands"),
    say_as("printed on a card", "Swap"),
    Effect.TRADE,
    wild=True,
    corner="wild",
    words=("swap",),
)
BLANK = Face(
    "wild-custom",
    say_as("card", "blank Wild"),
    say_as("printed on a card", "Blank"),
    Effect.BLANK,
    wild=True,
    corner="wild",
    words=("custom", "customizable", "customisable", "blank"),
)
DOWNPOURS = [
    Face(
        f"wild-downpour{count}",
        say_as("card", "Downpour {number}", number=count),
        say_as("printed on a card", "Rain {number}", number=count),
        Effect.OTHERS_DRAW,
        count=count,
        wild=True,
    )
    for count in (1, 2)
]


def _make_side(*, newer_wilds: bool = False, newer_wild_points: int = 40, downpours: bool = False) -> Side:
    """Return the cards of an edition. The flags say which of the extra wilds are in its box."""
    newer_wild_copies = {SHUFFLE: 1, SWAP: 1, BLANK: 3}
    specs = (
        *number_cards([0], copies=1),
        *number_cards(range(1, 10)),
        *(CardSpec(face, points=20) for face in (SKIP, REVERSE, DRAW_TWO)),
        *(CardSpec(face, points=50, copies=4) for face in (WILD, WILD_DRAW_FOUR)),
        *(CardSpec(face, newer_wild_points, copies, in_box=newer_wilds) for face, copies in newer_wild_copies.items()),
        *(CardSpec(face, points=20, in_box=downpours) for face in DOWNPOURS),
        THEMED_WILD,
    )
    return Side(COLORS, specs)


DECKS = [
    Deck(
        name="classic",
        title=say_as("deck", "Classic"),
        text=say("108 cards, with Wild and Wild Draw Four."),
        sort_order=10,
        cover=("red-5", "blue-skip", "wild-draw4"),
        sides=(_make_side(),),
    ),
    Deck(
        name="2018",
        title="2018",
        text=say("Adds Shuffle or Swap Hands and blank wilds, worth 40."),
        sort_order=11,
        cover=("green-7", "wild-custom", "wild-shuffle"),
        sides=(_make_side(newer_wilds=True),),
    ),
    Deck(
        name="2022",
        title="2022",
        text=say("Its Shuffle, Swap and blank wilds are worth 50, and a round starts on a number."),
        sort_order=12,
        cover=("yellow-2", "wild-custom", "wild-swap"),
        sides=(_make_side(newer_wilds=True, newer_wild_points=50),),
        scoring=Scoring.WINS,  # its rule sheet makes going out the whole goal
        opens_on_a_number=True,
    ),
    Deck(
        name="h2o",
        title="H2O",
        text=say("The waterproof deck, with Downpour wilds."),
        sort_order=13,
        cover=("blue-2", "blue-0", "wild-downpour2"),
        sides=(_make_side(downpours=True),),
    ),
]
