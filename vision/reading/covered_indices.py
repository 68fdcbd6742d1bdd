"""The second step of a photo scan: the cards that are partly covered, which are read by an index.

An index is small, and card artwork or a patterned cloth can look like one. So an index is believed only if it is not
part of a card that was read whole, has the size of the other cards, and either reads surely or belongs to a card that
something covers.
"""

from dataclasses import replace

import numpy as np

from ..geometry import (
    CARD,
    CARD_LENGTH_MM,
    CARD_WIDTH_MM,
    INDEX_MM,
    INDICES,
    Box,
    Image,
    Quad,
    area,
    centre,
    displacement,
    distance,
    mapping,
    overlap,
    project,
    scaled,
    span,
)
from .detector import FINE_CARD_PX, MAX_DETECTIONS, CardDetector
from .finder import Detection, indices_among
from .reader import CREDIBLE, Reading, average, refine

MIN_SIZE_RATIO, MAX_SIZE_RATIO = 0.55, 1.7  # of the card that an index implies, to the usual card in the picture
CROP_ZOOMS = (0.92, 1.08)  # a closer and a wider crop must agree with the first before an index is sure

# The finder's scores for an index.
MIN_SCORE = 0.2  # to be read at all
UNCOVERED_SCORE = 0.5  # to be believed although nothing is seen to cover its card
DOUBTFUL_SCORE = 0.6  # to be reported as unread, if the reader cannot say which index it is
REJECTED_SCORE = 0.7  # to be reported as unread, if the reader sees no index of the right size there

OWN_INDEX_MM = 6  # an index this close to where a card has its own is that one
CARD_RIM_MM = 2
SAME_INDEX_DISTANCE = 0.3  # in sides of an index
SAME_INDEX_OVERLAP = 0.5
MIN_COVERED_SHARE = 0.08

# The card reader has only learned faces of which at least half shows. Its reading of a covered face is used only if it
# is this confident, and its quad has moved by less than this many card lengths.
MIN_FACE_CONFIDENCE = 0.8
MAX_FACE_DISPLACEMENT = 0.12


def card_around(index: Quad) -> Quad:
    """Return where the whole card of this index lies. Perspective is ignored, since so small a quad misjudges it."""
    across = (index[1] + index[2] - index[0] - index[3]) / 2
    down = (index[2] + index[3] - index[0] - index[1]) / 2
    return np.asarray(centre(index) + (CARD / INDEX_MM - 0.5) @ np.stack([across, down]), np.float32)


def read_face_of(detector: CardDetector, image: Image, index: Reading) -> Reading | None:
    """Read what shows of this index's card. Return None if that is too little, or the reader slips to another card."""
    outline = card_around(index.quad)
    face = detector.card_reader.read(image, outline, both_ways=True)
    if face.confidence > MIN_FACE_CONFIDENCE and displacement(outline, face.quad) < MAX_FACE_DISPLACEMENT:
        return face
    return None


def _is_part_of(index: Quad, card: Reading) -> bool:
    """Whether this is the card's own index, or a false one in the artwork of a card that nothing lies on."""
    position_mm = project(mapping(card.quad, CARD), centre(index))[0]
    is_own_index = min(distance(position_mm, centre(own)) for own in INDICES) < OWN_INDEX_MM
    x, y = position_mm
    is_on_the_face = CARD_RIM_MM < x < CARD_WIDTH_MM - CARD_RIM_MM and CARD_RIM_MM < y < CARD_LENGTH_MM - CARD_RIM_MM
    return is_own_index or (is_on_the_face and card.under_card < 0.5)


def _read_index(
    detector: CardDetector, image: Image, found: Detection, whole_cards: list[Reading], card_px: float
) -> tuple[Reading | None, bool]:
    """Return the reading of a covered card's index, or else None and whether to report the index as unread."""
    reader = detector.index_reader
    first = reader.read(image, found.quad, both_ways=False)
    has_usual_size = MIN_SIZE_RATIO < span(card_around(first.quad)) / card_px < MAX_SIZE_RATIO
    if not (first.present and has_usual_size):
        return None, found.score > REJECTED_SCORE and not first.face_down
    if any(_is_part_of(first.quad, card) for card in whole_cards):
        return None, False

    other_crops = [reader.read_once(image, scaled(first.quad, zoom)) for zoom in CROP_ZOOMS]
    reading = average([*other_crops, replace(first, score=found.score)])
    if reading.credible and not reading.sure:
        face = read_face_of(detector, image, reading)
        if face:
            reading = refine(reading, [face.probabilities])
    if reading.score + reading.confidence >= CREDIBLE:
        return reading, False
    return None, found.score > DOUBTFUL_SCORE


def _without_duplicates(indices: list[Reading]) -> list[Reading]:
    """Return the best reading at each place, best first."""
    kept: list[Reading] = []
    for index in sorted(indices, key=lambda index: -index.score - index.confidence):
        middle = centre(index.quad)
        if all(distance(middle, centre(other.quad)) > SAME_INDEX_DISTANCE * area(other.quad) ** 0.5 for other in kept):
            kept.append(index)
    return kept


def _is_covered(index: Quad, whole_cards: list[Reading], indices: list[Reading]) -> bool:
    """Whether another card overlaps this index's card.

    If none does, the card should have been found whole, unless a hand or the picture's edge hides it.
    """
    others = [card.quad for card in whole_cards]
    others += [card_around(other.quad) for other in indices if other.quad is not index]
    return any(overlap(card_around(index), other) > MIN_COVERED_SHARE for other in others)


def find_closely(detector: CardDetector, image: Image, card_px: float, box: Box | None = None) -> list[Detection]:
    """Run the finder at the scale that suits the indices of cards that are about so long."""
    return detector.find(image, card_px, box, FINE_CARD_PX)


def read_covered_indices(
    detector: CardDetector, image: Image, detections: list[Detection], whole_cards: list[Reading], card_px: float
) -> tuple[list[Reading], list[Quad]]:
    """Return the indices of covered cards, best first, and those that are clearly there but cannot be read."""
    readings = []
    unreadable = []
    for found in indices_among(detections)[:MAX_DETECTIONS]:
        # Skipping the whole cards' own indices before they are read saves an eighth of a scan's CPU time.
        if found.score < MIN_SCORE or any(_is_part_of(found.quad, card) for card in whole_cards):
            continue
        reading, is_unread = _read_index(detector, image, found, whole_cards, card_px)
        if reading:
            readings.append(reading)
        elif is_unread:
            unreadable.append(found.quad)

    indices = _without_duplicates(readings)
    believed = [
        index
        for index in indices
        if _is_covered(index.quad, whole_cards, indices) or (index.sure and index.score > UNCOVERED_SCORE)
    ]
    elsewhere = [
        quad for quad in unreadable if all(overlap(quad, index.quad) < SAME_INDEX_OVERLAP for index in indices)
    ]
    return believed, [quad for quad in elsewhere if _is_covered(quad, whole_cards, indices)]
