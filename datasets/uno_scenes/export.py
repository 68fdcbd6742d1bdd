"""Scenes as a standard Ultralytics pose data set: a box and four corners for each card and each index."""

import json
from pathlib import Path
from random import Random

import cv2
import numpy as np

from .props import Props
from .scenes import Label, scene

VALIDATION_SHARE = 0.1


def _line(label: Label, size: int) -> str:
    corners = label.quad / size
    inside, clipped = ((corners >= 0) & (corners <= 1)).all(axis=1), corners.clip(0, 1)
    low, high = clipped.min(0), clipped.max(0)
    keypoints = np.column_stack([clipped, 2 * inside]) * np.reshape(inside, (4, 1))
    return f"{label.kind} " + " ".join(f"{value:.5g}" for value in [*(low + high) / 2, *high - low, *keypoints.ravel()])


def write(folder: Path, count: int, seed: int, size: int, pictures: Path | None) -> None:
    held_out = max(1, round(count * VALIDATION_SHARE))
    for part, scenes, stock in (("train", count - held_out, 2 * seed), ("val", held_out, 2 * seed + 1)):
        props = Props(stock, pictures)
        for kind in ("images", "labels"):
            (folder / kind / part).mkdir(parents=True, exist_ok=True)
        for number in range(scenes):
            drawn = scene(Random(f"{stock} {number}"), props, size)
            (folder / "images" / part / f"{number:06}.jpg").write_bytes(cv2.imencode(".jpg", drawn.image)[1].tobytes())
            (folder / "labels" / part / f"{number:06}.txt").write_text(
                "".join(f"{_line(one, size)}\n" for one in drawn.labels)
            )
    about = {
        "path": str(folder.resolve()),
        "train": "images/train",
        "val": "images/val",
        "kpt_shape": [4, 3],
        "names": ["card", "index"],
    }
    (folder / "data.yaml").write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in about.items()))
