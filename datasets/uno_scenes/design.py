"""The ways in which one printing of a standard UNO deck differs from another.

Families own two main designs. One has a coloured symbol on a white oval, and the other a white symbol inside a white
ring. Within each, the fonts, sizes and inks vary, so that a network cannot learn one printing by heart.
"""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from vision.geometry import CARD_LENGTH_MM, CARD_WIDTH_MM, Image
from vision.reading.labels import COLORS

from . import pen
from .pen import Color, Point

CARD_SIZE = (CARD_WIDTH_MM, CARD_LENGTH_MM)
CARD_MIDDLE = (CARD_WIDTH_MM / 2, CARD_LENGTH_MM / 2)


@dataclass(frozen=True)
class Design:
    ring: bool  # A white symbol lies inside a ring. Otherwise a coloured symbol lies on a white oval.
    letters: bool  # The action cards show letters, as in older decks.
    marks: bool  # A mark for colour-blind players lies beside the index.
    border_mm: float
    oval: Point  # its half width and half height
    tilt: float  # of the oval, in degrees
    font: int
    weight: int
    slant: float  # how far the symbols lean, as italics do
    stretch: float  # multiplies the width of the symbols
    symbol_mm: float  # the height of a digit in the middle
    index_mm: float  # the height of a digit in a corner
    outline_mm: float
    shadow_mm: float
    index_outlined: bool
    paper: Color
    black: Color
    inks: dict[str, Color]
    flag_cut: float = 0  # the share of a corner 1's width that is cut off its flag
    index_shadow: float = 0  # how dark a soft shadow an index has, from 0 to 1

    @classmethod
    def random(cls, rng: Random, ring: bool | None = None) -> "Design":
        if ring is None:
            ring = rng.random() < 0.48
        is_old = not ring and rng.random() < 0.14
        borderless_chance = 0.6 if is_old else 0.03
        upright_chance = 0.9 if ring else 0.25
        outlined_index_chance = 0.8 if ring else 0.25
        return cls(
            ring=ring,
            letters=is_old and rng.random() < 0.6,
            marks=rng.random() < 0.2,
            border_mm=0 if rng.random() < borderless_chance else rng.uniform(2.6, 4.6),
            oval=(rng.uniform(18.5, 22.5), rng.uniform(34, 40.5)),
            tilt=rng.uniform(22, 37),
            font=rng.randrange(1000),
            weight=rng.choice((0, 0, 0, 1, 2, 3)),
            slant=0 if rng.random() < upright_chance else rng.uniform(0.08, 0.25),
            stretch=rng.uniform(0.88, 1.15),
            symbol_mm=rng.uniform(23, 33),
            index_mm=rng.uniform(8.5, 13) if ring else rng.uniform(6, 10.5),
            outline_mm=rng.choice((0.35, 0.35, 0.7, 0.7, 1.0)),
            shadow_mm=rng.choice((0, 0.7, 1, 1.3, 1.7)),
            index_outlined=rng.random() < outlined_index_chance,
            paper=pen.hsv(rng.uniform(20, 60), rng.uniform(0, 0.07), rng.uniform(0.92, 1)),
            black=pen.hsv(rng.uniform(0, 360), rng.uniform(0, 0.25), rng.uniform(0.02, 0.22)),
            inks={color: pen.random_ink(rng, color) for color in COLORS},
        )

    def with_small_italic_index(self, rng: Random) -> "Design":
        """Return the oval design as it is mostly sold. Its 1 has hardly a flag, and is easily taken for a Reverse."""
        return replace(
            self,
            index_mm=rng.uniform(6, 8.5),
            slant=rng.uniform(0.1, 0.24),
            weight=rng.choice((0, 0, 1, 2)),
            index_outlined=False,
            flag_cut=rng.uniform(0, 0.35),
            index_shadow=rng.uniform(0, 0.45),
        )

    def paint_outlined(self, face: Image, mask: Image, color: Color, scale: float = 1) -> None:
        """Paint the mask with a black outline and drop shadow, whose widths are multiplied by `scale`."""
        outline = pen.dilate(mask, max(0.35, self.outline_mm * scale))
        shadow = outline
        for step in range(1, round(self.shadow_mm * scale * pen.PX_PER_MM) + 1):
            shadow = np.maximum(shadow, np.roll(outline, (step, step), (0, 1)))
        pen.paint(face, shadow, self.black)
        pen.paint(face, mask, color)
