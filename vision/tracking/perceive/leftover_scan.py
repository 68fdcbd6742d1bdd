"""Perceives the leftovers at the end of a round: every card that lies on the table, however little of it shows.

That takes the careful scan that photos get, which is too slow to repeat on the whole picture. So the whole picture is
read once. After that, a `ChangeMap` says where something has changed and come to rest, and only the cards there are
read again. The others are remembered. An arm that passes over them therefore costs nothing and hides nothing, and a
card that is missing from the result has really gone.

Nothing is decided about a card while anything moves on it, or while someone holds it or a card that touches it.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ...change import Mask, dilated, patches_at_the_edge
from ...geometry import Box, Image, Quad, centre, displacement, scaled
from ...reading import photo_scan
from ...reading.card_groups import find_groups
from ...reading.detector import COARSE_CARD_PX, CardDetector
from ...reading.photo_scan import PhotoScan, ScannedCard
from .change_map import ChangeMap

UPDATE_S = 0.12  # between updates of the change map
STILL_S = 0.2
ARM_STILL_S = 0.6  # for a change that reaches the edge of the picture, as an arm does
LONG_STILL_S = 1.2  # for one that touches something that is still moving
SECOND_LOOK_S = 0.6  # after the last change, if the total is in doubt
SECOND_LOOK_ZOOM = 1.2

# In card lengths
REACH = 0.6  # a change can be to a card whose middle is this far from it
BORDER = 0.15  # how far two readings of one card may put its middle apart
CONTEXT = 0.65  # from a card's middle to its furthest corner, and a little more

MIN_CHANGE = 0.04  # the share of a square, one card's length wide, that a strip of a card in a fan takes up
LARGE_REGION = 16  # in such squares. A coarse search first shows which part of a larger region holds any cards.
USUAL_CARD_SHARE = 1 / 6  # of the picture's short side
INNER_PART = 0.8  # of a card. What moves only at its rim is an arm beside it.
DISTURBED = 0.3  # the share of a card's place that has changed
HELD = 0.5


@dataclass(frozen=True)
class _Found:
    """A card on the table, or what shows of one that could not be read."""

    outline: Quad
    card: ScannedCard | None


def _as_found(scan: PhotoScan) -> list[_Found]:
    return [*(_Found(card.outline, card) for card in scan.cards), *(_Found(quad, None) for quad in scan.unread)]


def _is_the_same(one: _Found, other: _Found) -> bool:
    names = {found.card and found.card.card for found in (one, other)}
    return len(names) == 1 and displacement(one.outline, other.outline) < 2 * BORDER


def _patches_touching(mask: Mask, cells: Mask) -> Mask:
    """Return the patches of the mask that hold any of these cells."""
    _, patches = cv2.connectedComponents(dilated(mask).view(np.uint8))
    return np.isin(patches, patches[cells]) & (patches > 0)


class LeftoverScanner:
    """For one count, and one size of picture."""

    def __init__(self, detector: CardDetector, image: Image, t: float) -> None:
        self._detector = detector
        self._changes = ChangeMap(image, t)
        self._unread = np.zeros((self._changes.rows, self._changes.columns), bool)  # to be read although unchanged
        self._found: list[_Found] = []
        self._has_read = False
        self._has_news = self._has_looked_again = False
        self._began_at = self._read_at = self._read_beside_an_arm_at = t

    @property
    def cards(self) -> PhotoScan:
        """All that lies on the table, as it was last read."""
        cards = [found.card for found in self._found if found.card]
        return PhotoScan(cards, [found.outline for found in self._found if not found.card])

    def observe(self, image: Image, t: float, card_px: float | None, *, total_in_doubt: bool) -> bool:
        """Take in a frame, and return whether there is news. `card_px` is the length of a card, if that is known."""
        if t - self._changes.t < UPDATE_S:
            return False
        self._changes.update(image, t)
        if not self._has_read:
            return self._read_the_whole_table(image, t, card_px)
        if self._read_what_has_changed(image, self._settled_cells(t, self._length_px(image, card_px)), card_px):
            self._read_at, self._has_news, self._has_looked_again = t, True, False
        elif total_in_doubt and card_px and not self._has_looked_again and t - self._read_at >= SECOND_LOOK_S:
            self._look_again(image, card_px)

        # Cards that were moved would be in two places, if the new place were reported before the old one is read.
        if not self._has_news or (self._a_known_card_is_disturbed() and t - self._read_at < 2 * LONG_STILL_S):
            return False
        self._has_news = False
        return True

    def _settled_cells(self, t: float, length_px: float) -> Mask:
        """Return the cells that may be read. A hand of cards that is held nearby must not hold that up for ever."""
        settled = self._cells_clear_of_arms()
        beside_an_arm = self._changes.still_for(LONG_STILL_S) & ~settled
        if t - self._read_beside_an_arm_at >= LONG_STILL_S and self._regions_to_read(beside_an_arm, length_px):
            self._read_beside_an_arm_at = t
            return settled | beside_an_arm
        return settled

    def _a_known_card_is_disturbed(self) -> bool:
        changed = self._changes.changed() | self._unread
        return any(changed[self._cells_of(found)].mean() > DISTURBED for found in self._found)

    def _look_again(self, image: Image, card_px: float) -> None:
        """The finder can miss a card at one scale and find it at another."""
        still = self._changes.still_for(STILL_S)
        if self._found and all(still[self._cells_of(found)].all() for found in self._found):
            self._read_region(image, Box.of(image), still, card_px * SECOND_LOOK_ZOOM)
            self._has_looked_again = self._has_news = True

    def _read_the_whole_table(self, image: Image, t: float, card_px: float | None) -> bool:
        """Wait a little for the arm that played the last card to leave, since what it hides must be read again."""
        settled = self._cells_clear_of_arms()
        waited_s = t - self._began_at
        if waited_s <= STILL_S or (waited_s < LONG_STILL_S and not self._changes.still_for(STILL_S).all()):
            return False
        self._read_region(image, Box.of(image), settled | self._changes.still_for(STILL_S), card_px)
        return True

    def _cells_clear_of_arms(self) -> Mask:
        """Return the cells that are not part of a change that is still going on, or that reaches in from the edge."""
        moving = ~self._changes.still_for(STILL_S)
        active = self._changes.changed() | self._unread | moving
        may_be_an_arm = patches_at_the_edge(active) & ~self._changes.still_for(ARM_STILL_S)
        return ~_patches_touching(active, moving | may_be_an_arm)

    def observe_still_picture(self, image: Image, card_px: float | None) -> bool:
        """Take in the picture of a camera that sends no new ones, in which nothing can be moving."""
        self._changes.update(image, self._changes.t)
        everywhere = np.ones_like(self._unread)
        if not self._has_read:
            self._read_region(image, Box.of(image), everywhere, card_px)
            return True
        return self._read_what_has_changed(image, everywhere, card_px)

    def _read_what_has_changed(self, image: Image, still: Mask, card_px: float | None) -> bool:
        regions = self._regions_to_read(still, self._length_px(image, card_px))
        if regions and not card_px:  # then the size of the cards must be searched for, in the whole picture
            regions = [Box.of(image)]
        for region in regions:
            self._read_region(image, region, still, card_px)
        return bool(regions)

    def _length_px(self, image: Image, card_px: float | None) -> float:
        """With no pile to go by, the length of a card is only needed to tell a change from a speck."""
        return card_px or float(min(image.shape[:2]) * USUAL_CARD_SHARE)

    def _regions_to_read(self, still: Mask, length_px: float) -> list[Box]:
        """Return boxes that hold the middle of every card that has changed among these cells."""
        cells = (self._changes.changed() | self._unread) & still
        card_cells = length_px / self._changes.cell_px
        count, patches = cv2.connectedComponents(dilated(dilated(cells)).view(np.uint8))
        regions = []
        for number in range(1, count):
            patch = cells & (patches == number)
            if np.count_nonzero(patch) >= MIN_CHANGE * card_cells**2:
                x, y, width, height = cv2.boundingRect(patch.view(np.uint8))
                regions.append(self._changes.in_pixels(Box(x, y, x + width, y + height)).grown(REACH * length_px))
        return regions

    def _read_region(self, image: Image, region: Box, still: Mask, card_px: float | None) -> None:
        length_px = self._length_px(image, card_px)
        self._has_read = True
        accepted = still & self._cells_under(region if region == Box.of(image) else region.grown(-REACH * length_px))
        self._changes.accept(accepted)
        self._unread &= ~accepted

        with_border = region.grown(BORDER * length_px)
        found = self._scan(image, with_border.grown(CONTEXT * length_px), card_px)
        found = [one for one in found if with_border.holds(centre(one.outline))]
        held = self._held_cards(image, found)
        moving = [one for one in found if not still[self._cells_of(one)].all()]
        for one in moving:
            self._unread |= self._cells_of(one)

        def is_decided(one: _Found) -> bool:
            is_by_a_hand = any(_is_the_same(one, other) for other in held)
            return bool(still[self._cells_of(one)].all()) and not is_by_a_hand

        kept = [old for old in self._found if not (region.holds(centre(old.outline)) and is_decided(old))]
        for old in kept:
            if region.holds(centre(old.outline)) and not still[self._cells_of(old)].all():
                self._unread |= self._cells_of(old)
        self._found = kept + [
            one for one in found if is_decided(one) and not any(_is_the_same(one, old) for old in kept)
        ]

    def _scan(self, image: Image, box: Box, card_px: float | None) -> list[_Found]:
        if not card_px:
            return _as_found(photo_scan.scan(self._detector, image))
        box = box.within(image)
        if box.width * box.height > LARGE_REGION * card_px**2:
            places = [found.quad for found in self._detector.find(image, card_px, box, COARSE_CARD_PX)]
            if not places:
                return []
            left, top, width, height = cv2.boundingRect(np.concatenate(places))
            box = Box(left, top, left + width, top + height).grown(CONTEXT * card_px).within(image)
        scan = photo_scan.scan_at_size(self._detector, box.cut(image), card_px)
        offset = np.array([box.left, box.top], np.float32)
        return _as_found(scan.moved(lambda quad: quad + offset))

    def _cells_under(self, box: Box) -> Mask:
        cell_px = self._changes.cell_px
        return self._changes.cells_in(
            Box(*(round(side / cell_px) for side in (box.left, box.top, box.right, box.bottom)))
        )

    def _cells_of(self, found: _Found) -> Mask:
        outline = (scaled(found.outline, INNER_PART) / self._changes.cell_px).astype(np.int32)
        rows, columns = self._unread.shape
        in_picture = outline.clip(0, (columns - 1, rows - 1)).astype(np.int32)
        return np.asarray(cv2.fillConvexPoly(np.zeros((rows, columns), np.uint8), in_picture, 1) > 0)

    def _held_cards(self, image: Image, found: list[_Found]) -> list[_Found]:
        held = []
        for positions in find_groups([one.outline for one in found]):
            group = [found[position] for position in positions]
            cards = [one.card for one in group if one.card]
            on_top = [card for card in cards if card.whole] or cards
            cut_off = sum(not all(map(Box.of(image).holds, scaled(card.outline, INNER_PART))) for card in cards)
            hand_may_be_outside = cut_off > len(cards) / 2
            if hand_may_be_outside or any(self._has_a_hand_on_it(image, card) for card in on_top):
                held += group
        return held

    def _has_a_hand_on_it(self, image: Image, card: ScannedCard) -> bool:
        if card.whole:
            return card.under_hand > HELD
        return self._detector.card_reader.read_once(image, card.outline).under_hand > HELD
