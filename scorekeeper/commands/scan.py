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
from .terminal import complain, plain
from .wildcards import expanded


def _result(name: str, found: photo_scan.PhotoScan, rules: Rules) -> Json:
    return {
        "file": name,
        "cards": [
            {"card": seen.card, "confidence": round(seen.confidence, 3), "sure": seen.sure} for seen in found.cards
        ],
        "unread": len(found.unread),
        "points": sum(rules.points(card) for seen in found.cards if (card := parse_card(seen.card)) in rules.deck),
    }


def _for_people(result: Json) -> str:
    cards = ", ".join(parse_card(card["card"]).title + " (not sure)" * (not card["sure"]) for card in result["cards"])
    unread = f", and {result['unread']} more that could not be read" if result["unread"] else ""
    return plain(f"{result['file']}: {cards or 'no UNO cards'}: {result['points']} points{unread}")


def _save(folder: Path, stem: str, jpeg: bytes) -> None:
    """Save under a name that is free, so that no photo and no earlier drawing is replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    path, copy = folder / f"{stem}.jpg", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}.jpg"
    path.write_bytes(jpeg)


def scan(args: Namespace) -> int:
    names, (deck, taught) = expanded(args.photos), chosen_deck(args)
    readers = UpdatingReaders(DeckStore(data_folder(args)), taught)
    detector, rules, status = CardDetector(readers=readers), Rules(deck), 0
    with closing(Progress(len(names), "photos")) as progress:
        for done, name in enumerate(names):
            progress.reach(done)
            try:
                image = photos.load(Path(name))
            except VisionError as error:
                progress.clear()
                status = complain(f"{name}: {error}")
                continue
            found = photo_scan.scan(detector, image)
            result = _result(name, found, rules)
            progress.clear()
            print(json.dumps(result) if args.json else _for_people(result))
            try:
                if args.draw:
                    _save(args.draw, Path(name).stem, photos.jpeg(marks.marked(image, found), photos.WORKING_PX))
            except OSError as error:
                status = complain(f"{args.draw}: {error.strerror}")
    return status
