"""Feeds the chosen camera's frames to the pipeline, on a thread of its own.

Everything that depends on the clock is here and not in the pipeline: waiting for a frame, noticing that the laptop has
slept, and telling the screens a few times a second how the camera is doing. Other threads may call every public method.
"""

import logging
import math
import threading
import time
from collections.abc import Callable

from vision.frames import photos
from vision.frames.sources import Frame, Signal, Source
from vision.geometry import Quad
from vision.tracking.sighting import Sighting

from .. import memory
from ..language import joined
from ..session.game_session import GameSession
from ..teaching.deck_library import DeckLibrary, request_to_show_again
from .pipeline import Pipeline, Report
from .preview import preview_jpeg
from .session_record import SessionRecord
from .status import CameraStatus, advice, status_while_watching

log = logging.getLogger(__name__)

TICK_S = 0.25  # the longest wait for a frame, and the time between announcements
SLEPT_S = 3.0  # a longer pause between two ticks means that the computer was asleep
RESTART_S = 1.0  # the wait after a failure
TEACHING_PAUSE_S = 3.0  # a screen on which a deck is being taught renews this every second
STOP_TIMEOUT_S = 2.0


class CameraThread:
    def __init__(
        self, session: GameSession, record: SessionRecord, decks: DeckLibrary, new_pipeline: Callable[[], Pipeline]
    ) -> None:
        self._session = session
        self._record = record
        self._decks = decks
        self._new_pipeline = new_pipeline
        self._thread = threading.Thread(target=self._run, daemon=True, name="pipeline")
        self._stopped = threading.Event()
        self._paused_until = -math.inf
        self._top_card: Quad | None = None
        self.source: Source | None = None
        self.why_no_camera = ""  # added to the advice while there is no source
        self._announce(CameraStatus.NONE)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self.watch(None)
        if self._thread.is_alive():
            self._thread.join(STOP_TIMEOUT_S)

    def watch(self, source: Source | None) -> None:
        old, self.source = self.source, source
        if old:
            old.close()
        self._announce(Signal.OPENING if source else CameraStatus.NONE)

    def pause_for_teaching(self) -> None:
        """Cards are being spread out to be taught, and none of them is a play."""
        self._paused_until = time.monotonic() + TEACHING_PAUSE_S

    def usable_frame(self) -> Frame | None:
        """Return the picture in which to read cards. A table at rest can look just like a frozen camera."""
        source = self.source
        return source.newest if source and source.signal in (Signal.LIVE, Signal.FROZEN, Signal.ENDED) else None

    def preview(self) -> bytes | None:
        source = self.source
        return preview_jpeg(source.newest.image, self._top_card) if source and source.newest else None

    @property
    def _is_paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._watch_until_replaced(self.source)
            except Exception:  # whatever it was, the score pad must outlive it
                log.exception("The camera's thread failed, and is starting again.")
                self._announce(CameraStatus.FAILED)
                self._stopped.wait(RESTART_S)

    def _watch_until_replaced(self, source: Source | None) -> None:
        self._top_card = None
        self._session.announce(seats=None)
        if not source:
            self._announce(CameraStatus.NONE)
            self._stopped.wait(TICK_S)
            return
        pipeline = self._new_pipeline()  # another camera sees the seats in other directions
        while source is self.source:
            if self._is_paused:
                self._wait_out_the_pause(source)
                pipeline.forget_the_table()
            else:
                self._feed(source, pipeline)

    def _wait_out_the_pause(self, source: Source) -> None:
        self._top_card = None
        while source is self.source and self._is_paused:
            self._announce(CameraStatus.TEACHING if self.usable_frame() else source.signal)
            self._stopped.wait(TICK_S)

    def _feed(self, source: Source, pipeline: Pipeline) -> None:
        latest: Frame | None = None
        awake_at = time.time()
        announced_at = trimmed_at = -math.inf
        while source is self.source and not self._is_paused:
            frame = source.after(latest, TICK_S, pipeline.wants_frame)
            latest, signal = frame or latest, source.signal
            # Frame times stand still while a laptop's lid is closed, so only the wall clock shows that it was.
            has_slept, awake_at = time.time() - awake_at > SLEPT_S, time.time()
            if has_slept or signal not in (Signal.LIVE, Signal.ENDED):
                pipeline.interrupt()
            elif frame and pipeline.wants_frame(frame.t):
                self._keep_replays(pipeline.process(frame.image, frame.t))

            if time.monotonic() - announced_at >= TICK_S and source is self.source:
                announced_at = time.monotonic()
                self._keep_replays(pipeline.catch_up_with_the_game())
                if latest and signal in (Signal.FROZEN, Signal.ENDED):
                    pipeline.count_from_still_picture(latest.image)
                self._announce_the_view(pipeline, latest, signal)
            if frame and frame.t - trimmed_at >= memory.GIVE_BACK_EVERY_S:
                trimmed_at = frame.t
                memory.give_back()

    def _keep_replays(self, reports: list[Report]) -> None:
        for report in reports:
            if report.footage and isinstance(report.sighting, Sighting):
                likeliest = report.sighting.card.likeliest
                self._session.keep_replay(report.entry.written, report.footage.replay, likeliest, photos.jpeg)

    def _announce_the_view(self, pipeline: Pipeline, frame: Frame | None, signal: Signal) -> None:
        self._top_card = pipeline.tracker.top_card_outline()
        self._session.announce(seats=pipeline.seats())
        if not frame or signal is not Signal.LIVE:
            self._announce(signal)
        elif self._record.cannot_save:
            self._announce(CameraStatus.CANNOT_SAVE)
        else:
            self._announce(status_while_watching(pipeline, frame.image))

    def _announce(self, status: CameraStatus | Signal) -> None:
        source = self.source
        game = self._session.history.game
        words = advice(status, source)
        if status is CameraStatus.CARDS_UNTAUGHT:
            words = request_to_show_again(self._decks.active_deck(game).taught) or words
        camera = {
            "status": status,
            "advice": joined([words, self.why_no_camera if status is CameraStatus.NONE else None]),
            "name": source and source.name,
            "shows": self.usable_frame() is not None,
        }
        self._session.announce(camera=camera, **self._decks.state_keys(game))
