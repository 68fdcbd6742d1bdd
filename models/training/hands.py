"""The network that watches the hands: from frames of the pile's surroundings, what came, went or lies over it."""

from itertools import islice
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from uno_scenes import hand_samples
from uno_scenes.deck_props import MixedProps
from uno_scenes.props import Props
from vision.tracking.perceive import hands
from vision.tracking.perceive.window import SIDE_PX

from .inherit import inherit, shipped_values
from .loop import SHIPPED, Batch, TrainableModel, layer

# Pairs come a film at a time and are slow to draw, so each step learns from a random few of the latest, turned about.
REMEMBERED, LEARNED_A_STEP = 40_000, 384
SHARE_WEIGHTS = (4.0, 4.0, 1.0, 0.5, 0.7, 2.5)
MAP_WEIGHTS = (2.0, 20.0, 3.0) * 2
BEARING_WEIGHTS = (1.0, 2.0)
CELL_LAYERS = 4
MAPPER_BATCHES, MAPPER_STEPS, MAPPER_RATE = 10, 300, 0.08
BEARINGS = (hands.BEARING, hands.DRAW_BEARING)


class ByDifference(nn.Module):
    """Has the first layer learn from the last frame and from how the others differ, which is much quicker."""

    def forward(self, weight: Tensor) -> Tensor:
        changes, last = 2 * weight[:, :6], weight[:, 6:]
        return torch.cat([-changes, last + changes[:, :3] + changes[:, 3:]], 1)

    @staticmethod
    def undone(weight: Tensor) -> Tensor:
        return torch.cat([-weight[:, :6] / 2, weight[:, :3] + weight[:, 3:6] + weight[:, 6:]], 1)


def _turned(images: Tensor, maps: Tensor, truth: Tensor, way: int) -> tuple[Tensor, Tensor, Tensor]:
    """Return the pairs in one of the eight ways that a square can lie."""
    vectors = truth[:, hands.BEARING.start :].reshape(-1, len(BEARINGS), 2).clone()
    for axis in range(2):
        if way >> axis & 1:
            images, maps = images.flip(3 - axis), maps.flip(3 - axis)
            vectors[..., axis] *= -1
    if way & 4:
        images, maps, vectors = images.mT, maps.mT, vectors.flip(2)
    return images, maps, torch.cat([truth[:, : hands.BEARING.start], vectors.flatten(1)], 1)


class HandsModel(TrainableModel):
    batch_size = 96
    example_shape = (1, 9, SIDE_PX, SIDE_PX)

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            layer(9, 16, 2), layer(16, 24, 2), layer(24, 40, 2), layer(40, 40, 1), layer(40, 64, 2), layer(64, 64, 1),
            nn.Flatten(), nn.Linear(64 * (SIDE_PX // 16) ** 2, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(),
            nn.Linear(128, hands.OUTPUTS),
        )  # fmt: skip
        # Learning where things are teaches far more a sample than the answers alone. It is not exported.
        self.mapper = nn.Conv2d(40, len(MAP_WEIGHTS), 1)
        parametrize.register_parametrization(self.get_submodule("layers.0.0"), "weight", ByDifference())
        self._memory: list[Batch] = []

    def forward(self, images: Tensor) -> Tensor:
        return torch.as_tensor(self.layers(images))

    def draw(self, rng: Random, props: Props) -> Batch:
        pairs = list(islice(hand_samples.pairs(rng, props), self.batch_size))
        return {
            "img": torch.from_numpy(np.stack([pair.planes for pair in pairs])).half(),
            "maps": torch.from_numpy(np.stack([pair.maps.transpose(2, 0, 1) for pair in pairs])) / 255,
            "truth": torch.from_numpy(np.stack([pair.truth for pair in pairs])),
        }

    def _recalled(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        self._memory = [*self._memory, batch][-REMEMBERED // self.batch_size :]
        parts, every = [], self.batch_size * 8 // LEARNED_A_STEP
        for way, index in enumerate(torch.randint(len(self._memory) * every, (8,)).tolist()):
            which, first = divmod(index, every)
            images, maps, truth = (self._memory[which][name][first::every] for name in ("img", "maps", "truth"))
            parts.append(_turned(images, maps, truth, way))
        images, maps, truth = (torch.cat(column) for column in zip(*parts, strict=True))
        return images.float().contiguous(memory_format=torch.channels_last), maps, truth

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        images, maps, truth = self._recalled(batch)
        cells = self.layers[:CELL_LAYERS](images)
        said, shares = self.layers[CELL_LAYERS:](cells), slice(0, hands.BEARING.start)
        wrong = functional.binary_cross_entropy_with_logits(said[:, shares], truth[:, shares], reduction="none")
        losses = {"shares": wrong.mean(0) @ wrong.new_tensor(SHARE_WEIGHTS)}
        astray = functional.binary_cross_entropy_with_logits(self.mapper(cells), maps, reduction="none")
        losses["maps"] = astray.mean((0, 2, 3)) @ astray.new_tensor(MAP_WEIGHTS)
        for name, bearing, weight in zip(("bearing", "draw"), BEARINGS, BEARING_WEIGHTS, strict=True):
            seen = truth[:, bearing].any(1)
            losses[name] = weight * ((said[:, bearing] - truth[:, bearing]).norm(dim=1) * seen).mean()
        return losses


class AnyHandsModel(HandsModel):
    """For taught decks. It starts from the standard decks' weights."""

    stock = MixedProps
    pace = 0.6

    def begin(self, images: Tensor) -> None:
        source = SHIPPED / "hands.onnx"
        values = shipped_values(source)
        self.load_state_dict(values, strict=False)  # the batch norms that were not fused, and the last layer
        # The exporter names no weight that it has worked out: that of the first layer, and the turned hidden one.
        first = next(value for value in values.values() if value.shape[1:] == (9, 3, 3))
        hidden = next(value for name, value in values.items() if "MatMul" in name)
        own = self.state_dict()
        own["layers.0.0.parametrizations.weight.original"].copy_(ByDifference.undone(first))
        own["layers.7.weight"].copy_(hidden.T)
        with torch.no_grad():
            inherit(self.layers[1:], source, self.layers[0].eval()(images.float()))
        self._fit_mapper()
        self.train()

    def _fit_mapper(self) -> None:
        """It was not exported, and until it had learned it would pull the other layers astray."""
        props, device = self.stock(0), self.mapper.weight.device
        batches = [self.draw(Random(-1 - number), props) for number in range(MAPPER_BATCHES)]
        images, maps = (torch.cat([batch[name] for batch in batches]).float().to(device) for name in ("img", "maps"))
        with torch.no_grad():
            cells = self.layers[:CELL_LAYERS].eval()(images)
        fitting = torch.optim.Adam(self.mapper.parameters(), MAPPER_RATE)
        for _ in range(MAPPER_STEPS):
            fitting.zero_grad()
            torch.autograd.backward(functional.binary_cross_entropy_with_logits(self.mapper(cells), maps))
            fitting.step()
