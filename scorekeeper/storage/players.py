"""Reading and writing the league's roster, which is kept in a small JSON file of its own."""

import json
from contextlib import suppress
from pathlib import Path

from ..game.cards import RecordError
from ..league.roster import Roster
from .folder import write_private

FILE_NAME = "players.json"


def read(folder: Path) -> Roster:
    """Return the stored roster, or an empty one if there is none.

    A damaged file must not stop anyone from playing. It is moved aside, and everyone is then given a new look.
    """
    path = folder / FILE_NAME
    try:
        return Roster.from_json(json.loads(path.read_bytes()))
    except (OSError, ValueError, RecursionError, RecordError):
        with suppress(OSError):
            path.replace(folder / f"{FILE_NAME}.damaged")
        return Roster()


def write(folder: Path, roster: Roster) -> None:
    write_private(folder / FILE_NAME, json.dumps(roster.to_json(), ensure_ascii=False, indent=1).encode())
