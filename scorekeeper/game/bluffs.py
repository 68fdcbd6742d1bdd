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


def _is_traced(layer: Round, player: int) -> bool:
    return layer.sure and not (layer.guess or layer.gap or layer.misfit) and player not in layer.doubtful


def _is_proved(past: PastRound, layers: Sequence[Round], player: int) -> bool:
    """The first layer is the wild. What a player has taken since follows from the size of their hand."""
    color, held, played, shown = layers[0].denies, layers[0].held, 0, 0
    for layer in layers:
        if not _is_traced(layer, player):
            return False
        if layer is not layers[0] and layer.player == player and layer.laid:
            if layer.laid.does(Effect.DISCARD_ALL):
                return False
            played, shown = played + 1, shown + (layer.laid.color == color)
            if shown > layer.held + played - held:
                return True
        if player in layer.moved or player in layer.recounted:
            return False
    left = _leftovers(past, player)
    if player in layers[-1].uncounted:
        return False
    taken = max(layers[-1].hands[player], len(left)) + played - held
    return shown + sum(card.color == color for card in left) > taken


def proved(past: PastRound | None) -> list[Bluff]:
    if not (past and past.pile and past.rules.turns):
        return []
    layers = list(past.pile.layers())[::-1]
    return [
        Bluff(layer.number, layer.player, layer.top, layer.denies)
        for place, layer in enumerate(layers)
        if layer.top and layer.denies and layer.player is not None and _is_proved(past, layers[place:], layer.player)
    ]
