"""Reads the buffered frames again, to find a card that was played and covered between two readings of the pile.

While play goes smoothly the pile is read only once a hand has left it. Before a play raises an alarm or goes unchecked,
it is worth reading every frame since the last card, with the corners that stick out.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...geometry import Box
from ...reading.detector import CardDetector
from ..observation import TimedCard
from .frame_buffer import BufferedFrame, FrameBuffer
from .observed_cards import observed_card, read_corners
from .pile_monitor import READING_SIDE


def read_buffered_frames(detector: CardDetector, buffer: FrameBuffer, since: float) -> tuple[TimedCard, ...]:
    return tuple(card for frame in buffer.since(since) for card in _cards_in(detector, frame))


def _cards_in(detector: CardDetector, frame: BufferedFrame) -> Iterator[TimedCard]:
    card_px = frame.card_px * frame.scale
    around_the_pile = Box.about(frame.from_camera(frame.pile_middle), READING_SIDE * card_px)
    detected = detector.read(frame.image, detector.find(frame.image, card_px, around_the_pile), quickly=True)
    corners = read_corners(detector, frame.image, detected)
    for readings, whole in ((detected.cards, True), (corners, False)):
        for reading in readings:
            yield TimedCard(frame.t, observed_card(replace(reading, quad=frame.to_camera(reading.quad))), whole)
