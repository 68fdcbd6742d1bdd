"""What a screen may do to a count."""

from dataclasses import replace
from typing import Any

from ..errors import Stale
from ..game.cards import RecordError, parse_card
from ..game.deck_validation import check
from ..game.events import Json
from ..language import say
from .count import Count, Holder
from .reckoning import CountSummary


def holder_in(reckoning: CountSummary, given: Any) -> Holder:
    for holder in reckoning.holders:
        if holder == given:
            return holder
    raise Stale(say("Who went out has changed on another screen. Look again."))


def gone_out(reckoning: CountSummary, winner: Any) -> Count:
    if winner not in reckoning.candidates:
        raise Stale(say("That player is not in this round."))
    count = replace(
        reckoning.count, winner=int(winner), offered=reckoning.count.offered if winner == reckoning.winner else 0
    )
    return _watching_what_is_wanted(count, reckoning)


def _watching_what_is_wanted(count: Count, before: CountSummary) -> Count:
    """The camera goes on to someone else if it was reading the cards of whoever turns out to have none that count."""
    after = CountSummary(count, before.history)
    if not count.watching or count.part(count.watching).holder in after.holders:
        return count
    wanted = [holder for holder in after.holders if after.is_wanted(holder)]
    return count.scanning(wanted[0]) if wanted else count.not_watching()


def _card(reckoning: CountSummary, given: Any) -> str:
    return str(check(reckoning.round.rules, parse_card(str(given))))


def _knocked_out(reckoning: CountSummary, player: int, out: bool) -> Count:
    if player not in reckoning.losers or not reckoning.round.rules.deck.hand_limit:
        raise Stale(say("That player cannot have been knocked out. Look again."))
    others = [one for one in reckoning.knocked_out if one != player]
    return _watching_what_is_wanted(
        replace(reckoning.count, knocked_out=(*others, player) if out else tuple(others)), reckoning
    )


def applied(reckoning: CountSummary, tap: Json) -> Count:
    count = reckoning.count
    match tap:
        case {"do": "winner", "winner": int(winner)}:
            return gone_out(reckoning, winner)
        case {"do": "knocked-out", "player": int(player), "out": bool(out)}:
            return _knocked_out(reckoning, player, out)
        case {"do": "key", "holder": holder, "key": str(key)} if key == "Backspace" or len(key) == 1:
            return count.pressed(holder_in(reckoning, holder), key, str(tap.get("screen"))[:40])
        case {"do": "cards", "holder": holder, "cards": list(cards)}:
            return count.tapped(holder_in(reckoning, holder), [_card(reckoning, card) for card in cards])
        case {"do": "scan", "holder": holder}:
            return count.scanning(holder_in(reckoning, holder))
        case {"do": "stop"}:
            return count.not_watching()
        case {"do": "clear", "part": int(part)}:
            return count.cleared(part)
        case {"do": "besides", "part": int(part)}:
            return count.counting_besides(part)
        case {"do": "rename", "of": int(id_), "card": str(card)}:
            return count.renamed(id_, _card(reckoning, card))
        case {"do": "remove", "of": list(ids)}:
            return count.removed(ids)
        case {"do": "include", "holder": holder, "of": list(ids)}:
            return count.included(holder_in(reckoning, holder), ids)
    raise RecordError(say("that is not something to do with a count"))
