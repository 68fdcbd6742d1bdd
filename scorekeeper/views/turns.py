"""What the play screen shows of the players: who played, who may draw, call or be caught, and who went out."""

from ..game import calls, referee
from ..game.deck import Effect
from ..game.events import Json
from ..game.history import Entry, History
from ..game.round import Round
from ..game.state import Game

MOST_CALLERS = 2  # who have a button on the play screen; anyone's tile has one


def _drawers(game: Game, round_: Round) -> list[Json]:
    """Whoever owes cards for the top card comes before whoever's turn it is."""
    owing = [debt.player for debt in round_.debts if debt.card_event == round_.last_play.event_number][-1:]
    drawing = [player for player in owing if round_.penalty or player not in round_.knocked_out]
    return [
        {
            "player": game.seating.name(player),
            "owes": round_.cards_owed(player),
            "until": round_.draws_until_color(player),
        }
        for player in dict.fromkeys((*drawing, round_.whose_turn(game.seating)))
    ]


def _callers(game: Game, round_: Round) -> list[int]:
    """Whoever has just got down to one card, and whoever is about to."""
    just = (
        [round_.last_play.player]
        if round_.uno.catch_is_open and round_.last_play.player not in round_.uno.safe_from_catch
        else []
    )
    victim = [round_.penalty.victim] if round_.penalty and game.rules.stacks else []
    soon = [
        player
        for player in (round_.whose_turn(game.seating), round_.since_play.just_drew, *victim)
        if player not in round_.uno.called
    ]

    def in_hand(player: int) -> int:
        untaken = round_.penalty.count if round_.penalty and player in victim else 0
        return round_.hands.get(player, 0) - untaken

    callers = [player for player in just if player is not None and in_hand(player) == 1]
    callers += [player for player in soon if player is not None and in_hand(player) == 2]
    return list(dict.fromkeys(callers))[:MOST_CALLERS]


def view(history: History, game: Game) -> Json | None:
    round_, name = game.round, game.seating.name
    if not (game.rules.turns and round_):
        return None
    last, ring, event = (
        round_.last_play.player,
        round_.active_players(game.seating),
        history[round_.last_play.event_number].event,
    )
    trades = (
        last is not None
        and round_.last_card
        and game.rules.trades(round_.last_card)
        and round_.last_play.moved_hands
        and len(ring) > 2
    )
    hit = round_.penalty if round_.victim_is_known else None
    discards = round_.last_card and round_.last_card.does(Effect.DISCARD_ALL) and event and event.count is None
    return {
        "laid": {"number": round_.last_play.event_number, "card": str(round_.last_card)},
        "discards": bool(discards and last is not None and round_.known_count(last) != 0),
        "limit": game.rules.deck.hand_limit,
        "knockedOut": {name(player): round_.hands[player] for player in round_.knocked_out},
        "lastOneLeft": round_.last_one_left is not None,
        "playedBy": None if last is None else name(last),
        "guess": round_.last_play.player_is_guess,
        "seen": bool(event and event.evidence.from_camera and not round_.last_play.player_is_guess),
        "trade": bool(trades and event and not event.play.swap),
        "takes": hit and {"player": name(hit.victim), "count": hit.count},
        "drawers": _drawers(game, round_),
        "callers": [name(player) for player in _callers(game, round_)],
        "uno": [name(player) for player in ring if round_.known_count(player) == 1],
        "catchable": None if round_.catchable_player is None else name(round_.catchable_player),
        "wentOut": round_.player_gone_out,
        "reminders": [{"sentence": said, "number": debt.reminder_event} for debt, said in game.reminders()],
    }


def challenge(game: Game) -> Json | None:
    round_, name = game.round, game.seating.name
    if not (round_ and round_.penalty) or calls.challenge_bar(game):
        return None
    accused = round_.known_player if game.rules.turns else None
    return {
        "colorBefore": round_.penalty.color_before,
        "count": round_.penalty.count,
        "until": round_.draws_until_color(round_.penalty.victim),
        "accused": None if accused is None else name(accused),
        "victim": name(round_.penalty.victim) if game.rules.turns and round_.victim_is_known else None,
        "holds": calls.accused_holds(game),
    }


def stack(game: Game) -> Json | None:
    """Where nobody follows the draws, the family can say that a penalty was drawn, before the next one or after."""
    round_ = game.round
    if not (round_ and round_.penalty and round_.penalty.count and game.rules.stacks):
        return None
    return {
        "open": not game.rules.turns,
        "number": round_.last_play.event_number,
        "otherwise": referee.unstacked(game, round_),
    }


def who(history: History, entry: Entry) -> Json | None:
    """Return whose play, draw or call an entry was, and the names that a correction may give it."""
    game, facts, event = history[entry.written.under or entry.number].game, entry.ruling.facts, entry.event
    if not (event and game.rules.turns and game.round and "who" in facts):
        return None
    return {
        "player": facts["who"],
        "guess": bool(facts.get("guess")),
        "names": game.names(game.round.players_dealt_in(game.seating)),
        "trades": bool(event.card and game.rules.trades(event.card)),
        "swap": event.play.swap,
    }
