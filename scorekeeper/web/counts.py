"""Counting a round's leftovers: a screen's taps, its photos, and the camera's scans, which a screen keeps going."""

import io

from flask import Blueprint, Response, jsonify, request

from vision.frames import photos
from vision.frames.sources import Frame

from ..camera import leftovers
from ..counting.scans import is_cleared_away
from ..errors import Stale
from ..game.rules import Rules
from ..language import say
from ..views.words import describe_round_result
from .pictures import picture_response
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, large_body, tap_in_body

blueprint = Blueprint("counts", __name__, url_prefix="/api/counts/<int(min=1, max=999999999):number>")

MAX_TAP_BYTES = 16 << 10


def _game_on_screen() -> int | None:
    return request.args.get("game", type=int)


def _current_rules() -> Rules:
    game = services().session.history.game
    return game.rules if game else Rules()


@blueprint.get("")
def result(number: int) -> Response:
    game = services().session.history.game
    return jsonify(result=game and describe_round_result(game, number))


@blueprint.post("")
def tap(number: int) -> Response:
    tapped = tap_in_body(MAX_TAP_BYTES)
    has_picture = services().camera_thread.usable_frame() is not None
    return jsonify(services().counter.tap(_game_on_screen(), number, tapped, camera_has_picture=has_picture))


def _scan_the_table(number: int, frame: Frame) -> None:
    counter = services().counter
    pile = services().camera_thread.pile_region
    scan, _ = services().photo_reader.read(lambda: frame.image)
    count = counter.add_scan(_game_on_screen(), number, leftovers.spots_in(scan, pile))
    # Once the cards have been swept up, the last picture of them is worth more than one of an empty table.
    if count.watching and not is_cleared_away(count):
        rules = _current_rules()
        marked = services().worker.run(lambda: leftovers.marked_frame(frame.image, count, pile, rules))
        counter.set_picture(_game_on_screen(), number, marked)


@blueprint.post("/look")
def keep_scanning(number: int) -> Response:
    """A screen calls this while it shows the count. Scans run only then, and no more often for several screens."""
    frame = services().camera_thread.usable_frame()
    wants_a_scan = services().counter.note_on_screen(_game_on_screen(), number)
    if wants_a_scan and frame and services().claim_scan():
        try:
            _scan_the_table(number, frame)
        except Stale:  # the count was confirmed meanwhile
            return jsonify(scanned=False)
    return jsonify(scanned=frame is not None)


@blueprint.post("/photo")
def add_photo(number: int) -> Response:
    counter = services().counter
    with counter.pending_photo(_game_on_screen(), number, request.args.get("holder", type=int)) as add_cards:
        with large_body(MAX_PHOTO_BYTES, A_PHOTO) as data:
            scan, image = services().photo_reader.read(lambda: photos.load(io.BytesIO(data)))
            rules = _current_rules()
            marked = services().worker.run(lambda: leftovers.marked_photo(image, scan, rules))
        readings = leftovers.readings_in(scan)
        add_cards(readings)
        counter.set_picture(_game_on_screen(), number, marked)
    return jsonify(services().session.state | {"told": None if readings else say("No cards were found in that photo.")})


@blueprint.get("/picture")
def picture(number: int) -> Response:
    return picture_response(services().counter.picture(number))
