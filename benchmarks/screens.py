"""How soon does a tap reach twelve screens, with the camera running and one more client that has stopped reading?"""

import socket
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import requests

from scorekeeper.commands.serve import DEMO_CLIP
from support.harness import PLAYERS, Server

SCREENS, TAPS = 12, 400
arrivals: dict[int, list[float]] = defaultdict(list)


def watch(url: str) -> None:
    """Ask for news as a page does."""
    last = None
    with suppress(requests.RequestException), requests.Session() as http:
        state = http.get(f"{url}/api/state", timeout=30).json()
        while True:
            asked = {"run": state["run"], "version": state["version"], "wait": ""}
            for state in http.get(f"{url}/api/news", params=asked, timeout=30).json():
                if state["events"] != last:
                    arrivals[last := state["events"]].append(time.perf_counter())


with tempfile.TemporaryDirectory() as scratch, socket.socket() as stalled:
    server = Server(Path(scratch), camera=DEMO_CLIP)
    server.send("game", players=PLAYERS)
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", server.port))
    stalled.sendall(b"GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
    for _ in range(SCREENS):
        threading.Thread(target=watch, args=(server.url,), daemon=True).start()
    time.sleep(1)
    taps = {}
    for _ in range(TAPS):
        began = time.perf_counter()
        taps[server.send("uno", player="Ann")["events"]] = began
        time.sleep(0.1)
    seen = sum(bool(event.get("camera")) for event in server.record)
    server.stop()

assert all(len(arrivals[number]) == SCREENS for number in taps)
delays = [1000 * (max(arrivals[number]) - began) for number, began in taps.items()]
print(
    f"{TAPS} taps to the last of {SCREENS} screens, while the camera reported {seen} events: "
    f"median {statistics.median(delays):.0f} ms, 95th percentile {statistics.quantiles(delays, n=20)[-1]:.0f} ms"
)
