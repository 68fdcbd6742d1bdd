"""Labelled pictures of a table, for training the finder, which is the network that locates cards.

A scene shows a single card, a pile, a fan or a spread, or no UNO card at all, among clutter and hands. A card is
labelled as a whole only if other cards hardly cover it. Each index that can be seen has a label of its own, which is
how the cards in a fan are found.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from vision.geometry import CARD, CARD_LENGTH_MM, INDICES, Array, Image, Quad, centre, contains, project, rectangle
from vision.reading.pose import CARD_CLASS, INDEX_CLASS

from . import lighting, pen
from .canvas import HAND, OBJECT, Canvas, PlacedCard, camera, pose
from .props import Props

CARD_PX = (40, 135)  # the range of lengths at which the finder learns cards
MOST_UNDER_CARD = 0.1  # If a larger share of a card is under other cards, only its indices are labelled.
LEAST_SEEN = 0.55  # A card or an index is labelled only if this share of it is in view.
LAYOUT_WEIGHTS = (20, 30, 33, 17)  # how common a single card, a pile, a fan and a spread are
SLANTS = ((0, 15), (0, 40), (20, 58))  # ranges of the camera's slant in degrees, each as common as the others


@dataclass(frozen=True)
class Label:
    kind: int  # `CARD_CLASS` or `INDEX_CLASS`
    card: str
    quad: Quad


@dataclass(frozen=True)
class Scene:
    image: Image
    labels: list[Label]
    cards: list[str]  # every face-up card, however little of it shows


def pile_poses(rng: Random, count: int) -> list[Array]:
    scatter_mm = rng.choice((2, 7, 12, 18))
    most_turn = rng.choice((5, 25, 180, 180))
    angle = rng.uniform(0, 360)
    return [
        pose(rng.gauss(0, scatter_mm), rng.gauss(0, scatter_mm), angle + rng.uniform(-most_turn, most_turn))
        for _ in range(count)
    ]


def _fan_poses(rng: Random, count: int) -> list[Array]:
    """Return the poses of cards that are slid apart in a row, or fanned about a point near their lower ends."""
    base = pose(0, 0, rng.uniform(0, 360), (0, 0))
    if rng.random() < 0.3:
        step = np.array([rng.uniform(14, 45), rng.uniform(-8, 22)])
        positions = [(i - count / 2) * step + (rng.gauss(0, 2), rng.gauss(0, 3)) for i in range(count)]
        return [base @ pose(x, y, rng.gauss(0, 6)) for x, y in positions]
    pivot = (rng.uniform(5, 30), rng.uniform(70, 135))
    index_gap_mm = rng.uniform(12, 30)
    direction = 1 if rng.random() < 0.88 else -1
    step_degrees = float(np.degrees(index_gap_mm / (pivot[1] - 10))) * direction
    pivot_y = pivot[1] - CARD_LENGTH_MM / 2
    return [base @ pose(0, pivot_y, (i - count / 2) * step_degrees + rng.gauss(0, 2), pivot) for i in range(count)]


def _spread_poses(rng: Random, count: int) -> list[Array]:
    """Return the poses of cards that lie side by side, in the middle cell and some others of a 3 by 3 grid."""
    base = pose(rng.uniform(-30, 30), rng.uniform(-30, 30), rng.uniform(0, 360), (0, 0))
    is_tidy = rng.random() < 0.45
    if is_tidy:
        pitch_x, pitch_y = rng.uniform(57, 70), rng.uniform(89, 100)
    else:
        pitch_x = pitch_y = rng.uniform(65, 105)
    turn = 3 if is_tidy else 90
    outer_cells = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    cells = [(0, 0), *rng.sample(outer_cells, min(count - 1, 8))]
    return [base @ pose(x * pitch_x, y * pitch_y, rng.gauss(0, turn)) for x, y in cells]


def lay_hand(rng: Random, props: Props, canvas: Canvas, place: Array, depth_mm: float) -> None:
    """Lay a hand from any side, so that its fingertips come `depth_mm` past the edge of the card at `place`."""
    hand = props.hand(rng)
    angle = rng.uniform(0, 360)
    outward = np.array([1, 0]) @ pen.rotation(angle)
    to_edge_mm = (CARD[2] / 2 / np.maximum(np.abs(outward), 1e-3)).min()
    x, y = centre(CARD) + outward * (to_edge_mm - depth_mm)
    fingertips = (0, hand.size[1] / 2)
    canvas.lay(hand, place @ pose(x, y, angle + rng.gauss(0, 20), fingertips, rng.uniform(0.7, 1.1)), HAND)


def lay_clutter(rng: Random, props: Props, canvas: Canvas, within_mm: float) -> None:
    clutter = props.clutter(rng)
    x, y = rng.uniform(-within_mm, within_mm), rng.uniform(-within_mm, within_mm)
    middle = (clutter.size[0] / 2, clutter.size[1] / 2)
    canvas.lay(clutter, pose(x, y, rng.uniform(0, 360), middle, rng.uniform(0.6, 1.7)), OBJECT)


def share_of_index_seen(canvas: Canvas, card: PlacedCard, end: int) -> float:
    """`end` is 0 for the upright index, and 1 for the one in the opposite corner."""
    index = card.sprite.index
    if index is None:
        return 0
    return canvas.cover(card, CARD[2] - index if end else index).seen


def _labels_for(canvas: Canvas, card: PlacedCard) -> list[Label]:
    if card.sprite.card is None:
        return []
    parts = [(INDEX_CLASS, INDICES[end]) for end in (0, 1) if share_of_index_seen(canvas, card, end) >= LEAST_SEEN]
    cover = canvas.cover(card)
    if cover.under_card <= MOST_UNDER_CARD and cover.seen >= LEAST_SEEN:
        parts.append((CARD_CLASS, CARD))
    labels = [Label(kind, card.sprite.card, project(card.to_picture, part)) for kind, part in parts]
    picture = rectangle(*pen.size_px(canvas.image))
    return [label for label in labels if contains(picture, centre(label.quad))]


def _lay_cards_aside(rng: Random, props: Props, canvas: Canvas) -> None:
    """Lay a draw pile, or a few cards of another game, away from the middle."""
    pick_sprite = props.back if rng.random() < 0.55 else props.foreign_card
    aside = pose(0, 0, rng.uniform(0, 360), (rng.uniform(50, 110), 0))
    layout = rng.choice((pile_poses, _fan_poses))
    for place in layout(rng, rng.randint(1, 3)):
        canvas.lay_card(pick_sprite(rng), aside @ place)


def _lay_main_cards(rng: Random, props: Props, canvas: Canvas, layout_weights: Sequence[float]) -> None:
    """Lay the cards in the middle of the scene, and any hands that hold or touch them."""
    layouts = [(pile_poses, 1, 1), (pile_poses, 2, 7), (_fan_poses, 2, 6), (_spread_poses, 2, 7)]
    layout, fewest, most = rng.choices(layouts, layout_weights)[0]
    places = layout(rng, rng.randint(fewest, most))
    is_other_game = rng.random() < 0.08
    if rng.random() < 0.05:  # an empty table
        places = []
    if places and rng.random() < 0.1:  # a palm under the cards
        lay_hand(rng, props, canvas, places[-1], rng.uniform(60, 130))
    for place in places:
        if is_other_game:
            canvas.lay_card(props.foreign_card(rng), place)
        elif rng.random() < 0.04:
            canvas.lay_card(props.back(rng), place)
        else:
            canvas.lay_card(props.card(rng), place)
    if rng.random() < 0.28:  # fingers over the top card
        lay_hand(rng, props, canvas, places[-1] if places else pose(0, 0, 0), rng.uniform(0, 50))


def scene(
    rng: Random,
    props: Props,
    size: int = 160,
    card_px: tuple[int, int] = CARD_PX,
    layouts: Sequence[float] = LAYOUT_WEIGHTS,
    slants: Sequence[tuple[float, float]] = SLANTS,
) -> Scene:
    """Return a random square scene, whose side is `size` pixels."""
    px_per_mm = rng.triangular(*card_px, sum(card_px) * 0.46) / CARD_LENGTH_MM
    middle = (size * rng.uniform(0.28, 0.72), size * rng.uniform(0.28, 0.72))
    slant = rng.choice([rng.uniform(*degrees) for degrees in slants])
    view = camera(
        middle, px_per_mm, slant, towards=rng.uniform(0, 360), roll=rng.uniform(0, 360), away_mm=rng.uniform(220, 900)
    )
    canvas = Canvas(props.background(rng, size, size), view)
    for _ in range(rng.choice((0, 0, 1, 1, 2, 4))):
        lay_clutter(rng, props, canvas, within_mm=size / px_per_mm / 2)
    if rng.random() < 0.3:
        _lay_cards_aside(rng, props, canvas)
    _lay_main_cards(rng, props, canvas, layouts)
    labels = [label for card in canvas.cards for label in _labels_for(canvas, card)]
    names = [card.sprite.card for card in canvas.cards if card.sprite.card]
    return Scene(lighting.in_any_light(rng, canvas.image, blur_px=0.8), labels, names)
