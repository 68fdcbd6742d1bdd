"""The states of the pile's top card, and every transition between them.

One reading of the pile seldom settles anything. A new card may be hovering in a hand, a lifted one may be put back, and
one that does not read may only be blurred. So the tracker waits in one of these states, and reads the pile again.

    From          When a reading shows                        To           Reported
    any           a card that is new to the pile              Landing
    any           an older card, uncovered                    Lifted
    any           no readable card, and no hand over it       Unreadable
    any           the top card as it was, or only moved       Settled
    Landing       that card still there, for long enough      Settled      a play, a start or a turn-up
    Lifted        that card still uncovered, for long enough  Settled      a take-back

A card can be played before a lifted one has been reported as taken back, so `Landing` remembers a `Lifted`, and both
are then reported. `Unreadable` remembers the state that it interrupted, so that one bad frame does not restart a wait.
The transitions to `Settled` are all made by `TableState.settle`.
"""

from dataclasses import dataclass, replace

from .. import thresholds
from ..observation import ObservedCard
from .pile import pose_distance


@dataclass(frozen=True)
class Settled:
    """All that has happened at the pile is accounted for."""


@dataclass(frozen=True)
class Lifted:
    """The top card is off the pile. It was taken back, unless it returns soon, as after a peek or a reshuffle."""

    since: float
    uncovered: ObservedCard  # the older card that shows


@dataclass(frozen=True)
class Landing:
    """A new card shows, and has not lain still for long enough to count."""

    since: float
    card: ObservedCard  # the best reading of it so far
    after: Lifted | None = None


@dataclass(frozen=True)
class Unreadable:
    """No top card can be read, although no hand is in the way."""

    since: float
    interrupted: Settled | Lifted | Landing


PileState = Settled | Lifted | Landing | Unreadable


def _when_readable(state: PileState) -> Settled | Lifted | Landing:
    return state.interrupted if isinstance(state, Unreadable) else state


def pending_lift(state: PileState) -> Lifted | None:
    """Return the lifting of the top card that has yet to be reported or dismissed, if there is one."""
    match _when_readable(state):
        case Lifted() as lifted:
            return lifted
        case Landing(after=earlier):
            return earlier
    return None


def after_new_card(state: PileState, t: float, card: ObservedCard) -> Landing:
    """The wait begins again whenever the card moves. While it lies still, the best reading of it is kept."""
    landing = _when_readable(state)
    if not isinstance(landing, Landing) or pose_distance(landing.card, card) > thresholds.SAME_POSE:
        return Landing(t, card, after=pending_lift(state))
    earlier = landing.card
    hand_has_left = earlier.under_hand > card.under_hand + thresholds.UNTOUCHED
    if earlier.confidence > card.confidence and not hand_has_left:
        return replace(landing, card=replace(earlier, corners=card.corners))
    return replace(landing, card=card)


def after_older_card(state: PileState, t: float, card: ObservedCard) -> Lifted:
    lifted = pending_lift(state)
    return Lifted(lifted.since if lifted else t, card)


def after_no_card(state: PileState, t: float) -> Unreadable:
    return state if isinstance(state, Unreadable) else Unreadable(t, interrupted=state)
