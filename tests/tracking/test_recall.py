"""A reading stands for as long as its pixels do."""

import numpy as np
import pytest

from uno_scenes.film import Film
from uno_scenes.stage import Setting
from vision.geometry import CARD, project
from vision.reading.detector import Readers
from vision.tracking.perceive.recall import RecallingReaders


class Counted(Readers):
    def __init__(self):
        self.card, self._real, self.asked = self, Readers().card, 0

    def read_quickly(self, image, quad):
        self.asked += 1
        return self._real.read_quickly(image, quad)


class Table(Film):
    def __init__(self):
        super().__init__(Setting(size=(400, 300), card_px=140), lambda image: setattr(self, "image", image))
        self.others, self.real = [], Counted()
        self.readers = RecallingReaders(self.real)

    def read(self, name, x_mm=0, find_off_px=0):
        """Lay that card alone, and read it in a new frame where a card in the middle would be found."""
        self.pile = [self.card(name, x_mm, 0, 20)]
        self.changed()
        self.wait(1 / 15)
        quad = project(self.view @ self.place(self.card("red-1", 0, 0, 20)), CARD) + np.float32(find_off_px)
        return self.readers.card.read_quickly(self.image, quad)


@pytest.fixture
def table():
    table = Table()
    sprites = {name: table.face(name) for name in ("red-1", "red-6", "red-8")}
    table.face = sprites.__getitem__
    return table


def test_a_card_that_lies_still_is_read_once_through_noise_and_unsteady_finds(table):
    assert [table.read("red-6", find_off_px=off).card for off in (0, 3, -4)] == ["red-6"] * 3
    assert table.real.asked == 1


def test_a_look_alike_in_the_very_same_place_is_read_afresh(table):
    assert [table.read(name).card for name in ("red-6", "red-8")] == ["red-6", "red-8"]


def test_a_card_that_has_moved_by_two_millimetres_is_placed_anew(table):
    before, after = table.read("red-6"), table.read("red-6", x_mm=2)
    assert (after.quad - before.quad)[:, 0].mean() == pytest.approx(2 * 140 / 88, abs=1.5)


def test_new_lessons_are_asked_about_a_card_that_the_old_ones_read(table):
    table.read("red-6")
    table.real.card = newer = Counted()
    table.read("red-6")
    assert newer.asked == 1
