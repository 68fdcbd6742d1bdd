"""Writes scenes as a standard Ultralytics pose data set, with a box and four corners for each card and each index."""

import json
from pathlib import Path
from random import Random

import cv2
import numpy as np

from .props import Props
from .scenes import Label, scene

VALIDATION_SHARE = 0.1
VISIBLE = 2  # the format's flag for a keypoint that can be seen


def _label_line(label: Label, size: int) -> str:
    """Return the class, the box's centre and size, and x, y and a flag for each corner, in shares of the picture."""
    corners = label.quad / size
    clipped = corners.clip(0, 1)
    low, high = clipped.min(0), clipped.max(0)
    keypoints = np.column_stack([clipped, np.full(4, VISIBLE)])
    is_outside = ((corners < 0) | (corners > 1)).any(axis=1)
    keypoints[is_outside] = 0
    numbers = [*(low + high) / 2, *high - low, *keypoints.ravel()]
    return f"{label.kind} " + " ".join(f"{number:.5g}" for number in numbers) + "\n"


def _write_split(folder: Path, split: str, count: int, seed: int, size: int, pictures: Path | None) -> None:
    props = Props(seed, pictures)
    images, labels = folder / "images" / split, folder / "labels" / split
    images.mkdir(parents=True, exist_ok=True)
    labels.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        drawn = scene(Random(f"{seed} {number}"), props, size)
        _, jpeg = cv2.imencode(".jpg", drawn.image)
        (images / f"{number:06}.jpg").write_bytes(jpeg.tobytes())
        (labels / f"{number:06}.txt").write_text("".join(_label_line(label, size) for label in drawn.labels))


def write(folder: Path, count: int, seed: int, size: int, pictures: Path | None) -> None:
    """Write `count` scenes in all. The two splits have different seeds, so that they share no drawn sprite."""
    held_out = max(1, round(count * VALIDATION_SHARE))
    _write_split(folder, "train", count - held_out, 2 * seed, size, pictures)
    _write_split(folder, "val", held_out, 2 * seed + 1, size, pictures)
    description = {
        "path": str(folder.resolve()),
        "train": "images/train",
        "val": "images/val",
        "kpt_shape": [4, 3],
        "names": ["card", "index"],
    }
    (folder / "data.yaml").write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in description.items()))
