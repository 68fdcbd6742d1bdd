"""An ONNX file as its steps and weights. The numbers are those of the fields in `onnx.proto`."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ..geometry import Array

VARINT, SIZED = 0, 2
FIXED_BYTES = {1: 8, 5: 4}
FLOATS = {1: "<f4", 10: "<f2"}

Fields = dict[int, list[Any]]


class Node(NamedTuple):
    kind: str
    inputs: list[str]
    output: str
    attributes: dict[str, Any]


class Graph(NamedTuple):
    input: str
    nodes: list[Node]  # in the order in which they can run
    weights: dict[str, Array]
    outputs: list[str]


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    """Return the number that begins there, and where it ends."""
    number = shift = 0
    while data[at] > 127:
        number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


def _fields(message: memoryview) -> Fields:
    """Return the values of each field of a protocol buffer: whole numbers, or else bytes."""
    fields: Fields = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = _varint(message, at)
        field, wire = divmod(key, 8)
        number, at = _varint(message, at) if wire in (VARINT, SIZED) else (FIXED_BYTES[wire], at)
        fields[field].append(number if wire == VARINT else message[at : (at := at + number)])
    return fields


def _text(data: memoryview) -> str:
    return str(data, "utf-8")


def _floats(tensor: Fields) -> Array:
    """Return a copy, since in the file they are not aligned."""
    return np.frombuffer(tensor[9][0], FLOATS[tensor[2][0]]).reshape(tensor[1]).astype(np.float32)


def _attribute(fields: Fields) -> Any:
    """Return a float, a tensor or a list of whole numbers. No step here needs any other kind."""
    if fields[2]:
        return float(np.frombuffer(fields[2][0], "<f4")[0])
    return _floats(_fields(fields[5][0])) if fields[5] else fields[8]


def _node(fields: Fields) -> Node:
    attributes = {_text(one[1][0]): _attribute(one) for one in map(_fields, fields[5])}
    return Node(_text(fields[4][0]), [_text(name) for name in fields[1] if name], _text(fields[2][0]), attributes)


def graph_in(file: bytes) -> Graph:
    graph = _fields(_fields(memoryview(file))[7][0])
    nodes = [_node(_fields(node)) for node in graph[1]]
    weights = {_text(tensor[8][0]): _floats(tensor) for tensor in map(_fields, graph[5])}
    weights |= {node.output: node.attributes["value"] for node in nodes if node.kind == "Constant"}
    weights |= {
        node.output: weights[node.inputs[0]] for node in nodes if node.kind == "Cast" and node.inputs[0] in weights
    }
    (first,), outputs = ([_text(_fields(value)[1][0]) for value in graph[field]] for field in (11, 12))
    return Graph(first, [node for node in nodes if node.output not in weights], weights, outputs)
