"""Whether a new lesson shows a face that was taught under another name.

A face that is wrongly refused cannot be taught at all, and a twin that gets through only leaves both unsure. So the
likelier it is by their names that two faces are printed alike, the more exactly they must match.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry import INDEX
from .candidates import ONE_CORNER, WHOLE, Candidates, Cut, other_way_up
from .lens import Allowance, Lens
from .lesson import PICTURE, Lesson, LessonEmbedder, place_of
from .overlay import CORNER, FACE, tint
from .untaught_penalty import kind_of

MOST_COMPARED = 6
SAME_INK = ({"spades", "clubs"}, {"hearts", "diamonds"})
PLAIN_VERDICT = 5.2
MOST_MISFIT = 0.25  # of the worst spot, however rough the pictures: a small 3 and 8 differ by little more


@dataclass(frozen=True)
class Limits:
    least_likeness: float
    blemish: Allowance
    most_tint: float
    in_other_light: float = 0  # how much less alike they may look, if the judge plainly takes them for one face
    most_in_corners: float = math.inf  # misfit; beside a bold picture, a small or pale index hardly counts


OTHER_SYMBOL = Limits(0.86, Allowance(0.045, 11), math.inf, most_in_corners=0.06)
OTHER_COLOR = Limits(0.955, Allowance(0.045, 11), 0.06, 0.035)
OTHER_SUIT = Limits(0.96, Allowance(0.008, 1), 0.06)


def _limits(face: str, other: str) -> Limits:
    (color, symbol), (other_color, other_symbol) = kind_of(face), kind_of(other)
    if symbol != other_symbol and {color, other_color} != {"wild"}:  # two wilds may be one drawing in two inks
        return OTHER_SYMBOL
    return OTHER_SUIT if {color, other_color} in SAME_INK else OTHER_COLOR


def _misfit(candidates: Candidates, candidate: int, cut: Cut, limits: Limits) -> float:
    """Return the worst spot of a lesson that is laid on the new one, or infinity if they are beyond the limits."""
    planes, where = candidates.overlay(candidate).over(cut.crop)
    if tint(planes) > limits.most_tint:
        return math.inf
    # Their outlines place them better than their prints do, unless one lay on a table of its own colour.
    places = PICTURE.quad, cut.in_image(where)
    tries = (candidates.under(Lens(FACE, cut.image, place), candidate, place) for place in places)
    alike = (laid.worst for laid in tries if laid.worst <= MOST_MISFIT and laid.blemish(limits.blemish) <= 1)
    return next(alike, math.inf)


def _corners_misfit(corners: Candidates, candidate: int, lesson: Lesson) -> float:
    misfits = []
    for inverted, one in ((False, candidate), (True, other_way_up(candidate))):
        where = corners.place(one, Cut(ONE_CORNER, lesson.picture, place_of(INDEX, inverted)))
        misfits.append(corners.under(Lens(CORNER, lesson.picture, where), one, where).worst)
    return sum(misfits) / len(misfits)


def twin_of(lesson: Lesson, others: Sequence[Lesson], student: LessonEmbedder) -> str | None:
    if not others:
        return None
    candidates, cut = Candidates(WHOLE, student.card, others), Cut(WHOLE, lesson.picture, PICTURE.quad)
    corners, alike = Candidates(ONE_CORNER, student.index, others), candidates.likenesses @ lesson.face_likenesses[0]
    twin, least = None, math.inf
    for candidate in np.argsort(-alike)[:MOST_COMPARED].tolist():
        limits = _limits(lesson.face, face := candidates.faces[candidate])
        short = limits.least_likeness - alike[candidate]
        if short > limits.in_other_light or (short > 0 and candidates.verdict(candidate, cut)[0] < PLAIN_VERDICT):
            continue
        misfit = _misfit(candidates, candidate, cut, limits)
        if misfit < least and _corners_misfit(corners, candidate, lesson) <= limits.most_in_corners:
            twin, least = face, misfit
    return twin
