"""When freed memory goes back to the system.

Frames and scans come in every size, and glibc keeps what each thread has freed of them: some 70 MB within an hour.
"""

import ctypes
import platform

EVERY_S = 10.0
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
SOME_FRAMES = 32 * 2**20
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call before any thread starts. Only the first heap can be handed back in full."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def reuse() -> None:
    """For a short job: frames go into the pages that others have left, since fresh ones cost time."""
    if _GLIBC:
        _GLIBC.mallopt(M_MMAP_THRESHOLD, SOME_FRAMES)
        _GLIBC.mallopt(M_TRIM_THRESHOLD, 2 * SOME_FRAMES)


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
