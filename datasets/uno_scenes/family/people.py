"""The players' looks. Each keeps one skin and one sleeve for a whole clip, so that they can be told apart by them.

An arm is drawn in two parts, a forearm and a hand, so that the wrist can bend. The fingers open and close by changing
the hand's sprite. In both sprites the fingertips are towards the left.
"""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from vision.geometry import Image, rectangle
from vision.reading.labels import COLORS

from .. import pen
from ..canvas import Sprite
from ..pen import CLEAR, SOLID, Color

HAND_MM = (200.0, 140.0)
FOREARM_MM = (900.0, 130.0)
HAND_WRIST = (175.0, HAND_MM[1] / 2)  # the joint, in each of the two sprites
FOREARM_WRIST = (25.0, FOREARM_MM[1] / 2)
PINCH_X_MM = 45.0  # where the fingertips of a closed hand are. Those of a flat hand are at the sprite's edge.
WRIST_HALF_WIDTH_MM = 27.0
CHILD_SIZE = 0.62
ALIKE_SHARE = 0.25  # of the families, in which two people have the same skin and nearly the same sleeve


@dataclass(frozen=True)
class FamilyMember:
    skin: Color
    sleeve: Color
    stripe: Color | None
    cuff_mm: float  # how far from the wrist the sleeve begins. Beyond the forearm's length, the arm is bare.
    has_watch: bool  # It is worn on the left wrist.
    is_right_handed: bool
    size: float


def _random_member(rng: Random, *, in_card_colors: bool) -> FamilyMember:
    value = rng.uniform(0.25, 0.98)
    is_bright = in_card_colors or rng.random() < 0.25
    sleeve, stripe = (pen.random_ink(rng, c) if is_bright else pen.random_color(rng) for c in rng.sample(COLORS, 2))
    cuffs = [rng.uniform(5, 50), rng.uniform(5, 50), rng.uniform(50, 160), FOREARM_MM[0]]
    return FamilyMember(
        skin=pen.hsv(rng.uniform(12, 26), rng.uniform(0.2, 0.38) + 0.32 * (1 - value), value),
        sleeve=sleeve,
        stripe=stripe if rng.random() < 0.3 else None,
        cuff_mm=rng.choice(cuffs[:-1] if in_card_colors else cuffs),
        has_watch=rng.random() < 0.35,
        is_right_handed=rng.random() < 0.85,
        size=rng.uniform(0.85, 1.08),
    )


def random_family(rng: Random, players: int, child: int | None, *, in_card_colors: bool) -> list[FamilyMember]:
    family = [_random_member(rng, in_card_colors=in_card_colors) for _ in range(players)]
    if rng.random() < ALIKE_SHARE:
        one, other = rng.sample(range(players), 2)
        family[other] = replace(family[one], cuff_mm=family[one].cuff_mm + 15, size=family[other].size)
    if child is not None:
        family[child] = replace(family[child], size=CHILD_SIZE, has_watch=False)
    return family


def _rounded(color: Image, alpha: Image, mottle_cells: tuple[int, int]) -> Image:
    """Return the picture with alpha, shaded towards its outline and a little uneven."""
    thickness = cv2.sqrt(np.minimum(cv2.distanceTransform(alpha, cv2.DIST_L2, 3) / 45, 1))
    mottle = cv2.resize(pen.noise(Random(0), *mottle_cells), pen.size_px(alpha))
    shading = cv2.convertScaleAbs(0.6 + 0.3 * thickness + 0.1 * mottle, alpha=255)
    return np.dstack([cv2.multiply(color, cv2.cvtColor(shading, cv2.COLOR_GRAY2BGR), scale=1 / 255), alpha])


def hand_sprite(person: FamilyMember, spread: float, *, is_right: bool) -> Sprite:
    """Return the back of a hand, which pinches at a `spread` of 0 and lies flat at 1."""
    alpha, color = pen.blank(HAND_MM, CLEAR), pen.blank(HAND_MM, person.skin)
    wrist_x, middle = HAND_WRIST
    pen.fill(alpha, pen.arc((122, middle), (52, 40)), SOLID)
    pen.fill(alpha, rectangle(100, 2 * WRIST_HALF_WIDTH_MM, 140, middle - WRIST_HALF_WIDTH_MM), SOLID)
    for finger in (-1.5, -0.5, 0.5, 1.5):  # from the little finger to the forefinger
        flat_x, pinching_x = 9 + 9 * abs(finger - 0.4), PINCH_X_MM + 8 + 9 * (1.5 - finger)
        tip = (pinching_x + (flat_x - pinching_x) * spread, middle + finger * (15 + 5 * spread))
        pen.stroke(alpha, [(100, middle + 19 * finger), tip], SOLID, 17)
        crease = [(82, middle + 19 * (finger + 0.5)), (tip[0], tip[1] + 8)]
        pen.stroke(color, crease, [round(0.7 * channel) for channel in person.skin], 1)
    thumb = [(148, middle + 22), (110, middle + 42 + 6 * spread), (66 + 12 * spread, middle + 34 + 24 * spread)]
    pen.stroke(alpha, thumb, SOLID, 19)
    picture = _rounded(color, alpha, (8, 12))
    along_mm = np.arange(picture.shape[1]) / pen.PX_PER_MM
    picture[..., 3] = picture[..., 3] * np.interp(along_mm, (wrist_x - 3, wrist_x + 16), (1, 0))  # into the forearm
    return Sprite(picture if is_right else np.ascontiguousarray(picture[::-1]), shadow=0)


def _fill_limb(alpha: Image, start_x: float, thickness_mm: float) -> None:
    """Fill the forearm from `start_x` to its far end, with that thickness of cloth around it."""
    (wrist_x, middle), end_x = FOREARM_WRIST, FOREARM_MM[0]
    along = np.linspace(start_x, end_x, 30)
    half_widths = np.interp(along, (wrist_x, wrist_x + 230, end_x), (WRIST_HALF_WIDTH_MM, 41, 52)) + thickness_mm
    upper, lower = (np.column_stack([along, middle + side * half_widths]) for side in (-1, 1))
    pen.fill(alpha, np.concatenate([upper, lower[::-1]]), SOLID)


def forearm_sprite(person: FamilyMember, *, with_watch: bool) -> Sprite:
    alpha, color = pen.blank(FOREARM_MM, CLEAR), pen.blank(FOREARM_MM, person.skin)
    (wrist_x, middle), (length, width) = FOREARM_WRIST, FOREARM_MM
    pen.fill(alpha, pen.arc(FOREARM_WRIST, (wrist_x - 1, WRIST_HALF_WIDTH_MM)), SOLID)
    _fill_limb(alpha, wrist_x, 0)
    if with_watch:
        pen.fill(color, rectangle(16, width, wrist_x + 22, 0), (30, 28, 28))
        pen.fill(color, pen.arc((wrist_x + 30, middle), (17, 17)), (225, 228, 230))
    cuff_x = wrist_x + 20 + person.cuff_mm
    if cuff_x < length:
        _fill_limb(alpha, cuff_x, 8)
        pen.fill(color, rectangle(length, width, cuff_x, 0), person.sleeve)
        if person.stripe:
            for x in np.arange(cuff_x + 20, length, 44).tolist():
                pen.fill(color, rectangle(22, width, x, 0), person.stripe)
    return Sprite(_rounded(color, alpha, (5, 70)), shadow=0)
