"""The family changes its mind: people come and go, rules change, points are given, and the game stops early."""

from dataclasses import replace

from ..language import listed, say
from .cards import RecordError
from .events import Event
from .opening import change_dealer
from .round import Round
from .rulings import Finding, Ruling
from .seating import Seating
from .sheet import Adjustment, Arrival, Departure, Finish, NewTarget
from .state import Game, Step, amended_rules


def _arrival(game: Game, event: Event, player: int, replacing: int | None) -> Arrival:
    """Say on what total someone starts. `game` has them seated, and its sheet does not know them yet."""
    standing, partner = game.standing, game.seating.partner(player)
    if event.result.gains:
        return Arrival(player, {game.seating.find(name): points for name, points in event.result.gains.items()})
    if event.seats.score is not None:
        return Arrival(
            player, {one: event.seats.score - standing.totals.get(one, 0) for one in game.seating.side(player)}
        )
    if partner is not None or replacing is not None:
        return Arrival(player, level_with=replacing if partner is None else partner, replaces=replacing)
    if player in standing.contenders or not game.rules.scoring.own_cards:
        return Arrival(player)
    return Arrival(player, level_with_highest=True)  # nobody gains by not playing


def join(game: Game, event: Event) -> Step:
    seating, name = game.seating, event.player or ""
    if event.seats.replaces and event.seats.score is not None:
        raise RecordError(say("someone who takes over a place takes its score too"))
    fills_a_gap = event.seats.score is None and not event.result.gains and seating.known_as(name) is None
    replacing = seating.find(event.seats.replaces) if event.seats.replaces else seating.vacancy if fills_a_gap else None
    game = replace(game, seating=seating.joined(name, replacing))
    player = game.seating.find(name)
    arrival = _arrival(game, event, player, replacing)
    game = game.written(replace(arrival, for_the_next_game=bool(game.winners)))
    facts = {"player": game.seating.name(player)}
    if replacing is None:
        return game, Ruling(Finding.JOINED, facts)
    game = replace(
        game,
        round=game.round and game.round.with_player_replaced(replacing, player),
        deal=player if game.deal == replacing else game.deal,
    )
    return game, Ruling(Finding.TOOK_OVER, facts | {"other": seating.name(replacing)})


def sit_out(game: Game, event: Event) -> Step:
    player = game.seating.find(event.player or "")
    finding = Finding.SITS_OUT_AT_A_PRICE if game.rules.scoring.own_cards else Finding.SITS_OUT
    return replace(game, seating=game.seating.sat_out(player)), Ruling(finding, {"player": game.seating.name(player)})


def leave(game: Game, event: Event) -> Step:
    player = game.seating.find(event.player or "")
    seating = game.seating.without(player)
    sides = {seating.side(other) for other in seating.in_the_game}
    departure = Departure(player, one_side_left=len(sides) == 1, for_the_next_game=bool(game.winners))
    game = replace(game, seating=seating).written(departure)
    return game, Ruling(Finding.LEFT, {"player": seating.name(player)})


def rename(game: Game, event: Event) -> Step:
    player = game.seating.find(event.player or "")
    facts = {"player": game.seating.name(player), "name": event.seats.new_name}
    return replace(game, seating=game.seating.renamed(player, event.seats.new_name or "")), Ruling(
        Finding.RENAMED, facts
    )


def reseat(game: Game, event: Event) -> Step:
    return replace(game, seating=game.seating.reseated(event.seats.players)), Ruling(Finding.RESEATED)


def _dealt_by(game: Game, dealer: int) -> Game:
    if dealer not in game.seating.playing:
        raise RecordError(
            say("{player} is not playing this round, and so cannot deal it", player=game.seating.name(dealer))
        )
    return replace(game, deal=dealer, round=game.round and change_dealer(game.round, game.seating, dealer))


def _unfollowed(state: Round) -> Round:
    state = state.with_doubts(counts=frozenset(state.hands), turn=True)
    return state.with_last_play(player_is_guess=state.last_play.player is not None)


def change(game: Game, event: Event) -> Step:
    rules, round_ = amended_rules(game.rules, event), game.round
    if rules.target != game.rules.target:
        game = game.written(NewTarget(rules.target))
    if round_ and round_.previous and rules.turns and not game.rules.turns:  # nobody has been tapping in the draws
        round_ = round_.with_every_state(_unfollowed)
    finding = Finding.NEW_DEALER if event.seats.dealer and rules == game.rules else Finding.RULES_CHANGED
    if rules != game.rules == replace(rules, taught=game.rules.taught):
        finding = Finding.NEW_DECK
    game = replace(game, rules=rules, round=round_)
    if event.seats.dealer:
        game = _dealt_by(game, game.seating.find(event.seats.dealer))
    return game, Ruling(finding, {"player": game.seating.name(game.dealer)})


def adjust(game: Game, event: Event, number: int) -> Step:
    assert isinstance(event.points, int)
    side = game.seating.side(game.seating.find(event.player or ""))  # partners have one score between them
    facts = {"player": listed(game.names(side)), "points": f"{event.points:+}"}
    game = game.written(Adjustment(number, dict.fromkeys(side, event.points), event.text))
    return game, Ruling(Finding.ADJUSTED, facts, house=True)


def readjusted(game: Game, number: int, event: Event | None, then: Seating) -> Game:
    """Put what an `adjust` now says, if anything, on its line. The sides are those of its time."""
    for line, _ in game.sheet.upwards():
        if isinstance(line, Adjustment) and line.event == number:
            new = Adjustment(number, {}, None)
            if event and isinstance(event.points, int):
                player = game.seating.find(event.player or "")
                side = then.side(player) if player in then.order else {player}
                new = Adjustment(number, dict.fromkeys(side, event.points), event.text)
            return game.with_sheet(game.sheet.replaced(line, new))
    return game


def finish(game: Game, event: Event) -> Step:
    named = None if event.result.winners is None else tuple(map(game.seating.find, event.result.winners))
    return game.written(Finish(named)), Ruling(Finding.FINISHED)
