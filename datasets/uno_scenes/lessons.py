"""A made-up deck as a family would photograph it: a lesson of each face, and other photos to be read."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, Array, Image
from vision.reading.labels import CARDS

from . import light, pen, scenes
from .canvas import Canvas, camera, pose
from .decks import SUITS, DrawnDeck
from .props import Props, card_sprite

LESSON_SIZE, PHOTO_SIZE = (640, 480), (854, 480)
CLASSIC = (*CARDS[:52], "wild", "wild-draw4")
PACK = tuple(f"{suit}-{rank}" for suit in SUITS for rank in (*range(2, 11), "jack", "queen", "king", "ace"))
# By look and middle. The faces of the third and the last differ only in their corners.
KINDS = (
    ("inked", "sign"), ("neon", "sign"), ("inked", "same"), ("playing", "pips"), ("pictured", "picture"),
    ("paper", "word"), ("playing", "same"),
)  # fmt: skip


def unseen(seed: int) -> DrawnDeck:
    """Return a deck that training never drew, since its seeds are of another form."""
    return DrawnDeck(f"unseen {seed}", *KINDS[seed % len(KINDS)])


def cards_of(deck: DrawnDeck) -> tuple[str, ...]:
    return PACK if deck.look == "playing" else CLASSIC


def _laid(rng: Random, deck: DrawnDeck, canvas: Canvas, cards: Sequence[str], places: Sequence[Array]) -> Image:
    for card, place in zip(cards, places, strict=True):
        canvas.lay_card(card_sprite(rng, deck.draw(card)[0]), place)
    return canvas.image


def _view(rng: Random, size: tuple[int, int], card_px: float, most_slant: float) -> Array:
    middle = (size[0] * rng.uniform(0.45, 0.55), size[1] * rng.uniform(0.46, 0.54))
    return camera(middle, card_px / CARD_LENGTH_MM, rng.uniform(0, most_slant), rng.uniform(0, 360), 0, 600)


def lesson(deck: DrawnDeck, card: str) -> Image:
    """Return one card on a plain table, in fair light."""
    rng, table = Random(f"{deck.seed} lesson {card}"), Random(f"{deck.seed} table")
    top = np.full((*LESSON_SIZE[::-1], 3), pen.hsv(table.uniform(20, 40), 0.5, table.uniform(0.4, 0.75)), np.uint8)
    canvas = Canvas(top, _view(rng, LESSON_SIZE, rng.uniform(220, 320), 20))
    return light.exposed(rng, _laid(rng, deck, canvas, [card], [pose(0, 0, rng.uniform(0, 360))]))


def photo(rng: Random, props: Props, deck: DrawnDeck, kind: str) -> tuple[Image, list[str]]:
    """Return a `single` card, a `pile` or a `spread`, on any table and in any light, and its cards, lowest first."""
    count = 1 if kind == "single" else rng.randint(3, 6)
    places = scenes.pile(rng, count)
    if kind == "spread":
        step, base = rng.uniform(20, 45), pose(0, 0, rng.uniform(-25, 25), (0, 0))
        places = [base @ pose((i - (count - 1) / 2) * step, rng.gauss(0, 3), rng.gauss(3 * i, 3)) for i in range(count)]
    canvas = Canvas(props.background(rng, *PHOTO_SIZE), _view(rng, PHOTO_SIZE, rng.uniform(130, 240), 35))
    cards = rng.choices(cards_of(deck), k=count)
    image = _laid(rng, deck, canvas, cards, places)
    return (light.photograph if rng.random() < 0.5 else light.exposed)(rng, image), cards


def _save(path: Path, image: Image) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes())
    return path


def write_lessons(folder: Path, deck: DrawnDeck, cards: Sequence[str]) -> list[Path]:
    return [_save(folder / f"{card}.jpg", lesson(deck, card)) for card in cards]


def write(folder: Path, seed: int, photos: int = 60) -> None:
    """Write `teach/`, `photos/` and their labels. A pile is labelled with its top card."""
    deck, rng, props = unseen(seed), Random(seed), Props(-1 - seed)
    folder = folder / f"{deck.look}-{deck.middle}-{seed}"
    write_lessons(folder / "teach", deck, cards_of(deck))
    (folder / "deck.json").write_text(json.dumps({"edition": "packs" if deck.look == "playing" else "classic"}))
    with (folder / "labels.csv").open("w", newline="") as file:
        labels = csv.writer(file)
        labels.writerow(("file", "kind", "source", "cards"))
        for number in range(photos):
            kind, name = ("single", "single", "pile", "spread")[number % 4], f"photos/{number}.jpg"
            image, cards = photo(rng, props, deck, kind)
            _save(folder / name, image)
            labels.writerow((name, kind, folder.name, " ".join(cards[-1:] if kind == "pile" else cards)))
