"""The functions that make texts. A message must be a literal in the call, or `update` cannot find it."""

from collections.abc import Iterable

from .text import Phrase, Text


def say(english: str, /, **facts: object) -> Text:
    """Return a message with its placeholders filled in by the facts."""
    return Text(Phrase(english), facts)


def say_as(context: str, english: str, /, **facts: object) -> Text:
    """Like `say`, with a context that tells a translator what is meant, and keeps two meanings of a word apart."""
    return Text(Phrase(english, context=context), facts)


def say_count(one: str, many: str, /, count: int, **facts: object) -> Text:
    """Like `say`, for a message that has a singular and a plural."""
    return Text(Phrase(one, many), {"count": count, **facts})


def phrase(english: str) -> Phrase:
    """Return a message whose facts are given later, by calling it."""
    return Phrase(english)


def phrase_as(context: str, english: str) -> Phrase:
    """Like `phrase`, with a context as for `say_as`."""
    return Phrase(english, context=context)


def joined(parts: Iterable[object], between: str = " ") -> Text:
    """Join texts, names or numbers. Those that are None or empty are left out."""
    facts = {str(place): part for place, part in enumerate(parts) if part not in (None, "")}
    return Text(Phrase(between.join(f"{{{place}}}" for place in facts)), facts)


def listed(parts: Iterable[str]) -> Text:
    """Return a list such as "Ann, Ben and Cy"."""
    *first, last = list(parts) or [""]
    return say("{first} and {last}", first=joined(first, ", "), last=last) if first else joined([last])


def either(parts: Iterable[str]) -> Text:
    """Return a list such as "Ann, Ben or Cy"."""
    *first, last = list(parts) or [""]
    return say("{first} or {last}", first=joined(first, ", "), last=last) if first else joined([last])


def error_message(error: BaseException) -> str:
    """Return an error's message, as a text that can be translated if it is one. `str(error)` would lose that."""
    facts = getattr(error, "facts", None)
    if facts is not None:  # `vision` may not import this package, so its errors carry the English and the facts
        return Text(Phrase(error.args[0]), facts)
    if error.args and isinstance(error.args[0], Text):
        return error.args[0]
    return str(error)
