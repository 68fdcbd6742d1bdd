"""The shipped networks, as OpenCV runs them."""

import numpy as np
import pytest

from vision.reading.network import SHIPPED, Network

# The product gives the finder and the judge inputs of many sizes, one after another.
SHAPES = {
    "finder": [(3, 64, 64), (3, 96, 128), (3, 64, 64), (3, 448, 320)],
    "card": [(3, 96, 64)] * 2,
    "index": [(3, 48, 48)] * 2,
    "hands": [(9, 64, 64)] * 2,
    "judge": [(10, 40, 32), (10, 128, 80), (10, 40, 32)],
}


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("*.onnx")))
def test_an_answer_does_not_depend_on_what_the_network_is_asked_before_or_after(name):
    rng, network = np.random.default_rng(0), Network(name)
    inputs = [rng.uniform(-1, 1, shape).astype(np.float32) for shape in SHAPES[name.removeprefix("any-")]]
    answers = [network.run(planes) for planes in inputs]
    for planes, outputs in zip(inputs, answers, strict=True):
        for output, expected in zip(outputs, Network(name).run(planes), strict=True):
            assert expected.std() > 0
            np.testing.assert_allclose(output, expected, atol=1e-3)


def test_the_shipped_weights_stay_under_15_mb():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) < 15e6
