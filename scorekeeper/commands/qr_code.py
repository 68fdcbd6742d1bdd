"""A QR code in the terminal, black on white whatever its theme and font."""

import os
import shutil
import sys
from itertools import zip_longest

import segno

BORDER = 2
LINES_BELOW = 6  # what `uno` prints after it, which must not push it out of the window
WHITE_AND_BLACK = (231, 16)  # of the 256 colours, the first 16 change with the theme
PLAIN = "\x1b[0m"


def _cell(upper: int, lower: int) -> str:
    """Only a background is sure to fill its cell: in macOS Terminal, block characters leave stripes between lines."""
    return f"\x1b[48;5;{WHITE_AND_BLACK[upper]};38;5;{WHITE_AND_BLACK[lower]}m{' ' if upper == lower else '▄'}"


def drawn(code: segno.QRCode, window: os.terminal_size) -> str:
    rows = [list(row) for row in code.matrix_iter(border=BORDER)]
    if len(rows) + LINES_BELOW <= window.lines and 2 * len(rows) <= window.columns:
        lines = ["".join(_cell(dark, dark) + " " for dark in row) for row in rows]
    else:
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = ["".join(map(_cell, upper, lower)) for upper, lower in pairs]
    return "\n".join(line + PLAIN for line in lines)


def show(link: str) -> None:
    code = segno.make(link, error="l")
    if not sys.stdout.isatty():
        return code.terminal(sys.stdout, compact=True, border=BORDER)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the console of Windows PowerShell obeys colours only when asked to
    print(drawn(code, shutil.get_terminal_size()))
