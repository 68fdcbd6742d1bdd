"""The signs of made-up decks, as masks: numerals in many types, words, icons and suits."""

import functools
import string
from contextlib import suppress
from random import Random

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.geometry import Image

from . import faces, pen

MORE_FONTS = (
    "DejaVuSerif-Bold.ttf", "DejaVuSerifCondensed.ttf", "DejaVuSans.ttf", "DejaVuSansMono-Bold.ttf",
    "DejaVuSans-BoldOblique.ttf", "LiberationSerif-Bold.ttf", "LiberationSerif-Regular.ttf", "LiberationMono-Bold.ttf",
    "LiberationSansNarrow-Bold.ttf", "LiberationSans-BoldItalic.ttf",
)  # fmt: skip
PAD = (40.0, 40.0)  # signs are drawn on a sheet of this many millimetres
MIDDLE = (20.0, 20.0)


@functools.cache
def _fonts() -> list[ImageFont.FreeTypeFont | ImageFont.ImageFont]:
    found = list(pen.fonts())
    for name in MORE_FONTS:
        with suppress(OSError):
            found.append(ImageFont.truetype(name, pen.FONT_PX))
    return found


@functools.lru_cache(4096)
def text(words: str, font: int, weight: int) -> Image:
    page = Pillow.new("L", (pen.FONT_PX * (len(words) + 1), pen.FONT_PX * 2))
    ImageDraw.Draw(page).text((20, 20), words, 255, _fonts()[font % len(_fonts())], stroke_width=weight)
    return pen.trimmed(np.array(page))


def word(rng: Random) -> str:
    return "".join(rng.choices(string.ascii_uppercase, k=rng.randint(3, 7)))


def icon(rng: Random) -> Image:
    """Return a few strokes and shapes, often the same both ways up."""
    mask, mm = pen.sheet(PAD, (0,)), rng.uniform(2, 5)
    for _ in range(rng.randint(1, 3)):
        kind, at = rng.random(), (rng.uniform(14, 26), rng.uniform(14, 26))
        if kind < 0.3:
            radius = rng.uniform(7, 13)
            pen.stroke(mask, pen.arc(at, (radius, radius), rng.uniform(0, 360), 0, rng.uniform(150, 400)), (255,), mm)
        elif kind < 0.55:
            outline = pen.rounded(at, (rng.uniform(9, 15), rng.uniform(15, 22)), 1, rng.gauss(0, 20))
            pen.fill(mask, outline, (255,))
            pen.stroke(mask, outline, (0,), 1, close=True)
        elif kind < 0.8:
            pen.stroke(mask, pen.noise(rng, rng.randint(2, 4), 2) * 32 + 4, (255,), mm)
        else:
            points = pen.arc(at, (13, 13), rng.uniform(0, 360))[: -1 : rng.choice((4, 5, 6, 8))]
            points[::2] = (points[::2] - at) * rng.uniform(0.3, 0.7) + at
            pen.fill(mask, points, (255,))
    return pen.trimmed((np.maximum(mask, mask[::-1, ::-1]) if rng.random() < 0.4 else mask)[..., 0])


def suit(rng: Random, number: int) -> Image:
    """Return a spade, a club, a heart or a diamond."""
    mask, lobe = pen.sheet(PAD, (0,)), rng.uniform(7, 8.5)
    if number % 4 == 3:
        pen.fill(mask, [(20, 2), (34, 20), (20, 38), (6, 20)], (255,))
    elif number % 4 == 1:
        for at in ((20, 10), (11.5, 22), (28.5, 22)):
            pen.fill(mask, pen.arc(at, (lobe, lobe)), (255,))
    else:
        for x in (12.5, 27.5):
            pen.fill(mask, pen.arc((x, 22), (lobe, lobe)), (255,))
        pen.fill(mask, [(20, 2), (33.5, 17), (20, 24), (6.5, 17)], (255,))
    if number % 4 < 2:
        pen.fill(mask, [(20, 14), (22, 31), (26, 37), (14, 37), (18, 31)], (255,))
    return pen.trimmed(np.ascontiguousarray(mask[:: -1 if number % 4 == 2 else 1, :, 0]))


def rank(rng: Random, symbol: str, font: int, weight: int) -> Image:
    """Return the sign for a symbol of a card's name. One that has no usual sign gets an icon."""
    if symbol in ("skip", "reverse") and rng.random() < 0.7:
        return faces.skip_sign(rng) if symbol == "skip" else faces.arrows(rng)
    shown = symbol.replace("draw", "+").upper()
    if len(shown) > 3:
        return text(word(rng)[:4], font, weight) if rng.random() < 0.15 else icon(rng)
    mask = text(shown, font, weight)
    if symbol in ("6", "9") and font % 3:
        mask = cv2.copyMakeBorder(mask, 0, 20, 0, 0, cv2.BORDER_CONSTANT, value=0)
        mask[-10:] = 255
    return mask
