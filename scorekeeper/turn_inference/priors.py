"""The prior probabilities of what players do, and of what the camera misses.

`explanations` multiplies these together to weight each way of explaining a sighting. Only the ratios between the
weights matter, because the beam normalises them. So the alternatives in a group need not add up to 1, and the usual
case often has no constant and counts as 1.
"""

from vision.tracking.sighting import Doubt

# --- On a player's turn ---

# The probability that any one card in a hand does not match the top card.
P_CARD_DOES_NOT_MATCH = 0.65
# The probability that a player draws although they hold a card that matches.
P_DRAWS_BY_CHOICE = 0.08
# The most that the probability of a draw can be, however small the hand is.
MAX_P_DRAWS = 0.6
# The probability that a player draws, when the size of their hand is not known.
P_DRAWS_FROM_UNKNOWN_HAND = 0.25
# The probability that a player who has just drawn plays that card.
P_PLAYS_DRAWN_CARD = 0.4
# The probability that a player draws another card, under rules that have them draw until they can play.
P_DRAWS_AGAIN = 0.6
# The probability that a player lays a card that does not match the top card.
P_PLAYS_WRONG_CARD = 0.06
# The probability that a player stacks, jumps in or adds a card, when a house rule lets them.
P_PLAYS_BY_HOUSE_RULE = 0.4
# The probability that a given player leads the round, although the deal made someone else the leader.
P_OTHER_PLAYER_LEADS = 0.15
# The probability that play goes on although someone's hand is counted as empty.
P_PLAY_GOES_ON_AFTER_OUT = 0.05

# The probability that a player draws a card and plays it in less than QUICK_PLAY_S seconds.
P_QUICK_PLAY_AFTER_DRAW = 0.02
QUICK_PLAY_S = 0.55

# --- After a penalty card ---

# The probability that the next thing that happens is that the victim draws the penalty.
P_DRAWS_PENALTY = 0.9
# The probability that play goes on before the victim has drawn.
P_DRAWS_PENALTY_LATE = 0.08
# The probability that a victim who has begun to draw the penalty reaches for the draw pile again.
P_DRAWS_MORE_OF_PENALTY = 0.2
# The same once the next card has been played.
P_DRAWS_MORE_OF_PENALTY_LATE = 0.03

# --- One player's arm for another's card, before anything is known of this table ---

# The probability that a given neighbour draws a player's card for them.
P_NEIGHBOUR_DRAWS = 0.02
# The probability that a given neighbour lays a player's card on the pile.
P_NEIGHBOUR_PLAYS = 0.0003
# How many times likelier a neighbour who has helped before is to do that than to draw for them.
PLAYS_PER_DRAW_HELPED = 0.2
# The probability that whoever gives a penalty deals it.
P_PENALTY_IS_DEALT = 0.15

# --- Out of turn, and taking a card back ---

# The probability that a player plays although they were skipped, or as if there had been no Reverse.
P_IGNORES_SKIP_OR_REVERSE = 0.1
# The probability that any other given player plays out of turn.
P_PLAYS_OUT_OF_TURN = 0.001
# The probability that an illegal card stays on the pile and is played on. Most are taken back.
P_ILLEGAL_CARD_STAYS = 0.1
# How many times likelier than usual the next player is to draw while an illegal card lies on the pile.
P_DRAWS_ON_ILLEGAL_CARD = 0.3
# The probability that a legal card is lifted off the pile.
P_LIFTS_LEGAL_CARD = 0.03
# The probability that a card is lifted by someone other than its player.
P_LIFTED_BY_ANOTHER_PLAYER = 0.3

# --- What the camera gets wrong ---

# The probability that a card was missed before this one, for each level of doubt that the pile's tracker reports.
P_MISSED_CARD = {Doubt.NONE: 0.001, Doubt.SLIGHT: 0.05, Doubt.GAP: 0.25}
# The probability that one more card was missed, given that one was.
P_ANOTHER_MISSED_CARD = 0.35
# The probability that the arm which was seen with a card was only passing, if it was seen clearly and if it was not.
P_WRONG_ARM, P_WRONG_ARM_IF_UNCLEAR = 0.0005, 0.05
# The probability that a card which was not read for sure was really a Skip or a Reverse.
P_MISREAD_SKIP_OR_REVERSE = 0.04
# The probability that the camera has turned when the pile appears to have, relative to a hand having turned the pile.
P_CAMERA_TURNED = 0.5

# The probability that a draw is not seen, before there have been any draws to judge this camera by.
INITIAL_P_MISSED_DRAW = 0.08
# The least that the probability of a draw not being seen can be, however many have been seen.
MIN_P_MISSED_DRAW = 0.004
# The same for a draw that follows another, since the two can look like one.
MIN_P_MISSED_FOLLOWING_DRAW = 0.03
# The probability that a draw which is missed leaves not even a faint sign, on a camera that has been seeing draws.
P_MISSED_DRAW_LEAVES_NO_SIGN = 0.3

# A false sighting of a draw is a head or some held cards, anyone's arm, or the arm of the player who is about to play.
P_FALSE_DRAW_IS_NO_ARM, P_FALSE_DRAW_IS_ANY_ARM, P_FALSE_DRAW_IS_NEXT_ARM = 0.3, 0.45, 0.25

# The probability that one draw is reported twice, within REPEATED_SIGHTING_S seconds.
P_DRAW_SEEN_TWICE = 0.1
REPEATED_SIGHTING_S = 1.5
# The probability that a player who drew goes back to the draw pile later than that, and takes nothing.
P_TIDIES_DRAW_PILE = 0.02
