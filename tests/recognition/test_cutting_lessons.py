"""Where a shown card is cut when the finder has nothing better than parts of its artwork."""

import cv2
import numpy as np
import pytest

from uno_scenes import lessons
from vision.geometry import displacement, rectangle, span, turned
from vision.reading.taught.silhouette import find_silhouettes
from vision.reading.taught.teacher import Teacher

PLACE = np.array([(200, 330), (140, 190), (360, 96), (420, 236)], np.float32)


def lay_on_table(picture, place=PLACE, table=None):
    table = np.full((480, 640, 3), (50, 95, 130), np.uint8) if table is None else table
    matrix = cv2.getPerspectiveTransform(rectangle(*picture.shape[1::-1]), place)
    return cv2.warpPerspective(picture, matrix, (640, 480), table, borderMode=cv2.BORDER_TRANSPARENT)


def is_at(quad, place):
    return min(displacement(one, place) for one in (quad, turned(quad))) < 0.04


@pytest.mark.parametrize("face", ["red-7", "blue-7", "green-7", "yellow-7"])
def test_a_card_with_no_border_is_not_cut_at_the_panel_across_it(face):
    photo = lessons.lesson(lessons.held_out_deck(53), face)
    card = Teacher().only_card_in(photo)
    off_the_table = cv2.absdiff(cv2.blur(photo, (3, 3)), np.broadcast_to(photo[240, 20], photo.shape).copy()).max(2)
    _, sides, _ = cv2.minAreaRect(cv2.findNonZero(np.uint8(off_the_table > 25)))
    assert span(card.quad) == pytest.approx(max(sides), rel=0.08)
    assert np.linalg.norm(card.quad[0] - card.quad[1]) == pytest.approx(min(sides), rel=0.12)


def test_a_silhouette_begins_with_a_short_side_and_runs_clockwise():
    (quad,) = find_silhouettes(lay_on_table(np.full((88, 56, 3), 230, np.uint8)))
    assert is_at(quad, PLACE)


def test_a_mat_with_a_card_on_it_has_no_silhouette():
    mat = lay_on_table(np.full((88, 56, 3), 230, np.uint8), rectangle(560, 380, 40, 40))
    assert len(find_silhouettes(mat)) == 1
    assert find_silhouettes(lay_on_table(np.full((88, 56, 3), 30, np.uint8), table=mat)) == []


@pytest.mark.parametrize("size", [(1, 1), (1, 900), (900, 2)])
def test_a_sliver_of_a_picture_has_no_silhouette(size):
    assert find_silhouettes(np.zeros((*size, 3), np.uint8)) == []
