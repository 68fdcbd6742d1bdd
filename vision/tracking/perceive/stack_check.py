"""Tells a hand of cards that was dropped on the pile from one card, when only the top one of them can be read.

A single card changes the picture only where it lies. The other cards of a dropped hand stick out around its edge. Cards
of the pile that were shoved also change the picture there, but they show no colour that was not nearby before.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...change import patches_at_the_edge
from ...geometry import Crop, Quad, network_input
from .frame_buffer import BufferedFrame

AROUND_THE_CARD = Crop(76, 92, 24)  # a pixel is 2 mm
REST_S = 1.0  # frames in which nothing happens are not buffered
CARD_SLACK_PX = 2  # for the card's shadow, and for the error in its outline
RIM_PX = 7  # how far beyond that the other cards are looked for
SLIDE_PX = 3  # how far a card of the pile may have slid
NEW_COLOR = 0.4  # a difference in any channel, on a scale on which black is -1 and white is 1
# Of the band. Five dropped hands changed 0.08 to 0.17 of it. A card that shoves the pile can change as much.
MIN_NEW_SHARE = 0.04


def other_cards_came_with(card: Quad, frames: Sequence[BufferedFrame]) -> bool:
    """Return whether a band around this card shows something in the last frame that was not there before it came."""
    after_a_rest = [later for earlier, later in pairwise(frames) if later.t - earlier.t > REST_S]
    before, after = (after_a_rest or frames[:1])[-1], frames[-1]
    old, new = (
        network_input(AROUND_THE_CARD.cut(frame.image, frame.from_camera(card))).transpose(1, 2, 0)
        for frame in (before, after)
    )
    shifts = range(-SLIDE_PX, SLIDE_PX + 1)
    differences = [np.abs(new - np.roll(old, (x, y), (0, 1))).max(axis=2) for x in shifts for y in shifts]
    is_new = np.min(differences, axis=0) > NEW_COLOR
    is_new &= ~patches_at_the_edge(is_new)  # those are arms

    rim = np.zeros(is_new.shape, np.uint8)
    for grown_px, value in ((CARD_SLACK_PX + RIM_PX, 1), (CARD_SLACK_PX, 0)):
        inset = AROUND_THE_CARD.margin - grown_px
        rim[inset:-inset, inset:-inset] = value
    return bool(is_new[rim > 0].mean() > MIN_NEW_SHARE)
