"""Expands wildcards such as `*.jpg`, which Windows' shells leave to the program."""

import glob
import os


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return [name]
    # Brackets are no wildcard on Windows, and folders are named with them. Path.glob takes no absolute pattern.
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207


def expand_wildcards(names: list[str]) -> list[str]:
    """A name that matches nothing is kept, so that it is reported as missing."""
    return [match for name in names for match in _matches(name)]
