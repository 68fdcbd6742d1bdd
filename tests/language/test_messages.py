"""The catalogues can only be whole if every message in the code is found for them."""

import re

from scorekeeper.language import joined, listed, say, say_as, say_count
from scorekeeper.language.update import MESSAGE_CALLS, ROOT

LITERAL = r'"((?:[^"\\]|\\.)*)"'


def test_no_message_hides_from_the_extractor(extracted):
    """Babel misses a call that lies in another's arguments."""
    known = [message.id if isinstance(message.id, str) else message.id[0] for message in extracted]
    hidden = []
    calls = 0
    for path in (*(ROOT / "scorekeeper").rglob("*.*"), *(ROOT / "vision").rglob("*.py")):
        for call, spec in MESSAGE_CALLS.items() if path.suffix in (".py", ".js", ".html") else ():
            context = f"{LITERAL},\\s*" if spec and spec[0] == (1, "c") else ""
            for match in re.finditer(rf"(?<![\w.]){call}\(\s*{context}{LITERAL}", path.read_text("utf-8")):
                calls += 1
                if not any(english.startswith(match[match.lastindex]) for english in known):
                    hidden.append((path.name, match[match.lastindex]))
    assert calls > len(known) / 2
    assert hidden == []


def test_a_text_is_its_english():
    assert say("A {card} can go on a {top}.", card="orange 5", top="red 5") == "An orange 5 can go on a red 5."
    assert [say_count("{count} card", "{count} cards", count) for count in (0, 1, 2)] == [
        "0 cards",
        "1 card",
        "2 cards",
    ]
    assert listed(["Ann", "Ben", "Cy"]) == "Ann, Ben and Cy"


def test_a_sentence_begins_with_a_capital_unless_that_is_how_a_name_is_written():
    assert say("{victim} plays.", victim=say_as("subject", "the challenger")) == "The challenger plays."
    assert say("{victim} plays.", victim="bea") == "bea plays."


def test_braces_in_a_name_are_only_text():
    assert (
        joined([say("{player} leaves the game.", player="{0} {player}"), "{1}"]) == "{0} {player} leaves the game. {1}"
    )
