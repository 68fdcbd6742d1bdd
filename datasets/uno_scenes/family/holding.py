"""Where a player keeps their cards: out of the picture, in a fan that the camera sees, or face up on the table.

Each kind of hand knows how an arm gets cards from it, and how an arm adds cards to it. So a play or a draw is acted out
in the same way for all three.
"""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Array

from ..arm_path import outward
from . import spreads
from .layout import hull, upright_for
from .reach import ShoulderReach
from .stacking import MOST_HELD
from .table import CHILD, FamilyTable
from .timeline import FACE_DOWN, FACE_UP, CardPiece, Placement

FAN_HEIGHT_MM = 55
OPEN_ROW_STEP_MM = 63


class HiddenHand:
    """The cards are held outside the picture."""

    def __init__(self, table: FamilyTable, seat: int) -> None:
        self.table = table
        self.seat = seat
        self.cards: list[CardPiece] = []  # those in the picture

    def pick_up(self, names: Sequence[str]) -> None:
        """Begin a round with these cards."""

    def fetch(self, reach: ShoulderReach, names: Sequence[str], roll: float) -> None:
        """Get these cards into the reaching hand. Cards that come from outside the picture are turned by `roll`."""
        reach.bring(names, roll)

    def store(self, reach: ShoulderReach) -> float:
        """Add the reaching hand's cards to this one, end the reach, and return when it is clear of where it was."""
        return reach.leave()

    def fidget(self) -> None:
        """Move a little, as someone does who is waiting."""

    def _take_out(self, reach: ShoulderReach, names: Sequence[str]) -> None:
        taken = []
        for name in names:
            taken.append(next(card for card in self.cards if card.name == name))
            self.cards.remove(taken[-1])
        at = taken[-1].at(np.inf)
        reach.move(at.point, at.height)
        reach.stay(0.1)
        reach.take(taken)


class HeldFan(HiddenHand):
    """The other hand holds a fan near the picture's edge. The camera sees the faces of those who sit beneath it."""

    def pick_up(self, names: Sequence[str]) -> None:
        self._holder = self.table.reach(self.seat, other_arm=True)
        bearing = self._holder.bearing
        sits_beneath_camera = outward(bearing)[1] > 0.3
        self._roll = FACE_UP + 25 if sits_beneath_camera else FACE_DOWN - 30
        self._point = self.table.view.edge(bearing, -self.table.rng.uniform(15, 55))
        self._holder.bring(names, self._roll)
        self.cards = self._holder.cards
        self._arrange(self.table.t)

    def _arrange(self, t: float, seconds: float = 0.5) -> None:
        self._holder.t = t
        if not self.cards:
            self._holder.leave()
            return
        at = Placement(0, 0, upright_for(self._holder.bearing), FAN_HEIGHT_MM).moved_to(self._point)
        at = self.table.near(at, 4, 4)
        places = spreads.laid_at(spreads.fan(len(self.cards), step_mm=12, radius_mm=35), at.point, at.angle)
        self._holder.arm.move(t, seconds, at._replace(angle=0).moved_to(self._holder.short_of(at.point, 15)))
        for card, place in zip(self.cards, places, strict=True):
            card.move(t, seconds, place._replace(height=FAN_HEIGHT_MM, roll=self._roll))

    def fetch(self, reach: ShoulderReach, names: Sequence[str], roll: float) -> None:
        self._take_out(reach, names)
        self._arrange(reach.t)

    def store(self, reach: ShoulderReach) -> float:
        reach.carry_stack(self.cards[-1].at(np.inf))
        arrived_at = self._holder.t = reach.t
        self._holder.take([*self.cards, *reach.cards])
        self.cards, reach.cards = self._holder.cards, []
        self._arrange(arrived_at)
        reach.leave()
        return arrived_at

    def fidget(self) -> None:
        if self.cards:
            self._arrange(self.table.t, seconds=0.8)


class OpenRow(HiddenHand):
    """A small child's cards lie face up in a row. A played card leaves a gap, which a drawn card may fill."""

    def __init__(self, table: FamilyTable, seat: int) -> None:
        super().__init__(table, seat)
        side = 90 if outward(table.seats[seat])[1] < 0 else 270
        point = table.view.edge(side, -62)
        row = spreads.laid_at(spreads.row(table.rng, MOST_HELD, OPEN_ROW_STEP_MM), point, upright_for(side))
        self._places = sorted(row, key=lambda at: abs(at.x))  # Those in the middle are filled first.
        self._place_of: dict[CardPiece, Placement] = {}

    @property
    def room(self) -> Array:
        """The outline of the row when it is full."""
        return hull(self._places)

    def pick_up(self, names: Sequence[str]) -> None:
        self.cards = []
        reach = self.table.reach(self.seat)
        reach.bring(names, FACE_UP)
        self.store(reach)
        self.table.t = reach.t

    def fetch(self, reach: ShoulderReach, names: Sequence[str], roll: float) -> None:
        self._take_out(reach, names)

    def store(self, reach: ShoulderReach) -> float:
        taken = [self._place_of[card] for card in self.cards]
        free = [at for at in self._places if at not in taken]
        for place in sorted(free[: len(reach.cards)]):
            reach.carry_stack(place)
            card, *rest = reach.let_go()
            reach.stay(0.1)
            reach.take(rest)
            self.cards.append(card)
            self._place_of[card] = place
        return reach.leave()


def hands_for(table: FamilyTable) -> list[HiddenHand]:
    """Return the kind of hand that each player of the household keeps."""
    usual = HeldFan if table.household.held_fans else HiddenHand
    hands: list[HiddenHand] = [usual(table, seat) for seat in range(table.household.players)]
    if table.household.open_hand:
        hands[CHILD] = OpenRow(table, CHILD)
    return hands
