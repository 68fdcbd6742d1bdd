"""The `uno` command."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from vision import VisionError

from .commands.terminal import BAD_INPUT, complain
from .errors import ServeError, StorageError
from .game.decks import DECKS, USUAL
from .language import CODES, ENGLISH

PORT = 8500
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message}; see `{self.prog} --help`")
        sys.exit(BAD_INPUT)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ValueError
    return int(text)


def language_code(text: str) -> str:
    """`DE`, `pt-BR` and `es_MX.UTF-8` each name a language that there is."""
    return text if text in CODES else text.lower().replace("-", "_").partition("_")[0]


def _parser() -> argparse.ArgumentParser:
    # Defaults are set in `main`, so that these options count on either side of the word `demo`.
    serving = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    serving.add_argument("--host", metavar="H", help="the address to serve on (default: all of this computer's)")
    serving.add_argument("--port", metavar="P", type=port, help=f"default: {PORT}; 0 takes any free one")
    serving.add_argument("--allow-host", metavar="NAME", action="append", help="another name for this computer")
    serving.add_argument("--no-browser", action="store_true", help="do not open the dashboard here")
    reporting = Parser(add_help=False)
    reporting.add_argument("--json", action="store_true", help="print one JSON object a line")
    ruling = Parser(add_help=False)
    ruling.add_argument("--lang", type=language_code, choices=CODES, default=ENGLISH.code, help="of the rulings")
    storing = Parser(add_help=False, parents=[reporting])
    storing.add_argument("--data-dir", metavar="D", type=Path, default=argparse.SUPPRESS, help="where decks are kept")
    playing = Parser(add_help=False, parents=[storing])
    playing.add_argument("--edition", type=str.lower, choices=list(DECKS), help=f"default: the deck's, or {USUAL.name}")
    seeing = Parser(add_help=False, parents=[playing])
    seeing.add_argument("--deck", metavar="NAME", help="read with a deck that `uno learn` was taught")

    parser = Parser(
        prog="uno",
        parents=[serving],
        description="An unofficial camera referee and score pad for UNO. "
        "With no command, serves the dashboard and watches the table.",
    )
    parser.add_argument(
        "--camera", metavar="N|FILE|URL|phone|none", help="default: the one last chosen, or the first found"
    )
    parser.add_argument("--data-dir", metavar="D", type=Path, help="where games are saved")
    parser.add_argument("--new-key", action="store_true", help="shut out every device that has the old key")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("demo", parents=[serving], help="the dashboard, with a drawn round for a camera")
    scan = commands.add_parser("scan", parents=[seeing], help="read and add up the cards in photos")
    scan.add_argument("photos", metavar="PHOTO", nargs="+")
    scan.add_argument("--draw", metavar="DIR", type=Path, help="save each photo there, with what was read marked on it")
    watch = commands.add_parser("watch", parents=[seeing, ruling], help="referee a recording")
    watch.add_argument("video", metavar="VIDEO")
    watch.add_argument("--players", metavar="A,B,C", help="follow turns: the first leads, and the rest sit clockwise")
    learn = commands.add_parser("learn", parents=[playing], help="teach a deck from a photo of each face")
    learn.add_argument("name", metavar="NAME", help="of the deck, new or not")
    learn.add_argument("photos", metavar="PHOTO", nargs="+", help="one card each, and named for it: red-5.jpg")
    decks = commands.add_parser("decks", parents=[storing], help="list, rename or delete taught decks")
    decks.add_argument("--rename", metavar=("NAME", "NEW"), nargs=2)
    decks.add_argument("--delete", metavar="NAME")
    commands.add_parser("replay", parents=[reporting, ruling], help="judge a game record").add_argument(
        "file", metavar="FILE|-"
    )
    return parser


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a name's letters, or the QR code's blocks
    args = _parser().parse_args()
    args = argparse.Namespace(**{"host": "0.0.0.0", "port": PORT, "allow_host": [], "no_browser": False} | vars(args))
    command = args.command or "serve"
    try:
        module = import_module(f"{__package__}.commands.{'serve' if command == 'demo' else command}")
        status: int = getattr(module, command)(args)
        sys.stdout.flush()
    except (ServeError, VisionError, StorageError) as error:
        return complain(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # `uno replay game | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
