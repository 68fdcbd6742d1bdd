"""A deck that is not wholly taught. A card that has no lesson is much like those of its colour, and of its symbol."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from .candidates import Candidates
from .lens import AlignedLesson, Allowance

# The blemish that a true match seldom exceeds. Another colour may differ in no more than a suit's sign.
OTHER_SYMBOL, OTHER_COLOR = Allowance(0.15, 15), Allowance(0.1, 8)
LEAST_LIKENESS = 0.88  # where the card may be of another colour
ROUGHER = 0.015  # how much less alike a photo is to a lesson than one lesson to another
SUSPECT, UNLIKE = 0.85, 0.55  # the most that a reading is then worth, and when it is twice as far off


def kind_of(face: str) -> tuple[str, str]:
    """Return a face's colour or suit, and its symbol. The wilds are one colour."""
    color, _, symbol = face.partition("-")
    return color, face if color == "wild" else symbol


class UntaughtPenalty:
    def __init__(self, untaught: Collection[str], candidates: Candidates) -> None:
        self._candidates = candidates
        self._colors, self._symbols = ({kind_of(face)[half] for face in untaught} for half in range(2))

    def may_pass_for(self, face: str) -> bool:
        color, symbol = kind_of(face)
        return color in self._colors or symbol in self._symbols

    @cached_property
    def _least_likeness(self) -> float:
        """A card must be more like its lesson than this deck's colours are like each other."""
        colors, symbols = (np.array(half) for half in zip(*map(kind_of, self._candidates.faces), strict=True))
        kin = (symbols == symbols[:, None]) & (colors != colors[:, None])
        nearest = (self._candidates.likenesses @ self._candidates.likenesses.T * kin).max(1)
        return max(LEAST_LIKENESS, float(np.percentile(nearest, 90)) - ROUGHER)

    def worth(self, face: str, likeness: float, laid: AlignedLesson) -> float:
        """Return how far a match with this face can be trusted."""
        if not self.may_pass_for(face):
            return 1
        any_color = kind_of(face)[1] in self._symbols
        excess = laid.blemish(OTHER_COLOR if any_color else OTHER_SYMBOL)
        if excess > 1:
            return UNLIKE if excess > 2 else SUSPECT
        return SUSPECT if any_color and likeness < self._least_likeness else 1
