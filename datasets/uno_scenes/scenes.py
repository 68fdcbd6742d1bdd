"""Labelled scenes for the finder: single cards, piles, fans, spreads, hands, and tables with no UNO card at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from vision.geometry import CARD, CARD_LENGTH_MM, INDICES, Array, Image, Quad, centre, contains, project, rectangle
from vision.reading.pose import CARD_CLASS, INDEX_CLASS

from . import light, pen
from .canvas import HAND, THING, Canvas, PlacedCard, camera, pose
from .props import Props

CARD_PX = (40, 135)  # the lengths at which the finder learns cards
MOST_UNDER_CARD = 0.1  # a card that has more than this beneath other cards is left to its indices
LEAST_SEEN = 0.55
LAYOUTS = (20, 30, 33, 17)  # how common a single card, a pile, a fan and a spread are
SLANTS = ((0, 15), (0, 40), (20, 58))  # ranges of degrees, each as common as the others


@dataclass(frozen=True)
class Label:
    kind: int
    card: str
    quad: Quad


@dataclass(frozen=True)
class Scene:
    image: Image
    labels: list[Label]
    cards: list[str]  # every face-up card, however little of it shows


def pile(rng: Random, count: int) -> list[Array]:
    scatter, turn, base = rng.choice((2, 7, 12, 18)), rng.choice((5, 25, 180, 180)), rng.uniform(0, 360)
    return [pose(rng.gauss(0, scatter), rng.gauss(0, scatter), base + rng.uniform(-turn, turn)) for _ in range(count)]


def fan(rng: Random, count: int) -> list[Array]:
    """Return cards fanned about a point near their feet, or slid apart in a row."""
    base = pose(0, 0, rng.uniform(0, 360), (0, 0))
    if rng.random() < 0.3:
        step = np.array([rng.uniform(14, 45), rng.uniform(-8, 22)])
        spots = [(i - count / 2) * step + (rng.gauss(0, 2), rng.gauss(0, 3)) for i in range(count)]
        return [base @ pose(x, y, rng.gauss(0, 6)) for x, y in spots]
    pivot = (rng.uniform(5, 30), rng.uniform(70, 135))
    angle = float(np.degrees(rng.uniform(12, 30) / (pivot[1] - 10))) * (1 if rng.random() < 0.88 else -1)
    return [base @ pose(0, pivot[1] - 44, (i - count / 2) * angle + rng.gauss(0, 2), pivot) for i in range(count)]


def spread(rng: Random, count: int) -> list[Array]:
    base = pose(rng.uniform(-30, 30), rng.uniform(-30, 30), rng.uniform(0, 360), (0, 0))
    tidy = rng.random() < 0.45
    pitch = (rng.uniform(57, 70), rng.uniform(89, 100)) if tidy else (rng.uniform(65, 105),) * 2
    cells = rng.sample([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y], min(count - 1, 8))
    return [base @ pose(x * pitch[0], y * pitch[1], rng.gauss(0, 3 if tidy else 90)) for x, y in [(0, 0), *cells]]


def reach(rng: Random, props: Props, canvas: Canvas, place: Array, depth_mm: float) -> None:
    """Lay a hand so that its fingertips come `depth_mm` past the edge of the card at `place`."""
    hand, angle = props.hand(rng), rng.uniform(0, 360)
    outward = np.array([1, 0]) @ pen.rotation(angle)
    x, y = centre(CARD) + outward * ((CARD[2] / 2 / np.maximum(np.abs(outward), 1e-3)).min() - depth_mm)
    canvas.lay(hand, place @ pose(x, y, angle + rng.gauss(0, 20), (0, hand.size[1] / 2), rng.uniform(0.7, 1.1)), HAND)


def litter(rng: Random, props: Props, canvas: Canvas, within_mm: float) -> None:
    thing = props.clutter(rng)
    x, y = rng.uniform(-within_mm, within_mm), rng.uniform(-within_mm, within_mm)
    middle = (thing.size[0] / 2, thing.size[1] / 2)
    canvas.lay(thing, pose(x, y, rng.uniform(0, 360), middle, rng.uniform(0.6, 1.7)), THING)


def index_seen(canvas: Canvas, laid: PlacedCard, end: int) -> float:
    index = laid.sprite.index
    return 0 if index is None else canvas.cover(laid, CARD[2] - index if end else index).seen


def _labels(canvas: Canvas, laid: PlacedCard) -> list[Label]:
    if laid.sprite.card is None:
        return []
    cover = canvas.cover(laid)
    parts = [(INDEX_CLASS, INDICES[end]) for end in (0, 1) if index_seen(canvas, laid, end) >= LEAST_SEEN]
    if cover.under_card <= MOST_UNDER_CARD and cover.seen >= LEAST_SEEN:
        parts.append((CARD_CLASS, CARD))
    labels = [Label(kind, laid.sprite.card, project(laid.to_picture, part)) for kind, part in parts]
    return [label for label in labels if contains(rectangle(*canvas.image.shape[1::-1]), centre(label.quad))]


def scene(
    rng: Random,
    props: Props,
    size: int = 160,
    card_px: tuple[int, int] = CARD_PX,
    layouts: Sequence[float] = LAYOUTS,
    slants: Sequence[tuple[float, float]] = SLANTS,
) -> Scene:
    px_per_mm = rng.triangular(*card_px, sum(card_px) * 0.46) / CARD_LENGTH_MM
    middle = (size * rng.uniform(0.28, 0.72), size * rng.uniform(0.28, 0.72))
    slant = rng.choice([rng.uniform(*degrees) for degrees in slants])
    view = camera(middle, px_per_mm, slant, rng.uniform(0, 360), rng.uniform(0, 360), rng.uniform(220, 900))
    canvas, within_mm = Canvas(props.background(rng, size, size), view), size / px_per_mm / 2
    for _ in range(rng.choice((0, 0, 1, 1, 2, 4))):
        litter(rng, props, canvas, within_mm)
    if rng.random() < 0.3:  # a draw pile, or cards of another game
        draw = props.back if rng.random() < 0.55 else props.foreign_card
        aside = pose(0, 0, rng.uniform(0, 360), (rng.uniform(50, 110), 0))
        for place in rng.choice((pile, fan))(rng, rng.randint(1, 3)):
            canvas.lay_card(draw(rng), aside @ place)
    layout, counts = rng.choices([(pile, (1, 1)), (pile, (2, 7)), (fan, (2, 6)), (spread, (2, 7))], layouts)[0]
    places, foreign = layout(rng, rng.randint(*counts)), rng.random() < 0.08
    if rng.random() < 0.05:
        places = []
    if places and rng.random() < 0.1:  # held in the palm
        reach(rng, props, canvas, places[-1], rng.uniform(60, 130))
    for place in places:
        draw = props.foreign_card if foreign else props.back if rng.random() < 0.04 else props.card
        canvas.lay_card(draw(rng), place)
    if rng.random() < 0.28:
        reach(rng, props, canvas, places[-1] if places else pose(0, 0, 0), rng.uniform(0, 50))
    labels = [label for laid in canvas.cards for label in _labels(canvas, laid)]
    cards = [laid.sprite.card for laid in canvas.cards if laid.sprite.card]
    return Scene(light.photograph(rng, canvas.image, 0.8), labels, cards)
