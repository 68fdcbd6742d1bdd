"""A text is a phrase and its facts, so that each screen can be given it in its own language."""

import gettext
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

GENDER = re.compile(r" \[(\w+)\]$")  # after a noun's translation, as in a dictionary
AN_BEFORE = tuple("AEIOaeio8")

Facts = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Phrase:
    """The key of a message in a catalogue. Of the two forms of a plural, the fact `count` picks one."""

    english: str
    plural: str | None = None
    context: str | None = None

    def __call__(self, /, **facts: object) -> "Text":
        return Text(self, facts)


class Text(str):
    """It is its English wherever a string is wanted. Anything made from it by string methods is only that."""

    __slots__ = ("facts", "phrase")
    phrase: Phrase
    facts: Facts

    def __new__(cls, phrase: Phrase, facts: Facts) -> "Text":
        text = super().__new__(cls, ENGLISH.filled(phrase, facts))
        text.phrase, text.facts = phrase, facts
        return text

    def __reduce__(self) -> tuple[type["Text"], tuple[Phrase, Facts]]:
        return Text, (self.phrase, self.facts)


class Gap(NamedTuple):
    before: str
    fact: str | None
    spec: str
    opens_a_sentence: bool
    after_an_a: bool


@lru_cache(4096)
def gaps(template: str) -> tuple[Gap, ...]:
    is_a_sentence = template.rstrip().endswith((".", "!", "?"))

    def opens(place: int, before: str) -> bool:
        return before.endswith((". ", "! ", "? ")) or (is_a_sentence and place == 0 and before in ("", "¿", "¡"))

    return tuple(
        Gap(before, fact, spec or "", opens(place, before), bool(re.search(r"\b[Aa] $", before)))
        for place, (before, fact, spec, _) in enumerate(Formatter().parse(template))
    )


def agreeing(choices: str, gender: str | None) -> str:
    """`f=una|un` is "una" for a noun that is marked [f], and "un" for any other."""
    *marked, otherwise = choices.split("|")
    return dict(choice.split("=") for choice in marked).get(gender or "", otherwise)


class Language:
    def __init__(self, code: str, translations: gettext.NullTranslations, thousands: str) -> None:
        self.code, self._translations, self._thousands = code, translations, thousands

    def _template(self, phrase: Phrase, facts: Facts) -> str:
        if phrase.plural:
            count = facts["count"]
            assert isinstance(count, int)
            return self._translations.ngettext(phrase.english, phrase.plural, abs(count))
        if phrase.context:
            return self._translations.pgettext(phrase.context, phrase.english)
        return self._translations.gettext(phrase.english) if phrase.english else ""

    def gender(self, fact: object) -> str | None:
        """A phrase with no gender of its own has that of its noun, as "red {face}" does."""
        if not isinstance(fact, Text):
            return None
        if marked := GENDER.search(self._template(fact.phrase, fact.facts)):
            return marked[1]
        return self.gender(next(iter(fact.facts.values()), None))

    def _words(self, gap: Gap, fact: object) -> str:
        if "|" in gap.spec:
            return agreeing(gap.spec, self.gender(fact))
        if not isinstance(fact, Text):
            return format(fact, gap.spec).replace(",", self._thousands) if gap.spec else str(fact)
        words = self(fact)
        return words[:1].upper() + words[1:] if gap.opens_a_sentence else words

    def filled(self, phrase: Phrase, facts: Facts) -> str:
        said, template = "", self._template(phrase, facts)
        for gap in gaps(GENDER.sub("", template) if template.endswith("]") else template):
            words = "" if gap.fact is None else self._words(gap, facts[gap.fact])
            takes_an = gap.after_an_a and self is ENGLISH and words.startswith(AN_BEFORE)
            said += f"{gap.before[:-1]}n {words}" if takes_an else gap.before + words
        return said

    def __call__(self, text: str) -> str:
        """What the family wrote is a plain string, and stays as it is."""
        return self.filled(text.phrase, text.facts) if isinstance(text, Text) and self is not ENGLISH else text

    def throughout(self, value: Any) -> Any:
        """Return JSON with each text in it translated."""
        if self is ENGLISH:
            return value
        if isinstance(value, dict):
            return {key: self.throughout(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.throughout(item) for item in value]
        return self(value) if isinstance(value, Text) else value


ENGLISH = Language("en", gettext.NullTranslations(), ",")
