"""What one more scan of the table does to a count.

A card is known by where it lies, so it is counted once however it is renamed, covered, nudged or scanned again. The
camera only ever adds: a card that has gone from view stays counted until the family removes it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from .count import ASKED_ABOUT, MAX_CARDS, Count, LeftOut, Leftover
from .spots import Spot

# In card lengths. The corners of a tight fan are 0.15 apart.
SAME_PLACE = 0.25  # for a card that reads the same
SAME_PLACE_IN_DOUBT = 0.12  # for one that reads otherwise
NUDGE = 0.6  # a card that has slid no further still lies over its old place
AWAY_SCANS = 3  # a passing arm hides a card for fewer
MOVED_TOGETHER = 0.8  # of a group, if none of it has stayed where it was
NO_COINCIDENCE = 4  # cards; two hands may well share fewer
SHOWING_THEIR_FACES = 3  # of the pile's cards, the top few at most

Pairs = dict[int, Spot]  # by the id of the card that each is taken for
Seen = tuple[Leftover, Spot]  # a card, and where it last lay


@dataclass(frozen=True, slots=True)
class PileCards:
    """The round's discard pile by name, from the top down."""

    played: tuple[str, ...] = ()
    thrown: tuple[str, ...] = ()  # seen to land after the last card
    counted: tuple[str, ...] = ()  # leftovers that have gone from view, perhaps onto it

    def left_out_as(self, spot: Spot) -> LeftOut:
        played = self.played[:SHOWING_THEIR_FACES] if spot.whole else self.played
        strange = spot.card in self.thrown or (spot.card not in played and (spot.sure or spot.whole))
        return LeftOut.THROWN if strange and spot.card not in self.counted else LeftOut.PILE


def _paired(
    known: Iterable[Seen], spots: Sequence[Spot], taken: Pairs, fit: Callable[[Leftover, Spot, Spot], bool]
) -> Pairs:
    """Return more pairs of a card and a spot that fit, nearest first."""
    free = [spot for spot in spots if spot not in taken.values()]
    fitting = [
        (was.distance(spot), card.id, spot)
        for card, was in known if card.id not in taken
        for spot in free if fit(card, was, spot)
    ]  # fmt: skip
    pairs: Pairs = {}
    for _, id_, spot in sorted(fitting, key=lambda pair: pair[:2]):
        if id_ not in pairs and spot not in pairs.values():
            pairs[id_] = spot
    return pairs


def _same_name(card: Leftover, was: Spot, spot: Spot) -> bool:
    return spot.card in (was.card, card.card)


def _lies_still(card: Leftover, was: Spot, spot: Spot) -> bool:
    return _same_name(card, was, spot) and was.distance(spot) <= SAME_PLACE


def _has_moved(card: Leftover, was: Spot, spot: Spot) -> bool:
    leaves_the_pile = card.group is LeftOut.PILE and not spot.on_pile and card.missed >= AWAY_SCANS
    may_move = card.group is not LeftOut.EARLIER and not leaves_the_pile
    return may_move and spot.card is not None and _same_name(card, was, spot)


def _resemble(a: str | None, b: str | None) -> bool:
    """A wrong reading is seldom wrong in both its colour and its symbol."""
    return bool(a and b and set(a.split("-")) & set(b.split("-")))


def _reads_otherwise(card: Leftover, was: Spot, spot: Spot) -> bool:
    """Two sure readings that differ are two cards, one laid squarely on the other."""
    if card.missed >= AWAY_SCANS and not card.told:
        return False
    if was.card is None or spot.card is None:
        return was.distance(spot) <= SAME_PLACE
    was_misread = (not was.sure or was.card != card.card) and _resemble(was.card, spot.card)
    return was.distance(spot) <= SAME_PLACE_IN_DOUBT and (was_misread or not spot.sure)


def _was_moved_to_be_read(card: Leftover, was: Spot, spot: Spot) -> bool:
    just_gone = card.missed < AWAY_SCANS and was.on_pile == spot.on_pile
    return just_gone and not card.sure and _resemble(card.card, spot.card)


def _really_moved(known: list[Seen], still: Pairs, moved: Pairs) -> Pairs:
    """A card that turns up elsewhere may be the twin of one that was cleared away. The others of its group tell."""

    def believed(card: Leftover, was: Spot) -> bool:
        group = [other for other, _ in known if other.group == card.group]
        staying = [other for other in group if other.id in still]
        found = len(staying) + sum(other.id in moved for other in group)
        just_now = card.missed < AWAY_SCANS
        if card.group in ASKED_ABOUT or (just_now and was.distance(moved[card.id]) <= NUDGE):
            return True
        if len(staying) > 1 or any(other.missed < AWAY_SCANS for other in staying):
            return True
        return found >= MOVED_TOGETHER * len(group) and (just_now or len(group) >= NO_COINCIDENCE)

    return {card.id: moved[card.id] for card, was in known if card.id in moved and believed(card, was)}


def _recognised(known: list[Seen], spots: Sequence[Spot]) -> tuple[Pairs, set[int]]:
    """Return the known cards that are in view, and the ids of those that lie under later ones."""
    pairs = _paired(known, spots, {}, _lies_still)
    moved = _paired(known, spots, pairs, _has_moved)
    new = [spot for spot in spots if spot not in (*pairs.values(), *moved.values())]
    covered = set()
    for card, was in known:
        later = [pairs[other.id] for other, _ in known if other.id in pairs and other.since > card.since]
        nudged = card.id in moved and was.distance(moved[card.id]) <= NUDGE
        hidden = card.id not in pairs and card.missed < AWAY_SCANS and not nudged
        if hidden and any(spot.covers(was) for spot in (*new, *later)):
            covered.add(card.id)
    moved = {id_: spot for id_, spot in moved.items() if id_ not in covered}
    pairs |= _really_moved(known, pairs, moved)
    pairs |= _paired(known, spots, pairs, _reads_otherwise)
    pairs |= _paired([seen for seen in known if seen[0].id not in covered], spots, pairs, _was_moved_to_be_read)
    return pairs, covered - set(pairs)


def _seen_at(card: Leftover, spot: Spot, scan: int) -> Leftover:
    assert card.spot
    if card.spot.sure and not spot.sure and not _same_name(card, card.spot, spot):
        return replace(card, missed=0)  # it may be another card landing on this one, so the sure reading stands
    since = card.since if card.spot.distance(spot) <= SAME_PLACE else scan
    better = spot.card is not None and not card.told and (spot.sure or not card.sure)
    card = replace(card, card=spot.card, sure=spot.sure) if better else card
    taken_off_the_pile = card.group is LeftOut.THROWN and card.spot and card.spot.on_pile and not spot.on_pile
    group = LeftOut.LATE if taken_off_the_pile and since == scan else card.group
    return replace(card, group=group, spot=spot, since=since, missed=0)


def _with_new(count: Count, spot: Spot, pile: PileCards) -> Count:
    if len(count.cards) >= MAX_CARDS or (spot.on_pile and spot.card is None):
        return count
    group = pile.left_out_as(spot) if spot.on_pile else LeftOut.LATE
    return count.with_card(group, spot.card, sure=spot.sure, spot=spot, since=count.scans)


def is_cleared_away(count: Count) -> bool:
    """Whether most of the cards that the camera is adding to have left the table."""
    cards = count.cards_in(count.watching) if count.watching else []
    return 2 * sum(card.missed > 0 for card in cards) > len(cards)


def _may_be_one_of(card: Leftover, out_of_sight: list[Seen]) -> bool:
    return any(
        card.card == other.card or (_resemble(card.card, other.card) and was.distance(card.spot) <= SAME_PLACE_IN_DOUBT)
        for other, was in out_of_sight
        if card.card and card.spot
    )


def _with_latecomers(count: Count, out_of_sight: list[Seen]) -> Count:
    """Count the cards beside the pile, unless those counted before have gone: these may be the next round's."""
    count = count.without_cards(
        lambda card: card.group in (LeftOut.LATE, LeftOut.EARLIER) and card.missed >= AWAY_SCANS
    )
    for card in count.cards_in(LeftOut.LATE):
        count = count.with_cards_changed([card], maybe_twice=_may_be_one_of(card, out_of_sight))
    if is_cleared_away(count):
        return count
    count = count.with_cards_changed(count.cards_in(LeftOut.LATE), group=count.watching)
    return count.without_cards(
        lambda card: card.group == count.watching and card.card is None and card.missed >= AWAY_SCANS
    )


def _is_being_swept_up(count: Count, known: list[Seen], pairs: Pairs) -> bool:
    """Whether leftovers and pile are being pushed together, after which nothing in view can be told apart."""

    def is_swept(card: Leftover, was: Spot, spot: Spot) -> bool:
        joins_the_pile = card.group == count.watching and spot.on_pile and not was.on_pile
        return (joins_the_pile or card.group is LeftOut.PILE) and was.distance(spot) > SAME_PLACE

    has_cards = any(card.group == count.watching for card, _ in known)
    return has_cards and any(is_swept(card, was, pairs[card.id]) for card, was in known if card.id in pairs)


def _with_the_pile_known(known: list[Seen], spots: Sequence[Spot]) -> Sequence[Spot]:
    """Cards thrown on the pile can make the camera lose it. It is still where its cards still lie."""
    if any(spot.on_pile for spot in spots):
        return spots
    lying = _paired([(card, was) for card, was in known if was.on_pile], spots, {}, _lies_still).values()
    return [replace(spot, on_pile=any(one.covers(spot) or spot.covers(one) for one in lying)) for spot in spots]


def scanned(count: Count, spots: Sequence[Spot], pile: PileCards) -> Count:
    if count.watching is None:
        return count
    scan, known = count.scans + 1, [(card, card.spot) for card in count.cards if card.spot]
    spots = _with_the_pile_known(known, spots)
    pairs, covered = _recognised(known, spots)
    if _is_being_swept_up(count, known, pairs):
        return count.with_cards_changed((card for card, _ in known), missed=AWAY_SCANS).not_watching()

    def updated(card: Leftover) -> Leftover:
        if card.id in pairs:
            return _seen_at(card, pairs[card.id], scan)
        return replace(card, missed=card.missed + 1) if card.spot and card.id not in covered else card

    hidden = [(card, was) for card, was in known if card.id not in pairs and isinstance(card.group, int)]
    pile = replace(pile, counted=tuple(str(card.card) for card, _ in hidden))
    glimpsed, new = count.glimpsed, [spot for spot in spots if spot not in pairs.values()]
    count = replace(count, scans=scan, cards=tuple(map(updated, count.cards)), glimpsed=tuple(new))
    for spot in new:  # a card that is still in someone's hand is not in one place twice running
        if any(spot.card == before.card and spot.distance(before) <= SAME_PLACE_IN_DOUBT for before in glimpsed):
            count = _with_new(count, spot, pile)
    return _with_latecomers(count, hidden)


def beside_what_is_left_of(count: Count, earlier: Count) -> Count:
    """Return a new count that knows the last round's leftovers, for as long as nobody moves them."""
    for card in earlier.cards:
        if card.spot and not card.missed and card.group is not LeftOut.PILE:
            count = count.with_card(LeftOut.EARLIER, card.spot.card, spot=card.spot, missed=1)
    return count
