"""The readers for any deck. They start as the standard ones, and learn to match crops to made-up decks' lessons."""

from collections.abc import Callable
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from uno_scenes import crops
from uno_scenes.deck_props import SUITS, SYMBOLS, DeckProps
from uno_scenes.props import Props
from vision.geometry import network_input
from vision.reading import labels
from vision.reading.taught import embedding

from .inherit import inherit, shipped_values
from .loop import SHIPPED, Batch, TrainableModel
from .reader import convolutions

DECKS, LESSONS, CROPS = 2, SUITS * SYMBOLS, 36  # in a batch, and of each deck
FINE_LAYERS = 5  # after which a cell is 8 pixels wide
HIDDEN = 112
SHARPNESS, UNTAUGHT = 24.0, 0.7  # a product of likenesses to a logit, and the product that counts as no match


class EmbedderModel(TrainableModel):
    batch_size = DECKS * (LESSONS + CROPS)
    stock = DeckProps

    def __init__(
        self,
        parent: str,
        cutting: crops.Cutting,
        sample: Callable[[Random, Props], crops.Sample],
        widths: tuple[int, ...],
    ) -> None:
        super().__init__()
        self.parent, self.cutting, self.sample, crop = SHIPPED / f"{parent}.onnx", cutting, sample, cutting.crop
        self.example_shape, layers = (1, 3, crop.height, crop.width), convolutions(widths)
        self.fine, self.coarse = nn.Sequential(*layers[:FINE_LAYERS]), nn.Sequential(*layers[FINE_LAYERS:])
        flat = widths[-1] * (crop.width // 16) * (crop.height // 16)
        self.hidden, self.norm = nn.Linear(flat, HIDDEN, bias=False), nn.BatchNorm1d(HIDDEN)
        self.answers = nn.Linear(HIDDEN, embedding.LIKENESS.start)
        # A likeness keeps each cell apart, as a print does, so it has no room to learn the decks by heart.
        self.fine_cells = nn.Conv2d(widths[-2], embedding.FINE_CHANNELS, 1)
        self.coarse_cells = nn.Conv2d(widths[-1], embedding.COARSE_CHANNELS, 1)

    def forward(self, images: Tensor) -> Tensor:
        coarse = self.coarse(fine := self.fine(images))
        answers = self.answers(self.norm(self.hidden(coarse.flatten(1))).relu())
        return torch.cat([answers, self.fine_cells(fine).flatten(1), self.coarse_cells(coarse).flatten(1)], 1)

    @torch.no_grad()
    def begin(self, images: Tensor) -> None:
        """Take the parent's convolutions, and those of its hidden units that matter most for corners and cover."""
        inherit(self, self.parent, images)
        values = shipped_values(self.parent)
        rows = np.r_[labels.SYMBOLS.index(labels.NO_CARD), labels.FLAG_LOGITS, labels.CORNER_SHIFTS][np.r_[:3, 4:12]]
        weight, bias = values["layers.11.weight"][rows], values["layers.11.bias"][rows]
        weight[0], bias[0] = -weight[0], -bias[0]
        units = (functional.normalize(weight).norm(dim=0) * values["layers.9.weight"].abs()).topk(HIDDEN).indices
        self.answers.load_state_dict({"weight": weight[:, units], "bias": bias})
        self.hidden.weight.copy_(next(value for name, value in values.items() if "MatMul" in name).T[units])
        for name in ("weight", "bias", "running_mean", "running_var"):
            getattr(self.norm, name).copy_(values[f"layers.9.{name}"][units])

    def draw(self, rng: Random, props: Props) -> Batch:
        assert isinstance(props, DeckProps)
        samples, answers = [], []
        for _ in range(DECKS):
            props.deal(rng)
            inverted, names = rng.random() < 0.5, [labels.index_of(name) for name in props.names]
            lessons = [crops.lesson_sample(rng, props, name, self.cutting, inverted) for name in props.names]
            others = [crops.lying(self.sample(rng, props), lessons[0].inverted) for _ in range(CROPS)]
            samples += lessons + others
            answers += [-1 if one.card == labels.NO_CARD else names.index(labels.index_of(one.card)) for one in others]
        return {
            "img": torch.from_numpy(np.stack([network_input(one.image, embedding.BALANCE) for one in samples])),
            "lesson": torch.tensor(answers),
            "card": torch.tensor([one.card != labels.NO_CARD for one in samples]),
            "shifts": torch.from_numpy(np.stack([one.shifts.ravel() for one in samples]) / labels.SHIFT_UNIT),
            "flags": torch.tensor(
                [(one.cover.under_card > 0.1, one.cover.under_hand > 0.03) for one in samples]
            ).float(),
        }

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        said, card, shown = self(batch["img"]), batch["card"], batch["lesson"] >= 0
        likenesses = functional.normalize(said[:, embedding.LIKENESS]).view(DECKS, LESSONS + CROPS, -1)
        products = (likenesses[:, LESSONS:] @ likenesses[:, :LESSONS].mT).flatten(0, 1)[shown]
        logits, right = SHARPNESS * (products - UNTAUGHT), batch["lesson"][shown]
        own = functional.one_hot(right, LESSONS).bool()
        rivals = logits.masked_fill(own, -100).logsumexp(1)
        either = functional.binary_cross_entropy_with_logits
        return {
            "which": functional.cross_entropy(logits, right),
            "taught": 0.15 * (functional.softplus(-logits[own]) + functional.softplus(rivals)).mean(),
            "card": either(said[:, embedding.PRESENCE], card.float()),
            "shifts": 3
            * functional.smooth_l1_loss(said[card, embedding.CORNER_SHIFTS], batch["shifts"][card], beta=0.1),
            "flags": either(said[card, embedding.FLAG_LOGITS], batch["flags"][card]),
        }
