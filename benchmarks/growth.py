"""Do start-up and a tap slow down with many stored games, or late in a very long one?"""

import os
import shutil
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

from harness import Server
from scorekeeper.game.events import parse_event
from scorekeeper.storage.identity import stamped
from scorekeeper.storage.journal import Journal

from .games import USUAL_EVENTS, endless_game

REPEATS, TAPS = 7, 40
SUMMARY = '{"scores": {}, "winners": [], "rounds": 9}'


def store(path: Path, games: int, events: int) -> Path:
    journal = Journal(path)
    for seed in range(games):
        journal.adopt([([stamped(parse_event(line)) for line in islice(endless_game(seed), events)], SUMMARY)])
    journal.resume(games)
    journal.close()
    return path


def measure(stored: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(stored, Path(scratch) / "games.sqlite")
        os.sync()  # or the first tap would pay for writing the copy out
        began = time.perf_counter()
        server = Server(Path(scratch))
        assert server.state["game"]
        start_up, taps = time.perf_counter() - began, []
        for number in range(TAPS):
            began = time.perf_counter()
            server.send("play", card="wild", id=f"tap {number}")
            taps.append(time.perf_counter() - began)
        server.stop()
    return start_up, statistics.median(taps)


with tempfile.TemporaryDirectory() as folder:
    cases = {
        "one game": store(Path(folder) / "one", 1, USUAL_EVENTS),
        "1,000 games": store(Path(folder) / "many", 1000, USUAL_EVENTS),
        "a game ten times as long": store(Path(folder) / "long", 1, 10 * USUAL_EVENTS),
    }
    runs = [[measure(stored) for stored in cases.values()] for _ in range(REPEATS)]
medians = [[statistics.median(run[case][figure] for run in runs) for figure in (0, 1)] for case in range(len(cases))]
for title, (start_up, tap) in zip(cases, medians, strict=True):
    ratios = start_up / medians[0][0], tap / medians[0][1]
    print(
        f"{title}: start-up {start_up:.2f} s ({ratios[0]:.2f} times), tap {tap * 1000:.1f} ms ({ratios[1]:.2f} times)"
    )
