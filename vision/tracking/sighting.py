"""What the tracker reports."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from .observation import ObservedCard


class Move(StrEnum):
    START = "start"
    PLAY = "play"
    TAKE_BACK = "take-back"
    TURN_UP = "turn-up"  # the pile was turned over


class Doubt(IntEnum):
    """Whether a card may have been missed before this one, or the round be over."""

    NONE = 0
    SLIGHT = 1  # too little to speak of, and too much for an alarm
    GAP = 2


@dataclass(frozen=True)
class Sighting:
    t: float  # of the frame that shows the card best
    move: Move
    card: ObservedCard
    bearing: float | None = None  # of the arm from the pile, in degrees: 0 is the picture's right, and 90 its top
    doubt: Doubt = Doubt.NONE
    beneath: str | None = None  # the card that it was seen to land on
    camera_rotation: float | None = None  # how far that one has turned by itself, if it has moved: so the camera has
    bearing_is_clear: bool = True  # the bearing is that of an arm that was seen to bring the card


@dataclass(frozen=True)
class DrawSighting:
    """A hand went to the draw pile, or may have."""

    t: float
    chance: float
    bearing: float | None
    bearing_is_clear: bool = True  # the bearing is
