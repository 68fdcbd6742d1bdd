"""DOS. It has no single pile, so it is scored and not refereed."""

from ...language import joined, say, say_as
from ..deck import Deck, Face, Side, Stock
from ..faces import COLORS, SECOND_HAND, THEMED, numbers

STOCKS = (
    *numbers(range(1, 6), copies=3),
    *numbers(range(6, 11)),
    Stock(Face("wild-dos", say_as("card", "Wild DOS"), "DOS", wild=True, words=("dos",)), 20, 12),
    Stock(Face("wild-number", say_as("card", "Wild Number"), "#", wild=True, words=("hash",)), 40, 8),
    THEMED,
)

DECKS = [
    Deck(
        "dos", "DOS",
        say("Scored to 200. Its play is not refereed."),
        place=50, cover=("green-10", "wild-number", "wild-dos"), sides=(Side(COLORS, STOCKS),), target=200,
        refereed=False, source=joined([SECOND_HAND, say("Sources differ on which wild is worth 20 and which 40.")]),
    ),
]  # fmt: skip
