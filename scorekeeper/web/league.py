"""The players, across games."""

from flask import Blueprint, Response, jsonify, request

from ..game.events import name_key, parse_name
from ..game.seating import MAX_EVER_SEATED
from .home import home

blueprint = Blueprint("league", __name__, url_prefix="/api")


def _name(key: str) -> str:
    return parse_name(request.args.get(key, ""))


def _table() -> list[str]:
    """Those who sit, or are about to sit, together."""
    names = map(parse_name, request.args.getlist("table")[:MAX_EVER_SEATED])
    return list({name_key(name): name for name in names}.values())


@blueprint.get("/looks")
def looks() -> Response:
    """How these would look if they began a game now."""
    names = _table()
    found = home().table.league.roster.at_table(names)
    return jsonify(players=[{"name": name, **look._asdict()} for name, look in zip(names, found, strict=True)])


@blueprint.post("/looks")
def dress() -> Response:
    name, others = _name("name"), _table()
    wish = {part: request.args[part] for part in ("color", "animal") if part in request.args}
    return jsonify(home().table.change_roster(lambda roster: roster.dressed(name, wish, others)))
