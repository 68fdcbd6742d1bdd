"""The cards that move whole hands: they trade two, pass them all on, or deal them afresh.

Only the sizes of the hands are known, so it is the sizes that move. Doubt about a size goes wherever that hand goes.
"""

from dataclasses import replace

from .deck import Effect
from .round import Round
from .round_parts import NOBODY
from .rules import Rules
from .seating import Seating


def move_hands(round_: Round, rules: Rules, seating: Seating, swap: str | None) -> Round:
    """Return the round with hands moved as its top card says. `swap` names the player who was traded with."""
    card, player = round_.top, round_.last_play.player
    assert card and player is not None
    effect = rules.effect(card)
    if not effect:
        return round_
    players = round_.active_players(seating)
    if rules.trades(card):
        return _trade_hands(round_, seating, player, swap)
    if card.does(Effect.SPECIAL):
        return _doubt_every_hand(round_)
    if Effect.PASS_ON in effect:
        return _pass_hands(round_, {round_.next_player(seating, giver): giver for giver in players})
    if card.does(Effect.SHUFFLE) and player in players:
        return _deal_afresh(round_, players, player)
    return round_


def _trade_hands(round_: Round, seating: Seating, player: int, swap: str | None) -> Round:
    players = round_.active_players(seating)
    other = None
    if swap:
        other = seating.find(swap)
    elif len(players) == 2:
        other = round_.next_player(seating, player)
    if other is None or other not in players:
        return _doubt_every_hand(round_)
    return _pass_hands(round_, {player: other, other: player})


def _doubt_every_hand(round_: Round) -> Round:
    """Return the round after a card that may have moved any hand, because nobody has said what it did."""
    everyone = frozenset(round_.hands)
    return round_.with_doubts(counts=everyone).with_last_play(moved_hands=everyone)


def _pass_hands(round_: Round, givers: dict[int, int]) -> Round:
    """Return the round with each player who is a key of `givers` holding the hand of their giver."""
    hands = {**round_.hands, **{player: round_.hands[giver] for player, giver in givers.items()}}
    doubted = frozenset(player for player in hands if givers.get(player, player) in round_.doubts.counts)
    return replace(round_, hands=hands).with_doubts(counts=doubted).with_last_play(moved_hands=frozenset(givers))


def _deal_afresh(round_: Round, players: tuple[int, ...], dealer: int) -> Round:
    """Return the round with all hands pooled and dealt out one card at a time, starting at the dealer's left."""
    each, spare = divmod(sum(round_.hands[player] for player in players), len(players))
    first_place = players.index(dealer) + 1
    hands = dict(round_.hands)
    for place, player in enumerate(players):
        gets_a_spare = (place - first_place) % len(players) < spare
        hands[player] = each + 1 if gets_a_spare else each
    everyone = frozenset(players)
    doubted = everyone if round_.doubts.counts & everyone else NOBODY
    return replace(round_, hands=hands).with_doubts(counts=doubted).with_last_play(moved_hands=everyone)
