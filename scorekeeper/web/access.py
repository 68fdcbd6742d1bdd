"""Who may use the dashboard: this computer itself, and devices that hold the key."""

import hashlib
import re
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..storage.folder import write_private
from .addresses import is_loopback, own_addresses

KEY_BYTES = 18
CODE_DIGITS = 6
GUESS_WINDOW_S, GUESSES_EACH, GUESSES_IN_ALL = 600, 5, 20
ADDRESSES_STALE_S = 5  # a laptop changes networks


def _equal(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class TooManyGuesses(Exception):
    pass


class Access:
    def __init__(self, folder: Path, allowed_hosts: Iterable[str] = ()) -> None:
        self._file = folder / "key"
        name = socket.gethostname().casefold()
        short = name.partition(".")[0]
        self._names = {"localhost", name, short, f"{short}.local", *(host.casefold() for host in allowed_hosts)}
        self._addresses: tuple[float, list[str]] = (-ADDRESSES_STALE_S, [])
        self._wrong: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()
        # Cookies ignore ports, so two folders served from one computer need two names.
        self.cookie = "uno-" + hashlib.sha256(bytes(folder.resolve())).hexdigest()[:8]
        self.key = ""
        with suppress(OSError):
            self.key = self._file.read_text("ascii", "ignore").strip()
        self.code = self._new_code()
        if not re.fullmatch(rf"[\w-]{{{KEY_BYTES},}}", self.key):
            self.replace_key()

    @staticmethod
    def _new_code() -> str:
        return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"

    def replace_key(self) -> None:
        key = secrets.token_urlsafe(KEY_BYTES)
        write_private(self._file, key.encode())
        self.key, self.code = key, self._new_code()

    def is_key(self, given: str | None) -> bool:
        return _equal(given or "", self.key)

    def knows_host(self, host: str) -> bool:
        if host in self._names or is_loopback(host):
            return True
        if time.monotonic() - self._addresses[0] > ADDRESSES_STALE_S:
            self._addresses = time.monotonic(), own_addresses()
        return host in self._addresses[1]

    def pairs(self, peer: str, code: str) -> bool:
        with self._lock:
            while self._wrong and time.monotonic() - self._wrong[0][0] > GUESS_WINDOW_S:
                self._wrong.popleft()
            if len(self._wrong) >= GUESSES_IN_ALL or sum(who == peer for _, who in self._wrong) >= GUESSES_EACH:
                raise TooManyGuesses
            if _equal("".join(filter(str.isdigit, code)), self.code):
                return True
            self._wrong.append((time.monotonic(), peer))
            return False
