"""Check that the README's install lines find a wheel of everything, on computers that are not at hand.

uv resolves them, since pip's `--platform` takes `sys_platform` from this computer and misses what only a Mac needs.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WHEELS_ONLY = "--only-binary :all:"
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
COMPUTERS = [
    *((f"macOS {version} on Arm", "aarch64-apple-darwin", version) for version in (12, 13, 14, 15)),
    *((f"macOS {version} on Intel", "x86_64-apple-darwin", version) for version in (12, 13, 14, 15)),
    ("Windows on x64", "x86_64-pc-windows-msvc", None),
    ("Windows on Arm", "aarch64-pc-windows-msvc", None),
]


def resolved(target: str, macos: int | None, python: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *WHEELS_ONLY.split()]
    command += ["--python-platform", target, "--python-version", python, "--no-python-downloads", "--quiet"]
    settings = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {})
    return subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)


lines = re.findall(r".*[/\\]pip install.*", (ROOT / "README.md").read_text("utf-8"))
assert any("Scripts" in line for line in lines) and any("bin" in line for line in lines), "the README lacks a line"
for line in lines:
    assert WHEELS_ONLY in line, f"an older Mac would compile OpenCV: {line}"
    assert not ("Scripts" in line and "&&" in line), f"Windows PowerShell has no &&: {line}"

for computer, target, macos in COMPUTERS:
    versions = set()
    for python in PYTHONS:
        done = resolved(target, macos, python)
        if done.returncode:
            sys.exit(f"{computer}, Python {python}: {done.stderr}")
        versions.update(re.findall(r"^opencv-python-headless==(\S+)", done.stdout, re.MULTILINE))
    print(f"{computer}: wheels for Python {PYTHONS[0]} to {PYTHONS[-1]}, with OpenCV {' or '.join(sorted(versions))}")
