"""What the commands print: errors, rulings, and text that is safe to show in a terminal."""

import sys
import unicodedata

from ..game.history import Entry
from ..language import Language, joined, say, say_as

BAD_INPUT = 2  # the exit status
VERDICT_MARKS = {"legal": say_as("verdict", "ok"), "illegal": say_as("verdict", "WRONG"), "unchecked": "?"}
HOUSE_RULE = say("(house rule)")
OFFICIAL_RULE = say("(official rule)")
CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")  # controls, surrogates, and line and paragraph separators
BIDI_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")  # these change the text's direction


def _escape_if_control(char: str) -> str:
    is_control = unicodedata.category(char) in CONTROL_CATEGORIES or unicodedata.bidirectional(char) in BIDI_CONTROLS
    return ascii(char)[1:-1] if is_control else char


def escape_controls(text: str) -> str:
    """Return the text with each character that a terminal would obey written as an escape sequence."""
    return text if text.isprintable() else "".join(map(_escape_if_control, text))


def report(message: object) -> None:
    """Print something that is no part of a command's output."""
    print(f"uno: {escape_controls(str(message))}", file=sys.stderr)


def report_error(message: object) -> int:
    """Print an error, and return the exit status for it."""
    report(message)
    return BAD_INPUT


def ruling_line(entry: Entry, language: Language) -> str:
    ruling = entry.ruling
    shown = ruling.to_json()
    whose_rule = None
    if ruling.by_house_rule:
        whose_rule = HOUSE_RULE
    elif shown["verdict"] == "illegal":
        whose_rule = OFFICIAL_RULE
    sentences = joined([shown["sentence"], shown["todo"], whose_rule, *ruling.queries])
    width = max(len(language(mark)) for mark in VERDICT_MARKS.values())
    return escape_controls(f"{language(VERDICT_MARKS[ruling.verdict]):{width}} {language(sentences)}")
