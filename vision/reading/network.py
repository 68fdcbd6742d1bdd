"""Runs the shipped ONNX weights with numpy, whose matrix products are quicker than OpenCV's convolutions."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..geometry import Array, Image, network_input
from .graph import graph_in
from .layers import Plan, layer_for

# The pictures are so small that more threads add CPU time and save little waiting.
cv2.setNumThreads(1)

SHIPPED = Path(import_module("uno_models").__path__[0])  # `importlib.resources` is slow to load
PLANS_KEPT, KEPT_UP_TO_PX = 4, 128 * 128  # a plan holds all its arrays, which are 2 MB for an input of that area


class _Laid(NamedTuple):
    """A network as it is laid out for one size of input."""

    pixels: Array
    calls: list[Callable[[], object]]
    answers: list[Array]


class Network:
    """Not to be shared between threads."""

    def __init__(self, name: str, folder: Path = SHIPPED) -> None:
        graph = graph_in((folder / f"{name}.onnx").read_bytes())
        self._input, self._outputs, self._laid = graph.input, graph.outputs, dict[tuple[int, ...], _Laid]()
        self._steps = [
            (
                layer_for(node, [graph.weights[name] for name in node.inputs if name in graph.weights]),
                [name for name in node.inputs if name not in graph.weights],
                node.output,
            )
            for node in graph.nodes
        ]

    def _lay_out(self, channels: int, height: int, width: int) -> _Laid:
        plan, values = Plan(), {self._input: np.empty((height, width, channels), np.float32)}
        for layer, inputs, output in self._steps:
            values[output] = layer(plan, *(values[name] for name in inputs))
        answers = (values[name] for name in self._outputs)
        by_channel = [answer.transpose(2, 0, 1) if answer.ndim == 3 else answer for answer in answers]
        return _Laid(values[self._input].reshape(-1, channels), plan.calls, by_channel)

    def __call__(self, image: Image) -> list[Array]:
        return self.run(network_input(image))

    def run(self, planes: Array) -> list[Array]:
        """Take and give one sample, with its channels first."""
        laid = self._laid.pop(planes.shape, None) or self._lay_out(*planes.shape)
        if len(laid.pixels) <= KEPT_UP_TO_PX:
            self._laid = dict([*self._laid.items(), (planes.shape, laid)][-PLANS_KEPT:])
        cv2.transpose(np.asarray(planes, np.float32).reshape(len(planes), -1), laid.pixels)
        with np.errstate(all="ignore"):  # a sigmoid may overflow, which gives the right answer
            for call in laid.calls:
                call()
        return [answer.copy() for answer in laid.answers]
