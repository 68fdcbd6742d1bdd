"""Sends each new state to the screens, in one of two ways.

Our own pages use long polling, so that a tablet which falls asleep holds nothing open. Other programs can listen to a
stream of server-sent events. Either way, a client that was let in with a key gets nothing once that key is replaced.
"""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, request

from ..language import say
from .guard import is_from_this_computer
from .languages import request_language
from .services import services

blueprint = Blueprint("updates", __name__, url_prefix="/api")

HEARTBEAT_S = 1.5  # the longest that a client goes without hearing anything
HEARTBEAT = ": still here\n\n"  # a comment, in the format of server-sent events


@blueprint.get("/stream")
def stream() -> Response:
    # The generator runs after the request's context has gone, so all that it needs is taken from that first.
    feed = services().session.feed
    access = services().access
    slots = services().stream_slots
    language = request_language()
    needs_the_key = not is_from_this_computer()
    key_at_start = access.key
    slot = slots.acquire()
    if not slot:
        abort(503, say("Too many streams are open. Close one."))

    def messages() -> Iterator[str]:
        version = None
        while True:
            updates = feed.states_after(version, HEARTBEAT_S)
            is_shut_out = needs_the_key and access.key != key_at_start
            if is_shut_out or not slots.is_held(slot):
                return
            if updates:
                version = updates[-1].version
            yield "".join(f"data: {update.as_json(language)}\n\n" for update in updates) or HEARTBEAT

    response = Response(messages(), mimetype="text/event-stream")
    response.call_on_close(lambda: slots.release(slot))
    return response


@blueprint.get("/news")
def poll() -> Response:
    """Return the states after a version. With `wait`, wait a moment for one, if not too many screens are waiting."""
    session = services().session
    key_at_start = services().access.key
    waiting_screens = services().waiting_screens
    is_same_run = request.args.get("run") == session.state["run"]  # versions start again when the server does
    version = request.args.get("version", type=int) if is_same_run else None
    may_wait = "wait" in request.args and waiting_screens.acquire(blocking=False)
    try:
        updates = session.feed.states_after(version, HEARTBEAT_S if may_wait else 0)
    finally:
        if may_wait:
            waiting_screens.release()
    is_shut_out = services().access.key != key_at_start and not is_from_this_computer()
    states = [] if is_shut_out else [update.as_json(request_language()) for update in updates]
    return Response(f"[{','.join(states)}]", mimetype="application/json")
