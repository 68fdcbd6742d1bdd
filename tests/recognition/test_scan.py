"""Scanning drawn photos of the standard decks."""

import io
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from support.harness import jpeg, photo_of
from uno_scenes import faces, things
from uno_scenes.canvas import Canvas, camera, pose
from uno_scenes.film import Film
from uno_scenes.props import Props, card_sprite
from uno_scenes.stage import Setting
from vision import VisionError
from vision.frames import photos
from vision.reading import mirror, photo_scan
from vision.reading.labels import CARDS


def scan_names(detector, image):
    return sorted(seen.card for seen in photo_scan.scan(detector, image).cards)


@pytest.mark.parametrize("ring", [True, False])
def test_every_card_of_both_designs(detector, ring):
    for first in range(0, len(CARDS), 5):
        cards = CARDS[first : first + 5]
        assert scan_names(detector, photo_of(cards, ring=ring, seed=first)) == sorted(cards)


@pytest.mark.parametrize("ring", [True, False])
def test_covered_cards_are_read_by_their_corners_and_twins_count_twice(detector, ring):
    cards = ["red-5", "red-5", "blue-skip", "yellow-6", "green-9"]
    assert scan_names(detector, photo_of(cards, step_mm=24, ring=ring)) == sorted(cards)


@pytest.mark.parametrize(("step_mm", "kept_px"), [(75, 1100), (24, 1100), (24, 640)], ids=["apart", "fan", "corners"])
def test_a_mirrored_photo_is_read_and_its_cards_are_marked_where_they_lie(detector, step_mm, kept_px):
    cards = ["red-2", "red-5", "blue-7", "yellow-6", "green-9"]
    found = photo_scan.scan(detector, cv2.flip(photo_of(cards, step_mm=step_mm)[:, :kept_px], 1)).cards
    assert [seen.card for seen in sorted(found, key=lambda seen: -seen.quad[:, 0].mean())] == cards


def test_a_card_that_shows_both_corners_counts_once(detector):
    props, rng = Props(1), Random(1)
    canvas = Canvas(np.full((600, 600, 3), 90, np.uint8), camera((300, 300), 3, 0, 0, 0, 700))
    canvas.lay_card(props.card(rng, "green-4"), pose(0, 0, 0))
    canvas.lay_card(props.card(rng, "red-7"), pose(0, 0, 62))
    assert scan_names(detector, canvas.image) == ["green-4", "red-7"]


def test_a_card_that_shows_no_index_is_pointed_out(detector):
    frames = []
    film = Film(Setting(card_px=220, size=(900, 700)), frames.append)
    film.others = [film.card(*card) for card in (("blue-2", 0, 0, 0), ("red-7", -30, -44, 0), ("red-1", 30, 44, 0))]
    film.wait(1 / 15)
    found = photo_scan.scan(detector, frames[0])
    assert len(found.cards) == 3 or found.unread
    assert {seen.card for seen in found.cards if seen.sure} <= {"blue-2", "red-7", "red-1"}


@pytest.mark.parametrize("change", [{"marks": True}, {"ring": False, "letters": True, "border_mm": 0}])
def test_colour_blind_marks_and_old_borderless_decks(detector, change):
    frames = []
    cards = ["blue-skip", "green-reverse", "red-draw2", "wild", "yellow-5"]
    film = Film(Setting(card_px=200, size=(1100, 620)), frames.append)
    film.design = replace(film.design, **change)
    film.others = [film.card(name, 80 * i - 160, 0, 20 * i) for i, name in enumerate(cards)]
    film.wait(1 / 15)
    assert scan_names(detector, frames[0]) == cards


def test_a_card_cut_by_the_edge_is_read(detector):
    assert scan_names(detector, photo_of(["blue-3", "red-8"])[:, 465:]) == ["blue-3", "red-8"]


def test_a_covered_wild_is_not_sure_because_four_wilds_share_its_corner(detector):
    found = photo_scan.scan(detector, photo_of(["wild-custom", "red-8"], step_mm=20)).cards
    assert [seen.card for seen in found if seen.sure] in (["red-8"], ["wild-custom", "red-8"])
    assert len(found) == 2


def test_backs_other_games_and_clutter_are_no_cards(detector):
    props, rng = Props(900), Random(2)
    for _ in range(8):
        canvas = Canvas(cv2.resize(things.surface(rng), (700, 500)), camera((350, 250), 1.8, 20, 0, 0, 700))
        for x, draw in zip(
            (-130, -45, 40, 125), (props.back, props.foreign_card, props.clutter, props.foreign_card), strict=True
        ):
            canvas.lay(draw(rng), pose(x, rng.uniform(-60, 60), rng.uniform(0, 360)), 1)
        assert [seen.card for seen in photo_scan.scan(detector, canvas.image).cards if seen.sure] == []


def encode_picture(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(("kind", "mode"), [
    ("JPEG", "RGB"), ("JPEG", "CMYK"), ("HEIF", "RGB"), ("WEBP", "RGB"), ("PNG", "RGBA"), ("PNG", "P"),
])  # fmt: skip
def test_photos_as_people_have_them(detector, kind, mode):
    on_its_side = Image.fromarray(photo_of(["green-7", "yellow-skip"])[..., ::-1]).rotate(90, expand=True)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # the picture must be turned clockwise
    image = photos.load(encode_picture(on_its_side.convert(mode), kind, exif=exif.tobytes()))
    assert (image.shape, scan_names(detector, image)) == ((620, 1100, 3), ["green-7", "yellow-skip"])


@pytest.mark.parametrize(("size", "card_px"), [((3600, 600), 100), ((6000, 1000), 150)])
def test_a_photo_six_times_as_wide_as_high(detector, size, card_px):
    cards = ["blue-7", "green-1", "red-5"]
    assert scan_names(detector, photos.load(io.BytesIO(jpeg(photo_of(cards, size=size, card_px=card_px))))) == cards


def test_48_megapixels(detector):
    large = Image.fromarray(photo_of(["blue-1"], size=(800, 600))[..., ::-1]).resize(
        (8000, 6000), Image.Resampling.BILINEAR
    )
    assert scan_names(detector, photos.load(encode_picture(large, "JPEG"))) == ["blue-1"]


@pytest.mark.parametrize("side", [9000, 20_000])
def test_a_small_file_of_a_huge_picture_is_refused(side):
    with pytest.raises(VisionError, match=r"more than \d\d megapixels"):
        photos.load(encode_picture(Image.new("1", (side, side)), "PNG"))


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 3), (40, 40)])
def test_a_sliver_of_a_picture_holds_no_cards(detector, shape):
    assert scan_names(detector, np.zeros((*shape, 3), np.uint8)) == []


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_an_italic_6_is_not_taken_for_the_mirror_image_of_another_card(detector, seed):
    frames = []
    film = Film(Setting(seed=seed, size=(500, 600), card_px=380), frames.append)
    film.design = replace(film.design, slant=0.5)
    film.others = [film.card("yellow-6", 0, 0, 0)]
    film.wait(1 / 15)
    assert scan_names(detector, frames[0]) == ["yellow-6"]


def photo_of_a_card_with_other_corners(face, corners):
    film = Film(Setting(seed=2), print)
    photos_of_each = []
    for name in (face, corners):
        canvas = Canvas(np.full((500, 400, 3), 110, np.uint8), camera((200, 250), 4, 0, 0, 0, 700))
        canvas.lay_card(card_sprite(Random(0), faces.draw_face(Random(0), name, film.design)[0]), pose(0, 0, 0))
        photos_of_each.append(canvas.image)
    photo, other = photos_of_each
    for corner in (np.s_[74:158, 88:160], np.s_[342:426, 240:312]):
        photo[corner] = other[corner]
    return photo


@pytest.mark.parametrize(("corners", "sure"), [("red-3", True), ("red-5", False)])
def test_a_face_is_not_sure_if_its_corners_name_another_card(detector, corners, sure):
    found = photo_scan.scan(detector, photo_of_a_card_with_other_corners("red-3", corners))
    assert [(seen.card, seen.sure) for seen in found.cards] == [("red-3", sure)]


def test_a_card_that_is_read_only_in_the_mirror_is_not_sure_unless_the_photo_is_plainly_mirrored(detector, monkeypatch):
    mirrored = cv2.flip(photo_of(["red-7"]), 1)
    assert [(seen.card, seen.sure) for seen in photo_scan.scan(detector, mirrored).cards] == [("red-7", True)]
    # The same photo, but its card's indices only half confirm the face.
    confirmation = mirror.index_agreement
    monkeypatch.setattr(mirror, "index_agreement", lambda *args: 0.7 * confirmation(*args))
    assert [(seen.card, seen.sure) for seen in photo_scan.scan(detector, mirrored).cards] == [("red-7", False)]
