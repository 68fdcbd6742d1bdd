"""Updating a count with one more scan of the table.

While a count is open, the camera scans the table about once a second. `matching` says which spots of a scan are cards
that the count knows, and those are brought up to date. Any other spot becomes a card once two scans in a row agree on
it. It is counted if it lies beside the discard pile, and is remembered as left out if it lies on the pile.

The camera only adds to the total: a card that has gone from view stays counted until the family removes it. Adding
stops when most of the counted cards have been cleared away, or when they are pushed together with the pile, since the
next cards on the table are probably those of the next deal.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .count import MAX_CARDS, Count, LeftOut, Leftover
from .matching import (
    SAME_PLACE,
    SAME_PLACE_STRICT,
    SCANS_UNTIL_GONE,
    KnownCard,
    Matches,
    are_similar,
    has_same_name,
    is_gone,
    match_spots,
    match_unmoved,
)
from .spots import Spot

MAX_WHOLE_FACES_ON_PILE = 3  # only the top few cards of the pile can show their whole face


@dataclass(frozen=True, slots=True)
class PileCards:
    """The names of the cards that may be seen on the discard pile, from the top down."""

    played: tuple[str, ...] = ()
    thrown: tuple[str, ...] = ()  # these were seen to land after the round's last card
    counted: tuple[str, ...] = ()  # counted leftovers that have gone from view, perhaps onto the pile

    def reason_to_leave_out(self, spot: Spot) -> LeftOut:
        """Return `THROWN` for a card on the pile that may be an uncounted leftover, and `PILE` for any other."""
        if spot.card in self.counted:
            return LeftOut.PILE
        could_show = self.played[:MAX_WHOLE_FACES_ON_PILE] if spot.whole else self.played
        is_reliable = spot.sure or spot.whole
        was_not_played = spot.card in self.thrown or (is_reliable and spot.card not in could_show)
        return LeftOut.THROWN if was_not_played else LeftOut.PILE


def apply_scan(count: Count, spots: Sequence[Spot], pile: PileCards) -> Count:
    """Return the count after a scan that found these spots."""
    if count.watching is None:
        return count
    known = [(card, card.spot) for card in count.cards if card.spot]
    spots = _restore_lost_pile(known, spots)
    matches, covered = match_spots(known, spots)
    if _is_being_swept_up(count, known, matches):
        return count.with_cards_changed((card for card, _ in known), missed=SCANS_UNTIL_GONE).with_scan_stopped()

    out_of_sight = [(card, old) for card, old in known if card.is_in_a_part and card.id not in matches]
    pile = replace(pile, counted=tuple(str(card.card) for card, _ in out_of_sight))
    new_spots = [spot for spot in spots if spot not in matches.values()]

    count = _update_known_cards(count, matches, covered)
    count = _add_confirmed_spots(count, new_spots, pile)
    return _count_cards_beside_pile(count, out_of_sight)


def is_cleared_away(count: Count) -> bool:
    """Return whether more than half of the cards in the part that is being scanned have left the table."""
    cards = count.cards_in(count.watching) if count.watching else []
    missing = [card for card in cards if card.missed > 0]
    return len(missing) > len(cards) / 2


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

    def overlaps_pile(spot: Spot) -> bool:
        return any(pile_spot.covers(spot) or spot.covers(pile_spot) for pile_spot in pile_spots)

    return [replace(spot, on_pile=overlaps_pile(spot)) for spot in spots]


def _is_being_swept_up(count: Count, known: list[KnownCard], matches: Matches) -> bool:
    """Return whether the leftovers and the pile are being pushed together, after which they cannot be told apart."""

    def is_swept(card: Leftover, old: Spot, new: Spot) -> bool:
        joins_pile = card.group == count.watching and new.on_pile and not old.on_pile
        has_moved = old.distance(new) > SAME_PLACE
        return has_moved and (joins_pile or card.group is LeftOut.PILE)

    scan_has_cards = any(card.group == count.watching for card, _ in known)
    return scan_has_cards and any(is_swept(card, old, matches[card.id]) for card, old in known if card.id in matches)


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
    if old.sure and not new.sure and not has_same_name(card, old, new):
        return replace(card, missed=0)  # another card may be landing on this one, so the sure reading stands

    is_good_reading = new.card is not None and (new.sure or not card.sure)
    if is_good_reading and not card.named_by_family:
        card = replace(card, card=new.card, sure=new.sure)

    if old.distance(new) > SAME_PLACE:
        card = replace(card, lying_since=scan_number)
        was_taken_off_pile = card.group is LeftOut.THROWN and old.on_pile and not new.on_pile
        if was_taken_off_pile:
            card = replace(card, group=LeftOut.LATE)
    return replace(card, spot=new, missed=0)


def _add_confirmed_spots(count: Count, new_spots: list[Spot], pile: PileCards) -> Count:
    """Add a card for each new spot that the last scan saw too. A card in a moving hand is never in one place twice."""
    previous_spots = count.unconfirmed_spots
    count = replace(count, unconfirmed_spots=tuple(new_spots))
    for spot in new_spots:
        if any(spot.card == other.card and spot.distance(other) <= SAME_PLACE_STRICT for other in previous_spots):
            count = _add_card(count, spot, pile)
    return count


def _add_card(count: Count, spot: Spot, pile: PileCards) -> Count:
    """Add a card as left out. One beside the pile starts as `LATE`, and `_count_cards_beside_pile` may count it."""
    is_unread_on_pile = spot.on_pile and spot.card is None
    if is_unread_on_pile or len(count.cards) >= MAX_CARDS:
        return count
    group = pile.reason_to_leave_out(spot) if spot.on_pile else LeftOut.LATE
    return count.with_card(group, spot.card, sure=spot.sure, spot=spot, lying_since=count.scans)


def _count_cards_beside_pile(count: Count, out_of_sight: list[KnownCard]) -> Count:
    """Count the `LATE` cards, unless the counted ones have been cleared away: these may then be the next round's."""
    count = count.without_cards(lambda card: card.group in (LeftOut.LATE, LeftOut.EARLIER) and is_gone(card))
    for card in count.cards_in(LeftOut.LATE):
        count = count.with_cards_changed([card], maybe_twice=_may_be_counted_already(card, out_of_sight))
    if is_cleared_away(count):
        return count
    scanned_part = count.watching
    count = count.with_cards_changed(count.cards_in(LeftOut.LATE), group=scanned_part)
    # Something that was never read and has gone again is worth no points, and is no longer asked about.
    return count.without_cards(lambda card: card.group == scanned_part and card.card is None and is_gone(card))


def _may_be_counted_already(card: Leftover, out_of_sight: list[KnownCard]) -> bool:
    if not (card.card and card.spot):
        return False
    for other, old in out_of_sight:
        may_be_misread = are_similar(card.card, other.card) and old.distance(card.spot) <= SAME_PLACE_STRICT
        if card.card == other.card or may_be_misread:
            return True
    return False
