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
from ..game.events import Json
from ..storage.decks import DeckStore
from ..teaching.deck_trainer import DeckTrainer
from .decks import describe_faces
from .options import data_folder
from .progress import Progress
from .terminal import escape_controls, report_error
from .wildcards import expand_wildcards

COPY_SUFFIX = re.compile(r"\s*(\(\d+\)|-? ?copy( \d+)?)$", re.IGNORECASE)  # what file managers add to a second file
MAX_LISTED = 8  # of the faces that are not taught yet


def _face_named_by(file_name: str) -> str:
    stem = COPY_SUFFIX.sub("", Path(file_name).stem)
    return BACK if stem.strip().casefold() == BACK else parse_card(stem).name


def _faces_named_by(file_names: list[str]) -> set[str]:
    faces = set()
    for file_name in file_names:
        with suppress(RecordError):  # it is reported when that photo's turn comes
            faces.add(_face_named_by(file_name))
    return faces


def _learn_photo(trainer: DeckTrainer, file_name: str) -> Json:
    """Return the line that `--json` prints for this photo."""
    face = refusal = None
    try:
        face = _face_named_by(file_name)
        trainer.teach(face, trainer.teacher.only_card_in(photos.load(Path(file_name))))
    except (RecordError, VisionError) as error:
        refusal = str(error)
    return {"file": file_name, "card": face, "learned": not refusal, "refused": refusal}


def _summary(trainer: DeckTrainer, learned: int) -> str:
    deck, missing = trainer.deck, trainer.missing
    summary = f'Photos learned: {learned}. Faces of "{deck.name}" ({deck.edition}): {describe_faces(deck)}.'
    if missing:
        more = f" and {len(missing) - MAX_LISTED} more" if len(missing) > MAX_LISTED else ""
        summary += f" Not taught yet: {', '.join(missing[:MAX_LISTED])}{more}."
    return escape_controls(summary)


def learn(args: Namespace) -> int:
    file_names = expand_wildcards(args.photos)
    trainer = DeckTrainer(DeckStore(data_folder(args)), args.name, args.edition, _faces_named_by(file_names))
    status = 0
    reports = []
    with closing(Progress(len(file_names), "photos")) as progress:
        for done, file_name in enumerate(file_names):
            progress.advance_to(done)
            report = _learn_photo(trainer, file_name)
            reports.append(report)
            if report["refused"] is not None:
                progress.clear()
                status = report_error(f"{file_name}: {report['refused']}")
    trainer.save()

    learned = sum(report["learned"] for report in reports)
    if args.json:
        print(*map(json.dumps, reports), sep="\n")
    elif learned:
        print(_summary(trainer, learned))
    return status
