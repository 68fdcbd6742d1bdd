"""Cameras and pictures: choosing one, its preview, a phone's frames, scans of leftovers, and a private hand."""

import base64
import io
import re

from flask import Blueprint, Response, abort, current_app, jsonify, request

from vision.frames import photos
from vision.frames.sources import Phone

from ..game import calls
from ..game.cards import parse_card
from ..game.events import Kind
from ..game.parsing import parse_event
from ..language import say, say_as
from .guard import ways_in
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, body, heavy_work

blueprint = Blueprint("camera", __name__, url_prefix="/api")

MAX_FRAME_BYTES = 4 << 20


def picture_response(jpeg: bytes | None) -> Response:
    """No content, rather than an error: pictures are meant to come and go, and the page does without."""
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.get("/cameras")
def cameras() -> Response:
    return jsonify(services().cameras.choices())


@blueprint.post("/camera")
def choose_camera() -> Response:
    services().cameras.choose(request.args.get("choice", ""))
    return jsonify(services().session.state)


@blueprint.get("/camera/picture")
def preview() -> Response:
    return picture_response(services().camera_thread.preview())


@blueprint.post("/camera/phone")
def invite_phone() -> Response:
    services().open_for_phone(current_app._get_current_object())  # type: ignore[attr-defined]
    return jsonify(ways_in(services().phone_link))


@blueprint.post("/camera/frame")
def frame() -> Response:
    source, data = services().camera_thread.source, body(MAX_FRAME_BYTES, say_as("subject", "a frame"))
    if not isinstance(source, Phone):
        return jsonify(wanted=False, advice=say("Another camera is chosen on the tablet."))
    if not source.receive(data, request.args.get("phone", "")):
        return jsonify(wanted=False, advice=say("Another phone is filming. Close this page, or the other one."))
    return jsonify(wanted=True, advice=services().session.state["camera"]["advice"])


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    jpeg = services().session.pictures.read(name) if re.fullmatch("[0-9a-f]{32}", name) else None
    response = picture_response(jpeg)
    if jpeg:
        response.headers["Cache-Control"] = "private, max-age=3600"
    return response


@blueprint.get("/replays/<picture>")
def replay(picture: str) -> Response:
    """All the frames at once, so that none can be dropped while a screen loads them. None, once it is not kept."""
    session = services().session
    with session.lock:
        stills = session.replays.stills(picture)
    frames = [
        {"seconds": round(seconds, 3), "image": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}
        for seconds, jpeg in stills
    ]
    return jsonify(frames=frames)


@blueprint.post("/challenge")
def challenge_by_photo() -> Response:
    """Judge the accused's hand. The photo and its cards live only in this request, and only a verdict leaves it."""
    asked = parse_event(
        {"event": Kind.CHALLENGE, "hand": [], **{key: request.args.get(key) for key in ("color", "id")}}
    )
    with heavy_work(MAX_PHOTO_BYTES, A_PHOTO) as data:
        found, _ = services().photo_reader.read(lambda: photos.load(io.BytesIO(data)))
    session = services().session
    with session.lock:
        game = session.history.game if request.args.get("game", session.game_id, int) == session.game_id else None
        if (
            not game
            or not game.round
            or game.round.last_play.event_number != request.args.get("of", game.round.last_play.event_number, int)
        ):
            abort(409, say("Play has moved on, so it is too late to challenge."))
        sure = [seen.card for seen in found.cards if seen.sure and parse_card(seen.card) in game.rules.deck]
        event = parse_event(asked.to_json() | {"hand": sure})
        unsure = len(found.cards) - len(sure) + len(found.unread)
        if doubt := calls.doubt_about_hand(game, event, unsure):
            return jsonify(doubt=doubt)
        return jsonify(session.submit(event))
