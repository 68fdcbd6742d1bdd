"""The judge: shown a lesson laid over a crop, it says whether they are one face."""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from uno_scenes import pairs
from uno_scenes.deck_props import DeckProps
from uno_scenes.props import Props
from vision.reading.taught.overlay import CORNER, FACE, PLANES, Overlay, Patch, Underlay

from .loop import Batch, TrainableModel, layer

FACES, CORNERS = 8, 16  # crops in a batch


class JudgeModel(TrainableModel):
    batch_size = FACES + CORNERS
    example_shape = (1, PLANES, FACE.height, FACE.width)
    stock = DeckProps

    def __init__(self) -> None:
        super().__init__()
        verdicts = nn.Conv2d(48, 2, 1)
        verdicts.load_state_dict({"bias": torch.tensor([1.0, -3.0])}, strict=False)
        self.layers = nn.Sequential(
            layer(PLANES, 12, 2), layer(12, 24, 2), layer(24, 32, 2), layer(32, 32, 1), layer(32, 48, 1), verdicts
        )

    def forward(self, images: Tensor) -> Tensor:
        """Return a map of support and of objections. Summing is left to the caller, so that any size will do."""
        return torch.as_tensor(self.layers(images))

    def draw(self, rng: Random, props: Props) -> Batch:
        assert isinstance(props, DeckProps)

        def trials(patch: Patch, count: int) -> tuple[Tensor, Tensor]:
            drawn = [pairs.trial(rng, props, patch) for _ in range(count)]
            planes = [
                Overlay(patch, lesson).over(Underlay(patch, one.crop))[0] for one in drawn for lesson in one.lessons
            ]
            return torch.from_numpy(np.stack(planes)), torch.tensor([one.answer for one in drawn])

        return dict(
            zip(("img", "face", "corners", "corner"), (*trials(FACE, FACES), *trials(CORNER, CORNERS)), strict=True)
        )

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        # Faces and corners must share their batch norms' statistics, so they go through each layer side by side.
        maps = [batch["img"], batch["corners"].contiguous(memory_format=torch.channels_last)]
        *hidden, verdicts = self.layers
        for convolution, norm, _ in (list(one.children()) for one in hidden):
            maps = [convolution(one).permute(0, 2, 3, 1) for one in maps]
            cells = norm(torch.cat([one.flatten(0, 2) for one in maps])[..., None, None]).relu()
            parts = cells.split([one.shape[:3].numel() for one in maps])
            maps = [part.view(one.shape).permute(0, 3, 1, 2) for part, one in zip(parts, maps, strict=True)]
        losses = {}
        for name, said in zip(("face", "corner"), map(verdicts, maps), strict=True):
            logits = said[:, 0].mean((1, 2)) - functional.softplus(said[:, 1]).sum((1, 2))
            losses[name] = functional.cross_entropy(functional.pad(logits.view(-1, pairs.LESSONS), (0, 1)), batch[name])
        return losses
