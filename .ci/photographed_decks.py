"""Lay out real photos of single cards as decks: the first of each face as its lesson, and the rest to be read.

Usage: photographed_decks.py PHOTOS OUT. It is for measuring the readers of taught decks, and copies nothing.
"""

import csv
import sys
from pathlib import Path

SOURCES = ("edwin", "natnael", "radialarray", "vignesh")  # the fifth mixes two printings, with different greens
MOST_PHOTOS = 80  # of a source

photos, out = (Path(name).resolve() for name in sys.argv[1:])
rows = list(csv.DictReader((photos / "labels.csv").read_text().splitlines()))
for source in SOURCES:
    (lessons := out / source / "teach").mkdir(parents=True)
    (out / source / "deck.json").write_text('{"edition": "classic"}')
    others = []
    for row in (row for row in rows if row["source"] == source):
        if (lesson := lessons / f"{row['cards']}.jpg").exists():
            others.append(row | {"file": photos / row["file"]})
        else:
            lesson.symlink_to(photos / row["file"])
    with (out / source / "labels.csv").open("w", newline="") as file:
        labels = csv.DictWriter(file, list(rows[0]))
        labels.writeheader()
        labels.writerows(others[:MOST_PHOTOS])
