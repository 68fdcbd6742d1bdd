"""Kill the server at random moments while it writes, and count the acknowledged events that are gone."""

import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import requests

from support.harness import PLAYERS, Server

KILLS, WRITERS = 200, 3
ids, acknowledged, lost, mid_write = count(), set(), 0, 0


def write(url: str) -> None:
    with suppress(requests.RequestException):
        for _ in range(10_000):
            event = {"event": "out", "player": "Ann", "left": 0, "id": str(next(ids))}
            if requests.post(f"{url}/api/events", json=event, timeout=10).ok:
                acknowledged.add(event["id"])


with tempfile.TemporaryDirectory() as scratch:
    folder, rng = Path(scratch), Random(0)
    server = Server(folder)
    server.send("game", players=PLAYERS)
    for _ in range(KILLS):
        writers = [threading.Thread(target=write, args=(server.url,)) for _ in range(WRITERS)]
        for writer in writers:
            writer.start()
        time.sleep(rng.uniform(0.01, 0.08))
        server.stop(kill=True)
        for writer in writers:
            writer.join()
        mid_write += (folder / "games.sqlite-journal").exists()
        server = Server(folder)
        lost = max(lost, len(acknowledged - {event.get("id") for event in server.record}))
    server.stop()
print(f"{KILLS} kills, {mid_write} of them inside a transaction: {len(acknowledged)} events acknowledged, {lost} lost")
sys.exit(bool(lost))
