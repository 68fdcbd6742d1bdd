"""Every number that a decision about the table rests on.

Distances are in card lengths and times in seconds. A number of cards is the sum of the shares that `Stir` gives.
"""

# Where a card lies
UNMOVED = 0.022  # two readings of one card differ by less
SAME_POSE = 0.045
DRAGGED = 0.3  # a card that lands, or is lifted, can move those beneath it this far
DRAGGED_CORNER = 0.5
SHIFTED = 0.1
OFF_CENTRE = 0.55  # from the pile's middle: pushing a card in from further out looks like bringing one
ON_PILE = 0.12  # the share of a card that must lie within the pile's outline
SAME_SIZE = 1.6  # times, larger or smaller
IN_THE_AIR = 1.12  # times the size of the pile's cards
HIDES_A_CORNER = 1.3  # a card makes a corner unreadable out to this many times its own size
BESIDE = 1.45  # from the pile's middle: a card that lies nearer was meant for it
BURIED = 0.25  # the share of a card that another must hide for it not to read as free
COVERS = 0.4  # the share of a card that another must hide to have landed on it
ONE_HAND = 2.2  # open cards this near to each other are one player's

# What a reading is worth
LIKELY = 0.5  # where any of the networks' yes-or-no answers turns to yes
ARM_NEAR = 0.35  # the chance that the top card is covered, above which it may be in a hand
LEAST_CONFIDENCE = 0.5
UNTOUCHED = 0.15  # the reader's chance that a hand lies on a card
GLIMPSED = 0.85  # the confidence at which a card counts that was seen in passing

# What hands bring and take, in cards
STIRRED = 0.04  # in one frame; less is noise
LEAST_FLOW, LEAST_REACH = 0.14, 0.2
FALLEN_SHORT = 0.25  # of a card that may lie beside the pile
SOMETHING = 0.35
ONE_CARD = 0.55
WHOLE_CARD = 0.75
REACH_PAUSE_S, WIND_UP_S = 0.2, 0.6  # a pause that ends a reach: once it is over the pile, and before
SAME_ARM, OTHER_ARM = 0.6, 0.35  # cosines between two bearings
PLAIN_BEARING = 0.7  # a bearing's length says how sure it is
TIDYING_S = 0.45  # a hand that moves the top card on purpose stays for longer
LEAST_TOUCH_S = 0.12  # an arm that leaves a card lies over the pile for longer

# A hand at the draw pile
DRAWING = 0.12  # the least chance, in one frame, that is worth passing on
DRAWING_DIP = 0.3  # the share of a visit's best chance below which it has ended
PLAINEST_DRAW = 0.98
DRAW_S, LONG_DRAW_S = 0.1, 0.9  # the time there that makes a draw, and more than one card takes
ON_ITS_WAY_S = 0.36  # between the two piles
PLAYING_ARM = 0.04  # what is left of a draw's chance if a card comes meanwhile
LINGERING = 0.25  # and of its odds if it is long

# How long to wait
AGAIN_S = 0.1
WAITING_S = 0.3  # between looks, when the wait is long
IN_FLIGHT_S = 0.15
SLIDING_S = 0.3  # a card that was thrown may still be moving
UNSURE_S = 1.0  # for a card to read surely, as when the focus hunts
UNHERALDED_S = 0.25  # for a change that no hand was seen to make
NEAR_A_HAND_S = 0.5  # for a card to lie still with a hand near it
UNDER_A_HAND_S = 3.0  # and with a hand on it, which may be holding it in the air
SET_ASIDE_S = 2.4  # for a lifted card that stays in view to be put back
UNREAD_S = 0.6  # before a pile that does not read may have been played on
CLEARED_S = 1.0  # before it is taken to have gone
NEW_DEAL_S = 4.0  # after a round's end, before even its last card can begin the next
HURRIED_S, HURRY_LASTS_S = 0.65, 20.0  # between two cards, and how long more such are expected
ABANDONED_S = 10.0

FAN_CARDS = 3  # this many new faces under one top card are leftovers
WARY_PLAYS = 2  # after leftovers show, this many single cards must land before judging resumes
RIVAL_PLAYS = 3  # this many cards in a row on another spot, and none on the pile, make that the pile
