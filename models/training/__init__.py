"""Trains the networks on drawn scenes, and exports them as ONNX. It needs the `train` extra and `uno_scenes`.

`loop` is the training loop that all the networks share. `finder`, `reader`, `embedder`, `judge` and `hands` each define
a network, the batches that it learns from, and its losses. `inherit` starts a network from shipped weights.

The attribute names of the torch modules become the names of the weights in the shipped ONNX files, and `inherit` looks
weights up by those names, so they must not be renamed.
"""

import os
import tempfile

# Left alone, ultralytics probes the network, sends analytics, installs packages and writes into the home folder.
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=tempfile.gettempdir())
