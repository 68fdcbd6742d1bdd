"""Cards, as the record names them and as people type them."""

import re
import unicodedata
from dataclasses import dataclass

COLORS = ("red", "yellow", "green", "blue")
NUMBERS = tuple("0123456789")
ACTIONS = ("skip", "reverse", "draw2")
EXTRA_WILDS = ("wild-shuffle", "wild-swap", "wild-custom")
DOWNPOURS = {"wild-downpour1": 1, "wild-downpour2": 2}
WILDS = ("wild", "wild-draw4", *EXTRA_WILDS, *DOWNPOURS)
PENALTIES = {"draw2": 2, "wild-draw4": 4}
TITLES = {
    "skip": "Skip", "reverse": "Reverse", "draw2": "Draw Two", "wild": "Wild", "wild-draw4": "Wild Draw Four",
    "wild-shuffle": "Shuffle Hands", "wild-swap": "Swap Hands", "wild-custom": "blank Wild",
    "wild-downpour1": "Downpour 1", "wild-downpour2": "Downpour 2",
}  # fmt: skip
COPIES = {"0": 1, "wild": 4, "wild-draw4": 4, "wild-shuffle": 1, "wild-swap": 1, "wild-custom": 3}  # else two


class RecordError(ValueError):
    """Something in a record cannot be understood. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Card:
    color: str | None
    symbol: str

    def __str__(self) -> str:
        return f"{self.color}-{self.symbol}" if self.color else self.symbol

    @property
    def wild(self) -> bool:
        return self.color is None

    @property
    def symbol_title(self) -> str:
        return TITLES.get(self.symbol, self.symbol)

    @property
    def title(self) -> str:
        return f"{self.color} {self.symbol_title}" if self.color else self.symbol_title

    @property
    def copies(self) -> int:
        """How many of this card one deck holds."""
        return COPIES.get(self.symbol, 2)


ALL_CARDS = (*(Card(c, s) for c in COLORS for s in (*NUMBERS, *ACTIONS)), *(Card(None, s) for s in WILDS))
_BY_NAME = {str(card): card for card in ALL_CARDS}
_NUMBER_WORDS = dict(
    zip(("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), NUMBERS, strict=True)
)
_WILD_WORDS = {
    "wild-draw4": ("draw4",),
    "wild-shuffle": ("shuffle", "shufflehands"),
    "wild-swap": ("swap", "swaphands"),
    "wild-custom": ("custom", "customizable", "customisable", "blank"),
    "wild-downpour1": ("downpour1",),
    "wild-downpour2": ("downpour2",),
}
_SYMBOLS = {
    **{symbol: symbol for symbol in (*NUMBERS, *ACTIONS, "wild")},
    **{"wildcard": "wild", "wild4": "wild-draw4", "rev": "reverse"},
    **{form: s for s, words in _WILD_WORDS.items() for w in words for form in (w, f"wild{w}", f"{w}wild")},
}
_TYPED = {
    **{word: Card(None, symbol) for word, symbol in _SYMBOLS.items() if symbol in WILDS},
    **{
        form: Card(color, symbol)
        for word, symbol in _SYMBOLS.items() if symbol not in WILDS
        for color in COLORS
        for form in (color + word, word + color, color[0] + word)
    },
}  # fmt: skip


def _squeezed(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"\+|plus", " draw ", unicodedata.normalize("NFKC", text).casefold()))
    return re.sub(f"({'|'.join(_NUMBER_WORDS)})", lambda word: _NUMBER_WORDS[word[0]], "".join(words))


def parse_symbol(text: str) -> str:
    if _squeezed(text) not in _SYMBOLS:
        raise RecordError(f'"{text}" is not a kind of card')
    return _SYMBOLS[_squeezed(text)]


def parse_card(text: str) -> Card:
    card = _BY_NAME.get(text) or _TYPED.get(_squeezed(text))
    if card:
        return card
    if _squeezed(text) in _SYMBOLS:
        raise RecordError(f'the card "{text}" needs a colour, as in "red {text.strip()}"')
    raise RecordError(f'"{text}" is not a card; cards look like "red 5", "blue skip" or "wild draw four"')
