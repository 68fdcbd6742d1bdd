"""Taught decks: the list, their pictures, and showing one its cards."""

import io

from flask import Blueprint, Response, abort, jsonify, request

from vision.frames import photos

from ..game.decks import DECKS
from ..game.events import Json
from ..language import say, say_as
from ..teaching.deck_library import may_be_standard, summary
from .camera import picture_response
from .languages import spoken
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, heavy_work

blueprint = Blueprint("decks", __name__, url_prefix="/api/decks")

MAX_TAP_BYTES = 1 << 12


def _given() -> Json:
    request.max_content_length = MAX_TAP_BYTES
    if not isinstance(given := request.get_json(force=True), dict):
        abort(400, say("A tap is an object."))
    return given


@blueprint.get("")
def deck_store() -> Response:
    editions = [
        {"value": one.name, "title": one.title, "cover": one.cover, "extras": may_be_standard(one)}
        for one in DECKS.values()
    ]
    return jsonify(decks=[summary(deck) for deck in services().decks.refresh()], editions=editions)


@blueprint.post("")
def begin() -> Response:
    given, teaching = _given(), services().teaching()
    if not isinstance(given.get("name", ""), str) or not isinstance(given.get("extras", False), bool):
        abort(400, say('"name" must be text, and "extras" true or false.'))
    identity = teaching.begin(given.get("edition"), given.get("extras", False), given.get("name"), spoken())
    return jsonify(teaching.view(identity))


@blueprint.post("/showing")
def showing() -> Response:
    """A screen is asking for cards to be laid out."""
    services().camera_thread.pause_for_teaching()
    return jsonify({})


@blueprint.get("/<identity>")
def deck(identity: str) -> Response:
    return jsonify(services().teaching().view(identity, request.args.get("ask")))


@blueprint.post("/<identity>")
def tap(identity: str) -> Response:
    told = services().teaching().tap(identity, _given())
    return jsonify(services().session.state | {"told": told})


@blueprint.post("/<identity>/photo")
def photo(identity: str) -> Response:
    services().decks.known_as(identity)
    with heavy_work(MAX_PHOTO_BYTES, A_PHOTO) as data:
        services().teaching().show(
            identity, lambda: photos.load(io.BytesIO(data)), request.args.get("ask"), by_camera=False
        )
    return jsonify(services().session.state)


@blueprint.post("/<identity>/look")
def look(identity: str) -> Response:
    if not (frame := services().camera_thread.usable_frame()):
        abort(409, say("The camera has no picture. Take a photo instead."))
    with heavy_work(1 << 10, say_as("subject", "this request")):
        services().teaching().show(identity, lambda: frame.image, request.args.get("ask"), by_camera=True)
    return jsonify(services().session.state)


@blueprint.get("/<identity>/faces/<face>")
def face(identity: str, face: str) -> Response:
    decks = services().decks
    found = next((deck for deck in decks.all() if deck.identity == identity), None)
    return picture_response(decks.deck_store.picture(found.name, face) if found else None)


@blueprint.get("/<identity>/batches/<batch>/<int:number>")
def crop(identity: str, batch: str, number: int) -> Response:
    return picture_response(services().teaching().crop(identity, batch, number))
