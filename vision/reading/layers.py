"""What each kind of step in a network does. A value is one sample, with its channels last.

A layer does not compute. Given the arrays that its inputs will be in, it notes the calls that fill its output.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..geometry import Array
from .graph import Node

BAND_FLOATS = 100_000  # of patches that are laid out at once, so that they are still in the cache when multiplied


class Plan:
    def __init__(self) -> None:
        self.calls: list[Callable[[], object]] = []
        self._scratch = np.empty(BAND_FLOATS, np.float32)

    def call(self, function: Callable[..., object], *args: object, **named: object) -> None:
        self.calls.append(partial(function, *args, **named))

    def scratch(self, floats: int) -> Array:
        """Return room that holds its contents only until it is asked for again."""
        return self._scratch[:floats] if floats <= BAND_FLOATS else np.empty(floats, np.float32)

    def by_channel(self, function: np.ufunc, value: Array, numbers: Array, result: Array) -> None:
        """A picture is taken a row at a time, since numpy is slow over short runs."""
        row = np.tile(numbers, value.shape[1]) if value.ndim == 3 else numbers
        self.call(function, value.reshape(-1, len(row)), row, result.reshape(-1, len(row)))


Layer = Callable[..., Array]  # takes the plan, and then its inputs


def _product(matrix: Array, bias: Array | None, plan: Plan, value: Array) -> Array:
    result = np.empty((*value.shape[:-1], matrix.shape[1]), np.float32)
    plan.call(value.reshape(-1, len(matrix)).dot, matrix, result.reshape(-1, matrix.shape[1]))
    if bias is not None:
        plan.by_channel(np.add, result, bias, result)
    return result


def _convolved(side: int, stride: int, matrix: Array, bias: Array | None, plan: Plan, image: Array) -> Array:
    """Lay each patch out as a row, which makes it a product of matrices. Edges are padded by half a patch."""
    (height, width, channels), pad, (terms, outputs) = image.shape, side // 2, matrix.shape
    padded = np.zeros((height + 2 * pad, width + 2 * pad, channels), np.float32)
    plan.call(np.copyto, padded[pad : pad + height, pad : pad + width], image)
    height, width, (down, across, _) = -(-height // stride), -(-width // stride), padded.strides
    run = np.dtype(f"V{side * across}")  # a row of a patch is copied as one item
    patches = np.ndarray((height, width, side), run, padded, 0, (down * stride, across * stride, down))
    result, band = np.empty((height, width, outputs), np.float32), max(BAND_FLOATS // (width * terms), 1)
    for top in range(0, height, band):
        part = patches[top : top + band]
        rows = plan.scratch(len(part) * width * terms)
        plan.call(np.copyto, rows.view(run).reshape(part.shape), part)
        plan.call(rows.reshape(-1, terms).dot, matrix, result[top : top + band].reshape(-1, outputs))
    if bias is not None:
        plan.by_channel(np.add, result, bias, result)
    return result


def _convolution(stride: int, filters: Array, bias: Array | None = None) -> Layer:
    side, matrix = filters.shape[-1], filters.transpose(2, 3, 1, 0).copy().reshape(-1, len(filters))
    return partial(_product, matrix, bias) if side == stride == 1 else partial(_convolved, side, stride, matrix, bias)


def _normalised(scale: Array, shift: Array, plan: Plan, value: Array) -> Array:
    result = np.empty_like(value)
    plan.by_channel(np.multiply, value, scale, result)
    plan.by_channel(np.add, result, shift, result)
    return result


def _rectified(plan: Plan, value: Array) -> Array:
    """In place, since no network here wants a value both before and after."""
    flat = value.reshape(len(value) if value.ndim == 3 else 1, -1)
    plan.call(np.maximum, flat, np.zeros(flat.shape[1], np.float32), out=flat)
    return value


def _sigmoid(plan: Plan, value: Array) -> Array:
    result = np.empty_like(value)
    plan.call(np.negative, value, result)
    plan.call(np.exp, result, result)
    plan.call(np.add, result, np.float32(1), result)
    plan.call(np.reciprocal, result, result)
    return result


def _paired(function: np.ufunc, plan: Plan, one: Array, other: Array) -> Array:
    plan.call(function, one, other, result := np.empty_like(one))
    return result


def _joined(plan: Plan, *values: Array) -> Array:
    result = np.empty((*values[0].shape[:-1], sum(value.shape[-1] for value in values)), np.float32)
    plan.call(np.concatenate, values, -1, result)
    return result


def _flattened(plan: Plan, image: Array) -> Array:
    planes = image.transpose(2, 0, 1)
    plan.call(np.copyto, result := np.empty(planes.shape, np.float32), planes)
    return result.ravel()


def _enlarged(times: int, plan: Plan, image: Array) -> Array:
    height, width, channels = image.shape
    result = np.empty((height, times, width, times, channels), np.float32)
    plan.call(np.copyto, result, image[:, None, :, None])
    return result.reshape(height * times, width * times, channels)


UNWEIGHTED: dict[str, Layer] = {
    "Add": partial(_paired, np.add),
    "Cast": lambda _, value: value,
    "Concat": _joined,
    "Flatten": _flattened,
    "Mul": partial(_paired, np.multiply),
    "Relu": _rectified,
    "Sigmoid": _sigmoid,
}


def layer_for(node: Node, weights: Sequence[Array]) -> Layer:
    """Only the forms that the training code exports are known. A test holds every shipped file against OpenCV."""
    match node.kind:
        case "Conv":
            return _convolution(node.attributes["strides"][0], *weights)
        case "BatchNormalization":
            gain, bias, mean, variance = weights
            scale = gain / np.sqrt(variance + node.attributes["epsilon"])
            return partial(_normalised, scale, bias - mean * scale)
        case "MatMul":
            return partial(_product, weights[0], None)
        case "Gemm":
            return partial(_product, weights[0].T, weights[1])
        case "Resize":
            return partial(_enlarged, round(weights[0][-1]))
    return UNWEIGHTED[node.kind]
