"""A question about the rules, as people type it: half finished, with other endings, and with no accents."""

import re
import unicodedata

from ..language import Language, say_as

FILLERS = say_as(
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


def _bare(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


class Question:
    def __init__(self, typed: str, language: Language) -> None:
        self._language = language
        self._spellings = dict(pair.split("=") for pair in _bare(language(SPELLINGS)).split())
        fillers, endings = _bare(language(FILLERS)).split(), "|".join(_bare(language(ENDINGS)).split())
        words = {word for word in self._words(typed) if word not in fillers}
        self.stems = [re.sub(f"(?<=.{{{SHORTEST_STEM}}})({endings})$", "", word) for word in words]

    def _words(self, text: str) -> list[str]:
        """An apostrophe holds "didn't" together, and parts "l'arbitre"."""
        joined_up = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}](?=[st]\\b)", "", _bare(text))
        return [self._spellings.get(word, word) for word in re.findall(r"[^\W_]+|\+", joined_up)]

    def found_in(self, *texts: str) -> int:
        """Return how many of the question's words these hold."""
        words = self._words(" ".join(map(self._language, texts)))
        return sum(any(word.startswith(stem) for word in words) for stem in self.stems)
