"""The settings of one game: its deck, house rules, way of scoring and point values.

`Rules` also answers the questions that depend on those settings alone, such as what a card does or is worth. Some decks
make a house rule official, so code asks `Rules.has` and does not look in `Rules.house_rules`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .deck import Card, Deck, Effect
from .decks import DEFAULT_DECK
from .options import HouseRule, Scoring

MIN_PLAYERS = 2
MAX_PLAYERS = 10
HAND_SIZE = 7
UNO_PENALTY = 2  # the cards for a player who is caught without calling UNO
FAILED_CHALLENGE_PENALTY = 2  # the extra cards for a player who challenges a fair card


def usual_target(deck: Deck, scoring: Scoring) -> int:
    """Return the total that ends a game, unless the family sets another."""
    return 1 if scoring is Scoring.WINS else deck.target


def printed_worth(deck: Deck) -> dict[str, int]:
    """Return the points that the deck's rule sheet gives, by symbol, leaving out the numbers."""
    return {symbol: points for symbol, points in deck.points.items() if not symbol.isdigit()}


@dataclass(frozen=True)
class Rules:
    deck: Deck = DEFAULT_DECK
    house_rules: frozenset[HouseRule] = frozenset()  # the house rules that the family chose
    scoring: Scoring = Scoring.WINNER
    target: int = DEFAULT_DECK.target  # the total that ends the game
    follows_turns: bool = False  # whether turns and hand sizes are followed
    values: Mapping[str, int] = field(default_factory=dict)  # the points that the family set, by symbol
    worth: Mapping[str, int] = field(default_factory=dict)  # the deck's points, as they were when the game began
    hand_size: int = HAND_SIZE
    uno_penalty: int = UNO_PENALTY
    own_rules: tuple[str, ...] = ()  # rules in the family's words, which are shown and not enforced
    blanks: tuple[str, ...] = ()  # what the family wrote on their blank wilds
    special_name: str = ""  # what they call a themed deck's extra wild
    special_text: str = ""  # what that wild does
    taught: str | None = None  # the identity of the taught deck that the camera reads

    def has(self, rule: HouseRule) -> bool:
        """Return whether the rule is in force, by the family's choice or by the deck's own rule sheet."""
        return rule in self.house_rules or rule in self.deck.built_in_rules

    def has_by_choice(self, rule: HouseRule) -> bool:
        """Return whether the rule is in force only because the family chose it."""
        return rule in self.house_rules and rule not in self.deck.built_in_rules

    @property
    def stacks(self) -> bool:
        """Whether a penalty can be passed on with another draw card, under any rule."""
        return self.deck.stacks_upward or self.has(HouseRule.STACKING) or self.has(HouseRule.STACK_ANY)

    @property
    def edited_values(self) -> dict[str, int]:
        """The family's points that really differ from the deck's."""
        return {symbol: points for symbol, points in self.values.items() if points != self._usual_points(symbol)}

    def _usual_points(self, symbol: str) -> int:
        return self.worth.get(symbol, self.deck.points[symbol])

    def value(self, symbol: str) -> int:
        """Return the points for a kind of card, or for `KNOCK_OUT`."""
        return self.values.get(symbol, self._usual_points(symbol))

    def points(self, card: Card) -> int:
        """Return the points for a card, which must be one of the deck's."""
        return self.value(card.symbol)

    def with_own_title(self, card: Card) -> Card:
        """Return the card with the title that this family has for it. Only a themed deck's wild has its own."""
        if self.special_name and card.does(Effect.SPECIAL):
            return Card(card.printed, replace(card.face, title=self.special_name))
        return card

    def effect(self, card: Card) -> Effect:
        """Return what the card does in this game. Under Seven-0 that is more than its face says."""
        return card.face.effect | card.face.seven_o if self.has(HouseRule.SEVEN_O) else card.face.effect

    def may_start_on(self, card: Card) -> bool:
        """Return whether a round may begin on this card."""
        return card.face.is_number if self.deck.opens_on_a_number else not card.does(Effect.CHALLENGE)

    def trades(self, card: Card) -> bool:
        """Return whether whoever plays this card trades hands with a player of their choice."""
        return Effect.TRADE in self.effect(card)

    def outbids(self, card: Card, top: Card | None) -> bool:
        """Return whether this draw card answers that one, in a deck where that needs no match."""
        if not (self.deck.stacks_upward and top and top.does(Effect.DRAW) and card.does(Effect.DRAW)):
            return False
        return card.face.count >= top.face.count

    def is_bluff(self, hand: tuple[Card, ...], color_before: str) -> bool:
        """Return whether a drawing wild was dishonest, given what its player still holds."""
        holds_the_color = any(card.color == color_before for card in hand)
        holds_a_wild = any(card.wild for card in hand)
        return holds_the_color or (holds_a_wild and self.has(HouseRule.WILD_COUNTS))
