"""The application factory."""

import mimetypes

from flask import Flask, Response, jsonify, render_template
from werkzeug.exceptions import HTTPException

from vision import VisionError

from ..errors import DamagedGame, ServeError, Stale, StorageError
from ..game.cards import RecordError
from ..language import Text, say, why
from ..storage.decks import DeckError
from ..views import choices
from . import archive, backup, camera, counts, decks, guard, languages, league, play, uploads
from .services import Services

STATUS = {
    **dict.fromkeys((RecordError, VisionError, DeckError), 400),
    Stale: 409, DamagedGame: 422, ServeError: 503, StorageError: 507,
}  # fmt: skip


def _http_failure(error: HTTPException) -> Text:
    """Werkzeug's own descriptions are in English."""
    if error.code == 413:
        return say("That is too large.")
    return say("That did not work: {status} {name}.", status=error.code, name=error.name)


def _problem(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        ours = isinstance(error.description, Text)
        return jsonify(error=error.description if ours else _http_failure(error)), error.code or 500
    return jsonify(error=why(error)), STATUS[type(error)]


def _overrule_the_registry() -> None:
    """Any program may change a file's type in Windows' registry, and a browser refuses a mistyped script or style."""
    _, pythons_own = mimetypes.MimeTypes().types_map
    for suffix, kind in (pythons_own | {".js": "text/javascript"}).items():
        mimetypes.add_type(kind, suffix)


def create_app(services: Services) -> Flask:
    _overrule_the_registry()
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = uploads.MAX_PHOTO_BYTES
    languages.install(app)
    app.extensions["services"] = services
    for topic in (guard, play, camera, counts, decks, archive, league, backup):
        app.register_blueprint(topic.blueprint)
    for kind in (HTTPException, *STATUS):
        app.register_error_handler(kind, _problem)
    app.add_url_rule("/", "dashboard", lambda: render_template("dashboard.html", decks=choices.drawings()))
    app.add_url_rule("/camera", "phone", lambda: render_template("phone.html"))
    app.add_url_rule("/too-old", "too_old", lambda: render_template("too-old.html"))
    return app
