"""Everything on a table that is not an UNO card: cloths, other games' cards, keyboards, mugs and hands."""

import string
from random import Random

import cv2
import numpy as np

from vision.geometry import Image, rectangle
from vision.reading.labels import COLORS

from . import pen
from .faces import MIDDLE, SIZE
from .pen import Color

SURFACE_PX = 320
HAND_MM = (300.0, 130.0)  # fingertips at the left, the arm to the right


def _bright(rng: Random) -> Color:
    return rng.choice([pen.ink(rng, rng.choice(COLORS)), pen.any_color(rng), (245, 245, 245), (20, 20, 20)])


def _word(rng: Random, longest: int = 4) -> str:
    return "".join(rng.choices(string.ascii_letters + string.digits * 3, k=rng.randint(1, longest)))


def doodle(rng: Random, image: Image, shapes: int, largest_mm: float) -> None:
    palette = [_bright(rng) for _ in range(rng.randint(2, 6))]
    width, height = image.shape[1] / pen.PX_PER_MM, image.shape[0] / pen.PX_PER_MM
    for _ in range(shapes):
        at, color, tilt = (rng.uniform(0, width), rng.uniform(0, height)), rng.choice(palette), rng.uniform(0, 360)
        size, kind = (rng.uniform(2, largest_mm), rng.uniform(2, largest_mm)), rng.random()
        if kind < 0.3:
            pen.fill(image, pen.arc(at, (size[0] / 2, size[1] / 2), tilt), color)
        elif kind < 0.55:
            pen.fill(image, pen.rounded(at, size, 1, tilt), color)
        elif kind < 0.7:
            pen.fill(image, (pen.noise(rng, 4, 2) - 0.5) * size * 2 + at, color)
        elif kind < 0.92:
            pen.stroke(image, pen.arc(at, size, tilt, 0, rng.uniform(60, 360)), color, rng.uniform(0.3, 2.5))
        else:
            pen.write(image, _word(rng), rng.randrange(99), at, min(size), color, tilt)


def _ornament(rng: Random) -> Image:
    """Return rings, studs, curls or blotches: the patterns that look most like a card's oval or its index."""
    side, kind = SURFACE_PX / pen.PX_PER_MM, rng.random()
    ground, figure = rng.choice([pen.any_color(rng), _bright(rng)]), _bright(rng)
    if kind < 0.25:
        cells = rng.choice((10, 20, 45))
        mix = cv2.resize(pen.noise(rng, cells, cells, 3) ** 3, (SURFACE_PX,) * 2, interpolation=cv2.INTER_CUBIC).clip(
            1e-3
        )
        return np.asarray(mix / mix.sum(axis=2, keepdims=True) @ np.array([ground, figure, _bright(rng)]), np.uint8)
    image, pitch, squash = pen.sheet((side, side), ground), rng.uniform(7, 45), rng.uniform(0.5, 1)
    for at in [(x, y) for x in np.arange(0, side, pitch).tolist() for y in np.arange(0, side, pitch).tolist()]:
        if kind < 0.5:
            radius = pitch * rng.uniform(0.12, 0.3)
            pen.fill(image, pen.arc(at, (radius, radius * squash), rng.uniform(0, 180)), figure)
            pen.stroke(image, pen.arc(at, (radius / 2, radius / 3), rng.uniform(0, 360), 0, 150), _bright(rng), 0.5)
            continue
        for share in (0.12, 0.26, 0.4, 0.54):
            start, sweep = rng.uniform(0, 360), 360 if kind < 0.72 else rng.uniform(90, 330)
            curl = pen.arc(
                at, (pitch * share, pitch * share * squash), 0 if kind < 0.72 else start, start, start + sweep
            )
            pen.stroke(image, curl, figure, pitch * rng.uniform(0.015, 0.06))
    return image


def surface(rng: Random) -> Image:
    """Return a square of table top: wood, stone, a checked or striped cloth, or a loud print."""
    kind, side = rng.random(), SURFACE_PX
    first, second = np.array(pen.any_color(rng)), np.array(_bright(rng))
    if rng.random() < 0.3:
        return _ornament(rng)
    if kind < 0.3:
        image = pen.sheet((side / pen.PX_PER_MM,) * 2, pen.any_color(rng))
        doodle(rng, image, rng.choice((15, 60, 200)), rng.choice((6, 15, 40)))
        return image
    if kind < 0.55:
        waves = (np.arange(side) / rng.uniform(6, 60) % 1 < rng.uniform(0.2, 0.6)).astype(np.float32)
        mix = (waves[:, None] + waves[None, :] * rng.choice((0, 1, 1))) / 2
    elif kind < 0.8:
        first = np.array(pen.hsv(rng.uniform(15, 40), rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.9)))
        second = first * rng.uniform(0.5, 0.85)
        mix = cv2.resize(pen.noise(rng, rng.randint(40, 200), rng.randint(3, 10)), (side, side))
    else:
        mix = cv2.resize(pen.noise(rng, *(rng.choice((4, 12, 40, 120)),) * 2), (side, side))
    return np.asarray(first + (second - first) * mix[..., None], np.uint8)


def foreign_card(rng: Random) -> Image:
    """Return a card of another game: an ordinary playing card, or a loud one with a number on it."""
    face, font = pen.sheet(SIZE, (245, 247, 248)), rng.randrange(99)
    if rng.random() < 0.55:
        color, rank = rng.choice([(30, 25, 200), (20, 20, 20)]), rng.choice([*"A23456789JQK", "10"])
        pip = np.array([(0, -1.2), (0.9, 0), (0, 1.2), (-0.9, 0)]) if rng.random() < 0.5 else pen.arc((0, 0), (1, 1))
        if rank in "JQK":
            doodle(rng, face[36:-36, 30:-30], 150, 12)
        for _ in range(2):
            pen.write(face, rank, font, (6.5, 9), 7.5, color)
            pen.fill(face, pip * 2.3 + (6.5, 17), color)
            for spot in [] if rank in "JQK" else [(18, 19), (38, 19), (18, 36), (38, 36), (28, 28)][: font % 5 + 1]:
                pen.fill(face, pip * 4.5 + spot, color)
            face[:] = face[::-1, ::-1].copy()
        return face
    panel, color, rank = face[10:-10, 10:-10], _bright(rng), rng.choice([str(rng.randint(1, 12)), _word(rng, 2)])
    panel[:] = cv2.resize(surface(rng), panel.shape[1::-1]) if rng.random() < 0.6 else pen.any_color(rng)
    doodle(rng, panel, rng.randint(4, 20), 30)
    if rng.random() < 0.5:
        pen.write(face, rank, font, (MIDDLE[0], rng.uniform(25, 60)), rng.uniform(10, 25), color)
    return face


def clutter(rng: Random) -> Image:
    """Return a keyboard, phone, mug, page or sticker, with its outline as alpha."""
    kind, size = rng.random(), (rng.uniform(25, 130), rng.uniform(25, 130))
    middle = (size[0] / 2, size[1] / 2)
    outline, image = pen.rounded(middle, size, rng.uniform(1, 9)), pen.sheet(size, _bright(rng))
    if kind < 0.22:
        pitch, dark = rng.uniform(9, 24), rng.random() < 0.7
        image[:] = rng.choice((25, 90, 180, 230))
        for y in np.arange(pitch / 2, size[1], pitch).tolist():
            for x in np.arange(rng.uniform(0, pitch), size[0], pitch).tolist():
                pen.fill(image, pen.rounded((x, y), (pitch * 0.85,) * 2, 1.5), (25,) * 3 if dark else (235,) * 3)
                pen.write(image, _word(rng, 1), 0, (x - 1, y - 1), pitch / 4, (230,) * 3 if dark else (30,) * 3)
    elif kind < 0.42:
        pen.fill(image, pen.rounded(middle, (size[0] - 5, size[1] - 5), 4), (18, 16, 15))
        doodle(rng, image[12:-12, 12:-12], rng.choice((0, 3, 25)), 14)
    elif kind < 0.6:
        outline = pen.arc(middle, middle)
        for share in (0.88, 0.72):
            pen.fill(image, pen.arc(middle, (middle[0] * share, middle[1] * share)), _bright(rng))
    elif kind < 0.72:
        mm, color = rng.uniform(3, 14), _bright(rng)
        for y in np.arange(mm, size[1], mm * 1.7).tolist():
            pen.write(image, _word(rng, 14), rng.randrange(99), (middle[0], y), mm, color)
    else:
        doodle(rng, image, rng.randint(3, 40), 35)
        if rng.random() < 0.5:
            outline = pen.noise(rng, rng.randint(4, 14), 2) * size
        pen.stroke(image, outline, _bright(rng), rng.uniform(0.5, 6), close=True)
    alpha = pen.sheet(size, (0,))
    pen.fill(alpha, outline, (255,))
    return np.dstack([image, alpha])


def skin(rng: Random) -> Color:
    value = rng.uniform(0.28, 0.95)
    return pen.hsv(rng.uniform(8, 28), rng.uniform(0.2, 0.4) + 0.3 * (1 - value), value)


def hand(rng: Random) -> Image:
    """Return a hand and forearm from above, with its outline as alpha."""
    alpha, middle = pen.sheet(HAND_MM, (0,)), HAND_MM[1] / 2
    pen.fill(alpha, pen.arc((125, middle), (55, 41)), (255,))
    pen.fill(alpha, rectangle(160, 58, 140, middle - 29), (255,))
    spread, pinch = rng.uniform(0.85, 1.5), rng.random() < 0.35
    for i in (-1.5, -0.5, 0.5, 1.5):
        reach = 9 + 10 * abs(i + 0.3) + (rng.uniform(40, 55) if pinch and i != -0.5 else 0)
        pen.stroke(alpha, [(100, middle + 19 * i), (reach, middle + 18 * i * spread)], (255,), rng.uniform(14, 18))
    side = rng.choice((1, -1))
    pen.stroke(alpha, [(150, middle + side * 25), (110, middle + side * 50), (80, middle + side * 54)], (255,), 19)
    depth = np.minimum(cv2.distanceTransform(alpha, cv2.DIST_L2, 3) / 22, 1) ** 0.5
    mottle = cv2.resize(pen.noise(rng, 12, 30), alpha.shape[1::-1])
    color = pen.sheet(HAND_MM, skin(rng))
    if rng.random() < 0.4:
        color[:, rng.randint(560, 750) :] = pen.any_color(rng)
    return np.dstack([(color * (0.55 + 0.35 * depth + 0.1 * mottle)[..., None]).astype(np.uint8), alpha])
