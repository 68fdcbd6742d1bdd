"""Words for the terminal."""

import sys
import unicodedata

from ..game.history import Entry
from ..language import Language, joined, say, say_as

BAD_INPUT = 2
MARKS = {"legal": say_as("verdict", "ok"), "illegal": say_as("verdict", "WRONG"), "unchecked": "?"}
HOUSE, OFFICIAL = say("(house rule)"), say("(official rule)")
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


def ruling_line(entry: Entry, language: Language) -> str:
    ruling, said = entry.ruling, entry.ruling.to_json()
    source = HOUSE if ruling.house else OFFICIAL if said["verdict"] == "illegal" else None
    words = joined([said["sentence"], said["todo"], source, *ruling.queries])
    width = max(len(language(mark)) for mark in MARKS.values())
    return plain(f"{language(MARKS[ruling.verdict]):{width}} {language(words)}")
