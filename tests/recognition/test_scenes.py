from random import Random

import cv2
import numpy as np
import pytest

from uno_scenes import export, scenes
from uno_scenes.props import Props
from vision.geometry import CARD, displacement, turned
from vision.reading import pose


def test_a_seed_gives_one_scene():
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
    export.write(tmp_path, 20, 0, 160, None)
    assert [
        len(list(tmp_path.glob(f"{kind}/{part}/*"))) for kind in ("images", "labels") for part in ("train", "val")
    ] == [18, 2] * 2
    labels = np.array(
        [line.split() for file in tmp_path.glob("labels/*/*") for line in file.read_text().splitlines()], float
    )
    assert (labels.shape[1], set(labels[:, 0])) == (5 + 4 * 3, {0, 1})
    assert 0 <= labels[:, 1:5].min() <= labels[:, 1:5].max() <= 1
    assert "kpt_shape: [4, 3]" in (tmp_path / "data.yaml").read_text()


def test_extra_pictures_are_used(tmp_path):
    (tmp_path / "backgrounds").mkdir()
    cv2.imwrite(str(tmp_path / "backgrounds/cloth.jpg"), np.full((50, 50, 3), 77, np.uint8))
    props, rng = Props(0, tmp_path), Random(0)
    assert any((props.background(rng, 8, 8) == 77).all() for _ in range(20))
