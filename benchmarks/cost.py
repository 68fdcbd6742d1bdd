"""What a command costs. Needs `wait4`, so Linux or macOS."""

import os
import subprocess
import sys
from typing import NamedTuple


class Cost(NamedTuple):
    cpu_s: float
    peak_mb: float


def cost_of(*command: object) -> Cost:
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
