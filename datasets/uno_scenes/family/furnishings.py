"""Table tops, and sprites of what stands on a family's table or comes over it."""

from random import Random

import cv2
import numpy as np

from vision.geometry import Image
from vision.reading.labels import COLORS

from .. import pen, things
from ..canvas import Sprite
from ..pen import CLEAR, SOLID, Color, Point
from .layout import TableView

TEXTURE_PX = 512
VIGNETTE = 0.25  # the share of the light that is lost in the picture's corners
NEAR_BLACK, CHINA, CRISP = (24, 22, 22), (228, 232, 235), (70, 180, 228)


def _texture(rng: Random) -> tuple[Image, float]:
    """Return a square of wood, plain cloth, gingham or any other surface, and its millimetres to a pixel."""
    kind = rng.random()
    size = (TEXTURE_PX, TEXTURE_PX)
    if kind < 0.15:
        return things.surface(rng), 0.8
    if kind < 0.3:
        stripes = np.arange(TEXTURE_PX) // 16 % 2
        blend = (stripes[:, None] + stripes[None, :])[..., None] / 2
        ink = np.array(pen.random_ink(rng, rng.choice(COLORS)))
        return (CHINA + (ink - CHINA) * blend).astype(np.uint8), rng.uniform(1, 1.8)
    if kind < 0.6:
        color = rng.choice([CHINA, pen.hsv(rng.uniform(0, 360), rng.uniform(0.3, 0.7), rng.uniform(0.25, 0.6))])
        shade = 0.93 + 0.07 * cv2.resize(pen.noise(rng, 200, 200), size)
    else:
        color = pen.hsv(rng.uniform(20, 36), rng.uniform(0.35, 0.75), rng.uniform(0.3, 0.8))
        shade = 0.8 + 0.2 * cv2.resize(pen.noise(rng, 140, 7), size, interpolation=cv2.INTER_CUBIC)
    return (shade[..., None] * color).astype(np.uint8), 1.5


def table_top(rng: Random, view: TableView) -> Image:
    """Return the bare table as the camera sees it."""
    texture, mm_per_px = _texture(rng)
    to_table = np.diag([mm_per_px, mm_per_px, 1])
    to_table[:2, :2] = to_table[:2, :2] @ pen.rotation(rng.gauss(0, 6))
    image = cv2.warpPerspective(texture, view.matrix @ to_table, view.size, borderMode=cv2.BORDER_REFLECT)
    across = np.linspace(-1, 1, 16) ** 2
    light = cv2.resize(1 - VIGNETTE * (across[:, None] + across[None, :]) / 2, view.size)
    return np.asarray(image * light[..., None], np.uint8)


def _blank(size: Point) -> tuple[Image, Point]:
    """Return a clear picture with alpha, and its middle."""
    return pen.blank(size, CLEAR * 4), (size[0] / 2, size[1] / 2)


def _fill_box(image: Image, centre: Point, size: Point, radius: float, color: Color) -> None:
    pen.fill(image, pen.rounded_box(centre, size, radius), color + SOLID)


def _fill_oval(image: Image, centre: Point, axes: Point, color: Color, tilt: float = 0) -> None:
    pen.fill(image, pen.arc(centre, axes, tilt), color + SOLID)


def _shaded(color: Color, share: float) -> Color:
    blue, green, red = (min(round(channel * share), 255) for channel in color)
    return blue, green, red


def mug(rng: Random) -> Sprite:
    image, _ = _blank((112, 86))
    color = pen.random_color(rng)
    _fill_box(image, (92, 43), (38, 14), 6, color)
    for radius, ring in ((42, color), (37, CHINA), (31, (25, 45, 80))):
        _fill_oval(image, (43, 43), (radius, radius), ring)
    return Sprite(image, shadow=0.5)


def phone(rng: Random) -> Sprite:
    image, middle = _blank((72, 148))
    _fill_box(image, middle, (71, 147), 9, pen.random_color(rng))
    _fill_box(image, middle, (68, 144), 8, NEAR_BLACK)
    return Sprite(image, shadow=0.4)


def bowl(rng: Random) -> Sprite:
    image, middle = _blank((130, 130))
    _fill_oval(image, middle, (64, 64), CHINA)
    _fill_oval(image, middle, (56, 56), _shaded(CHINA, 0.75))
    for _ in range(90):
        x, y = pen.rotation(rng.uniform(0, 360))[0] * 42 * rng.random() ** 0.5 + middle
        _fill_oval(image, (x, y), (11, 7), _shaded(CRISP, rng.uniform(0.65, 1.1)), rng.uniform(0, 180))
    return Sprite(image, shadow=0.5)


def coaster(rng: Random) -> Sprite:
    """Return a square in one of the cards' colours, with a white border like theirs."""
    image, middle = _blank((88, 88))
    _fill_box(image, middle, (87, 87), 6, CHINA)
    _fill_box(image, middle, (81, 81), 4, pen.random_ink(rng, rng.choice(COLORS)))
    return Sprite(image, shadow=0.3)


def _labelled_packet(rng: Random, size: Point, color: Color, word: str) -> Sprite:
    image, middle = _blank(size)
    _fill_box(image, middle, (size[0] - 1, size[1] - 1), 3, color)
    _fill_oval(image, middle, (size[0] * 0.38, size[1] * 0.3), NEAR_BLACK, tilt=-12)
    label = np.ascontiguousarray(image[..., :3])
    pen.write(label, word, 0, middle, size[0] / 2 / len(word) + 3, pen.random_ink(rng, "yellow"), tilt=-12)
    return Sprite(np.dstack([label, image[..., 3]]), shadow=0.5)


def crisps(rng: Random) -> Sprite:
    return _labelled_packet(rng, (150, 105), pen.random_ink(rng, rng.choice(COLORS)), "Crisps")


def card_box(rng: Random) -> Sprite:
    return _labelled_packet(rng, (120, 90), pen.random_ink(rng, "red"), "UNO")


def tablet(rng: Random) -> Sprite:
    """Return a tablet whose screen has room for a card in its middle."""
    image, middle = _blank((200, 135))
    _fill_box(image, middle, (199, 134), 9, NEAR_BLACK)
    _fill_box(image, middle, (184, 119), 2, pen.hsv(rng.uniform(0, 360), 0.2, 0.9))
    for x in (36, 164):
        for y in (35, 67, 99):
            _fill_box(image, (x, y), (44, 24), 3, CHINA)
    return Sprite(image, shadow=0.4)


def tray(rng: Random, apart_mm: float) -> Sprite:
    """Return a plastic tray with two wells, whose middles are that far apart."""
    size = (apart_mm + 78, 112)
    image, middle = _blank(size)
    color = rng.choice([pen.random_ink(rng, rng.choice(COLORS)), _shaded(NEAR_BLACK, 2)])
    _fill_box(image, middle, (size[0] - 1, size[1] - 1), 8, color)
    for side in (-1, 1):
        _fill_box(image, (middle[0] + side * apart_mm / 2, middle[1]), (65, 99), 4, _shaded(color, 0.7))
    return Sprite(image, shadow=0.6)


def _add_hairs(rng: Random, image: Image, centre: Point, axes: Point, color: Color) -> None:
    for _ in range(250):
        at = pen.rotation(rng.uniform(0, 360))[0] * rng.random() ** 0.5 * axes * 0.88 + centre
        hair = np.array([at, at + np.array([rng.gauss(0, 9), rng.gauss(0, 4)])])
        pen.stroke(image, hair, _shaded(color, rng.uniform(0.6, 1.3)) + SOLID, 1.5)


def head(rng: Random, shirt: Color) -> Sprite:
    """Return someone who leans in from the right, with the crown of the head in the sprite's middle."""
    image, middle = _blank((640, 340))
    hair = pen.hsv(rng.uniform(15, 40), rng.uniform(0.3, 0.7), rng.uniform(0.1, 0.6))
    _fill_box(image, (middle[0] + 185, middle[1]), (265, 335), 90, shirt)
    _fill_oval(image, middle, (92, 74), hair)
    _add_hairs(rng, image, middle, (92, 74), hair)
    return Sprite(image, shadow=0)


def cat(rng: Random) -> Sprite:
    """Return a cat that walks to the right."""
    image, (x, y) = _blank((560, 150))
    fur = rng.choice([(45, 110, 200), (120, 120, 125), (35, 33, 33)])
    pen.stroke(image, [(x - 130, y), (x - 200, y + 20), (x - 265, y - 10)], fur + SOLID, 22)
    _fill_oval(image, (x, y), (155, 64), fur)
    _fill_oval(image, (x + 175, y), (48, 44), fur)
    for side in (-1, 1):
        pen.fill(image, [(x + 155, y + side * 25), (x + 172, y + side * 66), (x + 195, y + side * 25)], fur + SOLID)
    _add_hairs(rng, image, (x, y), (155, 64), fur)
    return Sprite(image, shadow=0)
