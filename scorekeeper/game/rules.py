"""What a family settles: edition, house rules, scoring and point values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from .cards import ALL_CARDS, EXTRA_WILDS, NUMBERS, Card

MIN_PLAYERS, MAX_PLAYERS = 2, 10
HAND_SIZE, UNO_PENALTY = 7, 2


class Edition(StrEnum):
    CLASSIC = "classic"
    Y2018 = "2018"
    Y2022 = "2022"
    H2O = "h2o"


class HouseRule(StrEnum):
    STACKING = "stacking"
    STACK_ANY = "stack-any"
    SEVEN_O = "seven-o"
    JUMP_IN = "jump-in"
    KEEP_DRAWING = "keep-drawing"
    WILD_COUNTS = "wild-counts"
    NO_CHALLENGE = "no-challenge"
    SAME_NUMBER = "same-number"
    NO_ACTION_FINISH = "no-action-finish"


class Scoring(StrEnum):
    WINNER = "winner"
    LOWEST = "lowest"
    ELIMINATION = "elimination"
    PARTNERS = "partners"
    WINS = "wins"

    @property
    def own_cards(self) -> bool:
        """Whether each player scores their own leftovers, so that these must be counted apart."""
        return self in (Scoring.LOWEST, Scoring.ELIMINATION)

    @property
    def usual_target(self) -> int:
        return 1 if self is Scoring.WINS else 500


def _printed_points(edition: Edition, symbol: str) -> int:
    if symbol in NUMBERS:
        return int(symbol)
    if symbol in EXTRA_WILDS:
        return 50 if edition is Edition.Y2022 else 40
    return 50 if symbol in ("wild", "wild-draw4") else 20


def printed_worth(edition: Edition) -> dict[str, int]:
    """Return what the edition's rule sheet gives for each kind of card that is not a number."""
    return {card.symbol: _printed_points(edition, card.symbol) for card in ALL_CARDS if card.symbol not in NUMBERS}


@dataclass(frozen=True)
class Rules:
    edition: Edition = Edition.CLASSIC
    house: frozenset[HouseRule] = frozenset()
    scoring: Scoring = Scoring.WINNER
    target: int = Scoring.WINNER.usual_target
    turns: bool = False
    values: Mapping[str, int] = field(default_factory=dict)  # edited points, by symbol
    worth: Mapping[str, int] = field(default_factory=dict)  # the edition's points, as known when the game began
    hand_size: int = HAND_SIZE
    uno_penalty: int = UNO_PENALTY
    own_rules: tuple[str, ...] = ()  # in the family's words; shown, and not enforced
    blanks: tuple[str, ...] = ()  # what they wrote on their blank wilds

    @property
    def stacks(self) -> bool:
        return HouseRule.STACKING in self.house or HouseRule.STACK_ANY in self.house

    @property
    def edited_values(self) -> dict[str, int]:
        return {symbol: points for symbol, points in self.values.items() if points != self.usual_points(symbol)}

    def usual_points(self, symbol: str) -> int:
        return self.worth.get(symbol, _printed_points(self.edition, symbol))

    def points(self, card: Card) -> int:
        return self.values.get(card.symbol, self.usual_points(card.symbol))

    def opens(self, card: Card) -> bool:
        """Whether a round may begin on this card."""
        return card.symbol in NUMBERS if self.edition is Edition.Y2022 else card.symbol != "wild-draw4"

    def trades(self, card: Card) -> bool:
        """Whether whoever plays this card trades hands with a player of their choice."""
        return card.symbol == "wild-swap" or (card.symbol == "7" and HouseRule.SEVEN_O in self.house)

    def is_bluff(self, hand: tuple[Card, ...], color_before: str) -> bool:
        """Whether a Wild Draw Four was dishonest, given what its player still holds."""
        return any(card.color == color_before or (card.wild and HouseRule.WILD_COUNTS in self.house) for card in hand)
