"""What a reader says about a quad, and the reader for the standard decks.

A reader straightens the quad into a small crop, and gives a probability for each card name. It also corrects the quad's
corners. The finder's quads are rough, so a careful reading crops again with the corrected quad until that stops moving.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from ..geometry import UNIT, Array, Crop, Image, Quad, mapping, project, turned
from . import labels
from .network import Network, sigmoid, softmax

SURE = 0.95  # the confidence that a sure reading needs; `benchmarks/calibration.py` measures how often that is wrong
SURE_SCORE = 0.3  # the finder's score that a sure reading needs
NOT_SURE = 0.9 * SURE  # the confidence to which a reading is lowered when it must not be sure
BEYOND_DOUBT = 0.975
MIN_PRESENCE = 0.5
NO_PRESENCE = 0.03
CREDIBLE = 1.3  # of the finder's score and the reader's presence, added together
MAX_CROPS = 3
STRAIGHT = 0.025  # a crop whose corners are off by less than this share of its sides needs no second try
PROBABILITY_FLOOR = 0.01  # added to each source of evidence, so that no single one can rule a card out


@dataclass(frozen=True)
class Reading:
    """What a reader makes of one whole card, or of one index."""

    quad: Quad  # with its corners corrected
    probabilities: Array  # of each of `names`; what their sum lacks of 1 is the probability that it is none of them
    under_card: float = 0  # the probability that another card lies on it
    under_hand: float = 0  # the probability that a hand does
    inverted: float = 0  # the probability that `quad` has it upside down
    score: float = 1  # the finder's score, if the quad came from the finder
    names: tuple[str, ...] = labels.CARDS  # a taught deck's other faces follow the standard ones
    face_down: bool = False  # whether it shows the back of a taught deck
    only_color_in_doubt: bool = False  # its symbol was sure before `refine` lowered its confidence
    index_agreement: float = 0  # how far a whole card's indices name it too, once a photo scan has checked them

    @property
    def card(self) -> str:
        """The likeliest name."""
        return self.names[int(self.probabilities.argmax())]

    def likeliest(self, count: int) -> tuple[str, ...]:
        return tuple(self.names[position] for position in np.argsort(-self.probabilities)[:count])

    @property
    def confidence(self) -> float:
        """The probability of the likeliest name."""
        return float(self.probabilities.max())

    @property
    def sure(self) -> bool:
        """Whether the card can be named without a question mark.

        Two things must hold: the reader's confidence is at least `SURE`, and the finder's score for the place is at
        least `SURE_SCORE`. What goes into the confidence depends on the deck.

        - For a standard deck it is the classifier's probability of the symbol, times that of the colour.
        - For a taught deck it comes from `taught.matcher`. A lesson that is very similar and has no rival is sure at
          once. Otherwise the confidence is the face's share of the probability among its rivals, times the probability
          that the lesson fits the card at all. While a face of the same colour or symbol is untaught, a match that does
          not fit closely everywhere is capped below `SURE` (`taught.untaught_penalty`).

        With either kind, `CardDetector.read` lowers the confidence if two crops of one card name different cards. A
        photo scan also weighs a face against its two indices (`whole_cards`), and never makes a wild sure by its index
        alone, because four kinds of wild share that index.
        """
        return self.confidence >= SURE and self.score >= SURE_SCORE

    @property
    def symbol_is_sure(self) -> bool:
        """Whether the card would be sure if its colour did not matter, as it does not for its points."""
        symbol = labels.split(self.card)[1]
        same_symbol = [labels.split(name)[1] == symbol for name in self.names]
        reads_surely = float(self.probabilities[same_symbol].sum()) >= SURE and self.score >= SURE_SCORE
        return reads_surely or self.only_color_in_doubt

    @property
    def presence(self) -> float:
        """The probability that this is any of the cards that the reader knows."""
        return float(self.probabilities.sum())

    @property
    def present(self) -> bool:
        return self.presence >= MIN_PRESENCE

    @property
    def credible(self) -> bool:
        """Whether the finder and the reader between them leave little doubt that this is a card."""
        return self.score + self.presence >= CREDIBLE

    @property
    def upright(self) -> Quad:
        return turned(self.quad) if self.inverted > 0.5 else self.quad

    @property
    def card_likelihoods(self) -> Array:
        """For the reading of an index: the probability, for each of `names`, that this is the index of that card."""
        return self.probabilities[[self.names.index(labels.index_of(name)) for name in self.names]]


def average(readings: Sequence[Reading]) -> Reading:
    """Return the last of several readings of one card, with the mean of all their probabilities."""
    return replace(readings[-1], probabilities=np.mean([reading.probabilities for reading in readings], axis=0))


def refine(unsure: Reading, evidence: list[Array]) -> Reading:
    """Multiply in what other parts of the card say about each name. The result is never sure."""
    product = np.prod([source + PROBABILITY_FLOOR for source in (unsure.probabilities, *evidence)], axis=0)
    refined = replace(unsure, probabilities=product / product.sum() * min(unsure.presence, NOT_SURE))
    keeps_its_symbol = labels.split(refined.card)[1] == labels.split(unsure.card)[1]
    return replace(refined, only_color_in_doubt=unsure.symbol_is_sure and keeps_its_symbol)


def corrected_quad(quad: Quad, corner_shifts: Array) -> Quad:
    """Apply a network's eight corner corrections to a quad, unless they would make it concave."""
    corrected = project(mapping(UNIT, quad), UNIT + corner_shifts.reshape(4, 2) * labels.SHIFT_UNIT)
    return corrected if cv2.isContourConvex(corrected) else quad


def is_straight(quad: Quad, corrected: Quad) -> bool:
    """Whether a crop of the quad was already so straight that cropping the corrected one would gain nothing."""
    return bool(np.abs(project(mapping(quad, UNIT), corrected) - UNIT).mean() < STRAIGHT)


class Reader(Protocol):
    """Reads whole cards, or else indices."""

    def read_once(self, image: Image, quad: Quad) -> Reading:
        """Read the quad's crop as it is."""

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        """Read a whole card as `read` does, but stop after the first crop if that leaves no doubt."""

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        """Crop again until the crop is straight. With `both_ways`, a whole card is read upside down too."""


class StandardReader:
    """A `Reader` that classifies the colour and the symbol of a standard card."""

    def __init__(self, name: str, crop: Crop) -> None:
        self._network = Network(name)
        self._crop = crop

    def read_once(self, image: Image, quad: Quad) -> Reading:
        (output,) = self._network(self._crop.cut(image, quad))
        symbols = softmax(output[labels.SYMBOL_LOGITS])
        colors = softmax(output[labels.COLOR_LOGITS])
        colored_cards = np.outer(colors, symbols[: len(labels.COLORED)]).ravel()
        wilds = symbols[len(labels.COLORED) : -1]  # the last symbol is "no card"
        under_card, under_hand, inverted = sigmoid(output[labels.FLAG_LOGITS]).tolist()
        corrected = corrected_quad(quad, output[labels.CORNER_SHIFTS])
        return Reading(corrected, np.concatenate([colored_cards, wilds]), under_card, under_hand, inverted)

    def read_quickly(self, image: Image, quad: Quad) -> Reading:
        """Stopping early saves about 7% of the CPU time of watching a clip."""
        reading = self.read_once(image, quad)
        if reading.confidence >= BEYOND_DOUBT or reading.presence < NO_PRESENCE:
            return reading
        return self.read(image, reading.quad, both_ways=True)

    def read(self, image: Image, quad: Quad, both_ways: bool) -> Reading:
        for _ in range(MAX_CROPS):
            reading = self.read_once(image, quad)
            if is_straight(quad, reading.quad):
                break
            quad = reading.quad
        if not both_ways:
            return reading
        upside_down = self.read_once(image, turned(reading.quad))
        return Reading(
            quad=(reading.quad + turned(upside_down.quad)) / 2,
            probabilities=(reading.probabilities + upside_down.probabilities) / 2,
            under_card=(reading.under_card + upside_down.under_card) / 2,
            under_hand=(reading.under_hand + upside_down.under_hand) / 2,
            inverted=(reading.inverted + 1 - upside_down.inverted) / 2,
        )
