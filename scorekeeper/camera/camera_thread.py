"""Watches the chosen camera on a thread of its own, and brings what it sees to the table."""

import logging
import math
import threading
import time
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.frames import photos
from vision.frames.sources import Frame, Signal, Source
from vision.frames.video import FRAME_GAP_S
from vision.geometry import Image, Quad, scaled
from vision.tracking.sighting import Doubt, DrawSighting, Move, Sighting
from vision.tracking.tracker import Tracker

from .. import memory
from ..errors import StorageError
from ..game.events import Event, Kind
from ..game.history import Entry
from ..language import joined
from ..session.game_session import GameSession
from ..session.round_counter import RoundCounter
from ..storage.decks import DeckStore
from ..teaching.deck_library import DeckLibrary
from ..teaching.scanner import Scanner
from ..teaching.updating_readers import UpdatingReaders
from .advice import advice
from .event_writer import EventWriter
from .unknown_deck import UnknownDeckDetector

log = logging.getLogger(__name__)

TICK_S = 0.25
SLEPT_S = 3.0
RECOVER_S = 1.0
PILE_HIDDEN_S = 6.0  # the pile may be away this long, as for a reshuffle, before anyone is told
DARK = 60  # the brightest part of the picture, of 255
FAR_PX = 70  # a card's length
PREVIEW_PX = 640
SHOWING_S = 3.0  # a screen on which a deck is being taught says so every second


class Filmed(NamedTuple):
    sighting: Sighting
    snapshot: Image
    replay: list[tuple[float, Image]]


class CameraThread:
    def __init__(self, session: GameSession, looked_for: str = "", names_known: bool = False) -> None:
        """When `anchored`, the first player surely leads, so nobody need say whose the first card is."""
        memory.share_one_heap()
        self.session, self.looked_for, self._names_known = session, looked_for, names_known
        self._event_writer = EventWriter(session.history, names_known)
        self.counter = RoundCounter(session)
        self.decks = DeckLibrary(session, DeckStore(session.journal.path.parent))
        self.scanner = Scanner(self.decks)
        self._strangers = UnknownDeckDetector(self.scanner)
        self._in_use, self._shown_at = self.decks.in_use(), -math.inf
        self.source: Source | None = None
        self.pile_region: Quad | None = None  # what a scan of the leftovers must leave out
        self._top: Quad | None = None
        self._round_over, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="watcher")
        self._unsaved = False
        self._game_id = session.game_id
        self._opening: Filmed | None = None  # the pile's only card, for a game that begins after it was turned over
        session.on_round_over, session.on_corrected = self._round_over.set, self.scanner.learn_from
        self._tell("none")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self.watch(None)
        if self._thread.is_alive():
            self._thread.join(2)

    def watch(self, source: Source | None) -> None:
        old, self.source = self.source, source
        if old:
            old.close()
        self._tell("opening" if source else "none")

    def frame(self) -> Frame | None:
        """Return the picture in which to count leftovers. A table at rest can look just like a frozen camera."""
        source = self.source
        return source.newest if source and source.signal in (Signal.LIVE, Signal.FROZEN, Signal.ENDED) else None

    def look_away(self) -> None:
        """Cards are being spread out to be taught, and none of them is a play."""
        self._shown_at = time.monotonic()

    @property
    def _looks_away(self) -> bool:
        return time.monotonic() - self._shown_at < SHOWING_S

    def preview(self) -> bytes | None:
        """Return the newest picture, with the pile outlined."""
        frame = self.source.newest if self.source else None
        if not frame:
            return None
        image, top = frame.image.copy(), self._top
        if top is not None:
            for color, share in (((0, 0, 0), 110), ((255, 80, 255), 200)):
                cv2.polylines(
                    image,
                    [scaled(top, 1.3).round().astype(np.int32)],
                    True,
                    color,
                    max(2, max(image.shape) // share),
                    cv2.LINE_AA,
                )
        return photos.jpeg(image, PREVIEW_PX)

    def _tell(self, status: str) -> None:
        source = self.source
        words = joined([advice(status, source), self.looked_for if status == "none" else None])
        shows = self.frame() is not None
        camera = {"status": status, "advice": words, "name": source and source.name, "shows": shows}
        self.session.announce(camera=camera, **self.decks.news())

    def _run(self) -> None:
        failures = 0
        while not self._stopped.is_set():
            try:
                self._follow(self.source)
            except Exception:  # whatever it was, the score pad must outlive it
                if not failures:
                    log.exception("The camera's thread failed, and is starting again.")
                failures += 1
                self._tell("failed")
                self._stopped.wait(RECOVER_S)

    def _follow(self, source: Source | None) -> None:
        self.pile_region = self._top = self._opening = None
        self._event_writer = EventWriter(self.session.history, self._names_known)  # another camera sees other bearings
        self.session.announce(seats=None)
        if not source:
            self._tell("none")
            self._stopped.wait(TICK_S)
            return
        while source is self.source:
            self.pile_region = self._top = self._opening = None
            if self._looks_away:
                self._tell("showing" if self.frame() else source.signal)
                self._stopped.wait(TICK_S)
            else:
                self._track(source)

    def _track(self, source: Source) -> None:
        """Follow the table for as long as it has the same deck on it. The pile is then found afresh, as after a gap."""
        self._in_use, self._strangers = self.decks.in_use(), UnknownDeckDetector(self.scanner)
        sight = UpdatingReaders(self.decks.deck_store, self._in_use.deck)
        tracker, told_at, seen_at, awake_at = Tracker(self._would_accuse, readers=sight), 0.0, -math.inf, time.time()
        frame: Frame | None = None
        tidied_at = -math.inf
        self._heed(tracker)  # before the first frame, in which a draw pile may show a face
        while source is self.source and not self._looks_away:
            newer, signal = source.after(frame, TICK_S), source.signal
            frame = newer or frame
            if self._round_over.is_set():
                self._round_over.clear()
                tracker.rest()
            self._in_use = self.decks.in_use()
            if not sight.is_of(self._in_use.deck):
                return
            if sight.catch_up(self._in_use.deck):  # the top card may now go by another name
                tracker.interrupt()
            # Frame times stand still while a laptop's lid is closed; only the wall clock shows that it was.
            woken, awake_at = time.time() - awake_at > SLEPT_S, time.time()
            if woken or signal not in (Signal.LIVE, Signal.ENDED):
                tracker.interrupt()
            elif newer and newer.t - seen_at >= tracker.gap_s() - FRAME_GAP_S:
                seen_at = newer.t
                for sighting in tracker.see(newer.image, newer.t):
                    if isinstance(sighting, DrawSighting):
                        self._report_draw(sighting)
                        continue
                    filmed = Filmed(sighting, tracker.snapshot(sighting), tracker.replay(sighting))
                    self._opening = filmed if sighting.move is Move.START else None
                    self._strangers.sighted(sighting, tracker)
                    self._report(filmed)
                self._strangers.see(newer, tracker)
            if seen_at - tidied_at >= memory.EVERY_S:
                tidied_at = seen_at
                memory.give_back()
            if self._game_id != self.session.game_id:
                self._game_id, self._strangers = self.session.game_id, UnknownDeckDetector(self.scanner)
                if self._opening and tracker.table.missing_since is None:
                    self._report(self._opening)
            if time.monotonic() - told_at >= TICK_S and source is self.source:
                told_at = time.monotonic()
                self.pile_region = tracker.pile_region()
                in_view = tracker.table.pile if tracker.table.missing_since is None else None
                self._top = tracker.as_filmed(in_view.top.quad) if in_view else None
                self._heed(tracker)
                self._tell(self._status(tracker, frame.image) if frame and signal is Signal.LIVE else signal)

    def _status(self, tracker: Tracker, image: Image) -> str:
        if self._unsaved:
            return "unsaved"
        if image[::16, ::16].max() < DARK:
            return "dark"
        if self._in_use.missing:
            return "untaught"
        if self._strangers.are_about:
            return "strange"
        if not (pile := tracker.table.pile) or tracker.table.missing_s > PILE_HIDDEN_S:
            return "no-pile"
        return "far" if pile.length < FAR_PX * 0.85 else "watching"

    @property
    def event_writer(self) -> EventWriter:
        """Hold the table's lock."""
        if self._event_writer.history is not self.session.history:
            self._event_writer = EventWriter(self.session.history, self._names_known)
        return self._event_writer

    def _believed(self, sighting: Sighting) -> Sighting:
        """A card that the reader does not know can pass for one that it does."""
        if self._strangers.are_about or self._in_use.doubts(sighting.card.name):
            return replace(sighting, card=replace(sighting.card, sure=False))
        return sighting

    def _would_accuse(self, sighting: Sighting) -> bool:
        with self.session.lock:
            return self.event_writer.would_accuse(self._believed(sighting))

    def _submit(self, event: Event) -> Entry | None:
        try:
            self.session.submit(event)
        except StorageError:
            self._unsaved = True
            return None
        self._unsaved = False
        return self.session.history.entries[-1]

    def _heed(self, tracker: Tracker) -> None:
        with self.session.lock:
            self.event_writer.learn_from_corrections(self._submit)
            tracker.play_with(self.event_writer.sides(), self.event_writer.follows_turns)
            seats = self.event_writer.seats()
            for seat in seats or ():
                seat["bearing"] = tracker.bearing_as_filmed(seat["bearing"])
            self.session.announce(seats=seats)

    def _report_draw(self, draw: DrawSighting) -> None:
        with self.session.lock:
            if not self.counter.round_is_being_counted:
                self.event_writer.write(draw, self._submit)

    def _report(self, filmed: Filmed) -> None:
        sighting, landings = self._believed(filmed.sighting), []

        def submit(event: Event) -> Entry | None:
            if event.kind in (Kind.START, Kind.PLAY, Kind.TURN_UP):
                event = event.with_evidence(picture=self.session.pictures.add(photos.jpeg(filmed.snapshot, PREVIEW_PX)))
                landings.append(event)
            return self._submit(event)

        with self.session.lock:
            if self.counter.round_is_being_counted and sighting.move is Move.PLAY:
                sighting = replace(sighting, doubt=max(sighting.doubt, Doubt.SLIGHT))  # it is most likely a leftover
            self.event_writer.write(sighting, submit)
        for landing in landings:
            self.session.keep_replay(landing, filmed.replay, sighting.card.likeliest, photos.jpeg)
