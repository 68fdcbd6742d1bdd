"""What a family settles: deck, house rules, scoring and point values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .deck import Card, Deck, Effect
from .decks import USUAL
from .options import HouseRule, Scoring

MIN_PLAYERS, MAX_PLAYERS = 2, 10
HAND_SIZE, UNO_PENALTY = 7, 2


def usual_target(deck: Deck, scoring: Scoring) -> int:
    return 1 if scoring is Scoring.WINS else deck.target


def printed_worth(deck: Deck) -> dict[str, int]:
    """Return what the deck's rule sheet gives for all that is not a number."""
    return {symbol: points for symbol, points in deck.points.items() if not symbol.isdigit()}


@dataclass(frozen=True)
class Rules:
    deck: Deck = USUAL
    house: frozenset[HouseRule] = frozenset()
    scoring: Scoring = Scoring.WINNER
    target: int = USUAL.target
    turns: bool = False
    values: Mapping[str, int] = field(default_factory=dict)  # edited points, by symbol
    worth: Mapping[str, int] = field(default_factory=dict)  # the deck's points, as known when the game began
    hand_size: int = HAND_SIZE
    uno_penalty: int = UNO_PENALTY
    own_rules: tuple[str, ...] = ()  # in the family's words; shown, and not enforced
    blanks: tuple[str, ...] = ()  # what they wrote on their blank wilds
    special_name: str = ""  # of a themed deck's extra wild
    special_text: str = ""  # what that does
    taught: str | None = None  # the identity of the taught deck by which the camera reads

    def has(self, rule: HouseRule) -> bool:
        return rule in self.house or rule in self.deck.always

    def by_choice(self, rule: HouseRule) -> bool:
        """Whether the rule is on because the family chose it, and not because the deck's own sheet has it."""
        return rule in self.house and rule not in self.deck.always

    @property
    def stacks(self) -> bool:
        return self.deck.stacks_upward or self.has(HouseRule.STACKING) or self.has(HouseRule.STACK_ANY)

    @property
    def edited_values(self) -> dict[str, int]:
        return {symbol: points for symbol, points in self.values.items() if points != self.usual_points(symbol)}

    def usual_points(self, symbol: str) -> int:
        return self.worth.get(symbol, self.deck.points[symbol])

    def value(self, symbol: str) -> int:
        return self.values.get(symbol, self.usual_points(symbol))

    def points(self, card: Card) -> int:
        """The card must be one of the deck's."""
        return self.value(card.symbol)

    def named(self, card: Card) -> Card:
        """Return the card under the name that this family has for it."""
        if self.special_name and card.does(Effect.SPECIAL):
            return Card(card.printed, replace(card.face, title=self.special_name))
        return card

    def effect(self, card: Card) -> Effect:
        return card.face.effect | card.face.seven_o if self.has(HouseRule.SEVEN_O) else card.face.effect

    def opens(self, card: Card) -> bool:
        """Whether a round may begin on this card."""
        return card.face.is_number if self.deck.opens_on_a_number else not card.does(Effect.CHALLENGE)

    def trades(self, card: Card) -> bool:
        """Whether whoever plays this card trades hands with a player of their choice."""
        return Effect.TRADE in self.effect(card)

    def outbids(self, card: Card, top: Card | None) -> bool:
        """Whether this draw card answers that one, in a deck where that needs no match."""
        if not (self.deck.stacks_upward and top and top.does(Effect.DRAW) and card.does(Effect.DRAW)):
            return False
        return card.face.count >= top.face.count

    def is_bluff(self, hand: tuple[Card, ...], color_before: str) -> bool:
        """Whether a drawing wild was dishonest, given what its player still holds."""
        return any(card.color == color_before or (card.wild and self.has(HouseRule.WILD_COUNTS)) for card in hand)
