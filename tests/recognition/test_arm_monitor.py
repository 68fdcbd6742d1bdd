"""Finds the draw pile and reads arms in plain drawn pictures, with no networks."""

import cmath
import math

import cv2
import numpy as np
import pytest

from vision.tracking import thresholds
from vision.tracking.observation import HandMotion
from vision.tracking.perceive.arm_monitor import ArmMonitor

CARD_PX = 80
PILE = np.array([480.0, 270.0])
SKIN, BLUE, YELLOW = (120, 150, 200), (170, 70, 20), (30, 200, 220)


def in_pixels(place):
    return round(PILE[0] + CARD_PX * place.real), round(PILE[1] - CARD_PX * place.imag)


def add_card(picture, place, angle, ink):
    for size, colour in (((51, 80), (240, 240, 240)), ((43, 72), ink)):
        cv2.fillConvexPoly(picture, cv2.boxPoints((in_pixels(place), size, angle)).round().astype(np.int32), colour)


class PlainTable:
    def __init__(self, draw_pile, angle=20, checked=False, decoy=None):
        self.decoy = decoy  # something else in the shape of a card
        self.draw_pile, self.angle, self.checked = draw_pile, angle, checked
        self.t, self.light = 0.0, 1.0
        self.monitor = ArmMonitor(self.picture(), self.t)
        self.monitor.aim_at(PILE, CARD_PX * np.eye(2))
        self.wait(4)

    def picture(self):
        picture = np.full((540, 960, 3), (60, 95, 70), np.uint8)
        if self.checked:
            rows, columns = np.ogrid[:540, :960]
            picture += (60 * (rows // 26 % 2) + 60 * (columns // 26 % 2)).astype(np.uint8)[..., None]
        cv2.circle(picture, in_pixels(1 + 2j), 45, (235, 235, 235), cv2.FILLED)  # a bowl
        add_card(picture, 0j, 0, (30, 30, 220))
        if self.decoy is not None:
            add_card(picture, self.decoy, 0, (0, 0, 0))
        if self.draw_pile is not None:
            add_card(picture, self.draw_pile, self.angle, (20, 20, 20))
        return picture

    def show(self, picture, motion):
        self.t += 0.125
        return self.monitor.observe(cv2.convertScaleAbs(picture, alpha=self.light), self.t, motion)

    def wait(self, seconds):
        picture = self.picture()
        return [self.show(picture, HandMotion(still=True))[1] for _ in range(round(8 * seconds))][-1]

    def reach(self, tip, bearing, sleeve=BLUE, **motion):
        picture, back = self.picture(), cmath.rect(1, math.radians(bearing))
        cv2.line(picture, in_pixels(tip + 0.3 * back), in_pixels(tip + 3 * back), SKIN, 55)
        cv2.line(picture, in_pixels(tip + 2.2 * back), in_pixels(tip + 12 * back), sleeve, 65)
        seen = self.show(picture, HandMotion(bearing=back, **motion))
        self.wait(2)
        return seen


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize(("place", "angle"), [(1.2 + 0j, 0), (-1 - 1j, 35), (-3.5 + 1j, 80), (4 - 2j, 124)])
def test_the_draw_pile_is_found_wherever_and_however_it_lies(place, angle, checked):
    assert abs(PlainTable(place, angle, checked).wait(1).place - place) < 0.15


def test_neither_the_discard_pile_nor_a_bowl_is_taken_for_a_draw_pile_that_is_out_of_view():
    assert PlainTable(None).wait(1) is None


def test_a_draw_pile_that_was_moved_is_found_again():
    table = PlainTable(1.3 + 0j)
    table.wait(30)
    table.reach(table.draw_pile, 270)
    table.draw_pile = -2.5 - 1j
    assert abs(table.wait(12).place - table.draw_pile) < 0.15


def test_a_likelier_shape_gives_way_to_the_one_that_hands_draw_from():
    table = PlainTable(-1.7 + 0j, decoy=1 + 0j)
    assert abs(table.wait(1).place - table.decoy) < 0.15
    for is_confirmed in (False, True):
        table.reach(table.draw_pile, 270, drawing=0.95)
        view = table.wait(1)
        assert abs(view.place - table.draw_pile) < 0.15
        assert view.confirmed is is_confirmed


@pytest.mark.parametrize(("beyond", "stops"), [(0.2, True), (1.8, False)])
def test_an_outline_shows_whether_the_hand_stops_at_a_far_draw_pile_or_reaches_past(beyond, stops):
    table = PlainTable(-3 + 0j)
    _, view = table.reach(table.draw_pile + beyond * 1j, 270)
    assert abs(view.arm.bearing - -1j) < 0.2
    assert (view.arm.overshoot <= thresholds.REACHES_PAST) is stops


def test_an_arms_colours_hardly_change_with_the_light_and_do_with_the_sleeve():
    table = PlainTable(1.3 + 0j)
    first, _ = table.reach(0j, 180, covered=1)
    table.light = 0.7
    dimmer, _ = table.reach(0j, 170, covered=1)
    other, _ = table.reach(0j, 180, sleeve=YELLOW, covered=1)
    assert max(math.dist(first.hand, dimmer.hand), math.dist(dimmer.hand, other.hand)) < 8
    assert math.dist(first.sleeve, dimmer.sleeve) < math.dist(dimmer.sleeve, other.sleeve) / 10
