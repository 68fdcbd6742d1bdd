"""DOS. It has no single pile, so it is scored and not refereed."""

from dataclasses import replace

from ...language import joined, say, say_as
from ..deck import CardSpec, Deck, Face, Side
from ..faces import COLORS, SECOND_HAND, THEMED_WILD, number_cards

WILD_DOS = Face("wild-dos", say_as("card", "Wild DOS"), "DOS", wild=True, words=("dos",))
WILD_NUMBER = Face(
    "wild-number", say_as("card", "Wild Number"), "#", wild=True, suited=True, words=("hash", "wildhash", "number")
)
CARDS = (
    *number_cards((1, 3, 4, 5), copies=3),
    *number_cards(range(6, 11)),
    CardSpec(WILD_NUMBER, points=40),
    CardSpec(WILD_DOS, points=20, copies=12),
    THEMED_WILD,
)
# Games and decks of 0.2.0 may hold a coloured 2, and a # with no colour. That # shares its symbol with the coloured
# ones, so the points that a game sets for it hold for them all.
RETIRED_CARDS = (*number_cards([2], copies=3), CardSpec(replace(WILD_NUMBER, suited=False), points=40, copies=8))

DECKS = [
    Deck(
        name="dos",
        title="DOS",
        text=say("Scored to 200. Its play is not refereed."),
        sort_order=50,
        cover=("green-10", "red-wild-number", "wild-dos"),
        sides=(Side(COLORS, (*CARDS, *(replace(spec, in_box=False, retired=True) for spec in RETIRED_CARDS))),),
        target=200,
        refereed=False,
        source_warning=joined([SECOND_HAND, say("Sources differ on which wild is worth 20 and which 40.")]),
    ),
]
