"""Reading a request's body within limits, so that a slow or a large one holds nobody else up."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from flask import abort, request

from ..errors import StorageError
from ..language import say, say_as
from .services import services

MAX_PHOTO_BYTES = 40 << 20
PIECE_BYTES = 1 << 16
PIECES_IN_MEMORY = 3 * MAX_PHOTO_BYTES // PIECE_BYTES  # of all uploads together
UPLOAD_S, LONG_UPLOAD_S = 120, 900
WAIT_S = 20
BUSY = say("The computer is busy. Try again in a moment.")
A_PHOTO = say_as("subject", "a photo")

_room = threading.Semaphore(PIECES_IN_MEMORY)


def _pieces(limit: int, what: str, within_s: float = UPLOAD_S) -> Iterator[bytes]:
    request.max_content_length = limit + 1
    size, deadline = 0, time.monotonic() + within_s
    if (request.content_length or 0) <= limit:
        while (piece := request.stream.read(PIECE_BYTES)) and (size := size + len(piece)) <= limit:
            if time.monotonic() > deadline:
                abort(408, say("{what} took too long to arrive. Move closer to the Wi-Fi, and try again.", what=what))
            yield piece
    if max(size, request.content_length or 0) > limit:
        size_allowed = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"
        abort(413, say("{what} may be {size} at most.", what=what, size=size_allowed))


def body(limit: int, what: str) -> bytes:
    """Return a small body, or refuse it before reading if it says that it is too large."""
    return b"".join(_pieces(limit, what))


def on_disk(limit: int, what: str) -> IO[bytes]:
    """Return a body that is too large for memory, as a file that is gone once it is closed."""
    with ExitStack() as closing:
        try:
            file = closing.enter_context(tempfile.TemporaryFile(dir=services().folder))
            file.writelines(_pieces(limit, what, LONG_UPLOAD_S))
            file.flush()
        except OSError as error:
            raise StorageError(
                say("{path}: not saved: {error}", path=services().folder, error=error.strerror)
            ) from None
        closing.pop_all()
        return file


@contextmanager
def heavy_work(limit: int, what: str) -> Iterator[bytes]:
    """Yield a large body once it has all arrived and no other is being worked on, which bounds memory."""
    pieces: list[bytes] = []
    try:
        for piece in _pieces(limit, what):
            if not _room.acquire(blocking=False):
                abort(503, BUSY)
            pieces.append(piece)
        if not services().heavy_work.acquire(timeout=WAIT_S):
            abort(503, BUSY)
        try:
            yield b"".join(pieces)
        finally:
            services().heavy_work.release()
    finally:
        if pieces:
            _room.release(len(pieces))
