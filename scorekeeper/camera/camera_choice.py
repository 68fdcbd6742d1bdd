"""Which camera to watch. A page may choose among this computer's own, the phone, and the one given at start."""

import json
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

from vision import VisionError
from vision.frames import webcams
from vision.frames.sources import Camera, Phone, Playback, Source, camera_name
from vision.frames.webcams import CameraFault, Webcam

from ..errors import StorageError
from ..game.events import Json
from ..language import listed, say, why
from ..session.game_session import GameSession
from ..storage.folder import write_private
from .camera_thread import CameraThread
from .status import advice, title

NONE, PHONE, GIVEN = "none", "phone", "given"
Choice = Webcam | str  # or one of those three words


def _value(choice: Choice) -> str:
    return choice.key if isinstance(choice, Webcam) else choice


def _written(choice: Choice) -> str:
    if isinstance(choice, Webcam) and choice.name:
        return json.dumps([choice.name, choice.model, choice.port, *sorted(choice.twins)])
    return _value(choice)


def _read(text: str) -> Choice | None:
    """Version 0.1.0 wrote a camera's number, as is still done for one that has no name."""
    if text in map(str, webcams.NUMBERS):
        return webcams.numbered(int(text))
    with suppress(ValueError):
        match json.loads(text):
            case [str(name), str(model), str(port), *twins]:
                return Webcam(name, model, port, twins=frozenset(map(str, twins)))
    return text if text in (NONE, PHONE) else None


class CameraChooser:
    def __init__(
        self,
        session: GameSession,
        camera_thread: CameraThread,
        folder: Path,
        given: str | None,
        again_s: float | None = None,
    ) -> None:
        """`given` is what `--camera` said. `again_s` makes a recording repeat."""
        self._camera_thread, self._memory, self._again_s = camera_thread, folder / "camera", again_s
        self._session = session
        self._given = given or ""
        self._first: Choice | None = GIVEN if given else None
        if self._given.casefold() in (NONE, PHONE):
            self._first = self._given.casefold()
        elif self._given.isdecimal():
            self._first = webcams.numbered(int(self._given))
        self._lock = threading.RLock()
        self.chosen: Choice = NONE

    def open_first(self) -> None:
        """Return once there is a picture, or a reason that there is none."""
        if self._first:
            if self._first_try(self._use(self._first)) in (CameraFault.SHUT, CameraFault.UNPLUGGED):
                raise VisionError(
                    "{camera}: will not open. Is it connected, and not in use by another program?",
                    camera=camera_name(self._first if isinstance(self._first, Webcam) else self._given),
                )
            return
        remembered = None
        with suppress(OSError):
            remembered = _read(self._memory.read_text("ascii", "replace"))
        if remembered is None or (isinstance(remembered, Webcam) and not remembered.name):
            return self._search(remembered)
        self._remember(remembered)
        self._first_try(self._use(remembered))  # if it is away it is waited for, since the next may face the family

    def _search(self, likeliest: Webcam | None) -> None:
        """Take the first that gives a picture, or else one that may yet."""
        found = webcams.listed() or [webcams.unnamed(number) for number in webcams.NUMBERS]
        source, hopeful = None, []
        for webcam in sorted(found, key=lambda one: one != likeliest):
            with self._lock:
                if self._camera_thread.source is not source:  # someone has chosen on a screen
                    return
                source = self._use(webcam)
            if not (hitch := self._first_try(source)):
                return
            if webcam.name and hitch is not CameraFault.SHUT:
                hopeful.append(webcam)
        if names := [one.name for one in found if one.name]:
            self._camera_thread.why_no_camera = say(
                "I could not open {cameras}. Close any other program that uses a camera.", cameras=listed(names)
            )
        else:
            self._camera_thread.why_no_camera = say(
                "I looked for cameras {first} to {last}. Run `uno demo` to see a round refereed.",
                first=webcams.NUMBERS[0],
                last=webcams.NUMBERS[-1],
            )
        with self._lock:
            if self._camera_thread.source is source:
                source = self._use(hopeful[0] if hopeful else NONE)
        self._first_try(source)

    @staticmethod
    def _first_try(source: Source | None) -> CameraFault | None:
        return source.first_try() if isinstance(source, Camera) else None

    def outcome(self) -> str:
        """Return a line for the terminal."""
        source = self._camera_thread.source
        if not source:
            return str(self._session.state["camera"]["advice"])
        return advice(source.signal, source) if self._first_try(source) else f"Watching {source.name}."

    def _on_offer(self) -> dict[Choice, str]:
        own: list[Webcam] = []
        for kept in (self.chosen, self._first):  # under the key that they had, though they may have moved or gone
            if isinstance(kept, Webcam) and kept not in own:
                own.append(kept)
        places = [webcam.now() for webcam in own]
        own += [webcam for webcam in webcams.listed() if webcam not in places]
        titles: dict[Choice, str] = {}
        if self._first == GIVEN:
            titles[GIVEN] = camera_name(self._given) if "://" in self._given else Path(self._given).name
        namesakes: Counter[str] = Counter()
        for webcam in sorted(own, key=lambda one: (title(one), one.port)):
            namesakes[name := title(webcam)] += 1
            titles[webcam] = name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"
        return titles | {PHONE: say("A phone"), NONE: say("No camera")}

    def choices(self) -> list[Json]:
        return [{"value": _value(choice), "title": words} for choice, words in self._on_offer().items()]

    def choose(self, value: str) -> None:
        choice = next((choice for choice in self._on_offer() if _value(choice) == value), None)
        if not choice:
            raise VisionError("That is not one of the cameras on offer.")
        if choice != self.chosen or choice == GIVEN:
            self._use(choice)
        if choice != GIVEN:
            self._remember(choice)

    def _remember(self, choice: Choice) -> None:
        with suppress(StorageError):
            write_private(self._memory, _written(choice).encode())

    def _use(self, choice: Choice) -> Source | None:
        with self._lock:
            self._camera_thread.watch(source := self._open(choice))
            self.chosen = choice
            self._session.announce(cameraChoice=_value(choice))
            return source

    def _open(self, choice: Choice) -> Source | None:
        if isinstance(choice, Webcam):
            return Camera(choice)
        if choice != GIVEN:
            return Phone() if choice == PHONE else None
        if "://" in self._given:
            return Camera(self._given)
        try:
            return Playback(Path(self._given), self._again_s)
        except VisionError as error:
            raise VisionError("{text}: {error}", text=self._given, error=why(error)) from None
