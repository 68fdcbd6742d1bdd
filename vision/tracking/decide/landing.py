"""A new card on the pile: when it is believed, and what is then reported."""

from dataclasses import replace

from ...geometry import overlap
from ...reading.labels import index_of
from .. import thresholds as limit
from ..observation import HandMotion, Observation, ObservedCard, TimedCard
from ..sighting import Doubt, Move, Sighting
from .covered_cards import hidden_cards
from .pile import Pile, apart
from .state import Outcome, Phase, PhaseEvent, TableState


def _wait_s(table: TableState, pile: Pile, stir: HandMotion, card: ObservedCard, move: Move) -> float:
    """Return how long a new card must have lain still. One that has been let go counts at once."""
    raised = move is Move.PLAY and card.length > limit.IN_THE_AIR * pile.length
    covered, held = stir.covered > limit.LIKELY, stir.held > limit.LIKELY
    if card.under_hand > limit.LIKELY or (covered and (raised or held or card.under_hand > limit.UNTOUCHED)):
        wait_s = limit.UNDER_A_HAND_S * (1 + raised)
    elif covered or (raised and held):
        wait_s = limit.NEAR_A_HAND_S
    else:
        heralded = table.visit.reaches or table.visit.touches
        wait_s = 0 if heralded and not raised else limit.UNHERALDED_S
    return wait_s if card.sure else max(wait_s, limit.UNSURE_S)


def once_believed(table: TableState, pile: Pile, seen: Observation, card: ObservedCard, move: Move) -> Outcome:
    visit, candidate = table.visit.with_glimpse(TimedCard(table.t, card)), table.visit.candidate
    if not candidate or apart(candidate.card, card) > limit.SAME_POSE:
        candidate = TimedCard(table.t, card)
    elif card.confidence < candidate.card.confidence and candidate.card.under_hand <= card.under_hand + limit.UNTOUCHED:
        card = replace(candidate.card, corners=card.corners)
    table = replace(table, visit=replace(visit, candidate=replace(candidate, card=card), unread_since=None))
    lain_s, wait_s = table.t - candidate.t, _wait_s(table, pile, seen.stir, card, move)
    if lain_s < wait_s:
        soon = wait_s < limit.UNDER_A_HAND_S and lain_s < limit.WAITING_S
        return table.looking_in(limit.AGAIN_S if soon else limit.WAITING_S), []
    if move is Move.PLAY:
        return _landed(table, pile, seen, card)
    return started(table, card) if move is Move.START else turned_up(table, card)


def turned_up(table: TableState, card: ObservedCard) -> Outcome:
    return table.played_on(Pile((card,), whole=False, laid=card)), [Sighting(table.t, Move.TURN_UP, card)]


def started(table: TableState, card: ObservedCard) -> Outcome:
    table = replace(table.after(PhaseEvent.STARTED), open_hands=(), backs=table.backs[-1:])
    return table.played_on(Pile((card,), whole=True)), [Sighting(table.t, Move.START, card)]


def _landed(table: TableState, pile: Pile, seen: Observation, card: ObservedCard) -> Outcome:
    visit, earlier, sightings = table.visit, seen.earlier, []
    if visit.uncovered and len(pile.layers) > 1:
        sightings.append(Sighting(table.t, Move.TAKE_BACK, pile.top, visit.bearing(visit.uncovered.t, -1)))
        earlier = tuple(glimpse for glimpse in earlier if index_of(glimpse.card.name) != index_of(pile.top.name))
        pile, visit = pile.without_top(), visit.from_time(visit.uncovered.t)
    found, doubt, leftovers = hidden_cards(pile, card, visit, earlier)
    if table.beside and table.beside.name != card.name:
        if overlap(table.beside.quad, card.quad) > limit.COVERS:
            found = [TimedCard(table.t, table.beside), *found]
        else:
            doubt = max(doubt, Doubt.SLIGHT)  # the family may count that one as played, or not
    if table.phase is Phase.GUESSED and not (leftovers or visit.brought_one(table.t)):
        doubt = Doubt.GAP  # both may be somebody's open cards, so the pile stays a guess
    else:
        table = table.after(PhaseEvent.STREWN if leftovers else PhaseEvent.LANDED)
    if table.phase is Phase.ENDING:
        table, doubt = replace(table, wary_plays=table.wary_plays - (doubt is Doubt.NONE)), Doubt.GAP
        table = table if table.wary_plays else table.after(PhaseEvent.WENT_ON)
    bearings: list[float | None] = [None]
    for glimpse in (*found, TimedCard(table.t, card)):
        bearings.append(visit.bearing(glimpse.t))
        bearing = None if bearings[-1] == bearings[-2] else bearings[-1]  # no arm was seen since the card before
        sighting = Sighting(glimpse.t, Move.PLAY, glimpse.card, bearing, doubt, pile.top.name)
        sightings.append(replace(sighting, camera_rotation=pile.turned, bearing_is_clear=visit.brought_one(glimpse.t)))
        pile = pile.with_card(glimpse.card)
    if found or (doubt and max(visit.arms, visit.deliveries) > 1) or table.t - table.played_at < limit.HURRIED_S:
        table = replace(table, hurried_until=table.t + limit.HURRY_LASTS_S)
    loose = tuple(replace(one, landings=0) for one in table.loose if not pile.could_hold(one.card))
    return replace(table, loose=loose).played_on(pile), sightings
