"""What a room's light and a cheap camera do to a picture."""

from random import Random

import cv2
import numpy as np

from vision.geometry import Image

from . import pen

GRID = np.stack(np.meshgrid(np.linspace(0, 1, 16), np.linspace(0, 1, 16)), -1).astype(np.float32)
GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)


def _lamp(rng: Random) -> np.ndarray:
    """Return the light's strength in blue, green and red: daylight, dusk or a warm bulb."""
    warmth = rng.choices((rng.gauss(0, 0.12), rng.uniform(-0.35, 0.9), rng.uniform(0.9, 2.4)), (65, 29, 6))[0]
    color = np.exp([-warmth, -rng.uniform(0.25, 0.4) * warmth + rng.gauss(0, 0.04), 0])
    strength = rng.choice((rng.uniform(0.18, 0.6), rng.uniform(0.6, 1.05), rng.uniform(0.85, 1.3)))
    return np.asarray(color / color.max() * strength, np.float32)


def _softened(rng: Random, image: Image, blur_px: float) -> Image:
    kind = rng.random()
    if kind < 0.3:
        return cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 0.3 + blur_px))
    if kind < 0.55:  # far away, and further in one direction at a slant
        shrink = [1 / rng.uniform(1, 1 + 1.3 * blur_px) for _ in range(2)]
        small = cv2.resize(image, None, fx=shrink[0], fy=shrink[1], interpolation=cv2.INTER_AREA)
        return cv2.resize(small, image.shape[1::-1])
    if kind < 0.63:
        streak = np.zeros((7, 7), np.float32)
        x, y = (round(rng.uniform(-1, 1) * min(3, 2 * blur_px)) for _ in range(2))
        cv2.line(streak, (3 - x, 3 - y), (3 + x, 3 + y), 1)
        return cv2.filter2D(image, -1, streak / streak.sum())
    if kind < 0.8:  # a phone's sharpening
        amount = rng.uniform(0.3, 1.2)
        return cv2.addWeighted(image, 1 + amount, cv2.blur(image, (3, 3)), -amount, 0)
    return image


def photograph(rng: Random, image: Image, blur_px: float = 1.0) -> Image:
    height, width = image.shape[:2]
    shade = cv2.resize(1 - pen.noise(rng, 3, 3) * rng.uniform(0, 0.35), GRID.shape[:2])
    if rng.random() < 0.2:  # the edge of someone's shadow
        edge = (GRID - pen.noise(rng, 2)) @ pen.rotation(rng.uniform(0, 360))[0].astype(np.float32)
        shade = shade * (1 - rng.uniform(0.15, 0.55) * np.clip(edge * rng.uniform(3, 20), 0, 1))
    veil = np.full_like(shade, rng.uniform(0, 0.22) * (rng.random() < 0.4))
    if rng.random() < 0.3:
        away = (
            (GRID - pen.noise(rng, 2))
            @ pen.rotation(rng.uniform(0, 180))
            / (rng.uniform(0.06, 0.3), rng.uniform(0.1, 0.7))
        )
        veil = np.minimum(veil + rng.uniform(0.2, 0.85) * np.exp(-(away**2).sum(-1, dtype=np.float32)), 0.9)
    lamp, saturation = _lamp(rng), rng.uniform(0.7, 1.25)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.2, 0.5, 0.3]) + (pen.noise(rng, 3, 3) - 0.5) * 0.06
    gain = cv2.resize((shade * (1 - veil))[..., None] * lamp, (width, height))
    glow = cv2.resize(veil[..., None] * lamp * 255, (width, height))
    lit = cv2.transform(_softened(rng, image, blur_px), mix) * gain + glow
    if max(width, height) < len(GRAIN) // 2:
        x, y = rng.randrange(len(GRAIN) // 2), rng.randrange(len(GRAIN) // 2)
        lit += GRAIN[y : y + height, x : x + width] * (5 * rng.random() ** 2)
    curve = ((np.arange(256) / 255) ** (2 ** rng.uniform(-0.35, 0.45)) * 255).astype(np.uint8)
    picture = cv2.LUT(np.clip(lit, 0, 255).astype(np.uint8), curve)
    if rng.random() < 0.4:
        _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 92)])
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture


def exposed(rng: Random, image: Image) -> Image:
    """Return the picture as a camera takes it in fair light."""
    warmth, saturation = rng.gauss(0.08, 0.15), rng.uniform(0.7, 1.25)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([0.2, 0.5, 0.3])
    gain = np.exp(-warmth * np.array([[1], [0.3], [0]])) * rng.uniform(0.6, 1.25)
    return cv2.transform(_softened(rng, image, 0.15), gain * mix)
