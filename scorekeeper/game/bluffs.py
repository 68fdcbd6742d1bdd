"""Finds the drawing wilds of a finished round that the later cards prove to have been bluffs.

Whoever plays a Wild Draw Four says that they hold no card of the colour in force. Later they may play cards of that
colour, or be left with some. Each could have been drawn since, and the sizes of their hand say how many cards they
drew. So the bluff is proved once they have shown more cards of the colour than they have drawn in all. Any doubt along
the way, and anything that moves or recounts their hand, ends the proof.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import ALL_COLORS
from .deck import Card, Effect
from .events import cards_in
from .round import Round
from .rulings import BLUFFED
from .seating import Seating
from .sheet import PastRound


@dataclass(frozen=True, slots=True)
class Bluff:
    event: int  # the number of the `play`
    player: int
    card: Card
    color: str  # the colour that they held after all

    def sentence(self, seating: Seating) -> str:
        return BLUFFED(player=seating.name(self.player), card=self.card.title, matching=ALL_COLORS[self.color].card)


def _leftover_cards(past: PastRound, player: int) -> list[Card]:
    """Return the cards that the player is known to have held at the end. An unsorted heap is a lone loser's."""
    if not past.score:
        return []
    left = past.score.left
    if player in left:
        return cards_in(left[player])
    losers = set(past.players) - past.side(past.score.winner)
    return cards_in(left.get(None, 0)) if losers == {player} else []


def _is_beyond_doubt(state: Round, player: int) -> bool:
    """Return whether the last card, who played it and the size of this player's hand are all certain."""
    play = state.last_play
    play_is_clear = play.card_is_sure and not (play.player_is_guess or play.follows_gap or play.looked_illegal)
    return play_is_clear and player not in state.doubts.counts


def _is_proved(past: PastRound, states: Sequence[Round], player: int) -> bool:
    """Return whether a wild was a bluff, given the states of the round from that card to the end."""
    wild = states[0].last_play
    played = 0  # how many cards the player has played since the wild
    shown = 0  # how many of those were of the denied colour

    def drawn_since(hand_size: int) -> int:
        return hand_size + played - wild.cards_left

    for state in states:
        if not _is_beyond_doubt(state, player):
            return False
        card = state.last_card
        if card and state is not states[0] and state.last_play.player == player:
            if card.does(Effect.DISCARD_ALL):
                return False
            played += 1
            if card.color == wild.denied_color:
                shown += 1
            if shown > drawn_since(state.last_play.cards_left):
                return True
        if player in state.last_play.moved_hands or player in state.since_play.recounted:
            return False

    end = states[-1]
    if player in end.yet_to_draw_for_color:
        return False
    leftovers = _leftover_cards(past, player)
    shown += [card.color for card in leftovers].count(wild.denied_color)
    return shown > drawn_since(max(end.hands[player], len(leftovers)))


def find_proved_bluffs(past: PastRound | None) -> list[Bluff]:
    """Return the proved bluffs of a round, in the order in which they were played."""
    if not (past and past.final_state and past.rules.follows_turns):
        return []
    states = list(past.final_state.pile_states())[::-1]
    bluffs = []
    for place, state in enumerate(states):
        play = state.last_play
        if not (state.top and play.denied_color and play.player is not None):
            continue
        if _is_proved(past, states[place:], play.player):
            bluffs.append(Bluff(play.event_number, play.player, state.top, play.denied_color))
    return bluffs
