"""What changes in a picture while nothing on the table moves: shadows, a flickering lamp, shake, focus and grain."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Image

from . import light


@dataclass(frozen=True)
class Unrest:
    shadows: float = 0  # the share of the light that someone who leans in takes away
    flicker: float = 0  # a share of the lamp's strength
    tint: float = 0  # how far the camera's white wanders, likewise
    shake_px: float = 0
    focus_px: float = 0


class RoomEffects:
    def __init__(self, rng: Random, size: tuple[int, int], unrest: Unrest, grain: float) -> None:
        self._rng, self._size, self._unrest, self._grain = rng, size, unrest, grain
        self._waves = [(rng.uniform(0, 7), rng.uniform(0.6, 1.6)) for _ in range(10)]

    def _wave(self, which: int, hertz: float, t: float) -> float:
        phase, pace = self._waves[which]
        return float(np.sin(phase + 2 * np.pi * hertz * pace * t))

    @cached_property
    def _noise(self) -> Array:
        width, height = self._size
        return np.round(cv2.resize(light.GRAIN, (max(width, 512), max(height + 64, 512))) * self._grain).astype(np.int8)

    def _shaded(self, image: Image, t: float) -> Image:
        away = light.GRID - 0.5 - 0.55 * np.array([self._wave(0, 0.13, t), self._wave(1, 0.17, t)], np.float32)
        depth = np.clip((0.3 - np.linalg.norm(away, axis=2)) * 7 * self._waves[0][1] ** 2, 0, 1)
        shade = cv2.resize((255 * (1 - self._unrest.shadows * depth)).astype(np.uint8), self._size)
        return cv2.multiply(image, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def filmed(self, image: Image, lamp: Array, t: float) -> Image:
        unrest, (width, height) = self._unrest, self._size
        if unrest.shadows:
            image = self._shaded(image, t)
        if unrest.shake_px:
            x, y = (unrest.shake_px * self._wave(2 + axis, 2.1, t) * self._wave(4, 0.3, t) for axis in range(2))
            image = cv2.warpAffine(image, np.array([[1, 0, x], [0, 1, y]]), self._size, borderMode=cv2.BORDER_REPLICATE)
        if (blur_px := unrest.focus_px * max(self._wave(5, 0.2, t), 0) ** 6) > 0.3:
            image = cv2.GaussianBlur(image, (0, 0), blur_px)
        warmth = unrest.tint * self._wave(6, 0.15, t)
        gain = lamp * (1 + unrest.flicker * self._wave(7, 3.1, t)) * (1 - warmth, 1, 1 + warmth)
        image = cv2.transform(image, np.diag(gain))
        if not self._grain:
            return image
        top = self._rng.randrange(64)
        return cv2.add(image, self._noise[top : top + height, :width], dtype=cv2.CV_8U)
