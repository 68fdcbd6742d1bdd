"""Past games and score sheets: list, export, import, resume and delete."""

import csv
import io

from flask import Blueprint, Response, abort, jsonify

from ..game.cards import RecordError
from ..game.events import Json, name_key
from ..language import say, say_as
from ..session.game_session import GameSession
from ..views import past
from .languages import spoken
from .play import RECORD_TYPE
from .services import services
from .uploads import heavy_work

blueprint = Blueprint("archive", __name__, url_prefix="/api/games")

MAX_RECORD_BYTES, MAX_RECORD_LINES = 8 << 20, 100_000  # about 150 games
GAME = "/<int(max=999999999):game>"


def _stored(game: int) -> GameSession:
    session = services().session
    with session.lock:
        return session if session.journal.has(game) else abort(404, say("That game has been deleted."))


def _sheet(game: int) -> Json:
    with services().session.lock:
        return past.sheet(_stored(game).past(game), services().session.league.roster)


def _download(text: str | bytes, name: str, content_type: str) -> Response:
    return Response(text, content_type=content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name or a note for a formula."""
    return f"'{name}" if name_key(name).startswith(("=", "+", "-", "@")) else name


@blueprint.get("")
def games() -> Response:
    services().session.summarise_old_games()
    with services().session.lock:
        return jsonify(games=services().session.journal.games())


@blueprint.post("")
def import_record() -> Response:
    with heavy_work(MAX_RECORD_BYTES, say_as("subject", "a record")) as data:
        if max(data.count(b"\n"), data.count(b"\r")) > MAX_RECORD_LINES:
            abort(413, say("A record may have {most:,} lines at most.", most=MAX_RECORD_LINES))
        imported = services().session.import_record(io.BytesIO(data))
    if not imported.held:
        raise RecordError(say("that file holds no game"))
    return jsonify(held=imported.held, added=imported.added, continued=len(imported.continued))


@blueprint.get(f"{GAME}/sheet")
def sheet(game: int) -> Response:
    return jsonify(_sheet(game))


@blueprint.get(f"{GAME}/record")
def export_record(game: int) -> Response:
    with services().session.lock:
        return _download(b"".join(_stored(game).journal.lines(game)), f"uno-game-{game}.jsonl", RECORD_TYPE)


@blueprint.get(f"{GAME}/csv")
def export_csv(game: int) -> Response:
    scores, text, words = _sheet(game), io.StringIO(), spoken()
    names = {player["seat"]: _as_text(player["name"]) for player in scores["players"]}
    # Every cell is quoted, or a spreadsheet that splits at semicolons would find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([words(say("Round")), words(say("Went out")), *names.values()])
    for row in scores["rows"]:
        label = row["round"] if "round" in row else _as_text(words(row["label"]))
        writer.writerow([label, names.get(row.get("winner"), ""), *(row["gains"][seat] or 0 for seat in names)])
    writer.writerow([words(say("Total")), "", *(player["score"] for player in scores["players"])])
    return _download(
        "\ufeff" + text.getvalue(), f"uno-game-{game}.csv", "text/csv; charset=utf-8"
    )  # Excel needs the mark


@blueprint.post(f"{GAME}/resume")
def resume(game: int) -> Response:
    with services().session.lock:
        _stored(game).resume(game)
        return jsonify(services().session.state)


@blueprint.delete(GAME)
def delete(game: int) -> Response:
    services().session.delete(game)
    return jsonify(services().session.state)
