"""The players, across games: their looks, their figures, and which spellings are one person."""

from datetime import date

from flask import Blueprint, Response, jsonify, request

from ..game.events import name_key
from ..game.parsing import parse_name
from ..game.seating import MAX_EVER_SEATED
from ..league.tally import Period, Tally
from ..views import league as view
from .services import services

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
    found = services().session.league.roster.at_table(names)
    return jsonify(players=[{"name": name, **look._asdict()} for name, look in zip(names, found, strict=True)])


@blueprint.post("/looks")
def dress() -> Response:
    name, others = _name("name"), _table()
    wish = {part: request.args[part] for part in ("color", "animal") if part in request.args}
    return jsonify(
        services().session.change_league(lambda league: league.keep(league.roster.dressed(name, wish, others)))
    )


def _asked_for(tallies: dict[Period, Tally]) -> Period:
    """By default, the shortest period that has a game."""
    named = (period for period in Period if period == request.args.get("period"))
    return next(named, None) or next((period for period in Period if tallies[period].games), Period.MONTH)


@blueprint.get("/league")
def standings() -> Response:
    session, today = services().session, date.today()
    session.summarise_old_games()
    with session.lock:
        period = _asked_for(tallies := session.league.tallies(today))
        return jsonify(view.table(session.league.roster, tallies[period], period, today))


@blueprint.get("/league/player")
def player() -> Response:
    session, name = services().session, _name("name")
    session.summarise_old_games()
    with session.lock:
        period = _asked_for(tallies := session.league.tallies(date.today()))
        strangers = session.league.strangers_to(name)
        return jsonify(view.page(session.league.roster, tallies[period], period, name, strangers))


@blueprint.post("/league/merge")
def merge() -> Response:
    name, into = _name("name"), _name("into")
    return jsonify(services().session.change_league(lambda league: league.merge(name, into)))


@blueprint.post("/league/separate")
def separate() -> Response:
    name = _name("name")
    return jsonify(services().session.change_league(lambda league: league.keep(league.roster.parted(name))))
