"""`python -m uno_scenes`: write a data set, a contact sheet of scenes, drawn clips, or decks to teach."""

import argparse
from pathlib import Path
from random import Random

import cv2
import numpy as np

from . import export, habits, lessons, stories
from .film import filming
from .props import Props
from .scenes import scene
from .stage import Setting

SHEET_COLUMNS = 8
DEMO = Setting(seed=7, size=(960, 540), card_px=140, slant=8, grain=0)


def _sheet(path: Path, count: int, seed: int, size: int, pictures: Path | None) -> None:
    props, rng, rows = Props(seed, pictures), Random(seed), []
    for _ in range(-(-count // SHEET_COLUMNS)):
        scenes = [scene(rng, props, size) for _ in range(SHEET_COLUMNS)]
        for drawn in scenes:
            for label in drawn.labels:
                cv2.polylines(
                    drawn.image,
                    [label.quad.round().astype(np.int32)],
                    True,
                    (255, 0, 255) if label.kind else (0, 255, 0),
                )
        rows.append(np.hstack([drawn.image for drawn in scenes]))
    path.write_bytes(cv2.imencode(".png", np.vstack(rows))[1].tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m uno_scenes", description=__doc__)
    parser.add_argument("what", choices=("dataset", "sheet", "clips", "habits", "taught", "decks", "demo"))
    parser.add_argument("out", type=Path, help="a .png for sheet, a .avi for demo, and otherwise a folder")
    parser.add_argument("--count", type=int, help="default: 1000 scenes, 48 on a sheet, 4 clips, or one of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=192, help="a scene's side in pixels")
    parser.add_argument("--pictures", type=Path, help="a folder of extra backgrounds/, hands/ and faces/")
    args = parser.parse_args()
    try:
        if args.what == "dataset":
            export.write(args.out, args.count or 1000, args.seed, args.size, args.pictures)
        elif args.what == "sheet":
            _sheet(args.out, args.count or 48, args.seed, args.size, args.pictures)
        elif args.what == "demo":
            with filming(args.out, DEMO) as film:
                stories.demo(film)
        elif args.what == "decks":
            for seed in range(args.seed, args.seed + (args.count or len(lessons.KINDS))):
                lessons.write(args.out, seed)
        elif args.what in ("habits", "taught"):
            args.out.mkdir(parents=True, exist_ok=True)
            for seed in range(args.seed, args.seed + (args.count or len(habits.HABITS))):
                habits.write(args.out, seed, args.what == "taught")
        else:
            args.out.mkdir(parents=True, exist_ok=True)
            for seed in range(args.seed, args.seed + (args.count or 4)):
                with filming(args.out / f"evening-{seed}.mp4", stories.any_table(seed)) as film:
                    stories.evening(film)
    except OSError as error:
        parser.exit(2, f"{error}\n")


main()
