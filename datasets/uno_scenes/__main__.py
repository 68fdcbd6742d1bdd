"""`python -m uno_scenes`: write a data set, a contact sheet of scenes, drawn clips, or decks to teach."""

import argparse
import itertools
import math
from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.geometry import Image
from vision.reading.labels import CARDS
from vision.reading.pose import INDEX_CLASS

from . import export, habits, lessons, stories
from .family import clips, kinds
from .film import filming
from .props import Props
from .scenes import Scene, scene
from .stage import Setting

SHEET_COLUMNS = 8
MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)
DEMO_SETTING = Setting(seed=7, size=(960, 540), card_px=140, slant=8, grain=0)
FAMILY_CLIPS: dict[str, tuple[Callable[[int], clips.FamilyClip], int]] = {
    "homes": (clips.plan_home, len(kinds.HOMES)),
    "evenings": (clips.plan_evening, len(kinds.ENDINGS)),
}


def _outline_labels(drawn: Scene) -> Image:
    for label in drawn.labels:
        color = MAGENTA if label.kind == INDEX_CLASS else GREEN
        cv2.polylines(drawn.image, [label.quad.round().astype(np.int32)], isClosed=True, color=color)
    return drawn.image


def _write_contact_sheet(path: Path, count: int, seed: int, size: int, pictures: Path | None) -> None:
    props = Props(seed, pictures)
    rng = Random(seed)
    rows = []
    for _ in range(math.ceil(count / SHEET_COLUMNS)):
        rows.append(np.hstack([_outline_labels(scene(rng, props, size)) for _ in range(SHEET_COLUMNS)]))
    _, png = cv2.imencode(".png", np.vstack(rows))
    path.write_bytes(png.tobytes())


def _seeds(args: argparse.Namespace, default_count: int) -> range:
    return range(args.seed, args.seed + (args.count or default_count))


def _write_clips(args: argparse.Namespace) -> None:
    args.out.mkdir(parents=True, exist_ok=True)
    if args.what == "clips":
        for seed in _seeds(args, default_count=4):
            with filming(args.out / f"evening-{seed}.mp4", stories.evening_setting(seed)) as film:
                stories.evening(film)
    elif args.what in FAMILY_CLIPS:
        plan, kind_count = FAMILY_CLIPS[args.what]
        for seed in _seeds(args, default_count=kind_count):
            clip = plan(seed)
            clip.write(args.out / f"{clip.name}.mp4")
    elif args.what == "taught-evenings":
        for seed in _seeds(args, default_count=len(kinds.ENDINGS)):
            deck = next(deck for deck in map(lessons.held_out_deck, itertools.count(seed)) if deck.has_telling_corners)
            clip = clips.plan_evening(seed, deck=deck)
            lessons.write_lessons(args.out / clip.name, deck, CARDS)
            clip.write(args.out / f"{clip.name}.mp4")
    else:
        for seed in _seeds(args, default_count=len(habits.HABITS)):
            habits.write_clip(
                args.out, seed, lessons.held_out_deck(seed, args.kinds) if args.what == "taught" else None
            )


def _run(args: argparse.Namespace) -> None:
    if args.what == "dataset":
        export.write(args.out, args.count or 1000, args.seed, args.size, args.pictures)
    elif args.what == "sheet":
        _write_contact_sheet(args.out, args.count or 48, args.seed, args.size, args.pictures)
    elif args.what == "demo":
        with filming(args.out, DEMO_SETTING) as film:
            stories.demo(film)
    elif args.what == "decks":
        for seed in _seeds(args, default_count=len(lessons.DECK_KINDS)):
            lessons.write_deck(args.out, seed)
    else:
        _write_clips(args)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m uno_scenes", description=__doc__)
    parser.add_argument(
        "what",
        choices=("dataset", "sheet", "clips", "habits", "taught", *FAMILY_CLIPS, "taught-evenings", "decks", "demo"),
    )
    parser.add_argument("out", type=Path, help="a .png for sheet, a .avi for demo, and otherwise a folder")
    parser.add_argument("--count", type=int, help="default: 1000 scenes, 48 on a sheet, 4 clips, or one of each kind")
    parser.add_argument("--seed", type=int, default=0)
    kind_count = len(lessons.DECK_KINDS)
    parser.add_argument(
        "--kinds", type=int, choices=range(1, kind_count + 1), default=kind_count,
        help="how many kinds of deck the taught clips go through; the first seven have small indices",
    )  # fmt: skip
    parser.add_argument("--size", type=int, default=192, help="a scene's side in pixels")
    parser.add_argument("--pictures", type=Path, help="a folder of extra backgrounds/, hands/ and faces/")
    args = parser.parse_args()
    try:
        _run(args)
    except OSError as error:
        parser.exit(2, f"{error}\n")


main()
