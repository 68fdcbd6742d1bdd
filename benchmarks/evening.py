"""Memory over a long evening: clips looped through the real server, as fast as it can take them.

A new game begins every 40 minutes of film, one screen listens, and the table is scanned every five minutes.
"""

import argparse
import itertools
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
import requests

from scorekeeper.assembly import assemble
from scorekeeper.memory import share_one_heap
from scorekeeper.web.app import create_app
from scorekeeper.web.server import Listener
from support.harness import PLAYERS, states
from vision.frames.sources import Frame, FrameFilter, Signal, Source
from vision.frames.video import Video

COUNTING_S = 0.5  # of the clock, in which many seconds of film go by


class Loop(Source):
    signal = Signal.LIVE

    def __init__(self, clips: list[Path]) -> None:
        super().__init__("loop")
        self.minutes = threading.Semaphore(0)
        self._frames = self._all(clips)

    def _all(self, clips: list[Path]) -> Iterator[Frame]:
        offset = now = 0.0
        for clip in itertools.cycle(clips):
            for t, image in Video(clip).frames():
                if (offset + t) // 60 > now // 60:
                    self.minutes.release()
                yield Frame(now := offset + t, image)
            offset = now + 0.1

    def after(self, frame: Frame | None, timeout_s: float, wants: FrameFilter | None = None) -> Frame:
        self.newest = next(self._frames)
        return self.newest


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("clips", type=Path, nargs="+")
parser.add_argument("--minutes", type=int, default=240)
args = parser.parse_args()
share_one_heap()
with tempfile.TemporaryDirectory() as scratch:
    folder, source, memory, events = Path(scratch), Loop(args.clips), [], 0
    services = assemble(folder, "127.0.0.1")
    session, camera_thread, app = services.session, services.camera_thread, create_app(services)
    api = f"http://127.0.0.1:{Listener(app, '127.0.0.1', 0).listen()}/api"
    stream = states(requests.get(f"{api}/stream", stream=True, timeout=60))
    threading.Thread(target=lambda: sum(1 for _ in stream), daemon=True).start()
    camera_thread.watch(source)
    camera_thread.start()
    for minute in range(args.minutes):
        if minute % 40 == 0:
            events += len(session.history.entries)
            requests.post(f"{api}/events", json={"event": "game", "players": PLAYERS}, timeout=60).raise_for_status()
        if minute % 5 == 4:
            count, game = f"{api}/counts/{session.state['round']}", {"game": session.game_id}
            requests.post(count, params=game, json={"do": "open", "winner": 0}, timeout=60)
            time.sleep(COUNTING_S)
            seal = next((shown["seal"] for shown in session.state["counts"][-1:]), None)
            requests.post(count, params=game, json={"do": "discard", "seal": seal}, timeout=60)
        source.minutes.acquire()
        memory.append(psutil.Process().memory_info().rss / 2**20)
    camera_thread.stop()
shown = ", ".join(
    f"{minute} min {memory[minute - 1]:.0f}" for minute in (10, 20, 30, 60, 120, 180, 240) if minute <= len(memory)
)
print(f"{events + len(session.history.entries)} events. Megabytes at {shown}; most {max(memory):.0f}")
