"""Taught decks: the list of them, their pictures, and teaching one its cards."""

import io

from flask import Blueprint, Response, abort, jsonify, request

from vision.frames import photos

from ..game.decks import DECKS
from ..language import say, say_as
from ..teaching.deck_library import deck_summary, has_standard_colors
from .languages import request_language
from .pictures import picture_response
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, large_body, tap_in_body

blueprint = Blueprint("decks", __name__, url_prefix="/api/decks")

MAX_TAP_BYTES = 4 << 10
MAX_UNUSED_BODY_BYTES = 1 << 10


@blueprint.get("")
def list_decks() -> Response:
    editions = [
        {"value": edition.name, "title": edition.title, "cover": edition.cover, "extras": has_standard_colors(edition)}
        for edition in DECKS.values()
    ]
    decks = [deck_summary(deck) for deck in services().decks.refresh()]
    return jsonify(decks=decks, editions=editions, deleted=services().teaching().deleted_decks())


@blueprint.post("")
def create_deck() -> Response:
    given = tap_in_body(MAX_TAP_BYTES)
    teaching = services().teaching()
    extras_only = given.get("extras", False)
    if not isinstance(given.get("name", ""), str) or not isinstance(extras_only, bool):
        abort(400, say('"name" must be text, and "extras" true or false.'))
    identity = teaching.create_deck(
        given.get("edition"), given.get("name"), request_language(), extras_only=extras_only
    )
    return jsonify(teaching.view(identity))


@blueprint.post("/showing")
def pause_the_referee() -> Response:
    """A screen calls this while it asks for cards to be laid out, so that none of them is taken for a play."""
    services().camera_thread.pause_for_teaching()
    return jsonify({})


@blueprint.get("/<identity>")
def view_deck(identity: str) -> Response:
    return jsonify(services().teaching().view(identity, request.args.get("ask")))


@blueprint.post("/<identity>")
def tap(identity: str) -> Response:
    message = services().teaching().tap(identity, tap_in_body(MAX_TAP_BYTES))
    return jsonify(services().session.state | {"told": message})


@blueprint.post("/<identity>/photo")
def batch_from_photo(identity: str) -> Response:
    services().teaching().require(identity)  # before the photo is waited for
    with large_body(MAX_PHOTO_BYTES, A_PHOTO) as data:
        teaching = services().teaching()
        teaching.read_batch(identity, lambda: photos.load(io.BytesIO(data)), request.args.get("ask"), by_camera=False)
    return jsonify(services().session.state)


@blueprint.post("/<identity>/look")
def batch_from_camera(identity: str) -> Response:
    frame = services().camera_thread.usable_frame()
    if not frame:
        abort(409, say("The camera has no picture. Take a photo instead."))
    # This request brings no picture, but it needs as much memory as one that does, so it waits its turn with those.
    with large_body(MAX_UNUSED_BODY_BYTES, say_as("subject", "this request")):
        services().teaching().read_batch(identity, lambda: frame.image, request.args.get("ask"), by_camera=True)
    return jsonify(services().session.state)


@blueprint.get("/<identity>/faces/<face>")
def face_picture(identity: str, face: str) -> Response:
    decks = services().decks
    deck = decks.find(identity)
    return picture_response(decks.deck_store.picture(deck.name, face) if deck else None)


@blueprint.get("/<identity>/batches/<batch>/<int:number>")
def batch_card_picture(identity: str, batch: str, number: int) -> Response:
    return picture_response(services().teaching().card_picture(identity, batch, number))
