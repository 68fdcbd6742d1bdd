"""Judges the cards of a round. Each function takes the game and an event, and returns the next step."""

from dataclasses import replace

from . import rulings
from .cards import Card
from .effects import led_by, opened, played
from .events import Event
from .options import HouseRule
from .round import Round
from .rulings import Finding, Ruling, Verdict
from .state import Alarm, Game, Step
from .turns import Claim, claim_of

FIRST_CARDS = {"skip": Finding.FIRST_SKIP, "draw2": Finding.FIRST_DRAW_TWO, "reverse": Finding.FIRST_REVERSE}
BY_HOUSE_RULE = (Finding.STACKED, Finding.JUMPED_IN, Finding.SAME_NUMBER, Finding.ACTION_FINISH, Finding.ALLOWED)


def _doubt(event: Event) -> Finding | None:
    """Return what stands in for any verdict on this card: the family's word, or the camera's doubt."""
    return (
        Finding.ALLOWED if event.allowed else Finding.UNSURE if not event.sure else Finding.GAP if event.gap else None
    )


def start(game: Game, event: Event, number: int) -> Step:
    card = event.card
    assert card
    dealer = game.seating.find(event.dealer) if event.dealer else game.dealer
    finding = Finding.FIRST_WILD if card.wild else FIRST_CARDS.get(card.symbol, Finding.FIRST_CARD)
    ruling = Ruling(
        _doubt(event) or (finding if game.rules.opens(card) else Finding.FLIP_AGAIN), {"card": card}, event.allowed
    )
    if ruling.verdict is Verdict.ILLEGAL:
        return replace(game, alarm=Alarm(number, ruling)), ruling
    round_ = opened(game.seating, dealer, game.rules.hand_size, event, card, number)
    return replace(game, deal=dealer, round=round_, alarm=None), ruling


def _effect(game: Game, after: Round, card: Card) -> str:
    """Say what the card makes happen."""
    assert after.player is not None
    symbol = "skip" if card.symbol == "reverse" and len(after.ring(game.seating)) == 2 else card.symbol
    if symbol not in rulings.EFFECTS or (card.face.is_number and HouseRule.SEVEN_O not in game.rules.house):
        return rulings.GO_ON
    if symbol == "wild-custom" and game.rules.blanks:
        return rulings.phrase(rulings.OWN_BLANK, {"text": " Or: ".join(game.rules.blanks)})
    victim = game.named(after.skipped if after.victim_is_known else None, rulings.NEXT_PLAYER)
    said = rulings.phrase(rulings.EFFECTS[symbol], {"victim": victim, "count": after.penalty and after.penalty.count})
    own = unstacked(game, after)
    return f"{said} {rulings.phrase(rulings.UNLESS_TAKEN, {'count': own})}" if own else said


def _on_the_pile(round_: Round, card: Card) -> Finding:
    fits = round_.fits(card)
    if round_.top is None:
        return Finding.NO_START
    if fits is not False:
        return Finding.MATCH if fits else Finding.COLOR_UNKNOWN
    if round_.misfit and round_.before and round_.before.fits(card) is not False:
        return Finding.REPLACES
    return Finding.TOP_UNSURE if not round_.sure else Finding.WRONG_COLOR if round_.top.wild else Finding.NO_MATCH


def _finishes_on_an_action(game: Game, round_: Round, card: Card, claim: Claim) -> bool:
    barred = HouseRule.NO_ACTION_FINISH in game.rules.house and not card.face.is_number
    return barred and game.rules.turns and not claim.guess and round_.known_count(claim.player) == 1


def _out_of_turn(game: Game, round_: Round, event: Event, claim: Claim) -> Finding:
    if claim.guess or claim.turned_round or round_.turn_in_doubt or event.told:
        return Finding.TURN_UNKNOWN
    if claim.player == round_.skipped:
        return Finding.WAS_SKIPPED
    if round_.top and round_.top.symbol == "reverse" and round_.player is not None and round_.drew is None:
        was_next = game.seating.after(round_.player, -round_.direction, round_.ring(game.seating))
        return Finding.WAS_REVERSED if claim.player == was_next else Finding.OUT_OF_TURN
    return Finding.OUT_OF_TURN


def _from_that_player(game: Game, round_: Round, event: Event, claim: Claim, on_the_pile: Finding) -> Finding:
    assert event.card
    if on_the_pile not in (Finding.MATCH, Finding.COLOR_UNKNOWN):
        return on_the_pile
    if not (claim.in_turn or claim.jumps):
        return _out_of_turn(game, round_, event, claim)
    if _finishes_on_an_action(game, round_, event.card, claim):
        return Finding.ACTION_FINISH
    if on_the_pile is Finding.MATCH and (claim.stacks or claim.jumps or claim.adds):
        return Finding.STACKED if claim.stacks else Finding.JUMPED_IN if claim.jumps else Finding.SAME_NUMBER
    return on_the_pile


def _joined_late(game: Game) -> Round:
    dealt = Round.dealt(game.seating, game.dealer, game.rules.hand_size)
    return replace(dealt, doubtful=frozenset(dealt.hands), turn_in_doubt=True, way_in_doubt=True)


def _led_with(game: Game, round_: Round, card: Card, claim: Claim) -> Round:
    """The deal does not always move as it should. But a card that answers the first may not be the lead at all."""
    led = led_by(round_, game.seating, claim.player)
    if round_.penalty and (claim.jumps or round_.stackable(card, game.rules)):
        return led.doubting(led.hands)
    return replace(led, way_in_doubt=True) if claim.jumps and card.symbol == "reverse" else led


def play(game: Game, event: Event, number: int) -> Step:
    card, rules, seating = event.card, game.rules, game.seating
    assert card
    if event.swap:
        seating.find(event.swap)
    before = game.round or _joined_late(game)
    on_the_pile = _on_the_pile(before, card)
    round_ = before.lifted() if on_the_pile is Finding.REPLACES else before
    claim = claim_of(round_, rules, seating, event)
    if (event.camera or event.told) and not (claim.in_turn or round_.led):
        round_ = _led_with(game, round_, card, claim)
        claim = claim_of(round_, rules, seating, event)
    finding = _from_that_player(game, round_, event, claim, on_the_pile)
    misfit = (Ruling(finding).verdict is Verdict.ILLEGAL or on_the_pile is Finding.TOP_UNSURE) and not event.allowed
    finding = _doubt(event) or finding

    after = played(round_, rules, seating, event, claim, number)
    # If a card out of turn is left lying, play may go on from either player.
    astray = event.camera and misfit and not (claim.in_turn or claim.jumps)
    either_way = after.way_in_doubt and not round_.led and card.symbol == "reverse"  # it led, or it jumped in
    after = replace(after, misfit=misfit, turn_in_doubt=after.turn_in_doubt or astray or either_way, before=before)
    facts = {
        "card": card, "top": round_.top, "color": round_.color, "symbol": round_.top and round_.top.face.title,
        "player": seating.name(claim.player), "turn": seating.name(round_.whose_turn(seating)),
        "then": _effect(game, after, card), "who": seating.name(claim.player), "guess": claim.guess,
    }  # fmt: skip
    seven_o = finding is Finding.MATCH and card.symbol in ("7", "0") and HouseRule.SEVEN_O in rules.house
    ruling = Ruling(finding, facts, seven_o or finding in BY_HOUSE_RULE)
    alarm = Alarm(number, ruling) if ruling.verdict is Verdict.ILLEGAL else None
    return replace(game, round=after, alarm=alarm), ruling


def unstacked(game: Game, round_: Round) -> int | None:
    """Return the top card's own penalty, if more is asked for and nobody saw whether the cards before were drawn."""
    own = round_.top.face.count if round_.top else 0
    unseen = not game.rules.turns or round_.guess
    return own if unseen and round_.penalty and round_.penalty.count > own else None


def name_color(game: Game, event: Event, number: int) -> Step:
    if not (game.round and game.round.top and game.round.top.wild):
        return game, Ruling(Finding.NO_WILD)
    round_ = replace(game.round, color=event.color, color_event=number)
    return replace(game, round=round_), Ruling(Finding.COLOR_NAMED, {"color": event.color})


def take_back(game: Game, event: Event) -> Step:
    if not (game.round and game.round.before):
        return replace(game, alarm=None), Ruling(Finding.NO_TAKE_BACK)
    beneath = game.round.lifted() if game.round.before.top else None
    return replace(game, round=beneath, alarm=None), Ruling(Finding.TAKEN_BACK, {"card": game.round.top})
