"""Reads a card, or a corner, by its lessons. Each step is dearer than the last, and is given fewer of them.

The likeness orders all the lessons, the judge sees the nearest few laid over the card, and the lens settles a near tie.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from ...geometry import CARD, INDICES, Array, Image, Quad, mapping, project
from ..labels import index_of
from ..reader import Reading, is_straight
from .candidates import WHOLE, Candidates, Cut, other_way_up
from .lens import Laid, Lens
from .lesson import BACK
from .likeness import Impression
from .strangers import Strangers

LEAST_PRESENCE = 0.02  # below this the network is certain that there is no card
MOST_JUDGED = 6
HUNCH = 35.0  # in logits, for a unit of likeness: of the face, and of its corners
OUT_OF_REACH = 4.2  # in logits: a lesson that is further behind is not looked at more closely
OTHER_WAY_REACH = 9.0  # the same for a lesson's other way up, in which a bent one may look far less alike
# Is it any of them? The verdict says so, with the help of a likeness that is above or below the usual.
USUAL_LIKENESS, UNUSUAL = 0.8, 20.0
LEAST_LIKENESS, LEAST_FIT = 0.62, 0.05
PLAIN_LIKENESS, PLAIN_CHANCE = 0.86, 0.99  # a lesson that is so alike, and has no rival, needs no judge
HOPELESS_LIKENESS = 0.4  # no straighter cut would make a match of it
PLAIN_VERDICT = 3.0  # the judge is not asked about that face again
GOOD_FIT, LEAST_VERDICT = 0.98, -2.0  # a match that fits less may have been cut badly, unless it is judged worse still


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


def _near(hunches: Array) -> list[int]:
    """Return the candidates that are within reach, best first."""
    return sorted(np.flatnonzero(hunches > hunches.max() - OUT_OF_REACH).tolist(), key=lambda one: -hunches[one])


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
        if seen.presence >= LEAST_PRESENCE and self._own.faces and not is_straight(quad, seen.quad):
            alike = self._own.likenesses @ seen.likeness
            if alike.max() > HOPELESS_LIKENESS and not self._is_plain(alike, HUNCH * alike):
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
        hunches = HUNCH * alike
        if self._corners and len({self._places[one] for one in _near(hunches)}) > 1:
            cuts = (project(mapping(CARD, quad), corner) for corner in INDICES)
            upper, lower = (self._corners.likenesses @ self._corners.likener(image, cut).likeness for cut in cuts)
            hunches += HUNCH * (upper + lower.reshape(-1, 2)[:, ::-1].ravel()) / 2
        return hunches

    def _is_plain(self, alike: Array, hunches: Array) -> bool:
        face, *rivals = {self._own.faces[one] for one in _near(hunches)}
        return not rivals and alike[hunches.argmax()] >= PLAIN_LIKENESS and not self._strangers.may_pass_for(face)

    def _judged(self, cut: Cut, alike: Array, hunches: Array) -> list[Match]:
        """Return the best match with each face that is near, best first."""
        matches: dict[str, Match] = {}
        weights, judged = self._own.part.weights, 0
        for candidate in _near(hunches):
            old = matches.get(face := self._own.faces[candidate])
            if judged < MOST_JUDGED and (not old or old.verdict < PLAIN_VERDICT):
                (verdict, where), judged = self._own.verdict(candidate, cut), judged + 1
                logit = weights.hunch * hunches[candidate] + weights.verdict * verdict
                if not old or logit > old.logit:
                    matches[face] = Match(candidate, alike[candidate], verdict, logit, where)
        return sorted(matches.values(), key=lambda match: -match.logit)

    def _laid(self, lens: Lens, cut: Cut, match: Match, hunches: Array) -> tuple[Match, Laid]:
        """Lay a lesson the way up that fits better, or what its two ends differ in would count against it."""
        laid, other = self._own.under(lens, match.candidate, match.where), other_way_up(match.candidate)
        if hunches[other] > hunches.max() - OTHER_WAY_REACH:
            turned = self._own.under(lens, other, where := self._own.place(other, cut))
            if turned.lead_over(laid) > 0:
                return replace(match, candidate=other, where=where), turned
        return match, laid

    def _closely(self, cut: Cut, matches: list[Match], hunches: Array) -> tuple[list[Match], float]:
        """Return the matches in their final order, and how far the first can be trusted to be no stranger."""
        near = [match for match in matches if match.logit > matches[0].logit - OUT_OF_REACH]
        if len(near) == 1 and not self._strangers.may_pass_for(self._own.faces[near[0].candidate]):
            return matches, 1
        lens, lost = Lens(self._own.part.patch, cut.image, near[0].where), np.zeros(len(near))
        righted, laid = zip(*(self._laid(lens, cut, match, hunches) for match in near), strict=True)
        for one, other in combinations(range(len(near)), 2):
            lead = laid[one].lead_over(laid[other])
            lost[one], lost[other] = max(lost[one], -lead), max(lost[other], lead)
        costs = self._own.part.weights.contest * lost
        final = [replace(match, logit=match.logit - cost) for match, cost in zip(righted, costs, strict=True)]
        first = max(range(len(near)), key=lambda place: final[place].logit)
        face = self._own.faces[near[first].candidate]
        wary = self._strangers.may_pass_for(face)
        worth = self._strangers.worth(face, near[first].likeness, laid[first]) if wary else 1
        return [final.pop(first), *final, *matches[len(near) :]], worth

    def _chances(self, image: Image, quad: Quad, alike: Array, recut: bool = False) -> tuple[dict[int, float], Quad]:
        """Return the chance of each candidate that has any, the likeliest first, and where that one lies."""
        if self._is_plain(alike, hunches := self._hunches(image, quad, alike)):
            return {int(hunches.argmax()): PLAIN_CHANCE}, quad
        best, *_ = matches = self._judged(cut := Cut(self._own.part, image, quad), alike, hunches)
        better = self._own.part.about(best.where)
        if not recut and best.fit < GOOD_FIT and best.verdict > LEAST_VERDICT and not is_straight(quad, better):
            return self._chances(image, better, self._own.likenesses @ self._own.likener(image, better).likeness, True)
        if best.fit < LEAST_FIT:
            return {}, quad
        (best, *others), worth = self._closely(cut, matches, hunches)
        total, trust = np.logaddexp.reduce([match.logit for match in (best, *others)]), min(best.fit, worth)
        chances = {match.candidate: float(np.exp(match.logit - total)) * trust for match in (best, *others)}
        placed = best.fit > 0.5 and cv2.isContourConvex(best.where)
        return chances, self._own.part.about(best.where) if placed else quad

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
