"""When the camera offers to learn a deck, and when it must not."""

from dataclasses import replace

import pytest

from scorekeeper.camera import unknown_deck
from support.harness import with_a_usual_deck
from support.refereed_film import RefereedFilm
from uno_scenes.lessons import cards_of, held_out_deck
from uno_scenes.stage import Setting

pytestmark = pytest.mark.slow


class UnknownDeckTable(RefereedFilm):
    def __init__(self, deck=None):
        super().__init__(Setting(size=(640, 360), card_px=105, fps=8, deck=deck))
        with_a_usual_deck(self)
        self.wait(0.5)

    @property
    def offers_a_lesson(self):
        return self.pipeline.unknown_deck.is_in_use

    def plays(self, *cards):
        for card in cards:
            self.play(card)
            self.wait(1)

    def deal(self, places):
        for x, y in places:
            self.lay_stray_card(None, x, y)
            self.wait(0.6)


@pytest.fixture
def asked(monkeypatch):
    """The pictures that the networks for any deck were asked about."""
    pictures, ask = [], unknown_deck.shows_an_unknown_card
    monkeypatch.setattr(unknown_deck, "shows_an_unknown_card", lambda image: pictures.append(image) or ask(image))
    return pictures


@pytest.mark.parametrize("seed", [1, 3], ids=["dark", "playing cards"])
def test_a_run_of_unknown_cards_brings_the_offer_and_two_do_not(seed):
    table, cards = UnknownDeckTable(deck := held_out_deck(seed)), cards_of(deck)[3::7]
    table.plays(*cards[:2])
    assert not table.offers_a_lesson
    table.plays(*cards[2:6])
    assert table.offers_a_lesson


def test_a_deck_of_which_only_some_cards_read_brings_the_offer_too():
    table = UnknownDeckTable()
    table.start("red-3")
    for number in range(4):
        table.setting = replace(table.setting, deck=held_out_deck(1))
        table.plays(f"red-{number}")
        table.setting = replace(table.setting, deck=None)
        table.plays(f"blue-{number}")
    assert table.offers_a_lesson


def test_a_standard_round_with_its_dealing_and_sweeping_up_does_not_even_ask(asked):
    table = UnknownDeckTable()
    table.deal([(150, -60), (150, 60), (-160, 70)] * 2)
    table.start("red-3")
    table.plays("red-5", "blue-5", "blue-9", "green-9")
    table.sweep()
    table.deal([(150, -60), (150, 60)] * 2)
    assert asked == []


def test_cards_that_are_dealt_slowly_onto_one_heap_bring_no_offer(asked):
    table = UnknownDeckTable()
    table.deal([(20, 0)] * 6)
    assert asked
    assert not table.offers_a_lesson
