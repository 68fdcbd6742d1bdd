"""`uno watch`: referees a recording as fast as it can be read."""

import json
from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from vision import VisionError
from vision.frames.video import Video
from vision.tracking.sighting import DrawSighting, Sighting
from vision.tracking.tracker import Tracker

from .. import memory
from ..camera.event_writer import EventWriter
from ..game.cards import RecordError
from ..game.events import Event, Json, Kind
from ..game.history import Entry, History
from ..game.parsing import parse_event
from ..language import language, say, why
from .chosen import deck_and_readers
from .progress import Progress
from .terminal import complain, plain, ruling_line

NOBODY = ("A", "B", "C")  # the pile alone is judged, and nobody is named
REPORTED = (Kind.START, Kind.PLAY, Kind.TAKE_BACK, Kind.TURN_UP, Kind.DRAW)


def _players(entry: Entry) -> Json:
    """Return who it was and what everyone holds, with None for whatever is in doubt."""
    game, event = entry.game, entry.written
    if not (game.rules.turns and (round_ := game.round)):
        return {}
    hands = {game.seating.name(player): round_.known_count(player) for player in round_.active_players(game.seating)}
    return {"player": None if event.is_a_guess else event.player, "hands": hands}


def _report(entry: Entry, sighting: Sighting | DrawSighting, t: float) -> Json:
    kind = entry.written.kind
    seen = isinstance(sighting, DrawSighting) == (kind is Kind.DRAW)  # a draw may only follow from the next card
    card = sighting.card.name if seen and isinstance(sighting, Sighting) else None
    report = {"t": round(t, 3), "event": kind, "card": card, "bearing": sighting.bearing if seen else None}
    return report | _players(entry) | entry.ruling.to_json()


def watch(args: Namespace) -> int:
    memory.reuse()
    history, (deck, readers), words = History(), deck_and_readers(args), language(args.lang)
    try:
        game = {
            "event": "game",
            "players": list(NOBODY) if args.players is None else args.players,
            "edition": deck.name,
        }
        history.add(parse_event(game | {"turns": args.players is not None}))
    except RecordError as error:
        return complain(f"--players: {words(why(error))}")
    event_writer = EventWriter(history, names_known=True)
    tracker = Tracker(event_writer.would_accuse, replay_s=0, readers=readers)

    def submit(sighting: Sighting | DrawSighting, event: Event) -> Entry:
        entry = history.add(event)
        if event.kind in REPORTED:
            progress.clear()
            report = words.throughout(_report(entry, sighting, t))
            who = f" ({plain(report['player'])})" if report.get("player") and event.kind is Kind.PLAY else ""
            when = f"{int(t // 60):2}:{t % 60:04.1f}"
            print(json.dumps(report) if args.json else f"{when} {ruling_line(entry, words)}{who}")
        return entry

    try:
        video = Video(Path(args.video))
        with closing(Progress(video.seconds, "s")) as progress:
            for t, image in video.frames(tracker.gap_s):
                progress.reach(t)
                tracker.play_with(event_writer.sides(), event_writer.follows_turns)
                for sighting in tracker.see(image, t):
                    event_writer.write(sighting, partial(submit, sighting))
    except VisionError as error:
        return complain(f"{args.video}: {words(why(error))}")
    if len(history.entries) == 1 and not args.json:
        print(words(say("No discard pile was seen.")))
    return 0
