"""Whether a new lesson shows a face that was taught under another name.

A face that is wrongly refused cannot be taught at all, and a twin that gets through only leaves both unsure. So the
likelier it is that two faces are printed alike, the more exactly they must match.
"""

from collections.abc import Sequence

import numpy as np

from ...geometry import mapping, project
from .candidates import WHOLE, Candidates
from .lens import Lens, blemish
from .lesson import PICTURE, Lesson, Student
from .overlay import FACE, tint
from .strangers import kind_of

MOST_COMPARED = 3
SAME_INK = ({"spades", "clubs"}, {"hearts", "diamonds"})
# The least likeness, and the blemish that is allowed.
OTHER_SYMBOL, OTHER_COLOR, OTHER_SUIT = (0.9, 0.06, 12.0), (0.955, 0.06, 12.0), (0.96, 0.008, 1.0)
MOST_MISFIT, MOST_TINT = 0.4, 0.06


def _limits(face: str, other: str) -> tuple[float, float, float]:
    (color, symbol), (other_color, other_symbol) = kind_of(face), kind_of(other)
    if symbol != other_symbol:
        return OTHER_SYMBOL
    return OTHER_SUIT if {color, other_color} in SAME_INK else OTHER_COLOR


def twin_of(lesson: Lesson, others: Sequence[Lesson], student: Student) -> str | None:
    if not others:
        return None
    candidates, crop = Candidates(WHOLE, student.card, others), FACE.crop.cut(lesson.picture, PICTURE.quad)
    alike = candidates.likenesses @ lesson.face_likenesses[0]
    for candidate in np.argsort(-alike)[:MOST_COMPARED].tolist():
        least_likeness, *allowed = _limits(lesson.face, candidates.faces[candidate])
        if alike[candidate] >= least_likeness:
            planes, in_crop = candidates.overlay(candidate).over(crop)
            where = project(mapping(FACE.crop.quad, PICTURE.quad), in_crop)
            lens = Lens(FACE, lesson.picture, where)
            misfit = lens.misfit(candidates.under(lens, candidate, where))
            if blemish(misfit, *allowed) <= 1 and misfit.max() <= MOST_MISFIT and tint(planes) <= MOST_TINT:
                return str(candidates.faces[candidate])
    return None
