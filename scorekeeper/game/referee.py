"""Judges what happens within a round. Each function takes the game and an event, and returns the next step."""

from dataclasses import replace

from . import rulings
from .cards import NUMBERS, Card, RecordError
from .events import Event
from .round import Round, opened, played
from .rules import UNO_PENALTY, HouseRule
from .rulings import Finding, Ruling, Verdict
from .state import Alarm, Game, Step

FIRST_CARDS = {"skip": Finding.FIRST_SKIP, "draw2": Finding.FIRST_DRAW_TWO, "reverse": Finding.FIRST_REVERSE}
BY_HOUSE_RULE = (Finding.STACKED, Finding.JUMPED_IN, Finding.SAME_NUMBER, Finding.ACTION_FINISH, Finding.ALLOWED)


def _named(game: Game, player: int, nobody: str) -> str:
    return game.seating.name(player) if game.rules.turns else nobody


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
    if symbol not in rulings.EFFECTS or (symbol in NUMBERS and HouseRule.SEVEN_O not in game.rules.house):
        return rulings.GO_ON
    if symbol == "wild-custom" and game.rules.blanks:
        return rulings.phrase(rulings.OWN_BLANK, {"text": " Or: ".join(game.rules.blanks)})
    victim = _named(game, after.after(game.seating, after.player), rulings.NEXT_PLAYER)
    return rulings.phrase(rulings.EFFECTS[symbol], {"victim": victim, "count": after.penalty and after.penalty.count})


def _on_the_pile(round_: Round, card: Card) -> Finding:
    fits = round_.fits(card)
    if round_.top is None:
        return Finding.NO_START
    if fits is not False:
        return Finding.MATCH if fits else Finding.COLOR_UNKNOWN
    if round_.misfit and round_.before and round_.before.fits(card) is not False:
        return Finding.REPLACES
    return Finding.TOP_UNSURE if not round_.sure else Finding.WRONG_COLOR if round_.top.wild else Finding.NO_MATCH


def _finishes_on_an_action(game: Game, round_: Round, event: Event, player: int) -> bool:
    assert event.card
    counted = game.rules.turns and not (round_.guessed or event.camera)
    barred = HouseRule.NO_ACTION_FINISH in game.rules.house and event.card.symbol not in NUMBERS
    return barred and counted and round_.hands.get(player) == 1


def play(game: Game, event: Event, number: int) -> Step:
    card, rules, seating = event.card, game.rules, game.seating
    assert card
    if event.swap:
        seating.find(event.swap)
    before = round_ = game.round or replace(Round.dealt(seating, game.dealer, rules.hand_size), guessed=True)
    on_the_pile = finding = _on_the_pile(round_, card)
    if finding is Finding.REPLACES and round_.before:
        round_ = round_.before

    victim = round_.penalty.victim if round_.penalty and round_.stackable(card, rules) else None
    turn = round_.whose_turn(seating)
    player = seating.find(event.player) if event.player else turn if victim is None else victim
    stacks = victim is not None and (player == victim or not rules.turns)
    adds = round_.may_add(card, rules) and player == round_.player
    in_turn = stacks or adds or player in (turn, round_.drew) or not rules.turns
    jumps = not in_turn and HouseRule.JUMP_IN in rules.house and card == round_.top and not card.wild
    if not (in_turn or jumps) and finding in (Finding.MATCH, Finding.COLOR_UNKNOWN):
        finding = Finding.TURN_UNKNOWN if round_.guessed or event.camera else Finding.OUT_OF_TURN
    elif finding in (Finding.MATCH, Finding.COLOR_UNKNOWN) and _finishes_on_an_action(game, round_, event, player):
        finding = Finding.ACTION_FINISH
    elif finding is Finding.MATCH and (stacks or jumps or adds):
        finding = Finding.STACKED if stacks else Finding.JUMPED_IN if jumps else Finding.SAME_NUMBER
    misfit = (Ruling(finding).verdict is Verdict.ILLEGAL or on_the_pile is Finding.TOP_UNSURE) and not event.allowed
    finding = _doubt(event) or finding

    after = played(round_, rules, seating, event, card, player, stacks=stacks, jumps=jumps)
    guessed = after.guessed or (not event.player and round_.may_add(card, rules))  # it may be the last player's
    after = replace(after, number=number, color_event=number, misfit=misfit, guessed=guessed, before=before)
    facts = {
        "card": card, "top": round_.top, "color": round_.color, "symbol": round_.top and round_.top.symbol_title,
        "player": seating.name(player), "turn": seating.name(turn), "then": _effect(game, after, card),
    }  # fmt: skip
    seven_o = finding is Finding.MATCH and card.symbol in ("7", "0") and HouseRule.SEVEN_O in rules.house
    ruling = Ruling(finding, facts, seven_o or finding in BY_HOUSE_RULE)
    return replace(
        game, round=after, alarm=Alarm(number, ruling) if ruling.verdict is Verdict.ILLEGAL else None
    ), ruling


def name_color(game: Game, event: Event, number: int) -> Step:
    if not (game.round and game.round.top and game.round.top.wild):
        return game, Ruling(Finding.NO_WILD)
    round_ = replace(game.round, color=event.color, color_event=number)
    return replace(game, round=round_), Ruling(Finding.COLOR_NAMED, {"color": event.color})


def take_back(game: Game, event: Event) -> Step:
    if not (game.round and game.round.before):
        return replace(game, alarm=None), Ruling(Finding.NO_TAKE_BACK)
    beneath = game.round.before if game.round.before.top else None
    return replace(game, round=beneath, alarm=None), Ruling(Finding.TAKEN_BACK, {"card": game.round.top})


def draw(game: Game, event: Event) -> Step:
    round_, seating = game.round, game.seating
    named = seating.find(event.player) if event.player else None
    if not round_:
        return game, Ruling(Finding.NO_START)
    turn = round_.whose_turn(seating)
    player = turn if named is None else named
    facts = {"player": _named(game, player, rulings.SOMEONE), "turn": seating.name(turn)}
    round_ = replace(round_.given(player, 1), penalty=None, catchable=None, called=frozenset())
    in_turn = player == turn or not game.rules.turns
    if not (in_turn or round_.guessed):
        return replace(game, round=round_), Ruling(Finding.DREW_OUT_OF_TURN, facts)
    keeps = HouseRule.KEEP_DRAWING in game.rules.house
    round_ = replace(round_, drew=player, turn=player if keeps else round_.after(seating, player))
    finding = Finding.TURN_UNKNOWN if not in_turn else Finding.KEEPS_DRAWING if keeps else Finding.DREW
    return replace(game, round=round_), Ruling(finding, facts, finding is Finding.KEEPS_DRAWING)


def challenge_bar(game: Game) -> Finding | None:
    """Return why no challenge can be made now, if none can."""
    round_ = game.round
    if not (round_ and round_.penalty and round_.player is not None and str(round_.top) == "wild-draw4"):
        return Finding.NO_CHALLENGE
    if HouseRule.NO_CHALLENGE in game.rules.house:
        return Finding.CHALLENGES_OFF
    if game.rules.turns and not round_.guessed and round_.hands[round_.player] == 0:
        return Finding.LAST_CARD
    return None


def challenge(game: Game, event: Event) -> Step:
    challenger = game.seating.find(event.player) if event.player else None
    if bar := challenge_bar(game):
        return game, Ruling(bar, house=bar is Finding.CHALLENGES_OFF)
    round_, rules = game.round, game.rules
    assert round_ and round_.penalty and round_.player is not None
    penalty, accused, guilty = round_.penalty, round_.player, event.guilty
    facts = {
        "accused": _named(game, accused, rulings.ACCUSED),
        "victim": _named(game, penalty.victim, rulings.CHALLENGER),
    }
    if rules.turns and not round_.guessed and challenger not in (None, penalty.victim):
        return game, Ruling(Finding.NOT_VICTIM, facts)
    house = penalty.count > 4
    if event.hand is not None:
        color = penalty.color_before or event.color
        if not color:
            return game, Ruling(Finding.ASK_COLOR)
        guilty = rules.is_bluff(event.hand, color)
    house = house or bool(guilty and HouseRule.WILD_COUNTS in rules.house)
    if guilty:
        round_ = replace(
            round_.given(penalty.victim, -penalty.count).given(accused, penalty.count), turn=penalty.victim
        )
        ruling = Ruling(Finding.GUILTY, {**facts, "count": penalty.count}, house)
    else:
        round_ = round_.given(penalty.victim, 2)
        ruling = Ruling(Finding.INNOCENT, {**facts, "count": penalty.count + 2}, house)
    return replace(game, round=replace(round_, penalty=None, decided=ruling)), ruling


def hand_leaves_doubt(game: Game, event: Event, unsure: int) -> bool:
    """Whether a hand read from a photo is too uncertain to judge. `unsure` more cards showed than the event lists."""
    finding, round_, hand = challenge(game, event)[1].finding, game.round, event.hand or ()
    if finding not in (Finding.GUILTY, Finding.INNOCENT):
        return False
    assert round_ and round_.player is not None
    held = round_.hands[round_.player] if game.rules.turns and not round_.guessed else None
    if finding is Finding.GUILTY:  # one sure card proves it, unless the photo shows cards that are not in the hand
        return held is not None and len(hand) > held
    return bool(unsure) or not hand or held not in (None, len(hand))


def _subject(game: Game, event: Event) -> tuple[int, dict[str, object]]:
    if not event.player:
        raise RecordError(f'"{event.event}" needs "player"')
    player = game.seating.find(event.player)
    return player, {"player": game.seating.name(player)}


def call_uno(game: Game, event: Event) -> Step:
    (player, facts), round_ = _subject(game, event), game.round
    if round_:
        catchable = None if round_.catchable == player else round_.catchable
        game = replace(game, round=replace(round_, called=round_.called | {player}, catchable=catchable))
    return game, Ruling(Finding.UNO, facts)


def catch(game: Game, event: Event) -> Step:
    (player, facts), round_, count = _subject(game, event), game.round, game.rules.uno_penalty
    facts |= {"count": count, "cards": "card" if count == 1 else "cards"}
    if not game.rules.turns:
        return game, Ruling(Finding.HANDS_UNKNOWN, facts)
    if round_ and round_.catchable == player and round_.hands[player] == 1:
        ruling = Ruling(Finding.CAUGHT, facts, count != UNO_PENALTY)
        return replace(game, round=replace(round_.given(player, count), catchable=None, decided=ruling)), ruling
    if round_ and round_.guessed and player not in round_.called:
        # The table can see the hand and the referee cannot, so the table's word sets the count.
        round_ = replace(round_, hands={**round_.hands, player: 1 + count}, called=round_.called | {player})
        return replace(game, round=round_), Ruling(Finding.HANDS_UNKNOWN, facts)
    return game, Ruling(Finding.NO_CATCH, facts)
