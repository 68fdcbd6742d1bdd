"""Makes a clean drawing look like a photograph, by adding a room's light and a cheap camera's faults.

Shade and glare are smooth, so they are worked out on a coarse grid and then scaled up to the picture.
"""

from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Image

from . import pen

GRID = np.stack(np.meshgrid(np.linspace(0, 1, 16), np.linspace(0, 1, 16)), -1).astype(np.float32)
GRAIN = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)  # sensor noise, to cut patches from


def in_any_light(rng: Random, image: Image, blur_px: float = 1.0) -> Image:
    """Return the picture in light that may be dim, coloured or glaring, and with blur, grain and JPEG artefacts."""
    shade = _random_shade(rng)
    glare = _random_glare(rng, shade)
    lamp = _random_lamp(rng)
    color_mix = _saturation_matrix(rng.uniform(0.7, 1.25)) + (pen.noise(rng, 3, 3) - 0.5) * 0.06
    size = pen.size_px(image)
    gain = cv2.resize((shade * (1 - glare))[..., None] * lamp, size)
    glow = cv2.resize(glare[..., None] * lamp * 255, size)
    lit = cv2.transform(_blur_or_sharpen(rng, image, blur_px), color_mix) * gain + glow
    return _add_camera_faults(rng, lit)


def in_fair_light(rng: Random, image: Image) -> Image:
    """Return the picture in even light, with only small changes of colour, brightness and sharpness."""
    warmth = rng.gauss(0.08, 0.15)
    color_mix = _saturation_matrix(rng.uniform(0.7, 1.25))
    gain = np.exp(-warmth * np.array([[1], [0.3], [0]])) * rng.uniform(0.6, 1.25)
    return cv2.transform(_blur_or_sharpen(rng, image, 0.15), gain * color_mix)


def as_video(rng: Random, image: Image) -> Image:
    """Return the picture with its colours smeared, as video compression does. White on yellow then hardly shows."""
    brightness_and_colors = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
    brightness_and_colors[..., 1:] = cv2.GaussianBlur(brightness_and_colors[..., 1:], (0, 0), rng.uniform(0.6, 1.8))
    return cv2.cvtColor(brightness_and_colors, cv2.COLOR_YCrCb2BGR)


def _saturation_matrix(saturation: float) -> Array:
    grey_weights = np.array([0.2, 0.5, 0.3])
    return np.asarray(saturation * np.eye(3) + (1 - saturation) * grey_weights)


def _random_shade(rng: Random) -> Array:
    """Return the share of the light that reaches each point of the grid."""
    shade = cv2.resize(1 - pen.noise(rng, 3, 3) * rng.uniform(0, 0.35), GRID.shape[:2])
    if rng.random() < 0.2:  # the edge of someone's shadow
        past_edge = (GRID - pen.noise(rng, 2)) @ pen.rotation(rng.uniform(0, 360))[0].astype(np.float32)
        darkness = rng.uniform(0.15, 0.55)
        sharpness = rng.uniform(3, 20)
        shade = shade * (1 - darkness * np.clip(past_edge * sharpness, 0, 1))
    return shade


def _random_glare(rng: Random, shade: Array) -> Array:
    """Return how far each point of the grid is washed out, by an even haze and by a lamp's reflection."""
    haze = rng.uniform(0, 0.22)
    has_haze = rng.random() < 0.4
    glare = np.full_like(shade, haze if has_haze else 0)
    if rng.random() < 0.3:
        from_centre = (GRID - pen.noise(rng, 2)) @ pen.rotation(rng.uniform(0, 180))
        radii = (rng.uniform(0.06, 0.3), rng.uniform(0.1, 0.7))
        reflection = np.exp(-((from_centre / radii) ** 2).sum(-1, dtype=np.float32))
        glare = np.minimum(glare + rng.uniform(0.2, 0.85) * reflection, 0.9)
    return glare


def _random_lamp(rng: Random) -> Array:
    """Return the light's strength in blue, green and red: daylight, dusk or a warm bulb."""
    warmth = rng.choices((rng.gauss(0, 0.12), rng.uniform(-0.35, 0.9), rng.uniform(0.9, 2.4)), (65, 29, 6))[0]
    color = np.exp([-warmth, -rng.uniform(0.25, 0.4) * warmth + rng.gauss(0, 0.04), 0])
    strength = rng.choice((rng.uniform(0.18, 0.6), rng.uniform(0.6, 1.05), rng.uniform(0.85, 1.3)))
    return np.asarray(color / color.max() * strength, np.float32)


def _blur_or_sharpen(rng: Random, image: Image, blur_px: float) -> Image:
    kind = rng.random()
    if kind < 0.3:  # out of focus
        return cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 0.3 + blur_px))
    if kind < 0.55:  # far away, where a slanted view loses more detail in one direction than in the other
        scale_x, scale_y = (1 / rng.uniform(1, 1 + 1.3 * blur_px) for _ in range(2))
        small = cv2.resize(image, None, fx=scale_x, fy=scale_y, interpolation=cv2.INTER_AREA)
        return cv2.resize(small, pen.size_px(image))
    if kind < 0.63:  # motion blur
        streak = np.zeros((7, 7), np.float32)
        x, y = (round(rng.uniform(-1, 1) * min(3, 2 * blur_px)) for _ in range(2))
        cv2.line(streak, (3 - x, 3 - y), (3 + x, 3 + y), 1)
        return cv2.filter2D(image, -1, streak / streak.sum())
    if kind < 0.8:  # a phone's sharpening
        amount = rng.uniform(0.3, 1.2)
        return cv2.addWeighted(image, 1 + amount, cv2.blur(image, (3, 3)), -amount, 0)
    return image


def _add_camera_faults(rng: Random, lit: Array) -> Image:
    """Turn a picture of floats into bytes, with grain, a gamma curve and sometimes JPEG compression."""
    width, height = pen.size_px(lit)
    half_grain_px = len(GRAIN) // 2
    fits_in_grain = max(width, height) < half_grain_px
    if fits_in_grain:
        x, y = rng.randrange(half_grain_px), rng.randrange(half_grain_px)
        lit += GRAIN[y : y + height, x : x + width] * (5 * rng.random() ** 2)
    gamma = 2 ** rng.uniform(-0.35, 0.45)
    curve = ((np.arange(256) / 255) ** gamma * 255).astype(np.uint8)
    picture = cv2.LUT(np.clip(lit, 0, 255).astype(np.uint8), curve)
    if rng.random() < 0.4:
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 92)])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
