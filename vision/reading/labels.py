"""The names of the standard cards, and the layout of a standard reader's output."""

COLORS = ("red", "yellow", "green", "blue")
COLORED = (*"0123456789", "skip", "reverse", "draw2")  # the symbols that come in each colour
WILDS = ("wild", "wild-draw4", "wild-shuffle", "wild-swap", "wild-custom")
NO_CARD = "none"
SYMBOLS = (*COLORED, *WILDS, NO_CARD)
CARDS = (*(f"{color}-{symbol}" for color in COLORS for symbol in COLORED), *WILDS)

# A reader's output is one row: symbol logits, colour logits, a correction for each corner of the quad, and three flags.
SYMBOL_LOGITS = slice(0, len(SYMBOLS))
COLOR_LOGITS = slice(SYMBOL_LOGITS.stop, SYMBOL_LOGITS.stop + len(COLORS))
CORNER_SHIFTS = slice(COLOR_LOGITS.stop, COLOR_LOGITS.stop + 8)
FLAG_LOGITS = slice(CORNER_SHIFTS.stop, CORNER_SHIFTS.stop + 3)  # under a card, under a hand, upside down
READER_OUTPUTS = FLAG_LOGITS.stop
SHIFT_UNIT = 0.1  # a correction of 1 moves a corner by this share of the quad's side


def split(card: str) -> tuple[str | None, str]:
    """Return a card's colour and symbol. A wild has no colour and is its own symbol."""
    color, _, symbol = card.partition("-")
    return (color, symbol) if color in COLORS else (None, card)


def index_of(card: str) -> str:
    """Return what the card's index shows. All wilds but the Draw Four carry the same four-colour oval there."""
    return "wild" if card in WILDS and card != "wild-draw4" else card
