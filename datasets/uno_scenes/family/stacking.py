"""Stacks a real pack so that its round is short, and ends in a given way.

A shuffled pack makes for about fifty plays, and a clip of those would be slow to draw and to watch. So two cards are
swapped at a time, and the swap is kept unless it takes the round further from what is wished.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from .game import COLOR, HAND_SIZE, PACK, PENALTIES, SYMBOL, RoundScript, play_round

MOST_HELD = 9  # More cards than this would not fit in the picture, laid side by side.
LEFT_PER_LOSER = 5  # Nor would more than this on average, when there are several losers.
SWAPS_PER_SHUFFLE = 1000
SHUFFLES = 300  # With five players, only about one shuffle in fifteen leads to a short round.
CARDS_DRAWN = 15  # about how far into the draw pile a short round gets


@dataclass(frozen=True)
class RoundWishes:
    hand_size: int = HAND_SIZE
    plays: tuple[int, int] = (12, 20)  # the fewest and the most
    action_first: bool = False  # The first card is a Skip, a Reverse or a Draw Two, and otherwise a number.
    penalty_last: bool = False  # The last card is a Draw Two or a Wild Draw Four.
    twin_left: bool = False  # Two of the losers hold the same face.
    loser: int | None = None  # a seat that does not go out
    biggest_left: int = 1  # Some loser holds at least this many cards.


def _distance(script: RoundScript, wishes: RoundWishes) -> int:
    """Return how far the round is from the wishes, which is 0 if it meets them all."""
    plays = script.plays
    from_going_out = min(len(hand) for seat, hand in enumerate(script.left) if seat != wishes.loser)
    losers = len(script.left) - 1
    # At a large table, a short round leaves the losers no time to get rid of many cards.
    most_left = max(LEFT_PER_LOSER * losers, MOST_HELD, wishes.hand_size * losers - wishes.plays[0] // 2)
    has_twin = any(set(one) & set(other) for one, other in combinations(script.left, 2))
    return (
        2 * from_going_out
        + max(wishes.plays[0] - len(plays), 0)
        + max(script.most_held - MOST_HELD, 0)
        + max(sum(map(len, script.left)) - most_left, 0)
        + max(wishes.biggest_left - max(map(len, script.left)), 0)
        + (SYMBOL[script.first].isdigit() == wishes.action_first)
        + (wishes.penalty_last and SYMBOL[plays[-1].card] not in PENALTIES)
        + (wishes.twin_left and not has_twin)
    )


def stacked_round(rng: Random, order: Sequence[int], dealer: int, wishes: RoundWishes) -> RoundScript:
    """Return a round that meets the wishes. `order` lists the players clockwise."""
    players = len(order)
    dealt = players * wishes.hand_size
    for _ in range(SHUFFLES):
        best, least = rng.sample(PACK, len(PACK)), math.inf
        most_plays = rng.randint(*wishes.plays)  # Otherwise nearly every round would be as long as it may be.
        for _ in range(SWAPS_PER_SHUFFLE):
            pack = list(best)
            one, other = rng.randrange(dealt + CARDS_DRAWN), rng.randrange(len(pack))
            pack[one], pack[other] = pack[other], pack[one]
            if COLOR[pack[dealt]] is None:
                continue
            hands = [pack[seat:dealt:players] for seat in range(players)]
            try:
                script = play_round(hands, pack[dealt:], dealer, order, most_plays)
            except ValueError:  # The draw pile ran out.
                continue
            distance = _distance(script, wishes)
            if distance == 0:
                return script
            if distance <= least:
                best, least = pack, distance
    raise ValueError(f"no pack for {players} players gives a round with {wishes}")
