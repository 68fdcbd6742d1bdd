"""What is worth retelling of a game that has been won. Whatever is not known for sure is left out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..game import bluffs
from ..game.deck import Effect
from ..game.history import History
from ..game.options import Scoring
from ..game.round import Round
from ..game.sheet import PastRound, Standing
from ..game.state import Game

FOUR = 4


class Feat(NamedTuple):
    players: frozenset[int]
    amount: int
    round: int = 0
    at_least: bool = False


def _rounds(game: Game) -> list[PastRound]:
    return [line for line, _ in game.sheet.upwards() if isinstance(line, PastRound)][::-1]


def biggest_rounds(game: Game) -> list[Feat]:
    """The most that a round gave anyone, or where low is good the most that it cost. Several may be equal."""
    feats = []
    for past in _rounds(game) if game.rules.scoring is not Scoring.WINS else ():
        gains = {one: gain for one, gain in past.score.gains.items() if one not in past.resting} if past.score else {}
        if (most := max(gains.values(), default=0)) > 0:
            feats.append(Feat(frozenset(one for one in gains if gains[one] == most), most, past.number))
    return [feat for feat in feats if feat.amount == max(other.amount for other in feats)]


def _behind(standing: Standing, player: int) -> int:
    if player not in standing.contenders:
        return 0
    return abs(standing.totals[player] - standing.totals[min(standing.leaders)])


def comebacks(game: Game) -> list[Feat]:
    """The furthest that a winner was behind after a round. Someone who was only declared the winner made none."""
    sheet = game.sheet.as_finished()
    winners, gaps, after = sheet.standing.winners & sheet.standing.leaders, [], sheet.standing
    for line, above in sheet.upwards():
        if isinstance(line, PastRound) and line.score and not after.winners:
            gaps += [(_behind(after, winner), line.number, winner) for winner in winners]
        after = above.standing
    gap, number, _ = max(gaps, default=(0, 0, 0))
    players = frozenset(winner for *when, winner in gaps if when == [gap, number])
    return [Feat(players, gap, number)] if gap else []


def _piles(game: Game) -> Iterator[tuple[Round, bool]]:
    """Yield each round's pile, and whether turns were followed in it."""
    yield from ((past.pile, past.rules.turns) for past in _rounds(game) if past.pile)
    if game.round:
        yield game.round, game.rules.turns


def _draw_fours(history: History) -> Iterator[int | None]:
    """Yield who played each card that gives four, or None where that is not sure."""
    for pile, followed in _piles(history.entries[-1].game):
        for state in pile.pile_states():
            card = state.last_card
            if state.last_play.player is not None and card and card.does(Effect.DRAW) and card.face.count == FOUR:
                entry = history[state.last_play.event_number]  # the pile itself goes to whoever takes over a seat
                is_known = followed and state.last_play.card_is_sure and not state.last_play.player_is_guess
                yield entry.game.seating.known_as(str(entry.ruling.facts["player"])) if is_known else None


def most_draw_fours(history: History) -> list[Feat]:
    """Nobody is named if the cards in doubt could change who played most."""
    played = list(_draw_fours(history))
    counts, in_doubt = Counter(player for player in played if player is not None), played.count(None)
    most, second, *_ = *sorted(counts.values(), reverse=True), 0, 0
    if not most or (in_doubt and most <= second + in_doubt):
        return []
    return [Feat(frozenset(one for one in counts if counts[one] == most), most, at_least=bool(in_doubt))]


def bluffs_got_away_with(game: Game) -> list[Feat]:
    """Only rounds that are over are on the sheet, so a game that was stopped in one gives nothing of it away."""
    counts = Counter(bluff.player for past in _rounds(game) for bluff in bluffs.proved(past))
    return [Feat(frozenset({player}), count) for player, count in counts.most_common()]
