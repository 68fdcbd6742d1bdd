"""Perceives one pile. Cheap differences say when to watch the hands, and the hands say when to read the cards."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from ...geometry import Box, Image, Quad, centre, contains, displacement, distance, thumbnail
from ...reading.detector import CardDetector, DetectedCards
from ...reading.reader import Reading
from .. import thresholds as limit
from ..decide.hand_activity import HandActivity
from ..decide.pile import Pile, is_same
from ..decide.state import Wanted
from ..observation import HandMotion, Observation, PileReading, TimedCard
from .differences import CHANGED, MOVING, differing, new
from .frame_buffer import BufferedFrame, FrameBuffer
from .hands import HandNetwork, WindowImage
from .observed_cards import card_from, cards_in, whole_card
from .window import SIDE_PX, PileWindow, foreshortening

QUICK_SIDE, LOOK_SIDE, CLOSE_SIDE = 1.5, 1.9, 3.8  # in card lengths
CORNER_SCORE, MOST_CORNERS = 0.4, 8
SAME_CORNER = 0.05  # of its size
RE_AIM = 0.2  # in card lengths, and as a share of one: how far the pile may wander and grow before the window follows
CORE = np.s_[SIDE_PX // 4 : -SIDE_PX // 4, SIDE_PX // 4 : -SIDE_PX // 4]  # of the window: the pile itself
BOTH_PILES = np.s_[SIDE_PX // 16 : -SIDE_PX // 16, SIDE_PX // 16 : -SIDE_PX // 16]
NOISE_PX, STIRRING_PX = 8, 24  # of the core, and of the whole window
CALM_S, HAND_GONE_S = 0.15, 0.5
RESTING_S, COVERED_LOOK_S = 0.9, 0.5  # after how long a pile is read that a hand stays over, and how often
UNPROMPTED_LOOK_S = 0.8  # and one that has changed with no hand seen
LONGEST_PAUSE_S = 0.7  # between frames; a card can come and be covered in little more
REPEATED = 0.012  # the share of its pixels in which a picture that repeats may differ, once compressed
FROZEN_S = 0.45  # a picture that repeats for this long and then jumps was frozen, and one that moves on was still
JUMP_PX = 60  # of the core's 1,024


def _changed(now: WindowImage, before: WindowImage) -> int:
    """Count the core's pixels that differ, allowing for a lamp or the camera's exposure."""
    core, old = now.image[CORE], before.image[CORE]
    gains = np.array(cv2.mean(core)[:3]) / np.maximum(cv2.mean(old)[:3], 1)
    return differing(core, cv2.transform(old, np.diag(gains)), CHANGED)


class PileMonitor:
    def __init__(
        self, detector: CardDetector, hands: HandNetwork, reel: FrameBuffer, pile: Pile, image: Image, t: float
    ) -> None:
        self._detector, self._hands, self._reel = detector, hands, reel
        self._t = self._moved_at = self._looked_at = self._free_at = t
        self._stir, self._repeated_s = HandMotion(), 0.0
        self._look: PileReading | None = None
        self._touched = self._flowed = self._came = False  # since the last look
        self._resting: tuple[float, Image] | None = None  # the last frame, if it is not on the reel
        self._aim(pile, image)
        reel.keep(t, image, pile.middle, pile.length)

    def _aim(self, pile: Pile, image: Image) -> None:
        self._length = pile.length
        self._window = PileWindow(
            pile.middle, np.mean([foreshortening(card.quad) for card in pile.layers[-3:]], axis=0)
        )
        self._last = self._looked = self._at_rest = WindowImage(self._window.cut(image))
        self._passed_by: WindowImage | None = None  # the frame before a movement that was too far off to ask about

    def follow(self, pile: Pile, image: Image) -> None:
        moved = distance(pile.middle, self._window.middle) / self._length
        if max(moved, abs(math.log(pile.length / self._length))) > RE_AIM:
            self._aim(pile, image)
            self._reel.keep(self._t, image, pile.middle, pile.length)

    def is_eager(self, hurried: bool) -> bool:
        """Whether every frame counts: a card may show for only a moment, or a quick one would seem to jump."""
        card_about = self._stir.flowing or (self._flowed and self._t - self._moved_at < CALM_S)
        on_its_way = self._stir.brought > limit.STIRRED and self._stir.covered < limit.LIKELY
        return (hurried and card_about) or on_its_way or self._repeated_s >= FROZEN_S

    @property
    def is_deserted(self) -> bool:
        """Whether no arm is anywhere near. One that comes takes longer than a frame to reach the pile."""
        return self._t > self._moved_at and self._stir.idle

    def _nothing_comes(self, now: WindowImage, before: WindowImage, part: tuple[slice, slice]) -> bool:
        """Whether all that moves there is an empty hand that is going away."""
        empty = self._stir.is_off_the_piles and self._stir.brought < limit.STIRRED
        return empty and new(now.image[part], before.image[part], self._at_rest.image[part]) <= NOISE_PX

    def observe(self, image: Image, t: float, wanted: Wanted, draws: bool) -> Observation:
        now, before, was_calm_s = WindowImage(self._window.cut(image)), self._last, self._t - self._moved_at
        moved = differing(now.image, before.image, MOVING) > STIRRING_PX
        thawed = moved and self._repeated_s >= FROZEN_S and _changed(now, before) > JUMP_PX
        jumped, elapsed_s = thawed or t - self._t > LONGEST_PAUSE_S, t - self._t
        repeats = not moved and np.count_nonzero(now.image != before.image) < REPEATED * now.image.size
        self._repeated_s = 0 if moved else max(self._repeated_s + (elapsed_s if repeats else -elapsed_s), 0)
        self._last, self._t = now, t
        passed_by, self._passed_by = self._passed_by, None
        if moved and not jumped and self._nothing_comes(now, before, BOTH_PILES if draws else CORE):
            self._stir, self._moved_at, self._passed_by = HandMotion(), t, before
        elif moved or jumped:
            self._stir, self._moved_at = self._hands.watch(self._at_rest, before, now), t
            if passed_by and limit.STIRRED < self._stir.brought < limit.WHOLE_CARD:  # the rest of the card's way
                earlier = self._hands.watch(self._at_rest, passed_by, before).brought
                self._stir = replace(self._stir, brought=min(self._stir.brought + earlier, 1))
        elif self._stir != HandMotion():  # one more frame tells a card that has stopped from one that is sliding
            playing = was_calm_s == 0 and max(self._stir.covered, self._stir.held) > limit.UNTOUCHED
            drawing = was_calm_s == 0 and draws and self._stir.drawing >= limit.DRAWING
            stir = self._hands.watch(self._at_rest, before, now) if playing or drawing else self._stir
            self._stir = replace(stir.stopped, still=not playing)
        self._flowed |= self._stir.flowing
        self._came |= self._stir.brought > limit.LEAST_REACH
        self._touched |= jumped or self._stir.covered > limit.LIKELY
        if self._stir.covered < limit.LIKELY or self._stir.brought > limit.SOMETHING:
            self._free_at = t
        look = self._due_look(image, wanted)
        pauses = draws and self._stir.drawing >= limit.DRAWING and t - self._moved_at < limit.LONG_DRAW_S
        if not (moved or pauses or self._touched or self._flowed or self._stir.held > limit.LIKELY):
            self._at_rest = now
            if t - self._looked_at < HAND_GONE_S:  # the hand that let go was still in the picture that was read
                self._looked = now
        self._record(image, look is not None or (moved and (self._touched or self._flowed)))
        return Observation(t, self._stir, jumped, look)

    def _record(self, image: Image, eventful: bool) -> None:
        if eventful:
            for t, frame in (*filter(None, [self._resting]), (self._t, image)):
                self._reel.keep(t, frame, self._window.middle, self._length)
        self._resting = None if eventful else (self._t, image)

    def _due_look(self, image: Image, wanted: Wanted) -> PileReading | None:
        since_s, covered = self._t - self._looked_at, self._stir.covered > limit.LIKELY
        if covered and (self._t - self._free_at < RESTING_S or since_s < COVERED_LOOK_S):
            return None
        if self._t >= wanted.at:
            return self.look(image, wanted.close)
        on_its_way = self._stir.brought > limit.STIRRED
        if not (self._touched or ((self._flowed or since_s >= UNPROMPTED_LOOK_S) and not on_its_way)):
            return None
        if not self._look or (
            _changed(self._last, self._looked) > NOISE_PX and not self._still_lies(image, self._look)
        ):
            return self.look(image, wanted.close)
        if covered:
            return None
        prompted, self._touched, self._flowed = self._touched or self._flowed, False, False
        return self._look if prompted else None  # the pile is as it was

    def _still_lies(self, image: Image, look: PileReading) -> bool:
        """If no card has come, one glance of the reader can show that only the light has changed, or an arm."""
        if (
            self._came
            or len(look.cards) != 1
            or max((old := look.cards[0]).under_hand, old.under_card) > limit.UNTOUCHED
        ):
            return False
        now = card_from(self._detector.card_reader.read_once(image, old.quad), [])
        free = max(now.under_hand, now.under_card) < limit.UNTOUCHED
        if lies := free and old.sure and now.sure and is_same(old, now, limit.UNMOVED):
            self._looked, self._looked_at = self._last, self._t
        return lies

    def _view(self, image: Image, side: float) -> DetectedCards:
        box = Box.about(self._window.middle, side * self._length)
        return self._detector.read(
            image, self._detector.find(image, self._length, box, side == QUICK_SIDE), quickly=True
        )

    def _view_of_the_top(self, image: Image) -> DetectedCards:
        """A coarse look mostly reads a standard card that is free. For a taught one it is only a second chance."""
        if self._stir.covered >= limit.LIKELY:
            return self._view(image, LOOK_SIDE)
        views = {}
        for side in (QUICK_SIDE, LOOK_SIDE) if self._detector.readers.standard else (LOOK_SIDE, QUICK_SIDE):
            view = views[side] = self._view(image, side)
            if any(card.sure and card.under_card < limit.UNTOUCHED for card in view.cards):
                return view
        return views[LOOK_SIDE]

    def look(self, image: Image, close: bool) -> PileReading:
        view = self._view(image, CLOSE_SIDE) if close else self._view_of_the_top(image)
        unread = any(distance(centre(find.quad), self._window.middle) < self._length for find in view.unread)
        corners = tuple(card_from(corner, []) for corner in self._corners(image, view, [])) if close else ()
        self._look = look = PileReading(cards_in(view), unread, close, corners)
        self._looked, self._looked_at, self._flowed, self._came = self._last, self._t, False, False
        self._touched = max((self._stir.covered, *(card.under_hand for card in look.cards[:1]))) > limit.LIKELY
        return look

    def _corners(self, image: Image, view: DetectedCards, known: list[tuple[Quad, Reading]]) -> list[Reading]:
        """Read the corners that belong to no whole card. One that is `known`, and has not moved, is not read again."""
        whole = [card.quad for card in view.cards if card.sure and card.under_card < limit.LIKELY]
        plain = [index.quad for index in view.indices if index.score >= CORNER_SCORE]
        corners = []
        for quad in [quad for quad in plain if not any(contains(card, centre(quad)) for card in whole)][:MOST_CORNERS]:
            same = [old for at, old in known if displacement(at, quad) < SAME_CORNER]
            if len(same) < 2 or not same[-1].sure or same[-1].card != same[-2].card:
                corner = self._detector.index_reader.read(image, quad, both_ways=False)
                known.append((quad, replace(corner, quad=whole_card(corner.quad), inverted=0, under_card=0)))
                same = [known[-1][1]]
            corners.append(same[-1])
        return corners

    def look_again(self, visit: HandActivity) -> tuple[TimedCard, ...]:
        """Read the frames of that visit: whole cards, and the corners that stick out."""
        known: list[tuple[Quad, Reading]] = []
        glimpses: list[TimedCard] = []
        last: tuple[Image, list[TimedCard]] | None = None  # that was read, as a thumbnail
        for still in self._reel.since(visit.since):
            if visit.was_in_flight(still.t):
                continue
            box = Box.about(still.from_frame(self._window.middle), LOOK_SIDE * self._length * still.scale)
            small = thumbnail(box.cut(still.image), SIDE_PX, SIDE_PX)
            if not last or differing(small, last[0], MOVING) > NOISE_PX:
                last = small, list(self._glimpses(still, box, known))
            glimpses += [replace(glimpse, t=still.t) for glimpse in last[1]]
        return tuple(glimpses)

    def _glimpses(self, still: BufferedFrame, box: Box, known: list[tuple[Quad, Reading]]) -> Iterator[TimedCard]:
        found = self._detector.find(still.image, self._length * still.scale, box)
        view = self._detector.read(still.image, found, quickly=True)
        for readings, whole in ((view.cards, True), (self._corners(still.image, view, known), False)):
            for reading in readings:
                yield TimedCard(still.t, card_from(replace(reading, quad=still.to_frame(reading.quad)), []), whole)
