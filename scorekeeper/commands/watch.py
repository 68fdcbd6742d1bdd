"""`uno watch`: referees a recording as fast as it can be read, with the same pipeline as a live camera."""

import json
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from vision import VisionError
from vision.frames.video import Video
from vision.tracking.sighting import DrawSighting

from ..camera.game_record import MemoryRecord
from ..camera.pipeline import Pipeline, Report
from ..game.cards import RecordError
from ..game.deck import Deck
from ..game.events import Json, Kind
from ..game.history import Entry, History
from ..game.parsing import parse_event
from ..language import Language, error_message, language, say
from ..storage.decks import DeckStore, TaughtDeck
from ..teaching.deck_library import DeckLibrary
from .options import chosen_deck, data_folder
from .progress import Progress
from .terminal import escape_controls, report_error, ruling_line

UNNAMED_PLAYERS = ("A", "B", "C")  # without `--players` the pile alone is judged, and nobody is named
PRINTED = (Kind.START, Kind.PLAY, Kind.TAKE_BACK, Kind.TURN_UP, Kind.DRAW)


def _new_game(players: str | None, edition: Deck, taught: TaughtDeck | None) -> History:
    game = {
        "event": "game",
        "players": list(UNNAMED_PLAYERS) if players is None else players,
        "edition": edition.name,
        "turns": players is not None,
        "taught": taught.identity if taught else None,
    }
    return History.from_events([parse_event(game)])


def _player_and_hands(entry: Entry) -> Json:
    """Return who it was and what everyone holds, with None for whatever is in doubt."""
    game, event = entry.game, entry.written
    round_ = game.round
    if not (game.rules.follows_turns and round_):
        return {}
    hands = {game.seating.name(player): round_.known_count(player) for player in round_.active_players(game.seating)}
    return {"player": None if event.is_a_guess else event.player, "hands": hands}


def _as_json(report: Report, t: float) -> Json:
    kind, sighting = report.entry.written.kind, report.sighting
    card = bearing = None
    if isinstance(sighting, DrawSighting):
        bearing = sighting.bearing
    elif kind is not Kind.DRAW:  # a draw that was worked out from the next card has no bearing of its own
        card, bearing = sighting.card.name, sighting.bearing
    seen = {"t": round(t, 3), "event": kind, "card": card, "bearing": bearing}
    return seen | _player_and_hands(report.entry) | report.entry.ruling.to_json()


def _for_people(entry: Entry, t: float, words: Language) -> str:
    player = _player_and_hands(entry).get("player")
    who = f" ({escape_controls(player)})" if player and entry.written.kind is Kind.PLAY else ""
    return f"{int(t // 60):2}:{t % 60:04.1f} {ruling_line(entry, words)}{who}"


def _referee(video: Video, pipeline: Pipeline, words: Language, as_json: bool) -> None:
    with closing(Progress(video.seconds, "s")) as progress:
        for t, image in video.frames(pipeline.wants_frame):
            progress.advance_to(t)
            for report in pipeline.process(image, t):
                if report.entry.written.kind not in PRINTED:
                    continue
                progress.clear()
                if as_json:
                    print(json.dumps(words.translate_json(_as_json(report, t))))
                else:
                    print(_for_people(report.entry, t, words))


def watch(args: Namespace) -> int:
    words = language(args.lang)
    edition, taught = chosen_deck(args)
    try:
        history = _new_game(args.players, edition, taught)
    except RecordError as error:
        return report_error(f"--players: {words(error_message(error))}")
    decks = DeckLibrary(DeckStore(data_folder(args)))
    pipeline = Pipeline(MemoryRecord(history), decks, names_known=True)
    if pipeline.deck.missing and not args.json:  # or nothing would say why its cards go unchecked
        print(words(say("I don't know all the cards of this deck yet. Show them to me once.")))
    try:
        _referee(Video(Path(args.video)), pipeline, words, as_json=args.json)
    except VisionError as error:
        return report_error(f"{args.video}: {words(error_message(error))}")
    if len(history.entries) == 1 and not args.json:
        print(words(say("No discard pile was seen.")))
    return 0
