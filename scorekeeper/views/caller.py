"""What the caller says of the score, as at darts."""

from collections.abc import Iterator

from ..game.events import Json, Kind
from ..game.history import History
from ..game.options import Scoring
from ..game.sheet import PastRound, Score
from ..game.state import Game
from ..language import Text, joined, listed, say, say_count


def _points(count: int) -> Text:
    return say_count("{count} point", "{count} points", count)


def _named(game: Game, players: frozenset[int]) -> dict[str, Text]:
    return {"players": listed(game.names(players))}


def _round(game: Game, past: PastRound, score: Score) -> Iterator[Text]:
    side = past.side(score.winner)
    if past.rules.scoring is Scoring.WINS or past.rules.scoring.own_cards:
        yield say_count("{players} wins the round.", "{players} win the round.", len(side), **_named(game, side))
    else:
        facts = _named(game, side) | {"points": _points(score.gains.get(score.winner, 0))}
        yield say_count("{players} scores {points}.", "{players} score {points}.", len(side), **facts)
    for player in game.seating.order if past.rules.scoring.own_cards else ():
        if gain := score.gains.get(player):
            yield say("{player} takes {points}.", player=game.seating.name(player), points=_points(gain))


def _is_one_side(game: Game, players: frozenset[int]) -> bool:
    return bool(players) and players <= game.seating.side(min(players))


def _changes(before: Game, game: Game) -> Iterator[Text]:
    was, now = before.standing, game.standing
    if out := now.eliminated - was.eliminated:
        yield say_count("{players} is out.", "{players} are out.", len(out), **_named(game, out))
    if now.winners:
        if now.winners != was.winners:
            yield say("The game goes to {winners}!", winners=listed(game.winners))
    elif now.leaders != was.leaders and _is_one_side(game, now.leaders):
        yield say_count(
            "{players} takes the lead.", "{players} take the lead.", len(now.leaders), **_named(game, now.leaders)
        )
    elif now.leaders - was.leaders:
        yield say("{players} are level.", **_named(game, now.leaders))


def needed(game: Game) -> Text | None:
    """Say how near the end is. Where points are bad, that is up to whoever has most."""
    now = game.standing
    nearest = frozenset(player for player in now.contenders if now.totals[player] == now.highest)
    if now.winners or not 0 < now.highest < now.target:
        return None
    count, more = len(nearest), now.target - now.highest
    if now.scoring.own_cards:
        facts = _named(game, nearest) | {"points": _points(more)}
        return say_count(
            "{players} is {points} from the limit.", "{players} are {points} from the limit.", count, **facts
        )
    amount = say_count("{count} round", "{count} rounds", more) if now.scoring is Scoring.WINS else _points(more)
    facts = _named(game, nearest) | {"amount": amount}
    return say_count("{players} still needs {amount}.", "{players} still need {amount}.", count, **facts)


def call(history: History) -> Json | None:
    """Return what the latest event did to the score, and whose round it was if it scored one."""
    entry = history.entries[-1]
    before, game = history[max(1, entry.number - 1)].game, entry.game
    if game.sheet is before.sheet:
        return None
    past = game.sheet.round(entry.written.round or 0) if entry.written.kind is Kind.OUT else None
    if not (past and past.score and past.score.event == entry.number):
        changed = entry.written.kind is not Kind.JOIN and joined(_changes(before, game))
        return {"words": changed, "winner": None} if changed else None
    scored, ahead = list(_round(game, past, past.score)), joined([*_changes(before, game), needed(game)])
    deals = None if game.winners or game.round else say("{player} deals.", player=game.seating.name(game.dealer))
    return {
        "words": joined([*scored, ahead, deals]),
        "winner": past.score.winner,
        "headline": scored[0],
        "ahead": ahead,
    }
