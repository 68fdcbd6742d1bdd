"""The one thread that works on still pictures: photos, scans of leftovers, and teaching.

Any thread that has decoded a picture or run a network keeps megabytes of its own for good, and the web server has
dozens of threads. So they all hand such work to this one. It also means that no two changes to a deck meet half done.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from . import memory

Result = TypeVar("Result")


class ImageWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "images")
        self.before_teaching: Callable[[], None] = lambda: None  # frees what memory it can

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        return self._thread.submit(work)

    def run(self, work: Callable[[], Result]) -> Result:
        return self.submit(work).result()

    def submit_teaching(self, work: Callable[[], Result]) -> Future[Result]:
        """Teaching loads large networks of its own, so room is made for them, and given back afterwards."""

        def with_room() -> Result:
            self.before_teaching()
            try:
                return work()
            finally:
                memory.give_back()

        return self.submit(with_room)
