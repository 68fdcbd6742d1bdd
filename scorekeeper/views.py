"""What the screens are told about a game. They hold no rules of their own."""

from collections.abc import Iterator
from itertools import islice

from .game import referee, rulings
from .game.cards import ALL_CARDS, DOWNPOURS
from .game.events import Json, Kind
from .game.history import Entry, History
from .game.round import Round
from .game.rules import Scoring
from .game.state import Game

RECENT_PLAYS = 5
NOUNS = {
    Kind.COLOR: "colour", Kind.UNO: "UNO call", Kind.END: "end of the round", Kind.NO_SCORE: "skipping of the round",
    Kind.JOIN: "joining", Kind.SIT_OUT: "sitting out", Kind.LEAVE: "leaving", Kind.RENAME: "new name",
    Kind.SEATS: "change of seats", Kind.CORRECT: "correction",
}  # fmt: skip
NO_GAME: Json = {
    **dict.fromkeys(("verdict", "reason", "top", "color", "turn", "hands", "challenge", "game")),
    "direction": 1, "scores": {}, "winners": [],
}  # fmt: skip


def _pile(round_: Round | None) -> Iterator[Round]:
    while round_ and round_.top:
        yield round_
        round_ = round_.before


def _card(entry: Entry) -> Json:
    event = entry.event or entry.written
    return {
        "number": entry.number,
        "card": event.card and str(event.card),
        "sure": event.sure,
        "picture": event.picture,
    }


def _alarm(history: History, game: Game) -> Json | None:
    if not game.alarm:
        return None
    entry = history.entries[game.alarm.number - 1]
    beneath = [] if entry.event and entry.event.event is Kind.START else islice(_pile(game.round), 1, 2)
    cards = [_card(entry), *(_card(history.entries[layer.number - 1]) for layer in beneath)]
    return game.alarm.ruling.to_json() | {"number": entry.number, "cards": cards}


def _draw_first(game: Game) -> str | None:
    """Say who must draw before the cards are counted, if the top card was the last one."""
    round_ = game.round
    if not (round_ and round_.top and round_.player is not None):
        return None
    if round_.top.symbol in DOWNPOURS:
        return rulings.phrase(
            rulings.DRAW_FIRST, {"who": rulings.EVERYONE, "card": round_.top, "count": DOWNPOURS[round_.top.symbol]}
        )
    if not round_.penalty:
        return None
    who = game.seating.name(round_.penalty.victim) if game.rules.turns and not round_.guessed else rulings.NEXT_PLAYER
    return rulings.phrase(rulings.DRAW_FIRST, {"who": who, "card": round_.top, "count": round_.penalty.count})


def _turns(history: History, game: Game) -> Json | None:
    round_, name = game.round, game.seating.name
    if not (game.rules.turns and round_):
        return None
    turn, last = round_.whose_turn(game.seating), round_.player
    event = history.entries[round_.number - 1].event
    calling_early = round_.catchable is None and round_.hands.get(turn) == 2
    return {
        "playedBy": None if last is None else name(last),
        "caller": name(turn if last is None or calling_early else last),
        "takes": round_.penalty and {"player": name(round_.penalty.victim), "count": round_.penalty.count},
        "trade": bool(
            last is not None and round_.top and game.rules.trades(round_.top) and event and not event.swap
            and len(round_.ring(game.seating)) > 2
        ),
    }  # fmt: skip


def _players(game: Game) -> list[Json]:
    seating, partners = game.seating, game.rules.scoring is Scoring.PARTNERS
    return [
        {
            "name": player.name, "seat": seat, "score": player.score, "status": player.status,
            "partner": seating.name(partner) if partners and (partner := seating.partner(seat)) is not None else None,
        }
        for seat in seating.order if (player := seating.players[seat])
    ]  # fmt: skip


def describe(entry: Entry) -> str:
    """Name an event in a few words, as on an Undo button."""
    event = entry.event or entry.written
    if event.card:
        return event.card.title
    return (
        f"round {entry.ruling.facts.get('round')}"
        if event.event is Kind.OUT
        else f"the {NOUNS.get(event.event, event.event)}"
    )


def state(history: History, game_id: int | None) -> Json:
    game = history.game
    if not game:
        return NO_GAME
    rules, round_, undoable = game.rules, game.round, history.undoable()
    challenge = round_.penalty if round_ and not referee.challenge_bar(game) else None
    set_up = (history.entries[0].event or history.entries[0].written).to_json()
    return history.entries[-1].to_json() | {
        "game": game_id,
        "events": len(history.entries),
        "setup": {key: value for key, value in set_up.items() if key not in ("at", "id")},
        "target": rules.target,
        "ownCards": rules.scoring.own_cards,
        "countsCards": rules.scoring is not Scoring.WINS,
        "points": {str(card): rules.points(card) for card in ALL_CARDS},
        "players": _players(game),
        "pile": [_card(history.entries[layer.number - 1]) for layer in islice(_pile(round_), RECENT_PLAYS + 1)],
        "alarm": _alarm(history, game),
        "challengeable": challenge and {"colorBefore": challenge.color_before, "count": challenge.count},
        "turns": _turns(history, game),
        "drawFirst": _draw_first(game),
        "unscored": sorted(game.unscored),
        "undo": undoable and {"number": undoable.number, "what": describe(undoable)},
    }


def summary(game: Game) -> Json:
    shown = game.to_json()
    return {"scores": shown["scores"], "winners": shown["winners"], "rounds": game.round_number - 1}


def timeline(history: History, round_number: int) -> list[Json]:
    """Return what happened in a round, newest first."""
    return [
        _card(entry) | entry.ruling.to_json() | {
            "event": entry.written.event, "what": describe(entry), "undone": entry.event is None,
            "corrected": bool(entry.amendments), "undoneBy": entry.amendments[-1][0] if entry.amendments else None,
        }
        for before, entry in zip(history.entries, history.entries[1:], strict=False)
        if before.game.round_number == round_number and entry.written.event not in (Kind.CORRECT, Kind.UNDO)
    ][::-1]  # fmt: skip


def sheet(history: History) -> Json:
    """Return each scored round with everyone's gain and total. Names in `out` are as they were at the time."""
    game = history.game
    assert game
    rounds = []
    for number, entry in history.scored_rounds():
        before, after = history.entries[entry.number - 2].game, entry.game.seating.players
        assert entry.event and entry.event.player
        rounds.append({
            "round": number, "number": entry.number, "out": entry.event.to_json(), "players": _players(before),
            "winner": before.seating.find(entry.event.player), "totals": [player.score for player in after],
            "gains": [new.score - old.score for old, new in zip(before.seating.players, after, strict=True)],
        })  # fmt: skip
    return {"players": _players(game), "rounds": rounds, "target": game.rules.target}
