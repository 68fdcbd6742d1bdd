"""Judges a card that is drawn, and takes the family's word for the size of a hand."""

from dataclasses import replace

from . import rulings
from .events import Event
from .opening import give_lead_to
from .options import HouseRule
from .round import Round
from .round_parts import NOBODY
from .rulings import Finding, Ruling
from .state import Game, Step
from .turns import named_doubts


def _drawer(game: Game, round_: Round, event: Event) -> int:
    """Without turns nobody's name is known, and whoever draws first after a penalty is its victim."""
    named = game.seating.find(event.player) if event.player else None
    if round_.penalty and (not game.rules.turns or (event.evidence.from_camera and named is None)):
        return round_.penalty.victim
    return round_.whose_turn(game.seating) if named is None else named


def _as_led(game: Game, round_: Round, player: int) -> Round:
    """The first to draw is in turn, unless the first card is a Draw Two that nobody has taken."""
    if round_.play_has_begun or (round_.cards_owed(player) and not round_.penalty):
        return round_
    return give_lead_to(round_, game.seating, round_.next_player(game.seating, player) if round_.penalty else player)


def _taken_towards_a_color(round_: Round, event: Event, player: int) -> Round:
    """Nobody knows beforehand how many it will be. One visit to the draw pile may bring them all."""
    debts = tuple(replace(debt, pending=False, begun=True) if debt.player == player else debt for debt in round_.debts)
    penalty = None if round_.penalty and round_.penalty.victim == player else round_.penalty
    after = replace(round_.with_cards_added(player, event.count or 1), debts=debts, penalty=penalty)
    after = after.with_uno(catch_is_open=False).with_doubts_if_taken_back([player])
    return after.with_counts_in_doubt([player] if event.evidence.from_camera else [])


def _paid(game: Game, round_: Round, event: Event, player: int) -> Round:
    """Return the round after a draw that is part of a penalty, and so was counted already."""
    oldest = next(debt for debt in round_.debts if debt.player == player)
    debts = (
        replace(debt, count=debt.count - (debt is oldest), pending=False, reminder_event=0)
        if debt.player == player
        else debt
        for debt in round_.debts
    )
    gives_up = round_.penalty is not None and round_.penalty.victim == player
    # One visit to the draw pile may bring every card, so the next may be the player's own turn.
    turn_may_have_come = round_.doubts.turn and player != round_.skipped
    may_be_their_turn = event.evidence.from_camera and (turn_may_have_come or player == round_.whose_turn(game.seating))
    may_still_stack = event.is_a_guess and gives_up and game.rules.stacks
    round_ = replace(
        round_,
        debts=tuple(debt for debt in debts if debt.count or debt.until_color),
        penalty=None if gives_up else round_.penalty,
    )
    round_ = round_.with_doubts(turn=round_.doubts.turn or may_be_their_turn or may_still_stack)
    round_ = round_.with_uno(catch_is_open=False).with_doubts_if_taken_back([player])
    return round_.with_counts_in_doubt([player] if may_be_their_turn and not oldest.reminder_event else [])


def _taken(round_: Round, event: Event, player: int) -> Round:
    # The camera may report a draw late, or infer it, so its draws cost nobody else their call.
    called = round_.uno.called - {player} if event.evidence.from_camera else NOBODY
    after = round_.with_cards_added(player, 1).with_uno(called=called)
    after = after.with_since_play(draws=(*round_.since_play.draws, player))
    return after.with_counts_in_doubt([player] if round_.hands.get(player) == 0 else [])


def _turn_taken(game: Game, round_: Round, event: Event, player: int) -> Round:
    turn = player if game.rules.has(HouseRule.KEEP_DRAWING) else round_.next_player(game.seating, player)
    round_ = round_.with_counts_in_doubt(round_.yet_to_draw_for_color)
    round_ = _taken(round_, event, player).with_turn(turn)
    round_ = replace(round_, play_has_begun=True, penalty=None, skipped=None)
    round_ = round_.with_since_play(just_drew=player).with_uno(catch_is_open=False)
    return round_.with_doubts(turn=round_.doubts.turn or event.is_a_guess)


def draw(game: Game, event: Event) -> Step:
    round_, seating = game.round, game.seating
    if not round_:
        for name in filter(None, (event.player, *(event.evidence.doubts or ()))):
            seating.find(name)
        return game, Ruling(Finding.NO_START)
    player, keeps = _drawer(game, round_, event), game.rules.has(HouseRule.KEEP_DRAWING)
    if event.evidence.from_camera and game.rules.turns:
        round_ = _as_led(game, round_, player)
    turn, guess = round_.whose_turn(seating), event.is_a_guess or (not event.player and round_.doubts.turn)
    facts = {
        "player": game.named(None if guess else player, rulings.SOMEONE), "turn": seating.name(turn),
        "who": seating.name(player), "guess": guess,
    }  # fmt: skip
    could_be_wrong = (
        round_.hands if guess else [player] if event.evidence.from_camera and keeps and player == turn else []
    )
    round_ = round_.with_counts_in_doubt(named_doubts(seating, event, could_be_wrong))
    if round_.draws_until_color(player):
        return replace(game, round=_taken_towards_a_color(round_, event, player)), Ruling(Finding.DREW_PENALTY, facts)
    if round_.cards_owed(player):
        return replace(game, round=_paid(game, round_, event, player)), Ruling(Finding.DREW_PENALTY, facts)
    if player == turn or not game.rules.turns:
        round_, finding = _turn_taken(game, round_, event, player), Finding.KEEPS_DRAWING if keeps else Finding.DREW
    elif event.evidence.from_camera or guess:
        round_, finding = _taken(round_, event, player).with_counts_in_doubt([player]), Finding.STRAY_DRAW
    elif round_.doubts.turn:
        round_, finding = _turn_taken(game, round_, event, player), Finding.TURN_UNKNOWN
    else:
        round_ = replace(_taken(round_, event, player), penalty=None).with_uno(catch_is_open=False)
        finding = Finding.DREW_OUT_OF_TURN
    return replace(game, round=round_), Ruling(
        finding, facts, finding is Finding.KEEPS_DRAWING and game.rules.by_choice(HouseRule.KEEP_DRAWING)
    )


def holds(game: Game, event: Event) -> Step:
    player, round_ = game.seating.find(event.player or ""), game.round
    if not (round_ and player in round_.players_dealt_in(game.seating)):
        return game, Ruling(Finding.NO_HAND, {"player": game.seating.name(player)})
    facts = {"player": game.seating.name(player), "cards": rulings.cards(event.count or 0)}
    round_ = round_.with_counts_in_doubt([player])
    if event.count is None:
        return replace(game, round=round_), Ruling(Finding.HAND_UNKNOWN, facts)
    debts = (replace(debt, begun=True) if debt.player == player else debt for debt in round_.debts)
    round_ = replace(
        round_,
        hands={**round_.hands, player: event.count},
        debts=tuple(debt for debt in debts if not (debt.player == player and debt.reminder_event)),
    )
    round_ = round_.with_doubts(counts=round_.doubts.counts - {player})
    round_ = round_.with_since_play(recounted=round_.since_play.recounted | {player})
    return replace(game, round=round_), Ruling(Finding.HOLDS, facts)
