"""Reading leftovers with the real networks: what a photo leaves out, and how little a camera reads again."""

import pytest

from scorekeeper.camera.leftovers import photographed_cards
from scorekeeper.counting.scans import PileCards
from support.harness import with_a_usual_deck
from uno_scenes.film import Film
from uno_scenes.stage import Setting
from vision.reading import photo_scan
from vision.tracking.perceive.leftover_scan import LeftoverScanner
from vision.tracking.tracker import Tracker

PLAYED = ("red-7", "green-7", "green-2", "blue-2")  # from the top down
HAND = ["blue-4", "yellow-skip", "green-8"]
SETTING = Setting(seed=4, size=(1100, 620), card_px=130, grain=0)  # with this seed, fingers lie on a held fan


def table_after_a_round(show):
    film = Film(SETTING, show)
    with_a_usual_deck(film)
    film.pile = [film.card(name, 20 + 3 * depth, 0, 50 * depth) for depth, name in enumerate(reversed(PLAYED))]
    film.others += [film.card(name, 140 + 24 * place, -70, 8 * place) for place, name in enumerate(HAND)]
    return film


@pytest.mark.parametrize("played", [PLAYED, ()])
def test_a_photo_tells_the_pile_and_a_held_fan_from_the_leftovers(detector, played):
    frames = []
    film = table_after_a_round(frames.append)
    film.seats = (200, 90, 0)
    film.hold_fan(["red-1", "yellow-5", "blue-9"], 0, away_mm=250, seconds=2)
    film.wait(0.2)
    cards = photographed_cards(photo_scan.scan(detector, frames[-1]), PileCards(played))
    assert sorted(card.card for card in cards if card.card and not (card.on_pile or card.held)) == sorted(HAND)
    assert "red-7" in [card.card for card in cards if card.on_pile]
    assert any(card.held for card in cards)


def test_only_what_has_changed_is_read_again_and_a_passing_arm_hides_nothing(detector, monkeypatch):
    scanner, areas_read, reports = None, [], []
    scan = photo_scan.scan_at_size
    monkeypatch.setattr(photo_scan, "scan_at_size", lambda *args: areas_read.append(args[1].size) or scan(*args))

    def show(image):
        nonlocal scanner
        scanner = scanner or LeftoverScanner(detector, image, film.t)
        if scanner.observe(image, film.t, SETTING.card_px, total_in_doubt=False):
            reports.append({card.card for card in scanner.cards.cards} - set(PLAYED))

    film = table_after_a_round(show)
    film.wait(3)
    assert reports == [set(HAND)]
    film.cover_pile(0.3)
    film.wait(1.5)
    assert len(areas_read) == 1
    film.lay_leftovers(["red-3"], -230, 90)
    film.wait(1.5)
    assert reports[1:] == [{*HAND, "red-3"}]
    assert sum(areas_read[1:]) < 0.4 * 3 * SETTING.size[0] * SETTING.size[1]


@pytest.mark.parametrize("frames_a_second", [7.5, 10, 15])
def test_a_still_table_is_looked_at_equally_often_by_any_camera(frames_a_second):
    frames = []
    Film(Setting(size=(320, 180)), frames.append).wait(0.1)
    tracker, times = Tracker(), []
    for number in range(round(4 * frames_a_second)):
        if tracker.wants_frame(t := number / frames_a_second):
            times.append(t)
            tracker.process(frames[0], t)
    assert len(times) == 30
