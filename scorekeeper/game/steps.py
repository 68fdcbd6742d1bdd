"""What one event does to a game."""

from collections.abc import Callable
from dataclasses import replace

from . import calls, changes, draws, mercy, referee, scoring
from .deck_validation import in_the_deck
from .events import Event, Kind
from .rulings import Finding, Ruling
from .state import Game, Step

_PLAIN: dict[Kind, Callable[[Game, Event], Step]] = {
    Kind.TAKE_BACK: referee.take_back,
    Kind.DRAW: draws.draw,
    Kind.HOLDS: draws.holds,
    Kind.CHALLENGE: calls.challenge,
    Kind.UNO: calls.call_uno,
    Kind.CATCH: calls.catch,
    Kind.END: scoring.end,
    Kind.NO_SCORE: scoring.no_score,
    Kind.JOIN: changes.join,
    Kind.SIT_OUT: changes.sit_out,
    Kind.LEAVE: changes.leave,
    Kind.RENAME: changes.rename,
    Kind.SEATS: changes.reseat,
    Kind.CHANGE: changes.change,
    Kind.FINISH: changes.finish,
    Kind.NOTE: lambda game, _: (game, Ruling(Finding.NOTED)),
}
# The game remembers which event these were, so that they can be pointed at.
_NUMBERED: dict[Kind, Callable[[Game, Event, int], Step]] = {
    Kind.START: referee.start,
    Kind.PLAY: referee.play,
    Kind.TURN_UP: referee.turn_up,
    Kind.COLOR: referee.name_color,
    Kind.OUT: scoring.out,
    Kind.ADJUST: changes.adjust,
}
_AT_THE_PILE = (Kind.START, Kind.PLAY, Kind.TURN_UP, Kind.DRAW)


def step(game: Game, event: Event, number: int) -> Step:
    event = in_the_deck(game.rules, event)
    kind, deck = event.kind, game.rules.deck
    if kind in _AT_THE_PILE and not deck.refereed:
        return game, Ruling(Finding.NOT_REFEREED, {"deck": deck.title})
    game, ruling = _NUMBERED[kind](game, event, number) if kind in _NUMBERED else _PLAIN[kind](game, event)
    if game.round and deck.hand_limit:
        game = replace(game, round=mercy.applied(game.round, game.rules))
    return game, ruling
