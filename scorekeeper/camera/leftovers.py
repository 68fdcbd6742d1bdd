"""Converts between a picture of a round's leftovers and its count.

The `counting` package knows no pixels, so what a scan found is handed to it as plain `Spot`s or photographed cards.
Each says whether it lies on the discard pile. The tracker knows where that is. In a photo, or if the tracker has no
pile, it is told by its looks: a heap, or the last card that was played with others beneath it. In the other direction,
the count is drawn on the picture, so that the family can see what was counted and what was not.
"""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.frames import photos
from vision.geometry import (
    CARD,
    INDICES,
    Image,
    Quad,
    centre,
    contains,
    distance,
    hull_of,
    mapping,
    overlap,
    project,
    scaled,
    span,
)
from vision.reading import marks
from vision.reading.card_groups import find_groups, is_a_heap, lie_on_one_spot
from vision.reading.labels import index_of
from vision.reading.photo_scan import PhotoScan, ScannedCard
from vision.tracking.thresholds import BESIDE, LIKELY

from ..counting.count import ASKED_ABOUT, Count, LeftOut, Leftover
from ..counting.photos import PhotographedCard
from ..counting.scans import PileCards
from ..counting.spots import Point, Spot
from ..counting.summary import CountSummary
from ..game.cards import parse_card
from ..game.rules import Rules
from ..teaching.deck_library import ActiveDeck
from ..turn_inference.arm_model import angle_between

SHOWN_PX = 900
NOT_COUNTED = "X"
UNIT_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
CARD_LENGTH_IN_HALF_MARKS = 11  # sets the size of the square that marks a card of which only a corner shows
ON_PILE = 0.6  # the share of a card that lies within the pile's outline. A leftover that only touches it has less.
ROW_REACH = 1.7  # cards that would overlap at so many times their size lie in one row, and so at one seat
IN_FRONT_DEGREES = 50  # the most that cards in front of a seat lie to one side of where its arm comes from


def with_deck_in_mind(scan: PhotoScan, deck: ActiveDeck, summary: CountSummary) -> PhotoScan:
    """A card is not sure if it may be one that was never taught. A covered wild is, if every wild scores the same."""
    rules = summary.round.rules
    played = (parse_card(name) for name in summary.pile.played if index_of(name) == "wild")
    wilds = (*rules.deck.cards_with_same_corner(parse_card("wild")), *played)
    wilds_score_alike = len({rules.points(wild) for wild in wilds}) == 1

    def checked(card: ScannedCard) -> ScannedCard:
        if deck.may_be_a_missing_card(card.card):
            return replace(card, sure=False, symbol_is_sure=False)
        return replace(card, sure=card.sure or (card.only_kind_of_wild_in_doubt and wilds_score_alike))

    # The standard reader can take a Wild DOS for a coloured 2, which must not be offered as a card to confirm.
    misreadings = {card.name for card in rules.deck.retired_cards} - set(deck.taught.faces if deck.taught else ())
    misread = [card.outline for card in scan.cards if card.card in misreadings]
    cards = [checked(card) for card in scan.cards if card.card not in misreadings]
    return replace(scan, cards=cards, unread=[*scan.unread, *misread])


def _find_pile_by_its_looks(scan: PhotoScan, pile: PileCards) -> list[Quad]:
    """Return the outlines of the cards that make up the discard pile, if the picture shows one."""
    for top in (card for card in scan.cards if card.whole):
        stack = [card for card in scan.cards if lie_on_one_spot(top.outline, card.outline)]
        were_played = [card for card in stack if card.card in map(index_of, pile.played) or card.card in pile.played]
        is_the_recorded_pile = pile.played[:1] == (top.card,) and len(stack) > 1 and len(were_played) == len(stack)
        if is_the_recorded_pile or is_a_heap([card.outline for card in stack]):
            scattered = [
                card.outline
                for card in scan.cards
                if card.card in pile.played and overlap(card.outline, top.outline) > 1 - ON_PILE
            ]
            return [*(card.outline for card in stack), *scattered]
    return []


def _pile_region(scan: PhotoScan, pile: PileCards) -> Quad | None:
    outlines = _find_pile_by_its_looks(scan, pile)
    return hull_of(outlines) if outlines else None


def _is_on(region: Quad | None, outline: Quad) -> bool:
    return region is not None and overlap(outline, region) > ON_PILE


def _as_points(points: Quad | list[Quad]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def _seat_behind(hand: list[Quad], pile: Quad | None, seats: Mapping[int, float]) -> int | None:
    """Return the player in front of whom these cards lie. Cards in the middle of the table lie in front of nobody."""
    middle = centre(np.concatenate(hand))
    if pile is None or not seats or distance(middle, centre(pile)) < BESIDE * span(hand[0]):
        return None
    x, y = middle - centre(pile)
    degrees_off = {player: abs(angle_between(math.degrees(math.atan2(-y, x)), seats[player])) for player in seats}
    nearest = min(degrees_off, key=degrees_off.__getitem__)
    return nearest if degrees_off[nearest] <= IN_FRONT_DEGREES else None


def spots_in(scan: PhotoScan, region: Quad | None, seats: Mapping[int, float], pile: PileCards) -> list[Spot]:
    """Return the cards of a camera's frame, with where they lie, so that the next scan can be matched with them.

    `region` is where the tracker has the pile, and `seats` gives the bearing of each player who may have leftovers.
    """
    if region is None:
        region = _pile_region(scan, pile)
    spots = []
    for quad in scan.unread:
        is_on_pile = region is not None and contains(region, centre(quad))
        spots.append(Spot(None, False, _as_points([centre(quad)]), _as_points(quad), is_on_pile))
    for seen in scan.cards:
        # `quad` is the whole card if that showed, and otherwise the one corner index by which it was read.
        indices = [project(mapping(CARD, seen.quad), index) for index in INDICES] if seen.whole else [seen.quad]
        corners = _as_points([centre(index) for index in indices])
        is_on_pile = _is_on(region, seen.outline)
        spots.append(Spot(seen.card, seen.sure, corners, _as_points(seen.outline), is_on_pile, seen.symbol_is_sure))

    beside_pile = [spot for spot in spots if not spot.on_pile]
    outlines = [np.array(spot.outline, np.float32) for spot in beside_pile]
    placed = [spot for spot in spots if spot.on_pile]
    seat_of: dict[int, int | None] = {}
    for row in find_groups([scaled(outline, ROW_REACH) for outline in outlines]):
        seat_of |= dict.fromkeys(row, _seat_behind([outlines[position] for position in row], region, seats))
    for number, hand in enumerate(find_groups(outlines), start=1):
        placed += [replace(beside_pile[position], hand=number, seat=seat_of[position]) for position in hand]
    return placed


def photographed_cards(scan: PhotoScan, pile: PileCards) -> list[PhotographedCard]:
    """Return the cards of a photo. It is read only once, so all that matters of a card's place is what it lies in."""
    region = _pile_region(scan, pile)
    unread = [quad for quad in scan.unread if region is None or not contains(region, centre(quad))]
    cards = [PhotographedCard(None, sure=False) for _ in unread]
    for hand in find_groups([card.outline for card in scan.cards]):
        seen = [scan.cards[position] for position in hand]
        is_held = any(card.under_hand > LIKELY for card in seen)
        cards += [PhotographedCard(card.card, card.sure, _is_on(region, card.outline), is_held) for card in seen]
    return cards


def marked_photo(image: Image, scan: PhotoScan, pile: PileCards, rules: Rules) -> bytes:
    """Return a photo as a JPEG, with each card's points marked on it, and the pile crossed out."""
    region = _pile_region(scan, pile)
    if region is not None:
        image = marks.drawn_on(image, [marks.Mark(region, NOT_COUNTED, marks.LEFT_OUT)])
        scan = replace(scan, cards=[card for card in scan.cards if not _is_on(region, card.outline)])
    return photos.jpeg(marks.marked(image, scan, lambda name: _points_label(rules, name)), SHOWN_PX)


def marked_frame(image: Image, pile: Quad | None, rules: Rules, count: Count) -> bytes:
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
