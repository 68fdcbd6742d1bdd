"""Room for event streams. A client that has gone to sleep says nothing of it, so the oldest makes way."""

import threading
import time

from .server import MAX_STREAMS

SAFE_S = 5.0  # no stream is ended before this, or too many live clients would take turns without pause


class Streams:
    def __init__(self) -> None:
        self._opened: dict[object, float] = {}
        self._lock = threading.Lock()

    def open(self) -> object | None:
        """Return a ticket, if there is room."""
        with self._lock:
            if len(self._opened) >= MAX_STREAMS:
                oldest, since = next(iter(self._opened.items()))
                if time.monotonic() - since < SAFE_S:
                    return None
                del self._opened[oldest]
            self._opened[ticket := object()] = time.monotonic()
            return ticket

    def holds(self, ticket: object) -> bool:
        return ticket in self._opened

    def close(self, ticket: object) -> None:
        with self._lock:
            self._opened.pop(ticket, None)
