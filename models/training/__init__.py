"""Trains and exports the weights. Needs the `train` extra and `uno_scenes`."""

import os
import tempfile

# Left alone, ultralytics probes the network, sends analytics, installs packages and writes into the home folder.
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=tempfile.gettempdir())
