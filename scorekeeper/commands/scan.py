"""`uno scan`: reads and adds up the cards in photos."""

import json
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from vision import VisionError
from vision.frames import photos
from vision.reading import marks, photo_scan
from vision.reading.detector import CardDetector

from ..game.cards import parse_card
from ..game.events import Json
from ..game.rules import Rules
from ..storage.decks import DeckStore
from ..teaching.updating_readers import UpdatingReaders
from .options import chosen_deck, data_folder
from .progress import Progress
from .terminal import escape_controls, report_error
from .wildcards import expand_wildcards


def _as_json(file_name: str, found: photo_scan.PhotoScan, rules: Rules) -> Json:
    cards = [parse_card(seen.card) for seen in found.cards]
    return {
        "file": file_name,
        "cards": [
            {"card": seen.card, "confidence": round(seen.confidence, 3), "sure": seen.sure} for seen in found.cards
        ],
        "unread": len(found.unread),
        "points": sum(rules.points(card) for card in cards if card in rules.deck),
    }


def _describe_card(card: Json) -> str:
    title = parse_card(card["card"]).title
    return title if card["sure"] else f"{title} (not sure)"


def _for_people(result: Json) -> str:
    cards = ", ".join(map(_describe_card, result["cards"]))
    unread = f", and {result['unread']} more that could not be read" if result["unread"] else ""
    return escape_controls(f"{result['file']}: {cards or 'no UNO cards'}: {result['points']} points{unread}")


def _save_under_a_free_name(folder: Path, stem: str, jpeg: bytes) -> None:
    """No photo and no earlier drawing may be replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{stem}.jpg"
    copy = 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}.jpg"
    path.write_bytes(jpeg)


def scan(args: Namespace) -> int:
    file_names = expand_wildcards(args.photos)
    edition, taught = chosen_deck(args)
    rules = Rules(edition)
    detector = CardDetector(readers=UpdatingReaders(DeckStore(data_folder(args)), taught))
    status = 0
    with closing(Progress(len(file_names), "photos")) as progress:
        for done, file_name in enumerate(file_names):
            progress.advance_to(done)
            try:
                image = photos.load(Path(file_name))
            except VisionError as error:
                progress.clear()
                status = report_error(f"{file_name}: {error}")
                continue
            found = photo_scan.scan(detector, image)
            result = _as_json(file_name, found, rules)
            progress.clear()
            print(json.dumps(result) if args.json else _for_people(result))
            if args.draw:
                marked = photos.jpeg(marks.marked(image, found), photos.WORKING_PX)
                try:
                    _save_under_a_free_name(args.draw, Path(file_name).stem, marked)
                except OSError as error:
                    status = report_error(f"{args.draw}: {error.strerror}")
    return status
