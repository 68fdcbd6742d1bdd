"""Lists and opens this computer's own cameras.

OpenCV knows a camera only by a number, and the numbers shift as cameras come and go. Opening the wrong one could film
the family instead of the table. So a `Webcam` is known by its name, model and port, and its number is looked up again
each time that it is opened.
"""

import hashlib
import platform
import threading
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from importlib import import_module
from typing import NamedTuple

import cv2

from .video import fourcc

NUMBERS = range(4)  # these are tried where the system names no camera
# Windows' older interface has the virtual cameras, and opens some that the newer one will not.
BACKENDS = {"Darwin": (cv2.CAP_AVFOUNDATION,), "Windows": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "Linux": (cv2.CAP_V4L2,)}
WIDTH_PX = 1280
HEIGHT_PX = 720

_listing_lock = threading.Lock()


class CameraFault(Enum):
    """Why a camera gives no picture."""

    ASKING = auto()  # macOS is asking whether it may be used
    REFUSED = auto()
    UNPLUGGED = auto()
    WILL_NOT_OPEN = auto()
    BUSY = auto()  # it opens and gives no frame, as on Windows while another program has it


class CaptureId(NamedTuple):
    """The arguments with which OpenCV opens a camera."""

    number: int
    backend: int


@dataclass(frozen=True)
class Webcam:
    name: str | None  # None where only its number is known
    model: str  # the USB vendor and product
    port: str  # tells two of one model apart, and changes when it is plugged in elsewhere
    # These two are as they were when the camera was listed.
    capture_ids: tuple[CaptureId, ...] = field(default=(), compare=False)
    twin_ports: frozenset[str] = field(default=frozenset(), compare=False)  # of others with its name and model

    @property
    def key(self) -> str:
        if self.name is None:
            return self.port
        return hashlib.sha256(ascii((self.name, self.model, self.port)).encode()).hexdigest()[:16]

    def as_connected_now(self) -> "Webcam | None":
        """Return this camera with the numbers that it has at this moment, unless it is unplugged."""
        if self.name is None:
            return self
        alike = [webcam for webcam in connected() if (webcam.name, webcam.model) == (self.name, self.model)]
        at_the_same_port = [webcam for webcam in alike if webcam.port == self.port]
        at_a_new_port = [webcam for webcam in alike if webcam.port not in self.twin_ports]
        return next(iter(at_the_same_port or at_a_new_port), None)

    def current_number(self, backend: int) -> int | None:
        webcam = self.as_connected_now()
        if not webcam:
            return None
        return next((capture_id.number for capture_id in webcam.capture_ids if capture_id.backend == backend), None)


def unnamed(number: int) -> Webcam:
    return Webcam(None, "", str(number), (CaptureId(number, cv2.CAP_ANY),))


def all_unnamed() -> list[Webcam]:
    return [unnamed(number) for number in NUMBERS]


def by_number(number: int) -> Webcam:
    """Return the camera that OpenCV would open for that number at this moment."""
    cameras = connected()
    for backend in BACKENDS.get(platform.system(), ()):
        for webcam in cameras:
            if CaptureId(number, backend) in webcam.capture_ids:
                return webcam
    return unnamed(number)


def connected() -> list[Webcam]:
    """Return the cameras that are connected, or the usual numbers if the system cannot say. None is switched on."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        with _listing_lock:
            listings = [listing for backend in BACKENDS[platform.system()] for listing in enumerate_cameras(backend)]
    except Exception:  # it calls into each system's own libraries, and a camera can be used without its name
        return all_unnamed()

    # On Windows each backend lists the same camera, so the listings are grouped by port.
    name_and_model: dict[str, tuple[str, str]] = {}
    capture_ids: dict[str, list[CaptureId]] = {}
    for listing in sorted(listings, key=lambda listing: (-listing.backend, listing.index)):
        # Windows ends a path with the interface through which it was listed, and gives a virtual camera no path.
        port = str(listing.path or listing.name).casefold().partition("#{")[0]
        name_and_model.setdefault(port, (str(listing.name or listing.path), f"{listing.vid}:{listing.pid}"))
        capture_ids.setdefault(port, []).append(CaptureId(listing.index, listing.backend))

    cameras = []
    for port, (name, model) in name_and_model.items():
        ports_alike = frozenset(other for other in name_and_model if name_and_model[other] == (name, model))
        cameras.append(Webcam(name, model, port, tuple(capture_ids[port]), ports_alike - {port}))
    return cameras


def open_capture(webcam: Webcam) -> cv2.VideoCapture | CameraFault:
    if permission_fault := _check_permission():
        return permission_fault
    current = webcam.as_connected_now()
    if not current:
        return CameraFault.UNPLUGGED
    for _, backend in current.capture_ids:
        # Opening takes seconds on Windows, and the numbers can shift meanwhile. So they are checked before and after.
        number = current.current_number(backend)
        if number is None:
            continue
        capture = cv2.VideoCapture(number, backend)
        if capture.isOpened() and current.current_number(backend) == number:
            # Many webcams start at 640x480, and manage 720p at full speed only when it is compressed.
            capture.set(cv2.CAP_PROP_FOURCC, fourcc(b"MJPG"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH_PX)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT_PX)
            return capture
        capture.release()
    return CameraFault.WILL_NOT_OPEN


def _check_permission() -> CameraFault | None:
    """On macOS, OpenCV would ask for permission and then fail at once, without waiting for the answer."""
    if platform.system() != "Darwin":
        return None
    mac = import_module("AVFoundation")
    status = mac.AVCaptureDevice.authorizationStatusForMediaType_(mac.AVMediaTypeVideo)
    if status == mac.AVAuthorizationStatusNotDetermined:
        _ask_once()
        return CameraFault.ASKING
    return None if status == mac.AVAuthorizationStatusAuthorized else CameraFault.REFUSED


@cache
def _ask_once() -> None:
    mac = import_module("AVFoundation")
    mac.AVCaptureDevice.requestAccessForMediaType_completionHandler_(mac.AVMediaTypeVideo, lambda _granted: None)


def poll_for_changes() -> None:
    """Call this often on the main thread. macOS reports cameras that come and go only to that thread's run loop."""
    if platform.system() == "Darwin":
        mac = import_module("Foundation")
        mac.NSRunLoop.mainRunLoop().runUntilDate_(mac.NSDate.date())
