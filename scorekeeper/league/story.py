"""The highlights of a finished game: its biggest round, the winner's comeback, Draw Fours and bluffs.

Each function returns a list of feats, which is empty if the game had none of that kind. A feat names players, so
anything that is not known for sure is left out. `views.story` puts the feats into words.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..game import bluffs
from ..game.deck import Effect
from ..game.history import History
from ..game.options import Scoring
from ..game.round import Round
from ..game.sheet import PastRound, Sheet, Standing
from ..game.state import Game

DRAW_FOUR_PENALTY = 4


class Feat(NamedTuple):
    players: frozenset[int]
    amount: int  # points, wins, cards or bluffs, depending on the kind of feat
    round: int = 0  # the number of the round, if the feat belongs to one
    at_least: bool = False  # the true amount may be higher


def biggest_rounds(game: Game) -> list[Feat]:
    """Return the round that added most to anyone's total, or several if they are tied."""
    if game.rules.scoring is Scoring.WINS:
        return []
    feats = [feat for feat in map(_highest_gain, _past_rounds(game)) if feat]
    record = max((feat.amount for feat in feats), default=0)
    return [feat for feat in feats if feat.amount == record]


def _past_rounds(game: Game) -> list[PastRound]:
    """Return the rounds that are over, oldest first."""
    newest_first = [line for line, _ in game.sheet.lines_from_last() if isinstance(line, PastRound)]
    return newest_first[::-1]


def _highest_gain(past: PastRound) -> Feat | None:
    if not past.score:
        return None
    gains = {player: gain for player, gain in past.score.gains.items() if player not in past.sitting_out}
    highest = max(gains.values(), default=0)
    if highest <= 0:
        return None
    return Feat(frozenset(player for player, gain in gains.items() if gain == highest), highest, past.number)


def comebacks(game: Game) -> list[Feat]:
    """Return the furthest that a winner was behind after any round, and the latest round at which that was so."""
    sheet = game.sheet.as_finished()
    winners = sheet.standing.winners & sheet.standing.leaders  # someone who was only declared the winner made none
    deficits = [
        Feat(frozenset({winner}), _points_behind(standing, winner), round_number)
        for round_number, standing in _standings_before_the_win(sheet)
        for winner in winners
    ]
    amount, round_number = max(((feat.amount, feat.round) for feat in deficits), default=(0, 0))
    if not amount:
        return []
    tied = [feat.players for feat in deficits if (feat.amount, feat.round) == (amount, round_number)]
    return [Feat(frozenset[int]().union(*tied), amount, round_number)]


def _standings_before_the_win(sheet: Sheet) -> Iterator[tuple[int, Standing]]:
    """Yield the number of each scored round that left the game undecided, with the standing after it."""
    standing_after = sheet.standing
    for line, sheet_above in sheet.lines_from_last():
        if isinstance(line, PastRound) and line.score and not standing_after.winners:
            yield line.number, standing_after
        standing_after = sheet_above.standing


def _points_behind(standing: Standing, player: int) -> int:
    if player not in standing.contenders:
        return 0
    leader = min(standing.leaders)  # any of them will do, since they have the same total
    return abs(standing.totals[player] - standing.totals[leader])


def most_draw_fours(history: History) -> list[Feat]:
    """Return who played the most Draw Fours. Nobody is named if the cards that are in doubt could change that."""
    players = list(_draw_four_players(history))
    in_doubt = players.count(None)
    counts = Counter(player for player in players if player is not None)
    if not counts:
        return []
    most, *others = sorted(counts.values(), reverse=True)
    could_be_caught_up = in_doubt > 0 and max(others, default=0) + in_doubt >= most
    if could_be_caught_up:
        return []
    leaders = frozenset(player for player, count in counts.items() if count == most)
    return [Feat(leaders, most, at_least=in_doubt > 0)]


def _draw_four_players(history: History) -> Iterator[int | None]:
    """Yield who played each card that gives four cards, or None where the card or its player is not sure."""
    for pile, turns_were_followed in _piles(history.entries[-1].game):
        for state in filter(_is_played_draw_four, pile.pile_states()):
            play = state.last_play
            if turns_were_followed and play.card_is_sure and not play.player_is_guess:
                # The pile credits a card to whoever took the seat over since, so the name comes from the ruling.
                entry = history[play.event_number]
                yield entry.game.seating.look_up(str(entry.ruling.facts["player"]))
            else:
                yield None


def _piles(game: Game) -> Iterator[tuple[Round, bool]]:
    """Yield the last state of each round, and whether turns were followed in it."""
    for past in _past_rounds(game):
        if past.final_state:
            yield past.final_state, past.rules.follows_turns
    if game.round:
        yield game.round, game.rules.follows_turns


def _is_played_draw_four(state: Round) -> bool:
    card = state.last_card
    if card is None or state.last_play.player is None:  # the first card of a round has no player
        return False
    return card.does(Effect.DRAW) and card.face.count == DRAW_FOUR_PENALTY


def unchallenged_bluffs(game: Game) -> list[Feat]:
    """Return how many bluffs each player got away with, most first.

    Only finished rounds are looked at, so a game that was stopped in mid-round gives nobody's hand away.
    """
    counts = Counter(bluff.player for past in _past_rounds(game) for bluff in bluffs.find_proved_bluffs(past))
    return [Feat(frozenset({player}), count) for player, count in counts.most_common()]
