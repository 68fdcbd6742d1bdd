"""The ways in which a family shows its leftovers, once someone has gone out.

Every ending but `heaped` lays its cards wholly in the picture, with a corner index of each showing. That is not taken
on trust: `legible` in the truth is worked out from where the cards lie on the timeline.
"""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Array, scaled

from . import spreads
from .game import RoundScript, points
from .holding import HiddenHand, OpenRow
from .layout import NoRoomError, bearing_of, hull, outline, points_around, upright_for
from .reach import FLAT
from .table import FamilyTable
from .timeline import FACE_DOWN, FACE_UP, IN_AIR, CardPiece, Placement

LYING_S = (6.0, 7.0)  # how long each leftover lies there, at the least
CLEARANCE = 1.12  # Leftovers keep outside this multiple of the outline of other cards.
TOUCHING = 0.8  # the same, for a hand that may touch the discard pile
PASSING_HAND_SHARE = 0.5  # of the rounds


class _Showing:
    """Acts out one round's ending. Each public method is one of `kinds.ENDINGS`."""

    def __init__(self, table: FamilyTable, hands: Sequence[HiddenHand], script: RoundScript) -> None:
        self.table = table
        self.rng = table.rng
        self.hands = hands
        self.left = script.left
        self.losers = table.clockwise_from(script.winner)[:-1]
        self.shown_at = table.t  # when the last leftover lies still and clear
        self.leftovers: list[CardPiece] = []
        self.seen_at: dict[CardPiece, float] = {}  # for the leftovers that are gone again before the last is shown

    def places(self) -> None:
        at_once = self.rng.random() < 0.5
        for seat in self.losers:
            self._lay_spread(seat, self.table.before(seat, 250), as_fan=self.rng.random() < 0.6)
            if at_once:
                self.table.wait(0, 0.4)
            else:
                self._wait_for_next()

    def middle(self) -> None:
        table, touching = self.table, self.rng.choice(self.losers)
        for seat in self.losers:
            wanted = table.pile_centre + table.before(seat, 80 if seat == touching else 130)
            self._lay_spread(seat, wanted, as_fan=True, pile=TOUCHING if seat == touching else CLEARANCE)
            self._wait_for_next()

    def singly(self) -> None:
        table = self.table
        for seat in self.losers:
            row = spreads.row(self.rng, len(self.left[seat]), self.rng.uniform(42, 66))
            places = self._find_room(row, table.pile_centre + table.before(seat, 130))
            table.laid_out.append([])
            for name, place in zip(self.left[seat], places, strict=True):
                table.laid_out[-1] += self._put_down(seat, [name], [place])
                self._wait_for_next()

    def batches(self) -> None:
        table = self.table
        spot = table.before(self.rng.choice(self.losers), 200)
        for seat in self.losers:
            cards = self._lay_spread(seat, spot, as_fan=self.rng.random() < 0.6)
            if seat != self.losers[-1]:
                spot = table.outline_of(cards).mean(axis=0)
                self.seen_at |= dict.fromkeys(cards, self.shown_at)
                table.t = self.shown_at + self.rng.uniform(*LYING_S)
                self._put_away(seat)
                table.wait(0.5, 1.5)

    def child(self) -> None:
        for seat in [seat for seat in self.losers if isinstance(self.hands[seat], OpenRow)]:
            self.losers.remove(seat)
            self.leftovers += self.hands[seat].cards
            self.table.laid_out.append(self.hands[seat].cards)
        self.places()

    def heaped(self) -> None:
        table = self.table
        careless = max(self.losers, key=lambda seat: len(self.left[seat]))
        for seat in self.losers:
            if seat == careless:
                self._drop_heap(seat)
            else:
                self._lay_spread(seat, table.before(seat, 220), as_fan=True)
            self._wait_for_next()

    def _drop_heap(self, seat: int) -> None:
        table, names = self.table, self.left[seat]
        heap = [table.near(Placement(0, 0), 7, 18) for _ in names]
        heap[0] = heap[-1]  # So the lowest card is wholly hidden.
        if self.rng.random() < 0.5:
            table.pile += self._put_down(seat, names, spreads.laid_at(heap, table.pile_centre, 0))
        else:
            places = self._find_room(heap, table.pile_centre + table.before(seat, 130))
            table.laid_out.append(self._put_down(seat, names, places))

    def _wait_for_next(self) -> None:
        self.table.t = self.shown_at
        self.table.wait(0.2, 1.1)

    def _find_room(self, spread: Sequence[Placement], wanted: Array, pile: float = CLEARANCE) -> list[Placement]:
        """Return the spread laid as near to the wanted point as it fits, and facing the discard pile."""
        table = self.table
        groups = [scaled(table.outline_of(cards), CLEARANCE) for cards in (table.draw_pile, *table.laid_out)]
        obstacles = [scaled(table.outline_of(table.pile), pile), *groups, *table.prop_outlines]
        for point in points_around(self.rng, wanted):
            angle = upright_for(bearing_of(point - table.pile_centre)) + self.rng.gauss(0, 15)
            places = spreads.laid_at(spread, point, angle)
            if table.view.has_room(hull(places), obstacles):
                return places
        raise NoRoomError(f"{len(spread)} leftovers do not fit in the picture")

    def _lay_spread(self, seat: int, wanted: Array, *, as_fan: bool, pile: float = CLEARANCE) -> list[CardPiece]:
        spread = spreads.legible_spread(self.rng, self.table.deck, self.left[seat], as_fan=as_fan)
        cards = self._put_down(seat, self.left[seat], self._find_room(spread, wanted, pile))
        self.table.laid_out.append(cards)
        return cards

    def _put_down(self, seat: int, names: Sequence[str], places: Sequence[Placement]) -> list[CardPiece]:
        """Put cards down as a stack, and slide them apart to their places. The table's clock stays where it is."""
        reach = self.table.reach(seat)
        self.hands[seat].fetch(reach, names, self.rng.choice((FACE_UP, FACE_DOWN)))
        reach.carry_stack(places[0])
        if len(places) > 1:
            reach.carry(places, seconds=0.3 + 0.06 * len(places), spread=FLAT)
        cards = reach.let_go()
        reach.stay(0.1)
        reach.leave()
        self.shown_at = max(self.shown_at, reach.t)
        self.leftovers += cards
        return cards

    def _put_away(self, seat: int) -> None:
        """Gather up the cards that were laid last. Then take them away, or put them aside face down."""
        table = self.table
        cards = table.laid_out[-1]
        aside = self._find_room([Placement(0, 0, roll=FACE_DOWN)], table.view.edge(table.seats[seat], -60))[0]
        reach = table.reach(seat)
        reach.move(cards[-1].at(table.t).point, spread=FLAT)
        reach.take(cards)
        reach.carry_stack(cards[0].at(table.t), seconds=0.5)
        if self.rng.random() < 0.5:
            reach.carry_stack(aside)
            reach.let_go()
        else:
            table.laid_out.pop()
        reach.leave()
        table.t = reach.t

    def pass_a_hand_over(self) -> None:
        """Let someone point along the leftovers, as if adding them up."""
        reach = self.table.reach(self.rng.choice(self.table.order))
        for card in (self.leftovers[-1], self.rng.choice(self.leftovers)):
            reach.move(card.at(reach.t).point, height=45, spread=FLAT)
            reach.stay(self.rng.uniform(0.1, 0.4))
        reach.leave()

    def is_legible(self, card: CardPiece) -> bool:
        t = self.seen_at.get(card, self.shown_at)
        showing = self.table.timeline.showing(t)
        above = [piece.at(t) for piece in showing[showing.index(card) + 1 :] if (piece.layer_at(t) or 0) < IN_AIR]
        at = card.at(t)
        is_in_picture = self.table.view.shows(outline(at))
        return is_in_picture and spreads.shows_an_index(self.table.deck, card.name or "", at, above)


def show_leftovers(
    table: FamilyTable, hands: Sequence[HiddenHand], script: RoundScript, ending: str
) -> dict[str, object]:
    """Show the leftovers and let them lie. Return what the truth says of them."""
    table.wait(1, 4)
    showing = _Showing(table, hands, script)
    getattr(showing, ending)()
    legible = all(map(showing.is_legible, showing.leftovers))
    if not legible and ending != "heaped":
        raise NoRoomError("a leftover is covered, or outside the picture")
    if table.rng.random() < PASSING_HAND_SHARE:
        table.t = showing.shown_at + table.rng.uniform(0.5, 2.5)
        showing.pass_a_hand_over()
    table.t = showing.shown_at + table.rng.uniform(*LYING_S)
    left = [name for hand in script.left for name in hand]
    shown, until = np.round([showing.shown_at, table.t], 3).tolist()
    return {"left": left, "points": sum(map(points, left)), "shown": shown, "until": until, "legible": legible}
