"""CPU time of decoding alone, of `uno watch`, and of a stock YOLO11n on every frame. Needs the `train` extra.

The product's start-up is counted, and the baselines' is not. Counting leftovers is left out: `count` times that.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from random import Random
from string import ascii_uppercase

import cv2

from support.harness import UNO, jpeg
from uno_scenes.film import Film
from uno_scenes.stage import Setting
from vision.reading.labels import CARDS

from .cost import cost_of
from .count import cost_of_counts
from .stock import stock_per_frame

REPEATS = 3


def decoding(clip: Path) -> tuple[float, int]:
    began, capture, frames = time.process_time(), cv2.VideoCapture(str(clip)), 0
    while capture.read()[0]:
        frames += 1
    return time.process_time() - began, frames


def write_photo(path: Path) -> None:
    film = Film(Setting(size=(4000, 3000), card_px=560), lambda image: path.write_bytes(jpeg(image)))
    cards = enumerate(Random(0).sample(CARDS, 15))
    film.others = [film.card(name, i % 5 * 110 - 220, i // 5 * 130 - 130, 47 * i) for i, name in cards]
    film.wait(1 / 15)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("clips", type=Path, nargs="+", help="each with its truth beside it, for the number of players")
parser.add_argument("--stock-frames", type=int, default=10**9, help="time the stock model on so many, and scale up")
args = parser.parse_args()
cv2.setNumThreads(1)

# The children go first: a child's peak memory starts from its parent's.
rows = []
for clip in args.clips:
    seats = json.loads(clip.with_suffix(".json").read_text())["seats"]
    watching = ((*UNO, "watch", clip), (*UNO, "watch", clip, "--players", ",".join(ascii_uppercase[: len(seats)])))
    runs = [(*decoding(clip), *(cost_of(*command) for command in watching)) for _ in range(REPEATS)]
    rows.append((clip, *map(min, zip(*runs, strict=True))))
with tempfile.TemporaryDirectory() as scratch:
    write_photo(photo := Path(scratch) / "photo.jpg")
    scan = min(cost_of(*UNO, "scan", photo) for _ in range(REPEATS))
stock = stock_per_frame(args.clips[0], args.stock_frames)

for clip, decode_s, frames, watch, turns in rows:
    stock_s = decode_s + stock * frames
    print(f"{clip.name}: decoding {decode_s:.2f} s, stock {stock_s:.0f} s")
    for title, cost, follow_turns in (("uno watch", watch, False), ("with --players", turns, True)):
        counting_s = sum(counted.cpu_s for counted in cost_of_counts(clip, follow_turns))
        cpu_s = cost.cpu_s - counting_s
        print(
            f"  {title}: {cpu_s:.2f} s and {counting_s:.2f} s of counting, {cpu_s / decode_s:.2f} times decoding, "
            f"{stock_s / cpu_s:.0f} times less than stock, {cost.peak_mb:.0f} MB"
        )
print(f"12 megapixels, 15 cards: uno scan {scan.cpu_s:.2f} s, or {scan.cpu_s / stock:.1f} stock frames")
