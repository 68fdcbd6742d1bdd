"""The colours and faces that several decks share."""

from collections.abc import Iterable

from ..language import phrase_as, say, say_as
from .deck import Color, Effect, Face, Stock

WHITE, NEAR_BLACK = "#fff", "#1d1b30"
COLORS = (
    Color("red", say_as("colour", "red"), phrase_as("card", "red {face}"), "#d22630", WHITE, "M12 2 23 21H1z"),
    Color(
        "yellow",
        say_as("colour", "yellow"),
        phrase_as("card", "yellow {face}"),
        "#ffcb1f",
        NEAR_BLACK,
        "M12 1l3.2 7.3 7.8.7-5.9 5.3 1.8 7.7-6.9-4.1-6.9 4.1 1.8-7.7L1 9l7.8-.7z",
    ),
    Color("green", say_as("colour", "green"), phrase_as("card", "green {face}"), "#14833b", WHITE, "M3 3h18v18H3z"),
    Color(
        "blue",
        say_as("colour", "blue"),
        phrase_as("card", "blue {face}"),
        "#1365c8",
        WHITE,
        "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z",
    ),
)

SKIP = Face("skip", say_as("card", "Skip"), effect=Effect.SKIP)
SKIP_ALL = Face("skip-all", say_as("card", "Skip Everyone"), effect=Effect.SKIP_ALL)
REVERSE = Face("reverse", say_as("card", "Reverse"), effect=Effect.REVERSE, words=("rev",))
DRAW_TWO = Face("draw2", say_as("card", "Draw Two"), "+2", Effect.DRAW, 2)
WILD = Face("wild", say_as("card", "Wild"), say_as("printed on a card", "Wild"), wild=True, words=("wildcard",))
SPECIAL = Face(
    "wild-special",
    say_as("card", "special Wild"),
    say_as("printed on a card", "Special"),
    Effect.SPECIAL,
    wild=True,
    words=("special",),
)
THEMED = Stock(SPECIAL, 50, 4, guest=True)

SECOND_HAND = say("These rules are second-hand. If the sheet in your box differs, go by that.")
_NUMBERS = (  # each has a gender
    say_as("card", "0"), say_as("card", "1"), say_as("card", "2"), say_as("card", "3"), say_as("card", "4"),
    say_as("card", "5"), say_as("card", "6"), say_as("card", "7"), say_as("card", "8"), say_as("card", "9"),
    say_as("card", "10"),
)  # fmt: skip
_SEVEN_O = {7: Effect.TRADE, 0: Effect.PASS_ON}


def numbers(values: Iterable[int], copies: int = 2) -> list[Stock]:
    """Return number cards, each worth what it says."""
    return [Stock(Face(str(n), _NUMBERS[n], str(n), seven_o=_SEVEN_O.get(n, Effect.NONE)), n, copies) for n in values]
