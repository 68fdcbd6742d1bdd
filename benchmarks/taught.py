"""CPU time of learning a drawn deck, and of watching one drawn evening played with it and with the standard deck."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from support.harness import UNO
from uno_scenes import lessons, stories
from uno_scenes.film import filming
from uno_scenes.stage import Setting
from vision.reading.labels import CARDS

from .cost import cost_of

REPEATS = 3

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=0, help="of the deck")
deck, setting = lessons.held_out_deck(parser.parse_args().seed), Setting(seed=3, size=(1280, 720), card_px=150)
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for name, drawn in (("standard", None), ("taught", deck)):
        with filming(folder / f"{name}.mp4", replace(setting, deck=drawn)) as film:
            stories.evening(film)
    photos, data = lessons.write_lessons(folder, deck, CARDS), ("--data-dir", folder / "data")
    learning = cost_of(*UNO, "learn", "whole", *photos, *data)
    cost_of(*UNO, "learn", "extra", *lessons.write_lessons(folder, deck, ["wild-downpour1"]), *data)
    commands = {
        "the standard deck": [folder / "standard.mp4"],
        "a taught deck": [folder / "taught.mp4", "--deck", "whole", *data],
        "the standard deck and a taught wild": [folder / "standard.mp4", "--deck", "extra", *data],
    }
    runs = [[cost_of(*UNO, "watch", *command).cpu_s for command in commands.values()] for _ in range(REPEATS)]

print(f"learning {len(photos)} faces: {learning.cpu_s:.1f} s, {learning.peak_mb:.0f} MB")
best = [min(column) for column in zip(*runs, strict=True)]
for title, cpu_s in zip(commands, best, strict=True):
    print(f"watching {title}: {cpu_s:.2f} s ({cpu_s / best[0]:.2f} times)")
