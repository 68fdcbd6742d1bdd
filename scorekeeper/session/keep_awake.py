"""Keeps the computer awake during a game, although nobody touches it."""

import platform
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from .game_session import GameSession

ABANDONED_S = 45 * 60  # a game in which nothing has happened for this long no longer holds the computer awake
CHECK_S = 2.0

SleepInhibitor = AbstractContextManager[object]  # the computer stays awake while this is entered


def _inhibitor() -> SleepInhibitor:
    from wakepy import keep  # slow to import, and not needed until a game begins

    # A Windows laptop with Modern Standby sleeps once its screen is off, so there the screen is kept on too.
    mode = keep.presenting if platform.system() == "Windows" else keep.running
    return mode(on_fail="pass")


def stay_awake(
    session: GameSession, stopped: threading.Event, inhibitor: Callable[[], SleepInhibitor] = _inhibitor
) -> None:
    """Run until stopped. Windows ties the request to a thread, so this one thread both makes and ends it."""
    last_progress = None
    progressed_at = time.monotonic()
    was_playing = False
    with ExitStack() as awake:
        while not stopped.wait(CHECK_S):
            state = session.state
            progress = (state["game"], state.get("events"))
            if progress != last_progress:
                last_progress = progress
                progressed_at = time.monotonic()
            is_abandoned = time.monotonic() - progressed_at >= ABANDONED_S
            is_playing = state["game"] is not None and not state["winners"] and not is_abandoned
            if not is_playing:
                awake.close()
            elif not was_playing:
                awake.enter_context(inhibitor())
            was_playing = is_playing
