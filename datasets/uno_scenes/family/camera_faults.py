"""What a cheap camera does to a picture: a barrel lens, exposure and white that pump, grain, JPEG and dropped frames.

A video file has a fixed frame rate, so a dropped frame is written as a repeat of the one before it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from vision.geometry import Array, Image

from ..room_effects import Disturbances, RoomEffects

ADAPTING_S = 0.4  # how quickly exposure and white follow the picture
LONG_GAP_SHARE = 0.08  # of the gaps, which last longer than one frame
LONGEST_GAP_S = 0.5


@dataclass(frozen=True)
class CameraFaults:
    brightness: float = 1
    shutter_s: float = 0.02
    grain: float = 0  # Without grain, a still table gives the same frame again, as a heavily compressed stream does.
    pumping: float = 0  # how far exposure and white make up for an arm in the picture, from 0 to 1
    barrel: float = 0  # the share by which the lens pulls the picture's corners in
    jpeg_quality: int | None = None
    gaps_per_s: float = 0


def _barrel_maps(size: tuple[int, int], barrel: float) -> tuple[Array, Array]:
    middle = np.array(size) / 2
    from_middle = np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), -1) - middle
    squared_radius = (from_middle**2).sum(-1, keepdims=True) / (middle**2).sum()
    source = (middle + from_middle * (1 + barrel * (squared_radius - 1))).astype(np.float32)
    return cv2.convertMaps(source[..., 0], source[..., 1], cv2.CV_16SC2)


class CheapCamera:
    """Films the pictures that `scene` gives for each time. Frames must be taken in order."""

    def __init__(
        self, rng: Random, faults: CameraFaults, size: tuple[int, int], fps: float, scene: Callable[[float], Image]
    ) -> None:
        self._rng = rng
        self._faults = faults
        self._fps = fps
        self._scene = scene
        warmth = rng.uniform(-0.03, 0.22)
        self._lamp = np.array([1 - warmth, 1 - 0.35 * warmth, 1]) * faults.brightness * rng.uniform(0.8, 1)
        self._room = RoomEffects(rng, size, Disturbances(), faults.grain)
        self._lens = _barrel_maps(size, faults.barrel) if faults.barrel else None
        self._usual_color = self._mean_color(scene(0))
        self._gain = np.ones(3)
        self._gap_ends_at = -math.inf
        self._last: tuple[Image, Array, Image] | None = None  # the last picture, its light, and the frame made of it

    @staticmethod
    def _mean_color(picture: Image) -> Array:
        return np.asarray(picture[::24, ::24].mean((0, 1)) + 1)

    def frame(self, t: float) -> Image:
        if self._last and self._is_dropped(t):
            return self._last[2]
        picture = self._scene(t)
        if self._faults.pumping:
            wanted = (self._usual_color / self._mean_color(picture)) ** self._faults.pumping
            self._gain += (wanted - self._gain) * (1 - math.exp(-1 / (self._fps * ADAPTING_S)))
        light = self._lamp * self._gain.round(2)
        if self._last and not self._faults.grain:
            last_picture, last_light, last_frame = self._last
            if picture is last_picture and np.array_equal(light, last_light):
                return last_frame
        self._last = picture, light, self._develop(picture, light, t)
        return self._last[2]

    def _is_dropped(self, t: float) -> bool:
        if t < self._gap_ends_at:
            return True
        if self._rng.random() >= self._faults.gaps_per_s / self._fps:
            return False
        if self._rng.random() < LONG_GAP_SHARE:
            self._gap_ends_at = t + self._rng.uniform(0.2, LONGEST_GAP_S - 1 / self._fps)
        return True

    def _develop(self, picture: Image, light: Array, t: float) -> Image:
        if self._lens:
            picture = cv2.remap(picture, *self._lens, cv2.INTER_LINEAR)
        frame = self._room.apply(picture, light, t)
        if self._faults.jpeg_quality:
            _, jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, self._faults.jpeg_quality])
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return frame
