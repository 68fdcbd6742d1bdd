"""Judges what players call out: a challenge, UNO, and a catch."""

from dataclasses import replace

from ..language import either, joined
from . import rulings
from .deck import Effect
from .events import Event
from .options import HouseRule
from .rules import UNO_PENALTY
from .rulings import Finding, Ruling
from .state import Game, Step


def accused_holds(game: Game) -> int | None:
    round_ = game.round
    if not (game.rules.turns and round_ and round_.known_player is not None):
        return None
    return round_.known_count(round_.known_player)


def challenge_bar(game: Game) -> Finding | None:
    """Return why no challenge can be made now, if none can."""
    round_ = game.round
    if not game.rules.deck.with_effect(Effect.CHALLENGE):
        return Finding.CHALLENGES_OFF
    if not (
        round_
        and round_.penalty
        and round_.last_play.player is not None
        and round_.top
        and round_.top.does(Effect.CHALLENGE)
    ):
        return Finding.NO_CHALLENGE
    if game.rules.has(HouseRule.NO_CHALLENGE):
        return Finding.CHALLENGES_OFF
    return Finding.LAST_CARD if accused_holds(game) == 0 else None


def _wrong_size(game: Game, shown: int) -> str | None:
    held = accused_holds(game)
    if held is None or held == shown:
        return None
    assert game.round
    accused = game.named(game.round.last_play.player, rulings.ACCUSED)
    return rulings.HAND_SIZE(shown=rulings.cards(shown), accused=accused, held=held)


def challenge(game: Game, event: Event) -> Step:
    challenger = game.seating.find(event.player) if event.player else None
    round_, rules, color_word = game.round, game.rules, game.rules.deck.color_word
    if bar := challenge_bar(game):
        cards = either(face.title for face in rules.deck.with_effect(Effect.CHALLENGE))
        return game, Ruling(bar, {"card": cards or rulings.DRAW_CARD}, bool(cards) and bar is Finding.CHALLENGES_OFF)
    assert round_ and round_.top and round_.penalty and round_.last_play.player is not None
    card, penalty, accused, guilty = round_.top, round_.penalty, round_.last_play.player, event.challenge.guilty
    facts = {
        "card": card,
        "colour": color_word,
        "accused": game.named(round_.known_player, rulings.ACCUSED),
        "victim": game.named(penalty.victim if round_.victim_is_known else None, rulings.CHALLENGER),
    }
    if rules.turns and round_.victim_is_known and challenger not in (None, penalty.victim):
        return game, Ruling(Finding.NOT_VICTIM, facts)
    queries: tuple[str, ...] = ()
    if event.challenge.hand is not None:
        color = penalty.color_before or event.color
        if not color:
            return game, Ruling(Finding.ASK_COLOR, facts)
        guilty = rules.is_bluff(event.challenge.hand, color)
        queries = tuple(filter(None, [_wrong_size(game, len(event.challenge.hand))]))
    house = penalty.count > card.face.count or bool(guilty and rules.has(HouseRule.WILD_COUNTS))
    if guilty:
        round_ = round_.without_penalty().with_debt(accused, penalty.count, until_color=card.does(Effect.DRAW_UNTIL))
        round_ = round_.with_turn(penalty.victim)
        ruling = Ruling(
            Finding.GUILTY, {**facts, "takes": rulings.taking(card, penalty.count, color_word)}, house, queries
        )
    else:
        debts = tuple(replace(debt, count=debt.count + 2 * debt.pending) for debt in round_.debts)
        round_ = replace(round_.with_cards_added(penalty.victim, 2), debts=debts)
        takes = rulings.taking(card, penalty.count + 2, color_word)
        ruling = Ruling(Finding.INNOCENT, {**facts, "takes": takes}, house, queries)
    doubtful = (
        round_.doubts.counts | {accused, penalty.victim} if round_.last_play.player_is_guess else round_.doubts.counts
    )
    round_ = replace(round_, penalty=None).with_last_play(denied_color=None).with_doubts(counts=doubtful)
    return replace(game, round=round_.with_since_play(call_ruling=ruling)), ruling


def doubt_about_hand(game: Game, event: Event, unsure: int) -> str | None:
    """Say why a hand read from a photo cannot be judged, if so. `unsure` more cards showed than the event lists."""
    finding, hand, held = challenge(game, event)[1].finding, event.challenge.hand or (), accused_holds(game)
    if finding not in (Finding.GUILTY, Finding.INNOCENT):
        return None
    if finding is Finding.GUILTY and (held is None or len(hand) <= held):
        return None  # one sure card proves it, unless the photo shows cards that are not in the hand
    if size := _wrong_size(game, len(hand) + unsure):
        return joined([size, rulings.WHOLE_HAND])
    return rulings.HAND_IN_DOUBT if unsure or not hand else None


def call_uno(game: Game, event: Event) -> Step:
    player, round_ = game.seating.find(event.player or ""), game.round
    if round_:
        uno = round_.uno
        round_ = round_.with_uno(called=uno.called | {player}, safe_from_catch=uno.safe_from_catch | {player})
        game = replace(game, round=round_)
    return game, Ruling(Finding.UNO, dict.fromkeys(("player", "who"), game.seating.name(player)))


def catch(game: Game, event: Event) -> Step:
    player, round_, count = game.seating.find(event.player or ""), game.round, game.rules.uno_penalty
    name = game.seating.name(player)
    facts = {"player": name, "who": name, "count": count, "cards": rulings.cards(count)}
    if not game.rules.turns:
        return game, Ruling(Finding.HANDS_UNKNOWN, facts)
    if not round_ or player in round_.uno.safe_from_catch:
        return game, Ruling(Finding.NO_CATCH, facts)
    if round_.catchable_player == player:
        ruling = Ruling(Finding.CAUGHT, facts, count != UNO_PENALTY)
        round_ = round_.with_debt(player, count) if count else round_
        return replace(game, round=round_.with_uno(catch_is_open=False).with_since_play(call_ruling=ruling)), ruling
    could_be = player in round_.unknown_counts or (
        round_.last_play.player_is_guess and round_.hands.get(player, 0) <= 2
    )
    if could_be and round_.uno.catch_is_open and round_.known_player in (None, player):
        return replace(game, round=round_.with_counts_in_doubt([player])), Ruling(Finding.HANDS_UNKNOWN, facts)
    return game, Ruling(Finding.NO_CATCH, facts)
