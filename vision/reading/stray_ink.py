"""Finds cards that show neither their face nor an index, by ink that sticks out from under the cards that were read.

No network is used. A patch of strong colour counts if it touches a known card and stays near it, has white paper around
it, and is not the colour of the table. Such a card cannot be named, but the family can be told that it is there.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ..geometry import Array, Image, Quad, centre, distance, network_input, rectangle, scaled, thumbnail

WORKING_CARD_PX = 80  # the picture is shrunk until a card is this long
CARD_ASPECT = 0.64  # a card's width over its length
CARD_SLACK = 1.13  # a card that was placed by one index may reach this much further out
MIN_PATCH, MAX_PATCH = 0.025, 0.35  # as shares of a card's area
MIN_PAPER_SHARE = 0.5  # of a patch's rim; ink has the card's white around it, and a finger or a cloth has not
MAX_TABLE_SHARE = 0.02  # a colour that covers more than this of the table nearby is the table's own

# In OpenCV's HSV, where hue runs to 180 and the others to 255.
HUE_TOLERANCE = 10
MIN_INK_SATURATION, MIN_INK_VALUE = 115, 80
MAX_PAPER_SATURATION, MIN_PAPER_VALUE = 85, 160


def _dilate(mask: Array, px: int) -> Array:
    kernel = np.ones((2 * px + 1, 2 * px + 1), np.uint8)
    return np.asarray(cv2.dilate(mask.astype(np.uint8), kernel) > 0)


@dataclass(frozen=True)
class _Masks:
    """What each pixel of the shrunken picture is."""

    hue: Array
    ink: Array
    paper: Array
    on_cards: Array  # on the cards that were read
    touching_cards: Array
    near_cards: Array  # within reach of a card that lies partly under them
    table: Array  # a band beyond that reach

    @classmethod
    def of(cls, small: Image, cards: list[Quad], card_px: int) -> "_Masks":
        balanced = (network_input(small).transpose(1, 2, 0) + 1) * 127.5
        hue, saturation, value = cv2.split(cv2.cvtColor(balanced.clip(0, 255).astype(np.uint8), cv2.COLOR_BGR2HSV))
        on_cards = np.zeros(hue.shape, np.uint8)
        for card in cards:
            cv2.fillConvexPoly(on_cards, card.round().astype(np.int32), 1)
        near_cards = _dilate(on_cards, card_px * 3 // 4)
        # Whatever reaches the picture's edge is an arm or the room.
        near_cards[[0, -1]] = False
        near_cards[:, [0, -1]] = False
        return cls(
            hue=hue,
            ink=(saturation > MIN_INK_SATURATION) & (value > MIN_INK_VALUE),
            paper=(saturation < MAX_PAPER_SATURATION) & (value > MIN_PAPER_VALUE),
            on_cards=on_cards > 0,
            touching_cards=_dilate(on_cards, card_px // 12),
            near_cards=near_cards,
            table=_dilate(on_cards, card_px * 3 // 2) & ~near_cards,
        )

    def is_part_of_a_card(self, patch: Array) -> bool:
        sticks_out = self.touching_cards[patch].any() and self.near_cards[patch].all()
        return bool(sticks_out and self._has_paper_rim(patch) and not self._has_table_color(patch))

    def _has_paper_rim(self, patch: Array) -> bool:
        rim = _dilate(patch, 3) & ~_dilate(patch, 1) & ~self.on_cards
        return bool(self.paper[rim].sum() > MIN_PAPER_SHARE * rim.sum())

    def _has_table_color(self, patch: Array) -> bool:
        hue_offsets = self.hue[self.table].astype(int) - int(np.median(self.hue[patch]))
        same_hue = np.abs((hue_offsets + 90) % 180 - 90) < HUE_TOLERANCE  # hue is an angle, and wraps around
        return bool((same_hue & self.ink[self.table]).sum() > MAX_TABLE_SHARE * self.table.sum())


def find_stray_ink(image: Image, cards: list[Quad], card_px: float) -> list[Quad]:
    """Return a box around the ink of each card that lies mostly under these ones."""
    scale = min(1, WORKING_CARD_PX / card_px)
    small_card_px = round(card_px * scale)
    width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
    small_cards = [scaled(card, CARD_SLACK) * scale for card in cards]
    masks = _Masks.of(thumbnail(image, width, height), small_cards, small_card_px)

    stray = (masks.ink & ~masks.on_cards).astype(np.uint8)
    stray_without_specks = cv2.morphologyEx(stray, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, patch_numbers, stats, _ = cv2.connectedComponentsWithStats(stray_without_specks)
    boxes: list[Quad] = []
    for number in range(1, count):  # 0 is the background
        *bounds, patch_area = np.asarray(stats)[number]
        share = patch_area / (CARD_ASPECT * small_card_px**2)
        if MIN_PATCH < share < MAX_PATCH and masks.is_part_of_a_card(patch_numbers == number):
            x, y, box_width, box_height = np.array(bounds) / scale
            box = rectangle(box_width, box_height, x, y)
            is_another_card = all(distance(centre(box), centre(other)) > card_px for other in boxes)
            if is_another_card:
                boxes.append(box)
    return boxes
