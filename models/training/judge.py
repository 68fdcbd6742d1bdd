"""Trains the judge, the network that verifies a match: shown a lesson aligned with a crop, are they the same face?

The judge is fully convolutional, so one network serves whole cards and corners. For each place it gives support for the
match and an objection to it. Support is averaged and objections are summed, so one spot that differs can sink a match.
It starts from its shipped weights.
"""

from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from uno_scenes import pairs
from uno_scenes.deck_props import DeckProps
from uno_scenes.props import Props
from vision.reading.taught.overlay import CORNER, FACE, JUDGE_PLANES, Patch, Template

from .inherit import inherit_convolutions
from .loop import SHIPPED, Batch, TrainableModel, conv_block

FACES_PER_BATCH = 8
CORNERS_PER_BATCH = 16
SUPPORT, OBJECTION = 0, 1  # the output's channels


def _draw_comparisons(rng: Random, props: DeckProps, patch: Patch, count: int) -> tuple[Tensor, Tensor]:
    """Draw crops with a few lessons each. Return the judge's input for every pair, and each crop's right lesson."""
    samples = [pairs.trial(rng, props, patch) for _ in range(count)]
    planes = [Template(patch, lesson).compare(sample.crop)[0] for sample in samples for lesson in sample.lessons]
    return torch.from_numpy(np.stack(planes)), torch.tensor([sample.answer for sample in samples])


def _run_block_jointly(block: nn.Module, batches: list[Tensor]) -> list[Tensor]:
    """Run a `conv_block` on batches of different picture sizes, with one set of batch norm statistics for them all."""
    convolution, norm, _ = block.children()
    channels_last = [convolution(batch).permute(0, 2, 3, 1) for batch in batches]
    cells = torch.cat([batch.flatten(0, 2) for batch in channels_last])
    activated = norm(cells[..., None, None]).relu()
    parts = activated.split([batch.shape[:3].numel() for batch in channels_last])
    return [part.view(batch.shape).permute(0, 3, 1, 2) for part, batch in zip(parts, channels_last, strict=True)]


def _choice_loss(output: Tensor, targets: Tensor) -> Tensor:
    """Return the loss for choosing among each crop's lessons and "none of them", whose logit is 0."""
    logits = output[:, SUPPORT].mean((1, 2)) - functional.softplus(output[:, OBJECTION]).sum((1, 2))
    with_none = functional.pad(logits.view(-1, pairs.LESSONS), (0, 1))
    return functional.cross_entropy(with_none, targets)


class JudgeModel(TrainableModel):
    batch_size = FACES_PER_BATCH + CORNERS_PER_BATCH
    example_shape = (1, JUDGE_PLANES, FACE.height, FACE.width)
    props_class = DeckProps
    rate_factor = 0.5

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv_block(JUDGE_PLANES, 12, 2),
            conv_block(12, 24, 2),
            conv_block(24, 32, 2),
            conv_block(32, 32, 1),
            conv_block(32, 48, 1),
            nn.Conv2d(48, 2, 1),
        )

    def initialize_weights(self, images: Tensor) -> None:
        inherit_convolutions(self, SHIPPED / "judge.onnx", images)

    def forward(self, images: Tensor) -> Tensor:
        """Return the maps of support and of objections. The caller sums them, so that any picture size will do."""
        return torch.as_tensor(self.layers(images))

    def draw_batch(self, rng: Random, props: Props) -> Batch:
        assert isinstance(props, DeckProps)
        faces, face_targets = _draw_comparisons(rng, props, FACE, FACES_PER_BATCH)
        corners, corner_targets = _draw_comparisons(rng, props, CORNER, CORNERS_PER_BATCH)
        return {"img": faces, "face_targets": face_targets, "corners": corners, "corner_targets": corner_targets}

    def compute_losses(self, batch: Batch) -> dict[str, Tensor]:
        features = [batch["img"], batch["corners"].contiguous(memory_format=torch.channels_last)]
        *blocks, output_layer = self.layers
        for block in blocks:
            features = _run_block_jointly(block, features)
        faces, corners = features
        return {
            "face": _choice_loss(output_layer(faces), batch["face_targets"]),
            "corner": _choice_loss(output_layer(corners), batch["corner_targets"]),
        }
