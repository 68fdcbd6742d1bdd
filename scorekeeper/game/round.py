"""A round in progress, as a value. What a card does to it is for `effects`, and whether it should for `referee`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from .cards import Card
from .deck import Effect
from .options import HouseRule
from .rules import Rules
from .rulings import Ruling
from .seating import Seating

NOBODY: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Penalty:
    """Cards that a victim is taken to have drawn, until a stack, a jump or a challenge says otherwise."""

    victim: int
    count: int
    color_before: str | None


@dataclass(frozen=True, slots=True)
class Debt:
    """Cards that are counted in a hand already, and that their player may yet be seen to draw."""

    player: int
    count: int
    card: int  # the event of the card that was on top
    pending: bool = False  # the top card's penalty, of which nothing has been drawn
    reminder: int = 0  # the event that showed that it was not taken
    open: bool = False  # they draw until a colour comes, so each card is counted as it is drawn
    begun: bool = False  # some of those have been


@dataclass(frozen=True, slots=True)
class Round:
    """Turns and hands are always worked out, but only shown and enforced in a game that follows turns."""

    turn: int
    hands: Mapping[int, int]
    hand_size: int  # as dealt
    direction: int = 1
    debts: tuple[Debt, ...] = ()
    led: bool = True  # someone has had a turn
    side: int = 0  # of the deck
    knocked_out: frozenset[int] = NOBODY  # who holds too many cards to go on

    doubtful: frozenset[int] = NOBODY  # whose number of cards is not known
    may_be_out: frozenset[int] = NOBODY  # those of them who may hold too many
    turn_in_doubt: bool = False
    way_in_doubt: bool = False  # a Reverse may have been missed or misread

    # The last card that was laid, which is the top card unless it turned the pile over
    top: Card | None = None
    flip: Card | None = None  # the one that did; `top` is then what came up, once that is known
    turned_up: int = 0  # the event that said so
    color: str | None = None
    player: int | None = None
    number: int = 0  # its event
    color_event: int = 0  # the one that named a wild's colour
    sure: bool = True
    guess: bool = False  # its player is one
    gap: bool = False  # a card may have been missed beneath it
    misfit: bool = False  # it should not have been played, or so it seemed
    held: int = 0  # what it left in its player's hand
    moved: frozenset[int] = NOBODY  # whose hands it may have moved
    denies: str | None = None  # an unchallenged drawing wild says that its player holds none of this colour

    # Since the top card
    penalty: Penalty | None = None
    skipped: int | None = None
    drew: int | None = None  # who has just drawn, and may still play
    drawn: tuple[int, ...] = ()  # the taker of each card that was no penalty
    unsettled: frozenset[int] = NOBODY  # whose count would not be known if the top card were taken back
    recounted: frozenset[int] = NOBODY  # whose count the family has set
    called: frozenset[int] = NOBODY  # whose call of UNO holds for their next card
    safe: frozenset[int] = NOBODY  # who cannot be caught on this one
    may_catch: bool = False
    decided: Ruling | None = None  # a challenge or a catch

    before: "Round | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def dealt(cls, seating: Seating, dealer: int, hand_size: int) -> "Round":
        return cls(seating.after(dealer, 1, seating.playing), dict.fromkeys(seating.playing, hand_size), hand_size)

    @property
    def laid(self) -> Card | None:
        return self.flip or self.top

    @property
    def top_event(self) -> int:
        return self.turned_up or self.number

    @property
    def awaits_turn_up(self) -> bool:
        return self.flip is not None and self.top is None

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

    def lifted(self) -> "Round":
        """Return the round without its top card and all that it caused. A card that was drawn stays drawn."""
        assert self.before
        round_ = self.before
        for player in self.drawn:
            round_ = round_.given(player, 1)
        unsettled = self.unsettled | (self.moved if self.moved.intersection(self.drawn) else NOBODY)
        return replace(round_.doubting(unsettled), drawn=round_.drawn + self.drawn)

    def handed_over(self, old: int, new: int) -> "Round":
        """Return the round with one player's cards and turn in another's hands."""

        def swapped(player: int) -> int:
            return new if player == old else player

        def all_swapped(players: frozenset[int]) -> frozenset[int]:
            return frozenset(map(swapped, players))

        return self.each_layer(
            lambda layer: replace(
                layer,
                turn=swapped(layer.turn),
                hands={**layer.hands, new: layer.hands[old]} if old in layer.hands else layer.hands,
                debts=tuple(replace(debt, player=swapped(debt.player)) for debt in layer.debts),
                knocked_out=all_swapped(layer.knocked_out),
                may_be_out=all_swapped(layer.may_be_out),
                doubtful=all_swapped(layer.doubtful),
                player=None if layer.player is None else swapped(layer.player),
                denies=None if layer.player == old else layer.denies,  # nobody inherits a bluff
                penalty=layer.penalty and replace(layer.penalty, victim=swapped(layer.penalty.victim)),
                drew=None if layer.drew is None else swapped(layer.drew),
                drawn=tuple(map(swapped, layer.drawn)),
                unsettled=all_swapped(layer.unsettled),
                moved=all_swapped(layer.moved),
                recounted=all_swapped(layer.recounted),
                called=all_swapped(layer.called),
                safe=all_swapped(layer.safe),
            )
        )

    def dealt_in(self, seating: Seating) -> tuple[int, ...]:
        return tuple(number for number in seating.playing if number in self.hands)

    def ring(self, seating: Seating) -> tuple[int, ...]:
        """Return those who hold cards and are still in the round, clockwise."""
        everyone = self.dealt_in(seating)
        if not self.knocked_out:
            return everyone
        return tuple(number for number in everyone if number not in self.knocked_out) or everyone

    def after(self, seating: Seating, player: int) -> int:
        return seating.after(player, self.direction, self.ring(seating))

    def whose_turn(self, seating: Seating) -> int:
        plays = self.turn in seating.playing and self.turn not in self.knocked_out
        return self.turn if plays else self.after(seating, self.turn)

    def fits(self, card: Card) -> bool | None:
        """Whether the card matches, or None if that hangs on a colour that was never named."""
        if card.wild or self.top is None or card.symbol == self.top.symbol:
            return True
        return card.color == self.color if self.color else None

    def stackable(self, card: Card, rules: Rules) -> bool:
        if not (self.penalty and self.top and card.does(Effect.DRAW) and rules.stacks):
            return False
        if rules.deck.stacks_upward:
            return rules.outbids(card, self.top)
        mixes = rules.has(HouseRule.STACK_ANY) and self.top.does(Effect.DRAW) and self.fits(card) is not False
        return card.symbol == self.top.symbol or mixes

    def may_add(self, card: Card, rules: Rules) -> bool:
        """Whether whoever played the top card may put this one down in the same turn."""
        same = self.laid is not None and card.symbol == self.laid.symbol and card.face.is_number
        return same and rules.has(HouseRule.SAME_NUMBER) and self.player is not None and self.drew is None

    def may_jump(self, card: Card, rules: Rules) -> bool:
        return rules.has(HouseRule.JUMP_IN) and card == self.top and not card.wild

    @property
    def uncounted(self) -> frozenset[int]:
        """Who must draw until a colour comes, and has not been seen to draw any."""
        return frozenset(debt.player for debt in self.debts if debt.open and not debt.begun)

    @property
    def unknown(self) -> frozenset[int]:
        return self.doubtful | self.uncounted

    def known_count(self, player: int) -> int | None:
        return None if player in self.unknown else self.hands.get(player)

    @property
    def known_player(self) -> int | None:
        return None if self.guess else self.player

    @property
    def victim_is_known(self) -> bool:
        """Whether it is certain whom the top card hits."""
        return not (self.guess or self.way_in_doubt)

    @property
    def catchable(self) -> int | None:
        player = self.known_player
        if player is None or not self.may_catch or player in self.safe:
            return None
        return player if self.known_count(player) == 1 else None

    @property
    def gone_out(self) -> int | None:
        """Whoever has surely played their last card, or is the last one left."""
        player = self.known_player
        if self.misfit:
            return None
        return player if player is not None and self.known_count(player) == 0 else self.last_one_left

    @property
    def last_one_left(self) -> int | None:
        """While a penalty is open, its victim may yet stack and stay in."""
        left = self.hands.keys() - self.knocked_out
        return left.pop() if self.knocked_out and len(left) == 1 and not self.penalty else None

    def given(self, player: int, cards: int) -> "Round":
        held = self.hands.get(player, self.hand_size)
        return replace(self, hands={**self.hands, player: max(0, held + cards)})

    def charged(self, player: int, cards: int, open_: bool = False) -> "Round":
        """Return the round with a penalty counted in that hand, and still to be drawn."""
        return replace(self.given(player, cards), debts=(*self.debts, Debt(player, cards, self.number, open=open_)))

    def excused(self) -> "Round":
        """Return the round with the top card's penalty taken off its victim."""
        assert self.penalty
        debts = tuple(debt for debt in self.debts if not debt.pending)
        spared = replace(self, debts=debts, knocked_out=self.knocked_out - {self.penalty.victim})
        return replace(spared.given(self.penalty.victim, -self.penalty.count), penalty=None, skipped=None)

    def with_turn(self, player: int) -> "Round":
        """Nobody need record a penalty, so by its player's next turn it is taken as drawn, unless it plainly is not."""
        return replace(
            self, turn=player, debts=tuple(one for one in self.debts if one.reminder or one.player != player)
        )

    def owed(self, player: int) -> int:
        """Return how many cards they may yet be seen to draw, or at least one where that is open."""
        return sum(max(debt.count, debt.open) for debt in self.debts if debt.player == player)

    def draws_until(self, player: int) -> bool:
        return any(debt.open and debt.player == player for debt in self.debts)

    def doubting(self, players: Iterable[int]) -> "Round":
        """Return the round with these counts in doubt, whether or not the top card is taken back."""
        doubted = frozenset(players)
        return replace(self, doubtful=self.doubtful | doubted, unsettled=self.unsettled | doubted) if doubted else self
