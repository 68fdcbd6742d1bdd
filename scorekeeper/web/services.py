"""The parts of the live table that a request may need. `assembly` builds them."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask, current_app

from ..camera.camera_choice import CameraChooser
from ..camera.camera_thread import CameraThread
from ..camera.photo_reader import PhotoReader
from ..errors import ServeError
from ..image_worker import ImageWorker
from ..session.backup import Backup
from ..session.game_session import GameSession
from ..session.round_counter import RoundCounter
from ..teaching.deck_library import DeckLibrary
from .access import Access
from .addresses import in_a_link, is_loopback, within_reach
from .server import MAX_WAITING, Listener
from .streams import Streams

if TYPE_CHECKING:
    from ..teaching.screen_teaching import ScreenTeaching

SCAN_GAP_S = 0.7  # two scans must lie far enough apart that a moving card is not in one place in both


@dataclass
class Services:
    folder: Path
    host: str
    access: Access
    session: GameSession
    counter: RoundCounter
    backup: Backup
    decks: DeckLibrary
    teaching: Callable[[], "ScreenTeaching"]  # built when it is first needed
    worker: ImageWorker
    photo_reader: PhotoReader
    camera_thread: CameraThread
    cameras: CameraChooser
    port: int = 0
    phone_port: int | None = None
    streams: Streams = field(default_factory=Streams)
    waiting_screens: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(MAX_WAITING))
    heavy_work: threading.Lock = field(default_factory=threading.Lock)  # one photo or import at a time bounds memory
    _opening: threading.Lock = field(default_factory=threading.Lock)
    _scanned_at: float = 0.0

    def scan_is_due(self) -> bool:
        with self._opening:
            if due := time.monotonic() - self._scanned_at >= SCAN_GAP_S and not self.heavy_work.locked():
                self._scanned_at = time.monotonic()
            return due

    def addresses(self, reached_as: str = "localhost") -> list[str]:
        """Return this computer's names for another device, the likeliest first. One that has worked beats a guess."""
        return [host for host in dict.fromkeys([reached_as, *within_reach(self.host)]) if not is_loopback(host)]

    def link(self, host: str) -> str:
        return f"http://{in_a_link(host)}:{self.port}/?key={self.access.key}"

    def phone_link(self, host: str) -> str:
        return f"https://{in_a_link(host)}:{self.phone_port}/camera?key={self.access.key}"

    def open_for_phone(self, app: Flask) -> None:
        from . import certificate  # cryptography is slow to import, and most runs never need it

        with self._opening:
            if self.phone_port is None:
                pem = certificate.ensure(self.folder)
                try:
                    self.phone_port = Listener(app, self.host, (self.port + 1) % 65536, pem).listen()
                except ServeError:
                    self.phone_port = Listener(app, self.host, 0, pem).listen()


def services() -> Services:
    found: Services = current_app.extensions["services"]
    return found
