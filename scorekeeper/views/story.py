"""A won game's story, in words. The names stand apart from them, so that no verb need agree with its players."""

from collections.abc import Callable

from ..game.events import Json
from ..game.history import History
from ..game.options import Scoring
from ..language import say, say_count
from ..league import story
from ..league.story import Feat

MOST_EQUAL_ROUNDS = 3


def _won(feat: Feat) -> str:
    return say_count("{count} point in round {round}", "{count} points in round {round}", feat.amount, round=feat.round)


def _left(feat: Feat) -> str:
    return say_count(
        "{count} point left in hand in round {round}",
        "{count} points left in hand in round {round}",
        feat.amount,
        round=feat.round,
    )


def _points_behind(feat: Feat) -> str:
    return say_count(
        "From {count} point behind after round {round}",
        "From {count} points behind after round {round}",
        feat.amount,
        round=feat.round,
    )


def _wins_behind(feat: Feat) -> str:
    return say_count(
        "From {count} win behind after round {round}",
        "From {count} wins behind after round {round}",
        feat.amount,
        round=feat.round,
    )


def _draw_fours(feat: Feat) -> str:
    if feat.at_least:
        return say_count("At least {count} Draw Four", "At least {count} Draw Fours", feat.amount)
    return say_count("{count} Draw Four", "{count} Draw Fours", feat.amount)


def _bluffs(feat: Feat) -> str:
    return say_count("{count} bluff that nobody challenged", "{count} bluffs that nobody challenged", feat.amount)


def view(history: History) -> list[Json]:
    game = history.entries[-1].game
    if not game.winners:
        return []
    scoring, biggest = game.rules.scoring, story.biggest_rounds(game)[:MOST_EQUAL_ROUNDS]
    chapters: list[tuple[str, str, list[Feat], Callable[[Feat], str]]] = [
        ("round", say("Biggest round"), biggest, _left if scoring.own_cards else _won),
        (
            "comeback",
            say("The comeback"),
            story.comebacks(game),
            _wins_behind if scoring is Scoring.WINS else _points_behind,
        ),
        ("draw-fours", say("Most Draw Fours"), story.most_draw_fours(history), _draw_fours),
        ("bluffs", say("Bluffs got away with"), story.bluffs_got_away_with(game), _bluffs),
    ]
    return [
        {
            "kind": kind,
            "title": title,
            "feats": [{"players": game.names(one.players), "words": words(one)} for one in feats],
        }
        for kind, title, feats, words in chapters
        if feats
    ]
