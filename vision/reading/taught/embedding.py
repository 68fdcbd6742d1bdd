"""The embedders: networks that describe a crop of any deck's card without naming it.

An embedding is a vector of unit length, so the dot product of two is their cosine similarity. Crops of the same face
have a high similarity. Like a standard reader, an embedder also says whether the crop shows a card at all, whether
something covers it, and how to correct the crop's corners.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import Array, Crop, Image, Quad, network_input
from ..network import Network, sigmoid
from ..reader import corrected_quad

# The layout of an embedder's output row.
PRESENCE = 0
FLAG_LOGITS = slice(1, 3)  # under a card, under a hand
CORNER_SHIFTS = slice(3, 11)
EMBEDDING = slice(11, None)

# An embedding holds so many numbers for each cell of 8 by 8 pixels, and so many for each cell of 16 by 16.
FINE_CHANNELS, COARSE_CHANNELS = 12, 32
WHITE_BALANCE = 0.5  # a dark card may have no white, and balancing it fully would bleach its only ink


def embedding_length(crop: Crop) -> int:
    pixels = crop.width * crop.height
    return pixels // 8**2 * FINE_CHANNELS + pixels // 16**2 * COARSE_CHANNELS


@dataclass(frozen=True)
class EmbeddedCrop:
    """What an embedder says about one crop."""

    quad: Quad  # with its corners corrected
    presence: float  # the probability that it shows a card, or an index
    under_card: float
    under_hand: float
    embedding: Array

    @property
    def covered(self) -> float:
        """The probability of the likelier cover: another card, or a hand."""
        return max(self.under_card, self.under_hand)


class Embedder:
    def __init__(self, name: str, crop: Crop) -> None:
        self._name = name
        self._crop = crop

    @cached_property
    def _network(self) -> Network:
        return Network(self._name)

    def __call__(self, image: Image, quad: Quad) -> EmbeddedCrop:
        (output,) = self._network.run(network_input(self._crop.cut(image, quad), WHITE_BALANCE))
        presence, under_card, under_hand = sigmoid(output[: FLAG_LOGITS.stop]).tolist()
        embedding = output[EMBEDDING] / np.linalg.norm(output[EMBEDDING])
        return EmbeddedCrop(corrected_quad(quad, output[CORNER_SHIFTS]), presence, under_card, under_hand, embedding)
