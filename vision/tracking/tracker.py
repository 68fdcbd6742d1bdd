"""Joins perception to `step`: each frame becomes an observation, and the table then says what to look at next."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..frames.video import FRAME_GAP_S
from ..geometry import Crop, Image, Quad
from ..reading.detector import QUICK_CARD_PX, Readers
from ..reading.mirror import MirrorAwareDetector, flipped, flipped_quad
from . import thresholds as limit
from .decide.state import Phase, PhaseEvent, Sides, TableState
from .decide.step import careful_step
from .observation import Observation
from .perceive.frame_buffer import REPLAY_S, FrameBuffer
from .perceive.hands import HandNetwork
from .perceive.pile_monitor import PileMonitor
from .perceive.recall import RecallingReaders
from .perceive.table_scan import TableScanner
from .sighting import DrawSighting, Sighting

SNAPSHOT = Crop(200, 280, 24)
IDLE_GAP_S = 0.125  # a card that is thrown takes longer to cross the pile's surroundings
DESERTED_GAP_S = 0.19  # too long for a draw, or for a first card on which all the names depend
LANDED_GAP_S = 0.26  # the hand that laid a card is only going away


class Tracker:
    def __init__(
        self,
        would_accuse: Callable[[Sighting], bool] = lambda _: False,
        replay_s: float = REPLAY_S,
        readers: Readers | None = None,
    ) -> None:
        """`accuses` says whether a sighting would raise an alarm, which is worth a second look first."""
        self.table, self._would_accuse, self._replay_s = TableState(), would_accuse, replay_s
        self._detector = MirrorAwareDetector(QUICK_CARD_PX, RecallingReaders(readers or Readers()))
        self._hands, self._reel = HandNetwork(), FrameBuffer()
        self._lookout: TableScanner | None = None
        self._watch: PileMonitor | None = None
        self._shape: tuple[int, ...] = ()
        self._interrupted = self._mirrored = self._draws = False
        self._opening: Image | None = None  # the table as it was first seen, until it is known which way round that is

    def rest(self) -> None:
        """Someone has gone out: expect leftovers and sweeping up."""
        self.table = self.table.after(PhaseEvent.STREWN)

    def play_with(self, sides: Sides | None, draws: bool) -> None:
        """Watching the draw pile costs time, so say whether anyone wants `draws`."""
        self._draws = draws
        if sides != self.table.sides:
            self.table = replace(self.table, sides=sides)

    def interrupt(self) -> None:
        """The camera was blind for a while."""
        self._interrupted = True

    def gap_s(self) -> float:
        """How long the next frame can wait."""
        table, watch = self.table, self._watch
        hurried = table.t < table.hurried_until
        if watch and watch.is_eager(hurried):
            return FRAME_GAP_S
        if hurried or not watch:
            return IDLE_GAP_S
        if table.played_at == table.t:
            return LANDED_GAP_S
        return DESERTED_GAP_S if watch.is_deserted and not self._draws else IDLE_GAP_S

    def pile_region(self) -> Quad | None:
        """Return the part of the picture that the discard pile takes up, with room for cards that nobody saw land."""
        pile = self.table.pile
        if not pile or self.table.missing_s > limit.NEW_DEAL_S:
            return None
        # A lone card among leftovers is one of them: the pile was swept up before they were laid out.
        if self.table.phase is Phase.ENDING and pile.whole and len(pile.layers) == 1:
            return None
        return self.as_filmed(pile.outline(0.05 if pile.whole else 0.45))

    def as_filmed(self, quad: Quad) -> Quad:
        """Return where a part of the table is in the camera's own picture."""
        return flipped_quad(quad, self._shape[1]) if self._mirrored else quad

    def bearing_as_filmed(self, bearing: float) -> float:
        return (180 - bearing) % 360 if self._mirrored else bearing

    def snapshot(self, sighting: Sighting) -> Image:
        """Return the card, upright. Like `replay`, this is for a sighting that has only just been made."""
        still = self._reel.at(sighting.t)
        return SNAPSHOT.cut(still.image, still.from_frame(sighting.card.quad))

    def replay(self, sighting: Sighting) -> list[tuple[float, Image]]:
        """Return the frames in which the card lands, and their times."""
        return self._reel.replay(sighting.t - self._replay_s, sighting.t)

    def see(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        image, detector = flipped(image) if self._mirrored else image, self._detector
        self._hands.standard = detector.readers.standard and not self.table.sides
        if image.shape != self._shape:
            detector.mirrored, self._opening = None, image
            sightings = self._begin(image, t)
        else:
            sightings = self._see(image, t)
        if detector.mirrored and self._opening is not None:
            self._mirrored, detector.mirrored = not self._mirrored, False
            sightings = self._begin(flipped(self._opening), t)  # the cards that have come since are then found afresh
        elif detector.mirrored is False and any(isinstance(one, Sighting) and not one.card.sure for one in sightings):
            detector.mirrored, self._opening = None, image  # a wrong answer would spoil every card, so ask again
        if detector.mirrored is not None:
            self._opening = None
        return sightings

    def _begin(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        self._shape, self._watch, self._lookout = image.shape, None, TableScanner(self._detector, self._hands, image, t)
        self._reel.clear()
        return self._step(image, Observation(t, survey=self._lookout.take_stock(image, self.table)))

    def _see(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        interrupted, self._interrupted = self._interrupted, False
        self._reel.forget(self.table.visit.since - self._replay_s)
        if interrupted:
            self.table = self.table.looking_in(-math.inf)
        seen = self._watch.observe(image, t, self.table.wanted, self._draws) if self._watch else Observation(t)
        sightings = self._step(image, replace(seen, jumped=True) if interrupted else seen)
        if self._watch and seen.look and self.table.wanted.at <= t:
            sightings += self._step(
                image, replace(seen, stir=seen.stir.stopped, look=self._watch.look(image, close=True))
            )
        if self._lookout and (survey := self._lookout.observe(image, t, self.table)):
            sightings += self._step(image, Observation(t, survey=survey))
        return sightings

    def _look_again(self, image: Image, table: TableState, seen: Observation) -> Observation:
        """Read every frame since the last card, and look about for leftovers."""
        earlier = self._watch.look_again(table.visit) if self._watch else ()
        return replace(seen, earlier=earlier, survey=self._lookout.catch_up(image, table) if self._lookout else None)

    def _step(self, image: Image, seen: Observation) -> list[Sighting | DrawSighting]:
        before = self.table
        self.table, sightings = careful_step(before, seen, self._would_accuse, partial(self._look_again, image))
        if (pile := self.table.pile) and not self._watch:
            self._watch = PileMonitor(self._detector, self._hands, self._reel, pile, image, seen.t)
        elif pile and self._watch and pile is not before.pile:
            self._watch.follow(pile, image)
        return sightings
