"""The network that watches the hands: what happened around the pile from one frame to the next. Tensors stop here."""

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
    """A window on the pile, which serves in several comparisons."""

    def __init__(self, image: Image) -> None:
        self.image = image

    @cached_property
    def planes(self) -> Array:
        return network_input(self.image)


def stacked(at_rest: WindowImage, before: WindowImage, after: WindowImage) -> Array:
    return np.concatenate([at_rest.planes, before.planes, after.planes])


class HandNetwork:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self.standard = True  # whether the cards are; the network for any deck has less to go by
        self._network = cache(Network)

    def watch(self, at_rest: WindowImage, before: WindowImage, after: WindowImage) -> HandMotion:
        """Compare two frames with each other, and with the last one that had no hand in it."""
        network = self._network("hands" if self.standard else "any-hands")
        said = network.run(stacked(at_rest, before, after))[0].tolist()
        brought, taken, covered, held, several, drawing = ((1 + math.tanh(x / 2)) / 2 for x in said[: BEARING.start])
        # Bearings turn anticlockwise, and a picture's rows run down.
        bearing, draw_bearing = (complex(x, -y) for x, y in (said[BEARING], said[DRAW_BEARING]))
        return HandMotion(brought, taken, covered, held, several, drawing, bearing, draw_bearing)
