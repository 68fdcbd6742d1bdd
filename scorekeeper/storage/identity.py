"""What a stored game carries besides its play: its format, what its cards are worth, and who it is."""

import hashlib
import secrets
from dataclasses import replace

from ..game import format1, record
from ..game.decks import DECKS
from ..game.events import FORMAT, Event, Kind
from ..game.parsing import parse_event
from ..game.rules import printed_worth


def stamped(event: Event) -> Event:
    """Return the event with today's points written down, so that no later release can change its totals."""
    if event.event is Kind.GAME:
        worth = {**printed_worth(DECKS[event.edition]), **(event.worth or {})}
        return replace(event, format=FORMAT, worth=worth, identity=event.identity or secrets.token_hex(16))
    if event.set and "edition" in event.set and "worth" not in event.set:
        edition = parse_event({"event": Kind.GAME, "players": ["A", "B"], "edition": event.set["edition"]}).edition
        return replace(event, set=event.set | {"worth": printed_worth(DECKS[edition])})
    return event


def without_ids(events: list[Event]) -> list[Event]:
    return [replace(event, id=None) for event in events]


def derived(events: list[Event], repeats: int = 0) -> str | None:
    """Return an identity for a game that has none, which is the same each time that the game is met.

    An export of format 1 is known by its first line, which holds the second at which it began. A game that was typed
    is known by all that it says, and by how many just like it came before in its file. With no date it is not known.
    """
    first = events[0]
    if not first.at:
        return None
    if format1.STAMP.fullmatch(first.at):
        told = f"{first.at} {first.players}"
    else:
        plain = replace(first, format=None, worth=None)
        told = f"{repeats} {record.write(without_ids([plain, *events[1:]]))}"
    return hashlib.sha256(told.encode()).hexdigest()[:32]
