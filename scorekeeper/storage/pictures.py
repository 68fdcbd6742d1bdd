"""The camera's pictures of played cards.

Each picture is a JPEG file with a random name, which the card's event records. Only the newest few thousand are kept.
When the family corrects a card, its picture is also copied to `misreads/` as `NAME_CARD.jpg`, labelled with the card
that it really shows. A picture is never worth failing a play for, so errors of the disk are ignored here.
"""

import secrets
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from .folder import PRIVATE_FOLDER_MODE

MAX_PICTURES = 3000  # a picture takes about 15 kB
MAX_MISREADS = 500
NAME_BYTES = 16


class Album:
    """A folder of at most `cap` JPEG files, from which the oldest are deleted to make room."""

    def __init__(self, folder: Path, cap: int) -> None:
        self.folder = folder
        self._cap = cap
        self._files: deque[Path] | None = None  # oldest first; the folder is not listed until a picture is added
        self._lock = threading.Lock()

    def path_of(self, name: str) -> Path:
        return self.folder / f"{name}.jpg"

    def list_oldest_first(self) -> list[Path]:
        modified_at = {}
        for file in self.folder.glob("*.jpg"):
            with suppress(OSError):
                modified_at[file] = file.stat().st_mtime_ns
        return sorted(modified_at, key=lambda file: modified_at[file])

    def add(self, name: str, jpeg: bytes, *, make_room: bool = True) -> bool:
        """Store a picture, and return whether that worked."""
        with self._lock, suppress(OSError):
            self.folder.mkdir(PRIVATE_FOLDER_MODE, exist_ok=True)
            if self._files is None:
                self._files = deque(self.list_oldest_first())
            if len(self._files) >= self._cap and not make_room:
                return False
            while len(self._files) >= self._cap:
                self._files.popleft().unlink(missing_ok=True)
            path = self.path_of(name)
            self._files.append(path)
            path.write_bytes(jpeg)
            return True
        return False


class Pictures:
    """The two albums of a data folder: played cards, and cards that were misread."""

    def __init__(self, folder: Path, cap: int = MAX_PICTURES) -> None:
        self._plays = Album(folder / "pictures", cap)
        self._misreads = Album(folder / "misreads", MAX_MISREADS)

    def add(self, jpeg: bytes) -> str | None:
        """Store a played card's picture and return its name, or None if it could not be stored."""
        name = secrets.token_hex(NAME_BYTES)
        return name if self._plays.add(name, jpeg) else None

    def read(self, name: str) -> bytes | None:
        """Return a picture from whichever album still has it."""
        for file in self._all_copies(name):
            with suppress(OSError):
                return file.read_bytes()
        return None

    def keep_misread(self, name: str, card: str) -> None:
        """Keep a copy of a picture that is labelled with the card that it really shows, in place of any earlier one."""
        jpeg = self.read(name)
        if jpeg:
            _delete_files(self._misread_copies(name))
            self._misreads.add(f"{name}_{card}", jpeg)

    def remove(self, name: str) -> None:
        """Delete a picture from both albums."""
        _delete_files(self._all_copies(name))

    def all(self) -> Iterator[tuple[str, str, bytes]]:
        """Yield the album, name and content of every picture, for a backup."""
        for file in (*self._plays.list_oldest_first(), *self._misreads.list_oldest_first()):
            with suppress(OSError):
                yield file.parent.name, file.stem, file.read_bytes()

    def import_picture(self, album_name: str, name: str, jpeg: bytes) -> None:
        """Store a picture from a backup, if it is new and there is room without deleting another."""
        album = self._plays if album_name == self._plays.folder.name else self._misreads
        if not album.path_of(name).exists():
            album.add(name, jpeg, make_room=False)

    def _misread_copies(self, name: str) -> list[Path]:
        return list(self._misreads.folder.glob(f"{name}_*.jpg"))

    def _all_copies(self, name: str) -> list[Path]:
        return [self._plays.path_of(name), *self._misread_copies(name)]


def _delete_files(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
