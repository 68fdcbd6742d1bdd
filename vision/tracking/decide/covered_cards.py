"""Cards that landed and were covered before they were believed: which were glimpsed, and whether more were not."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...geometry import distance
from ...reading.labels import index_of
from .. import thresholds as limit
from ..observation import ObservedCard, TimedCard
from ..sighting import Doubt
from .hand_activity import HandActivity
from .pile import Pile, apart, is_same


class Hidden(NamedTuple):
    found: list[TimedCard]
    doubt: Doubt  # that there were others
    leftovers: bool = False  # a whole hand of cards was thrown down


def _is_of(glimpse: TimedCard, card: ObservedCard, anywhere: bool) -> bool:
    if not glimpse.whole:  # a corner gives its card's pose only roughly, and cannot tell one wild from another
        near = distance(glimpse.card.middle, card.middle) < limit.DRAGGED_CORNER * card.length
        return glimpse.card.name == index_of(card.name) and (anywhere or near)
    return is_same(card, glimpse.card, math.inf if anywhere else limit.DRAGGED)


def _is_in(pile: Pile, glimpse: TimedCard) -> bool:
    free = glimpse.whole and glimpse.card.under_card < limit.LIKELY
    return any(
        _is_of(glimpse, layer, anywhere=not depth or len(pile.layers) - depth <= pile.jumbled)
        and not (free and pile.is_buried(depth))
        for depth, layer in enumerate(reversed(pile.layers))
    )


def _unknown(pile: Pile, top: ObservedCard, glimpses: Sequence[TimedCard], since: float) -> list[list[TimedCard]]:
    """Return the glimpses of each card that is neither in the pile nor its new top."""
    cards: dict[str, list[TimedCard]] = {}
    old = [glimpse.card for glimpse in glimpses if glimpse.t <= since and not glimpse.whole]
    for glimpse in glimpses:
        counts = glimpse.card.confidence >= limit.GLIMPSED and pile.could_hold(glimpse.card)
        stuck_out = not glimpse.whole and any(_is_of(glimpse, corner, anywhere=False) for corner in old)
        if counts and not (stuck_out or _is_of(glimpse, top, anywhere=True) or _is_in(pile, glimpse)):
            cards.setdefault(index_of(glimpse.card.name), []).append(glimpse)
    return list(cards.values())


def _was_left(glimpses: list[TimedCard], top_came_at: float) -> bool:
    """Whether a card was seen with no hand on it, or was seen whole and still sticks out under the top card."""
    whole = [glimpse.card for glimpse in glimpses if glimpse.whole]
    sticks_out = any(glimpse.t > top_came_at and glimpse.card.sure and not glimpse.whole for glimpse in glimpses)
    return any(card.under_hand < limit.LIKELY or sticks_out for card in whole)


def _is_plain(glimpses: list[TimedCard], known: Iterable[ObservedCard]) -> bool:
    """Whether a card was read whole and surely, again and again, and is not just another reading of a known one."""
    whole = [glimpse.card for glimpse in glimpses if glimpse.whole]
    elsewhere = all(apart(card, other) > limit.UNMOVED for card in whole[-1:] for other in known)
    return len(whole) > 1 and any(card.sure for card in whole) and elsewhere


def _is_a_blur(glimpses: list[TimedCard], top_came_at: float) -> bool:
    """One unsure reading says nothing if it is of a corner, or of what may be the top card in flight."""
    (first, *others), in_flight = glimpses, 0 <= top_came_at - glimpses[0].t < limit.IN_FLIGHT_S
    return not (others or first.card.sure) and (in_flight or not first.whole)


def _best(glimpses: list[TimedCard]) -> TimedCard:
    """A card is sure if it was read whole and surely, or if one corner was in several frames."""
    best = max(glimpses, key=lambda one: (one.whole, one.card.confidence))
    agreed = sum(one.card.sure for one in glimpses) >= (1 if best.whole and best.card.sure else 2)
    return replace(best, card=replace(best.card, sure=agreed))


def hidden_cards(pile: Pile, top: ObservedCard, visit: HandActivity, earlier: Iterable[TimedCard]) -> Hidden:
    """Return the cards that came before this new top card, and whether there may have been others."""
    everything = (*visit.glimpses, *earlier)
    unknown = _unknown(pile, top, everything, visit.since)
    came_at = min(
        (glimpse.t for glimpse in everything if _is_of(glimpse, top, anywhere=False) and glimpse.t > visit.since),
        default=math.inf,
    )
    unknown = [glimpses for glimpses in unknown if not _is_a_blur(glimpses, came_at)]
    # A card that showed may have been held over the pile and withdrawn, or misread in passing.
    left = [glimpses for glimpses in unknown if visit.taken < limit.SOMETHING or _was_left(glimpses, came_at)]
    plain = sum(_is_plain(glimpses, (*pile.layers[-2:], top)) for glimpses in left)
    room = max(visit.deliveries - 1, visit.arms - 1, visit.blind, plain)
    left.sort(key=lambda glimpses: (-sum(glimpse.whole for glimpse in glimpses), -len(glimpses)))
    found = sorted(map(_best, left[:room]), key=lambda one: one.t)
    shown = sum(_best(glimpses).card.sure for glimpses in unknown)
    if visit.several or (shown - plain >= limit.FAN_CARDS and not visit.blind):
        return Hidden([], Doubt.GAP, leftovers=True)
    if visit.blind or len(found) < min(visit.deliveries, round(visit.gained)) - 1:
        return Hidden(found, Doubt.GAP)
    in_one_movement = len(found) >= max(visit.deliveries, visit.arms, 1)  # then there may have been a third
    half_seen = sum(_best(glimpses).card.sure or _best(glimpses).whole for glimpses in unknown)
    return Hidden(
        found, Doubt.SLIGHT if visit.dug or in_one_movement or len(found) < max(room, half_seen) else Doubt.NONE
    )
