"""Where the pipeline reads the game, and writes its events."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from vision.geometry import Image

from ..counting.count import Count
from ..counting.offers import CountChanges, changes_after_event
from ..game.events import Event, Json
from ..game.history import Entry, History


class GameRecord(Protocol):
    @property
    def lock(self) -> AbstractContextManager[object]:
        """Held while any of the rest is used, so that no tap comes between reading the game and adding to it."""

    @property
    def history(self) -> History:
        """The current game. It is another object once another game has been opened."""

    @property
    def counts(self) -> Mapping[int, Count]:
        """The open counts of leftovers, by the numbers of their rounds."""

    def update_counts(self, changes: CountChanges) -> None: ...

    def show_count_on(self, round_number: int, draw: Callable[[Count], bytes]) -> None:
        """Keep a way of drawing that round's count on the camera's picture, for any screen that asks."""

    def add(self, event: Event, card_picture: Image | None = None) -> Entry | None:
        """Add an event to the game, and return its entry, or None if it could not be saved."""

    def stored_seats(self) -> bytes | None:
        """Return the JSON that was last given to `save_seats` for the current game."""

    def save_seats(self, seats: Json) -> None:
        """Keep these seats with the current game, if that can be done."""


class MemoryRecord:
    """A game that only the camera adds to, and that is not stored."""

    def __init__(self, history: History) -> None:
        self.lock = nullcontext()
        self.begin(history)

    def begin(self, history: History) -> None:
        self.history = history
        self.counts: dict[int, Count] = {}

    def add(self, event: Event, card_picture: Image | None = None) -> Entry:
        before = self.history.entries[-1].game
        entry = self.history.add(event)
        self.update_counts(changes_after_event(before, self.history, self.counts, camera_has_picture=True))
        return entry

    def update_counts(self, changes: CountChanges) -> None:
        self.counts = {number: count for number, count in {**self.counts, **changes}.items() if count}

    def show_count_on(self, round_number: int, draw: Callable[[Count], bytes]) -> None:
        """No screen shows this game."""

    def stored_seats(self) -> bytes | None:
        return None

    def save_seats(self, seats: Json) -> None:
        """Nothing of this game outlasts its camera."""
