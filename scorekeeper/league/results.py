"""What one game gives the league."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ..game.options import Scoring
from ..game.sheet import Arrival, PastRound, Sheet
from ..game.state import Game

POINTS_ARE_WON = (Scoring.WINNER, Scoring.PARTNERS)  # under the others a total is a penalty, or a number of rounds


class Finisher(NamedTuple):
    name: str
    won: bool
    place: int  # how many finished ahead
    points: int


@dataclass(frozen=True, slots=True)
class Result:
    began: datetime | None
    names: tuple[str, ...]  # everyone who had a seat
    finishers: tuple[Finisher, ...] | None  # empty unless the game counts; None until that has been worked out


def local_time(at: str) -> datetime | None:
    """This computer's time zone is the family's. A time that names none is in it already."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(at).astimezone()
    return None


def _took_part(sheet: Sheet) -> set[int]:
    """A seat that changed hands counts for whoever had it last. Someone who was never dealt in did not play."""
    lines, standing = [line for line, _ in sheet.upwards()], sheet.standing
    take_overs = [line for line in lines if isinstance(line, Arrival) and line.replaces is not None]
    dealt_in = {player for line in lines if isinstance(line, PastRound) for player in line.players}
    played = (dealt_in or set(standing.present)) | {line.player for line in take_overs}
    return played - ({line.replaces for line in take_overs} - standing.present) | standing.winners


def finishers(game: Game) -> tuple[Finisher, ...]:
    """A game counts once it is won, unless it was given up before anything had happened."""
    sheet = game.sheet.as_finished()
    standing = sheet.standing
    if not standing.winners or (standing.winners >= standing.present and _is_blank(sheet)):
        return ()
    # Whoever left is behind all who stayed, or leaving early would pay wherever low is good.
    ranks = {
        player: (player not in standing.winners, player not in standing.present, standing.rank(player))
        for player in sorted(_took_part(sheet))
    }
    ranks |= dict.fromkeys(standing.winners, min(ranks.values()))
    order, has_points = sorted(ranks.values()), game.rules.scoring in POINTS_ARE_WON
    return tuple(
        Finisher(game.seating.name(one), one in standing.winners, order.index(rank), standing.totals[one] * has_points)
        for one, rank in ranks.items()
    )


def _is_blank(sheet: Sheet) -> bool:
    return not (any(sheet.standing.totals.values()) or sheet.find(lambda past: past.score is not None))
