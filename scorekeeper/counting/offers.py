"""A count that begins by itself when a hand is empty, and goes away again if play goes on."""

from itertools import islice, takewhile

from ..game.history import History
from ..game.state import Game
from .count import Count, EntryMethod
from .reckoning import CountSummary

# Cards in good order that show that the round is not over. One thrown leftover may well fit the pile.
PLAY_GOES_ON = 2
PLAY_GOES_ON_BESIDE_LEFTOVERS = 4


def last_card(game: Game) -> tuple[int, int] | None:
    """Return who has surely gone out, and the event of the card that they did it with."""
    round_ = game.round
    if not (round_ and game.rules.turns) or round_.player_gone_out is None or game.winners:
        return None
    return round_.player_gone_out, round_.last_play.event_number


def is_withdrawn(count: Count, history: History) -> bool:
    """Only a count that nobody has touched goes by itself."""
    if (
        not count.offered
        or count.taps
        or count.photos_pending
        or any(part.way is EntryMethod.PHOTO for part in count.parts)
    ):
        return False
    game, has_cards = history.entries[-1].game, CountSummary(count, history).is_unsaved
    states = list(game.round.pile_states()) if game.round and count.round == game.round_number else []
    since = list(takewhile(lambda state: state.last_play.event_number != count.offered, states))
    if len(since) == len(states) or states[len(since)].player_gone_out != count.winner:
        return not has_cards
    in_order = sum(not (state.last_play.follows_gap or state.last_play.looked_illegal) for state in since)
    return in_order >= (PLAY_GOES_ON_BESIDE_LEFTOVERS if has_cards else PLAY_GOES_ON)


def someone_has_just_gone_out(game: Game) -> bool:
    """Whether one of the top few cards surely emptied a hand, and play has not plainly gone on since."""
    if not (game.round and game.rules.turns):
        return False
    in_good_order = 0
    for state in islice(game.round.pile_states(), PLAY_GOES_ON_BESIDE_LEFTOVERS):
        if state.player_gone_out is not None:
            return in_good_order < PLAY_GOES_ON
        in_good_order += not (state.last_play.follows_gap or state.last_play.looked_illegal)
    return False
