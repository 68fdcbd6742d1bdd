"""The gettext catalogues beside this file. A language is there as soon as its file is."""

import gettext
import io
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .text import ENGLISH, Language

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parent
CODES = (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po")))
PLURAL_CYCLE = 100  # past this, every language's plurals repeat


@cache
def catalogue(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # English needs none of Babel, and `uno watch` must start quickly

    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, code)


@cache
def name_of(code: str) -> str:
    """Return what a language calls itself."""
    from babel import Locale

    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.numbers import get_group_symbol

    write_mo(compiled := io.BytesIO(), catalogue(code))
    return Language(code, gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), get_group_symbol(code))


@cache
def for_a_page(code: str) -> dict[str, Any]:
    """Return the messages by context and English, and which plural form each count takes."""
    if code == ENGLISH.code:
        messages, plural = [], gettext.c2py("n != 1")
    else:
        messages, plural = list(catalogue(code))[1:], gettext.c2py(catalogue(code).plural_expr)
    return {
        "messages": [
            (one.context, one.id[0] if one.pluralizable else one.id, one.string)
            for one in messages
            if one.string and all(one.string) and not one.fuzzy
        ],
        "plurals": [plural(count) for count in range(2 * PLURAL_CYCLE)],
    }
