"""Where the pipeline reads the game, and writes its events."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from vision.geometry import Image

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
    def count_is_on_screen(self) -> bool:
        """Whether a screen is counting the current round's leftovers."""

    def add(self, event: Event, card_picture: Image | None = None) -> Entry | None:
        """Add an event to the game, and return its entry, or None if it could not be saved."""

    def stored_seats(self) -> bytes | None:
        """Return the JSON that was last given to `save_seats` for the current game."""

    def save_seats(self, seats: Json) -> None:
        """Keep these seats with the current game, if that can be done."""


class MemoryRecord:
    """A game that only the camera adds to, and that is not stored."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.lock = nullcontext()
        self.count_is_on_screen = False

    def add(self, event: Event, card_picture: Image | None = None) -> Entry:
        return self.history.add(event)

    def stored_seats(self) -> bytes | None:
        return None

    def save_seats(self, seats: Json) -> None:
        """Nothing of this game outlasts its camera."""
