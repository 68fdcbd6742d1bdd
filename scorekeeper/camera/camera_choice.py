"""Decides which camera to watch, and hands it to the camera's thread.

At the start that is the one that `--camera` names, or else the one that was chosen last time, or else the first that
gives a picture. Afterwards a screen may choose among this computer's webcams, a phone, and whatever `--camera` named.
A screen can never name a file or an address itself, so no page can make the server open one.
"""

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
from ..language import error_message, listed, say
from ..session.game_session import GameSession
from ..storage.folder import write_private
from .camera_thread import CameraThread
from .status import advice, title

NONE = "none"
PHONE = "phone"
GIVEN = "given"  # the recording or the stream that `--camera` named
Choice = Webcam | str  # the string is one of those three


def _choice_id(choice: Choice) -> str:
    """Return the value by which a screen knows this choice."""
    return choice.key if isinstance(choice, Webcam) else choice


def _serialise(choice: Choice) -> str:
    if isinstance(choice, Webcam) and choice.name:
        return json.dumps([choice.name, choice.model, choice.port, *sorted(choice.twin_ports)])
    return _choice_id(choice)


def _deserialise(text: str) -> Choice | None:
    """Version 0.1.0 wrote a camera's number, as is still done for one that has no name."""
    if text in map(str, webcams.NUMBERS):
        return webcams.by_number(int(text))
    with suppress(ValueError):
        match json.loads(text):
            case [str(name), str(model), str(port), *twin_ports]:
                return Webcam(name, model, port, twin_ports=frozenset(map(str, twin_ports)))
    return text if text in (NONE, PHONE) else None


def _parse_option(option: str) -> Choice | None:
    if not option:
        return None
    if option.casefold() in (NONE, PHONE):
        return option.casefold()
    if option.isdecimal():
        return webcams.by_number(int(option))
    return GIVEN


def _wait_for_picture(source: Source | None) -> CameraFault | None:
    """Return None once the source has a picture, or else the reason. Only a camera or a stream is waited for."""
    return source.wait_for_first_frame() if isinstance(source, Camera) else None


def _why_none_opened(tried: list[Webcam]) -> str:
    if names := [webcam.name for webcam in tried if webcam.name]:
        return say("I could not open {cameras}. Close any other program that uses a camera.", cameras=listed(names))
    return say(
        "I looked for cameras {first} to {last}. Run `uno demo` to see a round refereed.",
        first=webcams.NUMBERS[0],
        last=webcams.NUMBERS[-1],
    )


class CameraChooser:
    def __init__(
        self,
        session: GameSession,
        camera_thread: CameraThread,
        folder: Path,
        option: str | None,
        repeat_after_s: float | None = None,
    ) -> None:
        """`option` is what `--camera` said. If that is a recording, `repeat_after_s` makes it start over."""
        self._session = session
        self._camera_thread = camera_thread
        self._last_choice_file = folder / "camera"
        self._repeat_after_s = repeat_after_s
        self._option = option or ""
        self._option_choice = _parse_option(self._option)
        self._lock = threading.RLock()  # a screen can choose while the search at the start is still going on
        self.chosen: Choice = NONE

    @property
    def _option_is_a_stream(self) -> bool:
        return "://" in self._option

    # At the start

    def open_first(self) -> None:
        """Return once there is a picture, or a reason that there is none."""
        if self._option_choice:
            self._open_or_raise(self._option_choice)
            return
        remembered = self._remembered_choice()
        if remembered is None or (isinstance(remembered, Webcam) and not remembered.name):
            self._search(likeliest=remembered)
            return
        self._remember(remembered)  # a camera that was stored by its number is now stored by its name
        # If that camera is unplugged, no other is tried, since another may be facing the family.
        _wait_for_picture(self._switch_to(remembered))

    def _open_or_raise(self, choice: Choice) -> None:
        problem = _wait_for_picture(self._switch_to(choice))
        if problem in (CameraFault.WILL_NOT_OPEN, CameraFault.UNPLUGGED):
            raise VisionError(
                "{camera}: will not open. Is it connected, and not in use by another program?",
                camera=camera_name(choice if isinstance(choice, Webcam) else self._option),
            )

    def _search(self, likeliest: Webcam | None) -> None:
        """Take the first webcam that gives a picture, or else the first that may yet give one."""
        candidates = webcams.connected() or webcams.all_unnamed()
        source = None
        may_recover = []
        for webcam in sorted(candidates, key=lambda candidate: candidate != likeliest):
            with self._lock:
                if self._camera_thread.source is not source:  # somebody has chosen on a screen meanwhile
                    return
                source = self._switch_to(webcam)
            problem = _wait_for_picture(source)
            if not problem:
                return
            if webcam.name and problem is not CameraFault.WILL_NOT_OPEN:
                may_recover.append(webcam)
        self._camera_thread.why_no_camera = _why_none_opened(candidates)
        with self._lock:
            if self._camera_thread.source is source:
                source = self._switch_to(may_recover[0] if may_recover else NONE)
        _wait_for_picture(source)

    def outcome(self) -> str:
        """Return a line for the terminal, which says what is being watched or why nothing is."""
        source = self._camera_thread.source
        if not source:
            return str(self._session.state["camera"]["advice"])
        if _wait_for_picture(source):
            return advice(source.signal, source)
        return f"Watching {source.name}."

    # On a screen

    def choices(self) -> list[Json]:
        return [{"value": _choice_id(choice), "title": words} for choice, words in self._titles_on_offer().items()]

    def choose(self, choice_id: str) -> None:
        choice = next((choice for choice in self._titles_on_offer() if _choice_id(choice) == choice_id), None)
        if not choice:
            raise VisionError("That is not one of the cameras on offer.")
        if choice == GIVEN:  # choosing a recording again starts it over, and the next run may not be given it
            self._switch_to(choice)
            return
        if choice != self.chosen:
            self._switch_to(choice)
        self._remember(choice)

    def _webcams_on_offer(self) -> list[Webcam]:
        """The chosen webcam and that of `--camera` keep their ids, even if they have been unplugged or moved."""
        kept = [choice for choice in dict.fromkeys((self.chosen, self._option_choice)) if isinstance(choice, Webcam)]
        kept_as_now = [webcam.as_connected_now() for webcam in kept]
        return kept + [webcam for webcam in webcams.connected() if webcam not in kept_as_now]

    def _titles_on_offer(self) -> dict[Choice, str]:
        titles: dict[Choice, str] = {}
        if self._option_choice == GIVEN:
            titles[GIVEN] = camera_name(self._option) if self._option_is_a_stream else Path(self._option).name
        times_used: Counter[str] = Counter()
        for webcam in sorted(self._webcams_on_offer(), key=lambda webcam: (title(webcam), webcam.port)):
            name = title(webcam)
            times_used[name] += 1
            titles[webcam] = name if times_used[name] == 1 else f"{name} ({times_used[name]})"
        return titles | {PHONE: say("A phone"), NONE: say("No camera")}

    # Remembering and opening a choice

    def _remembered_choice(self) -> Choice | None:
        try:
            return _deserialise(self._last_choice_file.read_text("ascii", "replace"))
        except OSError:
            return None

    def _remember(self, choice: Choice) -> None:
        with suppress(StorageError):
            write_private(self._last_choice_file, _serialise(choice).encode())

    def _switch_to(self, choice: Choice) -> Source | None:
        with self._lock:
            source = self._new_source(choice)
            self._camera_thread.watch(source)
            self.chosen = choice
            self._session.announce(cameraChoice=_choice_id(choice))
            return source

    def _new_source(self, choice: Choice) -> Source | None:
        if isinstance(choice, Webcam):
            return Camera(choice)
        if choice == PHONE:
            return Phone()
        if choice == NONE:
            return None
        if self._option_is_a_stream:
            return Camera(self._option)
        try:
            return Playback(Path(self._option), self._repeat_after_s)
        except VisionError as error:
            raise VisionError("{text}: {error}", text=self._option, error=error_message(error)) from None
