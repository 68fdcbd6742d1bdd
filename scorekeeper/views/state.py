"""The game in hand, as every screen has it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ..game import calls, rulings
from ..game.cards import RecordError
from ..game.deck import Effect
from ..game.events import Json, Kind
from ..game.history import Entry, History
from ..game.options import Scoring
from ..game.parsing import parse_event
from ..game.round import Round
from ..game.rulings import Finding, Ruling, Verdict
from ..game.seating import Seating, Status
from ..game.state import Game
from ..league.looks import Look
from ..league.roster import NOBODY
from . import caller, turns
from .words import describe

RECENT_PLAYS = 5
NO_GAME: Json = {
    **dict.fromkeys(("verdict", "reason", "top", "color", "side", "turn", "hands", "challenge", "game")),
    "direction": 1, "scores": {}, "winners": [], "turn_in_doubt": False, "doubtful": [], "reminders": [], "bluffs": [],
    "knocked_out": [],
}  # fmt: skip


class Landing(NamedTuple):
    """What is still known of how the camera saw a card arrive."""

    has_replay: bool = False
    likeliest: tuple[str, ...] = ()


Landings = Mapping[str, Landing]  # by the name of the card's picture
NO_LANDINGS: Landings = {}
Looks = Callable[[Seating], Sequence[Look]]  # by seat


def card(entry: Entry, landings: Landings) -> Json:
    event = entry.event or entry.written
    landing = landings.get(event.evidence.picture or "", Landing())
    return {
        "number": entry.number,
        "card": event.card and str(event.card),
        "sure": event.evidence.sure,
        "picture": event.evidence.picture,
        "replay": landing.has_replay,
        "likeliest": list(landing.likeliest),
        "camera": event.evidence.from_camera,
        "played": event.kind is Kind.PLAY,
    }


def _pile(history: History, round_: Round | None, most: int, landings: Landings) -> list[Json]:
    """A card that came up is listed above the one that turned the pile over."""
    numbers = (
        n
        for state in (round_.pile_states() if round_ else ())
        for n in (state.last_play.turn_up_event, state.last_play.event_number)
        if n
    )
    return [card(history[number], landings) for number in islice(numbers, most)]


def _alarm(history: History, game: Game, landings: Landings) -> Json | None:
    if not game.alarm:
        return None
    entry, ruling = history[game.alarm.number], game.alarm.ruling
    played = entry.event and entry.event.kind is Kind.PLAY
    cards = _pile(history, game.round, 2, landings) if played else [card(entry, landings)]
    wild = game.round.previous if game.round and ruling.finding is Finding.WRONG_COLOR else None
    named = wild and {"number": wild.last_play.color_event, "color": wild.color}
    said = ruling.to_json()
    who = turns.who(history, entry) if said["reason"] == "out-of-turn" else None
    turn = ruling.facts["turn"] if who else None
    return said | {"number": entry.number, "cards": cards, "namedColor": named, "who": who, "turn": turn}


def _notice(ruling: Ruling, top_card: bool) -> Json | None:
    said = ruling.to_json()
    if top_card and ruling.verdict is Verdict.LEGAL:  # the card on the screen says the rest
        return None if ruling.asks_nothing else {"sentence": "", "todo": said["todo"], "decided": False}
    return {"sentence": said["sentence"], "todo": said["todo"], "decided": False}


def _notices(history: History, game: Game) -> list[Json]:
    """Return what the table still needs to know: a verdict, or what the top card asks for, until the next card."""
    round_, last = game.round, history.entries[-1]
    if not (round_ and round_.last_card):
        return [] if last.number == 1 or last.root else list(filter(None, [_notice(last.ruling, top_card=False)]))
    top, notices = history[round_.top_event], []
    asks_for_a_color = round_.top and round_.top.wild and (round_.last_play.flip_card or not round_.top.face.effect)
    drawn = round_.last_card.does(Effect.DRAW_UNTIL) and not round_.penalty and not round_.yet_to_draw_for_color
    answered = (
        round_.since_play.just_drew is not None
        or drawn
        or (asks_for_a_color and round_.color and top.number != last.number)
    )
    if round_.since_play.call_ruling:
        notices.append(round_.since_play.call_ruling.to_json() | {"decided": True})
    elif not answered and calls.challenge_bar(game) and (notice := _notice(top.ruling, top_card=True)):
        notices.append(notice)
    on_the_screen = (
        last.written.kind in (Kind.START, Kind.PLAY, Kind.COLOR)
        or last is top
        or last.ruling is round_.since_play.call_ruling
    )
    seen_to_draw = last.written.kind is Kind.DRAW and last.written.evidence.from_camera
    if not (on_the_screen or seen_to_draw or last.root) and (notice := _notice(last.ruling, top_card=False)):
        notices.append(notice)
    return notices + _knock_outs(game, round_)


def _knock_outs(game: Game, round_: Round) -> list[Json]:
    notices = []
    for player in sorted(round_.knocked_out - (round_.previous.knocked_out if round_.previous else frozenset())):
        may_stack = round_.penalty and round_.penalty.victim == player
        facts = {"player": game.seating.name(player), "count": round_.hands[player]}
        said = (rulings.KNOCKED_OUT_UNLESS if may_stack else rulings.KNOCKED_OUT)(**facts)
        notices.append({"sentence": "", "todo": said, "decided": False})
    return notices


def players(game: Game, looks_at: Looks = NOBODY.by_seat) -> list[Json]:
    seating, standing = game.seating, game.standing
    looks = looks_at(seating)
    ranks = sorted(map(standing.rank, seating.order))
    return [
        {
            "name": seating.name(seat), "seat": seat, "score": standing.totals[seat], "status": seating.status(seat),
            "partner": None if (partner := seating.partner(seat)) is None else seating.name(partner),
            "rank": ranks.index(standing.rank(seat)), "color": looks[seat].color, "animal": looks[seat].animal,
        }
        for seat in seating.order
    ]  # fmt: skip


def _opposite_their_partners(game: Game, seats: list[int]) -> list[int]:
    partners: dict[int, int | None] = {}
    for seat in seats:
        if seat not in partners.values():
            partners[seat] = game.seating.partner(seat)
    pairs = {seat: partner for seat, partner in partners.items() if partner is not None}
    return [*pairs, *pairs.values()] if 2 * len(pairs) == len(seats) else seats


def _can_begin(setup: Json) -> bool:
    try:
        return bool(Game.begun(parse_event(setup)))
    except RecordError:
        return False


def setup(game: Game) -> Json:
    """Return the `game` event that would begin another like this one is now."""
    rules, seats = game.rules, list(game.seating.having(Status.PLAYING, Status.SITTING_OUT, Status.ELIMINATED))
    return {
        "event": Kind.GAME,
        "players": [game.seating.name(seat) for seat in _opposite_their_partners(game, seats)],
        "edition": rules.deck.name,
        "rules": sorted(rules.house),
        "scoring": rules.scoring,
        "target": rules.target,
        "turns": rules.turns,
        "points": rules.edited_values,
        "hand_size": rules.hand_size,
        "uno_penalty": rules.uno_penalty,
        "own_rules": list(rules.own_rules),
        "blanks": list(rules.blanks),
        "special": {key: text for key, text in (("name", rules.special_name), ("text", rules.special_text)) if text},
    } | ({"taught": rules.taught} if rules.taught else {})


def view(
    history: History, game_id: int | None, looks_at: Looks = NOBODY.by_seat, landings: Landings = NO_LANDINGS
) -> Json:
    game = history.game
    if not game:
        return NO_GAME
    rules, round_, undoable = game.rules, game.round, history.undoable()
    return history.entries[-1].to_json() | {
        "game": game_id,
        "events": len(history.entries),
        "setup": setup(game),
        "rematch": bool(game.standing.winners) and _can_begin(setup(game)),
        "target": rules.target,
        "ownCards": rules.scoring.own_cards,
        "countsCards": rules.scoring is not Scoring.WINS,
        "points": {str(card): rules.points(card) for card in rules.deck.stocks},
        "players": players(game, looks_at),
        "leaders": game.names(game.standing.leaders),
        "pile": _pile(history, round_, RECENT_PLAYS + 1, landings),
        "turnUp": bool(round_ and round_.awaits_turn_up),
        "alarm": _alarm(history, game, landings),
        "notices": _notices(history, game),
        "challengeable": turns.challenge(game),
        "stack": turns.stack(game),
        "turns": turns.view(history, game),
        "revealed": list(dict.fromkeys(bluff.sentence(game.seating) for bluff in game.bluffs)),
        "call": caller.call(history),
        "needed": caller.needed(game),
        "unscored": list(game.standing.unscored),
        "undo": undoable and {"number": undoable.number, "what": describe(history, undoable)},
    }
