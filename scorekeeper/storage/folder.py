"""The data folder, which is private to its user and is used by one running `uno` at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import StorageError
from ..language import say

PRIVATE_FOLDER_MODE = 0o700
PRIVATE_FILE_MODE = 0o600

# Every file that `uno` makes in the folder has a name that starts with one of these, temporary files included.
OWN_NAME_PREFIXES = (
    "uno.lock", "games.sqlite", "decks.sqlite", "players.json", "pictures", "misreads", "key", "camera", "phone.pem",
)  # fmt: skip


@contextmanager
def lock_data_folder(path: Path) -> Iterator[Path]:
    """Create the data folder if need be, and hold its lock. Raises `StorageError` if another `uno` holds it."""
    lock = FileLock(path / "uno.lock", timeout=0, mode=PRIVATE_FILE_MODE)
    try:
        _make_private_folder(path)
        lock.acquire()
    except Timeout:
        raise StorageError(
            f"{path}: another uno is using this folder; close it, or choose another with --data-dir"
        ) from None
    except OSError as error:
        raise StorageError(f"{path}: cannot keep games here: {error.strerror}") from None
    try:
        yield path
    finally:
        lock.release()


def _make_private_folder(path: Path) -> None:
    path.mkdir(PRIVATE_FOLDER_MODE, parents=True, exist_ok=True)
    # A folder that holds other things too keeps its permissions. Our own files in it are private either way.
    holds_only_our_files = all(child.name.startswith(OWN_NAME_PREFIXES) for child in path.iterdir())
    if holds_only_our_files:
        path.chmod(path.stat().st_mode & PRIVATE_FOLDER_MODE)


def write_private(path: Path, content: bytes) -> None:
    """Replace a small file atomically, and leave it readable by its owner alone."""
    try:
        descriptor, temporary_name = tempfile.mkstemp(prefix=path.name, dir=path.parent)  # it is made private
        temporary = Path(temporary_name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(say("{path}: not saved: {error}", path=path, error=error.strerror)) from None
