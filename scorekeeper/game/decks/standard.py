"""UNO, and its editions that differ by a few wilds. Each accepts the others' cards."""

from ...language import say, say_as
from ..deck import Deck, Effect, Face, Side, Stock
from ..faces import COLORS, DRAW_TWO, REVERSE, SKIP, THEMED, WILD, numbers
from ..options import Scoring

FOUR = Face(
    "wild-draw4",
    say_as("card", "Wild Draw Four"),
    "+4",
    Effect.DRAW | Effect.CHALLENGE,
    4,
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
_BLANK_WORDS = ("custom", "customizable", "customisable", "blank")
BLANK = Face(
    "wild-custom",
    say_as("card", "blank Wild"),
    say_as("printed on a card", "Blank"),
    Effect.BLANK,
    wild=True,
    corner="wild",
    words=_BLANK_WORDS,
)
DOWNPOURS = [
    Face(
        f"wild-downpour{n}",
        say_as("card", "Downpour {number}", number=n),
        say_as("printed on a card", "Rain {number}", number=n),
        Effect.OTHERS_DRAW,
        n,
        wild=True,
    )
    for n in (1, 2)
]


def _sides(newer_wilds: bool = False, worth: int = 40, downpours: bool = False) -> tuple[Side]:
    stocks = (
        *numbers([0], copies=1),
        *numbers(range(1, 10)),
        *(Stock(face, 20) for face in (SKIP, REVERSE, DRAW_TWO)),
        *(Stock(face, 50, 4) for face in (WILD, FOUR)),
        *(Stock(face, worth, copies, guest=not newer_wilds) for face, copies in ((SHUFFLE, 1), (SWAP, 1), (BLANK, 3))),
        *(Stock(face, 20, guest=not downpours) for face in DOWNPOURS),
        THEMED,
    )
    return (Side(COLORS, stocks),)


DECKS = [
    Deck(
        "classic", say_as("deck", "Classic"),
        say("108 cards, with Wild and Wild Draw Four."),
        place=10, cover=("red-5", "blue-skip", "wild-draw4"), sides=_sides(),
    ),
    Deck(
        "2018", "2018",
        say("Adds Shuffle or Swap Hands and blank wilds, worth 40."),
        place=11, cover=("green-7", "wild-custom", "wild-shuffle"), sides=_sides(newer_wilds=True),
    ),
    Deck(
        "2022", "2022",
        say("Its Shuffle, Swap and blank wilds are worth 50, and a round starts on a number."),
        place=12, cover=("yellow-2", "wild-custom", "wild-swap"), sides=_sides(newer_wilds=True, worth=50),
        scoring=Scoring.WINS, opens_on_a_number=True,  # that sheet makes going out the whole goal
    ),
    Deck(
        "h2o", "H2O",
        say("The waterproof deck, with Downpour wilds."),
        place=13, cover=("blue-2", "blue-0", "wild-downpour2"), sides=_sides(downpours=True),
    ),
]  # fmt: skip
