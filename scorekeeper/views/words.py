"""Events and results in a few words, as on an Undo button."""

from ..game.events import Event, Kind
from ..game.history import Entry, History
from ..game.rules import Rules
from ..game.sheet import Points
from ..game.state import Game

NOUNS = {
    Kind.GAME: "the set-up", Kind.COLOR: "the {colour} {color}", Kind.TAKE_BACK: "the take-back", Kind.DRAW: "the draw",
    Kind.CHALLENGE: "the challenge", Kind.UNO: "{player}'s UNO call", Kind.CATCH: "catching {player}",
    Kind.OUT: "round {round}'s points", Kind.END: "the end of the round", Kind.NO_SCORE: "skipping round {round}",
    Kind.JOIN: "{player} joining", Kind.SIT_OUT: "{player} sitting out", Kind.LEAVE: "{player} leaving",
    Kind.RENAME: "the name {name}", Kind.SEATS: "the new seats", Kind.CHANGE: "the new rules",
    Kind.ADJUST: "{points:+} for {player}", Kind.FINISH: "ending the game", Kind.NOTE: "the note",
    Kind.HOLDS: "{player}'s count",
}  # fmt: skip


def _noun(event: Event, rules: Rules) -> str:
    if event.card:
        return rules.named(event.card).title
    if event.event is Kind.DRAW and event.player and not event.is_a_guess:
        return f"{event.player}'s draw"
    if event.event is Kind.CHANGE and event.to_json().keys() <= {"event", "dealer", "at", "id"} and event.dealer:
        return f"{event.dealer} dealing"
    if event.event is Kind.CHANGE and event.to_json().keys() <= {"event", "taught", "at", "id"} and event.taught:
        return "the choice of deck"
    return NOUNS[event.event].format_map(event.to_json() | {"colour": rules.deck.color_word})


def describe(history: History, entry: Entry) -> str:
    if not entry.root:
        return _noun(entry.event or entry.written, entry.game.rules)
    root, aim = history[entry.root], history[entry.written.of or entry.root]
    what = f"round {root.written.round}" if root.written.event is Kind.OUT else describe(history, root)
    if entry.written.event is Kind.CORRECT or aim.written.event is Kind.CORRECT:
        return f"the change to {what}"
    return f"removing {what}" if aim is root else f"restoring {what}"


def gains_in_words(game: Game, gains: Points) -> str:
    order = game.seating.order
    return ", ".join(f"{game.seating.name(player)} {gains[player]:+}" for player in order if player in gains)


def round_result(game: Game, number: int) -> str | None:
    past = game.sheet.round(number)
    score = past.score if past else None
    return f"Round {number} has its points: {gains_in_words(game, score.gains)}." if score else None
