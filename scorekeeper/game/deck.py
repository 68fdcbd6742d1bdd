"""What a deck is made of. The decks themselves are in `decks/`.

A card's name means the same in every deck. Decks differ in which cards they hold, how many, and what each is worth.
"""

from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property

from ..language import Phrase, Text, say_as
from .options import HouseRule, Scoring

KNOCK_OUT = "knock-out"  # what a player who is put out scores as, among the kinds of card


class Effect(Flag):
    """All that a card can do."""

    NONE = 0
    SKIP = auto()  # the next player misses a turn
    SKIP_ALL = auto()  # its player goes again
    REVERSE = auto()
    DRAW = auto()  # the next player takes `count` and misses a turn
    DRAW_UNTIL = auto()  # the next player draws until the named colour comes, and misses a turn
    VICTIM_NAMES = auto()  # it is the next player who names the colour
    OTHERS_DRAW = auto()  # everyone else takes `count`
    CHALLENGE = auto()  # it is only fair with no card of the colour in force
    FLIP = auto()
    DISCARD_ALL = auto()  # its player's other cards of its colour go beneath it
    TRADE = auto()
    PASS_ON = auto()  # every hand moves on one seat
    SHUFFLE = auto()
    BLANK = auto()  # what the family wrote on it
    SPECIAL = auto()  # what a themed deck's own sheet says, which may be anything


GIVING = Effect.DRAW | Effect.DRAW_UNTIL  # the next player gets cards


@dataclass(frozen=True, slots=True)
class Color:
    name: str
    title: Text
    on: Phrase  # a `face` in this colour
    ink: str
    on_ink: str
    shape: str  # an SVG path in a square of 24, so that nothing hangs on seeing colour
    suit: bool = False

    @property
    def card(self) -> Text:
        """Any card of this colour."""
        return self.on(face=say_as("card", "card"))


@dataclass(frozen=True, slots=True)
class Face:
    """A kind of card, whatever its colour."""

    symbol: str
    title: str
    mark: str = ""  # what its drawing says; with none, it shows its effect
    effect: Effect = Effect.NONE
    count: int = 0  # of the cards that it gives
    wild: bool = False
    suited: bool = False  # a wild that is printed in each colour all the same
    seven_o: Effect = Effect.NONE  # what it does under that rule
    corner: str = ""  # the symbol of another face, if the two have the same corner index
    words: tuple[str, ...] = ()  # what else people type, with no spaces

    @property
    def is_number(self) -> bool:
        return self.symbol.isdigit()


@dataclass(frozen=True, slots=True)
class Card:
    printed: Color | None = field(compare=False, repr=False)
    face: Face = field(compare=False, repr=False)
    name: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", f"{self.printed.name}-{self.symbol}" if self.printed else self.symbol)

    def __str__(self) -> str:
        return self.name

    @property
    def symbol(self) -> str:
        return self.face.symbol

    @property
    def wild(self) -> bool:
        return self.face.wild

    @property
    def color(self) -> str | None:
        """The colour that it counts as. A wild has none, even if it is printed in one."""
        return self.printed.name if self.printed and not self.wild else None

    @property
    def title(self) -> str:
        return self.printed.on(face=self.face.title) if self.printed else self.face.title

    def does(self, effects: Effect) -> bool:
        """Whether it has any of these effects."""
        return (
            self.face.effect._value_ & effects._value_ != 0
        )  # `&` on flags is slow, and every play asks a dozen times


@dataclass(frozen=True, slots=True)
class Stock:
    """A face as one deck holds it."""

    face: Face
    points: int
    copies: int = 2  # in each colour
    guest: bool = False  # it is not in the box, and is played and scored if a family has mixed it in


@dataclass(frozen=True)
class Side:
    colors: tuple[Color, ...]
    stocks: tuple[Stock, ...]
    name: str | None = None  # only the sides of a two-sided deck have one
    title: str | None = None
    dark: bool = False  # its cards have black borders

    @cached_property
    def color_names(self) -> tuple[str, ...]:
        return tuple(color.name for color in self.colors)

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        return tuple(stock.face for stock in self.stocks)

    @cached_property
    def cards(self) -> dict[Card, Stock]:
        colored = [stock for stock in self.stocks if stock.face.suited or not stock.face.wild]
        return {
            **{Card(color, stock.face): stock for color in self.colors for stock in colored},
            **{Card(None, stock.face): stock for stock in self.stocks if stock not in colored},
        }


@dataclass(frozen=True, eq=False, repr=False)
class Deck:
    name: str  # the `edition` of a record
    title: str
    text: str
    place: int  # in the choice of decks
    cover: tuple[str, ...]  # the cards by which a family knows it
    sides: tuple[Side, ...]
    target: int = 500
    scoring: Scoring = Scoring.WINNER  # what the start screen suggests
    always: frozenset[HouseRule] = frozenset()  # house rules elsewhere, and official here
    opens_on_a_number: bool = False
    stacks_upward: bool = False  # a draw card is answered by one that gives as many or more, whatever its colour
    hand_limit: int | None = None  # so many cards put a player out of the round
    knock_out_points: int = 0
    refereed: bool = True
    source: str = ""  # a warning about where its facts come from

    def __repr__(self) -> str:
        return f"<Deck {self.name}>"

    @cached_property
    def stocks(self) -> dict[Card, Stock]:
        """Every card that a game with this deck accepts."""
        return {card: stock for side in self.sides for card, stock in side.cards.items()}

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """One of each card in the box."""
        return tuple(card for card, stock in self.stocks.items() if not stock.guest)

    @cached_property
    def faces(self) -> dict[str, Face]:
        return {card.symbol: card.face for card in self.stocks}

    @cached_property
    def own_faces(self) -> tuple[Face, ...]:
        return tuple({card.symbol: card.face for card in self.cards}.values())

    @cached_property
    def colors(self) -> tuple[str, ...]:
        return tuple(color for side in self.sides for color in side.color_names)

    @cached_property
    def points(self) -> dict[str, int]:
        """By symbol."""
        cards = {card.symbol: stock.points for card, stock in self.stocks.items()}
        return cards | ({KNOCK_OUT: self.knock_out_points} if self.hand_limit else {})

    @cached_property
    def color_word(self) -> Text:
        return say_as("noun", "suit") if self.sides[0].colors[0].suit else say_as("noun", "colour")

    def __contains__(self, card: Card) -> bool:
        return card in self.stocks

    def side_of(self, card: Card) -> int | None:
        """Return the one side that has this card, if only one has."""
        return self._sides.get(card.name)

    @cached_property
    def _sides(self) -> dict[str, int]:
        places = {
            card.name: [place for place, side in enumerate(self.sides) if card in side.cards] for card in self.stocks
        }
        return {name: found[0] for name, found in places.items() if len(found) == 1}

    def with_effect(self, effects: Effect) -> list[Face]:
        """Return the faces in the box that have any of these effects."""
        return [face for face in self.own_faces if face.effect._value_ & effects._value_]

    def same_corner(self, card: Card) -> tuple[Card, ...]:
        """Return the cards in the box that cannot be told from this one by a corner alone, itself among them."""
        corner = (card.printed, card.face.corner or card.symbol)
        return tuple(one for one in self.cards if (one.printed, one.face.corner or one.symbol) == corner)
