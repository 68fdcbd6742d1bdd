"""The colours and faces that several decks share."""

from collections.abc import Iterable

from ..language import phrase_as, say, say_as
from .deck import CardSpec, Color, Effect, Face

WHITE = "#fff"
NEAR_BLACK = "#1d1b30"

_TRIANGLE = "M12 2 23 21H1z"
_STAR = "M12 1l3.2 7.3 7.8.7-5.9 5.3 1.8 7.7-6.9-4.1-6.9 4.1 1.8-7.7L1 9l7.8-.7z"
_SQUARE = "M3 3h18v18H3z"
_CIRCLE = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z"
COLORS = (
    Color("red", say_as("colour", "red"), phrase_as("card", "red {face}"), "#d22630", WHITE, _TRIANGLE),
    Color("yellow", say_as("colour", "yellow"), phrase_as("card", "yellow {face}"), "#ffcb1f", NEAR_BLACK, _STAR),
    Color("green", say_as("colour", "green"), phrase_as("card", "green {face}"), "#14833b", WHITE, _SQUARE),
    Color("blue", say_as("colour", "blue"), phrase_as("card", "blue {face}"), "#1365c8", WHITE, _CIRCLE),
)

SKIP = Face("skip", say_as("card", "Skip"), effect=Effect.SKIP)
SKIP_ALL = Face("skip-all", say_as("card", "Skip Everyone"), effect=Effect.SKIP_ALL)
REVERSE = Face("reverse", say_as("card", "Reverse"), effect=Effect.REVERSE, words=("rev",))
DRAW_TWO = Face("draw2", say_as("card", "Draw Two"), "+2", Effect.DRAW, count=2)
WILD = Face("wild", say_as("card", "Wild"), say_as("printed on a card", "Wild"), wild=True, words=("wildcard",))
SPECIAL = Face(
    "wild-special",
    say_as("card", "special Wild"),
    say_as("printed on a card", "Special"),
    Effect.SPECIAL,
    wild=True,
    words=("special",),
)
THEMED_WILD = CardSpec(SPECIAL, points=50, copies=4, in_box=False)  # any deck accepts a themed deck's extra wild

SECOND_HAND = say("These rules are second-hand. If the sheet in your box differs, go by that.")
_NUMBER_TITLES = (  # each is a message of its own, because a translation gives it a gender
    say_as("card", "0"), say_as("card", "1"), say_as("card", "2"), say_as("card", "3"), say_as("card", "4"),
    say_as("card", "5"), say_as("card", "6"), say_as("card", "7"), say_as("card", "8"), say_as("card", "9"),
    say_as("card", "10"),
)  # fmt: skip
_SEVEN_O_EFFECTS = {7: Effect.TRADE, 0: Effect.PASS_ON}


def number_cards(numbers: Iterable[int], copies: int = 2) -> list[CardSpec]:
    """Return number cards, each worth what it says."""
    return [CardSpec(_number_face(number), points=number, copies=copies) for number in numbers]


def _number_face(number: int) -> Face:
    seven_o = _SEVEN_O_EFFECTS.get(number, Effect.NONE)
    return Face(str(number), _NUMBER_TITLES[number], mark=str(number), seven_o=seven_o)
