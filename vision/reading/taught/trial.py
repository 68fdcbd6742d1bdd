"""One cut of a card, or of a corner, held against the lessons that look like it. Each step returns the best first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ...geometry import Array, Image, Quad
from .candidates import Candidates, Cut, other_way_up
from .lens import AlignedLesson, Lens

# In logits. A lesson that is further behind is not looked at more closely; a bent one looks far less alike upside down.
OUT_OF_REACH, OTHER_WAY_REACH = 4.2, 9.0
# Is it any of the lessons? The verdict says so, with the help of a likeness that is above or below the usual.
USUAL_LIKENESS, UNUSUAL = 0.8, 20.0
MOST_JUDGED, FEW_JUDGED, HOPELESS_FIT = 6, 2, 0.02  # the second, while none fits better than the third
PLAIN_VERDICT = 3.0  # the judge is not asked about that face again
OTHER_WAY_GAIN = 1.5  # the most by which the way up that looks less alike is expected to be judged better
CORNER_DOUBT = 0.02  # added to a corner's odds, so that one that is covered or misread rules nothing out
CORNER_WEIGHT = 1.5  # of the logarithm of those odds
NAMED = 0.3  # a face to which a corner gives such odds is judged, however little its middle looked alike


@dataclass(frozen=True)
class Match:
    candidate: int
    face: str
    likeness: float
    verdict: float
    logit: float
    where: Quad  # its patch lies in the image

    @property
    def fit(self) -> float:
        """The chance that the card is this face or one very like it."""
        return float(np.exp(-np.logaddexp(0, -self.verdict - UNUSUAL * (self.likeness - USUAL_LIKENESS))))


def near(hunches: Array) -> list[int]:
    """Return the candidates that are within reach, best first."""
    return sorted(np.flatnonzero(hunches > hunches.max() - OUT_OF_REACH).tolist(), key=lambda one: -hunches[one])


def leading(matches: list[Match]) -> list[Match]:
    return [match for match in matches if match.logit > matches[0].logit - OUT_OF_REACH]


def _ranked(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.logit)


class Trial:
    """For each candidate, `alike` is how much it looks like the cut, and `hunches` what that is worth in logits."""

    def __init__(self, candidates: Candidates, image: Image, quad: Quad, alike: Array, hunches: Array) -> None:
        self._candidates, self._weights = candidates, candidates.part.weights
        self._cut, self._alike, self._hunches = Cut(candidates.part, image, quad), alike, hunches

    def _match(self, candidate: int) -> Match:
        verdict, where = self._candidates.verdict(candidate, self._cut)
        logit = self._weights.hunch * self._hunches[candidate] + self._weights.verdict * verdict
        return Match(candidate, self._candidates.faces[candidate], self._alike[candidate], verdict, logit, where)

    def by_judge(self, is_moot: Callable[[Match], bool] = lambda _: False) -> list[Match]:
        """Return the best match with each face that is near, and with the best one's double, however it was lit.

        It breaks off if the best so far shows that the trial `is_moot`.
        """
        matches: dict[str, Match] = {}
        judged, reach = 0, OUT_OF_REACH + self._weights.verdict * OTHER_WAY_GAIN
        for candidate in near(self._hunches):
            old = matches.get(self._candidates.faces[candidate])
            if old and (old.verdict >= PLAIN_VERDICT or old.logit < _ranked(matches.values())[0].logit - reach):
                continue
            new, judged = self._match(candidate), judged + 1
            matches[new.face] = old if old and old.logit > new.logit else new
            if is_moot((ranked := _ranked(matches.values()))[0]):
                return ranked
            if judged >= (MOST_JUDGED if any(match.fit >= HOPELESS_FIT for match in ranked) else FEW_JUDGED):
                break
        best = ranked[0]
        double = self._candidates.double_of(best.candidate) if best.fit >= HOPELESS_FIT else None
        if double is None or self._candidates.faces[double] in matches:
            return ranked
        return _ranked([*ranked, self._match(double)])

    def by_corners(self, matches: list[Match], odds: Array) -> list[Match]:
        """Weigh in the odds that each of a card's corners gives each candidate."""
        support = CORNER_WEIGHT * np.log(odds + CORNER_DOUBT).sum(0)
        named = int(np.where(support == support.max(), self._alike, -1).argmax())
        if odds[:, named].max() > NAMED and all(support[match.candidate] < support[named] for match in matches):
            matches = [*matches, self._match(named)]
        return _ranked(replace(match, logit=match.logit + support[match.candidate]) for match in matches)

    def _laid(self, lens: Lens, match: Match) -> AlignedLesson:
        """Lay a lesson the way up that fits better, or what its two ends differ in would count against it."""
        laid, other = self._candidates.under(lens, match.candidate, match.where), other_way_up(match.candidate)
        if self._hunches[other] < self._hunches.max() - OTHER_WAY_REACH:
            return laid
        turned = self._candidates.under(lens, other, self._candidates.place(other, self._cut))
        return turned if turned.lead_over(laid) > 0 else laid

    def by_lens(self, matches: list[Match]) -> tuple[list[Match], AlignedLesson]:
        """Let the leading matches contest each other, and return the winner's lesson too."""
        rivals, lens = leading(matches), Lens(self._candidates.part.patch, self._cut.image, matches[0].where)
        laid, lost = [self._laid(lens, match) for match in rivals], np.zeros(len(rivals))
        for one, other in combinations(range(len(rivals)), 2):
            lead = laid[one].lead_over(laid[other])
            lost[one], lost[other] = max(lost[one], -lead), max(lost[other], lead)
        logits = [match.logit for match in rivals] - self._weights.contest * lost
        final = _ranked(replace(match, logit=logit) for match, logit in zip(rivals, logits, strict=True))
        return final + matches[len(rivals) :], laid[logits.argmax()]
