"""Perceives the discard pile, in three steps of rising cost.

1. A small window about the pile is compared with that of the frame before.
2. If something moved, the hands network says what the hands did.
3. When a hand has let go of the pile, the cards are read. They are also read when the decisions ask for that, and when
   the pile has changed although no hand was seen.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...change import changed_pixels, moved_pixels
from ...geometry import Box, Image, centre, distance
from ...reading.detector import BEST_CARD_PX, COARSE_CARD_PX, FINE_CARD_PX, QUICK_CARD_PX, CardDetector, DetectedCards
from .. import thresholds
from ..decide.pile import Pile
from ..decide.table_state import ReadingRequest
from ..observation import HandMotion, Observation, PileReading
from .arm_monitor import ArmMonitor
from .frame_buffer import BufferedFrame, FrameBuffer
from .frame_gaps import GapDetector
from .hands import HandNetwork, WindowImage
from .observed_cards import observed_card, observed_cards, read_corners
from .window import PILE_AREA, PileWindow, foreshortening

READING_SIDE, THOROUGH_READING_SIDE = 1.9, 3.8  # of the square that is read, in card lengths
COARSE_READING_SIDE, WIDER_READING_SIDE = 1.5, 2.5
DRIFT = 0.2  # the window follows once the pile has moved by this many card lengths, or grown or shrunk by this share
CARDS_AVERAGED = 3  # for the camera's slant
MOVED_PX = 24  # of the window's 4,096
CHANGED_PX = 8  # of the 1,024 in the pile's part of it

CALM_S = 0.15  # after which a card that moved has come to rest
HAND_GONE_S = 0.5  # the time that a hand takes to leave the window
RESTING_HAND_S = 0.9  # a pile that a hand stays over is read after so long
COVERED_READING_S = 0.5  # and then this often
UNPROMPTED_READING_S = 0.8  # a pile that changes with no hand seen is read at most this often


@dataclass
class _LastReading:
    """When the pile was last read, how it looked, and what has happened there since."""

    t: float
    window: WindowImage
    pile_was_touched: bool = False
    card_has_moved: bool = False

    @property
    def is_out_of_date(self) -> bool:
        return self.pile_was_touched or self.card_has_moved


class PileMonitor:
    def __init__(
        self, detector: CardDetector, hands: HandNetwork, buffer: FrameBuffer, pile: Pile, image: Image, t: float
    ) -> None:
        self._detector = detector
        self._hands = hands
        self._buffer = buffer
        self._seen_px: float = QUICK_CARD_PX  # how long the finder sees a card
        self._gaps = GapDetector()
        self._arms = ArmMonitor(image, t)
        self.watches_arms = True  # only a game that follows turns needs that
        self._cards_in_pile = len(pile.cards)
        self._t = t  # of the latest frame
        self._motion = HandMotion()
        self._moved_at = t  # when anything last moved in the window
        self._uncovered_at = t  # when the pile was last free of hands, or a card last came
        self._unbuffered: tuple[Image, float] | None = None  # the latest frame, if nothing happened in it
        self._aim_at(pile, image)
        self._last_reading = _LastReading(t, self._latest)

    def _aim_at(self, pile: Pile, image: Image) -> None:
        slant = np.mean([foreshortening(card.quad) for card in pile.cards[-CARDS_AVERAGED:]], axis=0)
        self._card_px = pile.length
        self._window = PileWindow(pile.middle, slant)
        self._arms.aim_at(pile.middle, slant)
        self._latest = WindowImage(self._window.cut(image))
        self._at_rest = self._latest  # the last window with no hand at work in it
        self._add_to_buffer(image, self._t)

    def follow(self, pile: Pile, image: Image) -> None:
        """Move the window if the pile has drifted, or the camera has."""
        shift = distance(pile.middle, self._window.middle) / self._card_px
        zoom = abs(math.log(pile.length / self._card_px))
        if max(shift, zoom) > DRIFT:
            self._aim_at(pile, image)
            self._last_reading.window = self._latest
        if len(pile.cards) == 1 < self._cards_in_pile:
            self._arms.begin_round(self._t)
        self._cards_in_pile = len(pile.cards)

    def needs_every_frame(self, hurried: bool) -> bool:
        """Whether skipping a frame could miss a card that shows for a moment, or make a quick one seem to jump."""
        has_just_moved = self._last_reading.card_has_moved and self._t - self._moved_at < CALM_S
        card_is_about = self._motion.card_is_moving or has_just_moved
        card_is_in_view = self._motion.card_is_coming and not self._motion.pile_is_covered
        return card_is_in_view or (hurried and card_is_about) or self._gaps.may_be_frozen

    def observe(self, image: Image, t: float, request: ReadingRequest) -> Observation:
        before, now = self._latest, WindowImage(self._window.cut(image))
        moved = int(np.count_nonzero(moved_pixels(now.image, before.image))) > MOVED_PX
        after_gap = self._gaps.follows_a_gap(image, now.image, before.image, t - self._t, moved)
        if moved or after_gap:
            self._motion = self._hands.measure(self._at_rest, before, now)
            self._moved_at = t
        else:
            self._motion = self._motion_in_a_still_frame(before, now)
        self._latest, self._t = now, t
        self._note_what_the_hands_did(after_gap)
        colours, draw_pile = self._arms.observe(image, t, self._motion) if self.watches_arms else (None, None)

        reading = self.read_pile(image, request.thorough) if self._reading_is_due(request) else None
        if not moved:
            self._note_a_still_frame()
        self._buffer_if_eventful(image, eventful=reading is not None or (moved and self._last_reading.is_out_of_date))
        return Observation(t, self._motion, after_gap, reading, colours=colours, draw_pile=draw_pile)

    def _motion_in_a_still_frame(self, before: WindowImage, now: WindowImage) -> HandMotion:
        """The hands are where they were. The first still frame is measured too, since a sliding card looks covered."""
        last = self._motion
        has_just_stopped = self._moved_at == self._t
        at_the_pile = has_just_stopped and max(last.covered, last.held) > thresholds.UNTOUCHED
        at_the_draw_pile = has_just_stopped and last.may_be_drawing
        motion = self._hands.measure(self._at_rest, before, now) if at_the_pile or at_the_draw_pile else last
        return replace(motion.stopped, still=not at_the_pile)

    def _note_what_the_hands_did(self, after_gap: bool) -> None:
        motion = self._motion
        self._last_reading.card_has_moved |= motion.card_is_moving
        self._last_reading.pile_was_touched |= motion.pile_is_covered or after_gap
        if not motion.pile_is_covered or motion.brought > thresholds.PART_CARD:
            self._uncovered_at = self._t

    def _note_a_still_frame(self) -> None:
        """If no hand is at work, this is how the table looks at rest."""
        pauses_at_the_draw_pile = self._motion.may_be_drawing and self._t - self._moved_at < thresholds.LONG_DRAW_S
        if pauses_at_the_draw_pile or self._motion.card_is_held or self._last_reading.is_out_of_date:
            return
        self._at_rest = self._latest
        if self._t - self._last_reading.t < HAND_GONE_S:  # the hand that let go was still in the window that was read
            self._last_reading.window = self._latest

    def _reading_is_due(self, request: ReadingRequest) -> bool:
        last, motion = self._last_reading, self._motion
        since_s = self._t - last.t
        if motion.pile_is_covered:
            hand_is_resting = self._t - self._uncovered_at >= RESTING_HAND_S
            return hand_is_resting and since_s >= COVERED_READING_S
        if self._t >= request.at or last.pile_was_touched:
            return True
        if motion.card_is_coming:
            return False
        return last.card_has_moved or (since_s >= UNPROMPTED_READING_S and self._pile_has_changed())

    def _pile_has_changed(self) -> bool:
        changed = changed_pixels(self._latest.image[PILE_AREA], self._last_reading.window.image[PILE_AREA])
        return bool(np.count_nonzero(changed) > CHANGED_PX)

    def read_pile(self, image: Image, thorough: bool) -> PileReading:
        detected = self._detect_the_top_card(image, thorough)
        corners = read_corners(self._detector, image, detected) if thorough else []
        unread = (distance(centre(card.quad), self._window.middle) < self._card_px for card in detected.unread)
        reading = PileReading(observed_cards(detected), any(unread), thorough, tuple(map(observed_card, corners)))

        hand_is_still_there = self._motion.pile_is_covered or any(card.is_under_a_hand for card in reading.cards[:1])
        self._last_reading = _LastReading(self._t, self._latest, pile_was_touched=hand_is_still_there)
        if self.watches_arms and not hand_is_still_there:
            self._arms.accept_the_pile(image, self._t)
        return reading

    def _detect_the_top_card(self, image: Image, thorough: bool) -> DetectedCards:
        """The finder can miss a card at one scale and find it at another, so a failed reading gets a second chance."""
        first_px = QUICK_CARD_PX if thorough else self._seen_px
        detected = self._detect(image, THOROUGH_READING_SIDE if thorough else READING_SIDE, first_px)
        if self._motion.pile_is_covered or _has_a_sure_top_card(detected):
            return detected
        if not self._detector.readers.standard:
            side = WIDER_READING_SIDE if thorough else READING_SIDE
            return self._detect_at_other_scales(image, side, first_px) or detected
        if thorough:
            return detected
        coarse = self._detect(image, COARSE_READING_SIDE, COARSE_CARD_PX)
        return coarse if _has_a_sure_top_card(coarse) else detected

    def _detect_at_other_scales(self, image: Image, side: float, tried_px: float) -> DetectedCards | None:
        """A taught deck's cards may have no border, and then show against each other only at a finer scale.

        The scale that finds one is tried first from then on, unless it is the finest, which is slow.
        """
        for seen_px in (px for px in (BEST_CARD_PX, FINE_CARD_PX, QUICK_CARD_PX) if px != tried_px):
            detected = self._detect(image, side, seen_px)
            if _has_a_sure_top_card(detected):
                self._seen_px = min(seen_px, BEST_CARD_PX)
                return detected
        return None

    def _detect(self, image: Image, side: float, seen_px: float) -> DetectedCards:
        box = Box.about(self._window.middle, side * self._card_px)
        return self._detector.read(image, self._detector.find(image, self._card_px, box, seen_px), quickly=True)

    def _buffer_if_eventful(self, image: Image, eventful: bool) -> None:
        """The frame before an eventful one is kept too, as it shows the pile before anything happened."""
        if not eventful:
            self._unbuffered = image, self._t
            return
        if self._unbuffered:
            self._add_to_buffer(*self._unbuffered)
        self._add_to_buffer(image, self._t)
        self._unbuffered = None

    def _add_to_buffer(self, image: Image, t: float) -> None:
        self._buffer.add(BufferedFrame.cut_from(image, t, self._window.middle, self._card_px))


def _has_a_sure_top_card(detected: DetectedCards) -> bool:
    return any(card.sure and card.under_card < thresholds.UNTOUCHED for card in detected.cards)
