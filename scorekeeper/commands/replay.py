"""`uno replay`: judges a game record."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from ..game import record
from ..game.cards import RecordError
from ..game.events import Kind
from ..language import language, say, why
from .terminal import complain, plain, ruling_line


def replay(args: Namespace) -> int:
    name, entry = "standard input" if args.file == "-" else args.file, None
    words = language(args.lang)
    try:
        with sys.stdin.buffer if args.file == "-" else Path(args.file).open("rb") as file:
            for _, entry in record.replay(file):
                if args.json:
                    print(json.dumps(words.throughout(entry.to_json())))
                    continue
                print(f"{entry.number:4} {ruling_line(entry, words)}")
                if entry.written.kind in (Kind.OUT, Kind.ADJUST, Kind.CORRECT, Kind.UNDO):
                    print(" " * 10, plain(", ".join(f"{who} {n}" for who, n in entry.game.to_json()["scores"].items())))
    except BrokenPipeError:
        raise
    except OSError as error:
        return complain(f"{name}: {error.strerror}")
    except RecordError as error:
        return complain(f"{name}: {words(why(error))}")
    return 0 if entry else complain(words(say("{file}: holds no events", file=name)))
