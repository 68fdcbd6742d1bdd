"""Measurements that are too slow or too noisy to be tests. Run one as `python -m benchmarks.NAME`."""

import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "datasets")]

import vision  # noqa: F401  (sets OpenCV up, before anything imports it)
