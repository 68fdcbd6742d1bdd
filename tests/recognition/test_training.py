"""Trains each kind of network for one step, and runs what it exports."""

import importlib.util
import subprocess
import sys

import numpy as np
import pytest

from vision.reading import labels, pose
from vision.reading.network import Network
from vision.tracking.perceive import hands

CAN_TRAIN = importlib.util.find_spec("uno_models.training") and importlib.util.find_spec("ultralytics")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CAN_TRAIN, reason="needs the train extra")]


@pytest.mark.parametrize(("name", "batch", "shape", "outputs"), [
    ("finder", 16, (3, 64, 96), 2 + 2 * pose.KEYPOINTS), ("index", 96, (3, 48, 48), labels.READER_OUTPUTS),
    ("hands", 96, (9, 64, 64), hands.OUTPUTS), ("any-hands", 96, (9, 64, 64), hands.OUTPUTS),
    ("any-index", 96, (3, 48, 48), 731), ("judge", 24, (10, 40, 32), 2),
])  # fmt: skip
def test_training_resumes_and_exports_what_the_product_can_run(tmp_path, name, batch, shape, outputs):
    def train(samples):
        options = ["--only", name, "--samples", samples, "--runs", tmp_path, "--out", tmp_path]
        command = [sys.executable, "-m", "uno_models.training", *map(str, options)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert f"{batch}/{batch}" in train(batch)
    assert f"{name}:" not in train(batch), "a finished run trained again"
    assert {len(answer) for answer in Network(name, tmp_path).run(np.zeros(shape, np.float32))} == {outputs}
