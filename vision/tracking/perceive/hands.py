"""The network that watches the hands.

It is shown the window about the pile in two successive frames, and in the last frame that had no hand in it. From those
it says how far a card came or went, whether the top card is covered, whether a hand is at the draw pile, and where each
arm comes from. No tensor gets past this module: the answer is a `HandMotion`.
"""

import math
from functools import cache, cached_property

import numpy as np

from ...geometry import Array, Image, network_input
from ...reading.network import Network
from ..observation import HandMotion

# The network's output row. The first six are logits, and each bearing is a vector in the window.
BROUGHT, TAKEN, COVERED, HELD, SEVERAL, DRAWING = range(6)
BEARING, DRAW_BEARING = slice(6, 8), slice(8, 10)
OUTPUTS = 10
# A card counts as wholly brought once it has come from the first of these distances to the second, in card lengths.
FAR, NEAR = 2.0, 0.55


class WindowImage:
    """One frame as seen through a `PileWindow`."""

    def __init__(self, image: Image) -> None:
        self.image = image

    @cached_property
    def planes(self) -> Array:
        return network_input(self.image)


def stacked(at_rest: WindowImage, before: WindowImage, after: WindowImage) -> Array:
    """Return the network's input."""
    return np.concatenate([at_rest.planes, before.planes, after.planes])


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def _bearing(x: float, y: float) -> complex:
    return complex(x, -y)  # a picture's rows run down, and a bearing's second axis points up


class HandNetwork:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self.standard_cards = True  # any other deck takes another network, which has less to go by
        self._load = cache(Network)

    def measure(self, at_rest: WindowImage, before: WindowImage, after: WindowImage) -> HandMotion:
        network = self._load("hands" if self.standard_cards else "any-hands")
        row = network.run(stacked(at_rest, before, after))[0].tolist()
        return HandMotion(
            brought=_sigmoid(row[BROUGHT]),
            taken=_sigmoid(row[TAKEN]),
            covered=_sigmoid(row[COVERED]),
            held=_sigmoid(row[HELD]),
            several=_sigmoid(row[SEVERAL]),
            drawing=_sigmoid(row[DRAWING]),
            bearing=_bearing(*row[BEARING]),
            draw_bearing=_bearing(*row[DRAW_BEARING]),
        )
