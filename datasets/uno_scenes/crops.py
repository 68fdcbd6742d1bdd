"""Labelled crops of one card or one corner index, for training the networks that read them.

In use, a crop is cut where the finder says that the card is, which is never exact. So these crops are cut with errors
of about the same size, and some show no card at all. The card to be read always has its top left corner at the table's
origin, so that the table's millimetres are also the card's.
"""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from vision.geometry import (
    CARD,
    CARD_CROP,
    INDEX,
    INDEX_CROP,
    INDEX_MM,
    OUTSIDE,
    UNIT,
    Array,
    Crop,
    Image,
    Quad,
    centre,
    mapping,
    project,
    turned,
)
from vision.reading.labels import NO_CARD, index_of

from . import lighting, pen, scenes
from .canvas import Canvas, Cover, pose
from .design import CARD_MIDDLE, CARD_SIZE
from .props import Props

AT_ORIGIN = np.eye(3)  # the pose of the card to be read, when it is upright
INDEX_MIDDLE = (INDEX_MM / 2, INDEX_MM / 2)
TOP_LEFT = (0, 0)


@dataclass(frozen=True)
class Sample:
    image: Image
    card: str
    shifts: Array  # from the corners of the cut to the true corners, in sides of the cut
    cover: Cover
    inverted: bool = False  # whether the card lies upside down


@dataclass(frozen=True)
class Cutting:
    """Says which part of a card is cut, and how badly."""

    crop: Crop
    part: Quad
    errors: tuple[float, ...]  # sizes of error to choose from, as shares of the part's size
    blur_px: float
    no_card: float  # the share of crops that show something else


WHOLE = Cutting(CARD_CROP, CARD, errors=(0.012, 0.03, 0.05, 0.08), blur_px=1.4, no_card=0.24)
CORNER = Cutting(INDEX_CROP, INDEX, errors=(0.025, 0.05, 0.09, 0.14), blur_px=1.9, no_card=0.27)


def card_sample(rng: Random, props: Props, cutting: Cutting = WHOLE) -> Sample:
    """Return a crop of a whole card of which at least half is in view, or of something that is no card."""
    if rng.random() < cutting.no_card:
        return _no_card_sample(rng, props, cutting.crop, CARD, _layouts_that_miss_the_card(rng))
    while True:
        cut = _perturb(rng, CARD, rng.choice(cutting.errors))
        canvas = _table_under_card(rng, props, cutting.crop, cut)
        sprite = props.card(rng)
        if rng.random() < 0.08:  # a palm under the card
            scenes.lay_hand(rng, props, canvas, AT_ORIGIN, rng.uniform(60, 130))
        inverted = rng.random() < 0.5
        placed = canvas.lay_card(sprite, _pose_at_origin(inverted=inverted))
        if rng.random() < 0.22:  # another card over its edge, which is sometimes its twin
            x, y = _offset(rng.uniform(32, 75), rng.uniform(0, 360)) + centre(CARD)
            other = props.card(rng, sprite.card if rng.random() < 0.1 else None)
            canvas.lay_card(other, pose(x, y, rng.gauss(0, rng.choice((15, 90)))))
        if rng.random() < 0.25:  # fingers over it
            scenes.lay_hand(rng, props, canvas, AT_ORIGIN, rng.uniform(5, 50))
        cover = canvas.cover(placed)
        if cover.seen >= 0.5 and sprite.card:
            image = _photograph(rng, canvas, cutting.blur_px)
            return Sample(image, sprite.card, _corner_shifts(cut, CARD), cover, inverted)


def index_sample(rng: Random, props: Props, cutting: Cutting = CORNER) -> Sample:
    """Return a crop of an upright index that is mostly in view, or of something that is no index."""
    if rng.random() < cutting.no_card:
        return _no_card_sample(rng, props, cutting.crop, cutting.part, _layouts_that_miss_the_index(rng))
    while True:
        cut = _perturb(rng, cutting.part, rng.choice(cutting.errors))
        canvas = _table_under_card(rng, props, cutting.crop, cut)
        sprite = props.card(rng)
        end = rng.randrange(2)
        if rng.random() < 0.4:  # the card before it in a fan
            before = props.card(rng)
            canvas.lay_card(before, pose(-rng.uniform(10, 24), rng.gauss(3, 5), -rng.uniform(-3, 22), TOP_LEFT))
        placed = canvas.lay_card(sprite, _pose_at_origin(inverted=end == 1))
        _crowd_the_index(rng, props, canvas)
        seen = scenes.share_of_index_seen(canvas, placed, end)
        if seen >= scenes.LEAST_SEEN and sprite.card:
            image = _photograph(rng, canvas, cutting.blur_px)
            cover = Cover(seen, under_card=1 - seen, under_hand=0)
            return Sample(image, index_of(sprite.card), _corner_shifts(cut, cutting.part), cover)


def lesson_sample(rng: Random, props: Props, card: str, cutting: Cutting, inverted: bool) -> Sample:
    """Return a card, or its index, as a family shows it to teach it: alone, well cut, and mostly in fair light."""
    crop, part = cutting.crop, cutting.part
    cut = _perturb(rng, part, cutting.errors[0])
    canvas = Canvas(props.background(rng, crop.width, crop.height), mapping(cut, crop.quad))
    canvas.lay_card(props.card(rng, card), _pose_at_origin(inverted=inverted))
    add_light = lighting.in_fair_light if rng.random() < 0.75 else lighting.in_any_light
    image = add_light(rng, _warp_slightly(rng, canvas.image))
    uncovered = Cover(seen=1, under_card=0, under_hand=0)
    return Sample(image, card, _corner_shifts(cut, part), uncovered, inverted=inverted and part is CARD)


def with_orientation(sample: Sample, inverted: bool) -> Sample:
    """Return the sample, turned if need be so that its card is upside down or not, as asked."""
    if sample.inverted == inverted:
        return sample
    return replace(sample, image=sample.image[::-1, ::-1].copy(), shifts=-turned(sample.shifts), inverted=inverted)


def _pose_at_origin(*, inverted: bool) -> Array:
    return pose(*CARD_MIDDLE, 180 if inverted else 0)


def _offset(distance: float, degrees: float) -> Array:
    return np.asarray(np.array([distance, 0]) @ pen.rotation(degrees))


def _perturb(rng: Random, quad: Quad, error: float) -> Quad:
    """Return the quad moved, turned, scaled and skewed, each by about `error` of its size."""
    side = float(np.mean(quad[2] - quad[0]))
    turn_and_scale = pen.rotation(rng.gauss(0, 70 * error)) * np.exp(rng.gauss(0, error))
    skew = np.reshape([rng.gauss(0, error * 0.6) for _ in range(4)], (2, 2))
    corner_noise = np.reshape([rng.gauss(0, error * 0.3) for _ in range(8)], (4, 2))
    shift = [rng.gauss(0, error * 0.7) for _ in range(2)]
    return np.asarray((quad - centre(quad)) @ (turn_and_scale + skew) + centre(quad) + (corner_noise + shift) * side)


def _corner_shifts(cut: Quad, true_quad: Quad) -> Array:
    return np.asarray(project(mapping(cut, UNIT), true_quad) - UNIT)


def _table_under_card(rng: Random, props: Props, crop: Crop, cut: Quad) -> Canvas:
    """Return a canvas that shows the cut, with the clutter and the pile on which the card will lie."""
    canvas = Canvas(props.background(rng, crop.width, crop.height), mapping(cut, crop.quad))
    if rng.random() < 0.2:
        scenes.lay_clutter(rng, props, canvas, within_mm=60)
    for _ in range(rng.choice((0, 0, 1, 2, 3))):
        scatter_mm = rng.choice((4, 15))
        turn = rng.choice((8, 30, 180))
        sprite = props.card(rng)
        x, y = (rng.gauss(middle, scatter_mm) for middle in CARD_MIDDLE)
        canvas.lay_card(sprite, pose(x, y, rng.gauss(0, turn)))
    return canvas


def _crowd_the_index(rng: Random, props: Props, canvas: Canvas) -> None:
    """Lay what may come close to an index, or partly cover it."""
    kind = rng.random()
    if kind < 0.5:  # the card after it in a fan
        canvas.lay_card(props.card(rng), pose(rng.uniform(11, 28), rng.gauss(-2, 7), rng.uniform(-8, 28), TOP_LEFT))
    elif kind < 0.7:  # a card on top of it in a pile
        x, y = _offset(rng.uniform(35, 60), rng.uniform(-60, 150)) + INDEX_MIDDLE
        canvas.lay_card(props.card(rng), pose(x, y, rng.uniform(0, 360)))
    if rng.random() < 0.08:
        scenes.lay_hand(rng, props, canvas, AT_ORIGIN, rng.uniform(5, 40))


def _photograph(rng: Random, canvas: Canvas, blur_px: float) -> Image:
    """Return the crop in any light. A few crops run over the edge of the frame, where they are grey."""
    image = lighting.in_any_light(rng, canvas.image, blur_px)
    if rng.random() < 0.07:
        y, x = np.indices(image.shape[:2])
        outward = pen.rotation(rng.uniform(0, 360))[0]
        distance = (x / x.max() - 0.5) * outward[0] + (y / y.max() - 0.5) * outward[1]
        image[distance > rng.uniform(0.22, 0.5)] = OUTSIDE
    return image


def _warp_slightly(rng: Random, image: Image) -> Image:
    """A sprite always has the same bend, whereas a real card bends a little differently each time that it is laid."""
    y, x = np.indices(image.shape[:2], np.float32)
    share_of_height = rng.choice((0.004, 0.008, 0.016))
    shifts = cv2.resize(pen.noise(rng, 3, 3, 2) - 0.5, pen.size_px(image)) * (2 * share_of_height * len(image))
    return cv2.remap(image, x + shifts[..., 0], y + shifts[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _layouts_that_miss_the_card(rng: Random) -> list[list[Array]]:
    """Return ways of laying cards so that the crop holds none of them as it should. Each is the poses of its cards."""
    angle = rng.uniform(0, 360)
    x, y = _offset(rng.uniform(42, 65), angle) + centre(CARD)
    off_to_one_side = pose(x, y, rng.uniform(0, 360))
    enlarged_detail = pose(*CARD_MIDDLE, angle, (rng.uniform(8, 48), rng.uniform(8, 80)), rng.uniform(2.2, 5))
    cut_across = pose(*CARD_MIDDLE, rng.uniform(40, 140), CARD_MIDDLE, rng.uniform(1, 1.7))
    x, y = centre(CARD) + _offset(rng.uniform(0, 10), angle)
    on_a_mat = pose(x, y, angle, CARD_MIDDLE, rng.uniform(0.25, 0.55))
    to_each_side = [(side * rng.uniform(48, 62), rng.gauss(0, 4)) for side in (-1, 1)]
    around_a_gap = [pose(x, y, rng.gauss(0, 3)) for x, y in centre(CARD) + to_each_side]
    return [[off_to_one_side], [enlarged_detail], [cut_across], [cut_across], [on_a_mat], around_a_gap]


def _layouts_that_miss_the_index(rng: Random) -> list[list[Array]]:
    bottom_left_corner = pose(0, 0, 90, (0, CARD_SIZE[1]))
    top_right_corner = pose(0, 0, 270, (CARD_SIZE[0], 0))
    middle_of_card = pose(
        *INDEX_MIDDLE, rng.uniform(0, 360), (rng.uniform(18, 38), rng.uniform(28, 60)), rng.uniform(0.5, 1.4)
    )
    not_upright = pose(*INDEX_MIDDLE, rng.uniform(70, 290), INDEX_MIDDLE)
    return [[bottom_left_corner], [top_right_corner], [middle_of_card], [not_upright]]


def _no_card_sample(rng: Random, props: Props, crop: Crop, part: Quad, wrong_layouts: list[list[Array]]) -> Sample:
    """Return a crop of a back, another game's card, cards in one of the wrong layouts, clutter, or the table."""
    cut = _perturb(rng, part, 0.05)
    kind = rng.random()
    # The finder errs where there is something to see, so the busiest of a few backgrounds is taken.
    backgrounds = [props.background(rng, crop.width, crop.height) for _ in range(3)]
    canvas = Canvas(max(backgrounds, key=lambda image: image.std(axis=(0, 1)).sum()), mapping(cut, crop.quad))
    if kind < 0.38:  # The finder may take the whole card for an UNO card, or a letter on it for a small one.
        x, y = (part[2] / 2).tolist()
        enlarged_detail = pose(x, y, rng.uniform(0, 360), (rng.uniform(8, 48), rng.uniform(20, 68)), rng.uniform(1, 5))
        sprite = props.back(rng) if kind < 0.22 else props.foreign_card(rng)
        whole = pose(*CARD_MIDDLE, rng.choice((0, 180)))
        canvas.lay_card(sprite, rng.choice((whole, enlarged_detail)))
    elif kind < 0.64:
        for place in rng.choice(wrong_layouts):
            canvas.lay_card(props.card(rng), place)
    elif kind < 0.8:  # clutter, stretched to about the shape of a card
        clutter = props.clutter(rng)
        outline = _perturb(rng, CARD, rng.choice((0.02, 0.1, 0.15)))
        canvas.lay(clutter, mapping(UNIT * clutter.size, outline), owner=1)
    if rng.random() < 0.15:
        scenes.lay_hand(rng, props, canvas, AT_ORIGIN, rng.uniform(10, 120))
    return Sample(_photograph(rng, canvas, blur_px=1.2), NO_CARD, _corner_shifts(cut, cut), Cover(0, 0, 0))
