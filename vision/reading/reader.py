"""The readers: which card a quad holds, how sure that is, and where exactly its corners lie."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from ..geometry import UNIT, Array, Crop, Image, Quad, mapping, project, turned
from . import labels
from .network import Network

SURE = 0.95  # calibrated on drawn scenes; see the model card
BEYOND_DOUBT = 0.975
SURE_SCORE = 0.3
CREDIBLE = 1.3
LEAST_PRESENCE = 0.5
STRAIGHT = 0.025  # a crop that is off by less than this share of its sides needs no second cut


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())


@dataclass(frozen=True)
class Reading:
    quad: Quad
    odds: Array  # of each of `names`; what they lack of 1 is the chance that it is none of them
    under_card: float = 0
    under_hand: float = 0
    inverted: float = 0
    score: float = 1  # the finder's
    names: tuple[str, ...] = labels.CARDS  # a taught deck's further cards follow the standard ones
    face_down: bool = False  # it shows a taught back

    @property
    def card(self) -> str:
        return self.names[int(self.odds.argmax())]

    def likeliest(self, count: int) -> tuple[str, ...]:
        return tuple(self.names[place] for place in np.argsort(-self.odds)[:count])

    @property
    def as_corner(self) -> Array:
        """Of a corner's reading: for each card, the odds that this is the corner that it has."""
        return self.odds[labels.index_places(self.names)]

    @property
    def confidence(self) -> float:
        return float(self.odds.max())

    @property
    def upright(self) -> Quad:
        return turned(self.quad) if self.inverted > 0.5 else self.quad

    @property
    def present(self) -> bool:
        return float(self.odds.sum()) >= LEAST_PRESENCE

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE and self.score >= SURE_SCORE

    @property
    def credible(self) -> bool:
        """Whether finder and reader between them leave little doubt that this is a card."""
        return self.score + float(self.odds.sum()) >= CREDIBLE


def weighed(readings: Sequence[Reading]) -> Reading:
    """Return the last of several readings of one card, with the odds of them all."""
    return replace(readings[-1], odds=np.mean([reading.odds for reading in readings], axis=0))


class Reader(Protocol):
    def read_once(self, image: Image, quad: Quad) -> Reading:
        """Read what is in the quad as it is cut."""

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        """Read a whole card, with one glance if that leaves no doubt."""

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        """Cut again until the crop is straight. A whole card is then also read the other way up."""


def is_straight(quad: Quad, better: Quad) -> bool:
    return bool(np.abs(project(mapping(quad, UNIT), better) - UNIT).mean() < STRAIGHT)


class StandardReader:
    def __init__(self, name: str, crop: Crop) -> None:
        self._network, self._crop = Network(name), crop

    def read_once(self, image: Image, quad: Quad) -> Reading:
        (said,) = self._network(self._crop.cut(image, quad))
        symbols, colors = _softmax(said[labels.SYMBOL_LOGITS]), _softmax(said[labels.COLOR_LOGITS])
        colored = len(labels.COLORED)
        odds = np.concatenate([np.outer(colors, symbols[:colored]).ravel(), symbols[colored:-1]])
        better = project(mapping(UNIT, quad), UNIT + said[labels.CORNER_SHIFTS].reshape(4, 2) * labels.SHIFT_UNIT)
        flags = 1 / (1 + np.exp(-said[labels.FLAG_LOGITS].clip(-30, 30)))
        return Reading(better if cv2.isContourConvex(better) else quad, odds, *flags.tolist())

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        reading = self.read_once(image, quad)
        if reading.confidence >= BEYOND_DOUBT or reading.odds.sum() < 0.03:
            return reading
        return self.read(image, reading.quad, both_ways=True)

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        for _ in range(3):
            reading = self.read_once(image, quad)
            if is_straight(quad, reading.quad) or reading.odds.sum() < 0.03:
                break
            quad = reading.quad
        if not (both_ways and reading.odds.sum() >= 0.1):
            return reading
        other = self.read_once(image, turned(reading.quad))
        return Reading(
            (reading.quad + turned(other.quad)) / 2,
            (reading.odds + other.odds) / 2,
            (reading.under_card + other.under_card) / 2,
            (reading.under_hand + other.under_hand) / 2,
            (reading.inverted + 1 - other.inverted) / 2,
        )
