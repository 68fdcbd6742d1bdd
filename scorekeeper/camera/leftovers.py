"""Between the pixels and a count: a scan as spots, and a count drawn on its picture."""

import numpy as np

from vision.frames import photos
from vision.geometry import CARD, INDICES, Image, Quad, centre, contains, mapping, project
from vision.reading import marks
from vision.reading.photo_scan import PhotoScan

from ..counting.count import ASKED_ABOUT, Count, LeftOut, Reading
from ..counting.spots import Point, Spot
from ..game.cards import parse_card
from ..game.rules import Rules

SHOWN_PX = 900
NOT_COUNTED = "X"


def _points(points: Quad | list[Quad]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def spots_in(spread: PhotoScan, pile: Quad | None) -> list[Spot]:
    def on_pile(shown: Quad) -> bool:
        return pile is not None and contains(pile, centre(shown))

    spots = [Spot(None, False, _points([centre(quad)]), _points(quad), on_pile(quad)) for quad in spread.unread]
    for seen in spread.cards:
        indices = [project(mapping(CARD, seen.quad), index) for index in INDICES] if seen.whole else [seen.quad]
        corners = _points([centre(index) for index in indices])
        spots.append(Spot(seen.card, seen.sure, corners, _points(seen.outline), on_pile(seen.quad)))
    return spots


def readings_in(spread: PhotoScan) -> list[Reading]:
    return [*((seen.card, seen.sure) for seen in spread.cards), *((None, False) for _ in spread.unread)]


def _shown(spot: Spot) -> Quad:
    if spot.whole or spot.card is None:
        return np.array(spot.outline, np.float32)
    corner = np.array(spot.corners[0], np.float32)
    return np.asarray(corner + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) * spot.length / 11)


def _worth(rules: Rules, name: str | None) -> str:
    """Screens in several languages share the picture, so it has numbers and signs on it, and no words."""
    return str(rules.points(card)) if name and (card := parse_card(name)) in rules.deck else "?"


def photo_of(image: Image, spread: PhotoScan, rules: Rules) -> bytes:
    return photos.jpeg(marks.marked(image, spread, lambda name: _worth(rules, name)), SHOWN_PX)


def picture_of(image: Image, count: Count, pile: Quad | None, rules: Rules) -> bytes:
    """Return the camera's picture with what is counted, and what is not, marked on it."""
    drawn = [] if pile is None else [marks.Mark(pile, NOT_COUNTED, marks.LEFT_OUT)]
    for card in count.cards:
        if not card.spot or card.missed or card.group is LeftOut.PILE:
            continue
        worth = _worth(rules, card.card)
        if card.group in ASKED_ABOUT:
            drawn.append(marks.Mark(_shown(card.spot), f"+{worth}?", marks.UNREAD))
        elif isinstance(card.group, LeftOut):
            drawn.append(marks.Mark(_shown(card.spot), NOT_COUNTED, marks.LEFT_OUT))
        else:
            color = marks.SURE if card.sure else marks.UNSURE if card.card else marks.UNREAD
            drawn.append(marks.Mark(_shown(card.spot), worth, color))
    return photos.jpeg(marks.drawn_on(image, drawn), SHOWN_PX)
