"""Matching the spots of a new scan to the cards that a count knows already.

A card has to be counted once, however it is nudged, covered or misread. But a deck also has twins, which are two cards
with the same face, and both of those must be counted. So cards are matched in four passes, from the strongest evidence
to the weakest, and each pass takes only what the earlier ones left:

1. The same name in the same place.
2. The same name in another place, or after an absence, if the other cards of its hand show that it is not a twin.
3. The same place with another name, if one of the two readings is in doubt.
4. A similar name in another place, if the card was unsure and so was probably moved to be read better.

A spot that matches nothing may be a new card.
"""

from collections.abc import Callable, Iterable, Sequence

from .count import ASKED_ABOUT, LeftOut, Leftover
from .spots import Spot

# Distances are in card lengths. For scale, the corner indices of a tight fan are 0.15 apart.
SAME_PLACE = 0.25  # for two readings that agree
SAME_PLACE_STRICT = 0.12  # for when the next card of a fan must not be taken for this one
SAME_HAND = 1.0  # between neighbours in a fan or a row
MAX_NUDGE = 0.6  # a card that has slid no further than this still overlaps its old place

MIN_MOVED_FRACTION = 0.8  # how much of a hand must be found again for it to have been moved as a whole

KnownCard = tuple[Leftover, Spot]  # a card of the count, and the spot where it was last seen
Matches = dict[int, Spot]  # spots of the new scan, by the id of the card that each is taken for
MatchRule = Callable[[Leftover, Spot, Spot], bool]  # given a card, its old spot and a new spot


def match_spots(known: list[KnownCard], spots: Sequence[Spot]) -> tuple[Matches, set[int]]:
    """Return where the known cards lie now, and the ids of those that are out of sight under newer cards."""
    unmoved = match_unmoved(known, spots)
    replaced = _find_replaced_hands(known, spots, unmoved)
    known = [(card, old) for card, old in known if card.id not in replaced]
    unmoved = {card_id: spot for card_id, spot in unmoved.items() if card_id not in replaced}
    maybe_moved = _match_nearest(known, spots, unmoved, _may_have_moved)
    covered = _find_covered(known, spots, unmoved, maybe_moved)
    maybe_moved = {card_id: spot for card_id, spot in maybe_moved.items() if card_id not in covered}

    matches = unmoved | _confirm_moves(known, spots, unmoved, maybe_moved)
    matches |= _match_nearest(known, spots, matches, _is_read_differently)
    uncovered = [(card, old) for card, old in known if card.id not in covered]
    matches |= _match_nearest(uncovered, spots, matches, _was_moved_to_be_read)
    return matches, covered - set(matches)


def match_unmoved(known: Iterable[KnownCard], spots: Sequence[Spot]) -> Matches:
    """Return the matches of the first pass alone."""
    return _match_nearest(known, spots, {}, _is_unmoved)


def is_gone(card: Leftover) -> bool:
    """Return whether a card has left the table. An arm that only passes over it does not take it out of a scan."""
    return card.missed > 0


def left_together(card: Leftover, cards: Iterable[Leftover]) -> list[Leftover]:
    """Return this card and the others that went from view in the same scan, as a hand does when it is picked up."""
    return [other for other in cards if other.missed == card.missed and other.is_in_a_part == card.is_in_a_part]


def is_most_of_a_hand(found_again: int, cards_in_hand: int) -> bool:
    """Return whether so many of a hand's faces are too many for another hand to have by chance."""
    return found_again > 1 and found_again >= MIN_MOVED_FRACTION * cards_in_hand


def has_same_name(card: Leftover, old: Spot, new: Spot) -> bool:
    """Return whether a new spot reads as the card did last time, or as the card is named now."""
    return new.card in (old.card, card.card)


def are_similar(name: str | None, other: str | None) -> bool:
    """Return whether two names share a colour or a symbol. A wrong reading is seldom wrong in both."""
    if not (name and other):
        return False
    return bool(set(name.split("-")) & set(other.split("-")))


def _match_nearest(known: Iterable[KnownCard], spots: Sequence[Spot], taken: Matches, rule: MatchRule) -> Matches:
    """Return new matches that the rule allows among the cards and spots that are not taken, pairing nearest first."""
    free_cards = [(card, old) for card, old in known if card.id not in taken]
    free_spots = [spot for spot in spots if spot not in taken.values()]
    candidates = [
        (old.distance(new), card.id, new) for card, old in free_cards for new in free_spots if rule(card, old, new)
    ]
    candidates.sort(key=lambda candidate: candidate[:2])  # spots themselves have no order
    matches: Matches = {}
    for _, card_id, spot in candidates:
        if card_id not in matches and spot not in matches.values():
            matches[card_id] = spot
    return matches


# The rules of the four passes


def _is_unmoved(card: Leftover, old: Spot, new: Spot) -> bool:
    may_be_a_twin = card.is_in_a_part and is_gone(card)  # the next hand is often laid where the last one lay
    return not may_be_a_twin and has_same_name(card, old, new) and old.distance(new) <= SAME_PLACE


def _may_have_moved(card: Leftover, old: Spot, new: Spot) -> bool:
    if card.group is LeftOut.EARLIER:  # once the last round's leftovers are moved, they may be anybody's
        return False
    is_twin_of_buried_card = card.group is LeftOut.PILE and is_gone(card) and not new.on_pile
    return not is_twin_of_buried_card and new.card is not None and has_same_name(card, old, new)


def _is_read_differently(card: Leftover, old: Spot, new: Spot) -> bool:
    if is_gone(card) and not card.named_by_family:
        return False
    if old.card is None or new.card is None:
        return old.distance(new) <= SAME_PLACE
    if old.whole and not new.whole and are_similar(old.card, new.card):  # a card that lay on it would show whole
        return old.distance(new) <= SAME_PLACE_STRICT
    # Two sure readings that differ are two cards, one laid squarely on the other.
    old_is_doubtful = not old.sure or old.card != card.card
    old_was_misread = old_is_doubtful and are_similar(old.card, new.card)
    return old.distance(new) <= SAME_PLACE_STRICT and (old_was_misread or not new.sure)


def _was_moved_to_be_read(card: Leftover, old: Spot, new: Spot) -> bool:
    if card.sure or is_gone(card):
        return False
    return old.on_pile == new.on_pile and are_similar(card.card, new.card)


# Telling a card that has moved from its twin


def _find_replaced_hands(known: list[KnownCard], spots: Sequence[Spot], unmoved: Matches) -> set[int]:
    """Return the ids of the cards of any hand that has given way to another since the last scan.

    Of such a hand just one face still shows, among new ones. That is a twin, or else the count asks whether it is.
    """
    in_view = [(card, old) for card, old in known if card.is_in_a_part and not is_gone(card) and old.hand]
    new_spots = [spot for spot in spots if spot not in unmoved.values()]
    replaced: set[int] = set()
    for card, old in in_view:
        hand = [other for other, its_spot in in_view if its_spot.hand == old.hand]
        others = [other for other in hand if other is not card]
        others_show = any(other.id in unmoved or other.card in (spot.card for spot in new_spots) for other in others)
        is_among_new_cards = card.id in unmoved and any(spot.hand == unmoved[card.id].hand for spot in new_spots)
        if len(others) > 1 and is_among_new_cards and not others_show:
            replaced.update(other.id for other in hand)
    return replaced


def _was_nudged(card: Leftover, old: Spot, maybe_moved: Matches) -> bool:
    return card.id in maybe_moved and old.distance(maybe_moved[card.id]) <= MAX_NUDGE


def _find_covered(known: list[KnownCard], spots: Sequence[Spot], unmoved: Matches, maybe_moved: Matches) -> set[int]:
    """Return the ids of the cards that have just vanished from a place where a newer card lies."""
    matched_spots = (*unmoved.values(), *maybe_moved.values())
    new_spots = [spot for spot in spots if spot not in matched_spots]
    covered = set()
    for card, old in known:
        if card.id in unmoved or is_gone(card) or _was_nudged(card, old, maybe_moved):
            continue
        laid_later = [
            unmoved[other.id] for other, _ in known if other.id in unmoved and other.lying_since > card.lying_since
        ]
        if any(spot.covers(old) for spot in (*new_spots, *laid_later)):
            covered.add(card.id)
    return covered


def _confirm_moves(known: list[KnownCard], spots: Sequence[Spot], unmoved: Matches, maybe_moved: Matches) -> Matches:
    """Return the moves that are believed. A card that turns up again may be the twin of one that was taken away."""
    not_in_place = [card for card, _ in known if card.id not in unmoved]
    others_stayed = any(card.id in unmoved and card.is_in_a_part and not card.maybe_twice for card, _ in known)
    strangers = [spot for spot in spots if spot not in (*unmoved.values(), *maybe_moved.values()) and not spot.on_pile]

    confirmed: Matches = {}
    for card, old in known:
        if card.id not in maybe_moved:
            continue
        hand = left_together(card, not_in_place)
        found_again = sum(other.id in maybe_moved for other in hand)
        new = maybe_moved[card.id]
        is_among_strangers = any(new.distance(stranger) < SAME_HAND for stranger in strangers)
        was_only_hidden = old.distance(new) <= SAME_PLACE and not is_among_strangers
        was_shifted = not is_gone(card) and (len(hand) == 1 or _was_nudged(card, old, maybe_moved))
        came_back_alone = not strangers and (others_stayed or found_again > 1)
        came_back = was_only_hidden or came_back_alone or is_most_of_a_hand(found_again, len(hand))
        if card.group in ASKED_ABOUT or was_shifted or came_back:
            confirmed[card.id] = new
    return confirmed
