"""Joins perception to the decisions.

Each frame becomes one or more observations, `step` turns each into the next `TableState`, and that state says what
perception should look at next. The tracker also deals with a camera that mirrors its picture. It finds that out from
the first cards that it sees, and from then on turns each frame round, so that nothing after it need know.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..geometry import Crop, Image, Quad
from ..reading.detector import QUICK_CARD_PX, CardDetector, Readers
from ..reading.mirror import MirrorAwareDetector, flipped, flipped_quad
from ..reading.photo_scan import PhotoScan
from . import thresholds
from .decide.pile_state import Landing
from .decide.round_phase import Phase, PhaseEvent
from .decide.step import step_with_second_look
from .decide.table_state import Sides, TableState
from .observation import Observation
from .perceive.frame_buffer import FrameBuffer
from .perceive.hands import HandNetwork
from .perceive.leftover_scan import LeftoverScanner
from .perceive.pile_monitor import PileMonitor
from .perceive.second_look import read_buffered_frames
from .perceive.stack_check import other_cards_came_with
from .perceive.table_scan import TableScanner
from .sighting import DrawSighting, Sighting

SNAPSHOT = Crop(200, 280, 24)
REPLAY_S, REPLAY_FRAMES = 2.5, 40
PAUSE_BEFORE_LEFTOVERS_S = 3.2  # from a round's last card until a hand is thrown in. Most wrong cards come sooner.

# While no card moves, a frame is skipped if it comes sooner than the gap after the last, or would be the fourth within
# the span. That is every second one at 15 frames a second, and every fourth at a phone's 10. It saves a fifth of the
# CPU time.
IDLE_GAP_S = 0.085
IDLE_SPAN_S, IDLE_FRAMES_IN_SPAN = 0.35, 3

# How much larger than its known cards the pile is taken to be, as a share of its size
COMPLETE_PILE_MARGIN = 0.05
INCOMPLETE_PILE_MARGIN = 0.45


class Tracker:
    """Follows one camera's view of one deck. Not to be shared between threads."""

    def __init__(
        self, would_accuse: Callable[[Sighting], bool] = lambda _: False, readers: Readers | None = None
    ) -> None:
        """`would_accuse` says whether a sighting would raise an alarm, which is worth a second look first."""
        self.state = self._state_before_frame = TableState()
        self.follows_turns = True  # otherwise nobody asks whose arm it was, so that work is saved
        self.round_seems_over = False  # no card then raises an alarm, so none is worth a second look
        self._would_accuse = would_accuse
        self._detector = MirrorAwareDetector(QUICK_CARD_PX, readers or Readers())
        self._hands = HandNetwork()
        self._buffer = FrameBuffer()
        self._scanner: TableScanner | None = None  # from the first frame on
        self._monitor: PileMonitor | None = None  # once there is a pile
        self._leftovers: LeftoverScanner | None = None  # while they are being counted
        self._frame_shape: tuple[int, ...] = ()
        self._frame_t = -math.inf
        self._idle_frame_times = deque([-math.inf] * IDLE_FRAMES_IN_SPAN, IDLE_FRAMES_IN_SPAN)
        self._interrupted = False
        self._mirrored = False
        self._mirror_in_doubt_since: Image | None = None  # the frame to start again from, if the camera is mirrored

    def expect_leftovers(self) -> None:
        """Someone has gone out, so what lands next is no play."""
        self.state = self.state.after(PhaseEvent.WENT_OUT)

    def resume_play(self) -> None:
        """What looked like the end of the round was not."""
        self.state = self.state.after(PhaseEvent.PLAY_WENT_ON)

    def scan_leftovers(self, image: Image, t: float | None, *, total_in_doubt: bool) -> PhotoScan | None:
        """Return all the cards on the table if there is news of them, placed as in the camera's own picture.

        Call this with each frame for as long as leftovers are counted. `t` is None for a picture that stands still,
        because the camera sends no new ones. A total that is in doubt earns the table a second look.
        """
        if self._mirrored:
            image = flipped(image)
        if not self._leftovers:
            careful_detector = CardDetector(readers=self._detector.readers)
            self._leftovers = LeftoverScanner(careful_detector, image, self._frame_t)
        card_px = self.state.pile.length if self.state.pile else None
        if t is None:
            was_read = self._leftovers.observe_still_picture(image, card_px)
        else:
            was_read = self._leftovers.observe(image, t, card_px, total_in_doubt=total_in_doubt)
        return self._leftovers.cards.moved(self.as_filmed) if was_read else None

    def forget_leftovers(self) -> None:
        """Have the next `scan_leftovers` read the whole table afresh."""
        self._leftovers = None

    def set_sides(self, sides: Sides | None) -> None:
        if sides != self.state.sides:
            self.state = replace(self.state, sides=sides)

    def interrupt(self) -> None:
        """The camera was blind for a while, so read the pile afresh and allow that a card was missed."""
        self._interrupted = True

    def wants_frame(self, t: float) -> bool:
        """Whether a frame of that time should be given to `process`."""
        if self._needs_every_frame:
            return True
        return t - self._frame_t >= IDLE_GAP_S and t - self._idle_frame_times[0] >= IDLE_SPAN_S

    @property
    def _needs_every_frame(self) -> bool:
        hurried = self.state.t < self.state.hurried_until
        return self._monitor is not None and self._monitor.needs_every_frame(hurried)

    def process(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        if not self._needs_every_frame:
            self._idle_frame_times.append(t)
        self._frame_t, self._state_before_frame = t, self.state
        if self._mirrored:
            image = flipped(image)
        self._hands.standard_cards = self._detector.readers.standard and not self.state.sides
        if image.shape == self._frame_shape:
            sightings = self._process_next_frame(image, t)
        else:  # the very first frame, or the camera has been turned on its side
            self._doubt_the_mirror(image)
            sightings = self._process_first_frame(image, t)
        return self._settle_the_mirror(image, t, sightings)

    def _process_first_frame(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        self._frame_shape = image.shape
        self._scanner = TableScanner(self._detector, self._hands, image, t)
        self._monitor = self._leftovers = None
        self._buffer.clear()
        return self._step(image, Observation(t, table_scan=self._scanner.first_scan(image, self.state)))

    def _process_next_frame(self, image: Image, t: float) -> list[Sighting | DrawSighting]:
        self._buffer.forget(before=self.state.activity.since - REPLAY_S)
        if self._interrupted:
            self.state = self.state.read_again_in(-math.inf)
        if self._monitor:
            self._monitor.watches_arms = self.follows_turns
        observation = self._monitor.observe(image, t, self.state.next_reading) if self._monitor else Observation(t)
        if self._interrupted:
            observation, self._interrupted = replace(observation, after_gap=True), False
        sightings = self._step(image, observation)

        wants_another_reading_now = observation.pile_reading and self.state.next_reading.at <= t
        if self._monitor and wants_another_reading_now:
            reading = self._monitor.read_pile(image, thorough=True)
            motion = observation.motion.stopped  # this frame's movement has been counted once already
            sightings += self._step(image, replace(observation, motion=motion, pile_reading=reading))

        if self._scanner and (scan := self._scanner.observe(image, t, self.state)):
            sightings += self._step(image, Observation(t, table_scan=scan))
        return sightings

    def _step(self, image: Image, observation: Observation) -> list[Sighting | DrawSighting]:
        look_again = partial(self._look_again, image)
        self.state, sightings = step_with_second_look(self.state, observation, self._would_accuse, look_again)
        pile = self.state.pile
        if pile and self._monitor:
            self._monitor.follow(pile, image)
        elif pile:
            self._monitor = PileMonitor(self._detector, self._hands, self._buffer, pile, image, observation.t)
        return sightings

    def _look_again(self, image: Image, state: TableState, observation: Observation) -> Observation:
        """Add the cards of every frame since the last card, and any leftovers that lie about."""
        if self.round_seems_over and state.phase is Phase.ENDING:
            return observation
        return replace(
            observation,
            earlier_cards=read_buffered_frames(self._detector, self._buffer, state.activity.since),
            table_scan=self._scanner.scan_all_changes(image, state) if self._scanner else None,
        )

    def _doubt_the_mirror(self, image: Image) -> None:
        """Have the detector decide, from the next clear cards, whether the frames that it is given are mirrored."""
        self._detector.mirrored = None
        self._mirror_in_doubt_since = image

    def _settle_the_mirror(
        self, image: Image, t: float, sightings: list[Sighting | DrawSighting]
    ) -> list[Sighting | DrawSighting]:
        """Act on the detector's answer, and return the sightings that stand."""
        answer, earlier_frame = self._detector.mirrored, self._mirror_in_doubt_since
        if answer is None:
            return sightings
        self._mirror_in_doubt_since = None
        if answer and earlier_frame is not None:
            self._mirrored = not self._mirrored
            self._detector.mirrored = False
            return self._process_first_frame(flipped(earlier_frame), t)  # any cards since are then found afresh
        if self._cards_read_badly(sightings):
            self._doubt_the_mirror(image)  # a wrong answer would spoil every card, so ask again
        return sightings

    def _cards_read_badly(self, sightings: list[Sighting | DrawSighting]) -> bool:
        """Whether an unsure card has been reported, or is all that shows where the pile was."""
        top = self.state.pile_state
        only_an_unsure_card_shows = self.state.pile_is_missing and isinstance(top, Landing) and not top.card.sure
        return only_an_unsure_card_shows or any(isinstance(one, Sighting) and not one.card.sure for one in sightings)

    def as_filmed(self, quad: Quad) -> Quad:
        """Return where a part of the table is in the camera's own picture, which may be mirrored."""
        return flipped_quad(quad, self._frame_shape[1]) if self._mirrored else quad

    def bearing_as_filmed(self, bearing: float) -> float:
        return (180 - bearing) % 360 if self._mirrored else bearing

    def top_card_outline(self) -> Quad | None:
        """Return where the top card is in the camera's picture, unless the pile is not in view."""
        pile = self.state.pile
        return self.as_filmed(pile.top.quad) if pile and not self.state.pile_is_missing else None

    def pile_region(self) -> Quad | None:
        """Return the part of the camera's picture that the pile takes up, with room for cards that nobody saw land."""
        pile = self.state.pile
        if not pile or self.state.missing_s > thresholds.NEW_DEAL_S:
            return None
        # A lone card among leftovers is one of them: the pile was swept up before they were laid out.
        if pile.holds_only_its_first_card and self.state.phase is not Phase.OPENED:
            return None
        return self.as_filmed(pile.outline(COMPLETE_PILE_MARGIN if pile.complete else INCOMPLETE_PILE_MARGIN))

    def snapshot(self, sighting: Sighting) -> Image:
        """Return a picture of the card, upright. Like `replay`, call this before the next frame is processed."""
        frame = self._buffer.nearest_to(sighting.t)
        return SNAPSHOT.cut(frame.image, frame.from_camera(sighting.card.quad))

    def may_be_a_dropped_hand(self, sighting: Sighting) -> bool:
        """Whether play had paused, and more seems to have landed than this card. Call this before the next frame."""
        before = self._state_before_frame
        frames = self._buffer.since(before.activity.since)
        has_paused = sighting.t - before.played_at >= PAUSE_BEFORE_LEFTOVERS_S
        return has_paused and bool(frames) and other_cards_came_with(sighting.card.quad, frames)

    def replay(self, sighting: Sighting) -> list[tuple[float, Image]]:
        """Return the frames in which the card lands, and their times."""
        frames = [frame for frame in self._buffer.since(sighting.t - REPLAY_S) if frame.t <= sighting.t]
        return [(frame.t, frame.image) for frame in frames[-REPLAY_FRAMES:]]
