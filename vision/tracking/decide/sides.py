"""Two-sided cards, as in UNO Flip.

The side that is not in play shows on the draw pile and on the backs of the players' hands, and reads like any card. It
is taken out of each observation here, so that no other decision mistakes it for a play or a leftover.
"""

from dataclasses import replace

from ...geometry import overlap
from .. import thresholds
from ..observation import Observation, ObservedCard
from .round_phase import Phase
from .table_state import TableState

BACKS_KEPT = 6


def _is_a_back(state: TableState, card: ObservedCard) -> bool:
    """On the pile itself either side counts. The draw pile is known by its place, as it may be turned early or late."""
    faces = state.faces_in_play
    is_on_the_pile = state.pile is not None and state.pile.distance_to(card) < thresholds.OFF_CENTRE
    if not faces or is_on_the_pile:
        return False
    in_a_round = state.phase in (Phase.OPENED, Phase.PLAYING)
    is_on_the_draw_pile = in_a_round and any(overlap(card.quad, back.quad) > thresholds.COVERS for back in state.backs)
    return is_on_the_draw_pile or card.name not in faces


def remove_backs(state: TableState, observation: Observation) -> tuple[TableState, Observation]:
    """Return the state with the places where backs lie, and the observation without those cards."""

    def faces_among(cards: tuple[ObservedCard, ...]) -> tuple[ObservedCard, ...]:
        return tuple(card for card in cards if not _is_a_back(state, card))

    reading, scan = observation.pile_reading, observation.table_scan
    backs = [card for card in scan.cards if card.clear and _is_a_back(state, card)] if scan else []
    if reading:
        reading = replace(reading, cards=faces_among(reading.cards), corners=faces_among(reading.corners))
    if scan:
        scan = replace(scan, cards=faces_among(scan.cards))
    earlier_cards = tuple(earlier for earlier in observation.earlier_cards if not _is_a_back(state, earlier.card))
    return (
        replace(state, backs=(*state.backs, *backs)[-BACKS_KEPT:]),
        replace(observation, pile_reading=reading, table_scan=scan, earlier_cards=earlier_cards),
    )
