"""When a count opens by itself, and when it is withdrawn again.

In a game that follows turns, the referee knows when a hand becomes empty, and a count is then offered with no tap. The
referee can be wrong about the size of a hand. So an offered count that nobody has touched is withdrawn if the last card
is taken back, or if play plainly goes on.
"""

from itertools import islice

from ..game.history import History
from ..game.round import Round
from ..game.state import Game
from .count import Count, EntryMethod
from .summary import CountSummary

# How many more legal plays show that the round is not over. One is too few, since a thrown leftover may fit the pile.
PLAYS_TO_WITHDRAW = 2
PLAYS_TO_WITHDRAW_WITH_LEFTOVERS = 4  # once the camera has counted some cards


def find_going_out(game: Game) -> tuple[int, int] | None:
    """Return the player who has surely gone out and the event of their last card, or None if nobody has."""
    round_ = game.round
    if not round_ or not game.rules.follows_turns or game.winners:
        return None
    if round_.player_gone_out is None:
        return None
    return round_.player_gone_out, round_.last_play.event_number


def someone_has_just_gone_out(game: Game) -> bool:
    """Return whether one of the top few cards surely emptied a hand, and play has not plainly gone on since."""
    if not (game.round and game.rules.follows_turns):
        return False
    legal_plays = 0
    for state in islice(game.round.pile_states(), PLAYS_TO_WITHDRAW_WITH_LEFTOVERS):
        if state.player_gone_out is not None:
            return legal_plays < PLAYS_TO_WITHDRAW
        if _was_plainly_legal(state):
            legal_plays += 1
    return False


def should_withdraw(count: Count, history: History) -> bool:
    """Return whether an offered count should close by itself, because the round turns out not to be over."""
    if not count.offered or _was_touched(count):
        return False
    has_leftovers = CountSummary(count, history).is_unsaved
    later_states = _states_since_going_out(count, history.entries[-1].game)
    if later_states is None:
        return not has_leftovers
    legal_plays = sum(map(_was_plainly_legal, later_states))
    return legal_plays >= (PLAYS_TO_WITHDRAW_WITH_LEFTOVERS if has_leftovers else PLAYS_TO_WITHDRAW)


def _was_plainly_legal(state: Round) -> bool:
    """Return whether the last card fitted the pile, with no sign that a card was missed before it."""
    return not (state.last_play.follows_gap or state.last_play.looked_illegal)


def _was_touched(count: Count) -> bool:
    has_photo = any(part.method is EntryMethod.PHOTO for part in count.parts)
    return bool(count.taps or count.photos_pending or has_photo)


def _states_since_going_out(count: Count, game: Game) -> list[Round] | None:
    """Return the round's state after each card that lies on the winner's last one.

    Return None if that card is not on the pile any more, or if it no longer empties the winner's hand.
    """
    if not game.round or count.round != game.round_number:
        return None
    later_states: list[Round] = []
    for state in game.round.pile_states():
        if state.last_play.event_number == count.offered:
            return later_states if state.player_gone_out == count.winner else None
        later_states.append(state)
    return None
