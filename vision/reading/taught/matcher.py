"""Reads a card, or a corner, by its lessons. Each step is dearer than the last, and is given fewer of them.

The likeness orders all the lessons, the judge sees the nearest few laid over the card, and the lens settles a near tie.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import combinations, takewhile

import cv2
import numpy as np

from ...geometry import CARD, INDICES, Array, Image, Quad, mapping, project
from ..labels import index_of
from ..reader import Reading, is_straight
from .candidates import WHOLE, Candidates
from .lens import Lens, contest
from .lesson import BACK
from .likeness import Impression
from .strangers import Strangers

LEAST_PRESENCE = 0.02  # below this the network is certain that there is no card
MOST_JUDGED = 6
# Which lesson is it? In logits, fitted on drawn decks: for a unit of likeness, of the verdict, and of a contest lost.
LIKENESS, CORNER_LIKENESS, VERDICT, CONTEST, MOST_CONTEST = 35.0, 35.0, 0.5, 10.0, 4.5
OUT_OF_REACH = 4.2  # a lesson that is further behind is not looked at more closely
# Is it any of them? The verdict says so, with the help of a likeness that is above or below the usual.
USUAL_LIKENESS, UNUSUAL = 0.8, 20.0
LEAST_LIKENESS, LEAST_FIT = 0.62, 0.05
PLAIN_LIKENESS, PLAIN_CHANCE = 0.86, 0.99  # a lesson that is so alike, and has no rival, needs no judge
HOPELESS_LIKENESS = 0.4  # no straighter cut would make a match of it
PLAIN_VERDICT = 3.0


@dataclass(frozen=True)
class Match:
    candidate: int
    likeness: float
    verdict: float
    logit: float
    where: Quad  # its patch lies in the image

    @property
    def fit(self) -> float:
        """The chance that the card is this face or one very like it."""
        return float(np.exp(-np.logaddexp(0, -self.verdict - UNUSUAL * (self.likeness - USUAL_LIKENESS))))


class Matcher:
    """A `Reader`. One of whole cards is given the `corners` too."""

    def __init__(
        self, own: Candidates, names: tuple[str, ...], untaught: Collection[str], corners: Candidates | None = None
    ) -> None:
        self._own, self._corners, self._names, self._strangers = own, corners, names, Strangers(untaught, own)
        called = (face if own.part is WHOLE else index_of(face) for face in own.faces)
        self._places = np.array([-1 if name == BACK else names.index(name) for name in called], int)
        self._in_play = self._places >= 0

    def play_with(self, faces: Collection[str] | None) -> None:
        self._in_play = np.array([face != BACK and (faces is None or face in faces) for face in self._own.faces], bool)

    def glance(self, image: Image, quad: Quad) -> Reading:
        return self._settled(image, self._own.likener(image, quad))

    def skim(self, image: Image, quad: Quad) -> Reading:
        seen = self._own.likener(image, quad)
        hopeful = seen.presence >= LEAST_PRESENCE and self._own.faces and not is_straight(quad, seen.quad)
        if hopeful and (self._own.likenesses @ seen.likeness).max() > HOPELESS_LIKENESS:
            return self.read(image, seen.quad, both_ways=True)
        return self._settled(image, seen)

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        for _ in range(3):
            seen = self._own.likener(image, quad)
            if is_straight(quad, seen.quad) or seen.presence < LEAST_PRESENCE:
                break
            quad = seen.quad
        return self._settled(image, seen)

    def _hunches(self, image: Image, quad: Quad, alike: Array) -> Array:
        """Where several faces are about as alike as each other, their corners are asked as well."""
        hunches = LIKENESS * alike
        near = np.unique(self._places[hunches > hunches.max() - OUT_OF_REACH])
        if self._corners and len(near) > 1:
            cuts = (project(mapping(CARD, quad), corner) for corner in INDICES)
            upper, lower = (self._corners.likenesses @ self._corners.likener(image, cut).likeness for cut in cuts)
            hunches += CORNER_LIKENESS * (upper + lower.reshape(-1, 2)[:, ::-1].ravel()) / 2
        return hunches

    def _judged(self, image: Image, quad: Quad, alike: Array, near: dict[int, float]) -> list[Match]:
        """Return the best match with each face of these candidates, best first."""
        patch = self._own.part.patch
        cut = project(mapping(self._own.part.quad, quad), patch.part)
        crop, to_image = patch.crop.cut(image, cut), mapping(patch.crop.quad, cut)
        matches: dict[str, Match] = {}
        judged = 0
        for candidate, hunch in near.items():
            old = matches.get(face := self._own.faces[candidate])
            if judged < MOST_JUDGED and (not old or old.verdict < PLAIN_VERDICT):
                (verdict, where), judged = self._own.verdict(candidate, crop), judged + 1
                match = Match(candidate, alike[candidate], verdict, hunch + VERDICT * verdict, project(to_image, where))
                matches[face] = old if old and old.logit > match.logit else match
        return sorted(matches.values(), key=lambda match: -match.logit)

    def _closely(self, image: Image, matches: list[Match]) -> tuple[list[Match], float]:
        """Return the matches in their final order, and how far the first can be trusted to be no stranger."""
        near = [match for match in matches if match.logit > matches[0].logit - OUT_OF_REACH]
        if len(near) == 1 and not self._strangers.may_pass_for(self._own.faces[near[0].candidate]):
            return matches, 1
        lens, lost = Lens(self._own.part.patch, image, near[0].where), np.zeros(len(matches))
        laid = [self._own.under(lens, match.candidate, match.where) for match in near]
        misfits = [lens.misfit(one) for one in laid]
        for one, other in combinations(range(len(near)), 2):
            lead = contest(laid[one], laid[other], (misfits[one], misfits[other]))
            lost[one], lost[other] = max(lost[one], -lead), max(lost[other], lead)
        costs = np.minimum(CONTEST * lost, MOST_CONTEST)
        final = [replace(match, logit=match.logit - cost) for match, cost in zip(matches, costs, strict=True)]
        first = max(range(len(near)), key=lambda place: final[place].logit)
        face = self._own.faces[near[first].candidate]
        wary = self._strangers.may_pass_for(face)
        worth = self._strangers.worth(face, near[first].likeness, misfits[first]) if wary else 1
        return [final.pop(first), *final], worth

    def _chances(self, image: Image, quad: Quad, alike: Array) -> tuple[dict[int, float], Quad]:
        """Return the chance of each candidate that has any, the likeliest first, and where that one lies."""
        hunches = self._hunches(image, quad, alike)
        order = np.argsort(-hunches).tolist()
        near = {one: hunches[one] for one in takewhile(lambda one: hunches[one] > hunches.max() - OUT_OF_REACH, order)}
        face, *rivals = {self._own.faces[one] for one in near}
        if not rivals and alike[order[0]] >= PLAIN_LIKENESS and not self._strangers.may_pass_for(face):
            return {order[0]: PLAIN_CHANCE}, quad
        if (matches := self._judged(image, quad, alike, near))[0].fit < LEAST_FIT:
            return {}, quad
        (best, *others), worth = self._closely(image, matches)
        total, trust = np.logaddexp.reduce([match.logit for match in (best, *others)]), min(best.fit, worth)
        chances = {match.candidate: float(np.exp(match.logit - total)) * trust for match in (best, *others)}
        placed = self._own.part is WHOLE and best.fit > 0.5 and cv2.isContourConvex(best.where)
        return chances, best.where if placed else quad

    def _settled(self, image: Image, seen: Impression) -> Reading:
        odds, quad, chances = np.zeros(len(self._names)), seen.quad, dict[int, float]()
        if seen.presence >= LEAST_PRESENCE and self._own.faces:
            alike = self._own.likenesses @ seen.likeness
            # So little changes nothing but the order of the runners-up, which are offered when a card is corrected.
            np.maximum.at(odds, self._places[self._in_play], 1e-7 * (1 + alike[self._in_play]))
            if alike.max() >= LEAST_LIKENESS:
                chances, quad = self._chances(image, quad, alike)
        for candidate, chance in chances.items():
            odds[self._places[candidate]] += chance * self._in_play[candidate]
        inverted = next(iter(chances), 0) % 2 if self._own.part is WHOLE else 0
        face_down = bool(sum(chances.values()) - odds.sum() > 0.5)
        return Reading(quad, odds, seen.under_card, seen.under_hand, inverted, names=self._names, face_down=face_down)
