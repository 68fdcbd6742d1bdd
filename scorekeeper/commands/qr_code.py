"""A QR code in the terminal, black on white whatever the terminal's theme and font."""

import os
import shutil
import sys
from itertools import zip_longest

import segno

BORDER = 2  # in modules, which are the squares of a QR code
LINES_BELOW = 6  # what `uno` prints after the code, which must not push it out of the window
WHITE_AND_BLACK = (231, 16)  # these are fixed, unlike the first 16 of the 256 colours, which change with the theme
RESET = "\x1b[0m"


def _cell(upper: int, lower: int) -> str:
    """Return one character that shows two modules, each 1 if it is dark.

    Only a background is sure to fill its cell. In macOS Terminal, block characters leave stripes between the lines.
    """
    background, foreground = WHITE_AND_BLACK[upper], WHITE_AND_BLACK[lower]
    character = " " if upper == lower else "▄"
    return f"\x1b[48;5;{background};38;5;{foreground}m{character}"


def render(code: segno.QRCode, window: os.terminal_size) -> str:
    """Give each module two whole cells if the window has room, and otherwise half of one."""
    rows = [list(row) for row in code.matrix_iter(border=BORDER)]
    fits_at_full_size = len(rows) + LINES_BELOW <= window.lines and 2 * len(rows) <= window.columns
    if fits_at_full_size:
        lines = ["".join(_cell(module, module) + " " for module in row) for row in rows]
    else:
        row_pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = ["".join(map(_cell, upper, lower)) for upper, lower in row_pairs]
    return "\n".join(line + RESET for line in lines)


def show(link: str) -> None:
    code = segno.make(link, error="l")
    if not sys.stdout.isatty():
        code.terminal(sys.stdout, compact=True, border=BORDER)
        return
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # the console of Windows PowerShell obeys colours only when asked to
    print(render(code, shutil.get_terminal_size()))
