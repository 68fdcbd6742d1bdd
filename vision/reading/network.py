"""Runs one of the shipped ONNX networks with OpenCV's `dnn` module. `models/README.md` describes each network."""

from importlib import import_module
from pathlib import Path

import cv2
import numpy as np

from ..geometry import Array, Image, network_input

# The pictures are so small that more threads add CPU time and save little waiting.
cv2.setNumThreads(1)

SHIPPED = Path(import_module("uno_models").__path__[0])


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))  # the clip keeps `exp` from overflowing


def softmax(logits: Array) -> Array:
    exponentials = np.exp(logits - logits.max())
    return np.asarray(exponentials / exponentials.sum())


class Network:
    """A loaded network. It must not be shared between threads."""

    def __init__(self, name: str, folder: Path = SHIPPED) -> None:
        # Python reads the file, because OpenCV on Windows cannot open a path with letters outside ASCII.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(folder / f"{name}.onnx", np.uint8))
        self._output_names = self._net.getUnconnectedOutLayersNames()

    def __call__(self, image: Image) -> list[Array]:
        """Run the network on a picture, after white balancing it."""
        return self.run(network_input(image))

    def run(self, planes: Array) -> list[Array]:
        """Run the network on one sample, with its channels first, and return each of its outputs."""
        self._net.setInput(np.ascontiguousarray(planes, np.float32)[np.newaxis])
        return [batch[0] for batch in self._net.forward(self._output_names)]
