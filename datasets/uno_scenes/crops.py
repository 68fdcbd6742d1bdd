"""Labelled crops for the readers, cut as roughly as the finder cuts them."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from vision.geometry import (
    CARD,
    CARD_CROP,
    INDEX,
    INDEX_CROP,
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

from . import light, pen, scenes
from .canvas import Canvas, Cover, pose
from .props import Props

HOME = np.eye(3)  # the card to be read lies at the table's origin


@dataclass(frozen=True)
class Sample:
    image: Image
    card: str
    shifts: Array  # from the crop's corners to the true ones, in sides of the quad
    cover: Cover
    inverted: bool = False


@dataclass(frozen=True)
class Cutting:
    crop: Crop
    part: Quad  # of the card
    errors: tuple[float, ...]  # how roughly, as shares of the part's size
    blur_px: float
    no_card: float  # the share of crops that show something else


WHOLE = Cutting(CARD_CROP, CARD, (0.012, 0.03, 0.05, 0.08), 1.4, 0.24)
CORNER = Cutting(INDEX_CROP, INDEX, (0.025, 0.05, 0.09, 0.14), 1.9, 0.27)


def _roughly(rng: Random, quad: Quad, error: float) -> Quad:
    """Return the quad moved, turned, scaled and skewed, each by about `error` of its size."""
    side = float(np.mean(quad[2] - quad[0]))
    linear = pen.rotation(rng.gauss(0, 70 * error)) * np.exp(rng.gauss(0, error))
    linear = linear + np.reshape([rng.gauss(0, error * 0.6) for _ in range(4)], (2, 2))
    wobble = np.reshape([rng.gauss(0, error * 0.3) for _ in range(8)], (4, 2)) + [
        rng.gauss(0, error * 0.7) for _ in "xy"
    ]
    return np.asarray((quad - centre(quad)) @ linear + centre(quad) + wobble * side)


def _table(rng: Random, props: Props, crop: Crop, cut: Quad) -> Canvas:
    canvas = Canvas(props.background(rng, crop.width, crop.height), mapping(cut, crop.quad))
    if rng.random() < 0.2:
        scenes.litter(rng, props, canvas, 60)
    for _ in range(rng.choice((0, 0, 1, 2, 3))):
        scatter, turn = rng.choice((4, 15)), rng.choice((8, 30, 180))
        canvas.lay_card(props.card(rng), pose(rng.gauss(28, scatter), rng.gauss(44, scatter), rng.gauss(0, turn)))
    return canvas


def _finish(rng: Random, canvas: Canvas, card: str, cut: Quad, true: Quad, cover: Cover, blur_px: float) -> Sample:
    image = light.photograph(rng, canvas.image, blur_px)
    if rng.random() < 0.07:  # the picture's edge
        y, x = np.indices(image.shape[:2])
        outward = pen.rotation(rng.uniform(0, 360))[0]
        image[(x / x.max() - 0.5) * outward[0] + (y / y.max() - 0.5) * outward[1] > rng.uniform(0.22, 0.5)] = OUTSIDE
    return Sample(image, card, project(mapping(cut, UNIT), true) - UNIT, cover)


def _not_a_card(rng: Random, props: Props, crop: Crop, part: Quad, wrong: list[Array]) -> Sample:
    """Return a crop of a back, another game's card, clutter, or the `wrong` part of an UNO card."""
    cut, kind = _roughly(rng, part, 0.05), rng.random()
    # The finder errs where there is something to see, so take the busiest of a few backgrounds.
    background = max(
        (props.background(rng, crop.width, crop.height) for _ in range(3)),
        key=lambda image: image.std(axis=(0, 1)).sum(),
    )
    canvas = Canvas(background, mapping(cut, crop.quad))
    if kind < 0.38:  # whole, or a letter of it that the finder took for a small card
        detail = pose(
            float(part[2, 0] / 2),
            float(part[2, 1] / 2),
            rng.uniform(0, 360),
            (rng.uniform(8, 48), rng.uniform(20, 68)),
            rng.uniform(1, 5),
        )
        canvas.lay_card(
            (props.back if kind < 0.22 else props.foreign_card)(rng),
            rng.choice((pose(28, 44, rng.choice((0, 180))), detail)),
        )
    elif kind < 0.52:
        canvas.lay_card(props.card(rng), rng.choice(wrong))
    elif kind < 0.7:
        thing = props.clutter(rng)
        canvas.lay(thing, mapping(UNIT * thing.size, _roughly(rng, CARD, rng.choice((0.02, 0.1, 0.15)))), 1)
    if rng.random() < 0.15:
        scenes.reach(rng, props, canvas, HOME, rng.uniform(10, 120))
    return _finish(rng, canvas, NO_CARD, cut, cut, Cover(0, 0, 0), 1.2)


def card_sample(rng: Random, props: Props, cutting: Cutting = WHOLE) -> Sample:
    if rng.random() < cutting.no_card:
        angle = rng.uniform(0, 360)
        x, y = np.array([rng.uniform(42, 65), 0]) @ pen.rotation(angle) + centre(CARD)
        wrong = [
            pose(x, y, rng.uniform(0, 360)),
            pose(28, 44, angle, (rng.uniform(8, 48), rng.uniform(8, 80)), rng.uniform(2.2, 5)),
        ]
        return _not_a_card(rng, props, cutting.crop, CARD, wrong)
    while True:
        cut = _roughly(rng, CARD, rng.choice(cutting.errors))
        canvas, sprite = _table(rng, props, cutting.crop, cut), props.card(rng)
        if rng.random() < 0.08:
            scenes.reach(rng, props, canvas, HOME, rng.uniform(60, 130))
        inverted = rng.random() < 0.5
        laid = canvas.lay_card(sprite, pose(28, 44, 180 * inverted))
        if rng.random() < 0.22:
            x, y = np.array([rng.uniform(32, 75), 0]) @ pen.rotation(rng.uniform(0, 360)) + centre(CARD)
            other = props.card(rng, sprite.card if rng.random() < 0.1 else None)
            canvas.lay_card(other, pose(x, y, rng.gauss(0, rng.choice((15, 90)))))
        if rng.random() < 0.25:
            scenes.reach(rng, props, canvas, HOME, rng.uniform(5, 50))
        cover = canvas.cover(laid)
        if cover.seen >= 0.5 and sprite.card:
            return replace(_finish(rng, canvas, sprite.card, cut, CARD, cover, cutting.blur_px), inverted=inverted)


def index_sample(rng: Random, props: Props, cutting: Cutting = CORNER) -> Sample:
    if rng.random() < cutting.no_card:
        wrong = [
            pose(0, 0, 90, (0, 88)), pose(0, 0, 270, (56, 0)),  # the two corners that carry no index
            pose(11, 11, rng.uniform(0, 360), (rng.uniform(18, 38), rng.uniform(28, 60)), rng.uniform(0.5, 1.4)),
            pose(11, 11, rng.uniform(70, 290), (11, 11)),
        ]  # fmt: skip
        return _not_a_card(rng, props, cutting.crop, cutting.part, wrong)
    while True:
        cut = _roughly(rng, cutting.part, rng.choice(cutting.errors))
        canvas, sprite, end = _table(rng, props, cutting.crop, cut), props.card(rng), rng.randrange(2)
        if rng.random() < 0.4:  # the card before it in a fan
            canvas.lay_card(props.card(rng), pose(-rng.uniform(10, 24), rng.gauss(3, 5), -rng.uniform(-3, 22), (0, 0)))
        laid = canvas.lay_card(sprite, pose(28, 44, 180 * end))
        kind = rng.random()
        if kind < 0.5:  # the card after it
            canvas.lay_card(props.card(rng), pose(rng.uniform(11, 28), rng.gauss(-2, 7), rng.uniform(-8, 28), (0, 0)))
        elif kind < 0.7:
            x, y = np.array([rng.uniform(35, 60), 0]) @ pen.rotation(rng.uniform(-60, 150)) + 11
            canvas.lay_card(props.card(rng), pose(x, y, rng.uniform(0, 360)))
        if rng.random() < 0.08:
            scenes.reach(rng, props, canvas, HOME, rng.uniform(5, 40))
        seen = scenes.index_seen(canvas, laid, end)
        if seen >= scenes.LEAST_SEEN and sprite.card:
            cover = Cover(seen, 1 - seen, 0)
            return _finish(rng, canvas, index_of(sprite.card), cut, cutting.part, cover, cutting.blur_px)


def _bowed(rng: Random, image: Image) -> Image:
    """A sprite keeps its bend, and a card does not."""
    y, x = np.indices(image.shape[:2], np.float32)
    share = rng.choice((0.004, 0.008, 0.016))  # of the crop's height
    bow = cv2.resize(pen.noise(rng, 3, 3, 2) - 0.5, image.shape[1::-1]) * (2 * share * len(image))
    return cv2.remap(image, x + bow[..., 0], y + bow[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def lesson_sample(rng: Random, props: Props, card: str, cutting: Cutting, inverted: bool) -> Sample:
    """Return a card, or its index, as it is shown to teach it: alone, well cut, and mostly in fair light."""
    crop, part = cutting.crop, cutting.part
    cut = _roughly(rng, part, cutting.errors[0])
    canvas = Canvas(props.background(rng, crop.width, crop.height), mapping(cut, crop.quad))
    canvas.lay_card(props.card(rng, card), pose(28, 44, 180 * inverted))
    image = (light.exposed if rng.random() < 0.75 else light.photograph)(rng, _bowed(rng, canvas.image))
    return Sample(image, card, project(mapping(cut, UNIT), part) - UNIT, Cover(1, 0, 0), inverted and part is CARD)


def lying(sample: Sample, inverted: bool) -> Sample:
    """Return the sample, turned if need be to lie that way up."""
    if sample.inverted == inverted:
        return sample
    return replace(sample, image=sample.image[::-1, ::-1].copy(), shifts=-turned(sample.shifts), inverted=inverted)
