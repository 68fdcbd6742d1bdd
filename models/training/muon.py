"""The Muon optimiser: momentum whose update is made orthogonal. It suits small networks and short runs.

torch has its own Muon, but that takes only matrices, not convolutions, and works in bfloat16, which is very slow on
many CPUs.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.92
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the method's published coefficients
NEWTON_SCHULZ_STEPS = 4


def _orthogonalize(matrix: Tensor) -> Tensor:
    """Return roughly the nearest orthogonal matrix, by the Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalize(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
                velocity.mul_(MOMENTUM).add_(weight.grad)
                update = _orthogonalize((weight.grad + MOMENTUM * velocity).flatten(1))
                weight.mul_(1 - group["lr"] * group["decay"])
                weight.sub_(update.reshape(weight.shape), alpha=group["lr"])
