"""The league table, and the page about one player. A `key` here is a person's key in the roster."""

from collections.abc import Iterable
from datetime import date

from ..game.events import Json
from ..league.roster import Roster
from ..league.tally import Period, Tally


def person_view(roster: Roster, key: str) -> Json:
    """Return a person's name, colour and animal."""
    spelling = roster.spellings[key]
    return {"name": spelling.name, **spelling.look._asdict()}


def table_view(roster: Roster, tally: Tally, period: Period, today: date) -> Json:
    """Return the league table for a period, with the leader first."""
    rows = [_person_with_figures(roster, tally, key) | {"place": place} for place, key in tally.ranking()]
    return {"period": period, "year": today.year, "month": today.month, "games": tally.games, "players": rows}


def player_page_view(roster: Roster, tally: Tally, period: Period, name: str, never_met: Iterable[str]) -> Json:
    """Return one player's page.

    `never_met` holds the keys of the people who never shared a game with this player. Any of them may be the same
    person under another name, so the page offers to merge them.
    """
    key = roster.person_key(name)
    merged_spellings = [spelling for spelling in roster.spellings.values() if spelling.same_as]
    return _person_with_figures(roster, tally, key) | {
        "period": period,
        "rivals": [
            person_view(roster, rival) | {"ahead": ahead, "behind": behind}
            for rival, ahead, behind in tally.head_to_head(key)
        ],
        "spellings": [spelling.name for spelling in merged_spellings if roster.person_key(spelling.name) == key],
        "mayBe": [person_view(roster, other) for other in sorted(never_met)],
    }


def _person_with_figures(roster: Roster, tally: Tally, key: str) -> Json:
    figures = tally.figures_of(key)
    return person_view(roster, key) | {
        "played": figures.played,
        "wins": figures.wins,
        "points": figures.points,
        "streak": figures.streak,
        "bestStreak": figures.best_streak,
    }
