"""Logs the errors of a running server to the terminal.

An error in the camera's thread can come back every second, all evening. So each distinct error is logged when it first
happens, and then at most once a minute, with the number of times that it came in between. People paste logs into bug
reports, so the dashboard's key is taken out of them, and so is the part of an address that can hold a camera's
password.
"""

import logging
import re
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable

REPEAT_S = 60.0
AFTER_THE_SCHEME = re.compile(r"(?<=://)\S+")

log = logging.getLogger(__name__)


def _identity(record: logging.LogRecord) -> tuple[object, ...]:
    """Two errors are the same if they are logged from one place, and were raised in one place. Their words may vary."""
    error = record.exc_info[1] if record.exc_info else None
    raised_at = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)] if error else []
    return record.pathname, record.lineno, type(error), tuple(raised_at[-1:])


class RepeatLimit(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._logged_at: dict[object, float] = {}
        self._held_back: Counter[object] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        identity, now = _identity(record), time.monotonic()
        with self._lock:
            if identity in self._logged_at and now - self._logged_at[identity] < REPEAT_S:
                self._held_back[identity] += 1
                return False
            self._logged_at[identity] = now
            repeats = self._held_back.pop(identity, 0)
        if repeats:
            record.msg = f"{record.msg} (repeats since it was last logged: {repeats})"
        return True


class SecretsHidden(logging.Formatter):
    def __init__(self, key: Callable[[], str]) -> None:
        super().__init__("%(asctime)s %(message)s", "%H:%M:%S")
        self._key = key

    def format(self, record: logging.LogRecord) -> str:
        return AFTER_THE_SCHEME.sub("...", super().format(record)).replace(self._key(), "...")


def _log_uncaught_error(uncaught: threading.ExceptHookArgs) -> None:
    """Replaces Python's own hook, which prints the error straight to the terminal, secrets included."""
    if uncaught.exc_type is SystemExit:  # that ends a thread on purpose, and Python's hook ignores it too
        return
    name = uncaught.thread.name if uncaught.thread else "unknown"
    log.error("The thread %r failed", name, exc_info=uncaught.exc_value)


def log_to_the_terminal(key: Callable[[], str]) -> None:
    """`key` returns the dashboard's key, which can be replaced while the server runs."""
    handler = logging.StreamHandler()
    handler.addFilter(RepeatLimit())
    handler.setFormatter(SecretsHidden(key))
    logging.getLogger().addHandler(handler)
    threading.excepthook = _log_uncaught_error
