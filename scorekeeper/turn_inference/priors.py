"""How often each thing happens at a table, and how often the camera is wrong about it."""

import math
from dataclasses import dataclass, replace

from vision.tracking.sighting import Doubt, DrawSighting

from .seats import between

# On one's turn
MISFITS = 0.65  # the share of cards that do not match
DRAWS_ANYWAY, MOST_DRAWS = 0.08, 0.6
DRAWS = 0.25  # from a hand of unknown size
WRONG_CARD = 0.06
PLAYS_WHAT_WAS_DRAWN = 0.4
DRAWS_ON = 0.6  # where one draws until one can play
BY_HOUSE_RULE = 0.4  # stacking, jumping in, or adding a card
LEADS = 0.15  # each of those whom the deal did not make the leader
PLAYS_ON_AT_NOUGHT = 0.05  # with an empty hand at the table

# A penalty
TAKES_IT, TAKES_IT_LATE, TAKES_MORE = 0.9, 0.08, 0.2

# Out of turn
FORGETFUL = 0.1  # playing though skipped, or as if a Reverse had not been
ABSENT_MINDED = 0.001  # any other card
LEFT_LYING = 0.1  # such a card is mostly lifted again
LIFTS_A_GOOD_CARD = 0.03
LIFTS_ANOTHERS = 0.3

# A card that was missed
MISSED = {Doubt.NONE: 0.001, Doubt.SLIGHT: 0.05, Doubt.GAP: 0.25}
ANOTHER_MISSED = 0.35
MISREAD = 0.04  # an unsure card may have been a Skip or a Reverse

DRAW_AND_PLAY_S, TOO_QUICK = 0.55, 0.02  # hardly anybody does both in less
SAME_VISIT_S, SAME_VISIT = 1.5, 0.1  # one visit to the draw pile is seen as two
TIDIES = 0.02  # the hand goes back to it later, and takes nothing
# In degrees, by whether the bearing is plain. The draw pile lies to one side, so arms come to it from other bearings.
PLAY_BLURS, DRAW_BLURS = {True: 0, False: 4}, {True: 15, False: 32}
VAGUE_FITS = 0.7  # times as likely as any bearing
CAMERA_TURNED = 0.5  # against a hand having turned the pile

UNSEEN_AT_FIRST, LEAST_UNSEEN = 0.08, 0.004  # shares of draws
LOST_IN_THE_LAST = 0.03  # of those that follow another
KEEN = 8  # draws seen for each that was not
PLAIN_HINT = 250.0  # how many times likelier a draw is than none to give the plainest hint
STRAYS_KEPT, STRAY_DEGREES = 10, 18.0
STRAYS_A_CARD, USUAL_FOR_CARDS = 0.1, 15  # at a usual table, which counts for as much as so many cards at this one


def worth(hint: DrawSighting) -> float:
    """Return how many times likelier a draw is than none to give such a hint."""
    return 8 * hint.chance / (1 + 8 / PLAIN_HINT - hint.chance)


def _likeness(stray: DrawSighting, hint: DrawSighting) -> float:
    """A faint hint that was no draw says little about a plain one."""
    if stray.bearing is None or hint.bearing is None:
        return 0
    off = between(stray.bearing, hint.bearing) / STRAY_DEGREES
    return math.exp(-(off**2) / 2) * math.sqrt(min(worth(stray) / worth(hint), 1))


@dataclass(frozen=True)
class DrawSight:
    """How well this camera sees the draw pile. It may be out of view, or someone may hold their cards beside it."""

    seen: int = 0
    unseen: int = 0
    strays: tuple[tuple[int, DrawSighting], ...] = ()  # hints that were no draws, and after how many cards
    cards: int = 0

    @property
    def misses(self) -> float:
        return max((self.unseen + UNSEEN_AT_FIRST) / (self.seen + self.unseen + 1), LEAST_UNSEEN)

    @property
    def is_keen(self) -> bool:
        """Whether a draw that was not seen is a surprise."""
        return self.seen >= KEEN * (self.unseen + 1)

    def clutter(self, hint: DrawSighting) -> float:
        """Return how many times more often than at a usual table a hint like this is no draw."""
        near = sum(_likeness(stray, hint) for _, stray in self.strays)
        since = self.strays[0][0] if len(self.strays) == STRAYS_KEPT else 0
        times = near * 360 / (STRAY_DEGREES * math.tau**0.5) / STRAYS_A_CARD
        return max((USUAL_FOR_CARDS + times) / (USUAL_FOR_CARDS + self.cards - since), 0.5)

    def misled(self, hint: DrawSighting) -> "DrawSight":
        return replace(self, strays=(*self.strays, (self.cards, hint))[-STRAYS_KEPT:])


TWO_SIDED = DrawSight(seen=3, unseen=1)  # to begin with: a draw pile that shows a face is harder to tell
