"""CPU time of the real server during play, against decoding its pictures: with a camera, and with a phone as one.

Each clip is shown at its own pace, in a game that follows turns, with one screen asking for news. For the camera, the
server plays the clip itself, and the baseline is OpenCV reading it. For the phone, the clip is sent over HTTPS as the
phone's page sends it, and the baseline is OpenCV decoding those JPEGs. The first seconds are start-up, and are left out
of both sides.
"""

import argparse
import json
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil
import requests

from support.harness import Server
from vision.frames.sources import Signal

START_UP_S = 5.0
REPEATS = 3  # of each baseline, whose best is taken
PHONE_FRAME_S = 0.1  # these three are as in phone.js
PHONE_LONG_SIDE_PX = 1280
PHONE_JPEG_QUALITY = 80


class Measurement(NamedTuple):
    server_s: float
    decoding_s: float
    plays: int  # how many the server recorded, which shows that it did the work

    def __str__(self) -> str:
        ratio = self.server_s / self.decoding_s
        return f"{self.server_s:.2f} s, {ratio:.2f} times decoding ({self.decoding_s:.2f} s), {self.plays} plays"


def cpu_time_of(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return float(times.user + times.system)


def count_plays(server: Server) -> int:
    return sum(line["event"] == "play" for line in server.record)


def ask_for_news(server: Server, recording_has_ended: threading.Event) -> None:
    """Do as an open screen does, until the server stops."""
    with requests.Session() as http, suppress(requests.RequestException):
        http.trust_env = False
        seen = {"run": "", "version": ""}
        while True:
            states = http.get(f"{server.url}/api/news", params=seen | {"wait": ""}, timeout=30).json()
            for state in states:
                seen = {"run": state["run"], "version": state["version"]}
                if state["camera"]["status"] == Signal.ENDED:
                    recording_has_ended.set()


@contextmanager
def game_with_a_screen(clip: Path, camera: str) -> Iterator[tuple[Server, threading.Event]]:
    seats = json.loads(clip.with_suffix(".json").read_text())["seats"]
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch), camera=camera)
        try:
            server.send("game", players=list(ascii_uppercase[: len(seats)]), turns=True)
            recording_has_ended = threading.Event()
            threading.Thread(target=ask_for_news, args=(server, recording_has_ended), daemon=True).start()
            yield server, recording_has_ended
        finally:
            server.stop()


def video_decoding_time(clip: Path) -> float:
    capture = cv2.VideoCapture(str(clip))
    for _ in range(round(START_UP_S * capture.get(cv2.CAP_PROP_FPS))):
        capture.read()
    began = time.process_time()
    while capture.read()[0]:
        pass
    return time.process_time() - began


def measure_camera(clip: Path) -> Measurement:
    with game_with_a_screen(clip, camera=str(clip)) as (server, recording_has_ended):
        time.sleep(START_UP_S)
        began = cpu_time_of(server)
        recording_has_ended.wait()
        server_s, plays = cpu_time_of(server) - began, count_plays(server)
    return Measurement(server_s, min(video_decoding_time(clip) for _ in range(REPEATS)), plays)


def as_a_phone_films(clip: Path) -> list[bytes]:
    capture = cv2.VideoCapture(str(clip))
    jpegs: list[bytes] = []
    while capture.grab():
        if capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 >= len(jpegs) * PHONE_FRAME_S:
            image = capture.retrieve()[1]
            scale = min(1, PHONE_LONG_SIDE_PX / max(image.shape))
            image = cv2.resize(image, None, fx=scale, fy=scale)
            jpegs.append(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, PHONE_JPEG_QUALITY])[1].tobytes())
    return jpegs


def jpeg_decoding_time(jpegs: list[bytes]) -> float:
    began = time.process_time()
    for jpeg in jpegs:
        cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return time.process_time() - began


def send_as_a_phone(phone: requests.Session, url: str, jpegs: list[bytes]) -> None:
    """Send one frame at a time, and no sooner than its time."""
    for jpeg in jpegs:
        next_at = time.monotonic() + PHONE_FRAME_S
        answer = phone.post(url, data=jpeg, timeout=30)
        assert answer.json()["wanted"], answer.text
        time.sleep(max(0, next_at - time.monotonic()))


def measure_phone(clip: Path) -> Measurement:
    jpegs = as_a_phone_films(clip)
    start_up_frames = round(START_UP_S / PHONE_FRAME_S)
    with game_with_a_screen(clip, camera="phone") as (server, _), requests.Session() as phone:
        port = urlsplit(server.post("/api/camera/phone").json()["link"]).port
        url = f"https://localhost:{port}/api/camera/frame?phone=benchmark&lang=en"
        phone.trust_env = False
        phone.verify = str(server.folder / "phone.pem")
        send_as_a_phone(phone, url, jpegs[:start_up_frames])
        began = cpu_time_of(server)
        send_as_a_phone(phone, url, jpegs[start_up_frames:])
        server_s, plays = cpu_time_of(server) - began, count_plays(server)
    return Measurement(server_s, min(jpeg_decoding_time(jpegs[start_up_frames:]) for _ in range(REPEATS)), plays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+", help="each with its truth beside it, for the number of players")
    cv2.setNumThreads(1)
    for clip in parser.parse_args().clips:
        print(f"{clip.name}:\n  camera: {measure_camera(clip)}\n  phone: {measure_phone(clip)}", flush=True)
