"""What happens between rounds: sweeping up, the deal, and the first card."""

from collections.abc import Sequence

import numpy as np

from . import turns
from .game import PlayMove, RoundScript
from .holding import HiddenHand
from .layout import upright_for
from .reach import FLAT
from .table import DRAW_PILE_CARDS, FamilyTable
from .timeline import FACE_DOWN, CardPiece, Placement

FLICK_S = 0.13  # the time for the dealer's hand to go out with a card, or to come back


def lay_draw_pile(table: FamilyTable) -> None:
    """Let the draw pile lie there already."""
    table.draw_pile = [CardPiece(at) for at in table.draw_pile_places()]
    for card in table.draw_pile:
        table.timeline.lay(card, table.t)


def lay_old_pile(table: FamilyTable, first: str, plays: Sequence[PlayMove]) -> None:
    """Let a discard pile lie there already, as when watching begins in the middle of a round."""
    for name in (first, *(move.card for move in plays)):
        table.pile.append(CardPiece(table.place_on_pile(), name))
        table.timeline.lay(table.pile[-1], 0)
    last = plays[-1]
    table.record("play", 0, 0, card=last.card, seat=last.seat, legal=True, twin=False, style="heap", brief=True)


def deal(table: FamilyTable, script: RoundScript, *, in_view: bool) -> None:
    """Deal in the picture or outside it, and put the rest of the pack down as the draw pile."""
    pack = table.reach(script.dealer, other_arm=True)
    pack.bring([None] * DRAW_PILE_CARDS, FACE_DOWN)
    if in_view:
        table.record("deal", table.t, seat=script.dealer)
        held_at = table.view.edge(pack.bearing, -70)
        held = Placement(0, 0, upright_for(pack.bearing), 30, FACE_DOWN).moved_to(held_at)
        pack.carry_stack(held)
        table.t = pack.t
        _pick_up_heaps(table, _deal_heaps(table, script, held))
        pack.t = table.t
    pack.carry(table.draw_pile_places())
    table.draw_pile = pack.let_go()
    pack.stay(0.2)
    pack.leave()
    table.t = pack.t


def _deal_heaps(table: FamilyTable, script: RoundScript, pack: Placement) -> dict[int, list[CardPiece]]:
    heaps: dict[int, list[CardPiece]] = {seat: [] for seat in table.clockwise_from(script.dealer)}
    reach = table.reach(script.dealer, other_arm=False)
    reach.move(pack.point, pack.height)
    for _ in script.dealt[0]:
        for seat, heap in heaps.items():
            middle = Placement(0, 0, upright_for(table.seats[seat]), roll=FACE_DOWN).moved_to(table.before(seat, 200))
            to = table.near(middle, 9, 25)
            heap.append(CardPiece(pack))
            reach.take(heap[-1:])
            reach.move(pack.point + 0.35 * (to.point - pack.point), pack.height, FLICK_S)
            reach.throw(to, 0.22)
            reach.move(pack.point, pack.height, FLICK_S)
    reach.leave()
    table.t = reach.t
    return heaps


def _pick_up_heaps(table: FamilyTable, heaps: dict[int, list[CardPiece]]) -> None:
    all_gone_at = table.t
    for seat, heap in heaps.items():
        reach = table.reach(seat, other_arm=False)
        reach.move(heap[-1].at(np.inf).point)
        reach.take(heap)
        reach.carry_stack(heap[-1].at(np.inf), seconds=0.25)
        all_gone_at = max(all_gone_at, reach.leave())
        table.wait(0, 0.4)
    table.t = all_gone_at


def start(table: FamilyTable, hands: Sequence[HiddenHand], script: RoundScript) -> None:
    """Let everyone take up their cards, and the dealer turn up the first card."""
    for hand, names in zip(hands, script.dealt, strict=True):
        hand.pick_up(names)
    table.wait(1.2, 2)
    reach = turns.take_from_draw_pile(table, script.dealer, [script.first])
    turns.turn_up_onto(reach, table.place_on_pile())
    landed_at = reach.t
    table.pile = reach.let_go()
    reach.stay(0.08)
    table.record("start", landed_at, reach.leave(), card=script.first, seat=script.dealer)
    table.t = reach.t


def sweep(table: FamilyTable, next_dealer: int) -> None:
    """Push all the cards onto the discard pile, and let the next dealer take them away with the draw pile."""
    middle = Placement(0, 0).moved_to(table.pile_centre)
    table.record("gather", table.t + 0.4)
    all_pushed_at = table.t
    for cards in table.laid_out:
        point = cards[-1].at(table.t).point
        reach = table.reach(min(table.order, key=lambda seat: float(np.linalg.norm(table.before(seat, 250) - point))))
        reach.move(point, spread=FLAT)
        reach.take(cards)
        pushed = [table.near(card.at(reach.t).moved_to(middle.point), 18, 25) for card in cards]
        reach.carry(pushed, seconds=0.6, spread=FLAT)
        table.pile += reach.let_go()
        all_pushed_at = max(all_pushed_at, reach.leave())
        table.wait(0.1, 0.5)

    table.t = all_pushed_at
    reach = table.reach(next_dealer)
    reach.move(middle.point, spread=FLAT)
    reach.take([*table.draw_pile, *table.pile])
    reach.carry([table.near(middle._replace(roll=card.at(reach.t).roll), 2, 4) for card in reach.cards], seconds=0.7)
    reach.leave()
    table.t = reach.t
    table.pile, table.draw_pile, table.laid_out = [], [], []
