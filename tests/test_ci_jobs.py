"""A check that runs in the background must still be able to fail the run."""

import shutil
import subprocess
from pathlib import Path

import psutil
import pytest

from support.harness import until

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason=".ci/run is for Debian")


def run(script):
    command = ["bash", "-c", f"set -euo pipefail; source .ci/jobs.sh\n{script}"]
    return subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)


def test_jobs_run_side_by_side_and_their_output_is_not_mixed():
    done = run("""
        mkfifo "$scratch/baton"
        one() { echo a; echo >"$scratch/baton"; echo b; }
        two() { echo c; read -r <"$scratch/baton"; echo d >&2; }
        begin one First; begin two Second; finish two; finish; finish""")
    said = [line for line in done.stdout.splitlines() if not line.endswith(" s)")]
    assert (done.returncode, said) == (0, ["== Second", "c", "d", "== First", "a", "b"])


@pytest.mark.parametrize("failure", ["false", "false | cat", "false & wait $!"])
def test_a_failure_anywhere_in_a_job_fails_the_run(failure):
    done = run(f"good() {{ true; }}; bad() {{ echo why; {failure}; true; }}; begin good Good; begin bad Bad; finish")
    assert (done.returncode, done.stderr) == (1, "FAILED: Bad\n")
    assert "== Bad\nwhy\n" in done.stdout


def test_a_run_that_fails_leaves_nothing_running():
    done = run("""
        mkfifo "$scratch/pid"
        slow() { sleep 60 & echo $! >"$scratch/pid"; wait; }
        begin slow Slow; cat "$scratch/pid"; exit 3""")
    assert done.returncode == 3
    pid = int(done.stdout)
    until(lambda: not any(one.pid == pid and one.info["status"] != "zombie" for one in psutil.process_iter(["status"])))
