"""Live sources: a webcam, a stream, a file played at its own pace, or frames that a phone sends. All look alike."""

import io
import logging
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import cv2

from .. import VisionError
from ..geometry import Image, thumbnail
from . import photos, webcams
from .freezes import Freezes
from .video import FRAME_GAP_S, Video, fitted, keep_jpegs_whole, picture_from
from .webcams import CameraFault, Webcam

log = logging.getLogger(__name__)

SILENT_S = 1.5
OPENING_S = 30.0  # Windows can take 11 s to open a camera, and 10 s more to give up on a frame
REOPEN_S = 9.0  # of a fault that has not mended itself
CAMERA_GAP_S = 1 / 15
EARLY_S = CAMERA_GAP_S / 4  # a camera's frames do not come on the dot
BLACK = 14  # the brightest part of a picture, of 255
RETRY_S = 1.0
STREAM_TIMEOUT_MS = 4000
MAX_FRAME_MEGAPIXELS = 9


class Signal(StrEnum):
    OPENING = "opening"
    WAITING = "waiting"
    LIVE = "live"
    LOST = "lost"
    FROZEN = "frozen"
    BLACK = "black"
    ENDED = "ended"


@dataclass(frozen=True, eq=False)
class Frame:
    t: float
    image: Image


class Source:
    """Holds the newest frame only."""

    def __init__(self, name: str) -> None:
        self.name = name  # safe to show
        self.newest: Frame | None = None
        self._arrived = threading.Condition()
        self._closed = threading.Event()
        self._made_at = self._heard_at = time.monotonic()
        self._freezes = Freezes(self._made_at)
        self._thumbnail: Image | None = None

    def push(self, image: Image, t: float | None = None) -> None:
        now, small = time.monotonic(), thumbnail(image, 64, 36)
        with self._arrived:
            self._freezes.see(small, now)
            self._thumbnail, self._heard_at = small, now
            self.newest = Frame(now if t is None else t, fitted(image))
            self._arrived.notify_all()

    def after(self, frame: Frame | None, timeout_s: float) -> Frame | None:
        """Wait for a frame other than that one."""
        with self._arrived:
            return self.newest if self._arrived.wait_for(lambda: self.newest not in (None, frame), timeout_s) else None

    @property
    def signal(self) -> Signal:
        now = time.monotonic()
        if self._thumbnail is None:
            return Signal.OPENING if now - self._made_at < OPENING_S else Signal.LOST
        if now - self._heard_at > SILENT_S:
            return Signal.LOST
        if self._thumbnail.max() < BLACK:
            return Signal.BLACK
        return Signal.FROZEN if self._freezes.frozen else Signal.LIVE

    def close(self) -> None:
        self._closed.set()


class Phone(Source):
    """Frames that arrive as JPEG files."""

    def __init__(self) -> None:
        super().__init__("the phone")
        self._decoding = threading.Lock()  # one at a time bounds memory
        self._sender: str | None = None

    def receive(self, jpeg: bytes, sender: str) -> bool:
        """Take the frame, unless another phone is filming."""
        with self._decoding:
            if self._sender not in (None, sender) and self.signal is not Signal.LOST:
                return False
            self.push(photos.load(io.BytesIO(jpeg), MAX_FRAME_MEGAPIXELS))
            self._sender = sender
            return True

    @property
    def signal(self) -> Signal:
        return super().signal if self.newest else Signal.WAITING


def _open_stream(url: str) -> cv2.VideoCapture | CameraFault:
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    keep_jpegs_whole(capture)
    return capture if capture.isOpened() else CameraFault.SHUT


def camera_name(where: Webcam | str) -> str:
    if isinstance(where, Webcam):
        return where.name or f"camera {where.key}"
    # Passwords hide before an @, in the query and in the path, so only the host is ever shown.
    scheme, _, rest = where.partition("://")
    return f"{scheme}://{re.split('[/?#]', re.split('[?#][^@]*$', rest)[0].rpartition('@')[2])[0]}"


class Camera(Source):
    """A webcam or a stream, opened again whenever it fails."""

    def __init__(self, where: Webcam | str) -> None:
        super().__init__(camera_name(where))
        self.where = where
        self.hitch: CameraFault | None = None
        threading.Thread(target=self._run, daemon=True, name="camera").start()

    @property
    def signal(self) -> Signal:
        if self.hitch:
            return Signal.OPENING if self.hitch is CameraFault.ASKING else Signal.LOST
        return super().signal

    def first_try(self) -> CameraFault | None:
        """Wait for its first frame, or for the reason that there is none."""
        while not (self.hitch or self._closed.is_set()) and self.signal is Signal.OPENING:
            self.after(None, 0.02)
        return None if self.newest else self.hitch or CameraFault.BUSY

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self.hitch = self._film()
            except Exception:  # a driver can fail in any way, and the camera may yet come back
                log.exception("Reading from the camera failed, and it is being opened again.")
                self.hitch = CameraFault.SHUT
            self._closed.wait(RETRY_S)

    def _film(self) -> CameraFault | None:
        capture = webcams.opened(self.where) if isinstance(self.where, Webcam) else _open_stream(self.where)
        if isinstance(capture, CameraFault):
            return capture
        before = self.newest
        try:
            self._read(capture)
        finally:
            capture.release()
        return CameraFault.BUSY if self.newest is before else None

    def _read(self, capture: cv2.VideoCapture) -> None:
        opened_at = due_at = time.monotonic()
        while not self._closed.is_set() and capture.grab():
            now = time.monotonic()
            if now >= due_at - EARLY_S and (image := picture_from(capture)) is not None:
                due_at = max(due_at, now) + CAMERA_GAP_S
                self.push(image)
                self.hitch = None
            if self.signal is not Signal.LIVE and now - max(self._freezes.changed_at, opened_at) > REOPEN_S:
                return  # opening it again is the only cure


class Playback(Source):
    """A recording at its own pace. Its last picture stays; with `again_s`, for that long, and then it starts over."""

    def __init__(self, path: Path, again_s: float | None = None) -> None:
        super().__init__(path.name)
        self._ended = False
        self._taken = threading.Event()
        threading.Thread(target=self._run, args=(Video(path), path, again_s), daemon=True, name="playback").start()

    def after(self, frame: Frame | None, timeout_s: float) -> Frame | None:
        if frame is self.newest:
            self._taken.set()
        return super().after(frame, timeout_s)

    @property
    def signal(self) -> Signal:
        return Signal.ENDED if self._ended else Signal.LIVE if self.newest else Signal.OPENING

    def _run(self, video: Video, path: Path, again_s: float | None) -> None:
        offset = 0.0
        with suppress(VisionError):
            while self._play(video, offset) and again_s is not None and not self._closed.wait(again_s):
                video, offset = Video(path), self.newest.t + FRAME_GAP_S if self.newest else 0
        self._ended = True

    def _play(self, video: Video, offset: float) -> bool:
        began = time.monotonic()
        for t, image in video.frames():
            # A busy computer slows the recording down rather than skip a part of it.
            while not (self._taken.wait(RETRY_S) or self._closed.is_set()):
                pass
            began = max(began, time.monotonic() - t - 0.2)
            if self._closed.wait(max(0, began + t - time.monotonic())):
                return False
            self._taken.clear()
            self.push(image, offset + t)
        return True
