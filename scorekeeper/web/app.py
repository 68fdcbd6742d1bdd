"""The application factory."""

import mimetypes

from flask import Flask, Response, jsonify, render_template
from werkzeug.exceptions import HTTPException

from vision import SightError

from ..errors import DamagedGame, ServeError, Stale, StorageError
from ..game.cards import RecordError
from ..storage.decks import DeckError
from ..views import choices
from . import archive, counts, decks, guard, play, sight, uploads
from .home import Home

STATUS = {
    **dict.fromkeys((RecordError, SightError, DeckError), 400),
    Stale: 409, DamagedGame: 422, ServeError: 503, StorageError: 507,
}  # fmt: skip


def _problem(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        return jsonify(error=error.description), error.code or 500
    return jsonify(error=str(error)), STATUS[type(error)]


def create_app(home: Home) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text, which no browser runs
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = uploads.MAX_PHOTO_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]  # scores are in seating order
    app.extensions["home"] = home
    for topic in (guard, play, sight, counts, decks, archive):
        app.register_blueprint(topic.blueprint)
    for kind in (HTTPException, *STATUS):
        app.register_error_handler(kind, _problem)
    app.add_url_rule("/", "dashboard", lambda: render_template("dashboard.html", decks=choices.drawings()))
    app.add_url_rule("/camera", "phone", lambda: render_template("phone.html"))
    return app
