"""The picture and the replay of each card that the camera saw land."""

import base64
import re

from flask import Blueprint, Response, jsonify

from .services import services

blueprint = Blueprint("pictures", __name__, url_prefix="/api")

PICTURE_NAME = re.compile("[0-9a-f]{32}")


def picture_response(jpeg: bytes | None) -> Response:
    """A missing picture is no error. Pictures are meant to come and go, and the page does without."""
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    jpeg = services().session.pictures.read(name) if PICTURE_NAME.fullmatch(name) else None
    response = picture_response(jpeg)
    if jpeg:
        response.headers["Cache-Control"] = "private, max-age=3600"
    return response


@blueprint.get("/replays/<picture>")
def replay(picture: str) -> Response:
    """Return all the frames at once, so that none can be dropped while a screen loads them. There may be none left."""
    session = services().session
    with session.lock:
        kept = session.replays.frames(picture)
    frames = [
        {"seconds": round(seconds, 3), "image": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}
        for seconds, jpeg in kept
    ]
    return jsonify(frames=frames)
