"""A supply of sprites and table tops for making pictures from.

Drawing a card is much slower than laying it on a table. So `Props` has a limited number of variants of each kind of
thing, draws each on first use, and keeps it. The caller's generator only picks the variant. What that variant looks
like depends on the seed of the `Props` alone, and so not on the order in which things are asked for.
"""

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
from .design import CARD_MIDDLE, CARD_SIZE, Design

PHOTO_INDEX = rectangle(9, 11, 5.5, 6)  # roughly where a photographed face has its index
# Every symbol is picked about equally often. Of the wilds, the two that every deck has are picked most.
SYMBOL_WEIGHTS = {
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


def _load_photo(path: Path, mode: str = "RGB") -> Image:
    """Return the picture as BGR, or as BGRA if the mode is RGBA."""
    channels = [2, 1, 0, 3][: len(mode)]
    with Pillow.open(path) as picture:
        return np.ascontiguousarray(np.array(picture.convert(mode))[..., channels])


def card_sprite(
    rng: Random, face: Image, card: str | None = None, index: Quad | None = None, bent: bool = False
) -> Sprite:
    """Give a face round corners, uneven shine and a shadow. Some cards are bent even if `bent` is false."""
    alpha = pen.blank(CARD_SIZE, pen.CLEAR)
    pen.fill(alpha, pen.rounded_box(CARD_MIDDLE, CARD_SIZE, rng.uniform(2.5, 4.5)), pen.SOLID)
    size = pen.size_px(alpha)
    shine = cv2.resize(1 - pen.noise(rng, 3, 2) * rng.uniform(0, 0.16), size)
    picture = np.dstack([(cv2.resize(face, size) * shine[..., None]).astype(np.uint8), alpha])
    if rng.random() < 0.25 or bent:
        picture = _bend(rng, picture)
    shadow = rng.choice((0, 0.15, 0.3, 0.5, 0.7))
    return Sprite(picture, shadow, card, index)


def _bend(rng: Random, picture: Image) -> Image:
    width, height = pen.size_px(picture)
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    shift_x = rng.uniform(-6, 6) * np.sin(y * np.pi / height)
    shift_y = rng.uniform(-5, 5) * np.sin(x * np.pi / width)
    return cv2.remap(picture, x + shift_x, y + shift_y, cv2.INTER_LINEAR)


@dataclass(frozen=True)
class DeckSprites:
    """Supplies the cards of one clip."""

    face: Callable[[str], Sprite]
    back: Callable[[], Sprite]  # In a two-sided deck, each card has a different one.
    standard: bool = True  # Only in a standard deck can a back never be taken for a face.


class Props:
    """Picks random sprites and backgrounds.

    `pictures` is a folder of photographs to mix in with the drawings. It may hold `backgrounds/`, `hands/` (RGBA, with
    the wrist to the right) and `faces/` with a `labels.csv`. `variants` is how many versions of a coloured card there
    are, and other things have multiples of that.
    """

    def __init__(self, seed: int, pictures: Path | None = None, variants: int = 40) -> None:
        self.seed = seed
        self.variants = variants
        self._sprites: dict[tuple[str, int], Sprite] = {}
        self._surfaces: dict[int, Image] = {}
        self._background_photos: list[Image] = []
        self._hand_photos: list[Image] = []
        self._face_photos: dict[str, list[Image]] = defaultdict(list)
        if pictures:
            self._load_photos(pictures)

    def _load_photos(self, folder: Path) -> None:
        if not folder.is_dir():
            raise NotADirectoryError(f"{folder} is not a folder")
        self._background_photos = [_load_photo(path) for path in sorted(folder.glob("backgrounds/**/*.jpg"))]
        self._hand_photos = [_load_photo(path, "RGBA") for path in sorted(folder.glob("hands/*.png"))]
        for labels in folder.glob("faces/labels.csv"):
            for row in csv.DictReader(labels.read_text("utf-8-sig").splitlines()):
                face = _load_photo(labels.parent / row["file"])
                is_cut_to_card = face.shape[0] > face.shape[1]  # A wide picture must show more than the card.
                if row["cards"] in CARDS and is_cut_to_card:
                    self._face_photos[row["cards"]].append(face)

    def _pick_sprite(self, rng: Random, kind: str, variants: int, draw: Callable[[Random], Sprite]) -> Sprite:
        """Pick one variant of a kind. If it is new, `draw` makes it with a generator that is seeded for it."""
        key = (kind, rng.randrange(variants))
        if key not in self._sprites:
            self._sprites[key] = draw(Random(f"{self.seed} {key}"))
        return self._sprites[key]

    def card(self, rng: Random, name: str | None = None) -> Sprite:
        """Return the face of the named card, or of a random one."""
        if name is None:
            symbol = rng.choices(list(SYMBOL_WEIGHTS), list(SYMBOL_WEIGHTS.values()))[0]
            name = symbol if symbol in WILDS else f"{rng.choice(COLORS)}-{symbol}"

        def draw(sprite_rng: Random) -> Sprite:
            photos = self._face_photos[name]
            if photos and sprite_rng.random() < 0.12:
                return card_sprite(sprite_rng, sprite_rng.choice(photos), name, PHOTO_INDEX)
            face, index = faces.draw_face(sprite_rng, name, self._choose_design(sprite_rng))
            return card_sprite(sprite_rng, face, name, index)

        return self._pick_sprite(rng, name, self.variants * 3 if name in WILDS else self.variants, draw)

    def _choose_design(self, rng: Random) -> Design:
        return Design.random(rng)

    def back(self, rng: Random) -> Sprite:
        def draw(sprite_rng: Random) -> Sprite:
            return card_sprite(sprite_rng, faces.draw_back(sprite_rng, Design.random(sprite_rng)))

        return self._pick_sprite(rng, "back", self.variants * 2, draw)

    def deck_sprites(self, rng: Random) -> DeckSprites:
        back = self.back(rng)
        return DeckSprites(partial(self.card, rng), lambda: back)

    def foreign_card(self, rng: Random) -> Sprite:
        """Return a card of another game."""

        def draw(sprite_rng: Random) -> Sprite:
            return card_sprite(sprite_rng, things.foreign_card(sprite_rng))

        return self._pick_sprite(rng, "foreign", self.variants * 5, draw)

    def clutter(self, rng: Random) -> Sprite:
        def draw(sprite_rng: Random) -> Sprite:
            return Sprite(things.clutter(sprite_rng), shadow=sprite_rng.random() / 2)

        return self._pick_sprite(rng, "clutter", self.variants * 6, draw)

    def hand(self, rng: Random) -> Sprite:
        def draw(sprite_rng: Random) -> Sprite:
            picture = arms.hand(sprite_rng)
            if self._hand_photos and sprite_rng.random() < 0.6:
                picture = arms.hand_from_photo(sprite_rng, sprite_rng.choice(self._hand_photos))
            return Sprite(picture, shadow=0.5)

        return self._pick_sprite(rng, "hand", self.variants * 2, draw)

    def arm(self, rng: Random) -> Sprite:
        def draw(sprite_rng: Random) -> Sprite:
            if self._hand_photos and sprite_rng.random() < 0.55:
                return arms.arm(sprite_rng, sprite_rng.choice(self._hand_photos))
            return arms.arm(sprite_rng)

        return self._pick_sprite(rng, "arm", self.variants * 3, draw)

    def background(self, rng: Random, width: int, height: int) -> Image:
        """Return a plain colour, or a turned and scaled part of a photograph or a drawn table top."""
        kind = rng.random()
        if kind < 0.2:
            colors = [(255, 255, 255), (236, 236, 236), (12, 12, 12), pen.random_color(rng), pen.random_color(rng)]
            return np.full((height, width, 3), rng.choice(colors), np.uint8)
        if self._background_photos and kind < 0.65:
            source = rng.choice(self._background_photos)
        else:
            source = self._pick_surface(rng)
        centre = (rng.uniform(0, source.shape[1]), rng.uniform(0, source.shape[0]))
        angle = rng.uniform(0, 360)
        zoom = 2 ** rng.uniform(-1.2, 1) * max(1, width / 400)
        matrix = cv2.getRotationMatrix2D(centre, angle, zoom)
        matrix[:, 2] += np.array([width / 2, height / 2]) - centre
        image = cv2.warpAffine(source, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        if rng.random() < 0.15:  # Shuffling the channels gives the same pattern in new colours.
            return np.ascontiguousarray(image[..., rng.sample(range(3), 3)])
        return image

    def _pick_surface(self, rng: Random) -> Image:
        variant = rng.randrange(self.variants * 8)
        if variant not in self._surfaces:
            self._surfaces[variant] = things.surface(Random(f"{self.seed} surface {variant}"))
        return self._surfaces[variant]


class IndexProps(Props):
    """Has more of the cards whose indices are hardest to read."""

    def _choose_design(self, rng: Random) -> Design:
        design = Design.random(rng)
        is_usual_oval = not (design.ring or design.letters) and rng.random() < 0.6
        return design.with_small_italic_index(rng) if is_usual_oval else design
