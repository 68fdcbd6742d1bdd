"""What a card that lands on the pile says about the round: that it is under way, ending, or going on after all."""

from dataclasses import replace

from ..sighting import Doubt
from .covered_cards import CoveredCards
from .hand_activity import HandActivity
from .round_phase import Phase, PhaseEvent
from .table_state import TableState


def advance_the_phase(state: TableState, activity: HandActivity, covered: CoveredCards) -> tuple[TableState, Doubt]:
    """Return the state in its next phase, and the doubt that the play is reported with."""
    if covered.are_leftovers:
        state = state.after(PhaseEvent.LEFTOVERS)
    elif state.phase is Phase.GUESSED and not activity.brought_a_card_by(state.t):
        return state, Doubt.GAP  # both cards may be somebody's open hand, so the pile stays a guess
    else:
        state = state.after(PhaseEvent.CARD_LANDED)
    if state.phase is not Phase.ENDING:
        return state, covered.doubt

    if covered.doubt is Doubt.NONE:
        state = replace(state, plays_to_resume=state.plays_to_resume - 1)
    if not state.plays_to_resume:
        state = state.after(PhaseEvent.PLAY_WENT_ON)
    return state, Doubt.GAP
