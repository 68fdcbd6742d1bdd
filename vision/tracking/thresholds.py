"""Every number that a decision about the table rests on.

Distances are in card lengths, and times in seconds. The numbers were chosen by looking at mistakes on the clips that
`models/README.md` describes, so a change to one needs those clips scored again.
"""

# How far apart two readings of a card lie
UNMOVED = 0.022  # two readings of a card that lies still differ by less
SAME_POSE = 0.045  # a card that has moved by less has only been jogged
SAME_LOOSE_POSE = 3 * SAME_POSE  # away from the pile, cards are located less exactly
SHIFTED = 0.1  # a card that has moved by more was plainly moved
DRAGGED = 0.3  # a card that lands, or is lifted, can move those beneath it this far
DRAGGED_CORNER = 0.5  # the same, for a card that is located only by one corner

# Where a card lies
OFF_CENTRE = 0.55  # from the pile's middle: pushing a card in from further out looks like bringing one
BESIDE = 1.45  # from the pile's middle: a card that lies nearer was meant for the pile
ONE_HAND = 2.2  # open cards this near to each other are one player's
ON_PILE = 0.12  # the share of a card that must lie within the pile's outline
BURIED = 0.25  # the share of a card that another must hide for it not to read as lying free
COVERS = 0.4  # the share of a card that another must hide to have landed on it

# How large a card looks, as a multiple
SIZE_RATIO = 1.6  # a card on the pile is at most so many times larger or smaller than the others
IN_THE_AIR = 1.12  # a card that looks so much larger than the pile's cards is nearer to the camera
HIDES_A_CORNER = 1.3  # a card makes another's corner unreadable out to this many times its own size

# Probabilities that the networks give
LIKELY = 0.5  # above this, any of their yes-or-no answers is yes
UNTOUCHED = 0.15  # below this, a card plainly has no hand on it
ARM_NEAR = 0.35  # above this chance that the top card is covered, it may still be in a hand
CARD_IN_HAND = 0.45  # above this chance that a card is held, a hand over the pile may be laying it
MIN_CONFIDENCE = 0.5  # for a reading of a card on the pile to count at all
MIN_PASSING_CONFIDENCE = 0.85  # and for one of a card that was seen only in passing

# How much of a card the hands have brought or taken. A card that is carried all the way to the pile adds up to 1.
MOTION_NOISE = 0.04  # less than this in one frame is no movement
MIN_QUICK_TWIN = 0.14  # the least that shows of a twin that is laid quickly
MIN_MOVEMENT = 0.2  # a smaller movement is ignored
QUARTER_CARD = 0.25  # as when a card falls short of the pile
PART_CARD = 0.35
MOST_OF_A_CARD = 0.55
WHOLE_CARD = 0.75

# Arms
PAUSE_OVER_PILE_S = 0.2  # a longer pause ends a card's movement, once it is over the pile
PAUSE_BEFORE_THROW_S = 0.6  # and before it is
SAME_SEAT, SAME_ARM, OTHER_ARM = 0.88, 0.6, 0.35  # cosines between two bearings
REACH_S = 1.2  # the frames within this time that show an arm from one seat are taken for one reach
CLEAR_BEARING = 0.7  # a bearing is a vector, whose length says how sure the network is of it
TIDYING_S = 0.45  # a hand that moves the top card on purpose stays for longer
TURNING_OVER_S = 0.6  # a hand that turns a card over onto the pile has gone by then
MIN_TOUCH_S = 0.12  # an arm that leaves a card lies over the pile for longer

# A hand at the draw pile
MIN_DRAWING = 0.12  # the least chance, in one frame, that is worth following
DRAWING_DIP = 0.3  # a visit has ended when its chance falls below this share of its best
MAX_DRAW_CHANCE = 0.98
LONGEST_FRAME_S = 0.14  # one frame counts for no longer
DRAW_MOVEMENT_S = 0.2  # the network sees a hand move at the draw pile for so long as it draws
DRAW_STOP_S = 0.4  # and its outline ends there for so long
PASSING_S = 0.27  # an arm that lies across the draw pile for so long was going somewhere else
LONG_DRAW_S = 0.9  # more than drawing one card takes
LINGERING_S = 2.0  # a hand or a head that stays so much longer still is resting there
BETWEEN_PILES_S = 0.3  # the time that a card takes from one pile to the other
LAYING_A_CARD_S = 0.8  # and to be let go there
OVER_THE_DRAW_PILE = 0.25  # the share of its middle that an arm must cover
REACHES_PAST = 0.9  # a hand that goes on so far beyond its middle has not stopped there
# How much the network's chance of a draw counts, by how far apart the piles lie. It was trained on the usual distances.
NETWORK_DISTANCES, NETWORK_WEIGHTS = (0.8, 1.1, 1.6, 2.4), (0.4, 1.25, 1.25, 0.0)
NETWORK_DOUBT = 0.02  # the network's chances are never believed to be nearer than this to 0 or 1
ARM_LENGTH = 8.0  # from the shoulder to the fingers

# What each sign adds to the logarithm of the odds that a visit was a draw. These were estimated on drawn clips.
FOR_NO_OUTLINE = -1.5  # although the draw pile is in view. Stopping and covering make up for this.
FOR_NO_MOVEMENT = -3.0  # nothing at all stirred on it
FOR_STOPPING = 2.0
FOR_COVERING = 1.5
FOR_PASSING = -1.5
FOR_A_CARD_COMING = -1.5  # to the discard pile, meanwhile
FOR_PLAYING = -3.0  # the same arm went straight on to play
FOR_LINGERING = -2.0
# These stand in for the outline while the draw pile has not been found.
FOR_BRIEF_MOVEMENT, FOR_RESTING, FOR_MAYBE_PASSING = -1.0, -4.0, -3.5

# When to read the pile again
REREAD_SOON_S = 0.1
REREAD_LATER_S = 0.3

# How long a new card must lie still before it counts
UNSURE_S = 1.0  # if it does not read surely, as while the focus hunts
NO_HAND_SEEN_S = 0.25  # if no hand was seen to bring it. The same wait applies to a card that has gone.
NEAR_A_HAND_S = 0.5
UNDER_A_HAND_S = 3.0  # the hand may be holding it in the air

# Other times at the pile
IN_FLIGHT_S = 0.15  # a thrown card is a blur for so long
SLIDING_S = 0.3  # and may go on sliding for so long
SET_ASIDE_S = 2.4  # a lifted card that stays in view may be put back within this time
UNREADABLE_S = 0.6  # a pile that does not read for so long may have been played on
CLEARED_S = 1.0  # a pile that was carried off has gone after so long
NEW_DEAL_S = 4.0  # after so long, even a card like the last round's last can begin the next
ABANDONED_S = 10.0  # after so long, a pile has gone although nobody was seen to take it
HURRIED_S = 0.65  # two cards within this time mean that the players are in a hurry
HURRY_LASTS_S = 20.0

# Numbers of cards
FAN_CARDS = 3  # this many new faces under one top card are leftovers
PLAYS_TO_RESUME = 2  # after leftovers show, this many single cards must land before judging resumes
RIVAL_PLAYS = 3  # this many cards in a row on another spot, and none on the pile, make that spot the pile
