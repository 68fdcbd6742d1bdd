"""The end of a round, and its points: given at once, given late, changed or removed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..language import listed, say
from . import rulings
from .cards import Card, RecordError
from .deck import KNOCK_OUT
from .deck_validation import in_the_deck
from .events import Event, Leftovers
from .options import Scoring
from .rules import Rules
from .rulings import Finding, Ruling
from .seating import Seating
from .sheet import MAX_UNSCORED, PastRound, Points, Score, Standing
from .state import Game, Step

Held = Mapping[int | None, Leftovers]


def worth(rules: Rules, left: Leftovers) -> int:
    return left if isinstance(left, int) else sum(one if isinstance(one, int) else rules.points(one) for one in left)


def _knocked_out(past: PastRound, seating: Seating, event: Event, winner: int) -> frozenset[int]:
    """Unless the event says who, it is whoever was seen to be, or is left with too many cards."""
    if event.result.knocked_out is not None:
        if winner in (named := frozenset(map(seating.find, event.result.knocked_out))):
            raise RecordError(say("{player} won the round, and so was not knocked out", player=seating.name(winner)))
        return named
    limit, left = past.rules.deck.hand_limit, event.result.left if isinstance(event.result.left, Mapping) else {}
    too_many = {seating.find(name) for name, held in left.items() if limit and len(_cards(held)) >= limit}
    return (past.knocked_out | too_many) - {winner}


def _cards(left: Leftovers) -> list[Card]:
    return [] if isinstance(left, int) else [one for one in left if isinstance(one, Card)]


def _held(past: PastRound, seating: Seating, event: Event, winner: int, knocked_out: frozenset[int]) -> Held:
    rules = past.rules
    if event.result.left is None and knocked_out and knocked_out >= set(past.players) - past.side(winner):
        return {}
    if event.result.left is None and rules.scoring is not Scoring.WINS:
        raise RecordError(say('"out" needs "left"'))
    if not isinstance(event.result.left, Mapping):
        if rules.scoring.own_cards and not event.result.gains:
            raise RecordError(say('scoring "{scoring}" needs "left" for each player, by name', scoring=rules.scoring))
        return {None: event.result.left or 0}
    held: dict[int | None, Leftovers] = {seating.find(name): left for name, left in event.result.left.items()}
    if held.get(winner):
        raise RecordError(say("{player} went out, and so has no cards left", player=seating.name(winner)))
    return held


def gains(past: PastRound, winner: int, held: Held, knocked_out: frozenset[int]) -> Points:
    rules, side = past.rules, past.side(winner)
    points = {holder: worth(rules, left) for holder, left in held.items() if holder not in side}
    points |= {player: rules.value(KNOCK_OUT) for player in sorted(knocked_out - side)}
    if not rules.scoring.own_cards:
        return dict.fromkeys(sorted(side), 1 if rules.scoring is Scoring.WINS else sum(points.values()))
    return {
        **dict.fromkeys(past.resting, max(points.values(), default=0)),  # nobody gains by not playing
        **dict.fromkeys((*past.players, winner), 0),
        **{holder: own for holder, own in points.items() if holder is not None},
    }


def _about_the_side(past: PastRound, cards: list[Card]) -> Iterator[str]:
    """What is on the back of a card cannot be told from its face, so it is counted as it was given."""
    deck = past.rules.deck
    sides = {card: side for card in cards if (side := deck.side_of(card)) is not None}
    in_play = past.pile.side if past.pile else next(iter(sides.values()), 0)
    if stray := next((card for card, side in sides.items() if side != in_play), None):
        yield rulings.WRONG_SIDE_LEFT(card=stray.title, side=deck.sides[in_play].title)


def _about_the_cards(past: PastRound, score: Score, seating: Seating) -> Iterator[str]:
    """What one deck cannot hold is not refused, because some families mix decks."""
    cards = Counter(past.rules.named(card) for left in score.left.values() for card in _cards(left))
    yield from _about_the_side(past, list(cards))
    for card, count in cards.items():
        if count > (copies := past.rules.deck.stocks[card].copies):
            yield rulings.TOO_MANY(card=card.title, count=count, copies=copies)
    side = past.side(score.winner)
    if None not in score.left and past.rules.scoring is not Scoring.WINS:
        for player in past.players:
            if player not in score.left and player not in side | score.knocked_out:
                yield rulings.NOT_COUNTED(player=seating.name(player))
    for player in sorted(score.knocked_out):
        if (left := score.left.get(player)) and len(_cards(left)) < (past.rules.deck.hand_limit or 0):
            facts = {"player": seating.name(player), "points": past.rules.value(KNOCK_OUT)}
            yield rulings.KNOCKED_OUT_LEFT(**facts)
    if past.rules.scoring is Scoring.PARTNERS and len(side) == 1:
        yield rulings.NO_PARTNER(player=seating.name(score.winner))


def _about_the_players(past: PastRound, score: Score, before: Standing, seating: Seating) -> Iterator[str]:
    """A change to an earlier round can put someone out who played on, or bring back someone who did not."""
    if score.winner in before.eliminated:
        yield rulings.WAS_OUT(player=seating.name(score.winner), round=past.number)
    for player in sorted(before.contenders - {*past.players, *past.resting, *score.gains}):
        yield rulings.WAS_IN(player=seating.name(player), round=past.number)


def queries(past: PastRound, before: Standing, seating: Seating) -> list[str]:
    """Return the questions about a round that was counted all the same."""
    if not past.score:
        return []
    return [*_about_the_cards(past, past.score, seating), *_about_the_players(past, past.score, before, seating)]


def _queries_from(game: Game, number: int) -> tuple[str, ...]:
    """Return the questions about a round, and those that it raises about later ones."""
    later: list[str] = []
    for line, above in game.sheet.upwards():
        if isinstance(line, PastRound) and line.number == number:
            return (*queries(line, above.standing, game.seating), *later)
        if isinstance(line, PastRound) and line.score:
            later[:0] = _about_the_players(line, line.score, above.standing, game.seating)
    return ()


def _closed(game: Game, number: int) -> Game:
    """Return the game with every round up to `number` over, and the deal moved on for each."""
    if number - game.round_number >= MAX_UNSCORED:
        raise RecordError(
            say(
                "round {number} is far ahead; this is round {round}",
                number=number,
                round=game.round_number,
            )
        )
    while game.round_number <= number:
        seating, dealer = game.seating, game.dealer
        players = game.round.players_dealt_in(seating) if game.round else seating.playing
        resting = tuple(player for player in seating.in_the_game if player not in players)
        pairs = dict.fromkeys(side for player in seating.in_the_game if len(side := seating.side(player)) > 1)
        past = PastRound(game.round_number, dealer, players, resting, tuple(pairs), game.rules, game.round)
        deal = seating.after(dealer, 1, seating.playing)
        game = replace(game.written(past), round=None, round_number=past.number + 1, deal=deal, alarm=None)
    return game


def as_ended(game: Game, number: int) -> PastRound:
    """Return a past round, or what one that is not over would be if it ended now."""
    past = _closed(game, number).sheet.round(number)
    assert past
    return past


def _rewritten(game: Game, old: PastRound, new: PastRound | None) -> Game:
    return game.with_sheet(game.sheet.replaced(old, new))


def end(game: Game, event: Event) -> Step:
    return _closed(game, game.round_number), Ruling(Finding.ENDED, {"round": game.round_number})


def no_score(game: Game, event: Event) -> Step:
    past = game.sheet.round(event.round or 0)
    if past and not past.score:
        game = _rewritten(game, past, replace(past, skipped=True))
    return game, Ruling(Finding.NO_SCORE, {"round": event.round})


def out(game: Game, event: Event, event_number: int) -> Step:
    number, seating = event.round or game.round_number, game.seating
    winner, ended = seating.find(event.player or ""), _closed(game, number)
    past = as_ended(ended, number)
    knocked_out = _knocked_out(past, seating, event, winner)
    held = _held(past, seating, event, winner, knocked_out)
    if past.score:
        return game, Ruling(Finding.SCORED_ALREADY, {"round": number})
    given = {seating.find(name): points for name, points in (event.result.gains or {}).items()}
    score = Score(winner, held, given or gains(past, winner, held, knocked_out), event_number, knocked_out)
    after = _rewritten(ended, past, replace(past, score=score, skipped=False))
    if number >= game.round_number:  # whoever this round put out has lost the deal, even if it is changed later
        after = replace(after, deal=after.dealer)
    facts = {"player": seating.name(winner), "winners": listed(after.winners), "round": number}
    house = bool(past.rules.edited_values) or past.rules.scoring is Scoring.ELIMINATION
    return after, Ruling(Finding.WON if after.winners else Finding.WENT_OUT, facts, house, _queries_from(after, number))


def rescored(game: Game, event_number: int, event: Event | None) -> tuple[Game, tuple[str, ...]]:
    """Put what an `out` now says, if anything, in the place of what it said."""
    if past := game.sheet.find(lambda one: one.score is not None and one.score.event == event_number):
        game = _rewritten(game, past, replace(past, score=None))
    if not event:
        return game, ()
    game, ruling = out(game, in_the_deck(game.rules, event), event_number)
    if ruling.finding is Finding.SCORED_ALREADY:
        raise RecordError(say("round {round} has other points now; edit those instead", round=event.round))
    return game, ruling.queries


def reopened(game: Game, number: int) -> Game:
    """Return the game with a round going on again, if it has no score and the next has not begun."""
    past = game.sheet.round(number)
    if not past or past.score or game.round or game.round_number != number + 1:
        return game
    return replace(_rewritten(game, past, None), round=past.pile, round_number=number, deal=past.dealer)
