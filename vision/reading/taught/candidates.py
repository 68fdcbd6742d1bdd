"""A deck's lessons, prepared for matching one part of a card: either the whole face, or one corner.

A card may lie either way up, so each lesson gives two candidates. A candidate is just a number: twice its lesson's
number, plus one if it is upside down. Arrays of similarities and scores are indexed by it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import CARD, INDEX, Array, Image, Quad, mapping, project
from ..network import Network
from .difference_maps import AlignedLesson, CloseUp
from .embedding import Embedder
from .lesson import Lesson, place_of
from .overlay import CORNER, FACE, Patch, Template


@dataclass(frozen=True)
class ScoreWeights:
    """How much each kind of evidence adds to a candidate's score, which is a logit. Fitted on drawn decks."""

    embedding: float  # for each unit of the embedding score
    judge: float  # for each unit of the judge's logit
    close_up: float  # subtracted, for each unit of advantage that a rival has in the close comparison


@dataclass(frozen=True, eq=False)
class CardPart:
    """A part of a card that a reader is asked about."""

    quad: Quad  # on the card, in millimetres
    patch: Patch  # what is compared with the lessons, which for a corner is a little more than the part
    weights: ScoreWeights

    def quad_from_patch(self, patch_quad: Quad) -> Quad:
        """Return where the part lies in a picture, given where its patch does."""
        return project(mapping(self.patch.part, patch_quad), self.quad)


WHOLE_CARD = CardPart(CARD, FACE, ScoreWeights(embedding=0.3, judge=1.8, close_up=3.0))
ONE_CORNER = CardPart(INDEX, CORNER, ScoreWeights(embedding=0.85, judge=1.1, close_up=9.5))


class PatchCrop:
    """The straightened patch, with its margin, of a part of a card that lies at `quad` in an image."""

    def __init__(self, part: CardPart, image: Image, quad: Quad) -> None:
        patch_quad = project(mapping(part.quad, quad), part.patch.part)
        self.image = image
        self.pixels = part.patch.crop.cut(image, patch_quad)
        self._to_image = mapping(part.patch.crop.quad, patch_quad)

    def to_image(self, quad_in_crop: Quad) -> Quad:
        return project(self._to_image, quad_in_crop)


def is_upside_down(candidate: int) -> bool:
    return candidate % 2 == 1


def other_way_up(candidate: int) -> int:
    return candidate ^ 1


class Candidates:
    def __init__(self, part: CardPart, embedder: Embedder, lessons: Sequence[Lesson]) -> None:
        self.part = part
        self.embedder = embedder
        self.faces = [lesson.face for lesson in lessons for _ in range(2)]  # of each candidate
        self._lessons = lessons
        self._templates: dict[int, Template] = {}

    @cached_property
    def _judge_network(self) -> Network:
        return Network("judge")

    @cached_property
    def embeddings(self) -> Array:
        """A row for each candidate. There must be at least one lesson."""
        whole = self.part is WHOLE_CARD
        rows = [lesson.face_embeddings if whole else lesson.index_embeddings for lesson in self._lessons]
        return np.concatenate(rows, dtype=np.float32)

    def similarities(self, embedding: Array) -> Array:
        """Return the cosine similarity of each candidate to this embedding."""
        return np.asarray(self.embeddings @ embedding)

    def template(self, candidate: int) -> Template:
        if candidate not in self._templates:  # keeping them saves a tenth of the CPU time of watching or scanning
            picture, quad = self._picture_and_patch(candidate)
            self._templates[candidate] = Template(self.part.patch, self.part.patch.lesson.cut(picture, quad))
        return self._templates[candidate]

    def locate(self, candidate: int, crop: PatchCrop) -> Quad:
        """Align a candidate with the crop, and return where in the image its patch then lies."""
        return crop.to_image(self.template(candidate).locate(crop.pixels))

    def judge(self, candidate: int, crop: PatchCrop) -> tuple[float, Quad]:
        """Align a candidate with the crop. Return the judge's logit that they are one face, and what `locate` does."""
        judge_input, quad_in_crop = self.template(candidate).compare(crop.pixels)
        ((support, objections),) = self._judge_network.run(judge_input)
        # Support is averaged and objections are summed, so that one spot that differs can sink a match.
        logit = float(support.mean() - np.logaddexp(objections, 0).sum())
        return logit, crop.to_image(quad_in_crop)

    def align_closely(self, candidate: int, close_up: CloseUp, patch_quad: Quad) -> AlignedLesson:
        """Lay a candidate on a close-up, given where in the image its patch lies."""
        return close_up.align(*self._picture_and_patch(candidate), patch_quad)

    def _picture_and_patch(self, candidate: int) -> tuple[Image, Quad]:
        lesson = self._lessons[candidate // 2]
        return lesson.decode_picture(), place_of(self.part.patch.part, inverted=is_upside_down(candidate))
