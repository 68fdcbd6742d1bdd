"""Is `uno replay` linear in the number of events?"""

import json
import tempfile
from itertools import islice
from pathlib import Path

from support.harness import UNO

from .cost import cost_of
from .games import endless_game

with tempfile.TemporaryDirectory() as scratch:
    path = Path(scratch) / "record.jsonl"

    def seconds(total: int, each: int) -> float:
        games = (islice(endless_game(seed), each) for seed in range(total // each))
        path.write_text("".join(json.dumps(event) + "\n" for game in games for event in game))
        return cost_of(*UNO, "replay", path, "--json").cpu_s

    start_up = seconds(1, 1)
    for title, each in (("one long game", None), ("games of 50 events", 50)):
        small, large = (seconds(total, each or total) - start_up for total in (10_000, 100_000))
        print(f"{title}: 10,000 events {small:.2f} s, 100,000 events {large:.2f} s, ratio {large / small:.1f}")
