"""Adding the cards of a photo to a count.

A photo of the table shows more than the leftovers. Cards that lie in a heap are the discard pile, and cards that
someone holds are not being shown, unless the photo has no others. Both are kept as left out, so that the family can
count them after all.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from .count import Count, Holder, LeftOut
from .duplicates import MIN_SHARED_FRACTION
from .scans import PileCards


@dataclass(frozen=True, slots=True)
class PhotographedCard:
    card: str | None  # its name, or None if it could not be read
    sure: bool = True
    on_pile: bool = False
    held: bool = False


def apply_photo(count: Count, holder: Holder, cards: Sequence[PhotographedCard], pile: PileCards) -> Count:
    """Return the count with a new part that holds the leftovers in one photo."""
    count = count.without_cards(
        lambda card: not card.spot and card.group in (LeftOut.PILE, LeftOut.THROWN, LeftOut.HELD)
    )
    beside_pile = [card for card in cards if not card.on_pile]
    leftovers = [card for card in beside_pile if not card.held] or beside_pile
    stay_removed = _removed_from_an_earlier_picture(count, leftovers)

    count, part = count.with_photo_part(holder)
    for card in cards:
        if card in leftovers and stay_removed[card.card]:
            stay_removed[card.card] -= 1
        elif card in leftovers:
            count = count.with_card(part.id, card.card, sure=card.sure)
        elif card.card:
            count = count.with_card(_reason_to_leave_out(card, pile), card.card, sure=card.sure)
    return count.without_empty_parts()


def _reason_to_leave_out(card: PhotographedCard, pile: PileCards) -> LeftOut:
    if not card.on_pile:
        return LeftOut.HELD
    was_not_played = card.sure and card.card not in pile.played and not pile.lower_cards_unknown
    return LeftOut.THROWN if was_not_played else LeftOut.PILE


def _removed_from_an_earlier_picture(count: Count, cards: Sequence[PhotographedCard]) -> Counter[str | None]:
    """If these cards have been read before, return the names of those that the family took out of the count."""
    names = Counter(card.card for card in cards)
    counted = Counter(card.card for card in count.cards if card.is_in_a_part)
    removed = Counter(card.card for card in count.cards_in(LeftOut.REMOVED))
    is_a_retake = (names & (counted + removed)).total() >= MIN_SHARED_FRACTION * len(cards)
    return (names - counted) & removed if is_a_retake else Counter()
