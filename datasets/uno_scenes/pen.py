"""Draws shapes and text, with positions and sizes in millimetres.

A shape is an array of points, which `fill` or `stroke` puts on an image. Text and symbols are masks: one-channel images
that `place_mask` scales and moves into position, and that `paint` then gives a colour.
"""

import colorsys
import functools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.geometry import Array, Image

Color = tuple[int, int, int]  # BGR
Point = tuple[float, float]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

PX_PER_MM = 3
SUBPIXEL_BITS = 4
CLEAR, SOLID = (0,), (255,)  # the two colours of a mask
# Real cards are lettered in a bold sans-serif. Whichever of these are installed join the font that Pillow carries.
FONTS = (
    "NimbusSans-Bold.otf", "NimbusSans-Bold.otf", "NimbusSans-Bold.otf", "NimbusSansNarrow-Bold.otf",
    "LiberationSans-Bold.ttf", "Roboto-Bold.ttf", "Roboto-Black.ttf", "DejaVuSans-Bold.ttf", "URWGothic-Demi.otf",
)  # fmt: skip
FONT_PX = 110
# The ranges of hue in degrees, saturation and value. Real reds run from pink to orange, and greens from olive to teal.
INKS = {
    "red": ((-14, 15), (0.58, 1.0), (0.65, 1.0)),
    "yellow": ((37, 63), (0.5, 1.0), (0.78, 1.0)),
    "green": ((74, 168), (0.42, 1.0), (0.33, 0.82)),
    "blue": ((190, 244), (0.45, 1.0), (0.48, 0.97)),
}


def hsv(hue: float, saturation: float, value: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return round(blue * 255), round(green * 255), round(red * 255)


def random_ink(rng: Random, color: str) -> Color:
    """Return a shade in which a deck might print one of the four UNO colours."""
    return hsv(*(rng.uniform(*bounds) for bounds in INKS[color]))


def random_color(rng: Random) -> Color:
    return hsv(rng.uniform(0, 360), rng.random() ** 1.5, rng.uniform(0.05, 1))


def noise(rng: Random, *shape: int) -> Array:
    """Return an array of uniform random numbers between 0 and 1."""
    return np.random.default_rng(rng.getrandbits(32)).random(shape, np.float32)


def load_installed_fonts(names: Iterable[str]) -> list[Font]:
    found: list[Font] = []
    for name in names:
        with suppress(OSError):
            found.append(ImageFont.truetype(name, FONT_PX))
    return found


@functools.cache
def standard_fonts() -> list[Font]:
    return [ImageFont.load_default(FONT_PX), *load_installed_fonts(FONTS)]


def trim(mask: Image) -> Image:
    """Return the mask without its empty margins."""
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def render_text(text: str, font: Font, weight: int) -> Image:
    """Return a trimmed mask of the text, whose strokes are thickened by `weight` pixels."""
    page = Pillow.new("L", (FONT_PX * (len(text) + 1), FONT_PX * 2))
    ImageDraw.Draw(page).text((20, 20), text, 255, font, stroke_width=weight)
    return trim(np.array(page))


@functools.lru_cache(4096)
def text_mask(text: str, font: int, weight: int = 0) -> Image:
    """Return a mask of the text in one of the standard fonts. `font` may be any number."""
    fonts = standard_fonts()
    index = font % len(fonts)
    if index == 0:
        weight += 4  # Pillow's own font is not bold.
    return render_text(text, fonts[index], weight)


def rotation(degrees: float) -> Array:
    """Return the matrix for which `points @ matrix` is turned clockwise in the picture."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def arc(centre: Point, axes: Point, tilt: float = 0, start: float = 0, stop: float = 360) -> Array:
    """Return 48 points along an ellipse, by default all the way round. `axes` are its half width and half height."""
    angles = np.radians(np.linspace(start, stop, 48))
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], 1) * axes @ rotation(tilt) + centre)


def rounded_box(centre: Point, size: Point, radius: float, tilt: float = 0) -> Array:
    x, y = size[0] / 2 - radius, size[1] / 2 - radius
    corners = enumerate([(x, y), (-x, y), (-x, -y), (x, -y)])
    outline = np.concatenate([arc(at, (radius, radius), 0, 90 * i, 90 * i + 90)[::6] for i, at in corners])
    return np.asarray(outline @ rotation(tilt) + centre)


def _to_fixed_point(points: Array | Sequence[Point]) -> list[Array]:
    return [np.round((np.asarray(points) * PX_PER_MM - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)]


def blank(size: Point, color: Sequence[int]) -> Image:
    """Return an image of one colour, with as many channels as the colour has."""
    return np.full((round(size[1] * PX_PER_MM), round(size[0] * PX_PER_MM), len(color)), color, np.uint8)


def size_px(image: Image) -> tuple[int, int]:
    """Return the width and the height, in the order that OpenCV takes them."""
    return image.shape[1], image.shape[0]


def fill(image: Image, points: Array | Sequence[Point], color: Sequence[int]) -> None:
    cv2.fillPoly(image, _to_fixed_point(points), color, cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(
    image: Image, points: Array | Sequence[Point], color: Sequence[int], width_mm: float, *, close: bool = False
) -> None:
    width_px = max(1, round(width_mm * PX_PER_MM))
    cv2.polylines(image, _to_fixed_point(points), close, color, width_px, cv2.LINE_AA, SUBPIXEL_BITS)


def place_mask(image: Image, mask: Image, centre: Point, size: Point, slant: float = 0, tilt: float = 0) -> Image:
    """Return a mask as large as the image, which is empty but for `mask` at that place and size."""
    width, height = (max(2, round(side * PX_PER_MM)) for side in size)
    small = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    linear = rotation(tilt).T @ np.array([[1, -slant], [0, 1]])
    shift = np.array(centre) * PX_PER_MM - linear @ (width / 2, height / 2)
    return cv2.warpAffine(small, np.column_stack([linear, shift]), size_px(image))


def dilate(mask: Image, mm: float) -> Image:
    side = 2 * round(mm * PX_PER_MM) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def paint(image: Image, mask: Image, color: Color) -> None:
    """Blend the colour into the image, with the mask as its opacity."""
    x, y, width, height = cv2.boundingRect(mask)
    part = image[y : y + height, x : x + width]
    part[:] = part + (np.array(color, np.float32) - part) * (mask[y : y + height, x : x + width, None] / 255)


def write(image: Image, text: str, font: int, centre: Point, height_mm: float, color: Color, tilt: float = 0) -> None:
    mask = text_mask(text, font)
    size = (height_mm * mask.shape[1] / mask.shape[0], height_mm)
    paint(image, place_mask(image, mask, centre, size, tilt=tilt), color)


def turn_upside_down(image: Image) -> None:
    """Turn the image in place. Drawing and turning twice prints the same thing at both ends of a card."""
    image[:] = cv2.flip(image, -1)
