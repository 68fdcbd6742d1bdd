"""The data folder: private to its user, and used by one `uno` at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import StorageError
from ..language import say

OWN_NAMES = (
    "uno.lock", "games.sqlite", "decks.sqlite", "players.json", "pictures", "misreads", "key", "camera", "phone.pem",
)  # fmt: skip


@contextmanager
def claimed(path: Path) -> Iterator[Path]:
    lock = FileLock(path / "uno.lock", timeout=0, mode=0o600)
    try:
        path.mkdir(0o700, parents=True, exist_ok=True)
        # A folder that holds other things too keeps its permissions. Our own files in it are private either way.
        if all(child.name.startswith(OWN_NAMES) for child in path.iterdir()):
            path.chmod(path.stat().st_mode & 0o700)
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


def write_private(path: Path, content: bytes) -> None:
    """Replace a small file whole or not at all, readable by its owner alone."""
    try:
        handle, name = tempfile.mkstemp(prefix=path.name, dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(say("{path}: not saved: {error}", path=path, error=error.strerror)) from None
