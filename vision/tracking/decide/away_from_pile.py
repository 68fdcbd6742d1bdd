"""What the cards away from the pile are.

Each scan of the table is compared with the loose cards that are remembered there. A card that is new can be one of
five things: the pile itself in a new place, a card that missed the pile, a round's first card, one more card on a heap
that turns out to be the real pile, or a leftover. Cards that lie through a play are someone's open hand, and mean
nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...geometry import distance, overlap
from .. import thresholds
from ..observation import ObservedCard, TableScan
from ..sighting import Doubt, Move, Sighting
from .landing import report_start, report_turn_up
from .pile import Pile, is_same_card
from .round_phase import Phase, PhaseEvent
from .table_state import LOOSE_CARDS_KEPT, LooseCard, Outcome, TableState


def apply_table_scan(state: TableState, scan: TableScan) -> Outcome:
    if scan.first:
        return _apply_first_scan(state, scan)
    if state.pile and state.awaits_turn_over:
        return _find_the_turned_pile(state, state.pile, scan)

    known = state.loose
    new, gone = _compare_with_known_cards(state, scan)
    state = replace(state, loose=tuple(loose for loose in known if loose not in gone)[-LOOSE_CARDS_KEPT:])
    if moved_pile := _find_the_moved_pile(state, new):
        return state.settle(moved_pile), []
    return _apply_new_cards(state, new, gone, known)


def _apply_new_cards(
    state: TableState, new: Sequence[ObservedCard], gone: Sequence[LooseCard], known: Sequence[LooseCard]
) -> Outcome:
    """Only a single card can have been meant for a pile. Several that come together may be leftovers."""
    # A card that has gone from one place and shows in another was only shifted, and keeps its age.
    shifted_since = {loose.card.name: loose.since for loose in gone}
    new_loose = [LooseCard(card, shifted_since.get(card.name, state.t)) for card in new]
    landed = [card for card in new if card.name not in shifted_since and not card.is_under_a_card]
    if len(landed) != 1:
        return _add_possible_leftovers(state, new_loose), []
    card = landed[0]
    if len(new) == 1 and _missed_the_pile(state, card):
        return replace(state, beside=card), []
    others = (loose for loose in new_loose if loose.card is not card)
    return _apply_single_card(state.with_loose(*others), card, known)


def _pile_in_place(state: TableState) -> Pile | None:
    return state.pile if state.missing_s < thresholds.UNREADABLE_S else None


def _is_same_loose_card(old: ObservedCard, card: ObservedCard) -> bool:
    return is_same_card(old, card, thresholds.SAME_LOOSE_POSE)


def _is_near_any(card: ObservedCard, others: Iterable[ObservedCard]) -> bool:
    """Whether one of the others lies near enough to be in the same player's hand."""
    reach_px = thresholds.ONE_HAND * card.length
    return any(other is not card and distance(card.middle, other.middle) < reach_px for other in others)


def _is_next_to_any(card: ObservedCard, others: Iterable[ObservedCard]) -> bool:
    """Whether one of the others lies near enough to be its neighbour in a row."""
    reach_px = thresholds.BESIDE * card.length
    return any(other is not card and distance(card.middle, other.middle) < reach_px for other in others)


def _compare_with_known_cards(state: TableState, scan: TableScan) -> tuple[list[ObservedCard], list[LooseCard]]:
    """Return the scan's cards that are new, and the known ones that have gone from its region."""
    pile = _pile_in_place(state)
    cards = [card for card in scan.cards if card.clear and not (pile and pile.could_hold(card))]
    new = [card for card in cards if not any(_is_same_loose_card(loose.card, card) for loose in state.loose)]
    in_the_region = [loose for loose in state.loose if scan.region.holds(loose.card.middle)]
    gone = [loose for loose in in_the_region if not any(_is_same_loose_card(loose.card, card) for card in cards)]
    return new, gone


def _find_the_moved_pile(state: TableState, new: Sequence[ObservedCard]) -> Pile | None:
    """If the pile is missing and its top card shows somewhere else, return the pile in that place."""
    if not (state.pile and state.pile_is_missing):
        return None
    for card in new:
        # An open card that an arm hid for a while is new again, and may have the same face as the top card.
        is_an_open_card = any(_is_same_loose_card(old, card) for old in state.open_hands)
        if card.name == state.pile.top.name and not is_an_open_card:
            return None if state.could_begin_a_round(card) else state.pile.moved_to(card)
    return None


def _find_the_turned_pile(state: TableState, pile: Pile, scan: TableScan) -> Outcome:
    """After a Flip everyone turns their cards over. Only the pile counts, which may be put down a little way off."""
    free = [card for card in scan.cards if card.clear and not card.is_under_a_card]
    nearby = [card for card in free if pile.distance_to(card) < thresholds.ONE_HAND and not pile.could_hold(card)]
    if nearby and state.pile_is_missing:
        return report_turn_up(state, min(nearby, key=pile.distance_to))
    return state, []


def _missed_the_pile(state: TableState, card: ObservedCard) -> bool:
    pile = _pile_in_place(state)
    if not pile or state.phase is Phase.GUESSED:
        return False
    is_among_other_cards = card.heaped or _is_near_any(card, state.open_hands)
    return pile.distance_to(card) < thresholds.BESIDE and not is_among_other_cards


def _apply_first_scan(state: TableState, scan: TableScan) -> Outcome:
    """A heap is the pile wherever it lies. A lone card is taken for the pile only where a camera would be aimed."""
    loose = tuple(LooseCard(card, state.t) for card in scan.cards)
    state = TableState(state.t, loose=loose, sides=state.sides, backs=state.backs)
    aimed_at = scan.region.middle_half
    in_full_view = [card for card in scan.cards if all(scan.region.holds(corner) for corner in card.quad)]
    free = [card for card in in_full_view if card.clear and not card.is_under_a_card]
    heaps = [card for card in free if card.heaped]
    lone_cards = [card for card in free if aimed_at.holds(card.middle) and not _lies_in_a_row(card, scan.cards)]
    if candidates := heaps or lone_cards:
        return _adopt_as_pile(state, min(candidates, key=lambda card: distance(card.middle, aimed_at.middle)))
    return state, []


def _lies_in_a_row(card: ObservedCard, others: Iterable[ObservedCard]) -> bool:
    clear_of_it_px = thresholds.OFF_CENTRE * card.length
    clear_of_it = (other for other in others if distance(card.middle, other.middle) > clear_of_it_px)
    return card.in_a_row or _is_near_any(card, clear_of_it)


def _apply_single_card(state: TableState, card: ObservedCard, known: Sequence[LooseCard]) -> Outcome:
    """One card has landed away from the pile. `known` holds the loose cards from before the scan."""
    beneath = [loose for loose in known if overlap(loose.card.quad, card.quad) > thresholds.COVERS]
    if beneath or (card.heaped and not _pile_is_established(state)):
        landings = 1 + max((loose.landings for loose in beneath), default=0)
        if landings >= _landings_to_become_the_pile(state, card):
            return _adopt_as_pile(state, card)
        return state.with_loose(LooseCard(card, state.t, landings)), []

    beats_the_guess = state.phase is Phase.GUESSED and not _is_next_to_any(card, (one.card for one in state.loose))
    lies_alone = not card.neighbours and not _is_where_open_cards_lay(state, card)
    if lies_alone and (beats_the_guess or state.could_begin_a_round(card)):
        return report_start(_give_up_the_pile(state), card)
    return _add_possible_leftovers(state, [LooseCard(card, state.t)]), []


def _is_where_open_cards_lay(state: TableState, card: ObservedCard) -> bool:
    """Whoever played the last round with open cards lays the new ones out in the same place, one at a time."""
    if not state.pile or state.pile.distance_to(card) < thresholds.BESIDE:
        return False
    return _is_next_to_any(card, state.open_hands)


def _pile_is_established(state: TableState) -> bool:
    """Whether the pile has been played on, and is still there."""
    return state.pile is not None and len(state.pile.cards) > 1 and state.missing_s <= thresholds.CLEARED_S


def _landings_to_become_the_pile(state: TableState, card: ObservedCard) -> int:
    if _pile_is_established(state):
        return thresholds.RIVAL_PLAYS
    another_heap_lies_there = state.pile is not None and state.pile.top.heaped and not state.pile_is_missing
    may_be_leftovers = state.phase is Phase.ENDING or another_heap_lies_there
    may_be_laid_aside = state.phase is Phase.OPENED and not card.heaped
    return 2 if may_be_leftovers or may_be_laid_aside else 1


def _adopt_as_pile(state: TableState, card: ObservedCard) -> Outcome:
    """Take up a pile that is there already. Its top card is a play that cannot be checked, and not a start."""
    pile = Pile((card,), complete=False)
    state = _give_up_the_pile(state).after(PhaseEvent.PILE_FOUND)
    state = replace(state, loose=tuple(loose for loose in state.loose if not pile.could_hold(loose.card)))
    return state.settle_with_new_top(pile), [Sighting(state.t, Move.PLAY, card, doubt=Doubt.GAP)]


def _give_up_the_pile(state: TableState) -> TableState:
    """Another place is about to become the pile, so the card that was taken for it is a loose card."""
    if not state.pile or state.pile_is_missing:
        return state
    return state.with_loose(LooseCard(state.pile.top, state.played_at))


def cards_laid_since_the_last_play(state: TableState) -> list[LooseCard]:
    """Return the cards that have come to lie away from the pile since then, except those that join an open hand."""
    since_last_play = (loose for loose in state.loose if loose.since >= state.played_at)
    return [loose for loose in since_last_play if not _is_near_any(loose.card, state.open_hands)]


def _add_possible_leftovers(state: TableState, new: Sequence[LooseCard]) -> TableState:
    """The round is ending if several cards have come since the last play, away from anyone's open hand."""
    state = state.with_loose(*new)
    if state.pile and state.pile.holds_only_its_first_card and not state.pile_is_missing:
        # Nobody can have gone out yet, so these are a hand that is being laid out. The first card may be part of it.
        joins_them = _is_next_to_any(state.pile.top, (loose.card for loose in new))
        return state.after(PhaseEvent.FIRST_CARD_IN_DOUBT) if joins_them else state
    unexplained = cards_laid_since_the_last_play(state)
    if not any(loose in new for loose in unexplained):
        return state
    are_several = len(unexplained) > 1 or unexplained[0].card.neighbours > 0
    return state.after(PhaseEvent.LEFTOVERS) if are_several else state
