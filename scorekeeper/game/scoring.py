"""The end of a round: points, the deal, and who has won."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from . import rulings
from .cards import Card, RecordError
from .events import Event, Leftovers
from .rules import Rules, Scoring
from .rulings import Finding, Ruling
from .seating import Seating, Status
from .state import Game, Step

MAX_UNSCORED = 100


def worth(rules: Rules, left: Leftovers) -> int:
    return left if isinstance(left, int) else sum(map(rules.points, left))


def too_many(cards: Iterable[Card]) -> list[str]:
    """Query what one deck cannot hold. It is not refused, because some families mix decks."""
    over = [(card, count) for card, count in Counter(cards).items() if count > card.copies]
    return [rulings.phrase(rulings.TOO_MANY, {"card": card, "count": n, "copies": card.copies}) for card, n in over]


def _held(game: Game, event: Event, winner: int) -> dict[int | None, Leftovers]:
    """Return the leftovers by player. A heap that nobody sorted belongs to None."""
    scoring = game.rules.scoring
    if event.left is None and scoring is not Scoring.WINS:
        raise RecordError('"out" needs "left"')
    if not isinstance(event.left, Mapping):
        if scoring.own_cards:
            raise RecordError(f'scoring "{scoring}" needs "left" for each player, by name')
        return {None: event.left or 0}
    held: dict[int | None, Leftovers] = {game.seating.find(name): left for name, left in event.left.items()}
    if held.get(winner):
        raise RecordError(f"{game.seating.name(winner)} went out, and so has no cards left")
    return held


def _winners(rules: Rules, seating: Seating) -> tuple[int, ...]:
    scores = {seat: seating.players[seat].score for seat in seating.having(Status.PLAYING, Status.SITTING_OUT)}
    if rules.scoring is Scoring.ELIMINATION:
        return tuple(scores) if len(scores) == 1 else ()
    if max(scores.values()) < rules.target:
        return ()
    best = (min if rules.scoring is Scoring.LOWEST else max)(scores.values())
    leaders = tuple(seat for seat, score in scores.items() if score == best)
    if rules.scoring is Scoring.PARTNERS:
        return tuple(seat for seat in scores if seat in leaders or seating.partner(seat) in leaders)
    return leaders if len(leaders) == 1 else ()


def _closed(game: Game, number: int) -> Game:
    """Return the game with round `number` over and the deal moved on."""
    passed = range(game.round_number, number + 1)
    if len(passed) > MAX_UNSCORED:
        raise RecordError(f"round {number} is far ahead; this is round {game.round_number}")
    # The newest rounds only, so that a camera left running for days cannot make every later step slower.
    unscored = frozenset(sorted(game.unscored.union(passed))[-MAX_UNSCORED:])
    deal = game.seating.after(game.dealer, 1, game.seating.playing)
    return replace(game, round=None, round_number=number + 1, unscored=unscored, deal=deal, alarm=None)


def end(game: Game, event: Event) -> Step:
    return _closed(game, game.round_number), Ruling(Finding.ENDED, {"round": game.round_number})


def no_score(game: Game, event: Event) -> Step:
    return replace(game, unscored=game.unscored - {event.round}), Ruling(Finding.NO_SCORE, {"round": event.round})


def out(game: Game, event: Event) -> Step:
    rules, seating, number = game.rules, game.seating, event.round or game.round_number
    winner = seating.find(event.player or "")
    held, partner = _held(game, event, winner), seating.partner(winner) if rules.scoring is Scoring.PARTNERS else None
    if number >= game.round_number:
        game = _closed(game, number)
    elif number not in game.unscored:
        return game, Ruling(Finding.SCORED_ALREADY, {"round": number})

    side = [winner] if partner is None else [winner, partner]
    if rules.scoring.own_cards:
        gains = {seat: worth(rules, held.get(seat, 0)) for seat in seating.having(Status.PLAYING, Status.SITTING_OUT)}
    else:
        points = sum(worth(rules, left) for seat, left in held.items() if seat not in side)
        gains = dict.fromkeys(side, 1 if rules.scoring is Scoring.WINS else points)
    queries = too_many(card for left in held.values() if not isinstance(left, int) for card in left)
    if None not in held and rules.scoring is not Scoring.WINS:
        missing = [seating.name(seat) for seat in seating.playing if seat not in held and seat not in side]
        queries += [rulings.phrase(rulings.NOT_COUNTED, {"player": name}) for name in missing]
    if rules.scoring is Scoring.PARTNERS and partner is None:
        queries.append(rulings.phrase(rulings.NO_PARTNER, {"player": seating.name(winner)}))

    for seat, gain in gains.items():
        seating = seating.changed(seat, score=seating.players[seat].score + gain)
    if rules.scoring is Scoring.ELIMINATION:
        safe = min(gains, key=lambda seat: seating.players[seat].score)  # someone must be left to win
        for seat in gains:
            if seating.players[seat].score >= rules.target and seat != safe:
                seating = seating.changed(seat, status=Status.ELIMINATED)
    winners = game.winners or _winners(rules, seating)
    facts = {"player": seating.name(winner), "winners": " and ".join(map(seating.name, winners)), "round": number}
    house = bool(rules.values) or rules.scoring is Scoring.ELIMINATION
    ruling = Ruling(Finding.WON if winners else Finding.WENT_OUT, facts, house, tuple(queries))
    return replace(game, seating=seating, winners=winners, unscored=game.unscored - {number}), ruling
