"""What counting a round's leftovers costs, and how soon its total is right. Needs the `train` extra.

The cost is the CPU time of all the scans of one round, in frames of a stock YOLO11n. The delay runs from the moment at
which the last leftover lies still until the count holds the right total: the time of the frame that gave it, plus the
CPU time that this frame took.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from unittest.mock import patch

import cv2

from scorekeeper.camera.game_record import MemoryRecord
from scorekeeper.camera.leftover_counter import LeftoverCounter
from scorekeeper.camera.pipeline import Pipeline
from scorekeeper.counting.summary import CountSummary
from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event
from scorekeeper.game.scoring import add_up_leftovers
from scorekeeper.teaching.deck_library import DeckLibrary
from vision.frames.video import Video

from .stock import stock_per_frame


@dataclass
class RoundCost:
    cpu_s: float = 0
    totals: list[tuple[float, int]] = field(default_factory=list)  # each new total, and when a screen could show it


def cost_of_counts(clip: Path, follow_turns: bool = True) -> list[RoundCost]:
    """Watch a clip, and return the cost of each round that was counted."""
    players = list(ascii_uppercase[: len(json.loads(clip.with_suffix(".json").read_text())["seats"])])
    history = History.from_events([parse_event({"event": "game", "players": players, "turns": follow_turns})])
    record = MemoryRecord(history)
    pipeline = Pipeline(record, DeckLibrary(None), names_known=True)
    rounds: dict[int, RoundCost] = defaultdict(RoundCost)
    scan = LeftoverCounter.scan

    def timed_scan(counter, *arguments):
        being_scanned = [count.round for count in record.counts.values() if count.watching]
        began = time.process_time()
        scan(counter, *arguments)
        for number in being_scanned:
            rounds[number].cpu_s += time.process_time() - began

    with patch.object(LeftoverCounter, "scan", timed_scan):
        for t, image in Video(clip).frames(pipeline.wants_frame):
            began = time.process_time()
            pipeline.process(image, t)
            for count in record.counts.values():
                summary, totals = CountSummary(count, history), rounds[count.round].totals
                points = add_up_leftovers(summary.game.rules, summary.items_in(count.parts))
                if not totals or totals[-1][1] != points:
                    totals.append((t + time.process_time() - began, points))
    return list(rounds.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+", help="evenings, each with its truth beside it")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    costs, delays, never_right = [], [], 0
    for clip in args.clips:
        outs = [
            event for event in json.loads(clip.with_suffix(".json").read_text())["events"] if event["event"] == "out"
        ]
        for out, cost in zip(outs, cost_of_counts(clip), strict=True):
            costs.append(cost.cpu_s)
            shown_at, total = cost.totals[-1]
            if out["legible"] and total == out["points"]:
                delays.append(max(shown_at - out["shown"], 0))
            elif out["legible"]:
                never_right += 1
    stock_s = stock_per_frame(args.clips[0], most=40)
    median, most = statistics.median(costs) / stock_s, max(costs) / stock_s
    print(f"{len(costs)} rounds: {median:.1f} stock frames at the median, and {most:.1f} at most")
    print(f"The right total: after {statistics.median(delays):.2f} s at the median, and {max(delays):.2f} s at most")
    print(f"Legible rounds whose total was never right: {never_right}")


if __name__ == "__main__":
    main()
