"""Drawn tables, watched by the real models and judged by the real referee."""

import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest

from scorekeeper.game.events import Kind
from support.harness import rows, uno
from support.refereed_film import RefereedFilm
from uno_scenes.film import Film, Style, filming
from uno_scenes.stage import Setting
from vision.tracking.sighting import Sighting


class TrackedTable(RefereedFilm):
    def __init__(self, **setting):
        super().__init__(Setting(**{"size": (800, 450), "card_px": 120, "bent": True} | setting))

    @property
    def last_card(self):
        return [sighting for sighting in self.sightings if isinstance(sighting, Sighting)][-1]

    def opening(self, first, *others):
        self.wait(0.5)
        self.start(first)
        self.wait(0.7)
        self.plays(*others)
        assert self.news() == [f"start {first}", *(f"play {card}" for card in others)]

    def plays(self, *cards, **more):
        for card in cards:
            self.play(card, **more)
            self.wait(0.5)

    def news(self):
        self.wait(1.2)
        said, self.said = self.said, []
        return said


@pytest.fixture
def table(request):
    """Each test has a deck and a table of its own."""
    table = TrackedTable(seed=zlib.crc32(request.node.name.encode()) % 1000)
    table.opening("red-3", "red-7", "blue-7")
    return table


@pytest.mark.parametrize("setting", [
    {"slant": 55}, {"card_px": 70}, {"ring": False, "lamp": (0.25, 0.38, 0.55)}, {"fps": 10},
    {"size": (450, 800), "card_px": 110},
])  # fmt: skip
def test_a_wrong_card_and_its_lifting_are_seen_at_any_table(setting):
    table = TrackedTable(**setting)
    table.opening("green-6", "green-2")
    table.plays("red-9")
    table.take_back()
    assert table.news() == ["play red-9 illegal", "take-back red-9"]


@pytest.mark.parametrize(("seed", "first"), [(0, "green-2"), (1, "green-8"), (2, "green-skip"), (3, "green-8")])
def test_a_mirrored_camera_is_read_like_any_other_from_the_first_card(seed, first):
    heard = []
    for mirrored in (False, True):
        table = TrackedTable(seed=seed)
        table.mirrored, table.centre[:] = mirrored, (120, 0)
        table.opening(first, "green-5")
        table.plays("red-2")
        heard.append(table.news())
    assert heard[0] == heard[1] != []
    assert table.tracker.pile_region()[:, 0].max() < 400  # on the left, where the camera shows it


def test_a_camera_that_starts_to_mirror_is_followed_and_accuses_nobody(table):
    table.mirrored = True
    table.plays("blue-2", "blue-5", "blue-3", "blue-6")
    assert not [said for said in table.news() if "illegal" in said]
    table.plays("blue-1", "red-9")
    assert table.news() == ["play blue-1", "play red-9 illegal"]


@pytest.mark.parametrize("upset", [
    lambda table: table.hover("green-1"),
    lambda table: table.cover_pile(3),
    lambda table: table.peek(),
    lambda table: table.draw(1),
    lambda table: table.slide_pile(9, -7),
    lambda table: table.slide_pile(0, 0, square_up=True),
    lambda table: table.slide_pile(130, 30),
    lambda table: table.bump(22, -14),
    lambda table: table.reshuffle(),
    lambda table: table.lay_stray_card("yellow-4", 170, 70),
    lambda table: setattr(table, "lamp", table.lamp * (0.4, 0.5, 0.6)),
], ids=["hover", "cover", "peek", "draw", "nudge", "square", "move", "bump", "reshuffle", "stray", "dusk"])  # fmt: skip
def test_an_upset_is_no_play_and_the_referee_stays_sharp(table, upset):
    upset(table)
    assert table.news() == []
    table.plays("blue-2", "yellow-5")
    assert table.news() == ["play blue-2", "play yellow-5 illegal"]


def test_a_twin_and_a_card_seen_two_plays_ago_are_plays(table):
    table.plays("blue-7", "red-7", "blue-7")
    assert table.news() == ["play blue-7", "play red-7", "play blue-7"]


def test_a_hand_that_lingers(table):
    table.plays("blue-1", "blue-skip", linger_s=4)
    assert table.news() == ["play blue-1", "play blue-skip"]


@pytest.mark.parametrize("style", Style)
def test_a_wrong_card_is_caught_however_it_comes(table, style):
    table.plays("blue-2", "red-9", style=style)
    assert table.news() == ["play blue-2", "play red-9 illegal"]


def test_each_card_has_the_bearing_of_its_seat(table):
    for seat, bearing in enumerate(table.seats):
        table.plays(f"blue-{seat + 1}", seat=seat)
        assert abs((table.last_card.bearing - bearing + 180) % 360 - 180) < 35


def test_a_card_that_comes_with_the_next_and_sticks_out_causes_no_accusation(table):
    table.play_unseen("green-7", "green-2")
    assert table.news()[-1] in ("play green-2", "play green-2 unchecked")


@pytest.mark.parametrize("seed", range(6))
def test_a_card_laid_squarely_and_covered_at_once_causes_no_accusation(seed):
    table = TrackedTable(seed=seed)
    table.opening("red-3", "blue-3")
    table.play("green-3", style=Style.NEAT, seat=seed % 4, linger_s=0.2, hurried=True)
    table.play("green-8", style=Style.NEAT, seat=(seed + 1) % 4)
    assert table.news() in (["play green-3", "play green-8"], ["play green-8 unchecked"])


def test_a_picture_that_freezes_and_jumps_causes_no_accusation(table):
    table.frozen = table.image
    table.plays("green-7", "green-2", style=Style.NEAT)
    table.frozen = None
    assert table.news() == ["play green-2 unchecked"]


def test_a_still_table_from_a_camera_without_noise_is_no_gap():
    table = TrackedTable(grain=0)
    table.opening("red-3", "red-7")
    table.wait(3)
    table.plays("blue-9", style=Style.TOSS)
    assert table.news() == ["play blue-9 illegal"]


def test_watching_begins_while_someone_holds_a_fan_face_up():
    table = TrackedTable()
    table.hold_fan(["green-1", "blue-4", "yellow-9", "red-skip"], 0, 170, 20)
    table.opening("red-3", "red-7")


def test_cards_that_are_held_from_outside_the_picture_are_no_leftovers(table):
    table.others += [table.card("green-4", 150, 118, 5), table.card("yellow-2", 190, 118, 12)]
    table.changed()
    table.wait(2.5)
    table.plays("blue-1", "blue-2")
    assert table.news() == ["play blue-1", "play blue-2"]


def test_the_replay_shows_the_card_come_and_only_the_surroundings_of_the_pile(table):
    table.play("blue-1")
    frames = table.tracker.replay(table.last_card)
    times = [t for t, _ in frames]
    assert times == sorted(set(times))
    assert times[0] < table.events[-1]["t"] - 0.2 < times[-1] == table.last_card.t
    assert max(side for _, image in frames for side in image.shape) < 3.3 * table.setting.card_px


@pytest.mark.parametrize("aside_mm", [0, 38])
def test_a_card_that_cannot_be_read_makes_the_next_unchecked(table, aside_mm):
    blank = table.card("green-7", *table.pile[-1].spot + np.array([aside_mm, 0, 0]))
    blank.sprite = table.others[0].sprite
    table.pile.append(blank)
    table.changed()
    table.wait(1.5)
    table.pile.append(table.card("green-2", *blank.spot))  # and hides it wholly
    table.changed()
    assert table.news() == ["play green-2 unchecked"]


def test_a_blind_spell_causes_no_accusation(table):
    table.blind = True
    table.plays("green-7")
    table.pile.append(table.card("green-2", *table.pile[-1].spot))
    table.changed()
    table.blind = False
    assert table.news() == ["play green-2 unchecked"]


def test_the_pile_is_found_again_when_the_camera_is_brought_much_closer(table):
    table.view = table.view @ np.diag([2.4, 2.4, 1])
    table.changed()
    table.wait(2)
    table.plays("blue-1", "blue-2", "blue-3", "red-8")
    assert table.news() == ["play blue-1", "play blue-2", "play blue-3", "play red-8 illegal"]


def test_a_game_joined_in_the_middle():
    table = TrackedTable()
    table.blind = True
    table.plays("red-1", "red-4", "green-4")
    table.blind = False
    assert table.news() == ["play green-4 unchecked"]


def test_a_stray_card_that_was_there_first_is_not_the_pile():
    table = TrackedTable()
    table.others.append(table.card("blue-4", 215, 90, 80))
    table.opening("red-3", "red-7")


@pytest.mark.parametrize(("hidden", "verdict"), [([], "illegal"), (["red-6", "yellow-8"], "unchecked")])
def test_a_hand_that_is_dropped_on_the_pile_after_a_pause_accuses_nobody(table, hidden, verdict):
    table.plays("blue-1", "blue-2", "blue-3", "blue-4", "blue-5", "blue-6", "blue-8")
    table.wait(3)
    table.news()
    table.lay_leftovers([*hidden, "green-1"], *table.centre, step_mm=7, on_pile=True)
    assert table.news() == [f"play green-1 {verdict}"]


def test_the_mess_between_rounds_accuses_nobody(table):
    table.plays("blue-1", "blue-2", "blue-3", "blue-4")
    table.news()
    table.lay_leftovers(["green-8", "yellow-skip", "red-9"], 130, -60)
    table.wait(1)
    table.plays("yellow-0")
    table.lay_leftovers(["red-6", "green-1"], *table.centre, on_pile=True)
    table.wait(1)
    table.sweep()
    assert {said.rpartition(" ")[2] for said in table.news()} == {"unchecked"}
    table.centre[:] = 110, 30
    table.wait(1)
    table.start("green-5")
    table.wait(1)
    table.plays("red-2")
    assert table.news() == ["start green-5", "play red-2 illegal"]
    assert [event.kind for event in table.history.written[-3:]] == [Kind.END, Kind.START, Kind.PLAY]


def test_if_single_cards_go_on_landing_the_round_never_ended(table):
    table.lay_leftovers(["green-8", "yellow-skip", "red-9"], 130, -60)
    table.wait(1)
    table.plays("blue-1", "blue-2", "blue-3", "red-8")
    assert table.news() == ["play blue-1 unchecked", "play blue-2 unchecked", "play blue-3", "play red-8 illegal"]


def test_the_card_after_a_flip_again_is_a_start():
    table = TrackedTable()
    table.wait(0.5)
    table.start("wild-draw4")
    table.wait(1)
    table.plays("red-3")
    assert table.news() == ["start wild-draw4 illegal", "start red-3"]


@pytest.mark.parametrize(("size", "fps"), [((3840, 2160), 10), ((360, 640), 60)])
def test_videos_as_people_have_them(tmp_path, size, fps):
    path, small = tmp_path / "soirée jeux.mp4", (640, 360) if size[0] > size[1] else size
    writer = cv2.VideoWriter(str(path), int.from_bytes(b"mp4v", "little"), fps, size)
    film = Film(Setting(size=small, fps=fps, card_px=100), lambda image: writer.write(cv2.resize(image, size)))
    film.start("blue-6")
    film.wait(0.6)
    film.play("blue-1")
    film.wait(0.6)
    writer.release()
    assert [row["card"] for row in rows(uno("watch", path, "--json").stdout)] == ["blue-6", "blue-1"]


def test_a_video_cut_short_keeps_what_was_seen(tmp_path):
    with filming(path := tmp_path / "cut.avi", Setting(size=(640, 360), card_px=100)) as film:
        film.start("blue-6")
        film.wait(6)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    done = uno("watch", path, "--json")
    assert (done.returncode, [row["card"] for row in rows(done.stdout)]) == (2, ["blue-6"])
    assert "cut short" in done.stderr


@pytest.mark.parametrize("name", ["trimmed.mp4", "longer-sound.mkv"])
def test_a_whole_video_that_seems_short_is_not_called_cut_short(tmp_path, name):
    whole = Path(__file__).parents[1] / "data" / name
    assert uno("watch", whole).returncode == 0
    (cut := tmp_path / name).write_bytes(whole.read_bytes()[:-1200])
    assert "cut short" in uno("watch", cut).stderr
