"""What a look at the pile means, given what the hands did since the last one."""

from dataclasses import replace

from ...geometry import overlap
from .. import thresholds as limit
from ..observation import Observation, ObservedCard, PileReading
from ..sighting import Move
from .landing import once_believed
from .pile import Pile, is_same
from .state import Outcome, TableState
from .twins_and_take_backs import older_face, same_face


def looked_at(table: TableState, pile: Pile, seen: Observation, look: PileReading) -> Outcome:
    card = _top_card(table, pile, look)
    if card is None and seen.stir.covered < limit.LIKELY and table.missing_since is None:
        table = replace(table, missing_since=table.t)
    if card is None or card.under_card > limit.LIKELY:
        return table.unread(seen.stir), []
    if table.turning and card.name != pile.top.name:
        return _turning(table, pile, seen, look, card)
    if not card.neighbours and card.plain and table.begins_a_round(card):
        return once_believed(table, pile, seen, card, Move.START)
    if table.beside and table.beside.name == card.name != pile.top.name:
        return once_believed(table, pile, seen, card, Move.PLAY)
    if card.name == pile.top.name or is_same(pile.top, card, limit.UNMOVED):
        return same_face(table, pile, seen, look, card)
    beneath = len(pile.layers) > 1 and pile.layers[-2].name == card.name
    if depth := 1 if beneath else pile.depth_of(card):
        return older_face(table, pile, seen, look, card, depth)
    if card.neighbours and card.sure:  # the pile has not gone, even if this card has yet to be believed
        table = replace(table, missing_since=None)
    return once_believed(table, pile, seen, card, Move.PLAY)


def _turning(table: TableState, pile: Pile, seen: Observation, look: PileReading, card: ObservedCard) -> Outcome:
    """While a pile is gathered up any of its cards may show. Some families do not turn it, and play straight on."""
    visit = table.visit
    if card.name in (table.faces or ()):
        laid = visit.taken < limit.SOMETHING and visit.gained >= limit.ONE_CARD and not visit.several and card.heaped
        return once_believed(table, pile, seen, card, Move.PLAY if laid else Move.TURN_UP)
    if len(pile.layers) > 1 and is_same(pile.layers[-2], card, limit.SAME_POSE):
        return older_face(table, pile, seen, look, card, 1)
    return table, []


def _top_card(table: TableState, pile: Pile, look: PileReading) -> ObservedCard | None:
    """While the old top card lies free, another is only on the pile if it came there, and is not in someone's fan."""
    cards = [card for card in look.cards if card.confidence >= limit.LEAST_CONFIDENCE or pile.depth_of(card) == 0]
    if table.visit.gained < limit.LEAST_REACH and any(pile.depth_of(card) in (0, 1) for card in cards):
        names = {layer.name for layer in pile.layers}  # an old card at the edge may have been dragged
        cards = [card for card in cards if card.name not in names or pile.depth_of(card) is not None]
    old = [card for card in cards if pile.depth_of(card) == 0 and card.under_card < limit.LIKELY]
    if old:
        cards = old + [card for card in cards if card.under_hand < limit.LIKELY and not table.knows(card)]
    if table.beside:  # the next card may be played on the one that missed
        on_it = [card for card in cards if overlap(table.beside.quad, card.quad) > limit.COVERS and card not in old]
        if top := next((card for card in on_it if card.name != table.beside.name), None):
            return top
    return pile.top_among(cards)
