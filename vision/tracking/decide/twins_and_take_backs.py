"""A top card whose face the pile already holds.

If it looks like the last top card, it is either that card nudged, or its twin: a second card with the same face, which
is a play. If it looks like an older card, either the cards above that were taken back, or a new card like it has
landed.

The face cannot tell these apart, so two other kinds of evidence do. One is whether the hands brought a card or took
one. The other is whether a corner of the last top card still sticks out from under this one.
"""

from dataclasses import replace

from ...geometry import contains, distance, scaled
from ...reading.labels import index_of
from .. import thresholds
from ..observation import HandMotion, Observation, ObservedCard, PileReading
from ..sighting import Move, Sighting
from .hand_activity import HandActivity
from .landing import report_once_still, wait_for_a_readable_card
from .pile import Pile, pose_distance
from .pile_state import after_older_card, pending_lift
from .table_state import Outcome, TableState


def decide_twin_or_nudge(
    state: TableState, pile: Pile, observation: Observation, reading: PileReading, card: ObservedCard
) -> Outcome:
    """`card` has the face of the pile's top card."""
    activity, motion = state.activity, observation.motion
    has_stayed_put = pose_distance(pile.top, card) < thresholds.SAME_POSE
    if has_stayed_put and activity.cards_gained < thresholds.QUARTER_CARD:
        return replace(state.settle(pile.with_top_at(card)), activity=activity.restarted(state.t)), []
    if motion.card_is_moving:
        return state.read_again_in(thresholds.REREAD_SOON_S), []
    if motion.pile_is_covered or motion.card_is_held or card.is_under_a_hand:
        return state.read_again_in(thresholds.REREAD_LATER_S), []
    if state.missing_s > thresholds.UNREADABLE_S:  # the pile is back, as after a reshuffle
        return state.settle(pile.moved_to(card)), []
    if not reading.thorough:
        return state.read_again_in(0, thorough=True), []

    fell_short = _card_that_fell_short(state, pile, reading, card)
    top_may_be_sliding = state.t - state.played_at < thresholds.SLIDING_S
    hands_say_twin = not (fell_short or top_may_be_sliding) and _hands_brought_a_twin(activity, pile, card)
    corner_says_twin = not has_stayed_put and _old_top_sticks_out(pile, reading, card)
    was_put_back = pending_lift(state.pile_state) is not None
    if (hands_say_twin or corner_says_twin) and not was_put_back:
        return report_once_still(state, pile, observation, card, Move.PLAY)

    may_be_a_twin = bool(activity.touches) and _lies_quite_elsewhere(pile, card)
    pile = pile.with_top_at(card)
    if activity.arms or activity.movements:  # a hand moved it, and not the camera
        pile = replace(pile, top_as_laid=pile.top)
    activity = HandActivity(state.t, may_follow_a_twin=may_be_a_twin or activity.may_follow_a_twin)
    return replace(state.settle(pile), activity=activity, beside=fell_short or state.beside), []


def _card_that_fell_short(
    state: TableState, pile: Pile, reading: PileReading, top: ObservedCard
) -> ObservedCard | None:
    """Return a new card that lies free beside the pile, if the hands brought one."""
    if state.activity.cards_gained < thresholds.MIN_MOVEMENT:
        return None
    for card in reading.cards:
        is_beside = card is not top and pile.distance_to(card) < thresholds.BESIDE
        is_new = pile.depth_of(card) is None and not state.is_known_loose_card(card)
        lies_free = not (card.is_under_a_hand or card.is_under_a_card)
        if card.clear and is_beside and is_new and lies_free:
            return card
    return None


def _hands_brought_a_twin(activity: HandActivity, pile: Pile, card: ObservedCard) -> bool:
    moved = pose_distance(pile.top, card)
    if moved < thresholds.UNMOVED:  # a twin may lie exactly on it, but only the best evidence is then enough
        return activity.arms == 1 and activity.cards_gained >= thresholds.WHOLE_CARD and not activity.cards_taken
    hand_got_there = bool(activity.touches) or any(movement.arrived for movement in activity.movements)
    if not hand_got_there and moved <= thresholds.SHIFTED:  # a card may be on its way, and the camera shaking
        return False
    if _lies_quite_elsewhere(pile, card) and activity.began_by_laying_a_card and not _was_squared_up(pile, card):
        return True

    # Pushing the top card in from the pile's edge looks like bringing that much of a card.
    pushed_in = max(pile.distance_to(pile.top) - max(pile.distance_to(card), thresholds.OFF_CENTRE), 0)
    too_quick_for_tidying = moved > thresholds.SHIFTED > pushed_in and activity.touched_s < thresholds.TIDYING_S
    if too_quick_for_tidying and activity.cards_gained > -thresholds.MOST_OF_A_CARD:
        brought = sum(max(movement.cards, 0) for movement in activity.all_movements)
        return brought >= thresholds.MIN_QUICK_TWIN + pushed_in
    return activity.cards_gained >= _evidence_needed_for_a_twin(activity, pile, card) + pushed_in


def _lies_quite_elsewhere(pile: Pile, card: ObservedCard) -> bool:
    """Whether the top card is turned or shifted more than a tidying hand would, yet not pushed in from the edge."""
    is_on_the_same_spot = distance(pile.top.middle, card.middle) < thresholds.OFF_CENTRE * pile.length
    return is_on_the_same_spot and pose_distance(pile.top, card) > thresholds.DRAGGED


def _was_squared_up(pile: Pile, card: ObservedCard) -> bool:
    return pile.top.neighbours > 1 and not card.neighbours


def _evidence_needed_for_a_twin(activity: HandActivity, pile: Pile, card: ObservedCard) -> float:
    """Return how much of a card must have been seen to come. The likelier a nudge is, the more that takes."""
    hidden_area = scaled(card.quad, thresholds.HIDES_A_CORNER)
    old_corner_should_show = not all(contains(hidden_area, index) for index in pile.top.index_positions)
    if old_corner_should_show or _was_squared_up(pile, card):
        return thresholds.WHOLE_CARD
    if pose_distance(pile.top, card) > 2 * thresholds.SHIFTED:  # a hand that tidies seldom moves it so far
        return thresholds.MIN_MOVEMENT
    touch_was_brief = activity.arms > 0 and activity.touched_s < thresholds.TIDYING_S
    return thresholds.QUARTER_CARD if touch_was_brief else thresholds.PART_CARD


def _old_top_sticks_out(pile: Pile, reading: PileReading, card: ObservedCard) -> bool:
    """Whether a corner of the last top card shows outside this card, about where it lay."""
    index_name = index_of(pile.top.name)
    # An older card with that index may lie where it did, or have been moved along with the top one.
    older_cards = (*pile.cards[:-1], *pile.moved_to(card).cards[:-1])
    lookalikes = [older for older in older_cards if index_of(older.name) == index_name]

    def distance_from(corner: ObservedCard, owner: ObservedCard) -> float:
        return min(distance(corner.index_position, index) for index in owner.index_positions) / pile.length

    for corner in reading.corners:
        has_that_index = corner.name == index_name and corner.confidence >= thresholds.MIN_CONFIDENCE
        if has_that_index and not contains(card.quad, corner.index_position):
            nearest_rival = min((distance_from(corner, older) for older in lookalikes), default=thresholds.DRAGGED)
            if distance_from(corner, pile.top) < min(nearest_rival, thresholds.DRAGGED):
                return True
    return False


def decide_take_back_or_play(
    state: TableState, pile: Pile, observation: Observation, reading: PileReading, card: ObservedCard, depth: int
) -> Outcome:
    """`card` has the face of the card at that depth in the pile."""
    activity, motion = state.activity, observation.motion
    lifted = pending_lift(state.pile_state)
    was_uncovered_before = lifted is not None and pose_distance(lifted.uncovered, card) < thresholds.SAME_POSE
    if not was_uncovered_before:
        seen_to_go = _hands_took_the_cards_above(activity, pile, card, depth)
        if not seen_to_go and _only_shows_at_the_edge(activity, pile, reading, card, depth):
            return wait_for_a_readable_card(state, motion), []
        if not seen_to_go and motion.card_is_moving:  # the top card may be on its way out
            return state.read_again_in(thresholds.REREAD_SOON_S), []
        if _is_a_new_card(activity, pile, reading, card, depth, seen_to_go):
            return report_once_still(state, pile, observation, card, Move.PLAY)

    if card.under_hand > (thresholds.UNTOUCHED if motion.pile_is_covered else thresholds.LIKELY):
        return state.read_again_in(thresholds.REREAD_LATER_S), []
    if not reading.thorough:
        return state.read_again_in(0, thorough=True), []
    return _report_take_back_unless_put_back(state, pile, motion, reading, card, depth)


def _lies_where_it_did(pile: Pile, card: ObservedCard, depth: int) -> bool:
    return pose_distance(pile.at_depth(depth), card) < thresholds.SAME_POSE


def _hands_took_the_cards_above(activity: HandActivity, pile: Pile, card: ObservedCard, depth: int) -> bool:
    needed = depth - 1 + thresholds.MIN_MOVEMENT
    if _lies_where_it_did(pile, card, depth) and pile.is_buried(depth):
        needed = min(needed, thresholds.MOST_OF_A_CARD)  # all above it must have gone, and one hand can lift several
    return activity.cards_taken >= needed and activity.cards_gained < thresholds.PART_CARD


def _only_shows_at_the_edge(
    activity: HandActivity, pile: Pile, reading: PileReading, card: ObservedCard, depth: int
) -> bool:
    """Whether the card has lain free at the pile's edge all along, while the real top card does not read."""
    was_free_before = _lies_where_it_did(pile, card, depth) and not pile.is_buried(depth)
    another_is_on_top = depth > 1 or reading.has_unread_card or activity.cards_gained >= thresholds.PART_CARD
    return was_free_before and another_is_on_top


def _is_a_new_card(
    activity: HandActivity, pile: Pile, reading: PileReading, card: ObservedCard, depth: int, seen_to_go: bool
) -> bool:
    needed = thresholds.MOST_OF_A_CARD if _lies_where_it_did(pile, card, depth) else thresholds.PART_CARD
    a_card_came = sum(movement.cards for movement in activity.all_movements) >= needed
    is_about_where_the_second_lay = depth == 1 and pose_distance(pile.at_depth(1), card) < thresholds.DRAGGED
    could_be_uncovered = seen_to_go or is_about_where_the_second_lay
    old_top_is_still_there = pile.is_buried(depth) and _old_top_sticks_out(pile, reading, card)
    return a_card_came or old_top_is_still_there or not could_be_uncovered


def _report_take_back_unless_put_back(
    state: TableState, pile: Pile, motion: HandMotion, reading: PileReading, card: ObservedCard, depth: int
) -> Outcome:
    lifted = after_older_card(state.pile_state, state.t, card)
    waited_s = state.t - lifted.since
    if waited_s < _time_to_put_back_s(state.activity, pile, motion, reading, lifted.since):
        again_s = thresholds.REREAD_SOON_S if waited_s < thresholds.REREAD_LATER_S else thresholds.REREAD_LATER_S
        return replace(state, pile_state=lifted).read_again_in(again_s, thorough=True), []

    bearing, sightings = state.activity.bearing_of_take_back(state.t), []
    for _ in range(depth):
        sightings.append(Sighting(state.t, Move.TAKE_BACK, pile.top, bearing))
        pile = pile.without_top()
    return state.settle(pile.with_top_at(card)), sightings


def _time_to_put_back_s(
    activity: HandActivity, pile: Pile, motion: HandMotion, reading: PileReading, lifted_at: float
) -> float:
    """Return how long to wait for the lifted card. One that stays in view may return, after a peek or a reshuffle."""
    is_coming_back = any(movement.cards > 0 and movement.since > lifted_at for movement in activity.movements)
    if is_coming_back and motion.pile_is_covered:
        return 2 * thresholds.SET_ASIDE_S
    still_shows = any(other.name == pile.top.name for other in (*reading.cards, *reading.corners))
    if still_shows or motion.card_is_held:
        return thresholds.SET_ASIDE_S
    return 0 if activity.cards_taken >= thresholds.MOST_OF_A_CARD else thresholds.NO_HAND_SEEN_S
