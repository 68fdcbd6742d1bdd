"""This computer's own cameras, known by what they are. OpenCV knows only numbers, which shift as others come and go."""

import hashlib
import platform
import threading
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from importlib import import_module

import cv2

NUMBERS = range(4)  # tried where the system names none
# Windows' older interface has the virtual cameras, and opens some that the newer one will not.
BACKENDS = {"Darwin": (cv2.CAP_AVFOUNDATION,), "Windows": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "Linux": (cv2.CAP_V4L2,)}
_listing = threading.Lock()


class CameraFault(Enum):
    """Why a camera gives no picture."""

    ASKING = auto()  # macOS is asking whether it may be used
    REFUSED = auto()
    UNPLUGGED = auto()
    SHUT = auto()  # it will not open
    BUSY = auto()  # it opens and gives no frame, as on Windows while another program has it


@dataclass(frozen=True)
class Webcam:
    name: str | None  # None where only its number is known
    model: str  # the USB vendor and product
    port: str  # tells two of one model apart, and changes when it is plugged in elsewhere
    ways: tuple[tuple[int, int], ...] = field(default=(), compare=False)  # OpenCV's number and backend, when listed
    twins: frozenset[str] = field(default=frozenset(), compare=False)  # the ports of others like it, when listed

    @property
    def key(self) -> str:
        if self.name is None:
            return self.port
        return hashlib.sha256(ascii((self.name, self.model, self.port)).encode()).hexdigest()[:16]

    def now(self) -> "Webcam | None":
        """Return it with the numbers that it has at this moment, unless it is unplugged."""
        if self.name is None:
            return self
        alike = [one for one in listed() if (one.name, one.model) == (self.name, self.model)]
        moved = (one for one in alike if one.port not in self.twins)
        return next((one for one in alike if one.port == self.port), None) or next(moved, None)

    def number_now(self, backend: int) -> int | None:
        found = self.now()
        return next((number for number, its in found.ways if its == backend), None) if found else None


def unnamed(number: int) -> Webcam:
    return Webcam(None, "", str(number), ((number, cv2.CAP_ANY),))


def numbered(number: int) -> Webcam:
    """Return the camera that OpenCV would open for that number at this moment."""
    cameras = listed()
    for backend in BACKENDS.get(platform.system(), ()):
        if found := next((one for one in cameras if (number, backend) in one.ways), None):
            return found
    return unnamed(number)


def listed() -> list[Webcam]:
    """Return the cameras that are connected, or the usual numbers if the system cannot say. None is switched on."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        with _listing:
            found = [one for backend in BACKENDS[platform.system()] for one in enumerate_cameras(backend)]
    except Exception:  # it calls into each system's own libraries, and a camera can be used without its name
        return [unnamed(number) for number in NUMBERS]
    cameras: dict[str, tuple[str, str]] = {}
    ways: dict[str, list[tuple[int, int]]] = {}
    for one in sorted(found, key=lambda one: (-one.backend, one.index)):
        # Windows ends a path with the interface through which it was listed, and gives a virtual camera none.
        port = str(one.path or one.name).casefold().partition("#{")[0]
        cameras.setdefault(port, (str(one.name or one.path), f"{one.vid}:{one.pid}"))
        ways.setdefault(port, []).append((one.index, one.backend))
    return [
        Webcam(*kind, port, tuple(ways[port]), frozenset(one for one in cameras if cameras[one] == kind) - {port})
        for port, kind in cameras.items()
    ]


def opened(webcam: Webcam) -> cv2.VideoCapture | CameraFault:
    if hitch := _lack_of_permission():
        return hitch
    if not (found := webcam.now()):
        return CameraFault.UNPLUGGED
    for _, backend in found.ways:
        # Numbers can shift during a try, which takes seconds on Windows.
        if (number := found.number_now(backend)) is None:
            continue
        capture = cv2.VideoCapture(number, backend)
        if capture.isOpened() and found.number_now(backend) == number:
            # Many start at 640x480, and manage 720p at full speed only when compressed.
            capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
            return capture
        capture.release()
    return CameraFault.SHUT


def _lack_of_permission() -> CameraFault | None:
    """On macOS, OpenCV asks and then fails at once, without waiting for the answer."""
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


def hear_of_changes() -> None:
    """Call this often on the main thread, whose run loop is where macOS tells of cameras that come and go."""
    if platform.system() == "Darwin":
        mac = import_module("Foundation")
        mac.NSRunLoop.mainRunLoop().runUntilDate_(mac.NSDate.date())
