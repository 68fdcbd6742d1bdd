"""The league's table, and one player's page of it."""

from collections.abc import Iterable
from datetime import date

from ..game.events import Json
from ..league.roster import Roster
from ..league.tally import Period, Tally


def person(roster: Roster, key: str) -> Json:
    spelling = roster.spellings[key]
    return {"name": spelling.name, **spelling.look._asdict()}


def _row(roster: Roster, tally: Tally, key: str) -> Json:
    figures = tally.of(key)
    return person(roster, key) | {
        "played": figures.played, "wins": figures.wins, "points": figures.points, "streak": figures.streak,
        "bestStreak": figures.best_streak,
    }  # fmt: skip


def table(roster: Roster, tally: Tally, period: Period, today: date) -> Json:
    rows = [_row(roster, tally, key) | {"place": place} for place, key in tally.ranking()]
    return {"period": period, "year": today.year, "month": today.month, "games": tally.games, "players": rows}


def page(roster: Roster, tally: Tally, period: Period, name: str, strangers: Iterable[str]) -> Json:
    """`strangers` never shared a game with this player, and so may be another spelling of them."""
    key = roster.who(name)
    return _row(roster, tally, key) | {
        "period": period,
        "rivals": [
            person(roster, rival) | {"ahead": ahead, "behind": behind}
            for rival, ahead, behind in tally.head_to_head(key)
        ],
        "spellings": [one.name for one in roster.spellings.values() if one.same_as and roster.who(one.name) == key],
        "mayBe": [person(roster, other) for other in sorted(strangers)],
    }
