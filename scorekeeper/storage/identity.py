"""What is stamped on a game when it is stored: its format, its identity, and what its cards are worth.

The identity lets an import recognise a game that is here already. A new game gets a random one. A record that comes
without one gets a hash of its contents, so that importing it twice adds it once. That hash must never change.

The cards' values are written into the game, so that a later release with other values cannot change its totals.
"""

import hashlib
import secrets

from ..game import format1, record
from ..game.decks import DECKS
from ..game.events import FORMAT, Event, Kind
from ..game.parsing import parse_event
from ..game.rules import printed_worth

IDENTITY_BYTES = 16


def stamp_event(event: Event) -> Event:
    """Return the event as it is stored. Only a `game` event and a correction of its edition are changed."""
    if event.kind is Kind.GAME:
        worth = {**printed_worth(DECKS[event.settings.edition]), **(event.settings.worth or {})}
        identity = event.stamp.identity or secrets.token_hex(IDENTITY_BYTES)
        return event.with_settings(worth=worth).with_stamp(format=FORMAT, identity=identity)
    changes = event.amendment.changes or {}
    if "edition" in changes and "worth" not in changes:
        deck = DECKS[_parse_edition(changes["edition"])]
        return event.with_amendment(changes=changes | {"worth": printed_worth(deck)})
    return event


def _parse_edition(given: object) -> str:
    """Return an edition's standard name. A correction's values are not parsed yet, so this parses a dummy game."""
    return parse_event({"event": Kind.GAME, "players": ["A", "B"], "edition": given}).settings.edition


def without_ids(events: list[Event]) -> list[Event]:
    """Return the events without the ids that guard against a tap being sent twice, which say nothing about the play."""
    return [event.with_stamp(id=None) for event in events]


def derive_identity(events: list[Event], earlier_copies: int = 0) -> str | None:
    """Return an identity for a game that has none, which is the same every time that the game is imported.

    An export of format 1 is identified by its players and the second at which it began. A game that was typed by hand
    is identified by all of its events, and by how many identical games came before it in its file. A game with no date
    cannot be told from another with the same scores, so it gets None.
    """
    first = events[0]
    if not first.stamp.at:
        return None
    if format1.STAMP.fullmatch(first.stamp.at):
        fingerprint = f"{first.stamp.at} {first.seats.players}"
    else:
        unstamped = first.with_stamp(format=None).with_settings(worth=None)
        fingerprint = f"{earlier_copies} {record.write(without_ids([unstamped, *events[1:]]))}"
    return hashlib.sha256(fingerprint.encode()).digest()[:IDENTITY_BYTES].hex()
