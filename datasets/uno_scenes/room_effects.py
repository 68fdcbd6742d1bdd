"""What changes in a clip while nothing on the table moves: shadows, a flickering lamp, shake, focus and grain.

The tracker must not take any of these for a play. Each effect but the grain follows sine waves of its own, whose phases
and speeds are random.
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Image

from . import lighting

WAVES = 10
SHADOW_X, SHADOW_Y, SHAKE_X, SHAKE_Y, SHAKE_STRENGTH, FOCUS, TINT, FLICKER = range(8)  # which wave drives what
GRAIN_OFFSETS = 64  # Each frame's grain is cut from one picture of noise, at one of this many rows.


@dataclass(frozen=True)
class Disturbances:
    """How strong each effect is. By default there are none."""

    shadows: float = 0  # the share of the light that someone who leans in takes away
    flicker: float = 0  # the share by which the lamp's strength varies
    tint: float = 0  # the share by which the camera's white balance drifts
    shake_px: float = 0
    focus_px: float = 0  # the blur while the camera hunts for focus


class RoomEffects:
    def __init__(self, rng: Random, size: tuple[int, int], disturbances: Disturbances, grain: float) -> None:
        self._rng = rng
        self._size = size
        self._disturbances = disturbances
        self._grain = grain
        self._phases_and_speeds = [(rng.uniform(0, 7), rng.uniform(0.6, 1.6)) for _ in range(WAVES)]

    def apply(self, image: Image, lamp: Array, t: float) -> Image:
        """Return the image as the camera films it at time `t`. `lamp` is the light's blue, green and red."""
        if self._disturbances.shadows:
            image = self._add_shadow(image, t)
        if self._disturbances.shake_px:
            image = self._shake(image, t)
        blur_px = self._disturbances.focus_px * max(self._wave(FOCUS, 0.2, t), 0) ** 6
        if blur_px > 0.3:
            image = cv2.GaussianBlur(image, (0, 0), blur_px)
        warmth = self._disturbances.tint * self._wave(TINT, 0.15, t)
        brightness = 1 + self._disturbances.flicker * self._wave(FLICKER, 3.1, t)
        image = cv2.transform(image, np.diag(lamp * brightness * (1 - warmth, 1, 1 + warmth)))
        return self._add_grain(image) if self._grain else image

    def _wave(self, which: int, hertz: float, t: float) -> float:
        phase, speed = self._phases_and_speeds[which]
        return float(np.sin(phase + 2 * np.pi * hertz * speed * t))

    def _add_shadow(self, image: Image, t: float) -> Image:
        """Darken a round patch, which wanders over the picture."""
        wander = np.array([self._wave(SHADOW_X, 0.13, t), self._wave(SHADOW_Y, 0.17, t)], np.float32)
        distance = np.linalg.norm(lighting.GRID - 0.5 - 0.55 * wander, axis=2)
        _, speed = self._phases_and_speeds[SHADOW_X]  # A shadow that moves faster also has a sharper edge.
        depth = np.clip((0.3 - distance) * 7 * speed**2, 0, 1)
        shade = cv2.resize((255 * (1 - self._disturbances.shadows * depth)).astype(np.uint8), self._size)
        return cv2.multiply(image, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def _shake(self, image: Image, t: float) -> Image:
        strength = self._wave(SHAKE_STRENGTH, 0.3, t)
        x, y = (self._disturbances.shake_px * self._wave(axis, 2.1, t) * strength for axis in (SHAKE_X, SHAKE_Y))
        return cv2.warpAffine(image, np.array([[1, 0, x], [0, 1, y]]), self._size, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def _noise(self) -> Array:
        width, height = self._size
        least_px = len(lighting.GRAIN)
        size = (max(width, least_px), max(height + GRAIN_OFFSETS, least_px))
        return np.round(cv2.resize(lighting.GRAIN, size) * self._grain).astype(np.int8)

    def _add_grain(self, image: Image) -> Image:
        width, height = self._size
        top = self._rng.randrange(GRAIN_OFFSETS)
        return cv2.add(image, self._noise[top : top + height, :width], dtype=cv2.CV_8U)
