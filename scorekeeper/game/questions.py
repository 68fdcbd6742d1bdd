"""Matches a question about the rules against the text of a page.

People type half a word, another ending, or no accents. So a question is reduced to the stems of its important words,
and a stem matches any word that begins with it. The words to ignore, the other spellings and the endings are messages,
so that each language's catalogue can give its own.
"""

import re
import unicodedata

from ..language import Language, say_as

STOP_WORDS = say_as(
    "search: words to ignore",
    "a an the i you we my can may do does is it if to on of in and or what when how who happens rule rules allowed "
    "with for someone",
)
SPELLINGS = say_as(
    "search: typed=meant",
    "0=zero o=zero 1=one 2=two 4=four 5=five 6=six 7=seven 10=ten +=draw plus=draw color=colour colors=colour "
    "cant=cannot forget=forgot forgets=forgot",
)
ENDINGS = say_as("search: endings to ignore", "ing ed es s e")
SHORTEST_STEM = 3

# This apostrophe holds "didn't" together. Any other parts two words, as in "l'arbitre".
_APOSTROPHE_IN_A_WORD = re.compile("['\N{RIGHT SINGLE QUOTATION MARK}](?=[st]\\b)")
_WORD_OR_PLUS = re.compile(r"[^\W_]+|\+")


def _strip_case_and_accents(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


class Question:
    def __init__(self, typed: str, language: Language) -> None:
        self._language = language
        self._spellings = dict(pair.split("=") for pair in self._read_word_list(SPELLINGS))
        words = set(self._split_into_words(typed)) - set(self._read_word_list(STOP_WORDS))
        endings = "|".join(self._read_word_list(ENDINGS))
        ending_after_stem = re.compile(f"(?<=.{{{SHORTEST_STEM}}})({endings})$")
        self.stems = [ending_after_stem.sub("", word) for word in words]

    def _read_word_list(self, message: str) -> list[str]:
        return _strip_case_and_accents(self._language(message)).split()

    def _split_into_words(self, text: str) -> list[str]:
        text = _APOSTROPHE_IN_A_WORD.sub("", _strip_case_and_accents(text))
        return [self._spellings.get(word, word) for word in _WORD_OR_PLUS.findall(text)]

    def count_matches(self, *texts: str) -> int:
        """Return how many of the question's words these texts hold, once they are translated."""
        words = self._split_into_words(" ".join(map(self._language, texts)))
        matched = [stem for stem in self.stems if any(word.startswith(stem) for word in words)]
        return len(matched)
