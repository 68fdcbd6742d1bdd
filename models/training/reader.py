"""Trains the standard readers: small classifiers that name a straightened card or corner index.

A reader also predicts corrections to its crop's corners, and whether the card is covered or upside down.
`vision.reading.labels` gives the layout of its output.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from uno_scenes.crops import Sample, index_sample
from uno_scenes.lighting import as_video
from uno_scenes.props import IndexProps, Props
from vision.geometry import INDEX_CROP, Crop, network_input
from vision.reading import labels

from .inherit import find_hidden_matrix, inherit_convolutions, load_weights
from .loop import SHIPPED, Batch, TrainableModel, conv_block

HIDDEN_UNITS = 160
NO_COLOR = -100  # the class that cross_entropy ignores
# A card is labelled as covered when more than this share of it is.
UNDER_CARD_SHARE = 0.1
UNDER_HAND_SHARE = 0.03
VIDEO_SHARE = 0.35  # of the indices


def reader_convolutions(widths: tuple[int, ...]) -> list[nn.Module]:
    """Return one stage for each width. Each stage halves the size of the picture."""
    layers = [conv_block(3, widths[0], 2)]
    for inputs, outputs in pairwise(widths):
        layers += [conv_block(inputs, outputs, 2), conv_block(outputs, outputs, 1)]
    return layers


def feature_count(crop: Crop, widths: tuple[int, ...]) -> int:
    """Return how many numbers the convolutions make of a crop."""
    stride: int = 2 ** len(widths)
    return widths[-1] * (crop.width // stride) * (crop.height // stride)


def cover_flags(sample: Sample) -> tuple[bool, bool]:
    return sample.cover.under_card > UNDER_CARD_SHARE, sample.cover.under_hand > UNDER_HAND_SHARE


def corner_shifts(samples: Sequence[Sample]) -> Tensor:
    return torch.from_numpy(np.stack([sample.shifts.ravel() for sample in samples]) / labels.SHIFT_UNIT)


class ReaderModel(TrainableModel):
    batch_size = 96

    def __init__(
        self, crop: Crop, draw_sample: Callable[[Random, Props], Sample], widths: tuple[int, int, int, int]
    ) -> None:
        super().__init__()
        self._draw_sample = draw_sample
        self.example_shape = (1, 3, crop.height, crop.width)
        self.layers = nn.Sequential(
            *reader_convolutions(widths),
            nn.Flatten(),
            nn.Linear(feature_count(crop, widths), HIDDEN_UNITS, bias=False),
            nn.BatchNorm1d(HIDDEN_UNITS),
            nn.ReLU(),
            nn.Linear(HIDDEN_UNITS, labels.READER_OUTPUTS),
        )

    def forward(self, images: Tensor) -> Tensor:
        return torch.as_tensor(self.layers(images))

    def draw_batch(self, rng: Random, props: Props) -> Batch:
        samples = [self._draw_sample(rng, props) for _ in range(self.batch_size)]
        names = [labels.split(sample.card) for sample in samples]
        return {
            "img": torch.from_numpy(np.stack([network_input(sample.image) for sample in samples])),
            "symbol": torch.tensor([labels.SYMBOLS.index(symbol) for _, symbol in names]),
            "color": torch.tensor([labels.COLORS.index(color) if color else NO_COLOR for color, _ in names]),
            "shifts": corner_shifts(samples),
            "flags": torch.tensor([(*cover_flags(sample), sample.inverted) for sample in samples]).float(),
        }

    def compute_losses(self, batch: Batch) -> dict[str, Tensor]:
        output = self(batch["img"])
        is_card = batch["symbol"] != labels.SYMBOLS.index(labels.NO_CARD)
        symbol = functional.cross_entropy(output[:, labels.SYMBOL_LOGITS], batch["symbol"], label_smoothing=0.005)
        color = functional.cross_entropy(output[:, labels.COLOR_LOGITS], batch["color"], label_smoothing=0.003)
        shifts = functional.smooth_l1_loss(output[is_card, labels.CORNER_SHIFTS], batch["shifts"][is_card], beta=0.1)
        flags = functional.binary_cross_entropy_with_logits(
            output[is_card, labels.FLAG_LOGITS], batch["flags"][is_card]
        )
        return {"symbol": symbol, "color": color, "shifts": 2 * shifts, "flags": 1.5 * flags}


def _index_in_photo_or_video(rng: Random, props: Props) -> Sample:
    sample = index_sample(rng, props)
    return replace(sample, image=as_video(rng, sample.image)) if rng.random() < VIDEO_SHARE else sample


class IndexModel(ReaderModel):
    """Reads corner indices. It starts from the shipped weights."""

    props_class = IndexProps
    rate_factor = 0.35

    def __init__(self, widths: tuple[int, int, int, int]) -> None:
        super().__init__(INDEX_CROP, _index_in_photo_or_video, widths)

    def initialize_weights(self, images: Tensor) -> None:
        source = SHIPPED / "index.onnx"
        weights = load_weights(source)
        self.load_state_dict(weights, strict=False)  # this loads the last layer, and the batch norm before it
        self.state_dict()["layers.8.weight"].copy_(find_hidden_matrix(weights))
        inherit_convolutions(self, source, images)
