"""Trials for the judge: a crop of a made-up deck's card, and lessons of which one at most shows the same face."""

from dataclasses import dataclass, replace
from random import Random

from vision.geometry import Image
from vision.reading.labels import NO_CARD, index_of
from vision.reading.taught.overlay import FACE, Patch

from . import crops
from .deck_props import DeckProps

LESSONS = 2
UNTAUGHT = 0.2  # the share of cards whose own lesson is left out


@dataclass(frozen=True)
class JudgeSample:
    crop: Image
    lessons: list[Image]
    answer: int  # `LESSONS` for none of them


def trial(rng: Random, props: DeckProps, patch: Patch) -> JudgeSample:
    props.deal(rng)
    errors = (0.012, 0.008, 0.022) if patch is FACE else (0.03, 0.02, 0.05)  # a lesson is cut with the first
    sample = crops.card_sample if patch is FACE else crops.index_sample
    cutting = crops.Cutting(patch.crop, patch.part, errors, 1.7, 0.06)
    seen = sample(rng, props, cutting)
    own = [name for name in props.names if seen.card != NO_CARD and index_of(name) == index_of(seen.card)]
    others = [name for name in props.names if name not in own]
    # The hard ones differ in one thing only.
    suit, _, symbol = seen.card.partition("-")
    odds = [0.05 + 1.3 * name.startswith(suit) + name.endswith(f"-{symbol}") for name in others]
    names, answer = rng.choices(others, odds, k=LESSONS), LESSONS
    if own and rng.random() > UNTAUGHT:
        names[0], answer = own[0], 0
    cutting = replace(cutting, crop=patch.lesson)
    lessons = [crops.lesson_sample(rng, props, name, cutting, seen.inverted).image for name in names]
    return JudgeSample(seen.image, lessons, answer)
