"""What the tracker reports. A sighting says what happened to the cards, and nothing of whether the rules allow it."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from .observation import NO_COLOURS, ArmColours, ObservedCard


class Move(StrEnum):
    START = "start"  # a round's first card was turned over
    PLAY = "play"
    TAKE_BACK = "take-back"
    TURN_UP = "turn-up"  # the pile of a two-sided deck was turned over, and this card came up


class Doubt(IntEnum):
    """How far a play is in doubt, because a card may have been missed before it or the round may be over."""

    NONE = 0
    SLIGHT = 1  # enough to withhold an alarm. A card that fits is still called legal.
    GAP = 2  # the play cannot be checked


@dataclass(frozen=True)
class Sighting:
    t: float  # the time of the frame that shows the card best
    move: Move
    card: ObservedCard
    bearing: float | None = None  # of the arm from the pile, in degrees: 0 is the picture's right, and 90 its top
    doubt: Doubt = Doubt.NONE
    beneath: str | None = None  # the name of the card that this one was seen to land on
    camera_rotation: float | None = None  # in degrees, if that card had moved with no hand on it
    bearing_is_clear: bool = True  # the arm was seen to bring the card, so its bearing can be trusted
    colours: ArmColours = NO_COLOURS  # of that arm
    may_follow_a_twin: bool = False  # a twin of the card beneath may have been missed, which cannot change a ruling


@dataclass(frozen=True)
class DrawSighting:
    """A hand went to the draw pile, or may have."""

    t: float
    chance: float  # that it drew
    bearing: float | None  # that the same arm would have had at the discard pile
    bearing_is_clear: bool = True
    colours: ArmColours = NO_COLOURS
