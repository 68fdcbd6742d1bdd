"""Counting a round's leftovers: a screen's taps, its photos, and the scans that it keeps going."""

import io
from functools import partial

from flask import Blueprint, Response, abort, jsonify, request

from vision.frames import photos
from vision.frames.sources import Frame

from ..camera import leftovers
from ..counting.scans import is_cleared_away
from ..errors import Stale
from ..game.rules import Rules
from ..language import say
from ..views.words import round_result
from .camera import picture_response
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, heavy_work

blueprint = Blueprint("counts", __name__, url_prefix="/api/counts/<int(min=1, max=999999999):number>")

MAX_TAP_BYTES = 1 << 14


def _game() -> int | None:
    return request.args.get("game", type=int)


def _rules() -> Rules:
    game = services().session.history.game
    return game.rules if game else Rules()


@blueprint.get("")
def result(number: int) -> Response:
    game = services().session.history.game
    return jsonify(result=game and round_result(game, number))


@blueprint.post("")
def tap(number: int) -> Response:
    request.max_content_length = MAX_TAP_BYTES
    if not isinstance(given := request.get_json(force=True), dict):
        abort(400, say("A tap is an object."))
    return jsonify(
        services().counter.tap(_game(), number, given, camera=services().camera_thread.usable_frame() is not None)
    )


def _scan(number: int, frame: Frame) -> None:
    counter, photo_reader, pile = services().counter, services().photo_reader, services().camera_thread.pile_region
    found, _ = photo_reader.read(lambda: frame.image)
    count = counter.scanned(_game(), number, leftovers.spots_in(found, pile))
    if count.watching and not is_cleared_away(
        count
    ):  # the picture of what was counted is worth more than one of an empty table
        counter.show(
            _game(), number, services().worker.run(partial(leftovers.picture_of, frame.image, count, pile, _rules()))
        )


@blueprint.post("/look")
def look(number: int) -> Response:
    """A screen shows this count. Scans run only while one does, and no oftener for several."""
    frame = services().camera_thread.usable_frame()
    if services().counter.attend(_game(), number) and frame and services().scan_is_due():
        try:
            _scan(number, frame)
        except Stale:  # it was confirmed meanwhile
            return jsonify(scanned=False)
    return jsonify(scanned=frame is not None)


@blueprint.post("/photo")
def photo(number: int) -> Response:
    counter, photo_reader = services().counter, services().photo_reader
    with counter.photo(_game(), number, request.args.get("holder", type=int)) as take:
        with heavy_work(MAX_PHOTO_BYTES, A_PHOTO) as data:
            found, image = photo_reader.read(lambda: photos.load(io.BytesIO(data)))
            picture = services().worker.run(partial(leftovers.photo_of, image, found, _rules()))
        take(readings := leftovers.readings_in(found))
        counter.show(_game(), number, picture)
    return jsonify(services().session.state | {"told": None if readings else say("No cards were found in that photo.")})


@blueprint.get("/picture")
def picture(number: int) -> Response:
    return picture_response(services().counter.picture(number))
