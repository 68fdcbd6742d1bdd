"""DOS. It has no single pile, so it is scored and not refereed."""

from ...language import joined, say, say_as
from ..deck import CardSpec, Deck, Face, Side
from ..faces import COLORS, SECOND_HAND, THEMED_WILD, number_cards

WILD_DOS = Face("wild-dos", say_as("card", "Wild DOS"), "DOS", wild=True, words=("dos",))
WILD_NUMBER = Face("wild-number", say_as("card", "Wild Number"), "#", wild=True, words=("hash",))
CARDS = (
    *number_cards(range(1, 6), copies=3),
    *number_cards(range(6, 11)),
    CardSpec(WILD_DOS, points=20, copies=12),
    CardSpec(WILD_NUMBER, points=40, copies=8),
    THEMED_WILD,
)

DECKS = [
    Deck(
        name="dos",
        title="DOS",
        text=say("Scored to 200. Its play is not refereed."),
        sort_order=50,
        cover=("green-10", "wild-number", "wild-dos"),
        sides=(Side(COLORS, CARDS),),
        target=200,
        refereed=False,
        source_warning=joined([SECOND_HAND, say("Sources differ on which wild is worth 20 and which 40.")]),
    ),
]
