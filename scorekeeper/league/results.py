"""What one game contributes to the league: who played in it, and in what order they finished.

A game counts once it is won. Players can join, leave and take over each other's seats along the way, so this module
also decides who is credited with the game.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ..game.options import Scoring
from ..game.sheet import Arrival, PastRound, Sheet, Standing
from ..game.state import Game

# Under any other scoring a total is a penalty or a number of rounds, and adds nothing to a player's league points.
SCORINGS_WITH_POINTS = (Scoring.WINNER, Scoring.PARTNERS)


class Finisher(NamedTuple):
    """One player's result in one game. A game's summary stores it as a list, so the order of the fields is fixed."""

    name: str
    won: bool
    place: int  # how many players finished ahead
    points: int


@dataclass(frozen=True, slots=True)
class Result:
    """All that the league needs to know of one stored game."""

    began: datetime | None
    names: tuple[str, ...]  # everyone who had a seat
    finishers: tuple[Finisher, ...] | None  # empty if the game does not count, and None if it must be replayed to tell


def parse_local_time(timestamp: str) -> datetime | None:
    """Return a time in this computer's time zone, which is the family's. A time with no zone is taken to be in it."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(timestamp).astimezone()
    return None


def find_finishers(game: Game) -> tuple[Finisher, ...]:
    """Return the result of each player who took part, or nothing if the game does not count."""
    sheet = game.sheet.as_finished()
    standing = sheet.standing
    if not standing.winners or _was_abandoned_at_once(sheet):
        return ()
    places = _finishing_places(standing, sorted(_participants(sheet)))
    has_points = game.rules.scoring in SCORINGS_WITH_POINTS
    return tuple(
        Finisher(
            name=game.seating.name(player),
            won=player in standing.winners,
            place=place,
            points=standing.totals[player] if has_points else 0,
        )
        for player, place in places.items()
    )


def _was_abandoned_at_once(sheet: Sheet) -> bool:
    """Return whether the game was ended before anything was scored, which left everyone who was there a winner."""
    standing = sheet.standing
    if not standing.winners >= standing.present:
        return False
    has_points = any(standing.totals.values())
    has_scored_round = sheet.find(lambda past: past.score is not None) is not None
    return not (has_points or has_scored_round)


def _participants(sheet: Sheet) -> set[int]:
    """Return the winners and whoever was dealt in. A seat that changed hands counts for whoever had it last."""
    standing = sheet.standing
    lines = [line for line, _ in sheet.lines_from_last()]
    dealt_in = {player for line in lines if isinstance(line, PastRound) for player in line.players}
    take_overs = [line for line in lines if isinstance(line, Arrival) and line.replaces is not None]
    took_over = {line.player for line in take_overs}
    replaced_for_good = {line.replaces for line in take_overs} - standing.present
    played = (dealt_in or set(standing.present)) | took_over
    return (played - replaced_for_good) | standing.winners


def _finishing_places(standing: Standing, players: list[int]) -> dict[int, int]:
    """Return how many finished ahead of each player. All the winners share first place."""
    # Whoever left is behind all who stayed, or else leaving early would pay in a game where a low total is good.
    sort_keys = {
        player: (player not in standing.winners, player not in standing.present, standing.rank(player))
        for player in players
    }
    best_key = min(sort_keys.values())
    for winner in standing.winners:
        sort_keys[winner] = best_key
    in_order = sorted(sort_keys.values())
    return {player: in_order.index(key) for player, key in sort_keys.items()}
