"""What is kept beside a game's events, so that lists and the league replay none."""

import json
from contextlib import suppress

from ..game.events import Json
from ..game.parsing import parse_name
from ..game.state import Game
from ..league.results import Finisher, Result, finishers, local_time


def summary_of(game: Game) -> str:
    scores = {game.seating.name(seat): game.standing.totals[seat] for seat in game.seating.order}
    return json.dumps(
        {"scores": scores, "winners": game.winners, "rounds": game.round_number - 1, "places": finishers(game)}
    )


def read(stored: bytes | str) -> Json | None:
    with suppress(ValueError):
        match summary := json.loads(stored):
            case {"scores": dict(scores), "winners": list(winners), "rounds": int()}:
                are_scores = all(parse_name(name) == name and isinstance(n, int) for name, n in scores.items())
                if are_scores and all(winner in list(scores) for winner in winners):
                    return dict(summary)
    return None


def _finishers(summary: Json) -> tuple[Finisher, ...] | None:
    """Return None if the game must be replayed to find them, as one must that was stored by 0.2.0 or earlier."""
    if not isinstance(rows := summary.get("places"), list):
        return None if summary["winners"] else ()
    found = []
    for row in rows:
        match row:
            case [str(name), bool(won), int(place), int(points)] if name in summary["scores"]:
                found.append(Finisher(name, won, place, points))
            case _:
                return None
    return tuple(found)


def result(began: bytes, stored: bytes, set_aside: bool) -> Result:
    summary, when = read(stored), local_time(began.decode(errors="replace"))
    if summary is None:
        return Result(when, (), None)
    return Result(when, tuple(summary["scores"]), () if set_aside else _finishers(summary))
