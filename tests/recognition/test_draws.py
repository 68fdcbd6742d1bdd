"""Hands at the draw pile of a drawn table, watched by the real models."""

from types import SimpleNamespace

import cv2
import pytest

from scorekeeper.teaching.deck_library import ActiveDeck
from support.refereed_film import RefereedFilm
from uno_scenes import lessons
from uno_scenes.props import card_sprite
from uno_scenes.stage import Setting
from vision.tracking.sighting import DrawSighting

pytestmark = pytest.mark.slow

SEEDS = range(6)
DARK = ["pink-4", "teal-2", "orange-8", "purple-6"]


# Standard cards stand in for Flip's light side, so none counts as untaught.
ALL_TAUGHT = SimpleNamespace(active_deck=lambda game: ActiveDeck(), deck_store=None)


class DrawingTable(RefereedFilm):
    def __init__(self, seed, **game):
        super().__init__(Setting(seed, (640, 360), card_px=96), ALL_TAUGHT, turns=True, **game)
        self.seats = (270, 150, 30)
        self.shown, self.lasts = 0, 1  # each frame lasts so many of the camera's

    def show(self, image):
        for _ in range(self.lasts):
            self.shown += 1
            self.feed(cv2.add(image, (self.shown % 3,) * 3), self.shown / self.setting.fps)

    def opening(self):
        self.wait(0.5)
        self.start("red-3")
        self.wait(1)
        self.play("red-7", seat=0)
        self.wait(0.8)

    def chance_of_a_draw(self, seat, reveals=None):
        self.sightings = []
        self.draw(seat, reveals=reveals)
        self.wait(0.8)
        return max((one.chance for one in self.sightings if isinstance(one, DrawSighting)), default=0)


def test_a_hand_that_keeps_stopping_at_the_draw_pile_is_mostly_taken_for_a_draw():
    chances = []
    for seed in SEEDS:
        table = DrawingTable(seed)
        table.opening()
        table.lasts = 4
        chances.append(table.chance_of_a_draw(1))
    assert sum(chance > 0.25 for chance in chances) >= len(SEEDS) - 2


def test_most_draws_from_a_flip_decks_face_up_pile_are_written_down_before_the_next_card():
    chances, written = [], 0
    for seed in SEEDS:
        table = DrawingTable(seed, edition="flip")
        top, *beneath = (card_sprite(table.rng, lessons.held_out_deck(seed).draw(face)[0]) for face in DARK)
        for card in table.others:
            card.sprite = top
        table.opening()
        chances += [table.chance_of_a_draw(seat, face) for seat, face in zip((1, 2, 0), beneath, strict=True)]
        written += table.said == ["start red-3", "Ann play red-7", "Ben draw", "Cy draw", "Ann draw"]
    assert sum(chance > 0.5 for chance in chances) >= 0.8 * len(chances)
    assert written > len(SEEDS) / 2
