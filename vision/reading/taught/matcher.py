"""Reads a card, or a corner, by its lessons: the likeness picks a few, and the judge looks at each laid over it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from ...geometry import CARD, INDEX, Array, Image, Quad, mapping, project
from ..labels import index_of
from ..network import Network
from ..reader import BEYOND_DOUBT, Reading, is_straight
from .lesson import BACK, Lesson, place_of
from .likeness import Impression, Likener
from .overlay import CORNER, FACE, Overlay, Patch

LEAST_PRESENCE = 0.02  # below this the network is certain that there is no card
MOST_JUDGED = 6
# All in logits.
LIKENESS_COUNTS = 20.0  # for a whole unit of likeness, beside the judge's verdict
USUAL_LIKENESS = 0.8  # a lesson that is more alike gains by it, and one that is less loses
HIGHEST_VERDICT = 7.0  # the judge seldom says more
OUT_OF_REACH = 4.0  # a lesson that would stay so far behind, even with that verdict, is not judged
UNTAUGHT = 0.0  # what a lesson must beat to be likelier than a card that was never taught


@dataclass(frozen=True)
class Part:
    """What of a card is read."""

    quad: Quad
    patch: Patch


WHOLE, ONE_CORNER = Part(CARD, FACE), Part(INDEX, CORNER)


class Match(NamedTuple):
    logit: float
    candidate: int
    where: Quad  # its patch lies in the crop


class Matcher:
    """A `Reader`. Each lesson is two candidates, one for each way up."""

    def __init__(
        self, part: Part, likener: Likener, judge: Network, lessons: Sequence[Lesson], names: tuple[str, ...]
    ) -> None:
        self._part, self._likener, self._judge, self._lessons, self._names = part, likener, judge, lessons, names
        self._faces = [lesson.face for lesson in lessons for _ in range(2)]
        called = (face if part is WHOLE else index_of(face) for face in self._faces)
        self._places = np.array([-1 if name == BACK else names.index(name) for name in called], int)
        self._in_play = self._places >= 0
        self._likenesses: Array | None = None
        self._overlays: dict[int, Overlay] = {}

    def play_with(self, faces: Collection[str] | None) -> None:
        self._in_play = np.array([face != BACK and (faces is None or face in faces) for face in self._faces], bool)

    def glance(self, image: Image, quad: Quad) -> Reading:
        return self._settled(image, self._likener(image, quad))

    def skim(self, image: Image, quad: Quad) -> Reading:
        seen = self._likener(image, quad)
        reading = self._settled(image, seen)
        if reading.confidence >= BEYOND_DOUBT or reading.face_down or is_straight(quad, seen.quad):
            return reading
        return self.read(image, seen.quad, both_ways=True) if seen.presence >= LEAST_PRESENCE else reading

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        for _ in range(3):
            seen = self._likener(image, quad)
            if is_straight(quad, seen.quad) or seen.presence < LEAST_PRESENCE:
                break
            quad = seen.quad
        return self._settled(image, seen)

    def _alike(self, likeness: Array) -> Array:
        if self._likenesses is None:
            columns = np.s_[: len(likeness)] if self._part is WHOLE else np.s_[-len(likeness) :]
            self._likenesses = np.concatenate([one.likenesses[:, columns] for one in self._lessons], dtype=np.float32)
        return np.asarray(self._likenesses @ likeness)

    def _verdict(self, candidate: int, crop: Image) -> tuple[float, Quad]:
        if candidate not in self._overlays:
            patch, (number, inverted) = self._part.patch, divmod(candidate, 2)
            picture = patch.lesson.cut(self._lessons[number].picture, place_of(patch.part, bool(inverted)))
            self._overlays[candidate] = Overlay(patch, picture)
        planes, where = self._overlays[candidate].over(crop)
        ((support, objections),) = self._judge.run(planes)
        return float(support.mean() - np.logaddexp(objections, 0).sum()), where

    def _judged(self, crop: Image, hunches: Array) -> list[Match]:
        """Return the best match with each face that comes into question, best first."""
        matches: dict[str, Match] = {}
        best, judged = UNTAUGHT, 0
        for candidate in np.argsort(-hunches).tolist():
            face, at_most = self._faces[candidate], hunches[candidate] + HIGHEST_VERDICT
            if at_most < best - OUT_OF_REACH or judged == MOST_JUDGED:
                break
            if face in matches and matches[face].logit >= max(best, UNTAUGHT + OUT_OF_REACH):
                continue
            verdict, where = self._verdict(candidate, crop)
            match, judged = Match(verdict + float(hunches[candidate]), candidate, where), judged + 1
            if face not in matches or match.logit > matches[face].logit:
                matches[face], best = match, max(best, match.logit)
        return sorted(matches.values(), key=lambda match: -match.logit)

    def _settled(self, image: Image, seen: Impression) -> Reading:
        odds, patch = np.zeros(len(self._names)), self._part.patch
        reading = Reading(seen.quad, odds, seen.under_card, seen.under_hand, names=self._names)
        if seen.presence < LEAST_PRESENCE or not self._lessons:
            return reading
        alike, cut = self._alike(seen.likeness), project(mapping(self._part.quad, seen.quad), patch.part)
        # So little changes nothing but the order of the runners-up, which are offered when a card is corrected.
        np.maximum.at(odds, self._places[self._in_play], 1e-7 * (1 + alike[self._in_play]))
        if not (matches := self._judged(patch.crop.cut(image, cut), LIKENESS_COUNTS * (alike - USUAL_LIKENESS))):
            return reading
        logits, candidates = np.array([match.logit for match in matches]), [match.candidate for match in matches]
        chances, shown = np.exp(logits - np.logaddexp.reduce([*logits, UNTAUGHT])), self._in_play[candidates]
        np.add.at(odds, self._places[candidates][shown], chances[shown])
        if matches[0].logit < UNTAUGHT:
            return reading
        in_crop = project(mapping(patch.part, matches[0].where), self._part.quad)
        quad = project(mapping(patch.crop.quad, cut), in_crop)
        return replace(
            reading,
            quad=quad if self._part is WHOLE and cv2.isContourConvex(quad) else seen.quad,
            inverted=matches[0].candidate % 2 if self._part is WHOLE else 0,
            face_down=bool(chances[~shown].sum() > 0.5),
        )
