"""Whose card it is, by what right they play it, and whose counts that leaves in doubt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .cards import Card
from .deck import GIVING, Effect
from .events import Event
from .options import HouseRule
from .round import Round
from .rules import Rules
from .seating import Seating


@dataclass(frozen=True, slots=True)
class Claim:
    player: int
    guess: bool
    in_turn: bool
    stacks: bool
    adds: bool
    jumps: bool
    turned_round: bool  # it is their turn if a Reverse was missed, as one may have been
    shows_the_way: bool  # it follows straight on from a known player, so the direction is known


def _stacker(round_: Round, rules: Rules, card: Card) -> int | None:
    return round_.penalty.victim if round_.penalty and round_.may_stack(card, rules) else None


def candidates(round_: Round, rules: Rules, seating: Seating, card: Card) -> list[int]:
    """Return who may play this card now, the likeliest first."""
    anyone = round_.active_players(seating) if round_.doubts.turn or round_.may_jump(card, rules) else ()
    adder = round_.last_play.player if round_.may_add(card, rules) else None
    players = (_stacker(round_, rules, card), round_.whose_turn(seating), round_.since_play.just_drew, adder, *anyone)
    return [player for player in dict.fromkeys(players) if player is not None]


def _turn_the_other_way(round_: Round, seating: Seating) -> int | None:
    if (
        round_.known_player is None
        or round_.since_play.just_drew is not None
        or (round_.last_card and round_.last_card.does(Effect.SKIP_ALL))
    ):
        return None
    ring = round_.active_players(seating)
    beside = seating.after(round_.known_player, -round_.direction, ring)
    return beside if round_.skipped is None else seating.after(beside, -round_.direction, ring)


def claim_of(round_: Round, rules: Rules, seating: Seating, event: Event) -> Claim:
    card, turn = event.card, round_.whose_turn(seating)
    assert card
    stacker = _stacker(round_, rules, card) if event.play.stacked else None
    player = seating.find(event.player) if event.player else turn if stacker is None else stacker
    either = round_.since_play.just_drew not in (None, turn) or round_.may_add(card, rules)
    guess = event.is_a_guess or (not event.player and (round_.doubts.turn or either))
    stacks = stacker is not None and (player == stacker or not rules.turns)
    adds = round_.may_add(card, rules) and player == round_.last_play.player
    in_turn = stacks or adds or player in (turn, round_.since_play.just_drew) or not rules.turns
    jumps = not in_turn and round_.may_jump(card, rules)
    other_way = (
        _turn_the_other_way(round_, seating) if round_.doubts.direction and not (guess or event.evidence.gap) else None
    )
    turned_round = event.evidence.from_camera and player == other_way and not (in_turn or jumps)
    shows_the_way = turned_round or (other_way not in (None, turn) and player == turn)
    return Claim(player, guess, in_turn, stacks, adds, jumps, turned_round, shows_the_way)


def named_doubts(seating: Seating, event: Event, otherwise: Iterable[int]) -> frozenset[int]:
    return frozenset(otherwise if event.evidence.doubts is None else map(seating.find, event.evidence.doubts))


def _passed_over(round_: Round, seating: Seating, player: int) -> Iterator[int]:
    seat = round_.whose_turn(seating)
    for _ in round_.hands:
        if seat == player:
            return
        yield seat
        seat = round_.next_player(seating, seat)


def _could_be_wrong(round_: Round, rules: Rules, seating: Seating, event: Event, claim: Claim) -> Iterable[int]:
    """Return whose counts an event puts in doubt if it does not say."""
    card = event.card
    assert card
    if event.evidence.gap or event.is_a_guess or (claim.guess and round_.doubts.turn):
        return round_.hands
    if not event.evidence.sure:  # it may be any card
        hands_move = rules.has(HouseRule.SEVEN_O) or rules.deck.with_effect(Effect.TRADE | Effect.SHUFFLE)
        own_too = hands_move or claim.guess or rules.deck.with_effect(Effect.DISCARD_ALL)
        return [seat for seat in round_.hands if own_too or seat != claim.player]
    if claim.guess:
        gives_cards = card.does(GIVING) or card.does(Effect.OTHERS_DRAW)
        return round_.hands if gives_cards else candidates(round_, rules, seating, card)
    return ()


def doubted_by(round_: Round, rules: Rules, seating: Seating, event: Event, claim: Claim) -> frozenset[int]:
    doubted = set(named_doubts(seating, event, _could_be_wrong(round_, rules, seating, event, claim)))
    doubted.update(seat for seat, count in round_.hands.items() if count == 0)  # play would have stopped
    doubted.update(round_.yet_to_draw_for_color)
    doubted.update(debt.player for debt in round_.debts if debt.reminder_event and debt.player == claim.player)
    excused = event.evidence.told or event.play.allowed or (round_.doubts.turn and event.evidence.doubts is None)
    if excused and not (claim.in_turn or claim.jumps or claim.turned_round):
        doubted.update(_passed_over(round_, seating, claim.player))  # they may have drawn
    return frozenset(doubted)
