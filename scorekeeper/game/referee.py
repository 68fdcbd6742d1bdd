"""Judges the cards of a round. Each function takes the game and an event, and returns the next step."""

from dataclasses import replace

from ..language import Text, joined
from . import rulings
from .cards import Card
from .deck import GIVING, Deck, Effect
from .effects import apply_play
from .events import Event
from .opening import give_lead_to, start_round
from .options import HouseRule
from .round import Round
from .rules import Rules
from .rulings import Finding, Ruling, Verdict
from .state import Alarm, Game, Step
from .turns import Claim, claim_of

FIRST_CARDS = {
    Effect.SKIP: Finding.FIRST_SKIP, Effect.DRAW: Finding.FIRST_DRAW, Effect.REVERSE: Finding.FIRST_REVERSE,
    Effect.FLIP: Finding.FIRST_FLIP,
}  # fmt: skip
MISMATCHES = (Finding.NO_MATCH, Finding.WRONG_COLOR, Finding.COLOR_UNKNOWN)
BY_HOUSE_RULE = (Finding.JUMPED_IN, Finding.SAME_NUMBER, Finding.ACTION_FINISH, Finding.ALLOWED)


def _doubt(event: Event) -> Finding | None:
    """Return what stands in for any verdict on this card: the family's word, or the camera's doubt."""
    return (
        Finding.ALLOWED
        if event.play.allowed
        else Finding.UNSURE
        if not event.evidence.sure
        else Finding.GAP
        if event.evidence.gap
        else None
    )


def _facts(rules: Rules, round_: Round | None, card: Card) -> dict[str, object]:
    side = rules.deck.sides[round_.side if round_ else 0].title
    return {"card": card, "cards": rulings.cards(card.face.count), "side": side, "colour": rules.deck.color_word}


def _first(rules: Rules, card: Card) -> Finding:
    if rules.deck.side_of(card):
        return Finding.FIRST_WRONG_SIDE
    if not rules.opens(card):
        return Finding.FLIP_AGAIN
    return Finding.FIRST_WILD if card.wild else FIRST_CARDS.get(card.face.effect, Finding.FIRST_CARD)


def start(game: Game, event: Event, number: int) -> Step:
    card, rules = event.card, game.rules
    assert card
    dealer = game.seating.find(event.seats.dealer) if event.seats.dealer else game.dealer
    ruling = Ruling(
        _doubt(event) or _first(rules, card), _facts(rules, None, card) | {"count": card.face.count}, event.play.allowed
    )
    if ruling.verdict is Verdict.ILLEGAL:
        return replace(game, alarm=Alarm(number, ruling)), ruling
    round_ = start_round(rules, game.seating, dealer, event, card, number)
    return replace(game, deal=dealer, round=round_, alarm=None), ruling


def _effect(game: Game, after: Round, card: Card) -> Text | None:
    """Say what the card makes happen, if anything."""
    rules, effect = game.rules, game.rules.effect(card)
    if effect is Effect.REVERSE and after.skipped is not None:
        effect = Effect.SKIP
    if card.does(GIVING) and not after.penalty:
        return None
    if effect is Effect.SPECIAL and rules.special_text:
        return rulings.OWN_WORDS(card=card.title, text=rules.special_text)
    if effect is Effect.BLANK and rules.blanks:
        others = (rulings.OR_ELSE(text=text) for text in rules.blanks[1:])
        return joined([rulings.OWN_WORDS(card=card.title, text=rules.blanks[0]), *others])
    victim = game.named(after.skipped if after.victim_is_known else None, rulings.NEXT_PLAYER)
    count = after.penalty.count if after.penalty else card.face.count
    said = rulings.effect_of(card, effect, victim, count, rules.deck.color_word)
    own = unstacked(game, after)
    return joined([said, rulings.UNLESS_TAKEN(count=own)]) if own else said


def _may_follow(deck: Deck, round_: Round, card: Card) -> bool:
    return deck.side_of(card) in (None, round_.side) and round_.fits(card) is not False


def _on_the_pile(deck: Deck, round_: Round, card: Card) -> Finding:
    if round_.last_card is None:
        return Finding.NO_START
    side, top = deck.side_of(card), round_.top
    wrong_side = side not in (None, round_.side, top and deck.side_of(top))
    if top and not wrong_side and (fits := round_.fits(card)) is not False:
        return Finding.MATCH if fits else Finding.COLOR_UNKNOWN
    if round_.last_play.looked_illegal and round_.previous and _may_follow(deck, round_.previous, card):
        return Finding.REPLACES
    if top is None:
        return Finding.NO_TURN_UP
    if not round_.last_play.card_is_sure:
        return Finding.TOP_UNSURE
    if wrong_side:
        return Finding.WRONG_SIDE
    if deck.side_of(top) not in (None, side) and not round_.last_play.looked_illegal:
        # One of the two cards shows that a Flip was missed.
        return Finding.GAP
    return Finding.WRONG_COLOR if top.wild else Finding.NO_MATCH


def _finishes_on_an_action(game: Game, round_: Round, card: Card, claim: Claim) -> bool:
    barred = game.rules.has(HouseRule.NO_ACTION_FINISH) and not card.face.is_number
    return barred and game.rules.turns and not claim.guess and round_.known_count(claim.player) == 1


def _out_of_turn(game: Game, round_: Round, event: Event, claim: Claim) -> Finding:
    assert event.card
    if claim.guess or claim.turned_round or round_.doubts.turn or event.evidence.told:
        return Finding.TURN_UNKNOWN
    answers = claim.player == round_.skipped and round_.penalty and event.play.stacked
    if answers and round_.top and game.rules.outbids(round_.top, event.card):
        return Finding.STACK_TOO_SMALL
    if claim.player in round_.knocked_out:
        return Finding.WAS_KNOCKED_OUT
    if claim.player == round_.skipped:
        return Finding.WAS_SKIPPED
    if (
        round_.last_card
        and round_.last_card.does(Effect.REVERSE)
        and round_.last_play.player is not None
        and round_.since_play.just_drew is None
    ):
        was_next = game.seating.after(round_.last_play.player, -round_.direction, round_.active_players(game.seating))
        return Finding.WAS_REVERSED if claim.player == was_next else Finding.OUT_OF_TURN
    return Finding.OUT_OF_TURN


def _from_that_player(game: Game, round_: Round, event: Event, claim: Claim, on_the_pile: Finding) -> Finding:
    assert event.card
    if on_the_pile in MISMATCHES and game.rules.outbids(event.card, round_.top):
        if claim.stacks:
            on_the_pile = Finding.MATCH
        elif claim.guess or round_.doubts.turn:  # it may be its victim's answer all the same
            return Finding.TURN_UNKNOWN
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
    dealt = Round.from_deal(game.seating, game.dealer, game.rules.hand_size)
    return dealt.with_doubts(counts=frozenset(dealt.hands), turn=True, direction=True)


def _led_with(game: Game, round_: Round, card: Card, claim: Claim) -> Round:
    """The deal does not always move as it should. But a card that answers the first may not be the lead at all."""
    led = give_lead_to(round_, game.seating, claim.player)
    if round_.penalty and (claim.jumps or round_.may_stack(card, game.rules)):
        return led.with_counts_in_doubt(led.hands)
    return led.with_doubts(direction=True) if claim.jumps and card.does(Effect.REVERSE) else led


def _is_by_house_rule(rules: Rules, finding: Finding, card: Card) -> bool:
    if finding is Finding.MATCH:
        return bool(card.face.seven_o) and rules.by_choice(HouseRule.SEVEN_O)
    return not rules.deck.stacks_upward if finding is Finding.STACKED else finding in BY_HOUSE_RULE


def play(game: Game, event: Event, number: int) -> Step:
    card, rules, seating = event.card, game.rules, game.seating
    assert card
    if event.play.swap:
        seating.find(event.play.swap)
    before = game.round or _joined_late(game)
    on_the_pile = _on_the_pile(rules.deck, before, card)
    round_ = before.without_last_card() if on_the_pile is Finding.REPLACES else before
    claim = claim_of(round_, rules, seating, event)
    if (event.evidence.from_camera or event.evidence.told) and not (claim.in_turn or round_.play_has_begun):
        round_ = _led_with(game, round_, card, claim)
        claim = claim_of(round_, rules, seating, event)
    finding = _from_that_player(game, round_, event, claim, on_the_pile)
    misfit = (
        Ruling(finding).verdict is Verdict.ILLEGAL or on_the_pile is Finding.TOP_UNSURE
    ) and not event.play.allowed
    finding = _doubt(event) or finding

    after = apply_play(round_, rules, seating, event, claim, number)
    # If a card out of turn is left lying, play may go on from either player.
    astray = event.evidence.from_camera and misfit and not (claim.in_turn or claim.jumps)
    # A Reverse that is the first card played may have led, or may have jumped in.
    either_way = after.doubts.direction and not round_.play_has_begun and card.does(Effect.REVERSE)
    after = replace(after, previous=before)
    if misfit:
        after = after.with_last_play(looked_illegal=True)
    if astray or either_way:
        after = after.with_doubts(turn=True)
    facts = _facts(rules, round_, card) | {
        "top": round_.top, "color": round_.color, "symbol": round_.top and round_.top.face.title,
        "player": seating.name(claim.player), "turn": seating.name(round_.whose_turn(seating)),
        "then": _effect(game, after, card), "who": seating.name(claim.player), "guess": claim.guess,
    }  # fmt: skip
    ruling = Ruling(finding, facts, _is_by_house_rule(rules, finding, card))
    alarm = Alarm(number, ruling) if ruling.verdict is Verdict.ILLEGAL else None
    return replace(game, round=after, alarm=alarm), ruling


def unstacked(game: Game, round_: Round) -> int | None:
    """Return the top card's own penalty, if more is asked for and nobody saw whether the cards before were drawn."""
    own = round_.top.face.count if round_.top else 0
    unseen = not game.rules.turns or round_.last_play.player_is_guess
    return own if unseen and round_.penalty and round_.penalty.count > own else None


def turn_up(game: Game, event: Event, number: int) -> Step:
    """The card that a Flip brings to the top was played by nobody, and has no effect."""
    round_, card = game.round, event.card
    assert card
    facts = _facts(game.rules, round_, card)
    if not (round_ and round_.last_play.flip_card):
        return game, Ruling(Finding.NO_FLIP, facts)
    if event.evidence.sure and game.rules.deck.side_of(card) not in (None, round_.side):
        return game, Ruling(Finding.TURNED_UP_WRONG_SIDE, facts)
    color = card.color or event.color
    round_ = replace(round_, top=card, color=color)
    round_ = round_.with_last_play(turn_up_event=number, color_event=number, card_is_sure=event.evidence.sure)
    finding = Finding.UNSURE if not event.evidence.sure else Finding.TURNED_UP if color else Finding.TURNED_UP_WILD
    return replace(game, round=round_, alarm=None), Ruling(finding, facts)


def name_color(game: Game, event: Event, number: int) -> Step:
    if not (game.round and game.round.top and game.round.top.wild):
        return game, Ruling(Finding.NO_WILD)
    deck, facts = game.rules.deck, _facts(game.rules, game.round, game.round.top) | {"color": event.color}
    if event.color not in deck.sides[game.round.side].color_names:
        return game, Ruling(Finding.COLOR_WRONG_SIDE, facts)
    round_ = replace(game.round, color=event.color).with_last_play(color_event=number)
    return replace(game, round=round_), Ruling(Finding.COLOR_NAMED, facts)


def take_back(game: Game, event: Event) -> Step:
    if not (game.round and game.round.previous):
        return replace(game, alarm=None), Ruling(Finding.NO_TAKE_BACK)
    beneath = game.round.without_last_card() if game.round.previous.last_card else None
    return replace(game, round=beneath, alarm=None), Ruling(Finding.TAKEN_BACK, {"card": game.round.last_card})
