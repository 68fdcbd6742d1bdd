"""Masks of the symbols on cards. Skip and Reverse serve every deck, and the rest serve the made-up ones."""

import functools
import string
from random import Random

import cv2
import numpy as np

from vision.geometry import Image

from . import pen
from .pen import CLEAR, SOLID

MORE_FONTS = (
    "DejaVuSerif-Bold.ttf", "DejaVuSerifCondensed.ttf", "DejaVuSans.ttf", "DejaVuSansMono-Bold.ttf",
    "DejaVuSans-BoldOblique.ttf", "LiberationSerif-Bold.ttf", "LiberationSerif-Regular.ttf", "LiberationMono-Bold.ttf",
    "LiberationSansNarrow-Bold.ttf", "LiberationSans-BoldItalic.ttf",
)  # fmt: skip
ICON_SIZE_MM = (40.0, 40.0)


def skip(rng: Random) -> Image:
    """Return a circle with a bar across it."""
    mask = np.zeros((130, 130), np.uint8)
    thickness = rng.randint(12, 20)
    cv2.circle(mask, (65, 65), 50, 255, thickness, cv2.LINE_AA)
    bar_angle = rng.uniform(-60, -30) if rng.random() < 0.85 else 45
    half_bar = np.array([48, 0]) @ pen.rotation(bar_angle)
    start, end = (65 + half_bar).astype(int).tolist(), (65 - half_bar).astype(int).tolist()
    cv2.line(mask, start, end, 255, thickness, cv2.LINE_AA)
    return pen.trim(mask)


def reverse(rng: Random) -> Image:
    """Return two arrows that point in opposite directions."""
    shaft = rng.uniform(5.5, 10)
    head = rng.uniform(3, 5.5)
    gap = rng.uniform(0.3, 1.2)
    tip, neck, tail = rng.uniform(21, 25), rng.uniform(10, 15), rng.uniform(-8, -2)  # positions along the arrow
    low, high = gap - shaft / 2, gap + shaft / 2  # the edges of the shaft
    arrow = np.array([
        (tail, high), (tail + 0.5, low + 2.5), (tail + 2, low + 0.7), (tail + 5, low), (neck, low), (neck, low - head),
        (tip, gap), (neck, high + head), (neck, high), (tail + 4, high), (tail + 1.5, high + 1.5),
    ]) - (0, shaft / 2 + 2 * gap)  # fmt: skip
    rotation = pen.rotation(rng.uniform(-62, -38))
    mask = pen.blank((60, 60), CLEAR)
    for side in (1, -1):
        pen.fill(mask, side * arrow @ rotation + 30, SOLID)
    return pen.trim(mask[..., 0])


@functools.cache
def _all_fonts() -> list[pen.Font]:
    return pen.standard_fonts() + pen.load_installed_fonts(MORE_FONTS)


@functools.lru_cache(4096)
def text(words: str, font: int, weight: int) -> Image:
    """Return a mask of the words, in a wider choice of fonts than standard cards use. `font` may be any number."""
    fonts = _all_fonts()
    return pen.render_text(words, fonts[font % len(fonts)], weight)


def random_word(rng: Random) -> str:
    return "".join(rng.choices(string.ascii_uppercase, k=rng.randint(3, 7)))


def icon(rng: Random) -> Image:
    """Return a few random strokes and shapes, which are often the same both ways up."""
    mask = pen.blank(ICON_SIZE_MM, CLEAR)
    line_mm = rng.uniform(2, 5)
    for _ in range(rng.randint(1, 3)):
        kind = rng.random()
        at = (rng.uniform(14, 26), rng.uniform(14, 26))
        if kind < 0.3:  # part of a circle
            radius = rng.uniform(7, 13)
            curve = pen.arc(at, (radius, radius), rng.uniform(0, 360), 0, rng.uniform(150, 400))
            pen.stroke(mask, curve, SOLID, line_mm)
        elif kind < 0.55:  # a little card
            outline = pen.rounded_box(at, (rng.uniform(9, 15), rng.uniform(15, 22)), 1, rng.gauss(0, 20))
            pen.fill(mask, outline, SOLID)
            pen.stroke(mask, outline, CLEAR, 1, close=True)
        elif kind < 0.8:  # a zigzag
            pen.stroke(mask, pen.noise(rng, rng.randint(2, 4), 2) * 32 + 4, SOLID, line_mm)
        else:  # a star
            points = pen.arc(at, (13, 13), rng.uniform(0, 360))[: -1 : rng.choice((4, 5, 6, 8))]
            points[::2] = (points[::2] - at) * rng.uniform(0.3, 0.7) + at
            pen.fill(mask, points, SOLID)
    if rng.random() < 0.4:
        mask = np.maximum(mask, mask[::-1, ::-1])
    return pen.trim(mask[..., 0])


def suit(rng: Random, name: str) -> Image:
    """Return the pip of one of the four suits of ordinary playing cards."""
    mask = pen.blank(ICON_SIZE_MM, CLEAR)
    lobe = rng.uniform(7, 8.5)
    if name == "diamonds":
        pen.fill(mask, [(20, 2), (34, 20), (20, 38), (6, 20)], SOLID)
    elif name == "clubs":
        for at in ((20, 10), (11.5, 22), (28.5, 22)):
            pen.fill(mask, pen.arc(at, (lobe, lobe)), SOLID)
    else:  # A heart is drawn as a spade without a stem, and then turned over.
        for x in (12.5, 27.5):
            pen.fill(mask, pen.arc((x, 22), (lobe, lobe)), SOLID)
        pen.fill(mask, [(20, 2), (33.5, 17), (20, 24), (6.5, 17)], SOLID)
    if name in ("spades", "clubs"):
        stem = [(20, 14), (22, 31), (26, 37), (14, 37), (18, 31)]
        pen.fill(mask, stem, SOLID)
    if name == "hearts":
        mask = mask[::-1]
    return pen.trim(np.ascontiguousarray(mask[..., 0]))


def rank(rng: Random, symbol: str, font: int, weight: int) -> Image:
    """Return a made-up deck's mask for a symbol such as `7` or `draw2`. One with a long name gets an icon or a word."""
    if symbol in ("skip", "reverse") and rng.random() < 0.7:
        return skip(rng) if symbol == "skip" else reverse(rng)
    label = symbol.replace("draw", "+").upper()
    if len(label) > 3:
        return text(random_word(rng)[:4], font, weight) if rng.random() < 0.15 else icon(rng)
    mask = text(label, font, weight)
    deck_underlines = font % 3 != 0
    if symbol in ("6", "9") and deck_underlines:
        mask = cv2.copyMakeBorder(mask, 0, 20, 0, 0, cv2.BORDER_CONSTANT, value=0)
        mask[-10:] = 255
    return mask
