"""Reads the buffered frames again, to find a card that was played and covered between two readings of the pile.

While play goes smoothly the pile is read only once a hand has left it. Before a play raises an alarm or goes unchecked,
it is worth reading every frame since the last card, with the corners that stick out.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...change import moved_pixels
from ...geometry import Box, Image, thumbnail
from ...reading.detector import CardDetector
from ..observation import TimedCard
from .frame_buffer import BufferedFrame, FrameBuffer
from .observed_cards import observed_card, read_corners
from .pile_monitor import READING_SIDE

THUMBNAIL_PX = 64
MOVED_PX = 8


def read_buffered_frames(detector: CardDetector, buffer: FrameBuffer, since: float) -> tuple[TimedCard, ...]:
    """A frame in which the pile has not moved is not read again. That saves a tenth of the CPU time with hard decks."""
    cards: list[TimedCard] = []
    last_read: Image | None = None
    in_last_read: list[TimedCard] = []
    for frame in buffer.since(since):
        small = thumbnail(_around_the_pile(frame).cut(frame.image), THUMBNAIL_PX, THUMBNAIL_PX)
        if last_read is None or moved_pixels(small, last_read).sum() > MOVED_PX:
            last_read, in_last_read = small, list(_cards_in(detector, frame))
        cards += [replace(card, t=frame.t) for card in in_last_read]
    return tuple(cards)


def _around_the_pile(frame: BufferedFrame) -> Box:
    return Box.about(frame.from_camera(frame.pile_middle), READING_SIDE * frame.card_px * frame.scale)


def _cards_in(detector: CardDetector, frame: BufferedFrame) -> Iterator[TimedCard]:
    found = detector.find(frame.image, frame.card_px * frame.scale, _around_the_pile(frame))
    detected = detector.read(frame.image, found, quickly=True)
    corners = read_corners(detector, frame.image, detected)
    for readings, whole in ((detected.cards, True), (corners, False)):
        for reading in readings:
            yield TimedCard(frame.t, observed_card(replace(reading, quad=frame.to_camera(reading.quad))), whole)
