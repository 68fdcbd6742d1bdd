"""Finds out whether a new lesson shows a face that was already taught under another name.

The new lesson is compared with the most similar old ones by embedding, by colour, and by difference map. A face that is
wrongly refused cannot be taught at all, while a duplicate that gets through only leaves both names unsure. So the more
alike two faces should look by their names, the more exactly they must match before one is refused.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry import INDEX, Image
from .candidates import ONE_CORNER, WHOLE_CARD, Candidates, PatchCrop, other_way_up
from .difference_maps import CloseUp, Tolerance
from .lesson import PICTURE, Lesson, LessonEmbedder, place_of
from .overlay import CORNER, FACE, worst_color_difference
from .untaught_penalty import color_and_symbol

MAX_COMPARED = 6
SAME_INK_SUITS = ({"spades", "clubs"}, {"hearts", "diamonds"})
CERTAIN_JUDGE_LOGIT = 5.2
MAX_WORST_SPOT = 0.25  # however noisy the pictures are, because a small 3 and a small 8 differ by little more


@dataclass(frozen=True)
class DuplicateLimits:
    """How closely two lessons must match to count as one face."""

    min_similarity: float
    tolerance: Tolerance
    max_color_difference: float = math.inf
    similarity_slack: float = 0  # allows for other lighting, if the judge is certain that they are one face
    max_corner_difference: float = math.inf  # beside a bold picture, a small or pale index would hardly count


# By what the two names say that the faces differ in.
OTHER_SYMBOL = DuplicateLimits(0.86, Tolerance(0.045, 11), max_corner_difference=0.06)
OTHER_COLOR = DuplicateLimits(0.955, Tolerance(0.045, 11), max_color_difference=0.06, similarity_slack=0.035)
OTHER_SUIT = DuplicateLimits(0.96, Tolerance(0.008, 1), max_color_difference=0.06)


def _limits_for(face: str, other: str) -> DuplicateLimits:
    color, symbol = color_and_symbol(face)
    other_color, other_symbol = color_and_symbol(other)
    both_wild = color == other_color == "wild"  # two wilds may be one drawing in two inks
    if symbol != other_symbol and not both_wild:
        return OTHER_SYMBOL
    return OTHER_SUIT if {color, other_color} in SAME_INK_SUITS else OTHER_COLOR


def _is_similar(faces: Candidates, candidate: int, crop: PatchCrop, similarity: float, limits: DuplicateLimits) -> bool:
    shortfall = limits.min_similarity - similarity
    if shortfall <= 0:
        return True
    return shortfall <= limits.similarity_slack and faces.judge(candidate, crop)[0] >= CERTAIN_JUDGE_LOGIT


def _face_difference(faces: Candidates, candidate: int, crop: PatchCrop, limits: DuplicateLimits) -> float:
    """Return the worst spot of an old lesson laid on the new one, or infinity if they differ beyond the limits."""
    judge_input, quad_in_crop = faces.template(candidate).compare(crop.pixels)
    if worst_color_difference(judge_input) > limits.max_color_difference:
        return math.inf
    # Two lessons' outlines align them better than their prints do, unless one lay on a table of its own colour.
    for quad in (PICTURE.quad, crop.to_image(quad_in_crop)):
        aligned = faces.align_closely(candidate, CloseUp(FACE, crop.image, quad), quad)
        if aligned.worst_spot <= MAX_WORST_SPOT and aligned.mismatch(limits.tolerance) <= 1:
            return aligned.worst_spot
    return math.inf


def _corner_difference(corners: Candidates, candidate: int, picture: Image) -> float:
    """Return the worst spot of an old lesson's corner laid on the new one's, averaged over the card's two ends."""
    worst_spots = []
    for inverted, end in ((False, candidate), (True, other_way_up(candidate))):
        quad = corners.locate(end, PatchCrop(ONE_CORNER, picture, place_of(INDEX, inverted)))
        worst_spots.append(corners.align_closely(end, CloseUp(CORNER, picture, quad), quad).worst_spot)
    return sum(worst_spots) / len(worst_spots)


def find_duplicate(lesson: Lesson, others: Sequence[Lesson], embedder: LessonEmbedder) -> str | None:
    """Return the face of the other lesson that matches this one best, if any matches closely enough."""
    if not others:
        return None
    faces = Candidates(WHOLE_CARD, embedder.card, others)
    corners = Candidates(ONE_CORNER, embedder.index, others)
    picture = lesson.decode_picture()
    crop = PatchCrop(WHOLE_CARD, picture, PICTURE.quad)
    similarities = faces.similarities(lesson.face_embeddings[0])

    duplicate, least_difference = None, math.inf
    for candidate in np.argsort(-similarities)[:MAX_COMPARED].tolist():
        limits = _limits_for(lesson.face, faces.faces[candidate])
        if not _is_similar(faces, candidate, crop, similarities[candidate], limits):
            continue
        difference = _face_difference(faces, candidate, crop, limits)
        is_closest = difference < least_difference
        if is_closest and _corner_difference(corners, candidate, picture) <= limits.max_corner_difference:
            duplicate, least_difference = faces.faces[candidate], difference
    return duplicate
