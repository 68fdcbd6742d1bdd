"""Starting a network from shipped ONNX weights, in which each convolution has swallowed its batch norm."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

FILTER_NORM = 1.8  # a batch norm makes a filter's size free, but Muon's steps are of a fixed size


def shipped_values(source: Path) -> dict[str, Tensor]:
    """Return a file's weights by name. One that is stored in 16 bits also goes by the name of its 32-bit cast."""
    graph = onnx.load(source).graph
    values = {weight.name: torch.tensor(onnx.numpy_helper.to_array(weight)).float() for weight in graph.initializer}
    casts = [node for node in graph.node if node.op_type == "Cast" and node.input[0] in values]
    return values | {cast.output[0]: values[cast.input[0]] for cast in casts}


def inherit(network: nn.Module, source: Path, images: Tensor) -> None:
    """Give the network's first convolutions, in the order in which they run, the work of the file's fused ones.

    Each batch norm is set to undo what it does to these images, so the network answers as the file does.
    """
    nodes, values = onnx.load(source).graph.node, shipped_values(source)
    fused = [node.input[1:] for node in nodes if node.op_type == "Conv" and len(node.input) == 3]
    waiting = [[values[name] for name in names] for names in fused]
    owed: list[tuple[Tensor, Tensor]] = []

    def fill(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(layer, nn.Conv2d) and waiting:
            weight, bias = waiting.pop(0)
            if layer.bias is None:
                scale = weight.flatten(1).norm(dim=1).clamp(1e-6) / FILTER_NORM
                layer.weight.copy_(weight / scale[:, None, None, None])
                owed.append((scale, bias))
            else:
                layer.weight.copy_(weight)
                layer.bias.copy_(bias)
        elif isinstance(layer, nn.BatchNorm2d) and owed:
            scale, bias = owed.pop()
            variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
            spread = (variance + layer.eps).sqrt()
            state = {
                "running_mean": mean,
                "running_var": variance,
                "weight": scale * spread,
                "bias": scale * mean + bias,
            }
            layer.load_state_dict(state, strict=False)

    hooks = [layer.register_forward_pre_hook(fill) for layer in network.modules()]
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    network.train()
