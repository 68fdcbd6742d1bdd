"""All that the tracker remembers of the table, as one immutable value."""

import math
from dataclasses import dataclass, field, replace

from .. import thresholds
from ..observation import ObservedCard
from ..sighting import Sighting
from .draws import DrawPile
from .hand_activity import HandActivity
from .pile import Pile, is_same_card
from .pile_state import PileState, Settled
from .round_phase import NEXT_PHASE, Phase, PhaseEvent

LOOSE_CARDS_KEPT = 60


@dataclass(frozen=True)
class LooseCard:
    """A card that lies face up away from the pile."""

    card: ObservedCard
    since: float
    landings: int = 0  # how many cards in a row have landed on this spot, while none did on the pile


@dataclass(frozen=True)
class ReadingRequest:
    """Asks perception to read the pile at that time, even if nothing moves."""

    at: float = math.inf
    thorough: bool = False


@dataclass(frozen=True)
class Sides:
    """What the game tells the tracker about a two-sided deck."""

    first: frozenset[str]  # the cards of the side with which a round begins
    up: frozenset[str]  # the cards of the side that is in play
    flipped: bool = False  # the last card was a Flip, so the pile is to be turned over


@dataclass(frozen=True)
class TableState:
    t: float = -math.inf

    # The round
    phase: Phase = Phase.SEARCHING
    plays_to_resume: int = 0  # single cards that must still land before an ending round is taken to have gone on
    played_at: float = -math.inf  # when the last card was reported
    hurried_until: float = -math.inf  # until then cards are expected in quick succession

    # The discard pile
    pile: Pile | None = None
    pile_state: PileState = field(default_factory=Settled)
    activity: HandActivity = field(default_factory=HandActivity)  # since the pile was last settled
    missing_since: float | None = None  # since when no card at all has shown where the pile was
    beside: ObservedCard | None = None  # a card that was meant for the pile and missed it
    next_reading: ReadingRequest = ReadingRequest()

    # The rest of the table
    draw_pile: DrawPile = field(default_factory=DrawPile)
    loose: tuple[LooseCard, ...] = ()
    open_hands: tuple[ObservedCard, ...] = ()  # loose cards that have lain through a play, such as a child's hand

    # Two-sided decks
    sides: Sides | None = None
    backs: tuple[ObservedCard, ...] = ()  # where the side that is not in play was seen to lie

    @property
    def pile_is_missing(self) -> bool:
        return self.missing_since is not None

    @property
    def missing_s(self) -> float:
        return 0 if self.missing_since is None else self.t - self.missing_since

    @property
    def awaits_turn_over(self) -> bool:
        """Whether a Flip has been played, and the pile still shows the old side."""
        if not (self.sides and self.pile):
            return False
        return self.sides.flipped and self.pile.top.name not in self.sides.up

    @property
    def faces_in_play(self) -> frozenset[str] | None:
        """The cards of a two-sided deck that count as faces. Once the pile has gone, they are the next round's."""
        if not self.sides:
            return None
        if self.pile and self.missing_s > thresholds.CLEARED_S and not self.awaits_turn_over:
            return self.sides.first | {self.pile.top.name}
        return self.sides.up

    def after(self, event: PhaseEvent) -> "TableState":
        """Return the state in the phase that this event leads to."""
        state = replace(self, phase=NEXT_PHASE.get((self.phase, event), self.phase))
        ends_the_round = event in (PhaseEvent.LEFTOVERS, PhaseEvent.WENT_OUT)
        return replace(state, plays_to_resume=thresholds.PLAYS_TO_RESUME) if ends_the_round else state

    def read_again_in(self, seconds: float, thorough: bool = False) -> "TableState":
        return replace(self, next_reading=ReadingRequest(self.t + seconds, thorough))

    def settle(self, pile: Pile) -> "TableState":
        """Return the state with this pile, and with all that went on at it accounted for."""
        return replace(
            self,
            pile=pile,
            pile_state=Settled(),
            activity=HandActivity(self.t),
            missing_since=None,
            next_reading=ReadingRequest(),
        )

    def settle_with_new_top(self, pile: Pile) -> "TableState":
        """Settle after a card was reported. Loose cards that have lain through it are someone's open hand."""
        open_hands = self.open_hands
        if self.phase is not Phase.ENDING:
            not_noted_yet = (loose.card for loose in self.loose if loose.since >= self.played_at or not self.open_hands)
            open_hands = (*open_hands, *not_noted_yet)[-LOOSE_CARDS_KEPT:]
        return replace(self.settle(pile), played_at=self.t, beside=None, open_hands=open_hands)

    def with_loose(self, *cards: LooseCard) -> "TableState":
        return replace(self, loose=(*self.loose, *cards))

    def is_known_loose_card(self, card: ObservedCard) -> bool:
        return any(is_same_card(loose.card, card, thresholds.SAME_POSE) for loose in self.loose)

    def could_begin_a_round(self, card: ObservedCard) -> bool:
        """Whether a lone card would be a new round's first, and not the old pile reshuffled or uncovered."""
        if not self.pile:
            return True
        if card.name == self.pile.top.name:
            return self.phase is Phase.ENDING and self.missing_s > thresholds.NEW_DEAL_S
        was_carried_off = self.phase is Phase.ENDING or self.activity.cards_taken >= thresholds.PART_CARD
        return self.missing_s > (thresholds.CLEARED_S if was_carried_off else thresholds.ABANDONED_S)


Outcome = tuple[TableState, list[Sighting]]  # the next state, and what is to be reported
