"""A seeded stock of sprites and table tops, drawn on first use and joined by photographs if a folder has any."""

import csv
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image as Pillow

from vision.geometry import Image, Quad, rectangle
from vision.reading.labels import CARDS, COLORED, COLORS, WILDS

from . import arms, faces, pen, things
from .canvas import Sprite

PHOTO_INDEX = rectangle(9, 11, 5.5, 6)  # where a photographed face has its index, roughly
# Every symbol about equally often; the two wilds that every deck has, more.
SYMBOL_ODDS = {
    **dict.fromkeys(COLORED, 1.0),
    "6": 1.3,
    "9": 1.3,
    "8": 1.3,
    "3": 1.2,
    "reverse": 1.3,
    **dict.fromkeys(WILDS, 0.5),
    "wild": 1,
    "wild-draw4": 1,
}


def _load(path: Path, mode: str = "RGB") -> Image:
    with Pillow.open(path) as picture:
        return np.ascontiguousarray(np.array(picture.convert(mode))[..., [2, 1, 0, 3][: len(mode)]])


def card_sprite(
    rng: Random, face: Image, card: str | None = None, index: Quad | None = None, bent: bool = False
) -> Sprite:
    alpha = pen.sheet(faces.SIZE, (0,))
    pen.fill(alpha, pen.rounded(faces.MIDDLE, faces.SIZE, rng.uniform(2.5, 4.5)), (255,))
    height, width = alpha.shape[:2]
    sheen = cv2.resize(1 - pen.noise(rng, 3, 2) * rng.uniform(0, 0.16), (width, height))
    picture = np.dstack([(cv2.resize(face, (width, height)) * sheen[..., None]).astype(np.uint8), alpha])
    if rng.random() < 0.25 or bent:  # a card that no longer lies flat
        x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
        bow_x, bow_y = rng.uniform(-6, 6) * np.sin(y * np.pi / height), rng.uniform(-5, 5) * np.sin(x * np.pi / width)
        picture = cv2.remap(picture, x + bow_x, y + bow_y, cv2.INTER_LINEAR)
    return Sprite(picture, rng.choice((0, 0.15, 0.3, 0.5, 0.7)), card, index)


@dataclass(frozen=True)
class Pack:
    """The cards of one film."""

    face: Callable[[str], Sprite]
    back: Callable[[], Sprite]  # not always the same, if the deck has two sides
    standard: bool = True  # so that a back cannot be taken for a face


class Props:
    """`pictures` may hold `backgrounds/`, `hands/` (RGBA, wrist to the right) and `faces/` with a `labels.csv`."""

    def __init__(self, seed: int, pictures: Path | None = None, variants: int = 40) -> None:
        self.seed, self.variants = seed, variants
        self._sprites: dict[tuple[str, int], Sprite] = {}
        self._surfaces: dict[int, Image] = {}
        self.photos: list[Image] = []
        self.hands: list[Image] = []
        self.faces: dict[str, list[Image]] = defaultdict(list)
        if pictures:
            self._read(pictures)

    def _read(self, folder: Path) -> None:
        if not folder.is_dir():
            raise NotADirectoryError(f"{folder} is not a folder")
        self.photos = [_load(path) for path in sorted(folder.glob("backgrounds/**/*.jpg"))]
        self.hands = [_load(path, "RGBA") for path in sorted(folder.glob("hands/*.png"))]
        for labels in folder.glob("faces/labels.csv"):
            for row in csv.DictReader(labels.read_text("utf-8-sig").splitlines()):
                face = _load(labels.parent / row["file"])
                if row["cards"] in CARDS and face.shape[0] > face.shape[1]:  # a wide picture is not cut to its card
                    self.faces[row["cards"]].append(face)

    def _stock(self, rng: Random, kind: str, count: int, draw: Callable[[Random], Sprite]) -> Sprite:
        key = (kind, rng.randrange(count))
        if key not in self._sprites:
            self._sprites[key] = draw(Random(f"{self.seed} {key}"))
        return self._sprites[key]

    def card(self, rng: Random, name: str | None = None) -> Sprite:
        if name is None:
            symbol = rng.choices(list(SYMBOL_ODDS), list(SYMBOL_ODDS.values()))[0]
            name = symbol if symbol in WILDS else f"{rng.choice(COLORS)}-{symbol}"

        def draw(own: Random) -> Sprite:
            if self.faces[name] and own.random() < 0.12:
                return card_sprite(own, own.choice(self.faces[name]), name, PHOTO_INDEX)
            face, index = faces.draw_face(own, name, faces.Design.random(own))
            return card_sprite(own, face, name, index)

        return self._stock(rng, name, self.variants * (3 if name in WILDS else 1), draw)

    def back(self, rng: Random) -> Sprite:
        return self._stock(
            rng, "back", self.variants * 2, lambda own: card_sprite(own, faces.draw_back(own, faces.Design.random(own)))
        )

    def pack(self, rng: Random) -> Pack:
        back = self.back(rng)
        return Pack(partial(self.card, rng), lambda: back)

    def foreign_card(self, rng: Random) -> Sprite:
        return self._stock(rng, "foreign", self.variants * 5, lambda own: card_sprite(own, things.foreign_card(own)))

    def clutter(self, rng: Random) -> Sprite:
        return self._stock(rng, "clutter", self.variants * 6, lambda own: Sprite(things.clutter(own), own.random() / 2))

    def hand(self, rng: Random) -> Sprite:
        def draw(own: Random) -> Sprite:
            picture = things.hand(own)
            if self.hands and own.random() < 0.6:
                photo = own.choice(self.hands)[:: own.choice((1, -1))]
                picture = cv2.resize(
                    photo, (round(len(picture) * 0.85 * photo.shape[1] / len(photo)), round(len(picture) * 0.85))
                )
                tone = np.array(things.skin(own)) / picture[picture[..., 3] > 200][:, :3].mean(0)
                picture[..., :3] = np.clip(picture[..., :3] * tone, 0, 255)
            return Sprite(picture, 0.5)

        return self._stock(rng, "hand", self.variants * 2, draw)

    def arm(self, rng: Random) -> Sprite:
        def draw(own: Random) -> Sprite:
            photo = own.choice(self.hands) if self.hands and own.random() < 0.55 else None
            return arms.arm(own, photo)

        return self._stock(rng, "arm", self.variants * 3, draw)

    def background(self, rng: Random, width: int, height: int) -> Image:
        kind = rng.random()
        if kind < 0.2:
            plain = rng.choice([(255, 255, 255), (236, 236, 236), (12, 12, 12), pen.any_color(rng), pen.any_color(rng)])
            return np.full((height, width, 3), plain, np.uint8)
        if self.photos and kind < 0.65:
            source = rng.choice(self.photos)
        else:
            key = rng.randrange(self.variants * 8)
            if key not in self._surfaces:
                self._surfaces[key] = things.surface(Random(f"{self.seed} surface {key}"))
            source = self._surfaces[key]
        at = (rng.uniform(0, source.shape[1]), rng.uniform(0, source.shape[0]))
        matrix = cv2.getRotationMatrix2D(at, rng.uniform(0, 360), 2 ** rng.uniform(-1.2, 1) * max(1, width / 400))
        matrix[:, 2] += np.array([width / 2, height / 2]) - at
        image = cv2.warpAffine(source, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        return np.ascontiguousarray(image[..., rng.sample(range(3), 3)]) if rng.random() < 0.15 else image
