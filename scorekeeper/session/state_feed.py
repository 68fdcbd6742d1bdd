"""Hands each new state of the game to the screens that are waiting for one.

Every state has a version number, and a screen asks for the states after the last version that it has. The feed has a
lock of its own, so a screen that waits here never holds up the session's writer.
"""

import json
import threading
from collections import deque

from ..game.events import Json
from ..language import Language

BACKLOG = 64  # a slow screen may fall this many states behind before it misses some


class StateUpdate:
    """One state. It is serialised once for each language, however many screens ask for it."""

    def __init__(self, state: Json) -> None:
        self.version: int = state["version"]
        self._state = state
        self._json_by_language: dict[Language, str] = {}

    def as_json(self, language: Language) -> str:
        if language not in self._json_by_language:
            self._json_by_language[language] = json.dumps(language.translate_json(self._state))
        return self._json_by_language[language]


class StateFeed:
    """Any thread may use the feed, once a first state has been published."""

    def __init__(self) -> None:
        self._published = threading.Condition()
        self._backlog: deque[StateUpdate] = deque(maxlen=BACKLOG)

    def publish(self, state: Json) -> None:
        with self._published:
            self._backlog.append(StateUpdate(state))
            self._published.notify_all()

    def states_after(self, version: int | None, timeout_s: float) -> list[StateUpdate]:
        """Wait for states that are newer than that version. With no version, return the newest state at once."""
        with self._published:
            if version is None:
                return [self._backlog[-1]]
            self._published.wait_for(lambda: self._backlog[-1].version > version, timeout_s)
            return [update for update in self._backlog if update.version > version]
