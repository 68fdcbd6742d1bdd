"""A round in progress, and what each card does to it. Whether a card should have been played is for `referee`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .cards import DOWNPOURS, PENALTIES, Card
from .events import Event
from .rules import HAND_SIZE, HouseRule, Rules
from .seating import Seating


@dataclass(frozen=True, slots=True)
class Penalty:
    """Cards that a victim is taken to have drawn, until a stack, a jump or a challenge says otherwise."""

    victim: int
    count: int
    color_before: str | None


@dataclass(frozen=True, slots=True)
class Round:
    """Turns and hands are always worked out, but only shown and enforced in a game that follows turns."""

    turn: int
    hands: Mapping[int, int]
    top: Card | None = None
    color: str | None = None
    direction: int = 1
    player: int | None = None  # who played the top card
    number: int = 0  # the top card's event
    sure: bool = True  # of the top card
    misfit: bool = False  # the top card should not have been played, or so it seemed
    guessed: bool = False  # turn and hands rest on a guess
    penalty: Penalty | None = None
    drew: int | None = None  # who has just drawn, and may still play
    called: frozenset[int] = frozenset()  # who has called UNO since the last card or draw
    catchable: int | None = None
    before: "Round | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def dealt(cls, seating: Seating, dealer: int) -> "Round":
        return cls(seating.after(dealer, 1, seating.playing), dict.fromkeys(seating.playing, HAND_SIZE))

    def ring(self, seating: Seating) -> tuple[int, ...]:
        """Return those who hold cards, clockwise."""
        return tuple(number for number in seating.playing if number in self.hands)

    def after(self, seating: Seating, player: int) -> int:
        return seating.after(player, self.direction, self.ring(seating))

    def whose_turn(self, seating: Seating) -> int:
        return self.turn if self.turn in seating.playing else self.after(seating, self.turn)

    def fits(self, card: Card) -> bool | None:
        """Whether the card matches, or None if that hangs on a colour that was never named."""
        if card.wild or self.top is None or card.symbol == self.top.symbol:
            return True
        return card.color == self.color if self.color else None

    def stackable(self, card: Card, rules: Rules) -> bool:
        if not (self.penalty and self.top and card.symbol in PENALTIES and rules.stacks):
            return False
        return card.symbol == self.top.symbol or (HouseRule.STACK_ANY in rules.house and self.fits(card) is not False)

    def given(self, player: int, cards: int) -> "Round":
        held = self.hands.get(player, HAND_SIZE)
        return replace(self, hands={**self.hands, player: max(0, held + cards)})


def opened(seating: Seating, dealer: int, event: Event, card: Card, number: int) -> Round:
    round_ = replace(
        Round.dealt(seating, dealer), top=card, color=card.color or event.color, number=number, sure=event.sure
    )
    leader = round_.turn
    if card.symbol == "reverse":
        return replace(round_, direction=-1, turn=dealer)
    if card.symbol == "draw2":
        round_ = replace(round_.given(leader, 2), penalty=Penalty(leader, 2, None))
    return replace(round_, turn=round_.after(seating, leader)) if card.symbol in ("skip", "draw2") else round_


def _moved(
    hands: dict[int, int], ring: tuple[int, ...], card: Card, player: int, direction: int, rules: Rules
) -> dict[int, int]:
    """Return the hands after a card that passes them on or deals them afresh."""
    if card.symbol == "0" and HouseRule.SEVEN_O in rules.house:
        return hands | {ring[(place + direction) % len(ring)]: hands[seat] for place, seat in enumerate(ring)}
    if card.symbol == "wild-shuffle" and player in ring:
        each, spare = divmod(sum(hands[seat] for seat in ring), len(ring))
        first = ring.index(player) + 1
        return hands | {seat: each + ((place - first) % len(ring) < spare) for place, seat in enumerate(ring)}
    return hands


def played(
    round_: Round, rules: Rules, seating: Seating, event: Event, card: Card, player: int, *, stacks: bool, jumps: bool
) -> Round:
    """Return the round with the card on top and its effect applied, legal or not."""
    hands, direction, carried = {player: HAND_SIZE, **round_.hands}, round_.direction, 0
    ring = tuple(number for number in seating.playing if number in hands) or (player,)
    if round_.penalty and (stacks or jumps):
        hands[round_.penalty.victim] -= round_.penalty.count
        carried = round_.penalty.count if rules.stacks else 0
    # A jumped Reverse replaces the first one's turn-about instead of undoing it.
    if card.symbol == "reverse" and not (jumps and round_.drew is None):
        direction = -direction
    hands[player] = max(0, hands[player] - 1)
    turn = victim = seating.after(player, direction, ring)
    penalty, guessed = None, round_.guessed or event.camera or event.gap
    if card.symbol in PENALTIES:
        known = round_.sure and not event.gap
        penalty = Penalty(victim, carried + PENALTIES[card.symbol], round_.color if known else None)
        hands[victim] += penalty.count
    if penalty or card.symbol == "skip" or (card.symbol == "reverse" and len(ring) == 2):
        turn = seating.after(victim, direction, ring)
    if card.symbol in DOWNPOURS:
        hands |= {seat: hands[seat] + DOWNPOURS[card.symbol] for seat in ring if seat != player}
    if hands[player] and rules.trades(card):
        other = seating.find(event.swap) if event.swap else victim if len(ring) == 2 else None
        if other is not None and other in ring:
            hands[player], hands[other] = hands[other], hands[player]
        else:
            guessed = True
    elif hands[player]:
        hands = _moved(hands, ring, card, player, direction, rules)
    catchable = player if hands[player] == 1 and player not in round_.called else None
    return Round(
        turn, hands, card, card.color or event.color, direction, player,
        sure=event.sure, guessed=guessed, penalty=penalty, catchable=catchable,
    )  # fmt: skip
