"""With whom a card lets its player trade hands.

A stored record may hold a trade with someone who had no hand, which moved nothing. It still has to replay, so the
referee accepts such a trade, and it is refused only as it is entered on a screen.
"""

from collections.abc import Sequence
from typing import cast

from ..language import say
from .cards import RecordError
from .events import name_key
from .history import Entry


def trade_partners(play: Entry) -> list[str]:
    """Return the names of the others who were in the round, or none if this is no card that trades."""
    return list(cast(Sequence[str], play.ruling.facts.get("trade_partners", ())))


def refuse_impossible_trade(entries: Sequence[Entry]) -> None:
    """Raise `RecordError` if the new event trades with someone who has no hand. Give it what `consider` returned."""
    new = entries[-1]
    names_a_partner = new.written.play.swap or (new.written.amendment.changes or {}).get("swap")
    if not names_a_partner:
        return
    play = next(entry for entry in entries if entry.number == (new.root or new.number))
    partner = play.event.play.swap if play.event else None
    partners = trade_partners(play)
    if partner and partners and name_key(partner) not in map(name_key, partners):
        raise RecordError(say("{player} has no hand to trade with", player=partner))
