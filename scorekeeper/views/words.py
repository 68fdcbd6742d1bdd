"""Events and results in a few words, as on an Undo button."""

from ..game.cards import ALL_COLORS
from ..game.events import Event, Kind
from ..game.history import Entry, History
from ..game.rules import Rules
from ..game.sheet import Points
from ..game.state import Game
from ..language import phrase_as, say, say_as

NOUNS = {
    Kind.GAME: phrase_as("undo", "the set-up"),
    Kind.COLOR: phrase_as("undo", "the {colour} {color}"),
    Kind.TAKE_BACK: phrase_as("undo", "the take-back"),
    Kind.DRAW: phrase_as("undo", "the draw"),
    Kind.CHALLENGE: phrase_as("undo", "the challenge"),
    Kind.UNO: phrase_as("undo", "{player}'s UNO call"),
    Kind.CATCH: phrase_as("undo", "catching {player}"),
    Kind.OUT: phrase_as("undo", "round {round}'s points"),
    Kind.END: phrase_as("undo", "the end of the round"),
    Kind.NO_SCORE: phrase_as("undo", "skipping round {round}"),
    Kind.JOIN: phrase_as("undo", "{player} joining"),
    Kind.SIT_OUT: phrase_as("undo", "{player} sitting out"),
    Kind.LEAVE: phrase_as("undo", "{player} leaving"),
    Kind.RENAME: phrase_as("undo", "the name {name}"),
    Kind.SEATS: phrase_as("undo", "the new seats"),
    Kind.CHANGE: phrase_as("undo", "the new rules"),
    Kind.ADJUST: phrase_as("undo", "{points:+} for {player}"),
    Kind.FINISH: phrase_as("undo", "ending the game"),
    Kind.NOTE: phrase_as("undo", "the note"),
    Kind.HOLDS: phrase_as("undo", "{player}'s count"),
}


def _noun(event: Event, rules: Rules) -> str:
    if event.card:
        return rules.named(event.card).title
    if event.kind is Kind.DRAW and event.player and not event.is_a_guess:
        return say_as("undo", "{player}'s draw", player=event.player)
    if event.kind is Kind.CHANGE and event.to_json().keys() <= {"event", "dealer", "at", "id"} and event.seats.dealer:
        return say_as("undo", "{player} dealing", player=event.seats.dealer)
    if (
        event.kind is Kind.CHANGE
        and event.to_json().keys() <= {"event", "taught", "at", "id"}
        and event.settings.taught
    ):
        return say_as("undo", "the choice of deck")
    color = event.color and ALL_COLORS[event.color].title
    return NOUNS[event.kind](**event.to_json() | {"colour": rules.deck.color_word, "color": color})


def describe(history: History, entry: Entry) -> str:
    if not entry.root:
        return _noun(entry.event or entry.written, entry.game.rules)
    root, aim = history[entry.root], history[entry.written.amendment.target or entry.root]
    is_a_score = root.written.kind is Kind.OUT
    what = say_as("undo", "round {round}", round=root.written.round) if is_a_score else describe(history, root)
    if entry.written.kind is Kind.CORRECT or aim.written.kind is Kind.CORRECT:
        return say_as("undo", "the change to {what}", what=what)
    if aim is root:
        return say_as("undo", "removing {what}", what=what)
    return say_as("undo", "restoring {what}", what=what)


def gains_in_words(game: Game, gains: Points) -> str:
    order = game.seating.order
    return ", ".join(f"{game.seating.name(player)} {gains[player]:+}" for player in order if player in gains)


def round_result(game: Game, number: int) -> str | None:
    past = game.sheet.round(number)
    score = past.score if past else None
    if not score:
        return None
    return say("Round {round} has its points: {gains}.", round=number, gains=gains_in_words(game, score.gains))
