"""A top card that the pile already holds: the same card again, an older one uncovered, or one like it that has landed.

The hands tell these apart, and so does the corner of the old top card, if that still sticks out.
"""

from dataclasses import replace

from ...geometry import contains, distance, scaled
from ...reading.labels import index_of
from .. import thresholds as limit
from ..observation import Observation, ObservedCard, PileReading, TimedCard
from ..sighting import Move, Sighting
from .hand_activity import HandActivity
from .landing import once_believed
from .pile import Pile, apart
from .state import Outcome, TableState


def _top_sticks_out(pile: Pile, look: PileReading, card: ObservedCard) -> bool:
    def lengths(corner: ObservedCard, other: ObservedCard) -> float:
        return (
            distance(corner.index_at, min(other.indices_at, key=lambda at: distance(at, corner.index_at))) / pile.length
        )

    name = index_of(pile.top.name)
    # An older card of that name may lie where it did, or have been moved along with the top one.
    alike = [layer for layer in (*pile.layers[:-1], *pile.moved_to(card).layers[:-1]) if index_of(layer.name) == name]
    return any(
        corner.name == name
        and corner.confidence >= limit.LEAST_CONFIDENCE
        and not contains(card.quad, corner.index_at)
        and lengths(corner, pile.top) < min([limit.DRAGGED, *(lengths(corner, layer) for layer in alike)])
        for corner in look.corners
    )


def _a_twin_came(visit: HandActivity, pile: Pile, card: ObservedCard) -> bool:
    """Judge by the hands, since no corner of the old top card shows."""
    moved = apart(pile.top, card)
    if moved < limit.UNMOVED:  # a twin may lie exactly on it, but then nothing less than a whole card must have come
        return visit.arms == 1 and visit.gained >= limit.WHOLE_CARD and not visit.taken
    if not (visit.touches or moved > limit.SHIFTED or any(one.ended for one in visit.reaches)):
        return False  # a card may be on its way, and the camera shaking
    pushed_in = max(pile.lengths_to(pile.top) - max(pile.lengths_to(card), limit.OFF_CENTRE), 0)
    should_show = not all(contains(scaled(card.quad, limit.HIDES_A_CORNER), at) for at in pile.top.indices_at)
    if should_show or (pile.top.neighbours > 1 and not card.neighbours):  # or the pile has been squared up
        needed = limit.WHOLE_CARD
    elif moved > 2 * limit.SHIFTED:  # a hand that tidies seldom moves it so far
        needed = limit.LEAST_REACH
    else:
        needed = limit.FALLEN_SHORT if visit.arms and visit.touched_s < limit.TIDYING_S else limit.SOMETHING
    too_quick_to_tidy = moved > limit.SHIFTED > pushed_in and visit.touched_s < limit.TIDYING_S
    if too_quick_to_tidy and visit.gained > -limit.ONE_CARD:
        return sum(max(reach.cards, 0) for reach in visit.movements) >= limit.LEAST_FLOW + pushed_in
    return visit.gained >= needed + pushed_in


def _missed(table: TableState, pile: Pile, look: PileReading, top: ObservedCard) -> ObservedCard | None:
    """Return a card that has come to lie beside the pile."""
    near = (card for card in look.cards if card is not top and pile.lengths_to(card) < limit.BESIDE)
    new = (card for card in near if card.plain and pile.depth_of(card) is None and not table.knows(card))
    return next((card for card in new if max(card.under_hand, card.under_card) < limit.LIKELY), None)


def _is_busy(seen: Observation, card: ObservedCard) -> bool:
    return seen.stir.flowing or max(seen.stir.covered, card.under_hand) > limit.LIKELY


def same_face(table: TableState, pile: Pile, seen: Observation, look: PileReading, card: ObservedCard) -> Outcome:
    """The top card is as it was or has been moved, unless one more card has come: then this is its twin."""
    visit, moved = table.visit, apart(pile.top, card)
    if moved < limit.SAME_POSE and visit.gained < limit.FALLEN_SHORT:
        return replace(table.settled(pile.with_top_at(card)), visit=visit.afresh(table.t)), []
    if _is_busy(seen, card) or seen.stir.held > limit.LIKELY:
        return table.looking_in(limit.AGAIN_S if seen.stir.flowing else limit.WAITING_S), []
    if table.missing_s > limit.UNREAD_S:
        return table.settled(pile.moved_to(card)), []
    if not look.close:
        return table.looking_in(0, close=True), []
    missed = _missed(table, pile, look, card) if visit.gained >= limit.LEAST_REACH else None
    just_landed = table.t - table.played_at < limit.SLIDING_S
    came = not (missed or just_landed) and _a_twin_came(visit, pile, card)
    if not visit.uncovered and (came or (moved > limit.SAME_POSE and _top_sticks_out(pile, look, card))):
        return once_believed(table, pile, seen, card, Move.PLAY)
    pile = pile.with_top_at(card)
    by_hand = visit.arms or visit.reaches
    return replace(table.settled(replace(pile, laid=pile.top) if by_hand else pile), beside=missed or table.beside), []


def older_face(
    table: TableState, pile: Pile, seen: Observation, look: PileReading, card: ObservedCard, depth: int
) -> Outcome:
    """The top card was taken back, unless it is only held aside, or this is a new card like the older one."""
    visit, buried = table.visit, pile.is_buried(depth)
    if not (visit.uncovered and apart(visit.uncovered.card, card) < limit.SAME_POSE):
        unmoved = apart(pile.layers[-1 - depth], card) < limit.SAME_POSE
        # One reach can lift several, and a buried card that shows just where it lay has had all of them lifted.
        needed = min(depth - 1 + limit.LEAST_REACH, limit.ONE_CARD if unmoved and buried else depth)
        seen_to_go = visit.taken >= needed and visit.gained < limit.SOMETHING
        if unmoved and not buried and not seen_to_go and (depth > 1 or look.unread or visit.gained >= limit.SOMETHING):
            return table.unread(seen.stir), []  # it lay free at the pile's edge, and the top card does not read
        if seen.stir.flowing and not seen_to_go:
            return table.looking_in(limit.AGAIN_S), []  # the top card may be on its way out
        near = apart(pile.layers[-1 - depth], card) < limit.DRAGGED
        came = sum(reach.cards for reach in visit.movements) >= (limit.ONE_CARD if unmoved else limit.SOMETHING)
        if came or not (seen_to_go or (near and depth == 1)) or (buried and _top_sticks_out(pile, look, card)):
            return once_believed(table, pile, seen, card, Move.PLAY)
    if card.under_hand > (limit.UNTOUCHED if seen.stir.covered > limit.LIKELY else limit.LIKELY):
        return table.looking_in(limit.WAITING_S), []
    return _lifted(table, pile, seen, look, card, depth) if look.close else (table.looking_in(0, close=True), [])


def _lifted(
    table: TableState, pile: Pile, seen: Observation, look: PileReading, card: ObservedCard, depth: int
) -> Outcome:
    """A lifted card that stays in view may be put back, after a peek or a reshuffle."""
    visit = table.visit
    since = visit.uncovered.t if visit.uncovered else table.t
    in_view = seen.stir.held > limit.LIKELY or any(
        other.name == pile.top.name for other in (*look.cards, *look.corners)
    )
    wait_s = limit.SET_ASIDE_S if in_view else 0 if visit.taken >= limit.ONE_CARD else limit.UNHERALDED_S
    returning = any(reach.cards > 0 and since < reach.since for reach in visit.reaches)
    if table.t - since < (2 * limit.SET_ASIDE_S if returning and seen.stir.covered > limit.LIKELY else wait_s):
        again_s = limit.AGAIN_S if table.t - since < limit.WAITING_S else limit.WAITING_S
        return replace(table, visit=replace(visit, uncovered=TimedCard(since, card))).looking_in(
            again_s, close=True
        ), []
    sightings = []
    for _ in range(depth):
        sightings.append(Sighting(table.t, Move.TAKE_BACK, pile.top, visit.bearing(table.t, -1)))
        pile = pile.without_top()
    return table.settled(pile.with_top_at(card)), sightings
