"""The networks that read any deck. They name nothing, but say what a crop looks like, and how to cut it straighter."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ...geometry import UNIT, Array, Crop, Image, Quad, mapping, network_input, project
from ..labels import SHIFT_UNIT
from ..network import Network

# An output row: logits for being a card and for lying under a card or a hand, corner corrections, and the likeness.
PRESENCE, FLAG_LOGITS, CORNER_SHIFTS, LIKENESS = 0, slice(1, 3), slice(3, 11), slice(11, None)
FINE_CHANNELS, COARSE_CHANNELS = 12, 32  # of a likeness, for each cell of 8 and of 16 pixels
BALANCE = 0.5  # a dark card may have no white, and balancing it fully would bleach its only ink


def likeness_length(crop: Crop) -> int:
    return crop.width * crop.height * (4 * FINE_CHANNELS + COARSE_CHANNELS) // 16**2


@dataclass(frozen=True)
class Impression:
    quad: Quad  # corrected
    presence: float
    under_card: float
    under_hand: float
    likeness: Array  # of unit length, so that the product of two says how alike they are


class Embedder:
    def __init__(self, name: str, crop: Crop) -> None:
        self._name, self._crop = name, crop

    @cached_property
    def _network(self) -> Network:
        return Network(self._name)

    def __call__(self, image: Image, quad: Quad) -> Impression:
        (said,) = self._network.run(network_input(self._crop.cut(image, quad), BALANCE))
        better = project(mapping(UNIT, quad), UNIT + said[CORNER_SHIFTS].reshape(4, 2) * SHIFT_UNIT)
        presence, under_card, under_hand = (1 / (1 + np.exp(-said[: FLAG_LOGITS.stop].clip(-30, 30)))).tolist()
        likeness = said[LIKENESS] / np.linalg.norm(said[LIKENESS])
        return Impression(better if cv2.isContourConvex(better) else quad, presence, under_card, under_hand, likeness)
