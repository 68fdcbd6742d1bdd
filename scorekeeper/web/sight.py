"""Cameras and pictures: choosing one, its preview, a phone's frames, scans of leftovers, and a private hand."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, current_app, jsonify, request

from vision import photos, spread
from vision.eyes import Eyes
from vision.geometry import Image, Quad
from vision.sources import Phone, Signal

from ..game import referee, rulings, scoring
from ..game.cards import parse_card
from ..game.events import Json, Kind, parse_event
from .guard import host_name, qr_code
from .home import home
from .play import body

blueprint = Blueprint("sight", __name__, url_prefix="/api")

MAX_PHOTO_BYTES, MAX_FRAME_BYTES = 40 << 20, 4 << 20
WAIT_S = 20
SHOWN_PX = 900


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if not home().heavy_work.acquire(timeout=WAIT_S):
        abort(503, "The computer is busy. Try again in a moment.")
    try:
        yield
    finally:
        home().heavy_work.release()


@blueprint.get("/cameras")
def cameras() -> Response:
    return jsonify(home().cameras.choices())


@blueprint.post("/camera")
def choose_camera() -> Response:
    home().cameras.choose(request.args.get("choice", ""))
    return jsonify(home().table.state)


@blueprint.get("/camera/picture")
def preview() -> Response:
    jpeg = home().watcher.preview()
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.post("/camera/phone")
def invite_phone() -> Response:
    port = home().open_for_phone(current_app._get_current_object())  # type: ignore[attr-defined]
    link = f"https://{home().address(host_name())}:{port}/camera?key={home().access.key}"
    return jsonify(link=link, qr=qr_code(link))


@blueprint.post("/camera/frame")
def frame() -> Response:
    source, data = home().watcher.source, body(MAX_FRAME_BYTES, "A frame")
    if not isinstance(source, Phone):
        return jsonify(wanted=False, advice="Another camera is chosen on the tablet.")
    source.receive(data)
    return jsonify(wanted=True, advice=home().table.state["camera"]["advice"])


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    jpeg = home().table.pictures.read(name) if re.fullmatch("[0-9a-f]{32}", name) else None
    # No content, rather than an error: old pictures are meant to go, and the page then draws the card.
    return (
        Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
        if jpeg
        else Response(status=204)
    )


@blueprint.post("/scan")
def scan() -> Response:
    """Read the photo in the body or, with none, all that the camera sees beside the discard pile."""
    watcher = home().watcher
    with one_at_a_time():
        source = watcher.source
        if data := body(MAX_PHOTO_BYTES, "A photo"):
            return jsonify(home().scan(lambda eyes: _leftovers(eyes, photos.load(io.BytesIO(data)), None)))
        if not (source and (frame := source.newest) and source.signal in (Signal.LIVE, Signal.ENDED)):
            return jsonify(cards=[], unread=0, picture=None)
        watcher.expect_leftovers()  # someone is counting, so the round is over
        return jsonify(home().scan(lambda eyes: _leftovers(eyes, frame.image, watcher.pile_region)))


def _leftovers(eyes: Eyes, image: Image, pile: Quad | None) -> Json:
    found = spread.scan(eyes, image)
    found = found if pile is None else found.without(pile)
    shown = base64.b64encode(photos.jpeg(spread.marked(image, found), SHOWN_PX)).decode()
    cards = [{"card": seen.card, "sure": seen.sure} for seen in found.cards]
    return {"cards": cards, "unread": len(found.unread), "picture": f"data:image/jpeg;base64,{shown}"}


@blueprint.get("/queries")
def queries() -> Response:
    return jsonify(scoring.too_many(map(parse_card, request.args.getlist("card"))))


@blueprint.post("/challenge")
def challenge_by_photo() -> Response:
    """Judge the accused's hand. The photo and its cards live only in this request, and only a verdict leaves it."""
    asked = parse_event(
        {"event": Kind.CHALLENGE, "hand": [], **{key: request.args.get(key) for key in ("color", "id")}}
    )
    with one_at_a_time():
        photo = io.BytesIO(body(MAX_PHOTO_BYTES, "A photo"))
        found = home().scan(lambda eyes: spread.scan(eyes, photos.load(photo)))
    table, sure = home().table, [seen.card for seen in found.cards if seen.sure]
    with table.lock:
        game = table.history.game
        if not game or not game.round or game.round.number != request.args.get("of", game.round.number, int):
            abort(409, "Play has moved on, so it is too late to challenge.")
        event = parse_event(asked.to_json() | {"hand": sure})
        unsure = len(found.cards) - len(sure) + len(found.unread)
        if referee.hand_leaves_doubt(game, event, unsure):
            return jsonify(doubt=rulings.HAND_IN_DOUBT)
        return jsonify(table.submit(event))
