"""Samples for training the judge, which is the network that says whether a crop and a lesson show the same face.

A lesson is the picture with which a family taught a card. Each sample is a multiple-choice question: a crop from a
made-up deck, and a few lessons from that deck, of which at most one shows the same face.
"""

from dataclasses import dataclass, replace
from random import Random

from vision.geometry import Image
from vision.reading.labels import NO_CARD, index_of
from vision.reading.taught.overlay import FACE, Patch

from . import crops, lighting
from .deck_props import DeckProps

LESSONS = 2  # in each sample
VIDEO_SHARE = 0.3  # of the crops, whose colours are smeared as in a video
UNTAUGHT_SHARE = 0.3  # of the cards, whose own lesson is left out


@dataclass(frozen=True)
class JudgeSample:
    crop: Image
    lessons: list[Image]
    answer: int  # the position of the lesson that matches, or `LESSONS` if none does


def trial(rng: Random, props: DeckProps, patch: Patch) -> JudgeSample:
    """Return a sample from a newly dealt deck. `patch` says whether it shows whole faces or indices."""
    props.deal(rng, for_corners=patch is not FACE)
    errors = (0.012, 0.008, 0.022) if patch is FACE else (0.03, 0.02, 0.05)  # A lesson is cut with the first.
    cutting = crops.Cutting(patch.crop, patch.part, errors, blur_px=1.7, no_card=0.06)
    make_sample = crops.card_sample if patch is FACE else crops.index_sample
    sample = make_sample(rng, props, cutting)
    names, answer = _choose_lessons(rng, props.names, sample.card)
    lesson_cutting = replace(cutting, crop=patch.lesson)
    lessons = [crops.lesson_sample(rng, props, name, lesson_cutting, sample.inverted).image for name in names]
    crop = lighting.as_video(rng, sample.image) if rng.random() < VIDEO_SHARE else sample.image
    return JudgeSample(crop, lessons, answer)


def _choose_lessons(rng: Random, deck_names: list[str], true_name: str) -> tuple[list[str], int]:
    """Return the cards whose lessons are offered, and the right answer."""
    matching = [name for name in deck_names if true_name != NO_CARD and index_of(name) == index_of(true_name)]
    others = [name for name in deck_names if name not in matching]
    names = rng.choices(others, [_weight_as_wrong_answer(name, true_name) for name in others], k=LESSONS)
    if matching and rng.random() > UNTAUGHT_SHARE:
        return [matching[0], *names[1:]], 0
    return names, LESSONS


def _weight_as_wrong_answer(name: str, true_name: str) -> float:
    """Cards that share the suit or the symbol are the hard ones to tell apart, so they are offered most."""
    suit, _, symbol = true_name.partition("-")
    weight = 0.05
    if name.startswith(suit):
        weight += 1.3
    if name.endswith(f"-{symbol}"):
        weight += 1
    return weight
