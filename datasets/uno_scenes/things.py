"""Table tops, clutter and other games' cards: what the networks must learn not to take for an UNO card."""

import string
from random import Random

import cv2
import numpy as np

from vision.geometry import Image
from vision.reading.labels import COLORS

from . import pen
from .design import CARD_MIDDLE, CARD_SIZE
from .pen import CLEAR, SOLID, Color, Point

SURFACE_PX = 320
SURFACE_MM = SURFACE_PX / pen.PX_PER_MM
PLAYING_CARD_WHITE = (245, 247, 248)


def _bold_color(rng: Random) -> Color:
    """Return an UNO colour, any other colour, white or black."""
    return rng.choice([pen.random_ink(rng, rng.choice(COLORS)), pen.random_color(rng), (245, 245, 245), (20, 20, 20)])


def _random_text(rng: Random, longest: int = 4) -> str:
    return "".join(rng.choices(string.ascii_letters + string.digits * 3, k=rng.randint(1, longest)))


def doodle(rng: Random, image: Image, shapes: int, largest_mm: float) -> None:
    """Scatter that many random shapes over the image, in a few colours."""
    palette = [_bold_color(rng) for _ in range(rng.randint(2, 6))]
    width, height = image.shape[1] / pen.PX_PER_MM, image.shape[0] / pen.PX_PER_MM
    for _ in range(shapes):
        at = (rng.uniform(0, width), rng.uniform(0, height))
        color = rng.choice(palette)
        tilt = rng.uniform(0, 360)
        size = (rng.uniform(2, largest_mm), rng.uniform(2, largest_mm))
        kind = rng.random()
        if kind < 0.3:  # an ellipse
            pen.fill(image, pen.arc(at, (size[0] / 2, size[1] / 2), tilt), color)
        elif kind < 0.55:
            pen.fill(image, pen.rounded_box(at, size, 1, tilt), color)
        elif kind < 0.7:  # a quadrilateral
            pen.fill(image, (pen.noise(rng, 4, 2) - 0.5) * size * 2 + at, color)
        elif kind < 0.92:  # a curve
            pen.stroke(image, pen.arc(at, size, tilt, 0, rng.uniform(60, 360)), color, rng.uniform(0.3, 2.5))
        else:
            pen.write(image, _random_text(rng), rng.randrange(99), at, min(size), color, tilt)


def surface(rng: Random) -> Image:
    """Return a square of table top: wood, stone, or a checked, striped or printed cloth."""
    kind = rng.random()
    first_color, second_color = np.array(pen.random_color(rng)), np.array(_bold_color(rng))
    if rng.random() < 0.3:
        return _ornamented_cloth(rng)
    if kind < 0.3:  # a busy print
        image = pen.blank((SURFACE_MM, SURFACE_MM), pen.random_color(rng))
        doodle(rng, image, rng.choice((15, 60, 200)), rng.choice((6, 15, 40)))
        return image
    if kind < 0.55:  # stripes or checks
        stripes = (np.arange(SURFACE_PX) / rng.uniform(6, 60) % 1 < rng.uniform(0.2, 0.6)).astype(np.float32)
        blend = (stripes[:, None] + stripes[None, :] * rng.choice((0, 1, 1))) / 2
    elif kind < 0.8:  # wood
        first_color = np.array(pen.hsv(rng.uniform(15, 40), rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.9)))
        second_color = first_color * rng.uniform(0.5, 0.85)
        blend = cv2.resize(pen.noise(rng, rng.randint(40, 200), rng.randint(3, 10)), (SURFACE_PX, SURFACE_PX))
    else:  # stone
        cells = rng.choice((4, 12, 40, 120))
        blend = cv2.resize(pen.noise(rng, cells, cells), (SURFACE_PX, SURFACE_PX))
    return np.asarray(first_color + (second_color - first_color) * blend[..., None], np.uint8)


def pale_table(rng: Random, width: int, height: int) -> Image:
    """Return a plain table top that is nearly as light as a white card, with a sheen across it."""
    color = np.array(pen.hsv(rng.uniform(10, 220), rng.uniform(0, 0.2), rng.uniform(0.78, 0.95)), np.float32)
    sheen = cv2.resize(1 - rng.uniform(0, 0.15) * pen.noise(rng, 3, 3), (width, height))
    return np.asarray(sheen[..., None] * color, np.uint8)


def _ornamented_cloth(rng: Random) -> Image:
    """Return blotches, studs, rings or curls: the patterns that look most like a card's oval or its index."""
    kind = rng.random()
    background = rng.choice([pen.random_color(rng), _bold_color(rng)])
    color = _bold_color(rng)
    if kind < 0.25:
        return _blotches(rng, background, color)
    image = pen.blank((SURFACE_MM, SURFACE_MM), background)
    pitch = rng.uniform(7, 45)
    aspect = rng.uniform(0.5, 1)
    grid = np.arange(0, SURFACE_MM, pitch).tolist()
    for at in [(x, y) for x in grid for y in grid]:
        if kind < 0.5:
            _draw_stud(rng, image, at, pitch, aspect, color)
        else:
            _draw_rings(rng, image, at, pitch, aspect, color, broken=kind >= 0.72)
    return image


def _blotches(rng: Random, first_color: Color, second_color: Color) -> Image:
    cells = rng.choice((10, 20, 45))
    coarse = pen.noise(rng, cells, cells, 3) ** 3
    weights = cv2.resize(coarse, (SURFACE_PX, SURFACE_PX), interpolation=cv2.INTER_CUBIC).clip(1e-3)
    colors = np.array([first_color, second_color, _bold_color(rng)])
    return np.asarray(weights / weights.sum(axis=2, keepdims=True) @ colors, np.uint8)


def _draw_stud(rng: Random, image: Image, at: Point, pitch: float, aspect: float, color: Color) -> None:
    radius = pitch * rng.uniform(0.12, 0.3)
    pen.fill(image, pen.arc(at, (radius, radius * aspect), rng.uniform(0, 180)), color)
    highlight = pen.arc(at, (radius / 2, radius / 3), rng.uniform(0, 360), 0, 150)
    pen.stroke(image, highlight, _bold_color(rng), 0.5)


def _draw_rings(
    rng: Random, image: Image, at: Point, pitch: float, aspect: float, color: Color, *, broken: bool
) -> None:
    for share in (0.12, 0.26, 0.4, 0.54):
        start = rng.uniform(0, 360)
        sweep = rng.uniform(90, 330) if broken else 360
        tilt = start if broken else 0
        ring = pen.arc(at, (pitch * share, pitch * share * aspect), tilt, start, start + sweep)
        pen.stroke(image, ring, color, pitch * rng.uniform(0.015, 0.06))


def foreign_card(rng: Random) -> Image:
    """Return the face of a card of another game: an ordinary playing card, or a colourful one."""
    face = pen.blank(CARD_SIZE, PLAYING_CARD_WHITE)
    font = rng.randrange(99)
    if rng.random() < 0.55:
        _draw_playing_card(rng, face, font)
    else:
        _draw_colorful_card(rng, face, font)
    return face


def _draw_playing_card(rng: Random, face: Image, font: int) -> None:
    red, black = (30, 25, 200), (20, 20, 20)
    color = rng.choice([red, black])
    rank = rng.choice([*"A23456789JQK", "10"])
    diamond = np.array([(0, -1.2), (0.9, 0), (0, 1.2), (-0.9, 0)])
    pip = diamond if rng.random() < 0.5 else pen.arc((0, 0), (1, 1))
    if rank in "JQK":
        doodle(rng, face[36:-36, 30:-30], 150, 12)
        pip_positions = []
    else:
        pip_positions = [(18, 19), (38, 19), (18, 36), (38, 36), (28, 28)][: font % 5 + 1]
    for _ in range(2):
        pen.write(face, rank, font, (6.5, 9), 7.5, color)
        pen.fill(face, pip * 2.3 + (6.5, 17), color)
        for position in pip_positions:
            pen.fill(face, pip * 4.5 + position, color)
        pen.turn_upside_down(face)


def _draw_colorful_card(rng: Random, face: Image, font: int) -> None:
    color = _bold_color(rng)
    label = rng.choice([str(rng.randint(1, 12)), _random_text(rng, 2)])
    panel = face[10:-10, 10:-10]
    panel[:] = cv2.resize(surface(rng), pen.size_px(panel)) if rng.random() < 0.6 else pen.random_color(rng)
    doodle(rng, panel, rng.randint(4, 20), 30)
    if rng.random() < 0.5:
        pen.write(face, label, font, (CARD_MIDDLE[0], rng.uniform(25, 60)), rng.uniform(10, 25), color)


def clutter(rng: Random) -> Image:
    """Return a keyboard, phone, mug, page or sticker, with its outline as alpha."""
    kind = rng.random()
    size = (rng.uniform(25, 130), rng.uniform(25, 130))
    middle = (size[0] / 2, size[1] / 2)
    outline = pen.rounded_box(middle, size, rng.uniform(1, 9))
    image = pen.blank(size, _bold_color(rng))
    if kind < 0.22:
        _draw_keyboard(rng, image, size)
    elif kind < 0.42:  # a phone
        pen.fill(image, pen.rounded_box(middle, (size[0] - 5, size[1] - 5), 4), (18, 16, 15))
        doodle(rng, image[12:-12, 12:-12], rng.choice((0, 3, 25)), 14)
    elif kind < 0.6:  # a mug
        outline = pen.arc(middle, middle)
        for share in (0.88, 0.72):
            pen.fill(image, pen.arc(middle, (middle[0] * share, middle[1] * share)), _bold_color(rng))
    elif kind < 0.72:
        _draw_page(rng, image, size)
    else:  # a sticker
        doodle(rng, image, rng.randint(3, 40), 35)
        if rng.random() < 0.5:
            outline = pen.noise(rng, rng.randint(4, 14), 2) * size
        pen.stroke(image, outline, _bold_color(rng), rng.uniform(0.5, 6), close=True)
    alpha = pen.blank(size, CLEAR)
    pen.fill(alpha, outline, SOLID)
    return np.dstack([image, alpha])


def _draw_keyboard(rng: Random, image: Image, size: Point) -> None:
    pitch = rng.uniform(9, 24)
    has_dark_keys = rng.random() < 0.7
    key_color = (25, 25, 25) if has_dark_keys else (235, 235, 235)
    letter_color = (230, 230, 230) if has_dark_keys else (30, 30, 30)
    image[:] = rng.choice((25, 90, 180, 230))
    for y in np.arange(pitch / 2, size[1], pitch).tolist():
        for x in np.arange(rng.uniform(0, pitch), size[0], pitch).tolist():
            pen.fill(image, pen.rounded_box((x, y), (pitch * 0.85, pitch * 0.85), 1.5), key_color)
            pen.write(image, _random_text(rng, 1), 0, (x - 1, y - 1), pitch / 4, letter_color)


def _draw_page(rng: Random, image: Image, size: Point) -> None:
    text_mm = rng.uniform(3, 14)
    color = _bold_color(rng)
    for y in np.arange(text_mm, size[1], text_mm * 1.7).tolist():
        pen.write(image, _random_text(rng, 14), rng.randrange(99), (size[0] / 2, y), text_mm, color)
