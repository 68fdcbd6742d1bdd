"""Messages for people, and their translations.

A message is written in English where it is used, as in `say("Round {round}", round=3)`. That gives a `Text`, which is a
string that remembers its phrase and the facts that fill it. A `Language` translates it on the way out, so one state can
serve screens in several languages. docs/languages.md says how to write messages and catalogues.

    wording      `say` and the other functions that make texts
    text         `Phrase`, `Text`, and `Language`, which fills in a translation
    catalogues   loads the gettext catalogues in this folder
    update       the command that brings those catalogues into line with the code
"""

from .catalogues import CODES, language
from .text import ENGLISH, Language, Phrase, Text
from .wording import either, error_message, joined, listed, phrase, phrase_as, say, say_as, say_count

__all__ = [
    "CODES",
    "ENGLISH",
    "Language",
    "Phrase",
    "Text",
    "either",
    "error_message",
    "joined",
    "language",
    "listed",
    "phrase",
    "phrase_as",
    "say",
    "say_as",
    "say_count",
]  # fmt: skip
