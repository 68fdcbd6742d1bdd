"""Reads from the record which names the family has given, and which of them still stand.

The family names a player by correcting a play, or by saying who went out. Either can be corrected or undone later.
"""

from ..game.events import Event, Kind
from ..game.history import Entry, History


def _names_a_player(event: Event) -> bool:
    changes = event.amendment.changes or {}
    return bool(changes.get("player")) and "camera" not in changes


def is_about_a_name(history: History, entry: Entry) -> bool:
    """Return whether the entry names the player of a card, or undoes or restores such a name."""
    if not entry.root or history[entry.root].written.kind is not Kind.PLAY:
        return False
    while entry.written.kind is Kind.UNDO and entry.written.amendment.target:
        entry = history[entry.written.amendment.target]
    return _names_a_player(entry.written)


def namings_of(history: History, play: int) -> list[Entry]:
    """Return every correction in which the family named the player of this card, undone or not, oldest first."""
    amendments = (history[number] for number in history[play].amendments)
    return [entry for entry in amendments if _names_a_player(entry.written)]


def standing_naming_of(history: History, play: int) -> Event | None:
    """Return the family's last word on who played this card, if any stands."""
    return next((entry.event for entry in reversed(namings_of(history, play)) if entry.event), None)


def named_player(history: History, number: int) -> int | None:
    """Return the player whom the family now names for the play or the `out` of this number, if they name any."""
    entry = history[number]
    if entry.written.kind is Kind.OUT:
        name = entry.event.player if entry.event else None
    else:
        naming = standing_naming_of(history, number)
        name = (naming.amendment.changes or {})["player"] if naming else None
    if not name:
        return None
    player = entry.game.seating.look_up(name)  # they may have been renamed since
    return history.entries[-1].game.seating.look_up(name) if player is None else player
