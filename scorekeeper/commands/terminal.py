"""Words for the terminal."""

import sys
import unicodedata

from ..game.history import Entry

BAD_INPUT = 2
MARKS = {"legal": "ok", "illegal": "WRONG", "unchecked": "?"}
BIDI_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def plain(text: str) -> str:
    """Return the text with anything that a terminal would obey spelled out."""
    if text.isprintable():
        return text
    obeyed = [
        unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(c) in BIDI_CONTROLS
        for c in text
    ]
    return "".join(ascii(char)[1:-1] if spell else char for char, spell in zip(text, obeyed, strict=True))


def complain(message: object) -> int:
    print(f"uno: {plain(str(message))}", file=sys.stderr)
    return BAD_INPUT


def ruling_line(entry: Entry) -> str:
    said = entry.ruling.to_json()
    source = " (house rule)" if entry.ruling.house else " (official rule)" if said["verdict"] == "illegal" else ""
    return plain(
        f"{MARKS[entry.ruling.verdict]:5} {said['sentence']} {said['todo']}{source} {' '.join(entry.ruling.queries)}"
    ).rstrip()
