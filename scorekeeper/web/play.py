"""The game in hand: its state, its events, its record and its stream."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, jsonify, request

from ..game import record, rulebook, turns
from ..game.cards import RecordError, parse_card
from ..game.rules import Rules
from ..language import say, say_as
from ..session.stale_actions import ScreenVersion
from ..teaching.deck_library import summary
from ..views import choices, league, past
from .guard import is_this_computer
from .languages import spoken
from .services import services
from .uploads import body

blueprint = Blueprint("play", __name__, url_prefix="/api")

HEARTBEAT_S = 1.5
RECORD_TYPE = "application/x-ndjson; charset=utf-8"


@blueprint.get("/state")
def state() -> Response:
    return jsonify(services().session.state)


@blueprint.post("/events")
def events() -> Response:
    try:
        text = body(record.MAX_LINE_CHARS, say_as("subject", "an event")).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RecordError(say("not UTF-8 text")) from None
    game, after = (request.args.get(key, type=int) for key in ("game", "after"))
    aim = None if after is None else ScreenVersion(game, max(0, after))
    return jsonify(services().session.submit(record.read_event(text), aim))


@blueprint.get("/record")
def current_record() -> Response:
    session = services().session
    with session.lock:
        written = session.history.written
    return Response(record.write(written), content_type=RECORD_TYPE)


@blueprint.get("/stream")
def stream() -> Response:
    session, access, streams = services().session, services().access, services().streams
    key, language = None if is_this_computer() else access.key, spoken()
    if not (ticket := streams.open()):
        abort(503, say("Too many streams are open. Close one."))

    def messages() -> Iterator[str]:
        version = None
        while True:
            states = session.states_after(version, HEARTBEAT_S)
            if key not in (None, access.key) or not streams.holds(ticket):  # a new key shuts out whoever still listens
                return
            version = states[-1].version if states else version
            yield "".join(f"data: {news.written_in(language)}\n\n" for news in states) or ": still here\n\n"

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(lambda: streams.close(ticket))
    return response


@blueprint.get("/news")
def news() -> Response:
    """The states after a version, waited for if asked. Pages use this, so one that sleeps holds nothing open."""
    session, key, waiting = services().session, services().access.key, services().waiting_screens
    version = request.args.get("version", type=int) if request.args.get("run") == session.state["run"] else None
    waits = "wait" in request.args and waiting.acquire(blocking=False)
    try:
        states = session.states_after(version, HEARTBEAT_S if waits else 0)
    finally:
        if waits:
            waiting.release()
    shut_out = key != services().access.key and not is_this_computer()
    written = (news.written_in(spoken()) for news in states if not shut_out)
    return Response(f"[{','.join(written)}]", mimetype="application/json")


@blueprint.get("/timeline/<int:round_number>")
def timeline(round_number: int) -> Response:
    session = services().session
    with session.lock:
        return jsonify(past.timeline(session.history, round_number, session.replays.landings))


@blueprint.get("/candidates")
def candidates() -> Response:
    """Who may play a card that is about to be tapped in."""
    game, card = services().session.history.game, parse_card(request.args.get("card", ""))
    if not (game and game.round and game.rules.turns):
        return jsonify(players=[])
    players = turns.candidates(game.round, game.rules, game.seating, card)
    return jsonify(players=[game.seating.name(player) for player in players])


@blueprint.get("/rules")
def rules() -> Response:
    game = services().session.history.game
    return jsonify(rulebook.answering(game.rules if game else Rules(), request.args.get("about", ""), spoken()))


@blueprint.get("/choices")
def offer() -> Response:
    return jsonify(choices.offer() | {"taught": [summary(deck) for deck in services().decks.all() if deck.faces]})


@blueprint.get("/recent")
def recent_games() -> Response:
    """Return recent players, and games that could be continued."""
    session = services().session
    with session.lock:
        recent = [game for game in session.journal.games(limit=10) if not game["fault"]]
        roster = session.league.roster
    begun = [game for game in recent if not game["winners"] and (game["rounds"] or game["id"] == session.game_id)]
    people = dict.fromkeys(roster.who(name) for game in recent for name in game["scores"])
    return jsonify(
        players=[league.person(roster, key) for key in people if key in roster.spellings], unfinished=begun[:2]
    )
