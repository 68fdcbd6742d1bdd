"""Making texts. A message must be a literal in the call, or `update` cannot find it for the catalogues."""

from collections.abc import Iterable

from .text import Phrase, Text


def say(english: str, /, **facts: object) -> Text:
    return Text(Phrase(english), facts)


def say_as(context: str, english: str, /, **facts: object) -> Text:
    """The context tells a translator what is meant, and keeps two meanings of a word apart."""
    return Text(Phrase(english, context=context), facts)


def say_count(one: str, many: str, /, count: int, **facts: object) -> Text:
    return Text(Phrase(one, many), {"count": count, **facts})


def phrase(english: str) -> Phrase:
    """As `say`, with the facts to come."""
    return Phrase(english)


def phrase_as(context: str, english: str) -> Phrase:
    return Phrase(english, context=context)


def joined(parts: Iterable[object], between: str = " ") -> Text:
    """Join texts, names or numbers. Those that are None or empty are left out."""
    facts = {str(place): part for place, part in enumerate(parts) if part not in (None, "")}
    return Text(Phrase(between.join(f"{{{place}}}" for place in facts)), facts)


def listed(parts: Iterable[str]) -> Text:
    *first, last = list(parts) or [""]
    return say("{first} and {last}", first=joined(first, ", "), last=last) if first else joined([last])


def either(parts: Iterable[str]) -> Text:
    *first, last = list(parts) or [""]
    return say("{first} or {last}", first=joined(first, ", "), last=last) if first else joined([last])


def why(error: BaseException) -> str:
    """Return an error's message as a text, where it can be one. `vision` knows no languages, and gives the parts."""
    if (facts := getattr(error, "facts", None)) is not None:
        return Text(Phrase(error.args[0]), facts)
    return error.args[0] if error.args and isinstance(error.args[0], Text) else str(error)
