"""The camera's pictures of played cards, up to a cap. They are never worth failing a play for."""

import secrets
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MAX_PICTURES, MAX_MISREADS = 3000, 500  # about 15 kB each


class Album:
    """A folder of JPEG files in which the oldest go first."""

    def __init__(self, folder: Path, cap: int) -> None:
        self.folder, self._cap = folder, cap
        self._files: deque[Path] | None = None
        self._lock = threading.Lock()

    def oldest_first(self) -> list[Path]:
        ages = {}
        for file in self.folder.glob("*.jpg"):
            with suppress(OSError):
                ages[file] = file.stat().st_mtime_ns
        return sorted(ages, key=ages.__getitem__)

    def add(self, name: str, jpeg: bytes, making_room: bool = True) -> bool:
        with self._lock, suppress(OSError):
            self.folder.mkdir(0o700, exist_ok=True)
            if self._files is None:
                self._files = deque(self.oldest_first())
            if len(self._files) >= self._cap and not making_room:
                return False
            while len(self._files) >= self._cap:
                self._files.popleft().unlink(missing_ok=True)
            self._files.append(self.folder / f"{name}.jpg")
            self._files[-1].write_bytes(jpeg)
            return True
        return False


class Pictures:
    def __init__(self, folder: Path, cap: int = MAX_PICTURES) -> None:
        self._plays, self._misreads = Album(folder / "pictures", cap), Album(folder / "misreads", MAX_MISREADS)

    def add(self, jpeg: bytes) -> str | None:
        name = secrets.token_hex(16)
        return name if self._plays.add(name, jpeg) else None

    def all(self) -> Iterator[tuple[str, str, bytes]]:
        """Yield each picture's album, name and content."""
        for file in (*self._plays.oldest_first(), *self._misreads.oldest_first()):
            with suppress(OSError):
                yield file.parent.name, file.stem, file.read_bytes()

    def adopt(self, album: str, name: str, jpeg: bytes) -> None:
        """Take a picture from another computer, if it is new and pushes none out."""
        into = self._plays if album == self._plays.folder.name else self._misreads
        if not (into.folder / f"{name}.jpg").exists():
            into.add(name, jpeg, making_room=False)

    def _files(self, name: str) -> list[Path]:
        return [self._plays.folder / f"{name}.jpg", *self._misreads.folder.glob(f"{name}_*.jpg")]

    def read(self, name: str) -> bytes | None:
        for file in self._files(name):
            with suppress(OSError):
                return file.read_bytes()
        return None

    def keep_misread(self, name: str, card: str) -> None:
        """Keep a picture under the name of the card that it really shows."""
        if jpeg := self.read(name):
            self._remove(self._files(name)[1:])
            self._misreads.add(f"{name}_{card}", jpeg)

    def remove(self, name: str) -> None:
        self._remove(self._files(name))

    @staticmethod
    def _remove(files: list[Path]) -> None:
        for file in files:
            with suppress(OSError):
                file.unlink()
