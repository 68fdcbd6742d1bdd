"""What is on a table, or happens at it, besides the game. A referee should report none of it."""

from collections.abc import Callable
from random import Random

import numpy as np

from vision.geometry import Array, project, rectangle

from ..arm_path import outward
from ..canvas import Sprite, pose
from . import furnishings
from .layout import NoRoomError, points_around
from .reach import FLAT, PINCHING
from .table import FamilyTable
from .timeline import CardPiece, Placement, PropPiece

PAUSE_S = 40
TABLET_DELAY_S = 1.0  # how long after a play the tablet shows its card
PILES_MARGIN_MM = 85  # No prop stands nearer than this to the middle of a pile.
HEAD_HEIGHT_MM, CAT_HEIGHT_MM = 170, 70


def _prop_outline(sprite: Sprite, at: Placement) -> Array:
    middle = (sprite.size[0] / 2, sprite.size[1] / 2)
    return project(pose(at.x, at.y, at.angle, middle), rectangle(*sprite.size))


def _stand(table: FamilyTable, sprite: Sprite, at: Placement) -> Placement:
    table.timeline.lay(PropPiece(at, sprite), 0)
    table.prop_outlines.append(_prop_outline(sprite, at))
    return at


def _stand_near_piles(table: FamilyTable, draw: Callable[[Random], Sprite]) -> Placement:
    rng, side = table.rng, 2 * PILES_MARGIN_MM
    sprite = draw(rng)
    piles = [rectangle(side, side, *(at - PILES_MARGIN_MM)) for at in (table.pile_centre, table.draw_place.point)]
    for point in points_around(rng, outward(rng.uniform(0, 360)) * 220):
        at = Placement(0, 0, rng.gauss(0, 25)).moved_to(point)
        if table.view.has_room(_prop_outline(sprite, at), [*piles, *table.prop_outlines]):
            return _stand(table, sprite, at)
    raise NoRoomError("the snacks do not fit in the picture")


class Interruptions:
    """Sets the table. Each of the methods that take no argument can be named in `Household.interruptions`."""

    def __init__(self, table: FamilyTable) -> None:
        self.table = table
        self.rng = rng = table.rng
        width, height = table.view.size
        corners = project(np.linalg.inv(table.view.matrix), rectangle(width, height))
        for draw, corner in zip((furnishings.mug, furnishings.phone), rng.sample(list(corners), 2), strict=True):
            _stand(table, draw(rng), Placement(0, 0, rng.uniform(0, 360)).moved_to(corner * rng.uniform(0.86, 0.98)))
        if table.household.tray:
            apart = table.draw_place.point - table.pile_centre
            at = Placement(0, 0, table.draw_place.angle).moved_to(table.pile_centre + apart / 2)
            _stand(table, furnishings.tray(rng, float(np.linalg.norm(apart))), at)
        if table.household.snacks:
            self._tablet = _stand_near_piles(table, furnishings.tablet)
            self._bowl = _stand_near_piles(table, furnishings.bowl)
            for draw in (furnishings.crisps, furnishings.card_box, furnishings.coaster, furnishings.coaster):
                _stand_near_piles(table, draw)

    def show_top_cards_on_tablet(self) -> None:
        """Let the tablet follow all the plays that have been recorded."""
        timeline, pile, shown = self.table.timeline, [], None
        for event in self.table.events:
            if event["event"] in ("start", "play"):
                pile.append(event["card"])
            elif event["event"] == "take-back":
                pile.pop()
            else:
                continue
            if shown:
                timeline.hide(shown, event["t"] + TABLET_DELAY_S)
            shown = CardPiece(self._tablet, pile[-1])
            timeline.lay(shown, event["t"] + TABLET_DELAY_S)

    def snack(self) -> None:
        """Someone reaches into the bowl, which may take their arm over the piles."""
        reach = self.table.reach(self.rng.choice(self.table.order))
        reach.move(self._bowl.point, height=35)
        reach.move(self.table.near(self._bowl, 8, 0).point, 25, self.rng.uniform(0.3, 0.9), PINCHING)
        self.table.t = reach.leave()

    def pause(self) -> None:
        began_at = self.table.t
        for _ in range(3):
            self.table.wait(5, 10)
            self.snack()
        self.table.t = began_at + PAUSE_S
        self.table.record("pause", began_at, self.table.t)

    def tidy(self) -> None:
        """Someone picks the pile up, knocks it square, and puts it back."""
        table, seat = self.table, self.rng.choice(self.table.order)
        reach = table.reach(seat)
        reach.move(table.pile_centre, spread=FLAT)
        began_at = reach.t
        reach.take(table.pile)
        squared = table.near(table.pile[-1].at(reach.t).moved_to(table.pile_centre), 6, 20)
        reach.carry_stack(squared, seconds=0.5)
        for height in (70, 35, 60, 35):
            reach.carry_stack(squared._replace(height=height, roll=70), seconds=0.25)
        reach.carry([table.near(squared, 0.8, 1.5) for _ in table.pile], seconds=0.4)
        reach.let_go()
        table.record("tidy", began_at, reach.leave(), seat=seat)
        table.pile_centre, table.t = squared.point, reach.t

    def pull(self) -> None:
        """The player who is furthest from the draw pile pulls the pile towards them."""
        table = self.table
        seat = max(
            table.order, key=lambda seat: np.linalg.norm(table.before(seat, 150) - table.draw_place.point).item()
        )
        reach = table.reach(seat)
        reach.move(table.pile_centre, spread=FLAT)
        began_at = reach.t
        reach.take(table.pile)
        table.pile_centre = table.pile_centre + outward(table.seats[seat]) * self.rng.uniform(40, 65)
        reach.move(table.pile_centre, seconds=0.6, spread=FLAT)
        reach.let_go()
        table.record("pull", began_at, reach.leave(), seat=seat)
        table.t = reach.t

    def lean(self) -> None:
        """Someone's head comes over the pile."""
        table, seat = self.table, self.rng.choice(self.table.order)
        bearing, began_at = table.seats[seat], table.t
        away = Placement(0, 0, -bearing, HEAD_HEIGHT_MM).moved_to(table.view.edge(bearing, 260))
        head = PropPiece(away, furnishings.head(self.rng, table.people[seat].sleeve))
        over = away.moved_to(table.pile_centre + outward(bearing) * self.rng.uniform(50, 120))
        table.timeline.lift(head, table.t)
        for to, seconds in ((over, 0.9), (table.near(over, 12, 6), self.rng.uniform(1, 2)), (away, 0.9)):
            head.move(table.t, seconds, to)
            table.t += seconds
        table.timeline.hide(head, table.t)
        table.record("lean", began_at, table.t, seat=seat)

    def cat(self) -> None:
        """A cat walks across the piles."""
        table, bearing, seconds = self.table, self.rng.uniform(0, 360), self.rng.uniform(4, 5.5)
        start = Placement(0, 0, -bearing, CAT_HEIGHT_MM).moved_to(table.view.edge(bearing + 180, 330))
        cat = PropPiece(start, furnishings.cat(self.rng))
        table.timeline.lift(cat, table.t)
        cat.move(table.t, seconds, start.moved_to(table.view.edge(bearing, 330)), bow=0.03)
        table.timeline.hide(cat, table.t + seconds)
        table.record("cat", table.t, table.t + seconds)
        table.t += seconds
