"""Gives freed memory back to the system, on Linux.

Frames and scans come in every size, and glibc keeps what each thread has freed of them: some 70 MB within an hour.
"""

import ctypes
import platform

GIVE_BACK_EVERY_S = 10.0
M_ARENA_MAX = -8  # from malloc.h
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call this before any thread starts. Only the first heap can be handed back in full."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
