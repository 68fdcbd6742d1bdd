"""The cards that were found in one picture, while they wait for a person to confirm their names.

A card's number is its index in `Batch.cards`, and never changes. Names are suggested in reading order, row by row. That
order depends on where the person sits and on whether the camera mirrors, so they can step through four directions.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from vision.geometry import centre, span
from vision.reading.labels import split
from vision.reading.taught.showing import ShownCard
from vision.reading.taught.teacher import Refused, Teacher

from ..game.events import Json
from ..language import Phrase
from ..storage.decks import TaughtDeck
from .batch_names import Clue, SuggestedName, face_groups, suggest_names

ROW_GAP = 0.45  # in card lengths: a card that lies this much further down begins a new row
# The signs along a row and down the rows: as the camera sees it, from the opposite side, and each of those mirrored.
READING_DIRECTIONS = ((1, 1), (-1, -1), (-1, 1), (1, -1))


def _positions_along_the_rows(cards: Sequence[ShownCard]) -> list[complex]:
    """Return the cards' centres as complex numbers, rotated so that rows run along the real axis.

    Rows run the way that the cards' short edges do, however the camera is turned.
    """
    short_edges = [complex(*(card.quad[1] - card.quad[0] + card.quad[2] - card.quad[3])) for card in cards]
    # Squaring doubles an angle, so that a card which lies upside down adds to the average and does not cancel it.
    row_direction = np.sqrt(sum((edge / abs(edge)) ** 2 for edge in short_edges) or 1)
    return [complex(*centre(card.quad)) / row_direction * abs(row_direction) for card in cards]


def _reading_order(cards: Sequence[ShownCard], direction: int) -> list[int]:
    """Return the cards' numbers, row by row."""
    x_sign, y_sign = READING_DIRECTIONS[direction]
    positions = _positions_along_the_rows(cards)
    x = [position.real * x_sign for position in positions]
    y = [position.imag * y_sign for position in positions]
    row_gap = ROW_GAP * span(cards[0].quad)

    top_to_bottom = sorted(range(len(cards)), key=lambda number: y[number])
    row_of = {top_to_bottom[0]: 0}
    for above, below in pairwise(top_to_bottom):
        begins_a_row = y[below] - y[above] > row_gap
        row_of[below] = row_of[above] + 1 if begins_a_row else row_of[above]
    return sorted(top_to_bottom, key=lambda number: (row_of[number], x[number]))


def find_clues(teacher: Teacher, cards: Sequence[ShownCard], deck: TaughtDeck) -> list[Clue]:
    """Return what can be told of each card from its picture.

    To find the twins among the cards, each new one is taught to a scratch deck, under a name made from its number.
    """
    scratch_faces = [f"card-{number}" for number in range(len(cards))]
    scratch_deck = Teacher(faces=scratch_faces)
    clues: list[Clue] = []
    for scratch_face, card in zip(scratch_faces, cards, strict=True):
        if known := teacher.known_as(card):
            clues.append(Clue(known=known))
        elif twin_face := scratch_deck.known_as(card):
            twin = scratch_faces.index(twin_face)
            clues.append(replace(clues[twin], twin=twin))
        else:
            guess = teacher.guess(card)
            # Only a coloured card is believed to be standard, since an extra wild may well pass for a standard wild.
            is_standard = deck.on_standard and guess and split(guess)[0]
            clues.append(Clue(known=guess if is_standard else None, guess=guess))
            with suppress(Refused):
                scratch_deck.teach(scratch_face, card)
    return clues


@dataclass
class Batch:
    cards: list[ShownCard]
    clues: list[Clue]  # one for each card; here a clue's `twin` is a card's number
    asked: list[str]  # the faces that the person was asked to lay out
    direction: int  # an index into READING_DIRECTIONS
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def names(self, deck: TaughtDeck) -> dict[int, SuggestedName]:
        """Return each card's name by its number, in reading order."""
        order = _reading_order(self.cards, self.direction)
        missing = [face for faces in face_groups(deck).values() for face in faces if face not in deck.faces]
        return dict(zip(order, suggest_names(self._clues_in(order), self.asked, missing), strict=True))

    def _clues_in(self, order: list[int]) -> list[Clue]:
        """Of cards that are alike, the first in this order becomes the one that the others are twins of."""
        first_index: dict[int, int] = {}  # by the lowest number among the cards that are alike
        clues = []
        for index, number in enumerate(order):
            clue = self.clues[number]
            first = first_index.setdefault(number if clue.twin is None else clue.twin, index)
            clues.append(replace(clue, twin=None if first == index else first))
        return clues

    def _problem_with(self, number: int) -> str | None:
        picture_fault = self.cards[number].fault
        return self.clues[number].refusal or (picture_fault and Phrase(picture_fault)())

    def view(self, deck: TaughtDeck) -> Json:
        cards = [
            {"number": number, "face": name.face, "new": name.is_new, "fault": self._problem_with(number)}
            for number, name in self.names(deck).items()
        ]
        return {"id": self.id, "asked": self.asked, "refused": any(clue.refusal for clue in self.clues), "cards": cards}
