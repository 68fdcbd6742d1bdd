"""Keeps the computer awake during a game, although nobody touches it."""

import platform
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from .game_session import GameSession

ABANDONED_S = 45 * 60  # a game in which nothing has happened for this long no longer holds the computer awake
CHECK_S = 2.0


def _inhibitor() -> AbstractContextManager[object]:
    from wakepy import keep  # slow to import, and not needed until a game begins

    # A laptop with Modern Standby sleeps once its screen is off, whatever it was asked.
    mode = keep.presenting if platform.system() == "Windows" else keep.running
    return mode(on_fail="pass")


def stay_awake(
    session: GameSession, stopped: threading.Event, inhibitor: Callable[[], AbstractContextManager[object]] = _inhibitor
) -> None:
    """Run until stopped. Windows ties the request to a thread, so one thread both makes and ends it."""
    progress, changed_at, held = None, time.monotonic(), False
    with ExitStack() as hold:
        while not stopped.wait(CHECK_S):
            state = session.state
            if (now := (state["game"], state.get("events"))) != progress:
                progress, changed_at = now, time.monotonic()
            playing = state["game"] is not None and not state["winners"] and time.monotonic() - changed_at < ABANDONED_S
            if playing and not held:
                hold.enter_context(inhibitor())
            elif not playing:
                hold.close()
            held = playing
