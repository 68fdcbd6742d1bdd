"""What each card does to a round, legal or not."""

from dataclasses import replace

from . import mercy
from .cards import Card
from .deck import GIVING, Deck, Effect
from .events import Event
from .round import NOBODY, Debt, Penalty, Round
from .rules import Rules
from .seating import Seating
from .turns import Claim, doubted_by, named_doubts


def opened(rules: Rules, seating: Seating, dealer: int, event: Event, card: Card, number: int) -> Round:
    dealt, unclear = Round.dealt(seating, dealer, rules.hand_size), event.gap or not event.sure
    could_be_wrong = dealt.hands if event.gap else () if event.sure else (dealt.turn,)  # it may be a Draw Two
    round_ = replace(
        dealt, color=card.color or event.color, number=number, color_event=number, sure=event.sure, gap=event.gap,
        led=False, doubtful=named_doubts(seating, event, could_be_wrong), turn_in_doubt=unclear, way_in_doubt=unclear,
        top=card,
    )  # fmt: skip
    return _flipped(_begun_by(round_, seating, dealer, card), rules.deck)


def _begun_by(round_: Round, seating: Seating, dealer: int, card: Card) -> Round:
    leader, count = seating.after(dealer, 1, round_.ring(seating)), card.face.count
    if card.does(Effect.DRAW) and round_.skipped is not None:
        round_ = round_.given(round_.skipped, -count)
    round_ = replace(round_, turn=leader, direction=1, debts=(), penalty=None, skipped=None)
    if card.does(Effect.REVERSE):
        return replace(round_, direction=-1, turn=dealer)
    if card.does(Effect.DRAW):
        debts = (Debt(leader, count, round_.number, pending=True),)
        round_ = replace(round_.given(leader, count), penalty=Penalty(leader, count, None), debts=debts)
    if card.does(Effect.SKIP | Effect.DRAW):
        return replace(round_, turn=round_.after(seating, leader), skipped=leader)
    return round_


def _flipped(round_: Round, deck: Deck) -> Round:
    """Return the round turned over, if its top card does that. What comes up is the back of the lowest card."""
    card = round_.top
    if not (card and card.does(Effect.FLIP)):
        return round_
    return replace(round_, flip=card, top=None, color=None, side=((deck.side_of(card) or 0) + 1) % len(deck.sides))


def redealt(round_: Round, seating: Seating, dealer: int) -> Round:
    """Return the round as another dealer began it. Once someone has had a turn, that stands."""
    return round_ if round_.led or not round_.laid else _begun_by(round_, seating, dealer, round_.laid)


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
    card, player = round_.top, round_.player
    assert card and player is not None
    if not rules.effect(card):
        return round_
    ring = round_.ring(seating)
    if rules.trades(card):
        other = seating.find(swap) if swap else round_.after(seating, player) if len(ring) == 2 else None
        if other is not None and other in ring:
            return _passed(round_, {player: other, other: player})
    if rules.trades(card) or card.does(Effect.SPECIAL):  # nobody has told the referee what it did
        return replace(round_, doubtful=frozenset(round_.hands), moved=frozenset(round_.hands))
    if Effect.PASS_ON in rules.effect(card):
        return _passed(round_, {round_.after(seating, seat): seat for seat in ring})
    if card.does(Effect.SHUFFLE) and player in ring:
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
        reminder = number if untaken and debt.player != claim.player and not debt.open else debt.reminder
        if reminder or debt.player not in (turn, claim.player):
            debts.append(replace(debt, pending=False, reminder=reminder))
    return tuple(debts)


def _side_after(round_: Round, deck: Deck, event: Event, card: Card) -> int:
    """One card of the other side is a slip or a misread. Two in a row show that a Flip was missed."""
    side = deck.side_of(card)
    believed = event.allowed or not round_.number or (round_.top and deck.side_of(round_.top) == side)
    return side if believed and side is not None else round_.side


def _victim(seating: Seating, ring: tuple[int, ...], direction: int, card: Card, player: int) -> int:
    """Between two players a Reverse passes the other by, so a penalty that comes with it hits its own player."""
    comes_back = len(ring) == 2 and card.does(Effect.REVERSE) and card.does(Effect.DRAW)
    return player if comes_back else seating.after(player, direction, ring)


def _left_in_hand(round_: Round, event: Event, card: Card, player: int) -> tuple[int, bool]:
    """Return what a player holds without this card and any that go beneath it, and whether that is known."""
    others = max(0, round_.hands.get(player, round_.hand_size) - 1)
    if not card.does(Effect.DISCARD_ALL):
        return others, True
    return max(0, others - (event.count or 0)), others == 0 if event.count is None else event.count <= others


def played(round_: Round, rules: Rules, seating: Seating, event: Event, claim: Claim, number: int) -> Round:
    """Return the round with the card on top and its effect applied."""
    card, player, carried = event.card, claim.player, 0
    assert card
    if round_.penalty and (claim.stacks or claim.jumps):
        carried, round_ = round_.penalty.count if rules.stacks else 0, round_.excused()
    doubted = doubted_by(round_, rules, seating, event, claim) | mercy.doubted_by(round_, rules, seating, card, player)
    # A jumped Reverse replaces the first one's turn-about instead of undoing it.
    reverses = card.does(Effect.REVERSE) and not (claim.jumps and round_.drew is None)
    direction = -round_.direction if reverses != claim.turned_round else round_.direction
    held, counted = _left_in_hand(round_, event, card, player)
    hands, doubtful = {**round_.hands, player: held}, round_.doubtful.union(doubted, [] if counted else [player])
    ring = (round_ if player in round_.hands else round_.given(player, 0)).ring(seating)
    victim = _victim(seating, ring, direction, card, player)
    gives = card.does(GIVING) and (victim != player or held > 0)
    skips = gives or card.does(Effect.SKIP) or (card.does(Effect.REVERSE) and len(ring) == 2)
    turn = player if card.does(Effect.SKIP_ALL) else seating.after(victim, direction, ring) if skips else victim
    debts, penalty = _debts_after(round_, event, claim, number, turn), None
    color_before = round_.color if round_.sure and not event.gap else None
    if gives:
        penalty = Penalty(victim, carried + card.face.count, color_before)
        hands[victim] += penalty.count
        debts = tuple(debt for debt in debts if not (debt.open and debt.player == victim))  # that colour has come
        debts += (Debt(victim, penalty.count, number, pending=True, open=card.does(Effect.DRAW_UNTIL)),)
    if card.does(Effect.OTHERS_DRAW):
        count, others = card.face.count, [seat for seat in ring if seat != player]
        hands |= {seat: hands[seat] + count for seat in others}
        # The camera will see the next player take them, but a draw that is tapped in is that player's turn.
        debts += tuple(Debt(seat, count, number) for seat in others if event.camera or seat != turn)
    unclear = event.gap or not event.sure or card.does(Effect.SPECIAL)
    after = Round(
        turn, hands, round_.hand_size, direction, debts,
        side=_side_after(round_, rules.deck, event, card), knocked_out=round_.knocked_out, may_be_out=round_.may_be_out,
        doubtful=doubtful or NOBODY, turn_in_doubt=claim.guess or unclear,
        way_in_doubt=len(ring) > 2 and (unclear or (round_.way_in_doubt and not claim.shows_the_way)),
        top=card, color=card.color or event.color, player=player, number=number, color_event=number,
        sure=event.sure, guess=claim.guess, gap=event.gap, held=held,
        denies=color_before if card.does(Effect.CHALLENGE) and not round_.misfit else None,
        penalty=penalty, skipped=victim if skips else None, may_catch=True,
        safe=round_.called if claim.guess or player in round_.called else NOBODY,
    )  # fmt: skip
    if held or player in doubtful:  # a last card moves no hands
        after = _moved(after, rules, seating, event.swap)
    return _flipped(after if held else replace(after, doubtful=after.doubtful | after.moved), rules.deck)
