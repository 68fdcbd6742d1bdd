"""The colours and faces that several decks share."""

from collections.abc import Iterable

from .deck import Color, Effect, Face, Stock

WHITE, NEAR_BLACK = "#fff", "#1d1b30"
COLORS = (
    Color("red", "#d22630", WHITE, "M12 2 23 21H1z"),
    Color("yellow", "#ffcb1f", NEAR_BLACK, "M12 1l3.2 7.3 7.8.7-5.9 5.3 1.8 7.7-6.9-4.1-6.9 4.1 1.8-7.7L1 9l7.8-.7z"),
    Color("green", "#14833b", WHITE, "M3 3h18v18H3z"),
    Color("blue", "#1365c8", WHITE, "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z"),
)

SKIP = Face("skip", "Skip", effect=Effect.SKIP)
SKIP_ALL = Face("skip-all", "Skip Everyone", effect=Effect.SKIP_ALL)
REVERSE = Face("reverse", "Reverse", effect=Effect.REVERSE, words=("rev",))
DRAW_TWO = Face("draw2", "Draw Two", "+2", Effect.DRAW, 2)
WILD = Face("wild", "Wild", "Wild", wild=True, words=("wildcard",))
SPECIAL = Face("wild-special", "special Wild", "Special", Effect.SPECIAL, wild=True, words=("special",))
THEMED = Stock(SPECIAL, 50, 4, guest=True)

SECOND_HAND = "These rules are second-hand. If the sheet in your box differs, go by that."
_SEVEN_O = {7: Effect.TRADE, 0: Effect.PASS_ON}


def numbers(values: Iterable[int], copies: int = 2) -> list[Stock]:
    """Return number cards, each worth what it says."""
    return [Stock(Face(str(n), str(n), str(n), seven_o=_SEVEN_O.get(n, Effect.NONE)), n, copies) for n in values]
