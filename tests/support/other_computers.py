"""Stand-ins for the cameras of a Mac, a Windows laptop and a Linux one, with the ways in which each goes wrong."""

import os
import platform
import sys
import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from scorekeeper.cli import main

UNDECIDED, DENIED, ALLOWED = 0, 2, 3
BACKENDS = {"Darwin": [cv2.CAP_AVFOUNDATION], "Windows": [cv2.CAP_MSMF, cv2.CAP_DSHOW], "Linux": [cv2.CAP_V4L2]}


@dataclass(eq=False)
class Device:
    name: str
    port: str  # which orders them, as on a Mac
    busy: bool = False
    virtual: bool = False  # on Windows only DirectShow has it
    ready: threading.Event = field(default_factory=threading.Event)  # opening lasts until this is set

    def __post_init__(self):
        self.ready.set()


class Computer:
    def __init__(self, monkeypatch, system, *devices):
        self.system, self.devices, self.permission = system, list(devices), ALLOWED
        self.prompts, self.filmed, self.opened = 0, [], []  # the ports that gave frames, and the names that were opened
        self.on_opening = lambda: None
        device = SimpleNamespace(
            authorizationStatusForMediaType_=lambda _: self.permission,
            requestAccessForMediaType_completionHandler_=self._prompt,
        )
        mac = SimpleNamespace(
            AVCaptureDevice=device,
            AVMediaTypeVideo="vide",
            AVAuthorizationStatusNotDetermined=UNDECIDED,
            AVAuthorizationStatusAuthorized=ALLOWED,
        )
        monkeypatch.setitem(sys.modules, "AVFoundation", mac if system == "Darwin" else None)
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", self._enumerate)
        monkeypatch.setattr(cv2, "VideoCapture", type("VideoCapture", (Capture,), {"computer": self}))

    def _prompt(self, *_):
        self.prompts += 1

    def seen_by(self, backend):
        shown = [one for one in self.devices if backend == cv2.CAP_DSHOW or not one.virtual]
        return sorted(shown, key=lambda one: one.port) if backend in BACKENDS[self.system] else []

    def _enumerate(self, backend):
        def path(number, one):
            if self.system == "Windows":
                return "" if one.virtual else rf"\\?\usb#{one.port}#{{interface-{backend}}}\global"
            return one.port if self.system == "Darwin" else f"/dev/video{number}"

        return [
            cv2_enumerate_cameras.CameraInfo(number, one.name, path(number, one), len(one.name), 1, backend)
            for number, one in enumerate(self.seen_by(backend))
        ]


class Capture:
    computer: Computer

    def __init__(self, number, backend=cv2.CAP_ANY):
        computer, self._noise = self.computer, np.random.default_rng(0)
        computer.on_opening()
        lists = [computer.seen_by(one) for one in ([backend] if backend else BACKENDS[computer.system])]
        self._device = next((devices[number] for devices in lists if number < len(devices)), None)
        if computer.permission != ALLOWED or (self._device and self._device.busy and computer.system == "Linux"):
            self._device = None
        if self._device:
            computer.opened.append(self._device.name)
            slow = computer.system == "Windows" and os.environ.get("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS") != "0"
            time.sleep(60 * slow)
            self._device.ready.wait()

    def isOpened(self):
        return self._device is not None

    def grab(self):
        time.sleep(0.03)
        return self._device in self.computer.devices and not self._device.busy

    def retrieve(self):
        if self.computer.filmed[-1:] != [self._device.port]:
            self.computer.filmed.append(self._device.port)
        return True, self._noise.integers(100, 110, (90, 160, 3), np.uint8)

    def set(self, *_):
        pass

    def release(self):
        pass


def uno_on_a_mac():
    """Run `uno`. Its camera has just been plugged in, which a Mac tells only to the main thread's run loop."""
    monkeypatch = pytest.MonkeyPatch()
    mac = Computer(monkeypatch, "Darwin", Device("Face\x1b[2JTime", "f"))

    def run_until(_):
        if threading.current_thread() is threading.main_thread() and len(mac.devices) == 1:
            mac.devices.append(Device("<b>Logi</b>", "t"))

    loop = SimpleNamespace(mainRunLoop=lambda: SimpleNamespace(runUntilDate_=run_until))
    monkeypatch.setitem(
        sys.modules, "Foundation", SimpleNamespace(NSRunLoop=loop, NSDate=SimpleNamespace(date=time.time))
    )
    return main()


if __name__ == "__main__":
    sys.exit(uno_on_a_mac())
