"""Runs the shipped ONNX weights with OpenCV."""

from importlib import resources

import cv2
import numpy as np

from ..geometry import Array, Image, network_input

# The networks are so small that more threads add CPU time and save little waiting.
cv2.setNumThreads(1)


class Network:
    """Not to be shared between threads."""

    def __init__(self, name: str) -> None:
        weights = (resources.files("uno_models") / f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        self._outputs = self._net.getUnconnectedOutLayersNames()

    def __call__(self, image: Image) -> list[Array]:
        return self.run(network_input(image))

    def run(self, planes: Array) -> list[Array]:
        self._net.setInput(planes[None])
        return [output[0] for output in self._net.forward(self._outputs)]
