"""Learns how often one player's arm acts for another.

A small child cannot reach the piles, so a neighbour draws for them and puts on the cards that fall short. In some
families, whoever gives a penalty deals it too. Either is rare at first sight, and likely once it has happened.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from . import priors


@dataclass(frozen=True)
class Helping:
    helped: Mapping[tuple[int, int], int] = field(default_factory=dict)  # how often, by the player and their helper
    chances: Mapping[int, float] = field(default_factory=dict)  # how often each player might have needed help
    penalties: int = 0
    penalties_dealt: int = 0  # by whoever gave them

    def p_draws_for(self, player: int, helper: int) -> float:
        """Return the probability that this neighbour's arm draws the player's card."""
        return self._rate(player, helper, priors.P_NEIGHBOUR_DRAWS, per_help=1)

    def p_plays_for(self, player: int, helper: int) -> float:
        return self._rate(player, helper, priors.P_NEIGHBOUR_PLAYS, per_help=priors.PLAYS_PER_DRAW_HELPED)

    def _rate(self, player: int, helper: int, prior: float, per_help: float) -> float:
        helped = self.helped.get((player, helper), 0)
        return (prior + helped * per_help) / (self.chances.get(player, 0) + 1 + bool(helped))

    @property
    def p_penalty_is_dealt(self) -> float:
        return (self.penalties_dealt + priors.P_PENALTY_IS_DEALT) / (self.penalties + 1 + bool(self.penalties_dealt))

    def after_draw(self, player: int, actor: int) -> "Helping":
        return self._after(player, actor, chance=1)

    def after_play(self, player: int, actor: int) -> "Helping":
        return self._after(player, actor, chance=priors.PLAYS_PER_DRAW_HELPED if actor == player else 1)

    def after_penalty(self, was_dealt: bool) -> "Helping":
        return replace(self, penalties=self.penalties + 1, penalties_dealt=self.penalties_dealt + was_dealt)

    def _after(self, player: int, actor: int, chance: float) -> "Helping":
        chances = {**self.chances, player: self.chances.get(player, 0) + chance}
        pair = player, actor
        helped = self.helped if actor == player else {**self.helped, pair: self.helped.get(pair, 0) + 1}
        return Helping(helped, chances, self.penalties, self.penalties_dealt)

    def reassigned(self, new_owners: Mapping[int, int]) -> "Helping":
        def real(player: int) -> int:
            return new_owners.get(player, player)

        helped = {(real(player), real(helper)): times for (player, helper), times in self.helped.items()}
        return replace(self, helped=helped, chances={real(player): times for player, times in self.chances.items()})
