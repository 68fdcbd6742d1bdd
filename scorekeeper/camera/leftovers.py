"""Converts between a picture of a round's leftovers and its count.

The `counting` package knows no pixels, so what a scan found is handed to it as plain `Spot`s or readings. In the other
direction, the count is drawn on the picture, so that the family can see what was counted and what was not.
"""

import numpy as np

from vision.frames import photos
from vision.geometry import CARD, INDICES, Image, Quad, centre, contains, mapping, project
from vision.reading import marks
from vision.reading.photo_scan import PhotoScan

from ..counting.count import ASKED_ABOUT, CardReading, Count, LeftOut, Leftover
from ..counting.spots import Point, Spot
from ..game.cards import parse_card
from ..game.rules import Rules

SHOWN_PX = 900
NOT_COUNTED = "X"
UNIT_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
CARD_LENGTH_IN_HALF_MARKS = 11  # sets the size of the square that marks a card of which only a corner shows


def _as_points(points: Quad | list[Quad]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def spots_in(scan: PhotoScan, pile: Quad | None) -> list[Spot]:
    """Return the cards of a camera's frame, with where they lie, so that the next scan can be matched with them."""

    def is_on_pile(quad: Quad) -> bool:
        return pile is not None and contains(pile, centre(quad))

    spots = [Spot(None, False, _as_points([centre(quad)]), _as_points(quad), is_on_pile(quad)) for quad in scan.unread]
    for seen in scan.cards:
        # `quad` is the whole card if that showed, and otherwise the one corner index by which it was read.
        indices = [project(mapping(CARD, seen.quad), index) for index in INDICES] if seen.whole else [seen.quad]
        corners = _as_points([centre(index) for index in indices])
        spots.append(Spot(seen.card, seen.sure, corners, _as_points(seen.outline), is_on_pile(seen.quad)))
    return spots


def readings_in(scan: PhotoScan) -> list[CardReading]:
    """Return the cards of a photo. It is read only once, so where they lie does not matter."""
    return [*((seen.card, seen.sure) for seen in scan.cards), *((None, False) for _ in scan.unread)]


def marked_photo(image: Image, scan: PhotoScan, rules: Rules) -> bytes:
    """Return a photo as a JPEG, with each card's points marked on it."""
    return photos.jpeg(marks.marked(image, scan, lambda name: _points_label(rules, name)), SHOWN_PX)


def marked_frame(image: Image, count: Count, pile: Quad | None, rules: Rules) -> bytes:
    """Return a camera's frame as a JPEG, with what is counted and what is not marked on it."""
    to_draw = [] if pile is None else [marks.Mark(pile, NOT_COUNTED, marks.LEFT_OUT)]
    for card in count.cards:
        if card.spot and not card.missed and card.group is not LeftOut.PILE:
            to_draw.append(_mark_for(card, _outline_to_draw(card.spot), rules))
    return photos.jpeg(marks.drawn_on(image, to_draw), SHOWN_PX)


def _mark_for(card: Leftover, outline: Quad, rules: Rules) -> marks.Mark:
    points = _points_label(rules, card.card)
    if card.group in ASKED_ABOUT:
        return marks.Mark(outline, f"+{points}?", marks.UNREAD)
    if isinstance(card.group, LeftOut):
        return marks.Mark(outline, NOT_COUNTED, marks.LEFT_OUT)
    if card.sure:
        return marks.Mark(outline, points, marks.SURE)
    return marks.Mark(outline, points, marks.UNSURE if card.card else marks.UNREAD)


def _outline_to_draw(spot: Spot) -> Quad:
    if spot.whole or spot.card is None:
        return np.array(spot.outline, np.float32)
    corner = np.array(spot.corners[0], np.float32)
    return np.asarray(corner + UNIT_SQUARE * spot.length / CARD_LENGTH_IN_HALF_MARKS)


def _points_label(rules: Rules, name: str | None) -> str:
    """Screens in several languages share the picture, so it has numbers and signs on it, and no words."""
    card = parse_card(name) if name else None
    return str(rules.points(card)) if card is not None and card in rules.deck else "?"
