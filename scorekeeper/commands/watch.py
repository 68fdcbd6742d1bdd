"""`uno watch`: referees a recording as fast as it can be read."""

import json
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from vision import SightError
from vision.following.tracker import Tracker
from vision.frames.video import Video

from ..game.events import Event, Kind
from ..game.history import History
from ..game.rules import Edition
from ..live.scribe import accuses, events_for
from .progress import Progress
from .terminal import complain, ruling_line

NOBODY = ("A", "B", "C")  # the pile alone is judged, and nobody is named


def watch(args: Namespace) -> int:
    history = History()
    tracker = Tracker(partial(accuses, history))
    history.add(Event(Kind.GAME, NOBODY, Edition(args.edition)))
    try:
        video = Video(Path(args.video))
        with closing(Progress(video.seconds, "s")) as progress:
            for t, image in video.frames(tracker.gap_s):
                progress.reach(t)
                for sighting in tracker.see(image, t):
                    for event in events_for(history, sighting):
                        entry = history.add(event)
                        if event.event is Kind.END:
                            continue
                        report = {
                            "t": round(t, 3),
                            "event": event.event,
                            "card": sighting.card.name,
                            "bearing": sighting.bearing,
                        } | entry.ruling.to_json()
                        progress.clear()
                        print(
                            json.dumps(report) if args.json else f"{int(t // 60):2}:{t % 60:04.1f} {ruling_line(entry)}"
                        )
    except SightError as error:
        return complain(f"{args.video}: {error}")
    if len(history.entries) == 1 and not args.json:
        print("No discard pile was seen.")
    return 0
