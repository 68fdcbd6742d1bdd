"""A new card on the pile: when it counts, and what is then reported.

A card that has been let go counts at once. One with a hand on or near it must lie still for a while, because players
hold a card over the pile while they think. With a play are reported any cards that `covered_cards` finds beneath it,
and how much doubt there is that others were missed.
"""

from dataclasses import replace

from ...geometry import overlap
from ...reading.labels import index_of
from .. import thresholds
from ..observation import HandMotion, Observation, ObservedCard, TimedCard
from ..sighting import Doubt, Move, Sighting
from .covered_cards import CoveredCards, find_covered_cards
from .hand_activity import HandActivity
from .pile import Pile
from .pile_state import after_new_card, after_no_card, pending_lift
from .round_phase import PhaseEvent
from .round_progress import advance_the_phase
from .table_state import Outcome, TableState


def wait_for_a_readable_card(state: TableState, motion: HandMotion) -> TableState:
    """No top card reads. Unless a hand explains that, and if it goes on, a card may have landed that cannot be read."""
    if motion.pile_is_covered or state.activity.blind:
        return state
    unreadable = after_no_card(state.pile_state, state.t)
    state = replace(state, pile_state=unreadable)
    if state.t - unreadable.since >= thresholds.UNREADABLE_S:
        return replace(state, activity=replace(state.activity, blind=True))
    again_s = thresholds.REREAD_SOON_S if unreadable.since == state.t else thresholds.REREAD_LATER_S
    return state.read_again_in(again_s, thorough=True)


def report_once_still(
    state: TableState, pile: Pile, observation: Observation, card: ObservedCard, move: Move
) -> Outcome:
    """Report the card as that move if it has lain still for long enough, or else ask for another reading."""
    landing = after_new_card(state.pile_state, state.t, card)
    state = replace(state, pile_state=landing, activity=state.activity.with_card_seen(TimedCard(state.t, card)))
    waited_s = state.t - landing.since
    needed_s = _time_to_lie_still_s(state.activity, pile, observation.motion, landing.card, move)
    if waited_s < needed_s:
        may_count_soon = needed_s < thresholds.UNDER_A_HAND_S and waited_s < thresholds.REREAD_LATER_S
        return state.read_again_in(thresholds.REREAD_SOON_S if may_count_soon else thresholds.REREAD_LATER_S), []
    if move is Move.START:
        return report_start(state, landing.card)
    if move is Move.TURN_UP:
        return report_turn_up(state, landing.card)
    return _report_play(state, pile, landing.card, observation.earlier_cards)


def _time_to_lie_still_s(
    activity: HandActivity, pile: Pile, motion: HandMotion, card: ObservedCard, move: Move
) -> float:
    is_raised = move is Move.PLAY and card.length > thresholds.IN_THE_AIR * pile.length
    may_be_in_that_hand = is_raised or motion.card_is_held or card.under_hand > thresholds.UNTOUCHED
    a_hand_brought_it = bool(activity.movements or activity.touches)
    if card.is_under_a_hand or (motion.pile_is_covered and may_be_in_that_hand):
        seconds = 2 * thresholds.UNDER_A_HAND_S if is_raised else thresholds.UNDER_A_HAND_S
    elif motion.pile_is_covered or (is_raised and motion.card_is_held):
        seconds = thresholds.NEAR_A_HAND_S
    elif is_raised or not a_hand_brought_it:
        seconds = thresholds.NO_HAND_SEEN_S
    else:
        seconds = 0
    return seconds if card.sure else max(seconds, thresholds.UNSURE_S)


def report_start(state: TableState, card: ObservedCard) -> Outcome:
    state = replace(state.after(PhaseEvent.FIRST_CARD), open_hands=(), backs=state.backs[-1:])
    return state.settle_with_new_top(Pile((card,), complete=True)), [Sighting(state.t, Move.START, card)]


def report_turn_up(state: TableState, card: ObservedCard) -> Outcome:
    pile = Pile((card,), complete=False, top_as_laid=card)
    return state.settle_with_new_top(pile), [Sighting(state.t, Move.TURN_UP, card)]


def _report_play(state: TableState, pile: Pile, card: ObservedCard, earlier: tuple[TimedCard, ...]) -> Outcome:
    activity, sightings = state.activity, []
    lifted = pending_lift(state.pile_state)
    if lifted and len(pile.cards) > 1:  # the last card was taken back to make way for this one
        sightings.append(Sighting(state.t, Move.TAKE_BACK, pile.top, activity.bearing_of_take_back(lifted.since)))
        earlier = tuple(seen for seen in earlier if index_of(seen.card.name) != index_of(pile.top.name))
        pile, activity = pile.without_top(), activity.later_than(lifted.since)

    covered = _with_the_card_beside(state, card, find_covered_cards(pile, card, activity, earlier))
    state, doubt = advance_the_phase(state, activity, covered)
    pile, plays = _lay_on_pile(pile, [*covered.cards, TimedCard(state.t, card)], activity, doubt)

    may_have_missed_one = doubt is not Doubt.NONE and max(activity.arms, activity.deliveries) > 1
    if covered.cards or may_have_missed_one or state.t - state.played_at < thresholds.HURRIED_S:
        state = replace(state, hurried_until=state.t + thresholds.HURRY_LASTS_S)
    still_loose = tuple(replace(loose, landings=0) for loose in state.loose if not pile.could_hold(loose.card))
    return replace(state, loose=still_loose).settle_with_new_top(pile), sightings + plays


def _with_the_card_beside(state: TableState, card: ObservedCard, covered: CoveredCards) -> CoveredCards:
    """A card that missed the pile was played if the next is laid on it. If not, the family may count it or not."""
    beside = state.beside
    if not beside or beside.name == card.name:
        return covered
    if overlap(beside.quad, card.quad) > thresholds.COVERS:
        return replace(covered, cards=(TimedCard(state.t, beside), *covered.cards))
    return replace(covered, doubt=max(covered.doubt, Doubt.SLIGHT))


def _lay_on_pile(
    pile: Pile, cards: list[TimedCard], activity: HandActivity, doubt: Doubt
) -> tuple[Pile, list[Sighting]]:
    plays: list[Sighting] = []
    previous_bearing = None
    for laid in cards:
        bearing = activity.bearing_of_play(laid.t)
        arm_was_seen = bearing != previous_bearing  # otherwise this is still the arm of the card before
        plays.append(
            Sighting(
                laid.t,
                Move.PLAY,
                laid.card,
                bearing if arm_was_seen else None,
                doubt,
                beneath=pile.top.name,
                camera_rotation=pile.rotation,
                bearing_is_clear=activity.brought_a_card_by(laid.t),
                may_follow_a_twin=activity.may_follow_a_twin and not plays,
                colours=activity.colours_from(bearing if arm_was_seen else None, laid.t),
            )
        )
        pile, previous_bearing = pile.with_card(laid.card), bearing
    return pile, plays
