"""The real product as a child process, a camera stream to feed it, and drawn photos. Benchmarks use these too."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import requests

from uno_scenes import pen
from uno_scenes.film import Film
from uno_scenes.stage import Setting

pen.FONTS = ()  # only the font that Pillow carries, so that every computer draws the same cards

UNO = [sys.executable, "-m", "scorekeeper"]
HOST = "table.test"  # any name but localhost needs the key, and is no secure context to a browser
PLAYERS = ["Ann", "Ben", "Cy"]


def uno(*args, stdin=None):
    return subprocess.run([*UNO, *map(str, args)], input=stdin, capture_output=True, encoding="utf-8", timeout=120)


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def until(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return answer


class Server:
    def __init__(self, folder, *args, camera="none", port=0, command=UNO):
        self.folder = folder
        place = ["demo"] if folder is None else ["--data-dir", folder, *(["--camera", camera] if camera else [])]
        line = [*command, *place, "--host", "127.0.0.1", "--port", port, "--no-browser", "--allow-host", HOST, *args]
        self.process = subprocess.Popen(
            list(map(str, line)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self.output = ""
        while "Ctrl-C" not in self.output:
            said = self.process.stdout.readline()
            assert said, self.output
            self.output += said
        self.port = int(re.search(r"localhost:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = requests.Session()
        self.http.trust_env = False

    @property
    def key(self):
        return (self.folder / "key").read_text()

    def call(self, method, path, **more):
        return self.http.request(method, self.url + path, **{"timeout": 30, "allow_redirects": False} | more)

    def get(self, path, **more):
        return self.call("GET", path, **more)

    def post(self, path, **more):
        return self.call("POST", path, **more)

    def send(self, event, **keys):
        answer = self.post("/api/events", json={"event": event, **keys})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def count(self, round_, do, **keys):
        """Tap on a round's count as a screen would, and return how it then shows."""
        answer = self.post(f"/api/counts/{round_}?game={self.state['game']}", json={"do": do, **keys})
        assert answer.status_code == 200, answer.text
        return next((count for count in answer.json()["counts"] if count["round"] == round_), None)

    def play(self, first, *others):
        self.send("start", card=first)
        for card in others:
            self.send("play", card=card)

    @property
    def state(self):
        return self.get("/api/state").json()

    @property
    def record(self):
        return rows(self.get("/api/record").text)

    def stop(self, kill=False):
        if self.process.returncode is None:
            self.process.kill() if kill else self.process.terminate()
            self.output += self.process.communicate(timeout=15)[0]
        self.http.close()


def states(response):
    """Yield the states of an open event stream."""
    for line in response.iter_lines(chunk_size=None):
        if line.startswith(b"data: "):
            yield json.loads(line[6:])


def with_a_usual_deck(film):
    """Upright, shadowed symbols, as on shop-bought cards. Odder lettering is read, but not always surely."""
    film.design = replace(film.design, slant=0, shadow_mm=1)


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def photo_of(cards, step_mm=75, **setting):
    """Return a drawn photo of cards in a row. A small step makes them overlap."""
    frames = []
    film = Film(Setting(**{"size": (1100, 620), "card_px": 200} | setting), frames.append)
    middle = (len(cards) - 1) / 2
    film.others = [film.card(name, (i - middle) * step_mm, 2 * i, 3 * i - 4) for i, name in enumerate(cards)]
    film.wait(1 / 15)
    return frames[0]


class StreamedTable:
    """A Motion JPEG stream on loopback, like a network camera's, of a table at which the test acts."""

    def __init__(self, **setting):
        self._frames = queue.Queue(1)
        self.film = Film(Setting(**{"size": (800, 450), "card_px": 125} | setting), self._frames.put)
        with_a_usual_deck(self.film)
        self.fault = None  # "dropped", "frozen" or "black"
        self.upright = False
        self._closed, self._picture, self._new = False, b"", threading.Condition()
        stage = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                stage._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        threading.Thread(target=self._roll, daemon=True).start()
        self.film.wait(0.1)

    def show(self, frames):
        """Stream these frames in place of the film's. The last one then stays in view."""
        for frame in frames:
            self._frames.put(frame)

    def _roll(self):
        image, flicker = self._frames.get(), 0
        while not self._closed:
            time.sleep(1 / 15)
            image = image if self._frames.empty() else self._frames.get()
            flicker = (flicker + 1) % 5  # so that every second or third frame differs too
            with self._new:
                if self.fault != "frozen":
                    shown = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE) if self.upright else image
                    self._picture = jpeg(cv2.add(shown * (self.fault != "black"), (flicker // 2,) * 3))
                self._new.notify_all()

    def _serve(self, request):
        if self.fault == "dropped":
            return
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        while not self._closed and self.fault != "dropped":
            with self._new:
                self._new.wait(1)
                picture = self._picture
            try:
                request.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(picture), picture)
                )
            except OSError:
                return

    def close(self):
        self._closed = True
        self._server.shutdown()
        self._server.server_close()


def lay_out(film, faces):
    """Put cards on a cleared table in rows of seven, as a family does to teach them."""
    rows, across = (len(faces) - 1) // 7, min(len(faces), 7) - 1
    film.pile, film.others = (
        [],
        [
            film.card(face, (i % 7 - across / 2) * 68, (i // 7 - rows / 2) * 102, i * 3 % 7 - 3)
            for i, face in enumerate(faces)
        ],
    )
    film.changed()
    film.wait(3 / 15)


def lesson_of(faces, deck=None, **setting):
    frames = []
    lay_out(Film(Setting(**{"size": (1280, 720), "card_px": 170, "deck": deck} | setting), frames.append), faces)
    return jpeg(frames[-1])
