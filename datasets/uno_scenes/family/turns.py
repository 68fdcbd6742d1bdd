"""Acts out the moves of a round: playing a card, taking a wrong one back, and drawing."""

from collections.abc import Sequence

from ..arm_path import outward
from .game import DrawMove, PlayMove
from .holding import HiddenHand, OpenRow
from .layout import NoRoomError, bearing_of, outline
from .reach import FLAT, ShoulderReach
from .table import CHILD, FamilyTable
from .timeline import FACE_DOWN, FACE_UP, ON_EDGE, CardPiece, Placement

STYLES = {"lay": 5, "flip": 5, "slap": 2, "toss": 2, "hold": 1}  # with their weights
PASSED_SHARE = 0.5  # of a toddler's cards, which fall short of the pile
HELPER = 0  # the seat of the neighbour who helps a toddler


def turn_up_onto(reach: ShoulderReach, to: Placement) -> None:
    """Bring the hand's cards face down or on edge, and turn them only as they land."""
    roll = max(reach.cards[-1].at(reach.t).roll - 30, ON_EDGE - 10)
    reach.carry_stack(to._replace(height=45, roll=roll).moved_to(reach.short_of(to.point, 35)))
    reach.carry_stack(to, seconds=0.22)


def _land(table: FamilyTable, reach: ShoulderReach, style: str) -> tuple[float, float]:
    """Put the hand's card on the pile and leave. Return when the card lands, and when it lies clear."""
    rng, to = table.rng, table.place_on_pile()
    if not table.view.shows(outline(to)):
        raise NoRoomError("the pile has drifted out of the picture")
    table.pile += reach.cards
    if style == "toss":
        reach.carry_stack(to._replace(angle=to.angle + 50, height=50).moved_to(reach.short_of(to.point, 150)))
        landed_at = reach.throw(to, rng.uniform(0.15, 0.3))
        reach.stay(0.1)
        reach.leave()
        return landed_at, landed_at + 0.07
    if style == "slap":
        reach.carry_stack(to._replace(height=120, roll=40).moved_to(reach.short_of(to.point, 30)))
        reach.carry_stack(to, seconds=0.1, spread=FLAT)
    elif style in ("flip", "straight"):
        turn_up_onto(reach, to)
    else:
        reach.carry_stack(to)
    landed_at = reach.t
    if style == "hold":
        reach.carry_stack(table.near(to, 3, 7), seconds=rng.uniform(0.6, 1.2), spread=FLAT)
    reach.let_go()
    reach.stay(rng.uniform(0.2, 0.35) if style == "slap" else rng.uniform(0.03, 0.15))
    return landed_at, reach.leave()


def _finish_play(table: FamilyTable, reach: ShoulderReach, move: PlayMove, style: str, by: int) -> None:
    is_twin = table.pile[-1].name == move.card
    times = _land(table, reach, style)
    facts: dict[str, object] = {"legal": move.legal, "twin": is_twin, "style": style}
    if move.color:
        facts["color"] = move.color
    if not move.in_turn:
        facts["in_turn"] = False
    if by != move.seat:
        facts["by"] = by
    table.record("play", *times, card=move.card, seat=move.seat, **facts)
    table.t = times[1]


def _fall_short(table: FamilyTable, reach: ShoulderReach) -> ShoulderReach:
    """Let a toddler put a card down short of the pile, and return the reach of the neighbour who has picked it up."""
    towards_child = outward(bearing_of(table.before(CHILD, 250) - table.pile_centre))
    short = Placement(0, 0, table.rng.uniform(0, 180)).moved_to(table.pile_centre + towards_child * 135)
    reach.carry_stack(short)
    cards = reach.let_go()
    reach.leave()
    table.t = reach.t
    table.wait(0.2, 0.8)
    helper = table.reach(HELPER)
    helper.move(short.point)
    helper.stay(0.15)
    helper.take(cards)
    return helper


def play(table: FamilyTable, hand: HiddenHand, move: PlayMove) -> None:
    """Play a card, and lift it off again if it was a mistake."""
    rng = table.rng
    style = "open" if isinstance(hand, OpenRow) else rng.choices(list(STYLES), list(STYLES.values()))[0]
    reach = table.reach(move.seat)
    hand.fetch(reach, [move.card], rng.choice((ON_EDGE, FACE_DOWN)) if style == "flip" else FACE_UP)
    falls_short = table.household.toddler and move.seat == CHILD and rng.random() < PASSED_SHARE
    if falls_short:
        _finish_play(table, _fall_short(table, reach), move, "passed", by=HELPER)
    else:
        _finish_play(table, reach, move, style, by=move.seat)
    if not move.stays:
        table.wait(1.8, 2.8)
        _take_back(table, hand, move)


def _take_back(table: FamilyTable, hand: HiddenHand, move: PlayMove) -> None:
    card = table.pile.pop()
    reach = table.reach(move.seat)
    reach.move(card.at(reach.t).point)
    reach.stay(table.rng.uniform(0.1, 0.3))
    reach.take([card])
    lifted_at = reach.t
    table.record("take-back", lifted_at, hand.store(reach), card=move.card, seat=move.seat)
    table.t = reach.t


def take_from_draw_pile(table: FamilyTable, seat: int, names: Sequence[str]) -> ShoulderReach:
    """Return a reach that has just taken hold of these cards, all in one grab."""
    reach = table.reach(seat)
    reach.move(table.draw_place.point)
    reach.stay(table.rng.uniform(0.05, 0.2) + 0.12 * (len(names) - 1))
    reach.take([CardPiece(table.draw_place, name) for name in names])
    return reach


def _who_draws(table: FamilyTable, move: DrawMove) -> int:
    household = table.household
    if household.toddler and move.seat == CHILD:
        return HELPER
    if move.penalty_from is not None and table.rng.random() < household.served_penalty_share:
        return move.penalty_from
    return move.seat


def draw(table: FamilyTable, hand: HiddenHand, move: DrawMove) -> None:
    """Draw cards. Someone else may take them from the draw pile, and lay them before the player."""
    by = _who_draws(table, move)
    reach = take_from_draw_pile(table, by, move.cards)
    taken_at = reach.t
    facts: dict[str, object] = {"style": "open" if isinstance(hand, OpenRow) else "grab"}
    if by != move.seat:
        facts = {"style": "served", "by": by}
        served = table.near(table.draw_place.moved_to(table.before(move.seat, 210)), 8, 40)
        reach.carry_stack(served)
        cards = reach.let_go()
        table.t = reach.leave()
        reach = table.reach(move.seat)
        reach.move(served.point)
        reach.stay(0.15)
        reach.take(cards)
    table.t = hand.store(reach)
    for name in move.cards:
        table.record("draw", taken_at, table.t, seat=move.seat, card=name, **facts)


def draw_and_play(table: FamilyTable, move: PlayMove) -> None:
    """Take a card straight from the draw pile to the discard pile, with a look at it on the way."""
    reach = take_from_draw_pile(table, move.seat, [move.card])
    taken_at = reach.t
    looked_at = reach.short_of(table.draw_place.point, table.rng.uniform(40, 110))
    reach.carry_stack(table.draw_place._replace(height=70, roll=ON_EDGE + 25).moved_to(looked_at))
    reach.stay(table.rng.uniform(0.1, 0.5))
    table.record("draw", taken_at, reach.t, seat=move.seat, card=move.card, style="straight")
    _finish_play(table, reach, move, "straight", by=move.seat)
