"""What each card does to a round, legal or not."""

from dataclasses import replace

from .cards import Card
from .deck import Effect
from .events import Event
from .options import HouseRule
from .round import NOBODY, Debt, Penalty, Round
from .rules import Rules
from .seating import Seating
from .turns import Claim, doubted_by, named_doubts


def opened(seating: Seating, dealer: int, hand_size: int, event: Event, card: Card, number: int) -> Round:
    dealt, unclear = Round.dealt(seating, dealer, hand_size), event.gap or not event.sure
    could_be_wrong = dealt.hands if event.gap else () if event.sure else (dealt.turn,)  # it may be a Draw Two
    round_ = replace(
        dealt, color=card.color or event.color, number=number, color_event=number, sure=event.sure, gap=event.gap,
        led=False, doubtful=named_doubts(seating, event, could_be_wrong), turn_in_doubt=unclear, way_in_doubt=unclear,
    )  # fmt: skip
    return _turned_over(round_, seating, dealer, card)


def _turned_over(round_: Round, seating: Seating, dealer: int, card: Card) -> Round:
    leader = seating.after(dealer, 1, round_.ring(seating))
    if round_.top and round_.top.symbol == "draw2" and round_.skipped is not None:
        round_ = round_.given(round_.skipped, -2)
    round_ = replace(round_, top=card, turn=leader, direction=1, debts=(), penalty=None, skipped=None)
    if card.symbol == "reverse":
        return replace(round_, direction=-1, turn=dealer)
    if card.symbol == "draw2":
        debts = (Debt(leader, 2, round_.number, pending=True),)
        round_ = replace(round_.given(leader, 2), penalty=Penalty(leader, 2, None), debts=debts)
    if card.symbol in ("skip", "draw2"):
        return replace(round_, turn=round_.after(seating, leader), skipped=leader)
    return round_


def redealt(round_: Round, seating: Seating, dealer: int) -> Round:
    """Return the round as another dealer began it. Once someone has had a turn, that stands."""
    return round_ if round_.led or not round_.top else _turned_over(round_, seating, dealer, round_.top)


def led_by(round_: Round, seating: Seating, leader: int) -> Round:
    """Return a round in which nobody has had a turn, as it would be if the deal had made it this player's."""
    if round_.led or leader == round_.whose_turn(seating):
        return round_
    dealt = (redealt(round_, seating, dealer) for dealer in round_.ring(seating))
    led = next((one for one in dealt if one.turn == leader), round_)
    if round_.skipped is not None and led.skipped is not None and round_.skipped in round_.unsettled:
        return led.doubting((round_.skipped, led.skipped))  # the wrong one was seen to take a first Draw Two
    return led if round_.sure else led.doubting([seating.after(leader, -1, round_.ring(seating))])


def _passed(round_: Round, sources: dict[int, int]) -> Round:
    """Return the round with each of these players holding the hand of another."""
    hands = {**round_.hands, **{player: round_.hands[source] for player, source in sources.items()}}
    doubtful = frozenset(player for player in hands if sources.get(player, player) in round_.doubtful)
    return replace(round_, hands=hands, doubtful=doubtful, moved=frozenset(sources))


def _moved(round_: Round, rules: Rules, seating: Seating, swap: str | None) -> Round:
    """Return the round after a card that trades hands, passes them on or deals them afresh."""
    card, player, ring = round_.top, round_.player, round_.ring(seating)
    assert card and player is not None
    if rules.trades(card):
        other = seating.find(swap) if swap else round_.after(seating, player) if len(ring) == 2 else None
        if other is not None and other in ring:
            return _passed(round_, {player: other, other: player})
        return replace(round_, doubtful=frozenset(round_.hands), moved=frozenset(round_.hands))
    if card.symbol == "0" and HouseRule.SEVEN_O in rules.house:
        return _passed(round_, {round_.after(seating, seat): seat for seat in ring})
    if card.symbol == "wild-shuffle" and player in ring:
        each, spare = divmod(sum(round_.hands[seat] for seat in ring), len(ring))
        first, everyone = ring.index(player) + 1, frozenset(ring)
        hands = {seat: each + ((place - first) % len(ring) < spare) for place, seat in enumerate(ring)}
        doubtful = everyone if round_.doubtful & everyone else NOBODY
        return replace(round_, hands={**round_.hands, **hands}, doubtful=doubtful, moved=everyone)
    return round_


def _debts_after(round_: Round, event: Event, claim: Claim, number: int, turn: int) -> tuple[Debt, ...]:
    """Return what may still be drawn. As in `Round.with_turn`, a debt lapses when its player's turn comes."""
    debts = []
    for debt in round_.debts:
        untaken = debt.pending and event.untaken and round_.victim_is_known and round_.sure and not event.gap
        reminder = number if untaken and debt.player != claim.player else debt.reminder
        if reminder or debt.player not in (turn, claim.player):
            debts.append(replace(debt, pending=False, reminder=reminder))
    return tuple(debts)


def played(round_: Round, rules: Rules, seating: Seating, event: Event, claim: Claim, number: int) -> Round:
    """Return the round with the card on top and its effect applied."""
    card, player, carried = event.card, claim.player, 0
    assert card
    if round_.penalty and (claim.stacks or claim.jumps):
        carried, round_ = round_.penalty.count if rules.stacks else 0, round_.excused()
    hands = {player: round_.hand_size, **round_.hands}
    ring = tuple(seat for seat in seating.playing if seat in hands) or (player,)
    doubtful = round_.doubtful | doubted_by(round_, rules, seating, event, claim)
    hands[player] = max(0, hands[player] - 1)
    direction = -round_.direction if claim.turned_round else round_.direction
    # A jumped Reverse replaces the first one's turn-about instead of undoing it.
    if card.symbol == "reverse" and not (claim.jumps and round_.drew is None):
        direction = -direction
    victim = seating.after(player, direction, ring)
    skips = card.does(Effect.DRAW) or card.symbol == "skip" or (card.symbol == "reverse" and len(ring) == 2)
    turn = seating.after(victim, direction, ring) if skips else victim
    debts, penalty = _debts_after(round_, event, claim, number, turn), None
    color_before = round_.color if round_.sure and not event.gap else None
    if card.does(Effect.DRAW):
        penalty = Penalty(victim, carried + card.face.count, color_before)
        hands[victim] += penalty.count
        debts += (Debt(victim, penalty.count, number, pending=True),)
    if count := card.does(Effect.OTHERS_DRAW) and card.face.count:
        hands |= {seat: hands[seat] + count for seat in ring if seat != player}
        # The camera will see the next player take them, but a draw that is tapped in is that player's turn.
        debts += tuple(Debt(seat, count, number) for seat in ring if seat != player and (event.camera or seat != turn))
    unclear = event.gap or not event.sure
    after = Round(
        turn, hands, round_.hand_size, direction, debts,
        doubtful=doubtful or NOBODY, turn_in_doubt=claim.guess or unclear,
        way_in_doubt=len(ring) > 2 and (unclear or (round_.way_in_doubt and not claim.shows_the_way)),
        top=card, color=card.color or event.color, player=player, number=number, color_event=number,
        sure=event.sure, guess=claim.guess, gap=event.gap, held=hands[player],
        denies=color_before if card.symbol == "wild-draw4" and not round_.misfit else None,
        penalty=penalty, skipped=victim if skips else None, may_catch=True,
        safe=round_.called if claim.guess or player in round_.called else NOBODY,
    )  # fmt: skip
    if not hands[player] and player not in doubtful:  # a last card moves no hands
        return after
    after = _moved(after, rules, seating, event.swap)
    return after if hands[player] else replace(after, doubtful=after.doubtful | after.moved)
