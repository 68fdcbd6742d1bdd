"""Loads the gettext catalogues beside this file. Adding a language needs nothing but its file."""

import gettext
import io
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .text import ENGLISH, Language

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

FOLDER = Path(__file__).parent
CODES = (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po")))
PLURAL_CYCLE = 100  # beyond this count, the plural forms of every language repeat with this period


@cache
def catalogue(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # English needs none of Babel, and `uno watch` must start quickly

    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, code)


@cache
def native_name(code: str) -> str:
    """Return what a language calls itself."""
    from babel import Locale

    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@cache
def language(code: str) -> Language:
    """Return the language for one of `CODES`. Its catalogue is compiled in memory, so no .mo file is shipped."""
    if code == ENGLISH.code:
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.numbers import get_group_symbol

    compiled = io.BytesIO()
    write_mo(compiled, catalogue(code))
    compiled.seek(0)
    return Language(code, gettext.GNUTranslations(compiled), get_group_symbol(code))


def is_translated(message: "Message") -> bool:
    """Return whether a message has a translation, in every plural form if it has several."""
    return bool(message.string and all(message.string))


@cache
def catalogue_for_scripts(code: str) -> dict[str, Any]:
    """Return a catalogue as the page's scripts need it, with a table of the plural form that each count takes."""
    messages = []
    plural_rule = "n != 1"
    if code != ENGLISH.code:
        plural_rule = catalogue(code).plural_expr
        _header, *entries = catalogue(code)
        for message in entries:
            if is_translated(message) and not message.fuzzy:
                english = message.id[0] if message.pluralizable else message.id
                messages.append((message.context, english, message.string))
    plural_form = gettext.c2py(plural_rule)
    return {"messages": messages, "plurals": [plural_form(count) for count in range(2 * PLURAL_CYCLE)]}
