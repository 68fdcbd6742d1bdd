"""Finds the draw pile, and keeps track of it as the family pushes it about.

The draw pile is taken to be the thing in the shape of a card that stands out most near the discard pile. The table is
searched when a round begins, and once more soon after, as a hand may have hidden it. From then on it is enough to look
where it lay, now and then. Only if it is missing there twice running is the table searched again.

A pattern on the cloth or a child's open card can pass for it. So the choice is only *confirmed* once a hand has drawn
there. If hands draw at another of the shapes around the discard pile, that one takes its place.
"""

import math
from collections.abc import Sequence

from ...geometry import Array, Image, distance
from .card_shapes import CardShape, find_card_shapes
from .window import card_length

# Distances in card lengths
SIDE_BY_SIDE = 0.62  # two cards cannot lie nearer than this
NEARBY = 0.6  # where the draw pile lay
IN_A_ROW = 1.4  # shapes this near to each other are open cards, or a pattern
AROUND_THE_PILE = 2.0  # where it nearly always lies
WHOLE_TABLE = 5.5  # nobody could reach both piles if they lay further apart

CLEAR, UNMISTAKABLE = 0.18, 0.36  # contrasts: enough to be chosen by looks, and enough to search no further
NEIGHBOUR_WEIGHT = 0.5  # the share of its clearest neighbour's contrast that counts against a shape
FADED = 0.6  # the draw pile is missing if what lies there has less than this share of its contrast
SEARCHES_OF_A_ROUND, MISSES_TO_SEARCH = 2, 2
MOST_DRAWS_COUNTED = 3  # so many draws elsewhere undo any number at the chosen place
SHORTEST_WAIT_S, LONGEST_WAIT_S = 1.5, 48.0  # the wait doubles for as long as nothing changes
AFTER_A_TOUCH_S = 4.0
ONE_DRAW_S = 1.5


class DrawPileSearch:
    def __init__(self, t: float) -> None:
        self.found: CardShape | None = None
        self.around_the_pile: list[CardShape] = []  # all shapes there, however faint
        self._last_draw_at = -math.inf
        self.begin_round(t)

    def begin_round(self, t: float) -> None:
        self._due_at, self._wait_s = t, SHORTEST_WAIT_S
        self._searches_due = SEARCHES_OF_A_ROUND
        self._misses = 0
        self._draws = 0  # at the chosen place, less those elsewhere

    @property
    def is_confirmed(self) -> bool:
        return self._draws > 0

    def note_a_touch(self, t: float) -> None:
        self._due_at = min(self._due_at, t + AFTER_A_TOUCH_S)

    def expects_a_draw(self, t: float) -> bool:
        """Whether a hand that draws now is another than the last, so that it is worth noting."""
        return t - self._last_draw_at >= ONE_DRAW_S

    def note_a_draw(self, t: float, at: CardShape) -> None:
        self._last_draw_at = t
        if at is self.found:
            self._draws = min(self._draws + 1, MOST_DRAWS_COUNTED)
        elif self.is_confirmed:
            self._draws -= 1
        else:
            self.found, self._misses = at, 0
        self._searches_due = 0

    def look_if_due(self, image: Image, t: float, pile: Array, to_pixels: Array) -> None:
        """Call this while no hand is at work. `to_pixels` is the matrix from card lengths on the table to pixels."""
        if t < self._due_at:
            return
        if self.found and not self._searches_due:
            self._look_where_it_lay(image, self.found, pile, to_pixels)
        else:
            self._search_the_table(image, pile, to_pixels)
        self._due_at, self._wait_s = t + self._wait_s, min(2 * self._wait_s, LONGEST_WAIT_S)

    def _look_where_it_lay(self, image: Image, before: CardShape, pile: Array, to_pixels: Array) -> None:
        shapes = _beside(pile, find_card_shapes(image, before.middle, to_pixels, NEARBY), to_pixels)
        if shapes and shapes[0].contrast >= FADED * before.contrast:
            self.found, self._misses = shapes[0]._replace(contrast=max(shapes[0].contrast, before.contrast)), 0
            return
        self._misses += 1
        if self._misses == 1:
            self._wait_s = SHORTEST_WAIT_S
        if self._misses >= MISSES_TO_SEARCH:
            self._searches_due = 1

    def _search_the_table(self, image: Image, pile: Array, to_pixels: Array) -> None:
        self._searches_due = max(self._searches_due - 1, 0)
        shapes = _beside(pile, find_card_shapes(image, pile, to_pixels, AROUND_THE_PILE), to_pixels)
        self.around_the_pile = shapes
        if not shapes or shapes[0].contrast < UNMISTAKABLE:
            shapes = _beside(pile, find_card_shapes(image, pile, to_pixels, WHOLE_TABLE), to_pixels)
        card_px, before = card_length(to_pixels), self.found
        clear = (shape for shape in shapes if shape.contrast >= CLEAR)
        best = max(clear, key=lambda shape: _merit(shape, shapes, pile, card_px), default=None)
        if best and (not before or best.contrast >= FADED * before.contrast):
            has_stayed = before is not None and distance(best.middle, before.middle) < NEARBY * card_px
            self.found, self._misses, self._draws = best, 0, self._draws if has_stayed else 0
        elif before:  # it is more likely hidden than moved, but less so each time
            self.found = before._replace(contrast=(1 + FADED) / 2 * before.contrast)


def _beside(pile: Array, shapes: list[CardShape], to_pixels: Array) -> list[CardShape]:
    return [shape for shape in shapes if distance(shape.middle, pile) > SIDE_BY_SIDE * card_length(to_pixels)]


def _merit(shape: CardShape, shapes: Sequence[CardShape], pile: Array, card_px: float) -> float:
    """Return how much the shape stands out from its neighbours. That counts for less the further off it lies."""
    neighbours = (one for one in shapes if one is not shape and distance(one.middle, shape.middle) < IN_A_ROW * card_px)
    standing_out = shape.contrast - NEIGHBOUR_WEIGHT * max((one.contrast for one in neighbours), default=0)
    return standing_out / math.hypot(1, distance(shape.middle, pile) / card_px / AROUND_THE_PILE)
