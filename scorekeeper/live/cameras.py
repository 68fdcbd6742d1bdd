"""Which camera to watch. A page may choose among this computer's own, the phone, and the one given at start."""

import threading
from contextlib import suppress
from pathlib import Path

from vision import SightError
from vision.frames.sources import LOCAL_CAMERAS, Camera, Phone, Playback, Source, camera_name, open_capture

from ..errors import StorageError
from ..game.events import Json
from ..language import say, why
from ..storage.folder import write_private
from .watcher import Watcher

NONE, PHONE, GIVEN = "none", "phone", "given"
LOCAL = tuple(map(str, LOCAL_CAMERAS))


class Cameras:
    def __init__(self, watcher: Watcher, folder: Path, given: str | None, again_s: float | None = None) -> None:
        """`given` is what `--camera` said. `again_s` makes a recording repeat."""
        self._watcher, self._memory, self._again_s = watcher, folder / "camera", again_s
        self._given = given if given and given.casefold() not in (NONE, PHONE, *LOCAL) else None
        self._first = GIVEN if self._given else given and given.casefold()
        self._lock = threading.Lock()
        self.chosen = NONE

    def open_first(self) -> None:
        """Call this on the main thread, where alone macOS asks for permission to use a camera."""
        if self._first:
            return self._use(self._first, must_open=True)
        remembered = ""
        with suppress(OSError):
            remembered = self._memory.read_text("ascii", "replace")
        if remembered in (NONE, PHONE):
            return self._use(remembered)
        for choice in sorted(LOCAL, key=lambda choice: choice != remembered):
            with suppress(SightError):
                return self._use(choice, must_open=True)
        self._watcher.looked_for = say(
            "I looked for cameras {first} to {last}. Run `uno demo` to see a round refereed.",
            first=LOCAL[0],
            last=LOCAL[-1],
        )
        return self._use(NONE)

    def choices(self) -> list[Json]:
        titles: dict[str, str] = {choice: say("Camera {number}", number=choice) for choice in LOCAL}
        titles |= {PHONE: say("A phone"), NONE: say("No camera")}
        if self._given:
            titles = {GIVEN: camera_name(self._given) if "://" in self._given else Path(self._given).name} | titles
        return [{"value": value, "title": title} for value, title in titles.items()]

    def choose(self, choice: str) -> None:
        if choice not in (listed["value"] for listed in self.choices()):
            raise SightError("That is not one of the cameras on offer.")
        if choice != self.chosen or choice == GIVEN:
            self._use(choice, must_open=choice in LOCAL)
        if choice != GIVEN:
            with suppress(StorageError):
                write_private(self._memory, choice.encode())

    def _use(self, choice: str, must_open: bool = False) -> None:
        with self._lock:
            self._watcher.watch(self._open(choice, must_open))
            self.chosen = choice
            self._watcher.table.announce(cameraChoice=choice)

    def _open(self, choice: str, must_open: bool) -> Source | None:
        if choice in (NONE, PHONE):
            return Phone() if choice == PHONE else None
        text = self._given if choice == GIVEN and self._given else choice
        if not text.isdecimal() and "://" not in text:
            try:
                return Playback(Path(text), self._again_s)
            except SightError as error:
                raise SightError("{text}: {error}", text=text, error=why(error)) from None
        where = int(text) if text.isdecimal() else text
        capture = open_capture(where) if must_open else None
        if must_open and not capture:
            raise SightError(
                "{camera}: will not open. Is it connected, and not in use by another program?",
                camera=camera_name(where),
            )
        return Camera(where, capture)
