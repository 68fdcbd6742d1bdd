"""What a stored game carries besides its play: its format, what its cards are worth, and who it is."""

import hashlib
import secrets

from ..game import format1, record
from ..game.decks import DECKS
from ..game.events import FORMAT, Event, Kind
from ..game.parsing import parse_event
from ..game.rules import printed_worth


def stamped(event: Event) -> Event:
    """Return the event with today's points written down, so that no later release can change its totals."""
    if event.kind is Kind.GAME:
        worth = {**printed_worth(DECKS[event.settings.edition]), **(event.settings.worth or {})}
        identity = event.stamp.identity or secrets.token_hex(16)
        return event.with_settings(worth=worth).with_stamp(format=FORMAT, identity=identity)
    if event.amendment.changes and "edition" in event.amendment.changes and "worth" not in event.amendment.changes:
        edition = parse_event(
            {"event": Kind.GAME, "players": ["A", "B"], "edition": event.amendment.changes["edition"]}
        ).settings.edition
        return event.with_amendment(changes=event.amendment.changes | {"worth": printed_worth(DECKS[edition])})
    return event


def without_ids(events: list[Event]) -> list[Event]:
    return [event.with_stamp(id=None) for event in events]


def derived(events: list[Event], repeats: int = 0) -> str | None:
    """Return an identity for a game that has none, which is the same each time that the game is met.

    An export of format 1 is known by its first line, which holds the second at which it began. A game that was typed
    is known by all that it says, and by how many just like it came before in its file. With no date it is not known.
    """
    first = events[0]
    if not first.stamp.at:
        return None
    if format1.STAMP.fullmatch(first.stamp.at):
        told = f"{first.stamp.at} {first.seats.players}"
    else:
        plain = first.with_stamp(format=None).with_settings(worth=None)
        told = f"{repeats} {record.write(without_ids([plain, *events[1:]]))}"
    return hashlib.sha256(told.encode()).hexdigest()[:32]
