"""When the camera offers to learn a deck, and when it must not."""

from concurrent.futures import Future
from dataclasses import replace

import pytest

from scorekeeper.camera.unknown_deck import UnknownDeckDetector
from support.harness import with_a_usual_deck
from uno_scenes.film import Film
from uno_scenes.lessons import cards_of, unseen
from uno_scenes.stage import Setting
from vision.frames.sources import Frame
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker


class UnknownDeckTable:
    """A drawn table, followed as the watcher does. It stands in for the scanner's thread too."""

    def __init__(self, deck=None, seed=0):
        self.tracker, self.strangers, self.asked = Tracker(), UnknownDeckDetector(self), 0
        self.film = Film(Setting(seed=seed, size=(640, 360), card_px=105, fps=8, deck=deck), self._see)
        with_a_usual_deck(self.film)
        self.film.wait(0.5)

    def study(self, work):
        self.asked, done = self.asked + 1, Future()
        done.set_result(work())
        return done

    def _see(self, image):
        for sighting in self.tracker.see(image, self.film.t):
            if isinstance(sighting, Sighting):
                self.strangers.sighted(sighting, self.tracker)
        self.strangers.see(Frame(self.film.t, image), self.tracker)

    def play(self, *cards):
        for card in cards:
            self.film.play(card)
            self.film.wait(1)

    def deal(self, places):
        for x, y in places:
            self.film.stray(None, x, y)
            self.film.wait(0.6)


@pytest.mark.parametrize("seed", [1, 3], ids=["dark", "playing cards"])
def test_a_run_of_strange_cards_brings_the_offer_and_two_do_not(seed):
    table, cards = UnknownDeckTable(deck := unseen(seed)), cards_of(deck)[3::7]
    table.play(*cards[:2])
    assert not table.strangers.are_about
    table.play(*cards[2:6])
    assert table.strangers.are_about


def test_a_deck_of_which_only_some_cards_read_brings_the_offer_too():
    table = UnknownDeckTable()
    table.film.start("red-3")
    for number in range(4):
        table.film.setting = replace(table.film.setting, deck=unseen(1))
        table.play(f"red-{number}")
        table.film.setting = replace(table.film.setting, deck=None)
        table.play(f"blue-{number}")
    assert table.strangers.are_about


def test_a_standard_round_with_its_dealing_and_sweeping_up_does_not_even_ask():
    table = UnknownDeckTable()
    table.deal([(150, -60), (150, 60), (-160, 70)] * 2)
    table.film.start("red-3")
    table.play("red-5", "blue-5", "blue-9", "green-9")
    table.film.sweep()
    table.deal([(150, -60), (150, 60)] * 2)
    assert table.asked == 0


def test_cards_that_are_dealt_slowly_onto_one_heap_bring_no_offer():
    table = UnknownDeckTable()
    table.deal([(20, 0)] * 6)
    assert table.asked > 0
    assert not table.strangers.are_about
