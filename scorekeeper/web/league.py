"""The players across games: their colours and animals, their statistics, and which spellings are one person."""

from datetime import date

from flask import Blueprint, Response, jsonify, request

from ..game.events import name_key
from ..game.seating import MAX_EVER_SEATED
from ..game.value_parsers import parse_name
from ..league.tally import Period, Tally
from ..views import league as view
from .services import services

blueprint = Blueprint("league", __name__, url_prefix="/api")


def _name_argument(key: str) -> str:
    return parse_name(request.args.get(key, ""))


def _names_at_the_table() -> list[str]:
    """Return those who sit together or are about to, each once."""
    names = map(parse_name, request.args.getlist("table")[:MAX_EVER_SEATED])
    return list({name_key(name): name for name in names}.values())


def _requested_period(tallies: dict[Period, Tally]) -> Period:
    """The default is the shortest period that has a game."""
    for period in Period:
        if period == request.args.get("period"):
            return period
    return next((period for period in Period if tallies[period].games), Period.MONTH)


@blueprint.get("/looks")
def looks() -> Response:
    """Return the colour and the animal that these players would have if they began a game now."""
    names = _names_at_the_table()
    their_looks = services().session.league.roster.looks_at_table(names)
    return jsonify(players=[{"name": name, **look._asdict()} for name, look in zip(names, their_looks, strict=True)])


@blueprint.post("/looks")
def change_look() -> Response:
    name = _name_argument("name")
    others = _names_at_the_table()
    wanted = {part: request.args[part] for part in ("color", "animal") if part in request.args}
    session = services().session
    return jsonify(
        session.change_league(lambda league: league.save_roster(league.roster.with_look_chosen(name, wanted, others)))
    )


@blueprint.get("/league")
def standings() -> Response:
    session = services().session
    today = date.today()
    session.summarise_old_games()
    with session.lock:
        tallies = session.league.tallies(today)
        period = _requested_period(tallies)
        return jsonify(view.table_view(session.league.roster, tallies[period], period, today))


@blueprint.get("/league/player")
def player_page() -> Response:
    session = services().session
    name = _name_argument("name")
    session.summarise_old_games()
    with session.lock:
        tallies = session.league.tallies(date.today())
        period = _requested_period(tallies)
        could_be_the_same = session.league.never_played_with(name)
        return jsonify(view.player_page_view(session.league.roster, tallies[period], period, name, could_be_the_same))


@blueprint.post("/league/merge")
def merge() -> Response:
    name, into = _name_argument("name"), _name_argument("into")
    return jsonify(services().session.change_league(lambda league: league.merge(name, into)))


@blueprint.post("/league/separate")
def separate() -> Response:
    name = _name_argument("name")
    return jsonify(
        services().session.change_league(lambda league: league.save_roster(league.roster.without_merge(name)))
    )
