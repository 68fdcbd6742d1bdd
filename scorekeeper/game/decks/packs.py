"""Two ordinary packs of playing cards, with their jokers."""

from ..deck import Color, Deck, Effect, Face, Side, Stock
from ..faces import THEMED, WHITE, numbers

RED, BLACK = "#c4161f", "#2b2b36"
_CLUB = "M12 1a5 5 0 0 0-4 8 5 5 0 1 0 3 7.5L9 23h6l-2-6.5A5 5 0 1 0 16 9a5 5 0 0 0-4-8z"
_SPADE = "M12 1C8 6 2 9 2 14a5 5 0 0 0 9 3l-2 6h6l-2-6a5 5 0 0 0 9-3c0-5-6-8-10-13z"
_HEART = "M12 22C8 17 1.5 13 1.5 8A5.5 5.5 0 0 1 12 6a5.5 5.5 0 0 1 10.5 2c0 5-6.5 9-10.5 14z"
SUITS = (
    Color("hearts", RED, WHITE, _HEART, suit=True),
    Color("clubs", BLACK, WHITE, _CLUB, suit=True),
    Color("diamonds", RED, WHITE, "M12 1l9 11-9 11-9-11z", suit=True),
    Color("spades", BLACK, WHITE, _SPADE, suit=True),
)
STOCKS = (
    *numbers(range(2, 11)),
    Stock(Face("jack", "Jack", "J", Effect.SKIP, words=("j",)), 20),
    Stock(Face("queen", "Queen", "Q", Effect.REVERSE, words=("q",)), 20),
    Stock(Face("king", "King", "K", Effect.DRAW, 2, words=("k",)), 20),
    Stock(Face("ace", "Ace", "A", wild=True, suited=True, words=("a",)), 50),
    Stock(Face("joker", "Joker", "Joker", Effect.DRAW | Effect.CHALLENGE, 4, wild=True), 50, 4),
    THEMED,
)

DECKS = [
    Deck(
        "packs", "Playing cards", "Two ordinary packs. Jack skips, Queen reverses, King is +2, Ace is wild, Joker +4.",
        place=40, cover=("spades-ace", "diamonds-7", "hearts-king"), sides=(Side(SUITS, STOCKS),),
        source="No way of playing UNO with ordinary cards is official. This is a common one.",
    ),
]  # fmt: skip
