"""A progress bar on standard error, for long jobs that someone is watching."""

import sys


class Progress:
    """Does nothing unless standard error is a terminal."""

    def __init__(self, total: float, unit: str) -> None:
        self._total = max(total, 1)
        self._bar = None
        if sys.stderr.isatty():
            from tqdm import tqdm  # importing it costs a tenth of the time that a photo takes

            layout = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} {unit}"
            self._bar = tqdm(total=self._total, unit=unit, bar_format=layout, leave=False)

    def advance_to(self, done: float) -> None:
        if self._bar is not None:
            self._bar.update(min(done, self._total) - self._bar.n)

    def clear(self) -> None:
        """Take the bar down before printing. It comes back by itself."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
