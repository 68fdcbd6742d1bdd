"""Limits the number of open event streams, each of which holds one of the server's threads.

A client that has gone to sleep does not say so. When every slot is taken, the oldest stream therefore makes way.
"""

import threading
import time

from .server import MAX_STREAMS

MIN_LIFE_S = 5.0  # no stream makes way sooner, or too many live clients would push each other out without pause


class StreamSlots:
    def __init__(self) -> None:
        self._acquired_at: dict[object, float] = {}  # by slot, the oldest first
        self._lock = threading.Lock()

    def acquire(self) -> object | None:
        """Return a slot, if there is room. The stream must end once `is_held` says that it has lost it."""
        with self._lock:
            if len(self._acquired_at) >= MAX_STREAMS:
                oldest, acquired_at = next(iter(self._acquired_at.items()))
                if time.monotonic() - acquired_at < MIN_LIFE_S:
                    return None
                del self._acquired_at[oldest]
            slot = object()
            self._acquired_at[slot] = time.monotonic()
            return slot

    def is_held(self, slot: object) -> bool:
        return slot in self._acquired_at

    def release(self, slot: object) -> None:
        with self._lock:
            self._acquired_at.pop(slot, None)
