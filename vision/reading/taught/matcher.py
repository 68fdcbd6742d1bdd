"""Reads a card, or a corner, by its lessons. Each step is dearer than the last, and is given fewer of them.

The likeness orders all the lessons, and the judge sees the nearest few laid over the card. If several remain, a whole
card's corners are read, and the lens settles what is still a near tie.
"""

from collections.abc import Collection

import cv2
import numpy as np

from ...geometry import Array, Image, Quad, indices_of
from ..labels import index_of
from ..reader import SURE, Reading, is_straight
from .candidates import WHOLE, Candidates, Cut
from .embedding import Impression
from .lens import Allowance, Lens
from .lesson import BACK
from .trial import Match, Trial, leading, near
from .untaught_penalty import UntaughtPenalty

LEAST_PRESENCE = 0.02  # below this the network is certain that there is no card
MOST_CUTS = 3
HUNCH = 35.0  # in logits, for a unit of likeness: of the face, and of its corners
LEAST_LIKENESS, LEAST_FIT = 0.62, 0.05  # below either it is none of the lessons
HOPEFUL_FIT = 0.25  # below this no name will be believed, so which it is deserves no closer look
PLAIN_LIKENESS, PLAIN_CHANCE = 0.86, 0.99  # a lesson that is so alike, and has no rival, needs no judge
HOPELESS_LIKENESSES = (0.4, 0.52, 0.55)  # after one cut, two and three: no straighter one would make a match of it
GOOD_FIT, LEAST_VERDICT = 0.98, -1.0  # a match that fits less may have been cut badly, unless it is judged worse still
UNCOVERED, PLAINLY_COVERED = 0.1, 0.9  # the network's chances of a hand or a card on it, between which it may err
SPOTLESS = Allowance(0.1, 8)  # a fingertip is a worse blemish
RUNNER_UP = 1e-7  # odds that change nothing but the order in which others are offered when a card is corrected


class Matcher:
    """A `Reader`. One of whole cards is given that of `corners`."""

    def __init__(
        self, own: Candidates, names: tuple[str, ...], untaught: Collection[str], corners: "Matcher | None" = None
    ) -> None:
        self._own, self._corners, self._names, self._strangers = own, corners, names, UntaughtPenalty(untaught, own)
        called = (face if own.part is WHOLE else index_of(face) for face in own.faces)
        self._places = np.array([-1 if name == BACK else names.index(name) for name in called], int)
        self._face_up = self._places >= 0

    def read_once(self, image: Image, quad: Quad) -> Reading:
        return self._settled(image, self._own.likener(image, quad))

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        seen = self._own.likener(image, quad)
        for hopeless in HOPELESS_LIKENESSES:
            if seen.presence < LEAST_PRESENCE or not self._own.faces or is_straight(quad, seen.quad):
                break
            alike = self._own.likenesses @ seen.likeness
            plain = max(seen.under_card, seen.under_hand) < UNCOVERED and self._is_plain(alike, HUNCH * alike)
            if plain or alike.max() <= hopeless:
                break
            quad, seen = seen.quad, self._own.likener(image, seen.quad)
        return self._settled(image, seen)

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        """Every lesson is held against it both ways up in any case."""
        for _ in range(MOST_CUTS):
            seen = self._own.likener(image, quad)
            if is_straight(quad, seen.quad) or seen.presence < LEAST_PRESENCE:
                break
            quad = seen.quad
        return self._settled(image, seen)

    def alike(self, image: Image, quad: Quad) -> Array:
        """Return how much each candidate looks like what is in the quad."""
        return np.asarray(self._own.likenesses @ self._own.likener(image, quad).likeness)

    def _hunches(self, image: Image, quad: Quad, alike: Array) -> Array:
        """Where several faces are about as alike as each other, their corners are asked until one stands out."""
        hunches = HUNCH * alike
        for corner, turn in zip(indices_of(quad), (1, -1), strict=True):  # the lower is the upper of the other way up
            if not self._corners or len({self._places[one] for one in near(hunches)}) == 1:
                break
            hunches += HUNCH / 2 * self._corners.alike(image, corner).reshape(-1, 2)[:, ::turn].ravel()
        return hunches

    def _is_plain(self, alike: Array, hunches: Array) -> bool:
        face, *rivals = {self._own.faces[one] for one in near(hunches)}
        return not rivals and alike[hunches.argmax()] >= PLAIN_LIKENESS and not self._strangers.may_pass_for(face)

    def _closely(self, image: Image, trial: Trial, matches: list[Match]) -> tuple[list[Match], float]:
        """Return the matches in their final order, and how far the first can be trusted to be no stranger."""
        # The middles of two lessons may differ in nothing but their light, which would decide if the corners did not.
        if self._corners and len({index_of(match.face) for match in leading(matches)}) > 1:
            corners = (self._corners.read_once(image, corner).as_corner for corner in indices_of(matches[0].where))
            matches = trial.by_corners(matches, np.array([np.append(odds, 0)[self._places] for odds in corners]))
        if len(leading(matches)) == 1 and not self._strangers.may_pass_for(matches[0].face):
            return matches, 1
        matches, laid = trial.by_lens(matches)
        return matches, self._strangers.worth(matches[0].face, matches[0].likeness, laid)

    def _chances(self, image: Image, quad: Quad, alike: Array, recut: bool = False) -> tuple[dict[int, float], Quad]:
        """Return the chance of each candidate that has any, the likeliest first, and where that one lies."""
        if self._is_plain(alike, hunches := self._hunches(image, quad, alike)):
            return {int(hunches.argmax()): PLAIN_CHANCE}, quad

        def is_askew(match: Match) -> bool:
            middling = match.fit < GOOD_FIT and match.verdict > LEAST_VERDICT
            return not recut and middling and not is_straight(quad, self._own.part.about(match.where))

        best, *_ = matches = (trial := Trial(self._own, image, quad, alike, hunches)).by_judge(is_askew)
        if is_askew(best):
            better = self._own.part.about(best.where)
            return self._chances(image, better, self.alike(image, better), recut=True)
        if best.fit < LEAST_FIT:
            return {}, quad
        hopeful = max(match.fit for match in matches) >= HOPEFUL_FIT
        matches, worth = self._closely(image, trial, matches) if hopeful else (matches, 1)
        best, total = matches[0], np.logaddexp.reduce([match.logit for match in matches])
        chances = {match.candidate: float(np.exp(match.logit - total)) * min(best.fit, worth) for match in matches}
        return chances, self._own.part.about(best.where) if best.fit > 0.5 and cv2.isContourConvex(best.where) else quad

    def _cover(self, image: Image, seen: Impression, candidate: int) -> tuple[float, float]:
        """Return the chances of a card and of a hand on it. The network takes some artwork for one."""
        if self._own.part is WHOLE and UNCOVERED < max(seen.under_card, seen.under_hand) < PLAINLY_COVERED:
            where = self._own.place(candidate, Cut(WHOLE, image, seen.quad))
            if self._own.under(Lens(WHOLE.patch, image, where), candidate, where).blemish(SPOTLESS) <= 1:
                return 0, 0
        return seen.under_card, seen.under_hand

    def _settled(self, image: Image, seen: Impression) -> Reading:
        odds, quad, chances = np.zeros(len(self._names)), seen.quad, dict[int, float]()
        if seen.presence >= LEAST_PRESENCE and self._own.faces:
            alike = self._own.likenesses @ seen.likeness
            np.maximum.at(odds, self._places[self._face_up], RUNNER_UP * (1 + alike[self._face_up]))
            if alike.max() >= LEAST_LIKENESS:
                chances, quad = self._chances(image, quad, alike)
        for candidate, chance in chances.items():
            odds[self._places[candidate]] += chance * self._face_up[candidate]
        best, chance = next(iter(chances.items()), (0, 0))
        cover = self._cover(image, seen, best) if chance >= SURE else (seen.under_card, seen.under_hand)
        inverted = best % 2 if self._own.part is WHOLE else 0
        face_down = bool(sum(chances.values()) - odds.sum() > 0.5)
        return Reading(quad, odds, *cover, inverted, names=self._names, face_down=face_down)
