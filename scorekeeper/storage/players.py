"""The roster, in a small file of its own."""

import json
from contextlib import suppress
from pathlib import Path

from ..game.cards import RecordError
from ..league.roster import Roster
from .folder import write_private

NAME = "players.json"


def read(folder: Path) -> Roster:
    """A file that cannot be read holds up no game. It is moved aside, and everyone is given a new look."""
    path = folder / NAME
    try:
        return Roster.from_json(json.loads(path.read_bytes()))
    except (OSError, ValueError, RecursionError, RecordError):
        with suppress(OSError):
            path.replace(folder / f"{NAME}.damaged")
        return Roster()


def write(folder: Path, roster: Roster) -> None:
    write_private(folder / NAME, json.dumps(roster.to_json(), ensure_ascii=False, indent=1).encode())
