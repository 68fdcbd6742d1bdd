"""What cards away from the pile are: the pile itself, a first card, somebody's open cards, or leftovers."""

from collections.abc import Iterable
from dataclasses import replace

from ...geometry import distance, overlap
from .. import thresholds as limit
from ..observation import ObservedCard, TableScan
from ..sighting import Doubt, Move, Sighting
from .landing import started, turned_up
from .pile import Pile, is_same
from .state import LOOSE_KEPT, LooseCard, Outcome, Phase, PhaseEvent, TableState


def surveyed(table: TableState, survey: TableScan) -> Outcome:
    if survey.first:
        return _taken_stock(table, survey)
    pile, known = table.pile, table.loose
    if pile and table.turning:
        return _put_down_elsewhere(table, pile, survey)
    in_place = pile if pile and table.missing_s < limit.UNREAD_S else None
    cards = [card for card in survey.cards if card.plain and not (in_place and in_place.could_hold(card))]
    new = [card for card in cards if not any(_is_still(old.card, card) for old in known)]
    gone = [
        old
        for old in known
        if survey.part.holds(old.card.middle) and not any(_is_still(old.card, one) for one in cards)
    ]
    table = replace(table, loose=tuple(old for old in known if old not in gone)[-LOOSE_KEPT:])
    if pile and table.missing_since is not None:
        # An open card that an arm hid for a while is new again, and may be the like of the top one.
        strange = (card for card in new if not any(_is_still(old, card) for old in table.open_hands))
        moved = next((card for card in strange if card.name == pile.top.name), None)
        if moved and not table.begins_a_round(moved):
            return table.settled(pile.moved_to(moved)), []
    shifted = {old.card.name: old.since for old in gone}
    came = [card for card in new if card.name not in shifted and card.under_card < limit.LIKELY]
    if len(came) != 1:
        return _strewn(table, [LooseCard(card, shifted.get(card.name, table.t)) for card in new]), []
    if len(new) == 1 and in_place and _missed_the_pile(table, in_place, came[0]):
        return replace(table, beside=came[0]), []
    rest = (LooseCard(card, shifted.get(card.name, table.t)) for card in new if card is not came[0])
    return _one_came(replace(table, loose=(*table.loose, *rest)), came[0], known)


def _put_down_elsewhere(table: TableState, pile: Pile, survey: TableScan) -> Outcome:
    """Everyone is turning their cards over, so nothing counts but the pile, which may be put down a little way off."""
    near = [card for card in survey.cards if card.plain and pile.lengths_to(card) < limit.ONE_HAND]
    free = [card for card in near if card.under_card < limit.LIKELY and not pile.could_hold(card)]
    return turned_up(table, min(free, key=pile.lengths_to)) if free and table.missing_since is not None else (table, [])


def _missed_the_pile(table: TableState, pile: Pile, card: ObservedCard) -> bool:
    in_a_row = any(_near(card, old) for old in table.open_hands)
    return table.phase is not Phase.GUESSED and pile.lengths_to(card) < limit.BESIDE and not (card.heaped or in_a_row)


def _is_still(old: ObservedCard, card: ObservedCard) -> bool:
    return is_same(old, card, 3 * limit.SAME_POSE)


def _taken_stock(table: TableState, survey: TableScan) -> Outcome:
    """A heap is the pile wherever it lies. A lone card is taken for it only where a camera would be aimed."""
    cards = [card for card in survey.cards if card.plain]
    table = TableState(
        table.t, loose=tuple(LooseCard(card, table.t) for card in survey.cards), sides=table.sides, backs=table.backs
    )
    aimed_at = survey.part.middle_half
    free = [card for card in cards if card.under_card < limit.LIKELY and all(map(survey.part.holds, card.quad))]
    likely = [card for card in free if card.heaped] or [
        card for card in free if aimed_at.holds(card.middle) and not _is_in_a_row(card, survey.cards)
    ]
    if not likely:
        return table, []
    top = min(likely, key=lambda card: distance(card.middle, aimed_at.middle))
    return _adopted(table, top)


def _is_in_a_row(card: ObservedCard, others: Iterable[ObservedCard]) -> bool:
    return any(
        _near(card, other) and distance(card.middle, other.middle) > limit.OFF_CENTRE * card.length for other in others
    )


def _near(card: ObservedCard, other: ObservedCard) -> bool:
    return card is not other and distance(card.middle, other.middle) < limit.ONE_HAND * card.length


def _adopted(table: TableState, card: ObservedCard) -> Outcome:
    """Take up a pile that is there already, which gives a play and not a start."""
    pile = Pile((card,), whole=False)
    table = _left(table).after(PhaseEvent.FOUND)
    table = replace(table, loose=tuple(one for one in table.loose if not pile.could_hold(one.card)))
    return table.played_on(pile), [Sighting(table.t, Move.PLAY, card, doubt=Doubt.GAP)]


def _left(table: TableState) -> TableState:
    """The pile is about to be another, so what was taken for it is a loose card."""
    if not table.pile or table.missing_since is not None:
        return table
    return replace(table, loose=(*table.loose, LooseCard(table.pile.top, table.played_at)))


def _one_came(table: TableState, card: ObservedCard, known: tuple[LooseCard, ...]) -> Outcome:
    covered = [old for old in known if overlap(old.card.quad, card.quad) > limit.COVERS]
    unproven = not table.pile or len(table.pile.layers) == 1 or table.missing_s > limit.CLEARED_S
    if covered or (card.heaped and unproven):
        landings = 1 + max((old.landings for old in covered), default=0)
        # A card that is laid aside and covered, or thrown on other leftovers, must not displace the pile.
        doubts = (table.phase is Phase.ENDING) + (table.phase is Phase.OPENED and not card.heaped)
        if landings >= (1 + doubts if unproven else limit.RIVAL_PLAYS):
            return _adopted(table, card)
        return replace(table, loose=(*table.loose, LooseCard(card, table.t, landings))), []
    guessed = table.phase is Phase.GUESSED and not any(_near(card, old.card) for old in table.loose)
    if not card.neighbours and (guessed or table.begins_a_round(card)):
        return started(_left(table), card)
    return _strewn(table, [LooseCard(card, table.t)]), []


def _strewn(table: TableState, new: list[LooseCard]) -> TableState:
    """Cards that come to lie in a new place are leftovers."""
    table = replace(table, loose=(*table.loose, *new))
    fresh = [one for one in table.loose if one.since >= table.played_at]
    fresh = [one for one in fresh if not any(_near(one.card, old) for old in table.open_hands)]
    leftovers = any(one in new for one in fresh) and len(fresh) + max(one.card.neighbours for one in fresh) > 1
    return table.after(PhaseEvent.STREWN) if leftovers else table
