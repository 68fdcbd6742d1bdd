"""Photographs of a made-up deck, for testing how well a deck can be taught.

A lesson is a photograph of one card alone, as a family would take it to teach that card. The test photographs then show
the same deck on any table and in any light.
"""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, Array, Image
from vision.reading.labels import CARDS

from . import lighting, pen, scenes, things
from .canvas import Canvas, camera, pose
from .decks import SUITS, DrawnDeck
from .props import Props, card_sprite

LESSON_SIZE = (640, 480)
PHOTO_SIZE = (854, 480)
CLASSIC = (*CARDS[:52], "wild", "wild-draw4")
PLAYING_CARDS = tuple(f"{suit}-{rank}" for suit in SUITS for rank in (*range(2, 11), "jack", "queen", "king", "ace"))
# Each kind of deck is a look, a middle and an index. Where the middle is "same", faces differ only in their corners.
DECK_KINDS = (
    ("inked", "sign", "small"), ("neon", "sign", "small"), ("inked", "same", "small"), ("playing", "pips", "small"),
    ("pictured", "picture", "small"), ("paper", "word", "small"), ("playing", "same", "small"),
    ("playing", "pips", "large"), ("inked", "picture", "none"), ("playing", "pips", "huge"), ("paper", "sign", "large"),
)  # fmt: skip
PALE_TABLE_SHARE = 0.3  # of the decks, which are taught on such a table
PHOTO_KINDS = ("single", "single", "pile", "spread")  # The test photographs take these in turn.


def held_out_deck(seed: int, kinds: int = len(DECK_KINDS)) -> DrawnDeck:
    """Return a deck that no network was trained on. The seeds of training decks begin with other words.

    Consecutive seeds go through so many of the `DECK_KINDS`.
    """
    return DrawnDeck(f"unseen {seed}", *DECK_KINDS[seed % kinds])


def cards_of(deck: DrawnDeck) -> tuple[str, ...]:
    return PLAYING_CARDS if deck.is_playing_cards else CLASSIC


def _lay_card(rng: Random, canvas: Canvas, deck: DrawnDeck, card: str, place: Array) -> None:
    face, _ = deck.draw(card)
    canvas.lay_card(card_sprite(rng, face), place)


def _random_view(rng: Random, size: tuple[int, int], card_px: float, most_slant: float) -> Array:
    middle = (size[0] * rng.uniform(0.45, 0.55), size[1] * rng.uniform(0.46, 0.54))
    slant = rng.uniform(0, most_slant)
    return camera(middle, card_px / CARD_LENGTH_MM, slant, towards=rng.uniform(0, 360), roll=0, away_mm=600)


def lesson(deck: DrawnDeck, card: str) -> Image:
    """Return one card in fair light, on a plain table that is the same for the whole deck."""
    table_rng = Random(f"{deck.seed} table")
    table_color = pen.hsv(table_rng.uniform(20, 40), 0.5, table_rng.uniform(0.4, 0.75))
    width, height = LESSON_SIZE
    table = np.full((height, width, 3), table_color, np.uint8)
    if table_rng.random() < PALE_TABLE_SHARE:
        table = things.pale_table(table_rng, width, height)
    rng = Random(f"{deck.seed} lesson {card}")
    canvas = Canvas(table, _random_view(rng, LESSON_SIZE, card_px=rng.uniform(220, 320), most_slant=20))
    _lay_card(rng, canvas, deck, card, pose(0, 0, rng.uniform(0, 360)))
    return lighting.in_fair_light(rng, canvas.image)


def _row_poses(rng: Random, count: int) -> list[Array]:
    step_mm = rng.uniform(20, 45)
    base = pose(0, 0, rng.uniform(-25, 25), (0, 0))
    return [base @ pose((i - (count - 1) / 2) * step_mm, rng.gauss(0, 3), rng.gauss(3 * i, 3)) for i in range(count)]


def _random_photo(rng: Random, props: Props, deck: DrawnDeck, kind: str) -> tuple[Image, list[str]]:
    """Return a photograph of one of the `PHOTO_KINDS`, and its cards from the lowest to the top one."""
    count = 1 if kind == "single" else rng.randint(3, 6)
    places = scenes.pile_poses(rng, count)
    if kind == "spread":
        places = _row_poses(rng, count)
    table = props.background(rng, *PHOTO_SIZE)
    canvas = Canvas(table, _random_view(rng, PHOTO_SIZE, card_px=rng.uniform(130, 240), most_slant=35))
    cards = rng.choices(cards_of(deck), k=count)
    for card, place in zip(cards, places, strict=True):
        _lay_card(rng, canvas, deck, card, place)
    add_light = lighting.in_any_light if rng.random() < 0.5 else lighting.in_fair_light
    return add_light(rng, canvas.image), cards


def _save_jpeg(path: Path, image: Image) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 88])
    path.write_bytes(jpeg.tobytes())
    return path


def write_lessons(folder: Path, deck: DrawnDeck, cards: Sequence[str]) -> list[Path]:
    return [_save_jpeg(folder / f"{card}.jpg", lesson(deck, card)) for card in cards]


def write_deck(parent: Path, seed: int, photos: int = 60) -> None:
    """Write a folder for one deck, with `teach/`, `photos/` and their labels. A pile is labelled with its top card."""
    deck = held_out_deck(seed)
    rng = Random(seed)
    props = Props(-1 - seed)
    folder = parent / f"{deck.look}-{deck.middle}-{seed}"
    write_lessons(folder / "teach", deck, cards_of(deck))
    (folder / "deck.json").write_text(json.dumps({"edition": "packs" if deck.is_playing_cards else "classic"}))
    with (folder / "labels.csv").open("w", newline="") as file:
        labels = csv.writer(file)
        labels.writerow(("file", "kind", "source", "cards"))
        for number in range(photos):
            kind = PHOTO_KINDS[number % len(PHOTO_KINDS)]
            image, cards = _random_photo(rng, props, deck, kind)
            name = f"photos/{number}.jpg"
            _save_jpeg(folder / name, image)
            labels.writerow((name, kind, folder.name, " ".join(cards[-1:] if kind == "pile" else cards)))
