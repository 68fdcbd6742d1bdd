"""CPU time with a taught deck, against the standard deck: of watching one drawn evening, and of scanning 40 photos."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from support.harness import UNO
from uno_scenes import lessons, stories
from uno_scenes.decks import DrawnDeck
from uno_scenes.film import filming
from uno_scenes.stage import Setting
from vision.reading.labels import CARDS

from .cost import cost_of

PHOTOS = 40
SETTING = Setting(seed=3, size=(1280, 720), card_px=150)


def _film(clip: Path, deck: DrawnDeck | None) -> Path:
    with filming(clip, replace(SETTING, deck=deck)) as film:
        stories.evening(film)
    return clip


def _compare(title: str, repeats: int, standard: list[object], taught: list[object]) -> None:
    runs = [[cost_of(*UNO, *command).cpu_s for command in (standard, taught)] for _ in range(repeats)]
    standard_s, taught_s = map(min, zip(*runs, strict=True))
    print(f"{title}: {taught_s:.2f} s against {standard_s:.2f} s ({taught_s / standard_s:.2f} times)", flush=True)


def _time_watching(folder: Path, seeds: list[int], repeats: int) -> None:
    standard = _film(folder / "standard.mp4", None)
    for seed in seeds:
        deck, data = lessons.held_out_deck(seed), ["--data-dir", folder / f"data-{seed}"]
        cost_of(*UNO, "learn", "whole", *lessons.write_lessons(folder, deck, CARDS), *data)
        taught = ["watch", _film(folder / "taught.mp4", deck), "--deck", "whole", *data]
        _compare(f"deck {seed} ({deck.look}, {deck.middle}, {deck.index})", repeats, ["watch", standard], taught)

    data = ["--data-dir", folder / "extra"]
    cost_of(*UNO, "learn", "extra", *lessons.write_lessons(folder, lessons.held_out_deck(0), ["wild-downpour1"]), *data)
    _compare("one taught wild", repeats, ["watch", standard], ["watch", standard, "--deck", "extra", *data])


def _time_scanning(folder: Path, lesson_photos: list[Path], photos: list[Path], repeats: int) -> None:
    data = ["--data-dir", folder / "scanning"]
    learning = cost_of(*UNO, "learn", "photographed", *lesson_photos, *data)
    print(f"learning {len(lesson_photos)} faces: {learning.cpu_s:.1f} s, {learning.peak_mb:.0f} MB")
    scan: list[object] = ["scan", *photos[:PHOTOS]]
    _compare(f"{len(photos[:PHOTOS])} photos", repeats, scan, [*scan, "--deck", "photographed", *data])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, nargs="*", default=range(len(lessons.DECK_KINDS)), help="of the drawn decks")
parser.add_argument("--lessons", type=Path, nargs="+", help="photos of standard cards, each named for its face")
parser.add_argument("--photos", type=Path, nargs="+", default=[], help="other photos of those cards")
parser.add_argument("--repeats", type=int, default=3)
args = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    if args.lessons:
        _time_scanning(Path(scratch), args.lessons, args.photos, args.repeats)
    if args.seeds:
        _time_watching(Path(scratch), args.seeds, args.repeats)
