"""A deck's lessons as one part of a card is matched against them. Each lesson is two candidates, one each way up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import CARD, INDEX, Array, Image, Quad, mapping, project
from ..network import Network
from .embedding import Embedder
from .lens import AlignedLesson, Lens
from .lesson import Lesson, place_of
from .overlay import CORNER, FACE, Overlay, Patch, Underlay

DOUBLE = 0.93  # a likeness between two lessons


@dataclass(frozen=True)
class Weights:
    """Which lesson is it? In logits, fitted on drawn decks: for a unit of hunch, of verdict, and of a contest lost."""

    hunch: float
    verdict: float
    contest: float


@dataclass(frozen=True, eq=False)
class CardPart:
    """What of a card is read: where that is in millimetres, what is compared of it, and how the evidence counts."""

    quad: Quad
    patch: Patch
    weights: Weights

    def about(self, patch: Quad) -> Quad:
        """Return where the part lies, given where its patch does."""
        return project(mapping(self.patch.part, patch), self.quad)


WHOLE, ONE_CORNER = CardPart(CARD, FACE, Weights(0.3, 1.8, 3.0)), CardPart(INDEX, CORNER, Weights(0.85, 1.1, 9.5))


class Cut:
    """The patch of a part that lies at `quad` in an image, with its margin."""

    def __init__(self, part: CardPart, image: Image, quad: Quad) -> None:
        patch = project(mapping(part.quad, quad), part.patch.part)
        self.image, self.crop = image, Underlay(part.patch, part.patch.crop.cut(image, patch))
        self._to_image = mapping(part.patch.crop.quad, patch)

    def in_image(self, quad: Quad) -> Quad:
        return project(self._to_image, quad)


def other_way_up(candidate: int) -> int:
    return candidate ^ 1


class Candidates:
    def __init__(self, part: CardPart, likener: Embedder, lessons: Sequence[Lesson]) -> None:
        self.part, self.likener, self._lessons = part, likener, lessons
        self.faces = [lesson.face for lesson in lessons for _ in range(2)]
        self._overlays: dict[int, Overlay] = {}

    @cached_property
    def _judge(self) -> Network:
        return Network("judge")

    @cached_property
    def likenesses(self) -> Array:
        rows = [lesson.face_likenesses if self.part is WHOLE else lesson.corner_likenesses for lesson in self._lessons]
        return np.concatenate(rows, dtype=np.float32)

    def double_of(self, candidate: int) -> int | None:
        """Return the candidate of another face that is hardly to be told from this one, if there is any."""
        alike = self.likenesses @ self.likenesses[candidate] * [face != self.faces[candidate] for face in self.faces]
        return int(alike.argmax()) if alike.max() >= DOUBLE else None

    def _source(self, candidate: int) -> tuple[Image, Quad]:
        number, inverted = divmod(candidate, 2)
        return self._lessons[number].picture, place_of(self.part.patch.part, bool(inverted))

    def overlay(self, candidate: int) -> Overlay:
        if candidate not in self._overlays:
            self._overlays[candidate] = Overlay(self.part.patch, self.part.patch.lesson.cut(*self._source(candidate)))
        return self._overlays[candidate]

    def verdict(self, candidate: int, cut: Cut) -> tuple[float, Quad]:
        """Return the judge's logit for the cut's showing this candidate, and where in the image its patch then lies."""
        planes, where = self.overlay(candidate).over(cut.crop)
        ((support, objections),) = self._judge.run(planes)
        return float(support.mean() - np.logaddexp(objections, 0).sum()), cut.in_image(where)

    def place(self, candidate: int, cut: Cut) -> Quad:
        """Return where in the image the candidate's patch lies, without asking the judge."""
        return cut.in_image(self.overlay(candidate).place_in(cut.crop))

    def under(self, lens: Lens, candidate: int, where: Quad) -> AlignedLesson:
        return lens.laid(*self._source(candidate), where)
