"""What one event does to a game."""

from collections.abc import Callable

from . import calls, changes, draws, referee, scoring
from .belonging import in_the_deck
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
    Kind.COLOR: referee.name_color,
    Kind.OUT: scoring.out,
    Kind.ADJUST: changes.adjust,
}


def step(game: Game, event: Event, number: int) -> Step:
    event = in_the_deck(game.rules, event)
    return _NUMBERED[event.event](game, event, number) if event.event in _NUMBERED else _PLAIN[event.event](game, event)
