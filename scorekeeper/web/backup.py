"""Everything as one file."""

from datetime import date

from flask import Blueprint, Response, jsonify

from ..language import say_as
from ..storage.backup_file import MAX_BYTES
from .services import services
from .uploads import on_disk

blueprint = Blueprint("backup", __name__, url_prefix="/api/everything")


@blueprint.get("")
def export() -> Response:
    """It is not called .zip, because Safari would unpack that and leave a folder that cannot be imported."""
    headers = {"Content-Disposition": f'attachment; filename="everything-{date.today()}.uno"'}
    return Response(services().backup.exported(), mimetype="application/octet-stream", headers=headers)


@blueprint.post("")
def import_() -> tuple[Response, int]:
    services().backup.begin(on_disk(MAX_BYTES, say_as("subject", "a file")))
    return jsonify(services().session.state), 202
