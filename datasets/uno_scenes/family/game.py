"""Plays one round of UNO by the official rules, with no pictures.

This shares no code with the referee, so that each can check the other. The players are simple and never random: the
same cards always give the same round. That lets `stacking` improve a pack one swap at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from vision.reading.labels import CARDS, COLORED, COLORS, split

PACK = (
    *(f"{color}-{symbol}" for color in COLORS for symbol in (*COLORED, *COLORED[1:])),
    *("wild", "wild-draw4") * 4,
)
HAND_SIZE = 7
PENALTIES = {"draw2": 2, "wild-draw4": 4}
COLOR = {card: split(card)[0] for card in CARDS}
SYMBOL = {card: split(card)[1] for card in CARDS}


@dataclass(frozen=True)
class PlayMove:
    """A card is put on the pile. One that is not legal, or not in turn, is lifted off again."""

    seat: int
    card: str
    color: str | None = None  # the colour that is called on a wild
    legal: bool = True
    in_turn: bool = True
    just_drawn: bool = False

    @property
    def stays(self) -> bool:
        return self.legal and self.in_turn


@dataclass(frozen=True)
class DrawMove:
    seat: int
    cards: tuple[str, ...]
    penalty_from: int | None = None  # who gave the penalty, if it is one


GameMove = PlayMove | DrawMove


@dataclass(frozen=True)
class RoundScript:
    dealer: int
    dealt: tuple[tuple[str, ...], ...]  # by seat
    first: str
    moves: tuple[GameMove, ...]
    left: tuple[tuple[str, ...], ...]  # what each seat holds at the end
    most_held: int  # the largest hand at any time

    @property
    def plays(self) -> list[PlayMove]:
        return [move for move in self.moves if isinstance(move, PlayMove) and move.stays]

    @property
    def winner(self) -> int:
        return self.left.index(())


def points(card: str) -> int:
    if COLOR[card] is None:
        return 50
    return int(SYMBOL[card]) if SYMBOL[card].isdigit() else 20


class _RoundInPlay:
    def __init__(self, hands: Sequence[Sequence[str]], pack: Sequence[str], dealer: int, order: Sequence[int]) -> None:
        self.hands = [list(hand) for hand in hands]
        self.draw_pile: Iterator[str] = iter(pack[1:])
        self.top = pack[0]
        self.color = COLOR[self.top]
        self.order = order
        self.direction = 1
        self.seat = dealer
        self.moves: list[GameMove] = []
        self.plays = 0
        self.most_held = max(map(len, hands))
        if SYMBOL[self.top] == "reverse":  # As a first card, it lets the dealer begin, and play goes to the right.
            self.direction = -1
        else:
            self._obey_top_card()

    def _next_seat(self) -> int:
        return self.order[(self.order.index(self.seat) + self.direction) % len(self.order)]

    def _obey_top_card(self) -> None:
        symbol, player = SYMBOL[self.top], self.seat
        if symbol == "reverse":
            self.direction = -self.direction
        self.seat = self._next_seat()
        if symbol in PENALTIES:
            self._draw(PENALTIES[symbol], penalty_from=player)
        reverse_skips = symbol == "reverse" and len(self.order) == 2
        if symbol == "skip" or symbol in PENALTIES or reverse_skips:
            self.seat = self._next_seat()

    def _draw(self, count: int, penalty_from: int | None = None) -> tuple[str, ...]:
        cards = tuple(islice(self.draw_pile, count))
        if len(cards) < count:
            raise ValueError("the draw pile ran out before anyone went out")
        self.hands[self.seat] += cards
        self.most_held = max(self.most_held, len(self.hands[self.seat]))
        self.moves.append(DrawMove(self.seat, cards, penalty_from))
        return cards

    def _matches(self, card: str) -> bool:
        return COLOR[card] is not None and (COLOR[card] == self.color or SYMBOL[card] == SYMBOL[self.top])

    def _play(self, card: str, *, just_drawn: bool = False) -> None:
        hand = self.hands[self.seat]
        hand.remove(card)
        called = None if COLOR[card] else max(COLORS, key=[COLOR[held] for held in hand].count)
        self.moves.append(PlayMove(self.seat, card, called, just_drawn=just_drawn))
        self.top, self.color = card, called or COLOR[card]
        self.plays += 1
        self._obey_top_card()

    def take_turn(self) -> None:
        """Play the first card that matches, or else a wild, so a Wild Draw Four is never a bluff. Or else draw."""
        hand = self.hands[self.seat]
        card = next(filter(self._matches, hand), None) or next((card for card in hand if COLOR[card] is None), None)
        if card:
            self._play(card)
            return
        (drawn,) = self._draw(1)
        if self._matches(drawn):
            self._play(drawn, just_drawn=True)
        else:
            self.seat = self._next_seat()


def play_round(
    hands: Sequence[Sequence[str]],
    pack: Sequence[str],
    dealer: int,
    order: Sequence[int] | None = None,
    most_plays: int = len(PACK),
) -> RoundScript:
    """Play until someone goes out, or `most_plays` cards have been played.

    `pack` is what remains after the deal, and its first card is turned up. `order` lists the players clockwise.
    """
    if COLOR[pack[0]] is None:
        raise ValueError("the first card must not be a wild")
    game = _RoundInPlay(hands, pack, dealer, order or range(len(hands)))
    while all(game.hands) and game.plays < most_plays:
        game.take_turn()
    dealt, left = tuple(map(tuple, hands)), tuple(map(tuple, game.hands))
    return RoundScript(dealer, dealt, pack[0], tuple(game.moves), left, game.most_held)


def _mistakes_on(top: str, hands: Sequence[Sequence[str]], turn: int) -> Iterator[PlayMove]:
    """Yield each wrong card of the player whose turn it is, and each matching card of anyone else."""
    for seat, hand in enumerate(hands):
        for card in hand if len(hand) > 1 else ():  # Nobody goes out by mistake.
            matches = COLOR[card] == COLOR[top] or SYMBOL[card] == SYMBOL[top]
            is_plain_mistake = COLOR[card] is not None and card != top and matches != (seat == turn)
            if is_plain_mistake:
                yield PlayMove(seat, card, legal=matches, in_turn=seat == turn)


def with_mistakes(rng: Random, script: RoundScript, wrong_cards: int, out_of_turn: int) -> RoundScript:
    """Add up to that many mistakes of each kind. None is made on a wild, whose colour a camera cannot know."""
    hands, top = [list(hand) for hand in script.dealt], script.first
    possible: list[tuple[int, PlayMove]] = []
    for at, move in enumerate(script.moves):
        if isinstance(move, DrawMove):
            hands[move.seat] += move.cards
            continue
        if COLOR[top] and not move.just_drawn:
            possible += [(at, mistake) for mistake in _mistakes_on(top, hands, move.seat)]
        hands[move.seat].remove(move.card)
        top = move.card

    chosen: dict[int, PlayMove] = {}
    for in_turn in [True] * wrong_cards + [False] * out_of_turn:
        fitting = [(at, mistake) for at, mistake in possible if mistake.in_turn == in_turn and at not in chosen]
        if fitting:
            at, mistake = rng.choice(fitting)
            chosen[at] = mistake
    moves = list(script.moves)
    for at in sorted(chosen, reverse=True):
        moves.insert(at, chosen[at])
    return replace(script, moves=tuple(moves))
