"""`uno learn`: teaches a deck from photos that are named for their cards."""

import json
import re
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from vision import VisionError
from vision.frames import photos
from vision.reading.taught.lesson import BACK

from ..game.cards import RecordError, parse_card
from ..storage.decks import DeckStore
from ..teaching.deck_trainer import DeckTrainer
from .options import data_folder
from .progress import Progress
from .terminal import complain, plain
from .wildcards import expanded

ANOTHER = re.compile(r"\s*(\(\d+\)|-? ?copy( \d+)?)$", re.IGNORECASE)  # as file managers name a second file
MOST_LISTED = 8


def _face_in(photo: str) -> str:
    stem = ANOTHER.sub("", Path(photo).stem)
    return BACK if stem.strip().casefold() == BACK else parse_card(stem).name


def _summary(course: DeckTrainer, learned: int) -> str:
    deck, missing = course.deck, course.missing
    known = f"{len(deck.faces)} taught" + ", and the standard cards" * deck.on_standard
    more = f" and {len(missing) - MOST_LISTED} more" if len(missing) > MOST_LISTED else ""
    left = f" Not taught yet: {', '.join(missing[:MOST_LISTED])}{more}." if missing else ""
    return plain(f'Photos learned: {learned}. Faces of "{deck.name}" ({deck.edition}): {known}.{left}')


def learn(args: Namespace) -> int:
    names, faces = expanded(args.photos), set()
    for photo in names:
        with suppress(RecordError):
            faces.add(_face_in(photo))
    course, status, reports = DeckTrainer(DeckStore(data_folder(args)), args.name, args.edition, faces), 0, []
    with closing(Progress(len(names), "photos")) as progress:
        for done, photo in enumerate(names):
            progress.reach(done)
            face = refused = None
            try:
                face = _face_in(photo)
                course.teach(face, course.teacher.only_card_in(photos.load(Path(photo))))
            except (RecordError, VisionError) as error:
                progress.clear()
                refused, status = str(error), complain(f"{photo}: {error}")
            reports.append({"file": photo, "card": face, "learned": not refused, "refused": refused})
    course.save()
    if args.json:
        print(*map(json.dumps, reports), sep="\n")
    elif learned := sum(not report["refused"] for report in reports):
        print(_summary(course, learned))
    return status
