"""Exports and imports all games, players, decks and pictures as one file."""

from datetime import date

from flask import Blueprint, Response, jsonify

from ..language import say_as
from ..storage.backup_file import MAX_BYTES
from ..teaching.lesson_checks import check_in_the_background
from .services import services
from .uploads import body_as_file

blueprint = Blueprint("backup", __name__, url_prefix="/api/everything")


@blueprint.get("")
def export_everything() -> Response:
    """The file is a zip, but is not named so, or Safari would unpack it into a folder that cannot be imported."""
    headers = {"Content-Disposition": f'attachment; filename="everything-{date.today()}.uno"'}
    return Response(services().backup.export(), mimetype="application/octet-stream", headers=headers)


@blueprint.post("")
def import_everything() -> tuple[Response, int]:
    services().backup.start_import(body_as_file(MAX_BYTES, say_as("subject", "a file")))
    check_in_the_background(services().decks, services().worker)
    return jsonify(services().session.state), 202
