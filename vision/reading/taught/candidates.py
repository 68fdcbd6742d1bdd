"""A deck's lessons as one part of a card is matched against them. Each lesson is two candidates, one each way up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import CARD, INDEX, Array, Image, Quad
from ..network import Network
from .lens import Lens
from .lesson import Lesson, place_of
from .likeness import Likener
from .overlay import CORNER, FACE, Overlay, Patch


@dataclass(frozen=True, eq=False)
class Part:
    quad: Quad
    patch: Patch


WHOLE, ONE_CORNER = Part(CARD, FACE), Part(INDEX, CORNER)


class Candidates:
    def __init__(self, part: Part, likener: Likener, lessons: Sequence[Lesson]) -> None:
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

    def _source(self, candidate: int) -> tuple[Image, Quad]:
        number, inverted = divmod(candidate, 2)
        return self._lessons[number].picture, place_of(self.part.patch.part, bool(inverted))

    def overlay(self, candidate: int) -> Overlay:
        if candidate not in self._overlays:
            self._overlays[candidate] = Overlay(self.part.patch, self.part.patch.lesson.cut(*self._source(candidate)))
        return self._overlays[candidate]

    def verdict(self, candidate: int, crop: Image) -> tuple[float, Quad]:
        """Return the judge's logit for the crop's showing this candidate, and where in the crop its patch then lies."""
        planes, where = self.overlay(candidate).over(crop)
        ((support, objections),) = self._judge.run(planes)
        return float(support.mean() - np.logaddexp(objections, 0).sum()), where

    def under(self, lens: Lens, candidate: int, where: Quad) -> Array:
        return lens.laid(*self._source(candidate), where)
