"""A drawn table whose frames go through the real pipeline: the networks, the tracker and the referee."""

import cv2

from scorekeeper.camera.game_record import MemoryRecord
from scorekeeper.camera.pipeline import Pipeline
from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event
from scorekeeper.teaching.deck_library import DeckLibrary
from uno_scenes.film import Film

from .harness import PLAYERS
from .scripted_camera import in_words


class RefereedFilm(Film):
    """`said` collects the events in words, and `sightings` all that the tracker saw, whether or not it was written."""

    def __init__(self, setting, decks=None, **game):
        super().__init__(setting, self.show)
        self.history = History.from_events([parse_event({"event": "game", "players": PLAYERS} | game)])
        self.pipeline = Pipeline(MemoryRecord(self.history), decks or DeckLibrary(None), names_known=True)
        self.said, self.sightings = [], []
        self.blind = self.mirrored = False
        self.image = None  # the last frame that the pipeline took
        self.frozen = None  # a frame that the camera repeats
        track = self.tracker.process

        def track_and_note(image, t):
            sightings = track(image, t)
            self.sightings += sightings
            return sightings

        self.tracker.process = track_and_note

    @property
    def tracker(self):
        return self.pipeline.tracker

    def show(self, image):
        self.feed(image, self.t)

    def feed(self, image, t):
        if self.blind or not self.pipeline.wants_frame(t):
            return
        self.image = image if self.frozen is None else self.frozen
        for report in self.pipeline.process(cv2.flip(self.image, 1) if self.mirrored else self.image, t):
            self.said += in_words(report.entry, report.sighting)
