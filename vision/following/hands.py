"""The network that watches the hands: what happened around the pile from one frame to the next. Tensors stop here."""

import math

import cv2

from ..geometry import Image
from ..reading.network import Network
from .observation import Stir

# The network's output row. The first six are logits, and each bearing is a vector in the window.
BROUGHT, TAKEN, COVERED, HELD, SEVERAL, DRAWING = range(6)
BEARING, DRAW_BEARING = slice(6, 8), slice(8, 10)
OUTPUTS = 10
# A card counts as wholly brought once it has come from the first of these distances to the second, in card lengths.
FAR, NEAR = 2.0, 0.55


def stacked(at_rest: Image, before: Image, after: Image) -> Image:
    return cv2.merge([at_rest, before, after])


class Hands:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self._network = Network("hands")

    def watch(self, at_rest: Image, before: Image, after: Image) -> Stir:
        """Compare two frames with each other, and with the last one that had no hand in it."""
        (said,) = self._network(stacked(at_rest, before, after))
        shares = (1 / (1 + math.exp(-logit)) for logit in said[: BEARING.start].clip(-30, 30).tolist())
        # Bearings turn anticlockwise, and a picture's rows run down.
        return Stir(*shares, *(complex(x, -y) for x, y in (said[BEARING], said[DRAW_BEARING])))
