"""From one observation to the next state of the table.

`step` is a pure function, so it can be tried and thrown away. `step_with_second_look` uses that: if a step would lead
to an alarm, it gathers more evidence and takes the same step again.
"""

from collections.abc import Callable
from dataclasses import replace

from .. import thresholds
from ..observation import HandMotion, Observation, PileReading
from ..sighting import DrawSighting, Move, Sighting
from .at_the_pile import apply_pile_reading
from .away_from_pile import apply_table_scan
from .round_phase import Phase
from .sides import remove_backs
from .table_state import ReadingRequest, TableState

StepResult = tuple[TableState, list[Sighting | DrawSighting]]


def step(state: TableState, observation: Observation) -> StepResult:
    elapsed_s = observation.t - state.t
    state = replace(state, t=observation.t, activity=state.activity.after(observation))
    if state.sides:
        state, observation = remove_backs(state, observation)
    observation = _with_scanned_pile(state, observation)
    reading, scan = observation.pile_reading, observation.table_scan

    sightings: list[Sighting] = []
    if scan:
        state, sightings = apply_table_scan(state, scan)
    if scan and not reading:  # a scan alone says nothing of the hands
        return state, [*sightings]
    if reading and state.pile:
        answered = replace(state, next_reading=ReadingRequest())
        state, at_the_pile = apply_pile_reading(answered, state.pile, observation, reading)
        sightings += at_the_pile

    play_under_way = state.beside is not None or state.activity.cards_gained >= thresholds.PART_CARD
    draw_pile, draws = state.draw_pile.after(observation, elapsed_s, play_under_way, sightings)
    if draw_pile is not state.draw_pile:
        state = replace(state, draw_pile=draw_pile)
    return state, [*draws, *sightings]


def _with_scanned_pile(state: TableState, observation: Observation) -> Observation:
    """If the pile does not read, and a scan finds a heap of cards just there, that is a reading of the pile."""
    pile, scan = state.pile, observation.table_scan
    if not (pile and scan and state.pile_is_missing and state.phase is Phase.PLAYING) or observation.pile_reading:
        return observation
    on_the_pile = tuple(card for card in scan.cards if card.clear and card.neighbours and pile.could_hold(card))
    if not on_the_pile:
        return observation
    elsewhere = replace(scan, cards=tuple(card for card in scan.cards if card not in on_the_pile))
    return replace(observation, pile_reading=PileReading(on_the_pile), table_scan=elsewhere)


def _may_hold_the_card_by_its_edge(motion: HandMotion) -> bool:
    return motion.covered > thresholds.ARM_NEAR and motion.has_clear_bearing


def step_with_second_look(
    state: TableState,
    observation: Observation,
    would_accuse: Callable[[Sighting], bool],
    look_again: Callable[[TableState, Observation], Observation],
) -> StepResult:
    """Before a play raises an alarm or goes unchecked, take the step again with all that `look_again` can add."""
    after, sightings = step(state, observation)
    if not observation.pile_reading:
        return after, sightings
    plays = [sighting for sighting in sightings if isinstance(sighting, Sighting) and sighting.move is Move.PLAY]
    is_alarming = any(would_accuse(play) for play in plays)

    if is_alarming and _may_hold_the_card_by_its_edge(observation.motion):
        observation = replace(observation, motion=replace(observation.motion, covered=1, held=1))
        after, sightings = step(state, observation)
        if not any(isinstance(sighting, Sighting) for sighting in sightings):
            return after, sightings  # the card may only be hovering, so it has to wait like one under a hand

    # Once leftovers show, no card is checked. All that is left to ask is whether this one shows that play goes on.
    is_just_a_leftover = state.phase is Phase.ENDING and after.plays_to_resume >= state.plays_to_resume
    may_clear_a_doubt = any(play.doubt for play in plays) and not is_just_a_leftover
    if is_alarming or may_clear_a_doubt:
        return step(state, look_again(state, observation))
    return after, sightings
