"""Updating a count with one more scan of the table.

While a count is open, the camera scans the table whenever something on it has changed and come to rest. `matching` says
which spots of a scan are cards that the count knows, and those are brought up to date. Any other spot is a new card. It
is counted if it lies beside the discard pile, and is remembered as left out if it lies on the pile.

The camera only adds to the total: a card that has gone from view stays counted until the family removes it. So hands
can be shown one after another. Adding stops when the table is swept, since the next cards on it are those of the next
deal. If no pile is in view to tell that by, what comes after the counted cards have been cleared away is asked about.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .count import MAX_CARDS, Count, LeftOut, Leftover
from .matching import (
    SAME_PLACE,
    SAME_PLACE_STRICT,
    KnownCard,
    Matches,
    are_similar,
    has_same_name,
    is_gone,
    is_most_of_a_hand,
    left_together,
    match_spots,
    match_unmoved,
)
from .spots import Spot

MIN_DISTINCTIVE_HAND = 4  # the other hands may well hold twins of all the cards of a smaller one
MAX_WHOLE_FACES_ON_PILE = 3  # only the top few cards of the pile can show their whole face


@dataclass(frozen=True, slots=True)
class PileCards:
    """The names of the cards that may be seen on the discard pile, from the top down."""

    played: tuple[str, ...] = ()
    thrown: tuple[str, ...] = ()  # these were seen to land after the round's last card
    lower_cards_unknown: bool = False  # the round was joined in the middle

    def reason_to_leave_out(self, spot: Spot) -> LeftOut:
        """Return `THROWN` for a card on the pile that may be an uncounted leftover, and `PILE` for any other."""
        could_show = self.played[:MAX_WHOLE_FACES_ON_PILE] if spot.whole else self.played
        is_reliable = spot.whole or (spot.sure and not self.lower_cards_unknown)
        was_not_played = spot.card in self.thrown or (is_reliable and spot.card not in could_show)
        return LeftOut.THROWN if was_not_played else LeftOut.PILE


def apply_scan(
    count: Count, spots: Sequence[Spot], pile: PileCards, *, is_complete: bool, more_hands_to_come: bool
) -> Count:
    """Return the count after a scan that found these spots. `is_complete` says that it had just the expected number."""
    if count.watching is None:
        return count
    known = [(card, card.spot) for card in count.cards if card.spot]
    spots = _restore_lost_pile(known, spots)
    matches, covered = match_spots(known, spots)
    new_spots = [spot for spot in spots if spot not in matches.values()]
    count = _update_known_cards(count, matches, covered)

    if count.pile_is_mixed or _leftovers_joined_the_pile(known, matches, new_spots, pile):
        if not more_hands_to_come:
            return _swept(count)
        # Whatever turns up at the pile from now on has been counted, or was played.
        count = replace(count, pile_is_mixed=True)
        pile_spots = [spot for spot in (*spots, *(old for _, old in known)) if spot.on_pile]
        new_spots = [spot for spot in new_spots if not any(spot.lies_on(other) for other in pile_spots)]
    pile_is_in_view = any(spot.on_pile for spot in spots)
    pile_has_gone = not pile_is_in_view and any(old.on_pile for _, old in known)
    was_spread_out = any(card.group is LeftOut.THROWN and card.id in matches for card, _ in known)
    leftovers_went_with_it = any(old.on_pile and card.group is not LeftOut.PILE for card, old in known)
    if pile_has_gone and (is_cleared_away(count) or (leftovers_went_with_it and not was_spread_out)):
        return _swept(count)

    for spot in new_spots:
        count = _add_card(count, spot, pile)
    out_of_sight = [(card, old) for card, old in known if card.is_in_a_part and card.id not in matches]
    count = _count_cards_beside_pile(count, out_of_sight, pile_is_in_view)
    return count if is_complete and not new_spots else _without_hands_laid_twice(count)


def was_swept(count: Count) -> bool:
    """Return whether the scanning ended because the table was cleared."""
    seen = [card for card in count.cards if card.spot]
    return count.watching is None and bool(seen) and all(map(is_gone, seen))


def _swept(count: Count) -> Count:
    in_view = [card for card in count.cards if card.spot and not is_gone(card)]
    return count.with_cards_changed(in_view, missed=1).with_scan_stopped()


def _scanned_cards(count: Count) -> list[Leftover]:
    """Return the cards that have been counted since the scanning last began."""
    first_part = count.watching or 0
    return [card for card in count.cards if card.spot and isinstance(card.group, int) and card.group >= first_part]


def is_cleared_away(count: Count) -> bool:
    """Return whether more than half of the cards that are being scanned have left the table, or gone on the pile."""
    cards = _scanned_cards(count) if count.watching else []
    cleared = [card for card in cards if is_gone(card) or (card.spot and card.spot.on_pile)]
    return len(cleared) > len(cards) / 2


def exclude_earlier_leftovers(count: Count, earlier: Count) -> Count:
    """Return a new count that leaves out the previous round's leftovers, for as long as nobody moves them."""
    for card in earlier.cards:
        still_lies_there = not card.missed and card.group is not LeftOut.PILE
        if card.spot and still_lies_there:
            # It starts as missed, so that no screen shows it until a scan has found it again.
            count = count.with_card(LeftOut.EARLIER, card.spot.card, spot=card.spot, missed=1)
    return count


def _restore_lost_pile(known: list[KnownCard], spots: Sequence[Spot]) -> Sequence[Spot]:
    """Mark which spots are on the pile, if the camera has lost track of it, as it can when cards are thrown on it."""
    if any(spot.on_pile for spot in spots):
        return spots
    known_on_pile = [(card, old) for card, old in known if old.on_pile]
    pile_spots = match_unmoved(known_on_pile, spots).values()
    return [replace(spot, on_pile=_overlaps_any(spot, pile_spots)) for spot in spots]


def _overlaps_any(spot: Spot, others: Iterable[Spot]) -> bool:
    return any(other.covers(spot) or spot.covers(other) for other in others)


def _leftovers_joined_the_pile(
    known: list[KnownCard], matches: Matches, new_spots: list[Spot], pile: PileCards
) -> bool:
    """Return whether counted cards have been put on the pile, after which the two cannot be told apart."""
    counted = [card for card, _ in known if card.is_in_a_part and not card.named_by_family]
    moved_there = any(card.id in matches and matches[card.id].on_pile for card in counted)
    out_of_sight = {card.card for card in counted if card.id not in matches}
    shows_there = any(spot.on_pile and spot.card in out_of_sight for spot in new_spots)
    known_as_thrown = {card.card for card, _ in known if card.group is LeftOut.THROWN}
    landed_there = any(card.card in pile.thrown and card.card not in known_as_thrown for card in counted)
    return moved_there or shows_there or landed_there


def _update_known_cards(count: Count, matches: Matches, covered: set[int]) -> Count:
    scan_number = count.scans + 1
    cards = []
    for card in count.cards:
        if card.spot and card.id in matches:
            cards.append(_update_found_card(card, card.spot, matches[card.id], scan_number))
        elif card.spot and card.id not in covered:
            cards.append(replace(card, missed=card.missed + 1))
        else:
            cards.append(card)
    return replace(count, scans=scan_number, cards=tuple(cards))


def _update_found_card(card: Leftover, old: Spot, new: Spot, scan_number: int) -> Leftover:
    shows_less_now = not new.sure or (old.whole and not new.whole)
    if old.sure and shows_less_now and not has_same_name(card, old, new):
        return replace(card, missed=0)  # another card is hiding part of this one, so the sure reading stands

    is_good_reading = new.card is not None and (new.sure or not card.sure)
    if is_good_reading and not card.named_by_family:
        card = replace(card, card=new.card, sure=new.sure)

    if old.distance(new) > SAME_PLACE:
        card = replace(card, lying_since=scan_number)
        was_taken_off_pile = card.group is LeftOut.THROWN and old.on_pile and not new.on_pile
        if was_taken_off_pile:
            card = replace(card, group=LeftOut.LATE)
    return replace(card, spot=new, missed=0)


def _add_card(count: Count, spot: Spot, pile: PileCards) -> Count:
    """Add a card as left out. One beside the pile starts as `LATE`, and `_count_cards_beside_pile` may count it."""
    is_unread_on_pile = spot.on_pile and spot.card is None
    if is_unread_on_pile or len(count.cards) >= MAX_CARDS:
        return count
    group = pile.reason_to_leave_out(spot) if spot.on_pile else LeftOut.LATE
    return count.with_card(group, spot.card, sure=spot.sure, spot=spot, lying_since=count.scans)


def _count_cards_beside_pile(count: Count, out_of_sight: list[KnownCard], pile_is_in_view: bool) -> Count:
    """Count the `LATE` cards, unless the table may have been cleared: these may then be the next round's."""
    count = count.without_cards(lambda card: card.group in (LeftOut.LATE, LeftOut.EARLIER) and is_gone(card))
    # Something that was never read and has gone again is worth no points, and is no longer asked about.
    count = count.without_cards(lambda card: card.card is None and is_gone(card))
    for card in count.cards_in(LeftOut.LATE):
        count = count.with_cards_changed([card], maybe_twice=_may_be_counted_already(card, out_of_sight))
    if is_cleared_away(count) and not pile_is_in_view:
        return count
    return count.with_scanned_cards_counted(count.part(count.watching).holder, count.cards_in(LeftOut.LATE))


def _without_hands_laid_twice(count: Count) -> Count:
    """Count a hand once that was picked up and laid down again bit by bit, as soon as most of it is back."""
    gone = [card for card in count.cards if card.is_in_a_part and is_gone(card) and not card.named_by_family]
    in_view = [card for card in count.cards if card.spot and card.is_in_a_part and not is_gone(card)]
    for card in gone:
        hand = left_together(card, gone)
        later = [other for other in in_view if other.id > max(old.id for old in hand)]
        doubles = later if len(hand) >= MIN_DISTINCTIVE_HAND else [other for other in later if other.maybe_twice]
        found_again = Counter(other.card for other in hand) & Counter(other.card for other in doubles)
        if is_most_of_a_hand(found_again.total(), len(hand)):
            return count_once(count, hand)
    return count


def count_once(count: Count, gone: Sequence[Leftover]) -> Count:
    """Take each of these cards that has gone from view for one with its face that was laid down later."""
    later = [card for card in count.cards if card.spot and card.is_in_a_part and card not in gone]
    for old in gone:
        double = next((card for card in later if card.card == old.card and card.id > old.id), None)
        if double:
            later.remove(double)
            count = count.with_cards_changed([double], maybe_twice=False)
            count = replace(count, cards=tuple(card for card in count.cards if card.id != old.id))
    return count.without_empty_parts()


def _may_be_counted_already(card: Leftover, out_of_sight: list[KnownCard]) -> bool:
    if not (card.card and card.spot):
        return False
    for other, old in out_of_sight:
        may_be_misread = are_similar(card.card, other.card) and old.distance(card.spot) <= SAME_PLACE_STRICT
        if card.card == other.card or may_be_misread:
            return True
    return False
