"""Hands freed memory back to the system.

Frames and scans come in every size, and glibc keeps what each thread has freed of them: some 70 MB within an hour.
"""

import ctypes
import sys

EVERY_S = 10.0


def give_back() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):  # glibc has it, musl not
        trim(0)
