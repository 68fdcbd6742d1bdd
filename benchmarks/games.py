"""Made-up games of a usual size: nine rounds of 37 cards."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from random import Random

from scorekeeper.game.decks import DEFAULT_DECK
from scorekeeper.game.events import Json
from support.harness import PLAYERS

USUAL_EVENTS = 350
FAMILY = [*PLAYERS, "Di", "Ed", "Flo", "Gran"]


def endless_game(seed: int = 0, players: Sequence[str] = PLAYERS) -> Iterator[Json]:
    rng = Random(seed)
    yield {"event": "game", "players": players, "turns": True, "target": 10**9, "at": f"2026-01-01T00:00:00.{seed:06}"}
    for number in count(1):
        yield {"event": "start", "card": "red-5"}
        for turn in range(36):
            yield {
                "event": "play",
                "card": str(rng.choice(DEFAULT_DECK.cards)),
                "camera": True,
                "picture": f"{rng.getrandbits(128):032x}",
            }
            if turn == 20:
                yield {"event": rng.choice(["take-back", "undo", "draw"])}
        yield {
            "event": "out",
            "player": rng.choice(players),
            "left": ["red-5", "wild"],
            "round": number,
            "id": f"{seed} {number}",
        }


def past_games(games: int, events: int) -> Iterator[list[Json]]:
    """A year of them, among three to five of a family. Each is won but the last, which begins now."""
    for ago in reversed(range(games)):
        rng = Random(ago)
        first, *rest = islice(endless_game(ago, rng.sample(FAMILY, rng.randint(3, 5))), events)
        began = datetime.now(UTC) - timedelta(days=365 * ago / games)
        yield [first | {"at": began.isoformat()}, *rest, *([{"event": "finish"}] if ago else [])]
