"""`python -m scorekeeper.language.update [CODE]`: brings the catalogues into line with the code, or begins one."""

import sys
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from .catalogues import CODES, FOLDER, catalogue

ROOT = FOLDER.parent.parent
KINDS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
OPTIONS: dict[str, dict[str, Any]] = {
    "**.js": {"jsx": False, "parse_template_string": True},
    "**.html": {"silent": "false"},
}
CALLS: dict[str, Any] = {
    **dict.fromkeys(("say", "phrase", "t", "VisionError", "Refused", "fault")),
    **dict.fromkeys(("say_as", "phrase_as", "tc"), ((1, "c"), 2)),
    **dict.fromkeys(("say_count", "tn"), (1, 2)),
}
HEADER = "# The words of the UNO table referee. docs/languages.md says how to write them."


def in_the_code() -> Catalog:
    found = Catalog()
    for package in ("scorekeeper", "vision"):
        for path, _, english, _, context in extract_from_dir(ROOT / package, KINDS, OPTIONS, CALLS):
            found.add(english, locations=[(f"{package}/{path}", 0)], context=context)
    return found


def update(code: str, found: Catalog) -> None:
    words = catalogue(code) if code in CODES else Catalog(code, header_comment=HEADER, project="uno", fuzzy=False)
    words.update(found, no_fuzzy_matching=True, update_creation_date=False)
    for message in words:
        message.flags &= {"fuzzy"}  # gettext's check of Python's braces knows nothing of genders
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, words, width=0, ignore_obsolete=True, include_lineno=False)
    missing = sum(not (one.string and all(one.string)) for one in words)
    print(f"{code}: {missing} of {len(words)} messages to translate")


if __name__ == "__main__":
    messages = in_the_code()
    for one in sys.argv[1:] or CODES[1:]:
        update(one, messages)
