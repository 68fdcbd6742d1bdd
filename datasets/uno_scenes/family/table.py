"""The state of a family's table while a clip is planned, and the ground truth so far.

The functions of `turns`, `dealing`, `endings` and `interruptions` each plan one action at the table's clock, advance
the clock, and record what a referee should make of the action. A `seat` is a player's number, which stays theirs if
they change places.
"""

from random import Random
from typing import Any

import numpy as np

from vision.geometry import Array

from ..arm_path import outward
from .kinds import Household
from .layout import TableView, hull
from .people import random_family
from .printed_deck import PrintedDeck
from .reach import ShoulderReach
from .timeline import FACE_DOWN, CardPiece, Placement, Timeline

OTHER_ARM_SHARE = 1 / 7  # of the reaches
DRAW_PILE_CARDS = 5  # So many cards, each a little aside, stand for the whole draw pile.
CHILD = 1  # the seat of the child, in a household that has one


def _seat_bearings(rng: Random, household: Household) -> list[float]:
    """Return where each player sits, clockwise."""
    players = household.players
    offsets = household.seat_offsets or [360 * seat / players for seat in range(players)]
    first = rng.uniform(0, 360)
    if household.seat_on_long_side:
        seat, degrees = household.seat_on_long_side
        first = rng.choice((90, 270)) + degrees + offsets[seat]
    return [round(first - offset + rng.gauss(0, 4)) % 360 for offset in offsets]


class FamilyTable:
    def __init__(self, rng: Random, household: Household, view: TableView, deck: PrintedDeck) -> None:
        self.rng = rng
        self.household = household
        self.view = view
        self.deck = deck
        self.timeline = Timeline()
        self.t = 0.0
        self.events: list[dict[str, Any]] = []

        child = CHILD if household.toddler or household.open_hand else None
        self.people = random_family(rng, household.players, child, in_card_colors=household.card_color_sleeves)
        self.seats = _seat_bearings(rng, household)
        self.order = list(range(household.players))  # the players, clockwise

        tilt = rng.gauss(0, 18)
        apart = outward(tilt + rng.choice((0, 180))) * rng.uniform(*household.piles_apart_mm)
        middle = np.array([rng.gauss(0, 14), rng.gauss(0, 8)])
        self.pile_centre: Array = middle - apart / 2
        skew = 0 if household.tray else rng.gauss(0, 12)
        self.draw_place = Placement(0, 0, skew - tilt, roll=FACE_DOWN).moved_to(middle + apart / 2)

        self.pile: list[CardPiece] = []  # from the lowest card to the highest
        self.draw_pile: list[CardPiece] = []
        self.laid_out: list[list[CardPiece]] = []  # the other groups of cards on the table, which will be swept up
        self.prop_outlines: list[Array] = []

    def reach(self, seat: int, *, other_arm: bool | None = None) -> ShoulderReach:
        """Begin a reach at the table's clock. Unless told, it is with the player's other arm now and then."""
        if other_arm is None:
            other_arm = self.rng.random() < OTHER_ARM_SHARE and not self.household.held_fans
        person = self.people[seat]
        is_right = person.is_right_handed != other_arm
        return ShoulderReach(self.rng, self.timeline, self.view, person, self.seats[seat], self.t, is_right=is_right)

    def wait(self, least_s: float, most_s: float) -> None:
        self.t += self.rng.uniform(least_s, most_s)

    def record(self, event: str, t: float, clear_at: float | None = None, /, **facts: object) -> None:
        clear = {} if clear_at is None else {"clear": round(clear_at, 3)}
        self.events.append({"t": round(t, 3), **clear, "event": event, **facts})

    def clockwise_from(self, seat: int) -> list[int]:
        """Return all the players, beginning with the one on this player's left."""
        after = self.order.index(seat) + 1
        return self.order[after:] + self.order[:after]

    def before(self, seat: int, most_mm: float) -> Array:
        """Return a point in front of a player that is well inside the picture, and at most that far from its middle."""
        inside_mm = float(np.linalg.norm(self.view.edge(self.seats[seat], -65)))
        return outward(self.seats[seat]) * min(inside_mm, most_mm)

    def near(self, at: Placement, mm: float, degrees: float) -> Placement:
        """Return a random place about the given one, with these standard deviations."""
        gauss = self.rng.gauss
        return at._replace(x=gauss(at.x, mm), y=gauss(at.y, mm), angle=gauss(at.angle, degrees))

    def place_on_pile(self) -> Placement:
        if self.household.tray:
            return self.near(Placement(0, 0, self.draw_place.angle).moved_to(self.pile_centre), 2, 4)
        top_angle = self.pile[-1].at(self.t).angle if self.pile else self.draw_place.angle
        at = Placement(0, 0, top_angle + self.rng.uniform(15, 165)).moved_to(self.pile_centre)
        return self.near(at, self.household.scatter_mm, 0)

    def draw_pile_places(self) -> list[Placement]:
        depths = reversed(range(DRAW_PILE_CARDS))
        return [self.draw_place.moved_to(self.draw_place.point + np.array([0.6, 1.5]) * depth) for depth in depths]

    def outline_of(self, cards: list[CardPiece]) -> Array:
        """Return the outline of a group of cards, once all that is planned for them has happened."""
        return hull([card.at(np.inf) for card in cards])
