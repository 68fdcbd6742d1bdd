"""A round in progress, and what each card does to it. Whether a card should have been played is for `referee`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from .cards import DOWNPOURS, NUMBERS, PENALTIES, Card
from .events import Event
from .rules import HouseRule, Rules
from .rulings import Ruling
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
    hand_size: int  # as dealt
    top: Card | None = None
    color: str | None = None
    direction: int = 1
    player: int | None = None  # who played the top card
    number: int = 0  # the top card's event
    color_event: int = 0  # the one that named a wild's colour
    sure: bool = True  # of the top card
    misfit: bool = False  # the top card should not have been played, or so it seemed
    guessed: bool = False  # turn and hands rest on a guess
    penalty: Penalty | None = None
    drew: int | None = None  # who has just drawn, and may still play
    called: frozenset[int] = frozenset()  # who has called UNO since the last card or draw
    catchable: int | None = None
    decided: Ruling | None = None  # a challenge or a catch, which stands until the next card
    before: "Round | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def dealt(cls, seating: Seating, dealer: int, hand_size: int) -> "Round":
        return cls(seating.after(dealer, 1, seating.playing), dict.fromkeys(seating.playing, hand_size), hand_size)

    def layers(self) -> Iterator["Round"]:
        """Yield the round as it stood with each card of the pile on top, from the top down."""
        layer: Round | None = self
        while layer:
            yield layer
            layer = layer.before

    def each_layer(self, change: Callable[["Round"], "Round"]) -> "Round":
        """Return the round with a change that taking cards back does not undo."""
        changed = None
        for layer in reversed(list(self.layers())):
            changed = replace(change(layer), before=changed)
        assert changed
        return changed

    def handed_over(self, old: int, new: int) -> "Round":
        """Return the round with one player's cards and turn in another's hands."""

        def swapped(player: int) -> int:
            return new if player == old else player

        return self.each_layer(
            lambda layer: replace(
                layer,
                turn=swapped(layer.turn),
                hands={**layer.hands, new: layer.hands[old]} if old in layer.hands else layer.hands,
                player=None if layer.player is None else swapped(layer.player),
                drew=None if layer.drew is None else swapped(layer.drew),
                penalty=layer.penalty and replace(layer.penalty, victim=swapped(layer.penalty.victim)),
            )
        )

    def redealt(self, seating: Seating, dealer: int) -> "Round":
        """Return the round as another dealer began it. Once someone has played or drawn, that stands."""
        if self.before or self.drew is not None or not self.top:
            return self
        return _turned_over(replace(self, penalty=None), seating, dealer, self.top)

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

    def may_add(self, card: Card, rules: Rules) -> bool:
        """Whether whoever played the top card may put this one down in the same turn."""
        same = self.top is not None and card.symbol == self.top.symbol and card.symbol in NUMBERS
        return same and HouseRule.SAME_NUMBER in rules.house and self.player is not None and self.drew is None

    def given(self, player: int, cards: int) -> "Round":
        held = self.hands.get(player, self.hand_size)
        return replace(self, hands={**self.hands, player: max(0, held + cards)})


def opened(seating: Seating, dealer: int, hand_size: int, event: Event, card: Card, number: int) -> Round:
    dealt = Round.dealt(seating, dealer, hand_size)
    round_ = replace(dealt, color=card.color or event.color, number=number, color_event=number, sure=event.sure)
    return _turned_over(round_, seating, dealer, card)


def _turned_over(round_: Round, seating: Seating, dealer: int, card: Card) -> Round:
    leader = seating.after(dealer, 1, round_.ring(seating))
    round_ = replace(round_, top=card, turn=leader, direction=1, hands=dict.fromkeys(round_.hands, round_.hand_size))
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
    hands, direction, carried = {player: round_.hand_size, **round_.hands}, round_.direction, 0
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
        turn, hands, round_.hand_size, card, card.color or event.color, direction, player,
        sure=event.sure, guessed=guessed, penalty=penalty, catchable=catchable,
    )  # fmt: skip
