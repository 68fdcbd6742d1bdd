"""Two-sided cards. The side that is not in play shows on the draw pile and in hands, where it counts as a back."""

from dataclasses import replace

from ...geometry import overlap
from .. import thresholds as limit
from ..observation import Observation, ObservedCard
from .state import Phase, TableState

BACKS_KEPT = 6


def _is_a_back(table: TableState, card: ObservedCard) -> bool:
    """On the pile itself any side counts. The draw pile is known by its place, as it may be turned early or late."""
    if not table.faces or (table.pile and table.pile.lengths_to(card) < limit.OFF_CENTRE):
        return False
    in_a_round = table.phase in (Phase.OPENED, Phase.PLAYING)
    on_the_draw_pile = in_a_round and any(overlap(card.quad, back.quad) > limit.COVERS for back in table.backs)
    return on_the_draw_pile or card.name not in table.faces


def without_backs(table: TableState, seen: Observation) -> tuple[TableState, Observation]:
    """Return the table with the places where backs lie, and the observation without them."""

    def faces(cards: tuple[ObservedCard, ...]) -> tuple[ObservedCard, ...]:
        return tuple(card for card in cards if not _is_a_back(table, card))

    look, survey = seen.look, seen.survey
    backs = [card for card in (survey.cards if survey else ()) if card.plain and _is_a_back(table, card)]
    seen = replace(
        seen,
        look=look and replace(look, cards=faces(look.cards), corners=faces(look.corners)),
        survey=survey and replace(survey, cards=faces(survey.cards)),
        earlier=tuple(glimpse for glimpse in seen.earlier if not _is_a_back(table, glimpse.card)),
    )
    return replace(table, backs=(*table.backs, *backs)[-BACKS_KEPT:]), seen
