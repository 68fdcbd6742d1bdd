"""What a reading of the pile means.

The uppermost card of the reading is compared with the pile as it is remembered. A face that is new there is a play, and
goes to `landing`. A face that the pile already holds needs more thought, and goes to `twins_and_take_backs`.
"""

from dataclasses import replace

from ...geometry import overlap
from .. import thresholds
from ..observation import Observation, ObservedCard, PileReading
from ..sighting import Move
from .landing import report_once_still, wait_for_a_readable_card
from .pile import Pile, is_same_card
from .round_phase import PhaseEvent
from .table_state import Outcome, TableState
from .twins_and_take_backs import decide_take_back_or_play, decide_twin_or_nudge


def apply_pile_reading(state: TableState, pile: Pile, observation: Observation, reading: PileReading) -> Outcome:
    card = _uppermost_card(state, pile, reading)
    if card is None and not observation.motion.pile_is_covered and not state.pile_is_missing:
        state = replace(state, missing_since=state.t)
    if card is None or card.is_under_a_card:
        return wait_for_a_readable_card(state, observation.motion), []
    pile = _with_dragged_cards(state, pile, reading, card)
    return _decide_by_the_face(replace(state, pile=pile), pile, observation, reading, card)


def _decide_by_the_face(
    state: TableState, pile: Pile, observation: Observation, reading: PileReading, card: ObservedCard
) -> Outcome:
    has_another_name = card.name != pile.top.name
    if state.awaits_turn_over and has_another_name:
        return _after_a_flip(state, pile, observation, reading, card)
    if _is_a_first_card(state, card):
        return report_once_still(state, pile, observation, card, Move.START)
    if _was_pushed_on(state, card) and has_another_name:
        return report_once_still(state, pile, observation, card, Move.PLAY)
    if not has_another_name or is_same_card(pile.top, card, thresholds.UNMOVED):
        return decide_twin_or_nudge(_note_a_held_card(state, observation, card), pile, observation, reading, card)
    if depth := _depth_of_older_card(pile, card):
        return decide_take_back_or_play(state, pile, observation, reading, card, depth)

    if card.neighbours and card.sure:  # the pile has not gone, even if this card does not count yet
        state = replace(state, missing_since=None)
    return report_once_still(state, pile, observation, card, Move.PLAY)


def _is_a_first_card(state: TableState, card: ObservedCard) -> bool:
    lies_alone = card.clear and not card.neighbours
    return lies_alone and state.could_begin_a_round(card)


def _was_pushed_on(state: TableState, card: ObservedCard) -> bool:
    """Whether this is the card that had fallen short of the pile."""
    return state.beside is not None and state.beside.name == card.name


def _note_a_held_card(state: TableState, observation: Observation, card: ObservedCard) -> TableState:
    """A hand that is on a first card, and has brought no other, may be holding it among its own cards."""
    has_a_hand_on_it = card.is_under_a_hand or observation.motion.pile_is_covered
    if has_a_hand_on_it and state.activity.cards_gained < thresholds.MIN_MOVEMENT:
        return state.after(PhaseEvent.FIRST_CARD_IN_DOUBT)
    return state


def _depth_of_older_card(pile: Pile, card: ObservedCard) -> int | None:
    """Lifting the top card can drag the next one anywhere, so that one is known by its name alone."""
    if len(pile.cards) > 1 and pile.at_depth(1).name == card.name:
        return 1
    return pile.depth_of(card)


def _after_a_flip(
    state: TableState, pile: Pile, observation: Observation, reading: PileReading, card: ObservedCard
) -> Outcome:
    """While a pile is gathered up to be turned over, any of its cards may show. Some families play straight on."""
    if card.name in (state.faces_in_play or ()):
        activity = state.activity
        one_card_came = activity.cards_gained >= thresholds.MOST_OF_A_CARD and not activity.brought_several_at_once
        pile_stayed = activity.cards_taken < thresholds.PART_CARD and card.heaped
        move = Move.PLAY if one_card_came and pile_stayed else Move.TURN_UP
        return report_once_still(state, pile, observation, card, move)
    flip_was_lifted = len(pile.cards) > 1 and is_same_card(pile.at_depth(1), card, thresholds.SAME_POSE)
    if flip_was_lifted:
        return decide_take_back_or_play(state, pile, observation, reading, card, depth=1)
    return state, []


def _uppermost_card(state: TableState, pile: Pile, reading: PileReading) -> ObservedCard | None:
    cards = [card for card in reading.cards if card.confidence >= thresholds.MIN_CONFIDENCE or pile.depth_of(card) == 0]
    if _no_old_face_can_have_come(state, pile, cards):
        cards = [card for card in cards if not pile.has_elsewhere(card)]

    # While the old top card lies free, a card in someone's hand or one that lay nearby before is not on the pile.
    old_top = [card for card in cards if pile.depth_of(card) == 0 and not card.is_under_a_card]
    if old_top:
        cards = old_top + [card for card in cards if not (card.is_under_a_hand or state.is_known_loose_card(card))]

    new_cards = [card for card in cards if card not in old_top]
    return _card_laid_on(state.beside, new_cards) or pile.top_among(cards)


def _card_laid_on(beside: ObservedCard | None, cards: list[ObservedCard]) -> ObservedCard | None:
    """The next card may be played on the one that missed the pile."""
    if not beside:
        return None
    on_it = (card for card in cards if overlap(beside.quad, card.quad) > thresholds.COVERS)
    return next((card for card in on_it if card.name != beside.name), None)


def _no_old_face_can_have_come(state: TableState, pile: Pile, cards: list[ObservedCard]) -> bool:
    """Whether an old face in a new place can only have been dragged there, and cannot be a second card like it."""
    if not any(pile.depth_of(card) in (0, 1) for card in cards):
        return False
    nothing_came = state.activity.cards_gained < thresholds.MIN_MOVEMENT
    new_faces = [card for card in cards if not (pile.has_face(card.name) or state.is_known_loose_card(card))]
    another_card_came = state.activity.brought_one_card_at_most and any(not card.is_under_a_hand for card in new_faces)
    return nothing_came or another_card_came


def _with_dragged_cards(state: TableState, pile: Pile, reading: PileReading, top: ObservedCard) -> Pile:
    """Note where older cards now stick out. If they were forgotten, they would later pass for covered plays."""
    nothing_came = state.activity.cards_gained < thresholds.MIN_MOVEMENT and not state.activity.blind
    if not nothing_came or pile.depth_of(top) != 0:
        return pile
    for card in reading.cards:
        if card.name != top.name and card.sure and pile.could_hold(card) and pile.has_elsewhere(card):
            pile = pile.with_dragged(card)
    return pile
