"""The product's own runner of networks, held against OpenCV's."""

import cv2
import numpy as np
import pytest

from vision.reading.network import SHIPPED, Network

# For each file. Small inputs reuse their arrays, and large ones go in bands.
SHAPES = {
    "finder": [(3, 64, 64), (3, 96, 128), (3, 64, 64), (3, 448, 320)],
    "card": [(3, 96, 64)] * 2,
    "index": [(3, 48, 48)] * 2,
    "hands": [(9, 64, 64)] * 2,
    "judge": [(10, 40, 32), (10, 128, 80), (10, 40, 32)],
}


def by_opencv(path, planes):
    net = cv2.dnn.readNetFromONNX(str(path))
    net.setInput(planes[None])
    return [answer[0] for answer in net.forward(net.getUnconnectedOutLayersNames())]


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.onnx")), ids=lambda path: path.stem)
def test_every_shipped_network_answers_as_in_opencv_and_answers_stay_as_given(path):
    rng, network = np.random.default_rng(0), Network(path.stem)
    inputs = [rng.uniform(-1, 1, shape).astype(np.float32) for shape in SHAPES[path.stem.removeprefix("any-")]]
    for planes, answers in [(planes, network.run(planes)) for planes in inputs]:
        for answer, expected in zip(answers, by_opencv(path, planes), strict=True):
            np.testing.assert_allclose(answer, expected, atol=1e-3)


def test_the_shipped_weights_stay_under_15_mb():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) < 15e6
