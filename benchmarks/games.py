"""Made-up games of a usual size: nine rounds of 37 cards."""

from collections.abc import Iterator
from itertools import count
from random import Random

from harness import PLAYERS
from scorekeeper.game.decks import USUAL
from scorekeeper.game.events import Json

USUAL_EVENTS = 350


def endless_game(seed: int = 0) -> Iterator[Json]:
    rng = Random(seed)
    yield {"event": "game", "players": PLAYERS, "turns": True, "target": 10**9, "at": f"2026-01-01T00:00:00.{seed:06}"}
    for number in count(1):
        yield {"event": "start", "card": "red-5"}
        for turn in range(36):
            yield {
                "event": "play",
                "card": str(rng.choice(USUAL.cards)),
                "camera": True,
                "picture": f"{rng.getrandbits(128):032x}",
            }
            if turn == 20:
                yield {"event": rng.choice(["take-back", "undo", "draw"])}
        yield {
            "event": "out",
            "player": rng.choice(PLAYERS),
            "left": ["red-5", "wild"],
            "round": number,
            "id": f"{seed} {number}",
        }
