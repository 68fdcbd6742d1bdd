"""Trains the embedders, which turn a crop of any deck's card into a vector that is compared with the lessons' vectors.

An embedder starts from its shipped weights, which began as a standard reader's. Each batch makes up new decks, with one
lesson for each face and some rough crops, and the embedder learns to put each crop nearest to its own lesson.
`vision.reading.taught.embedding` gives the layout of its output.
"""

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

from .inherit import find_hidden_matrix, inherit_convolutions, load_weights
from .loop import SHIPPED, Batch, TrainableModel
from .reader import corner_shifts, cover_flags, feature_count, reader_convolutions

DECKS_PER_BATCH = 2
LESSONS_PER_DECK = SUITS * SYMBOLS
CROPS_PER_DECK = 36
NO_LESSON = -1  # the label of a crop that shows no card

FINE_LAYERS = 5  # after so many layers, a cell of the feature map is 8 pixels wide
HIDDEN_UNITS = 112
MATCH_SIMILARITY = 0.7  # a crop should be more similar than this to its own lesson, and less similar to all others
LOGITS_PER_SIMILARITY = 24.0


class EmbedderModel(TrainableModel):
    batch_size = DECKS_PER_BATCH * (LESSONS_PER_DECK + CROPS_PER_DECK)
    props_class = DeckProps
    rate_factor = 0.5

    def __init__(
        self,
        name: str,
        cutting: crops.Cutting,
        draw_sample: Callable[[Random, Props], crops.Sample],
        widths: tuple[int, ...],
    ) -> None:
        super().__init__()
        self._shipped = SHIPPED / f"{name}.onnx"
        self._cutting = cutting
        self._draw_sample = draw_sample
        self.example_shape = (1, 3, cutting.crop.height, cutting.crop.width)

        layers = reader_convolutions(widths)
        self.fine = nn.Sequential(*layers[:FINE_LAYERS])
        self.coarse = nn.Sequential(*layers[FINE_LAYERS:])
        self.hidden = nn.Linear(feature_count(cutting.crop, widths), HIDDEN_UNITS, bias=False)
        self.norm = nn.BatchNorm1d(HIDDEN_UNITS)
        self.answers = nn.Linear(HIDDEN_UNITS, embedding.EMBEDDING.start)
        # The embedding is a grid of local features. No layer mixes its cells, so it cannot learn the decks by heart.
        self.fine_cells = nn.Conv2d(widths[-2], embedding.FINE_CHANNELS, 1)
        self.coarse_cells = nn.Conv2d(widths[-1], embedding.COARSE_CHANNELS, 1)

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images)
        coarse = self.coarse(fine)
        answers = self.answers(self.norm(self.hidden(coarse.flatten(1))).relu())
        return torch.cat([answers, self.fine_cells(fine).flatten(1), self.coarse_cells(coarse).flatten(1)], 1)

    def initialize_weights(self, images: Tensor) -> None:
        weights = load_weights(self._shipped)
        self.load_state_dict(weights, strict=False)  # this loads the output layers, and the batch norm before them
        self.state_dict()["hidden.weight"].copy_(find_hidden_matrix(weights))
        inherit_convolutions(self, self._shipped, images)

    def _draw_deck(self, rng: Random, props: DeckProps) -> tuple[list[crops.Sample], list[int]]:
        """Make up a deck. Return its lessons followed by its crops, and the number of each crop's lesson."""
        props.deal(rng, for_corners=self._cutting is crops.CORNER)
        inverted = rng.random() < 0.5
        lessons = [crops.lesson_sample(rng, props, name, self._cutting, inverted) for name in props.names]
        queries = [
            crops.with_orientation(self._draw_sample(rng, props), lessons[0].inverted) for _ in range(CROPS_PER_DECK)
        ]
        names = [labels.index_of(name) for name in props.names]
        targets = [
            NO_LESSON if query.card == labels.NO_CARD else names.index(labels.index_of(query.card)) for query in queries
        ]
        return lessons + queries, targets

    def draw_batch(self, rng: Random, props: Props) -> Batch:
        assert isinstance(props, DeckProps)
        decks = [self._draw_deck(rng, props) for _ in range(DECKS_PER_BATCH)]
        samples = [sample for deck_samples, _ in decks for sample in deck_samples]
        images = [network_input(sample.image, embedding.WHITE_BALANCE) for sample in samples]
        return {
            "img": torch.from_numpy(np.stack(images)),
            "lesson": torch.tensor([target for _, targets in decks for target in targets]),
            "card": torch.tensor([sample.card != labels.NO_CARD for sample in samples]),
            "shifts": corner_shifts(samples),
            "flags": torch.tensor([cover_flags(sample) for sample in samples]).float(),
        }

    def compute_losses(self, batch: Batch) -> dict[str, Tensor]:
        output = self(batch["img"])
        is_card = batch["card"]
        which, taught = _matching_losses(output[:, embedding.EMBEDDING], batch["lesson"])
        presence = functional.binary_cross_entropy_with_logits(output[:, embedding.PRESENCE], is_card.float())
        shifts = functional.smooth_l1_loss(output[is_card, embedding.CORNER_SHIFTS], batch["shifts"][is_card], beta=0.1)
        flags = functional.binary_cross_entropy_with_logits(
            output[is_card, embedding.FLAG_LOGITS], batch["flags"][is_card]
        )
        return {"which": which, "taught": 0.15 * taught, "card": presence, "shifts": 3 * shifts, "flags": flags}


def _matching_losses(embeddings: Tensor, lesson_numbers: Tensor) -> tuple[Tensor, Tensor]:
    """Return two losses: for ranking a crop's own lesson first, and for being on the right side of `MATCH_SIMILARITY`.

    The second makes the similarity mean something by itself, so that a card with no lesson can be noticed.
    """
    by_deck = functional.normalize(embeddings).view(DECKS_PER_BATCH, LESSONS_PER_DECK + CROPS_PER_DECK, -1)
    queries, lessons = by_deck[:, LESSONS_PER_DECK:], by_deck[:, :LESSONS_PER_DECK]
    has_lesson = lesson_numbers != NO_LESSON
    similarities = (queries @ lessons.mT).flatten(0, 1)[has_lesson]
    logits = LOGITS_PER_SIMILARITY * (similarities - MATCH_SIMILARITY)
    targets = lesson_numbers[has_lesson]

    is_target = functional.one_hot(targets, LESSONS_PER_DECK).bool()
    other_logits = logits.masked_fill(is_target, -100).logsumexp(1)
    ranking = functional.cross_entropy(logits, targets)
    threshold = (functional.softplus(-logits[is_target]) + functional.softplus(other_logits)).mean()
    return ranking, threshold
