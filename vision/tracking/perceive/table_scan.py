"""Perceives the table away from the pile: it looks where something has come to rest, as often as it can afford."""

import math
from dataclasses import astuple

import cv2
import numpy as np

from ...geometry import Array, Box, Image, thumbnail
from ...reading.detector import CardDetector, DetectedCards
from .. import thresholds as limit
from ..decide.state import Phase, TableState
from ..observation import ObservedCard, TableScan
from .hands import HandNetwork, WindowImage
from .observed_cards import PLAIN_SCORE, cards_in
from .window import PileWindow, foreshortening

SMALLEST_CARD_PX = 55
SIZES = (4.4, 1.4)  # times the smallest card that is looked for
AT_FIRST = 1.19  # times those sizes; the smallest cards then wait until they are played on
CELLS = 96  # along the picture's long side
GLANCE_S, SEARCHING_GLANCE_S = 0.39, 0.12  # what has not moved from one glance to the next has settled
MOVING, CHANGED = 0.07, 0.12  # differences, as shares of white
SHADOW_CELLS = 7  # a change that is even over this many cells is light
SHAKEN = 0.15  # when more of the picture than this moves, the light or the camera has
LEAST_CHANGE = 0.14  # of a squared card length
PART = 2.2  # the widest part looked at in one go, in card lengths
ARM_S, SEARCHING_ARM_S = 1.2, 0.6  # what reaches in from the edge is looked at only once it has been still for so long
HELD = 0.25  # a fan that passes for leftovers costs more than leftovers that pass for a fan
BARREN_S = 40.0  # a spot that had no card lying there, such as the draw pile or a fan, is let be for this long
ALL_SIZES_S = 5.0  # how often a lost pile is looked for at other sizes, in case the camera has moved
# Looking costs by the area, in squared card lengths. So many are earned a second, and so many can be saved up.
EARNED, SEARCHING_EARNED, MOST_SAVED = 6.0, 50.0, 60.0


def _beyond(difference: Array, least: float) -> Array:
    return np.asarray(cv2.inRange(difference, (0, 0, 0), (int(least),) * 3) == 0)


def _white(image: Image) -> int:
    return max(int(cv2.norm(image, cv2.NORM_INF)), 60)


def _reaching_in(cells: Array) -> Array:
    """Return the patches that touch the picture's edge, as an arm does."""
    count, patches = cv2.connectedComponents(cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)))
    at_the_edge = np.zeros(count, bool)
    at_the_edge[np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]])] = True
    at_the_edge[0] = False
    return np.asarray(at_the_edge.take(patches.astype(int)))


class TableScanner:
    def __init__(self, detector: CardDetector, hands: HandNetwork, image: Image, t: float) -> None:
        self._detector, self._hands = detector, hands
        self._cell_px = max(image.shape[:2]) / CELLS
        self._size = (max(1, round(image.shape[1] / self._cell_px)), max(1, round(image.shape[0] / self._cell_px)))
        self._last = thumbnail(image, *self._size)
        self._looked = self._last.copy()
        self._glanced_at = self._searched_at = t
        self._moved_at = np.full(self._last.shape[:2], t, np.float64)
        self._barren_until = np.zeros_like(self._moved_at)
        self._saved = MOST_SAVED

    def take_stock(self, image: Image, table: TableState) -> TableScan:
        sizes = [size * AT_FIRST for size in self._all_sizes(image)]
        return TableScan(Box.of(image), self._lying(image, sizes, Box.of(image), table), first=True)

    def observe(self, image: Image, t: float, table: TableState) -> TableScan | None:
        searching = table.phase in (Phase.SEARCHING, Phase.GUESSED) or table.missing_since is not None
        elapsed_s = t - self._glanced_at
        if elapsed_s < (SEARCHING_GLANCE_S if searching else GLANCE_S):
            return None
        self._saved = min(self._saved + elapsed_s * (SEARCHING_EARNED if searching else EARNED), MOST_SAVED)
        self._glance(image, t)
        if self._saved < 0:
            return None
        unproven = table.phase is Phase.GUESSED or table.missing_s > limit.CLEARED_S
        all_sizes = not table.pile or (unproven and t - self._searched_at > ALL_SIZES_S)
        due = self._moved_at < t if searching else (self._moved_at < t - GLANCE_S) & (self._barren_until <= t)
        arm_s = SEARCHING_ARM_S if searching else ARM_S
        if not (part := self._settled_part(table, due, math.inf if all_sizes else PART, arm_s)):
            return None
        if table.pile and not all_sizes:
            sizes = [table.pile.length]
        else:
            sizes, self._searched_at = self._all_sizes(image), t
        self._saved -= (part.width / sizes[-1] + 1) * (part.height / sizes[-1] + 1)
        if not (cards := self._lying(image, sizes, part, table)):
            self._cells(part).cut(self._barren_until)[:] = t + BARREN_S
        return TableScan(part, cards)

    def catch_up(self, image: Image, table: TableState) -> TableScan | None:
        """Look at all that has come to rest, whatever it costs."""
        part = self._settled_part(table, self._moved_at < self._glanced_at - GLANCE_S, math.inf, ARM_S)
        return TableScan(part, self._lying(image, [table.pile.length], part, table)) if part and table.pile else None

    @staticmethod
    def _all_sizes(image: Image) -> list[float]:
        """Return the card lengths to look for, largest first. The finder's own range covers those between."""
        smallest = min(max(SMALLEST_CARD_PX, min(image.shape[:2]) / 11), min(image.shape[:2]) / 2)
        return [smallest * times for times in SIZES if smallest * times < min(image.shape[:2])]

    def _lying(self, image: Image, sizes: list[float], part: Box, table: TableState) -> tuple[ObservedCard, ...]:
        found = [find for size in sizes for find in self._detector.find(image, size, part.grown(size * 0.55))]
        view = self._detector.read(image, found, quickly=True)
        sides = self._by_side(image, view, table.faces) if table.faces else [view]
        return tuple(card for side in sides for card in cards_in(side) if not self._is_held(image, card))

    def _by_side(self, image: Image, view: DetectedCards, faces: frozenset[str]) -> list[DetectedCards]:
        """A card is not among others just because a draw pile that shows the other side lies beside it."""
        own = [card for card in view.cards if card.card in faces]
        corners = (one for one in view.indices if one.score >= PLAIN_SCORE and own)
        indices = [one for one in corners if self._detector.index_reader.read_once(image, one.quad).card in faces]
        return [
            DetectedCards(own, [], indices),
            DetectedCards([card for card in view.cards if card.card not in faces], [], []),
        ]

    def _is_held(self, image: Image, card: ObservedCard) -> bool:
        if not all(map(Box.of(image).holds, card.quad)):  # the hand may be just outside the picture
            return True
        around = WindowImage(PileWindow(card.middle, foreshortening(card.quad)).cut(image))
        return max(card.under_hand, self._hands.watch(around, around, around).covered) > HELD

    def _cells(self, part: Box) -> Box:
        return Box(*(round(side / self._cell_px) for side in astuple(part)))

    def _glance(self, image: Image, t: float) -> None:
        now = thumbnail(image, *self._size)
        moving = _beyond(cv2.absdiff(now, self._last), MOVING * _white(now))
        if np.count_nonzero(moving) > SHAKEN * moving.size:
            moving = self._differing(now, self._last, CHANGED * _white(now))
        # The middle of a moving arm looks still, so what lies near a movement has not settled either.
        self._moved_at[cv2.dilate(moving.view(np.uint8), np.ones((3, 3), np.uint8)) > 0] = t
        self._last, self._glanced_at = now, t

    def _nearness(self, table: TableState, card_cells: float) -> Array:
        """What lies near the pile, or where that was, is looked at first."""
        x, y = table.pile.middle / self._cell_px if table.pile else np.array(self._size) / 2
        rows, columns = np.ogrid[: self._size[1], : self._size[0]]
        return np.asarray(1 / (1 + np.hypot(columns - x, rows - y) / card_cells))

    def _settled_part(self, table: TableState, settled: Array, widest: float, arm_s: float) -> Box | None:
        """Return the box around the thickest change that has come to rest, no more than so many card lengths wide."""
        now, card_cells = self._last, (table.pile.length if table.pile else SMALLEST_CARD_PX) / self._cell_px
        if table.pile and table.missing_since is None:  # that is watched anyway
            outline = (table.pile.outline(0.25) / self._cell_px).astype(np.int32)
            cv2.copyTo(now, cv2.fillConvexPoly(np.zeros(now.shape[:2], np.uint8), outline, 1), self._looked)
        plainly = _beyond(cv2.absdiff(now, self._looked), CHANGED * _white(now))
        if np.count_nonzero(plainly & settled) < LEAST_CHANGE * card_cells**2:
            return None
        differing = self._differing(now, self._looked, CHANGED * _white(now))
        settled &= ~_reaching_in(differing) | (self._moved_at < self._glanced_at - arm_s)
        changed = (differing & settled).view(np.uint8)
        side = max(round(card_cells), 3)
        thick = cv2.boxFilter(changed, cv2.CV_32F, (side, side), borderType=cv2.BORDER_CONSTANT)
        _, most, _, thickest = cv2.minMaxLoc(thick * (thick >= LEAST_CHANGE) * self._nearness(table, card_cells))
        if not most:
            return None
        near = Box.about(np.array(thickest), min(widest * card_cells, 2 * CELLS))
        x, y, width, height = cv2.boundingRect(near.cut(changed * (thick >= LEAST_CHANGE / 2)))
        left, top = x + max(near.left, 0), y + max(near.top, 0)
        cells = Box(left, top, left + width, top + height)
        np.copyto(cells.cut(self._looked), cells.cut(now), where=cells.cut(settled)[..., None])
        return Box(*(round(side * self._cell_px) for side in (left, top, left + width, top + height)))

    @staticmethod
    def _differing(now: Image, before: Image, least: float) -> Array:
        """Return the cells that differ by more than a lamp or a shadow would make them."""
        around = (SHADOW_CELLS,) * 2
        light = cv2.divide(cv2.blur(now, around), cv2.max(cv2.blur(before, around), (1, 1, 1)), dtype=cv2.CV_32F)
        relit = cv2.multiply(before, light, dtype=cv2.CV_8U)
        return _beyond(cv2.min(cv2.absdiff(now, relit), cv2.absdiff(now, before)), least)
