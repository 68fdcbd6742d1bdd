"""`python -m scorekeeper.language.update [CODE]`: brings the catalogues into line with the code, or begins one."""

import sys
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from .catalogues import CODES, FOLDER, catalogue, is_translated

ROOT = FOLDER.parent.parent
EXTRACTORS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
EXTRACTOR_OPTIONS: dict[str, dict[str, Any]] = {
    "**.js": {"jsx": False, "parse_template_string": True},
    "**.html": {"silent": "false"},
}
# The calls that hold a message, in Babel's notation: None for the first argument, (1, "c") for a context there.
MESSAGE_CALLS: dict[str, Any] = {
    **dict.fromkeys(("say", "phrase", "t", "VisionError", "Refused", "fault")),
    **dict.fromkeys(("say_as", "phrase_as", "tc"), ((1, "c"), 2)),
    **dict.fromkeys(("say_count", "tn"), (1, 2)),
}
HEADER = "# The words of the UNO table referee. docs/languages.md says how to write them."


def extract_messages() -> Catalog:
    """Return every message in the Python, the scripts and the templates."""
    found = Catalog()
    for package in ("scorekeeper", "vision"):
        for path, _, english, _, context in extract_from_dir(
            ROOT / package, EXTRACTORS, EXTRACTOR_OPTIONS, MESSAGE_CALLS
        ):
            found.add(english, locations=[(f"{package}/{path}", 0)], context=context)
    return found


def update_catalogue(code: str, extracted: Catalog) -> None:
    """Add the new messages to a language's file and drop the old ones, or begin the file if there is none."""
    is_new = code not in CODES
    messages = Catalog(code, header_comment=HEADER, project="uno", fuzzy=False) if is_new else catalogue(code)
    messages.update(extracted, no_fuzzy_matching=True, update_creation_date=False)
    for message in messages:
        message.flags &= {"fuzzy"}  # gettext's check of Python's braces knows nothing of genders
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, messages, width=0, ignore_obsolete=True, include_lineno=False)
    missing = [message for message in messages if not is_translated(message)]
    print(f"{code}: {len(missing)} of {len(messages)} messages to translate")


def main(codes: list[str]) -> None:
    extracted = extract_messages()
    for code in codes or CODES[1:]:  # the first is English, which has no catalogue
        update_catalogue(code, extracted)


if __name__ == "__main__":
    main(sys.argv[1:])
