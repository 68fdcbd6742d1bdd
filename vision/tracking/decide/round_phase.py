"""The phases of a round as the camera sees them, and what moves it from one to another.

The discard pile is the place where cards are left, turn after turn. So a heap that was there before watching began, or
a lone first card, is taken for the pile only until cards land somewhere else, while a pile that has been played on is
hard to displace. The phase says how well the pile is established, and whether the round seems to be over.
"""

from enum import Enum, auto


class Phase(Enum):
    SEARCHING = auto()  # there is no pile
    GUESSED = auto()  # a pile was found, but no card has been seen to land on it
    OPENED = auto()  # a first card was seen to land
    PLAYING = auto()  # a card has been played on the pile
    ENDING = auto()  # leftovers are about, so what lands may be no play


class PhaseEvent(Enum):
    PILE_FOUND = auto()
    FIRST_CARD = auto()
    FIRST_CARD_IN_DOUBT = auto()  # a hand is on it, or others are laid beside it, so it may be a player's own card
    CARD_LANDED = auto()
    LEFTOVERS = auto()  # leftovers showed
    WENT_OUT = auto()  # the game says that someone went out
    PLAY_WENT_ON = auto()  # single cards kept landing all the same


# An event that is not listed for a phase leaves it as it is.
NEXT_PHASE = {
    (Phase.SEARCHING, PhaseEvent.PILE_FOUND): Phase.GUESSED,
    (Phase.SEARCHING, PhaseEvent.FIRST_CARD): Phase.OPENED,
    (Phase.GUESSED, PhaseEvent.FIRST_CARD): Phase.OPENED,
    (Phase.GUESSED, PhaseEvent.CARD_LANDED): Phase.PLAYING,
    (Phase.GUESSED, PhaseEvent.LEFTOVERS): Phase.ENDING,
    (Phase.GUESSED, PhaseEvent.WENT_OUT): Phase.ENDING,
    (Phase.OPENED, PhaseEvent.PILE_FOUND): Phase.GUESSED,
    (Phase.OPENED, PhaseEvent.FIRST_CARD_IN_DOUBT): Phase.GUESSED,
    (Phase.OPENED, PhaseEvent.CARD_LANDED): Phase.PLAYING,
    (Phase.OPENED, PhaseEvent.LEFTOVERS): Phase.ENDING,
    (Phase.OPENED, PhaseEvent.WENT_OUT): Phase.ENDING,
    (Phase.PLAYING, PhaseEvent.PILE_FOUND): Phase.GUESSED,
    (Phase.PLAYING, PhaseEvent.FIRST_CARD): Phase.OPENED,
    (Phase.PLAYING, PhaseEvent.LEFTOVERS): Phase.ENDING,
    (Phase.PLAYING, PhaseEvent.WENT_OUT): Phase.ENDING,
    (Phase.ENDING, PhaseEvent.FIRST_CARD): Phase.OPENED,
    (Phase.ENDING, PhaseEvent.PLAY_WENT_ON): Phase.PLAYING,
}
