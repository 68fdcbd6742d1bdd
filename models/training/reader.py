"""The readers: small networks that name a straightened card or index, and say how to cut it straighter."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from uno_scenes.crops import Sample
from uno_scenes.props import Props
from vision.geometry import Crop, network_input
from vision.reading import labels

from .loop import Batch, TrainableModel, layer

NO_COLOR = -100  # the class that cross_entropy ignores


def convolutions(widths: tuple[int, ...]) -> list[nn.Module]:
    layers = [layer(3, widths[0], 2)]
    for inputs, outputs in pairwise(widths):
        layers += [layer(inputs, outputs, 2), layer(outputs, outputs, 1)]
    return layers


class ReaderModel(TrainableModel):
    batch_size = 96

    def __init__(
        self, crop: Crop, sample: Callable[[Random, Props], Sample], widths: tuple[int, int, int, int]
    ) -> None:
        super().__init__()
        self.sample, self.example_shape = sample, (1, 3, crop.height, crop.width)
        flat = widths[-1] * (crop.width // 16) * (crop.height // 16)
        self.layers = nn.Sequential(
            *convolutions(widths), nn.Flatten(), nn.Linear(flat, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU(),
            nn.Linear(160, labels.READER_OUTPUTS),
        )  # fmt: skip

    def forward(self, images: Tensor) -> Tensor:
        return torch.as_tensor(self.layers(images))

    def draw(self, rng: Random, props: Props) -> Batch:
        samples = [self.sample(rng, props) for _ in range(self.batch_size)]
        names = [labels.split(sample.card) for sample in samples]
        return {
            "img": torch.from_numpy(np.stack([network_input(sample.image) for sample in samples])),
            "symbol": torch.tensor([labels.SYMBOLS.index(symbol) for _, symbol in names]),
            "color": torch.tensor([labels.COLORS.index(color) if color else NO_COLOR for color, _ in names]),
            "shifts": torch.from_numpy(np.stack([sample.shifts.ravel() for sample in samples]) / labels.SHIFT_UNIT),
            "flags": torch.tensor(
                [(s.cover.under_card > 0.1, s.cover.under_hand > 0.03, s.inverted) for s in samples]
            ).float(),
        }

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        said = self(batch["img"])
        card = batch["symbol"] != labels.SYMBOLS.index(labels.NO_CARD)
        return {
            "symbol": functional.cross_entropy(said[:, labels.SYMBOL_LOGITS], batch["symbol"], label_smoothing=0.005),
            "color": functional.cross_entropy(said[:, labels.COLOR_LOGITS], batch["color"], label_smoothing=0.003),
            "shifts": 2 * functional.smooth_l1_loss(said[card, labels.CORNER_SHIFTS], batch["shifts"][card], beta=0.1),
            "flags": 1.5
            * functional.binary_cross_entropy_with_logits(said[card, labels.FLAG_LOGITS], batch["flags"][card]),
        }
