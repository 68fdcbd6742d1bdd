"""The drawn scenes that the finder is trained on, and their labels."""

from random import Random

import cv2
import numpy as np
import pytest

from uno_scenes import export, scenes
from uno_scenes.props import Props
from vision.geometry import CARD, displacement, turned
from vision.reading import pose


def test_the_same_seed_gives_the_same_scene():
    first, again, other = (scenes.scene(Random(seed), Props(0)) for seed in (1, 1, 2))
    assert np.array_equal(first.image, again.image)
    assert not np.array_equal(first.image, other.image)


@pytest.mark.parametrize("seed", range(10))
def test_keypoints_give_the_card_back_and_are_the_same_either_way_up(seed):
    quad = np.roll(CARD, seed, axis=0) + np.random.default_rng(seed).normal(100, 5, (4, 2))
    keypoints = pose.encode(quad, pose.CARD_CLASS)
    assert np.allclose(keypoints, pose.encode(turned(quad), pose.CARD_CLASS))
    assert displacement(quad, pose.decode(keypoints @ (1, 1j), pose.CARD_CLASS)) < 1e-4


def test_a_standard_data_set_is_written(tmp_path):
    export.write(tmp_path, count=20, seed=0, size=160, pictures=None)
    for kind in ("images", "labels"):
        assert len(list(tmp_path.glob(f"{kind}/train/*"))) == 18
        assert len(list(tmp_path.glob(f"{kind}/val/*"))) == 2
    lines = [line for file in tmp_path.glob("labels/*/*") for line in file.read_text().splitlines()]
    labels = np.array([line.split() for line in lines], float)
    classes, boxes, keypoints = labels[:, 0], labels[:, 1:5], labels[:, 5:]
    assert set(classes) == {0, 1}
    assert 0 <= boxes.min() <= boxes.max() <= 1
    assert keypoints.shape[1] == 4 * 3
    assert "kpt_shape: [4, 3]" in (tmp_path / "data.yaml").read_text()


def test_photographs_are_used_as_backgrounds(tmp_path):
    (tmp_path / "backgrounds").mkdir()
    cv2.imwrite(str(tmp_path / "backgrounds/cloth.jpg"), np.full((50, 50, 3), 77, np.uint8))
    props = Props(0, tmp_path)
    rng = Random(0)
    assert any((props.background(rng, 8, 8) == 77).all() for _ in range(20))
