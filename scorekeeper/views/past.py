"""Looking back: the score sheet, and a round play by play."""

from ..game import bluffs, scoring
from ..game.events import Json, Kind
from ..game.history import Entry, History
from ..game.sheet import Adjustment, Arrival, Line, PastRound, Standing
from ..game.state import Game
from ..language import say, say_as
from ..league.roster import NOBODY, Roster
from . import story, turns
from .state import NO_LANDINGS, Landings, card, players
from .words import describe

GIVEN, TAKEN = say_as("points", "Given"), say_as("points", "Taken")


def _undone_by(history: History, entry: Entry) -> int | None:
    undos = (history[number] for number in reversed(entry.amendments))
    return next(
        (
            undo.number
            for undo in undos
            if undo.event and undo.event.amendment.target == entry.number and not undo.event.amendment.changes
        ),
        None,
    )


def _about(game: Game, line: Line, before: Standing, removals: dict[int | None, int | None]) -> Json | None:
    name = game.seating.name
    match line:
        case PastRound(number, score=score):
            return {
                "round": number, "label": number, "dealer": line.dealer, "winner": score and score.winner,
                "queries": scoring.queries(line, before, game.seating),
                "removedBy": None if score else removals.get(number),
            }  # fmt: skip
        case Adjustment(event, gains, text) if gains:
            return {"event": event, "label": text or (TAKEN if min(gains.values()) < 0 else GIVEN)}
        case Arrival(player, replaces=other) if any(before.gains(line).values()):
            if other is None:
                return {"label": say("{player} joins", player=name(player))}
            return {"label": say("{player} for {other}", player=name(player), other=name(other))}
    return None


def sheet(history: History, roster: Roster = NOBODY) -> Json:
    """Return a row for each round, and for all else that gave points, so that every column adds up to its total."""
    game = history.entries[-1].game
    removed = (entry for entry in history.entries if entry.written.kind is Kind.OUT and not entry.event)
    removals = {entry.written.round: _undone_by(history, entry) for entry in removed}
    seats, rows, after = range(len(game.seating.players)), [], game.standing
    for line, above in game.sheet.upwards():
        if about := _about(game, line, above.standing, removals):
            gains = above.standing.gains(line)
            totals = [after.totals.get(seat) for seat in seats]
            rows.append(about | {"gains": [gains.get(seat) for seat in seats], "totals": totals})
        after = above.standing
    about_the_game = {
        "players": players(game, roster.by_seat),
        "target": game.rules.target,
        "events": len(history.entries),
    }
    return about_the_game | {"rows": rows[::-1], "story": story.view(history)}


def timeline(history: History, round_number: int, landings: Landings = NO_LANDINGS) -> Json:
    """Return what happened in a round, newest first."""
    game = history.game
    past = game.sheet.round(round_number) if game else None
    revealed = {bluff.event: bluff.sentence(game.seating) for bluff in bluffs.proved(past)} if game else {}
    in_order = (one for entry in history.entries[1:] if not entry.written.under for one in history.in_pile_order(entry))
    plays = [
        card(entry, landings) | entry.ruling.to_json() | {
            "event": entry.written.kind, "what": describe(history, entry), "undone": entry.event is None,
            "corrected": bool(entry.event and entry.event != entry.written), "undoneBy": _undone_by(history, entry),
            "at": entry.written.stamp.at, "who": turns.who(history, entry), "bluff": revealed.get(entry.number),
        }
        for entry in in_order
        if not entry.root and (entry.written.round or entry.round) == round_number
    ]  # fmt: skip
    return {"plays": plays[::-1], "events": len(history.entries)}
