"""The table as a value: the discard pile, the cards that lie elsewhere, and the phase of the round.

The pile is where reaches leave cards, turn after turn. So a card that was there before watching began, or a first card,
is only taken for the pile until cards land somewhere else, and a pile that has been played on is hard to displace.
"""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from .. import thresholds as limit
from ..observation import HandMotion, ObservedCard
from ..sighting import Sighting
from .draws import DrawPile
from .hand_activity import HandActivity
from .pile import Pile, is_same

LOOSE_KEPT = 60


class Phase(Enum):
    SEARCHING = auto()  # there is no pile
    GUESSED = auto()  # a pile was found that no card has been seen to land on
    OPENED = auto()  # a first card was seen to land
    PLAYING = auto()
    ENDING = auto()  # leftovers are about, so what lands may be no play


class PhaseEvent(Enum):
    FOUND = auto()
    STARTED = auto()
    LANDED = auto()
    STREWN = auto()  # leftovers showed, or someone went out
    WENT_ON = auto()  # single cards kept landing all the same


NEXT_PHASE = {
    **{(phase, PhaseEvent.FOUND): Phase.GUESSED for phase in Phase if phase is not Phase.ENDING},
    **{(phase, PhaseEvent.STARTED): Phase.OPENED for phase in Phase},
    **{(phase, PhaseEvent.STREWN): Phase.ENDING for phase in (Phase.GUESSED, Phase.OPENED, Phase.PLAYING)},
    **{(phase, PhaseEvent.LANDED): Phase.PLAYING for phase in (Phase.GUESSED, Phase.OPENED)},
    (Phase.ENDING, PhaseEvent.WENT_ON): Phase.PLAYING,
}


@dataclass(frozen=True)
class LooseCard:
    """A card that lies face up away from the pile."""

    card: ObservedCard
    since: float
    landings: int = 0  # cards in a row that have landed on this spot, while none did on the pile


@dataclass(frozen=True)
class Wanted:
    """The next look at the pile, which is due then even if nothing moves."""

    at: float = math.inf
    close: bool = False


@dataclass(frozen=True)
class Sides:
    """What the game says of a two-sided deck."""

    first: frozenset[str]  # the faces with which a round begins
    up: frozenset[str]  # and those that are in play
    flipped: bool = False  # the last card has the pile turned over


@dataclass(frozen=True)
class TableState:
    t: float = -math.inf
    phase: Phase = Phase.SEARCHING
    pile: Pile | None = None
    played_at: float = -math.inf
    hurried_until: float = -math.inf  # cards have been landing on each other's heels
    visit: HandActivity = field(default_factory=HandActivity)
    beside: ObservedCard | None = None  # a card that came to the pile and missed it
    missing_since: float | None = None  # no card shows where the pile was
    loose: tuple[LooseCard, ...] = ()
    open_hands: tuple[
        ObservedCard, ...
    ] = ()  # loose cards that have lain through a play, and so mark a player's own row
    wary_plays: int = 0  # single cards that must land before an ending round is taken to have gone on
    draw_pile: DrawPile = field(default_factory=DrawPile)
    wanted: Wanted = Wanted()
    sides: Sides | None = None
    backs: tuple[ObservedCard, ...] = ()  # where the side that is not in play was seen to lie

    @property
    def missing_s(self) -> float:
        return 0 if self.missing_since is None else self.t - self.missing_since

    @property
    def turning(self) -> bool:
        """Whether the pile is due to be turned over."""
        return bool(self.sides and self.sides.flipped and self.pile and self.pile.top.name not in self.sides.up)

    @property
    def faces(self) -> frozenset[str] | None:
        """Of a two-sided deck, the side that counts. Once the pile has gone, that is the next round's."""
        if not (self.sides and self.pile):
            return self.sides.up if self.sides else None
        gone = self.missing_s > limit.CLEARED_S and not self.turning
        return self.sides.first | {self.pile.top.name} if gone else self.sides.up

    def after(self, turn: PhaseEvent) -> "TableState":
        wary_plays = limit.WARY_PLAYS if turn is PhaseEvent.STREWN else self.wary_plays
        return replace(self, phase=NEXT_PHASE.get((self.phase, turn), self.phase), wary_plays=wary_plays)

    def looking_in(self, seconds: float, close: bool = False) -> "TableState":
        return replace(self, wanted=Wanted(self.t + seconds, close))

    def settled(self, pile: Pile) -> "TableState":
        """All that went on at the pile is accounted for."""
        return replace(self, pile=pile, visit=HandActivity(self.t), missing_since=None, wanted=Wanted())

    def played_on(self, pile: Pile) -> "TableState":
        lying = [one.card for one in self.loose if one.since >= self.played_at or not self.open_hands]
        open_hands = (*self.open_hands, *lying * (self.phase is not Phase.ENDING))[-LOOSE_KEPT:]
        return replace(self.settled(pile), played_at=self.t, beside=None, open_hands=open_hands)

    def unread(self, stir: HandMotion) -> "TableState":
        """The top card does not read. Unless a hand explains that, and if it goes on, it may be a play."""
        if stir.covered > limit.LIKELY or self.visit.blind:
            return self
        since = self.t if self.visit.unread_since is None else self.visit.unread_since
        blind = self.t - since >= limit.UNREAD_S
        table = replace(self, visit=replace(self.visit, unread_since=since, blind=blind))
        return table if blind else table.looking_in(limit.AGAIN_S if since == self.t else limit.WAITING_S, close=True)

    def knows(self, card: ObservedCard) -> bool:
        """Whether the card lay there before, away from the pile."""
        return any(is_same(loose.card, card, limit.SAME_POSE) for loose in self.loose)

    def begins_a_round(self, card: ObservedCard) -> bool:
        """Whether a lone card is a new round's first, and not the old pile reshuffled or uncovered."""
        if not self.pile:
            return True
        if card.name == self.pile.top.name:
            return self.phase is Phase.ENDING and self.missing_s > limit.NEW_DEAL_S
        carried_off = self.phase is Phase.ENDING or self.visit.taken >= limit.SOMETHING
        return self.missing_s > (limit.CLEARED_S if carried_off else limit.ABANDONED_S)


Outcome = tuple[TableState, list[Sighting]]
