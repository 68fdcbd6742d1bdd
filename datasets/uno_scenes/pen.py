"""Drawing in millimetres: shapes, lettering and inks."""

import colorsys
import functools
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.geometry import Array, Image

Color = tuple[int, int, int]  # BGR
Point = tuple[float, float]

PX_PER_MM = 3
SUBPIXEL_BITS = 4
# Real cards are lettered in a bold grotesque. Whichever of these are installed join the font that Pillow carries.
FONTS = (
    "NimbusSans-Bold.otf", "NimbusSans-Bold.otf", "NimbusSans-Bold.otf", "NimbusSansNarrow-Bold.otf",
    "LiberationSans-Bold.ttf", "Roboto-Bold.ttf", "Roboto-Black.ttf", "DejaVuSans-Bold.ttf", "URWGothic-Demi.otf",
)  # fmt: skip
FONT_PX = 110
# Hue in degrees, saturation and value. Real reds run from pink to orange, greens from olive to teal.
INKS = {
    "red": ((-14, 15), (0.58, 1.0), (0.65, 1.0)),
    "yellow": ((37, 63), (0.5, 1.0), (0.78, 1.0)),
    "green": ((74, 168), (0.42, 1.0), (0.33, 0.82)),
    "blue": ((190, 244), (0.45, 1.0), (0.48, 0.97)),
}


def hsv(hue: float, saturation: float, value: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return round(blue * 255), round(green * 255), round(red * 255)


def ink(rng: Random, color: str) -> Color:
    return hsv(*(rng.uniform(*bounds) for bounds in INKS[color]))


def any_color(rng: Random) -> Color:
    return hsv(rng.uniform(0, 360), rng.random() ** 1.5, rng.uniform(0.05, 1))


def noise(rng: Random, *shape: int) -> Array:
    return np.random.default_rng(rng.getrandbits(32)).random(shape, np.float32)


@functools.cache
def fonts() -> list[ImageFont.FreeTypeFont | ImageFont.ImageFont]:
    found = [ImageFont.load_default(FONT_PX)]
    for name in FONTS:
        with suppress(OSError):
            found.append(ImageFont.truetype(name, FONT_PX))
    return found


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


@functools.lru_cache(4096)
def lettering(text: str, font: int, weight: int = 0) -> Image:
    """Return a mask of the text, cut to its ink."""
    page = Pillow.new("L", (FONT_PX * (len(text) + 1), FONT_PX * 2))
    index = font % len(fonts())
    bold = weight + (0 if index else 4)  # Pillow's own font is a regular one
    ImageDraw.Draw(page).text((20, 20), text, 255, fonts()[index], stroke_width=bold)
    return trimmed(np.array(page))


def rotation(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def arc(centre: Point, axes: Point, tilt: float = 0, start: float = 0, stop: float = 360) -> Array:
    angles = np.radians(np.linspace(start, stop, 48))
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], 1) * axes @ rotation(tilt) + centre)


def rounded(centre: Point, size: Point, radius: float, tilt: float = 0) -> Array:
    x, y = size[0] / 2 - radius, size[1] / 2 - radius
    corners = enumerate([(x, y), (-x, y), (-x, -y), (x, -y)])
    outline = np.concatenate([arc(at, (radius, radius), 0, 90 * i, 90 * i + 90)[::6] for i, at in corners])
    return np.asarray(outline @ rotation(tilt) + centre)


def _fixed_point(points: Array | Sequence[Point]) -> list[Array]:
    return [np.round((np.asarray(points) * PX_PER_MM - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)]


def sheet(size: Point, color: Sequence[int]) -> Image:
    return np.full((round(size[1] * PX_PER_MM), round(size[0] * PX_PER_MM), len(color)), color, np.uint8)


def fill(image: Image, points: Array | Sequence[Point], color: Sequence[int]) -> None:
    cv2.fillPoly(image, _fixed_point(points), color, cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(image: Image, points: Array | Sequence[Point], color: Sequence[int], mm: float, close: bool = False) -> None:
    cv2.polylines(image, _fixed_point(points), close, color, max(1, round(mm * PX_PER_MM)), cv2.LINE_AA, SUBPIXEL_BITS)


def place(image: Image, mask: Image, centre: Point, size: Point, slant: float = 0, tilt: float = 0) -> Image:
    """Return the mask at that place and size, on an empty page as large as the image."""
    width, height = (max(2, round(side * PX_PER_MM)) for side in size)
    small = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    linear = rotation(tilt).T @ np.array([[1, -slant], [0, 1]])
    shift = np.array(centre) * PX_PER_MM - linear @ (width / 2, height / 2)
    return cv2.warpAffine(small, np.column_stack([linear, shift]), image.shape[1::-1])


def grown(mask: Image, mm: float) -> Image:
    side = 2 * round(mm * PX_PER_MM) + 1
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def tint(image: Image, mask: Image, color: Color) -> None:
    x, y, width, height = cv2.boundingRect(mask)
    part = image[y : y + height, x : x + width]
    part[:] = part + (np.array(color, np.float32) - part) * (mask[y : y + height, x : x + width, None] / 255)


def write(image: Image, text: str, font: int, centre: Point, mm: float, color: Color, tilt: float = 0) -> None:
    mask = lettering(text, font)
    tint(image, place(image, mask, centre, (mm * mask.shape[1] / mask.shape[0], mm), tilt=tilt), color)
