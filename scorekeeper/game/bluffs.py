"""Which drawing wilds of a finished round the later cards prove to have been bluffs."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import ALL_COLORS
from .deck import Card, Effect
from .round import Round
from .rulings import BLUFFED
from .seating import Seating
from .sheet import PastRound


@dataclass(frozen=True, slots=True)
class Bluff:
    event: int
    player: int
    card: Card
    color: str  # that they held

    def sentence(self, seating: Seating) -> str:
        return BLUFFED(player=seating.name(self.player), card=self.card.title, matching=ALL_COLORS[self.color].card)


def _leftovers(past: PastRound, player: int) -> list[Card]:
    if not past.score:
        return []
    alone = set(past.players) - past.side(past.score.winner) == {player}  # so that a heap is theirs
    left = past.score.left.get(player, past.score.left.get(None, 0) if alone else 0)
    return [] if isinstance(left, int) else [one for one in left if isinstance(one, Card)]


def _is_traced(state: Round, player: int) -> bool:
    return (
        state.last_play.card_is_sure
        and not (state.last_play.player_is_guess or state.last_play.follows_gap or state.last_play.looked_illegal)
        and player not in state.doubts.counts
    )


def _is_proved(past: PastRound, states: Sequence[Round], player: int) -> bool:
    """The first state is the wild. What a player has taken since follows from the size of their hand."""
    color, held, played, shown = states[0].last_play.denied_color, states[0].last_play.cards_left, 0, 0
    for state in states:
        if not _is_traced(state, player):
            return False
        if state is not states[0] and state.last_play.player == player and state.last_card:
            if state.last_card.does(Effect.DISCARD_ALL):
                return False
            played, shown = played + 1, shown + (state.last_card.color == color)
            if shown > state.last_play.cards_left + played - held:
                return True
        if player in state.last_play.moved_hands or player in state.since_play.recounted:
            return False
    left = _leftovers(past, player)
    if player in states[-1].yet_to_draw_for_color:
        return False
    taken = max(states[-1].hands[player], len(left)) + played - held
    return shown + sum(card.color == color for card in left) > taken


def proved(past: PastRound | None) -> list[Bluff]:
    if not (past and past.pile and past.rules.turns):
        return []
    states = list(past.pile.pile_states())[::-1]
    return [
        Bluff(state.last_play.event_number, state.last_play.player, state.top, state.last_play.denied_color)
        for place, state in enumerate(states)
        if state.top
        and state.last_play.denied_color
        and state.last_play.player is not None
        and _is_proved(past, states[place:], state.last_play.player)
    ]
