"""The rule that too many cards put a player out of the round.

Nobody is put out on a count that is in doubt. They may be out all the same, and turns and penalties then pass them by.
"""

from dataclasses import replace

from .deck import GIVING, Card, Effect
from .round import Round
from .round_parts import NOBODY
from .rules import Rules
from .seating import Seating


def _may_be_out(round_: Round, limit: int) -> frozenset[int]:
    """A count that is in doubt is seldom wrong by half the limit, unless hands have moved round the wrong players."""
    suspect = round_.doubts.may_be_out | round_.last_play.moved_hands if round_.doubts.may_be_out else NOBODY
    unknown = round_.doubts.counts - round_.knocked_out
    return frozenset(player for player in unknown if player in suspect or 2 * round_.hands.get(player, 0) >= limit)


def doubted_by(round_: Round, rules: Rules, seating: Seating, card: Card, player: int) -> set[int]:
    """Return whose counts this card makes wrong, if someone is out who is not known to be."""
    may_be_out, gives = round_.doubts.may_be_out, card.does(GIVING)
    if not may_be_out:
        return set()
    if Effect.PASS_ON in rules.effect(card) or (gives and card.does(Effect.REVERSE)):
        return set(round_.active_players(seating))
    doubted: set[int] = set()
    seat = round_.next_player(seating, player)
    while gives and seat in may_be_out and (seat := round_.next_player(seating, seat)) not in doubted:
        doubted.add(seat)
    return doubted


def applied(round_: Round, rules: Rules) -> Round:
    limit = rules.deck.hand_limit
    if not (limit and rules.turns):
        return replace(round_, knocked_out=NOBODY).with_doubts(may_be_out=NOBODY)
    unknown, may_be_out = round_.doubts.counts - round_.knocked_out, _may_be_out(round_, limit)
    out = frozenset(player for player, held in round_.hands.items() if held >= limit) - unknown
    reversed_ = round_.last_card and round_.last_card.does(Effect.REVERSE)  # which skips, if only two are left
    astray = bool(may_be_out if reversed_ else may_be_out & {round_.turn, round_.skipped})
    drew = None if round_.since_play.just_drew in out else round_.since_play.just_drew
    in_doubt = round_.doubts.turn or astray
    round_ = replace(round_, knocked_out=out).with_since_play(just_drew=drew)
    return round_.with_doubts(may_be_out=may_be_out, turn=in_doubt)
