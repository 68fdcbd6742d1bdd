"""What a screen may do to a count."""

from dataclasses import replace
from typing import Any

from ..errors import Stale
from ..game.cards import RecordError, parse_card
from ..game.events import Json
from .count import Count, Holder
from .reckoning import Reckoning


def holder_in(reckoning: Reckoning, given: Any) -> Holder:
    for holder in reckoning.holders:
        if holder == given:
            return holder
    raise Stale("Who went out has changed on another screen. Look again.")


def gone_out(reckoning: Reckoning, winner: Any) -> Count:
    """The camera goes on to someone else if it was reading the cards of whoever turns out to have none."""
    if winner not in reckoning.candidates:
        raise Stale("That player is not in this round.")
    count = replace(
        reckoning.count, winner=int(winner), offered=reckoning.count.offered if winner == reckoning.winner else 0
    )
    after = Reckoning(count, reckoning.history)
    if not count.watching or count.part(count.watching).holder in after.holders:
        return count
    wanted = [holder for holder in after.holders if after.is_wanted(holder)]
    return count.scanning(wanted[0]) if wanted else count.not_watching()


def applied(reckoning: Reckoning, tap: Json) -> Count:
    count = reckoning.count
    match tap:
        case {"do": "winner", "winner": int(winner)}:
            return gone_out(reckoning, winner)
        case {"do": "key", "holder": holder, "key": str(key)} if key == "Backspace" or len(key) == 1:
            return count.pressed(holder_in(reckoning, holder), key, str(tap.get("screen"))[:40])
        case {"do": "cards", "holder": holder, "cards": list(cards)}:
            return count.tapped(holder_in(reckoning, holder), [str(parse_card(str(card))) for card in cards])
        case {"do": "scan", "holder": holder}:
            return count.scanning(holder_in(reckoning, holder))
        case {"do": "stop"}:
            return count.not_watching()
        case {"do": "clear", "part": int(part)}:
            return count.cleared(part)
        case {"do": "besides", "part": int(part)}:
            return count.counting_besides(part)
        case {"do": "rename", "of": int(id_), "card": str(card)}:
            return count.renamed(id_, str(parse_card(card)))
        case {"do": "remove", "of": list(ids)}:
            return count.removed(ids)
        case {"do": "include", "holder": holder, "of": list(ids)}:
            return count.included(holder_in(reckoning, holder), ids)
    raise RecordError("that is not something to do with a count")
