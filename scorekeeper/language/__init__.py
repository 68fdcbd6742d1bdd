"""Words for people. They are written in English where they are used, and each catalogue here translates them all."""

from .catalogues import CODES, language
from .text import ENGLISH, Language, Phrase, Text
from .wording import either, joined, listed, phrase, phrase_as, say, say_as, say_count, why

__all__ = [
    "CODES", "ENGLISH", "Language", "Phrase", "Text", "either", "joined", "language", "listed", "phrase", "phrase_as",
    "say", "say_as", "say_count", "why",
]  # fmt: skip
