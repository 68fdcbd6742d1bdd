"""Starts a network from shipped ONNX weights, so that no checkpoint has to be kept for fine-tuning.

The ONNX export fuses each batch norm into the convolution before it. To train again, the two must be taken apart. The
convolution gets the fused filters, and the batch norm is set so that, on some sample images, it adds the fused bias and
otherwise changes nothing. The network then gives the same answers as the file.
"""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

# Each filter is rescaled to this norm. A batch norm makes up for any scale, but Muon's steps have a fixed size.
FILTER_NORM = 1.8


def load_weights(source: Path) -> dict[str, Tensor]:
    """Return a file's weights by name. One that is stored in 16 bits also goes by the name of its 32-bit cast."""
    graph = onnx.load(source).graph
    weights = {weight.name: torch.tensor(onnx.numpy_helper.to_array(weight)).float() for weight in graph.initializer}
    casts = [node for node in graph.node if node.op_type == "Cast" and node.input[0] in weights]
    return weights | {cast.output[0]: weights[cast.input[0]] for cast in casts}


def find_hidden_matrix(weights: dict[str, Tensor]) -> Tensor:
    """Return the weight of a network's one hidden linear layer. The exporter transposes it, and drops its name."""
    return next(weight for name, weight in weights.items() if "MatMul" in name).T


def _fused_convolutions(source: Path) -> list[tuple[Tensor, Tensor]]:
    """Return the filters and the bias of each convolution in the file that has a bias, in the order that they run."""
    weights = load_weights(source)
    with_bias = [node for node in onnx.load(source).graph.node if node.op_type == "Conv" and len(node.input) == 3]
    return [(weights[node.input[1]], weights[node.input[2]]) for node in with_bias]


def _set_batch_norm(norm: nn.BatchNorm2d, inputs: Tensor, scale: Tensor, bias: Tensor) -> None:
    """Give the batch norm the statistics of these inputs, and make it compute `inputs * scale + bias`."""
    variance, mean = torch.var_mean(inputs, (0, 2, 3))
    state = {
        "running_mean": mean,
        "running_var": variance,
        "weight": scale * (variance + norm.eps).sqrt(),
        "bias": scale * mean + bias,
    }
    norm.load_state_dict(state, strict=False)


def inherit_convolutions(network: nn.Module, source: Path, images: Tensor) -> None:
    """Copy the file's convolutions into the network's first ones, in the order in which they run on the images."""
    remaining = _fused_convolutions(source)
    for_next_norm: list[tuple[Tensor, Tensor]] = []  # the scale and the bias that the last convolution left out

    def fill_layer(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        if isinstance(layer, nn.Conv2d) and remaining:
            filters, bias = remaining.pop(0)
            if layer.bias is None:
                scale = filters.flatten(1).norm(dim=1).clamp(1e-6) / FILTER_NORM
                layer.weight.copy_(filters / scale[:, None, None, None])
                for_next_norm.append((scale, bias))
            else:
                layer.weight.copy_(filters)
                layer.bias.copy_(bias)
        elif isinstance(layer, nn.BatchNorm2d) and for_next_norm:
            _set_batch_norm(layer, inputs[0], *for_next_norm.pop())

    hooks = [layer.register_forward_pre_hook(fill_layer) for layer in network.modules()]
    with torch.no_grad():
        network.eval()(images)
    for hook in hooks:
        hook.remove()
    network.train()
