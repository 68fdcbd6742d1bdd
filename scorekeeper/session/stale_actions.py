"""An action says which game its screen showed, and how many events of it. Here that is held against what came since."""

from dataclasses import dataclass, replace

from ..errors import Stale
from ..game.cards import RecordError
from ..game.events import Event, Kind
from ..game.history import AMENDMENTS, ON_THE_SHEET, Entry, History
from ..game.sheet import PastRound
from ..game.state import Game
from ..language import say
from ..views.words import describe

CARD, COLOR, TURN, SEATS, RULES, SCORES = "card", "color", "turn", "seats", "rules", "scores"
_SEATING = (Kind.JOIN, Kind.SIT_OUT, Kind.LEAVE, Kind.RENAME, Kind.SEATS)
_CARDS = (Kind.START, Kind.PLAY, Kind.TURN_UP, Kind.TAKE_BACK, Kind.END)
_TURNS = (Kind.DRAW, Kind.HOLDS, Kind.CHALLENGE, Kind.CATCH)
CHANGES = {
    **dict.fromkeys(_CARDS, (CARD,)), **dict.fromkeys(_TURNS, (TURN,)), **dict.fromkeys(_SEATING, (SEATS,)),
    Kind.COLOR: (COLOR,), Kind.CHANGE: (RULES,), Kind.OUT: (SCORES,), Kind.ADJUST: (SCORES,), Kind.FINISH: (SCORES,),
}  # fmt: skip
DEPENDS_ON = {
    **dict.fromkeys(_CARDS, (CARD,)), **dict.fromkeys(_TURNS, (CARD, TURN)), **dict.fromkeys(_SEATING, (SEATS,)),
    Kind.COLOR: (CARD, COLOR), Kind.CHANGE: (RULES,), Kind.ADJUST: (SEATS,), Kind.FINISH: (SCORES, SEATS),
}  # fmt: skip
OTHER_GAME = say("Nothing was changed, because another game has been opened since.")


@dataclass(frozen=True, slots=True)
class ScreenVersion:
    game: int | None
    after: int


class DoneAlready(Exception):
    """What was asked for has happened. The message is for whoever tapped."""


def _round_of(history: History, event: Event, root: int) -> set[str]:
    scored = history[root].written if root else event
    return {f"round {scored.round}"} if scored.kind in (Kind.OUT, Kind.NO_SCORE) and scored.round else set()


def _changes(history: History, entry: Entry) -> set[str]:
    root = history[entry.root] if entry.root else entry
    ends_or_reopens = entry.game.round_number != entry.round
    subjects = {*CHANGES.get(root.written.kind, ()), *_round_of(history, entry.written, entry.root)}
    return subjects | {f"event {root.number}"} | ({CARD} if ends_or_reopens else set())


def _depends_on(history: History, event: Event) -> set[str]:
    if event.under:
        return {f"event {event.under}"}
    if event.kind in AMENDMENTS and event.amendment.target:
        root = history[event.amendment.target].root or event.amendment.target
        return {f"event {root}", *_round_of(history, event, root)}
    if event.kind in AMENDMENTS and not event.round:
        return {subject for subjects in CHANGES.values() for subject in subjects}
    return {*DEPENDS_ON.get(event.kind, ()), *([f"round {event.round}"] if event.round else [])}


def _asks_the_same(event: Event, done: Event) -> bool:
    if event.card and done.evidence.from_camera:
        return event.card == done.card and not event.under
    done = done.with_amendment(target=event.amendment.target and done.amendment.target)
    return event.with_stamp(at=None, id=None) == done.with_stamp(at=None, id=None)


def is_the_same_game(event: Event, history: History) -> bool:
    """Whether the game in hand has just been begun by this very event, and only the camera has added to it."""
    untouched = all(entry.written.evidence.from_camera for entry in history.entries[1:])
    stamps = {"at": None, "id": None, "worth": None, "format": None, "identity": None}
    return bool(history.entries) and untouched and history[1].written.to_json() | stamps == event.to_json() | stamps


def brought_up_to_date(history: History, game: int | None, event: Event, aim: ScreenVersion) -> Event:
    """Return the event as it now has to be to do what was meant."""
    if aim.game != game:
        if event.kind is Kind.GAME and is_the_same_game(event, history):
            raise DoneAlready(say("That game had just been begun on another screen."))
        raise Stale(OTHER_GAME)
    since = [entry for entry in history.entries[aim.after :] if entry.event]
    if any(_asks_the_same(event, entry.written) for entry in since):
        seen = event.card and any(entry.written.evidence.from_camera for entry in since)
        raise DoneAlready(
            say("The camera had just seen that card, so it counts once.") if seen else say("That was done already.")
        )
    subjects = _depends_on(history, event)
    in_the_way = [entry for entry in since if subjects & _changes(history, entry)]
    if not in_the_way:
        return event
    if event.kind is Kind.PLAY and all(
        one.written.evidence.from_camera and one.written.kind is Kind.PLAY for one in in_the_way
    ):
        return replace(event, under=in_the_way[0].number)  # play went on while the missed card was being picked
    raise Stale(
        say(
            "Nothing was changed, because this came first: {what}. Look again.",
            what=describe(history, in_the_way[-1]),
        )
    )


def _scored(game: Game) -> dict[int, tuple[int, list[int]]]:
    rounds = (line for line, _ in game.sheet.upwards() if isinstance(line, PastRound))
    return {past.number: (past.dealer, sorted(past.score.gains.values())) for past in rounds if past.score}


def spares_scored_rounds(history: History, entry: Entry) -> None:
    """Refuse to undo a seat or a rule, if that would score a round again. The tap was not aimed at that round."""
    if entry.root and history[entry.root].written.kind not in ON_THE_SHEET:
        after = _scored(entry.game)
        for number, before in _scored(history.entries[-1].game).items():
            if after.get(number) != before:
                raise RecordError(say("that cannot be changed now, because round {round} depends on it", round=number))
