"""The game in hand: its state, its events, its record and its stream."""

from collections.abc import Iterator
from typing import IO

from flask import Blueprint, Response, abort, jsonify, request

from ..game import record, rulebook
from ..game.cards import RecordError
from ..game.rules import Rules
from ..views import past
from .guard import is_this_computer
from .home import home

blueprint = Blueprint("play", __name__, url_prefix="/api")

HEARTBEAT_S = 1.5
RECORD_TYPE = "application/x-ndjson; charset=utf-8"


def body(limit: int, what: str) -> bytes:
    """Return the request's body, or refuse it before reading if it says that it is too large."""
    request.max_content_length = limit + 1
    stream: IO[bytes] | None = request.stream if (request.content_length or 0) <= limit else None
    if stream is None or len(data := stream.read()) > limit:
        abort(413, f"{what} may be {f'{limit >> 20} MB' if limit >> 20 else f'{limit >> 10} kB'} at most.")
    return data


@blueprint.get("/state")
def state() -> Response:
    return jsonify(home().table.state)


@blueprint.post("/events")
def events() -> Response:
    try:
        text = body(record.MAX_LINE_CHARS, "An event").decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RecordError("not UTF-8 text") from None
    return jsonify(home().table.submit(record.read_event(text)))


@blueprint.get("/record")
def current_record() -> Response:
    table = home().table
    with table.lock:
        written = [entry.written for entry in table.history.entries]
    return Response(record.write(written), content_type=RECORD_TYPE)


@blueprint.get("/stream")
def stream() -> Response:
    table, access, streams = home().table, home().access, home().streams
    key = None if is_this_computer() else access.key
    if not streams.acquire(blocking=False):
        abort(503, "Too many screens are open. Close one.")

    def messages() -> Iterator[str]:
        version = None
        while True:
            states = table.states_after(version, HEARTBEAT_S)
            if key not in (None, access.key):  # replacing the key shuts out whoever is still listening
                return
            version = states[-1][0] if states else version
            yield "".join(f"data: {state}\n\n" for _, state in states) or ": still here\n\n"

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(streams.release)
    return response


@blueprint.get("/timeline/<int:round_number>")
def timeline(round_number: int) -> Response:
    table = home().table
    with table.lock:
        return jsonify(past.timeline(table.history, round_number))


@blueprint.get("/rules")
def rules() -> Response:
    table = home().table
    with table.lock:
        game = table.history.game
    return jsonify(rulebook.answering(game.rules if game else Rules(), request.args.get("about", "")))


@blueprint.get("/setup")
def setup() -> Response:
    """Return the choices for a new game, and the names of recent players."""
    table = home().table
    with table.lock:
        recent = table.journal.games(limit=10)
    return jsonify(
        rulebook.choices() | {"names": list(dict.fromkeys(name for game in recent for name in game["scores"]))}
    )
