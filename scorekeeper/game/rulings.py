"""Verdicts, and every sentence that explains one. The dashboard and `uno replay` both speak from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import lru_cache

from ..language import Text, joined, phrase, say, say_as, say_count
from .cards import ALL_COLORS
from .deck import Card, Effect


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNCHECKED = "unchecked"


OK, WRONG, DOUBT = Verdict
GO_ON = phrase("Play on.")
EFFECT = None  # in the place of what to do now: whatever the card makes happen, which is the fact `then`
STARTS = phrase("The round starts on a {card}.")
PICK = phrase("Pick a {colour}.")
TURN_OVER = phrase("Turn over both piles and every hand.")
OTHER_SIDE = phrase("A {card} is on the other side, and the {side} side is in play.")
LET_THEM_GO = phrase("Take the card back and let {turn} go.")


class Finding(Enum):
    """The key of a ruling: its verdict, its `reason`, the sentence, and what to do now."""

    NEW_GAME = OK, None, phrase("A new game begins."), phrase("Deal {count} each and turn one over.")
    FIRST_CARD = OK, None, STARTS, GO_ON
    FIRST_SKIP = OK, None, STARTS, phrase("The player on the dealer's left misses a turn.")
    FIRST_DRAW = OK, None, STARTS, phrase("The player on the dealer's left takes {count} and misses a turn.")
    FIRST_FLIP = OK, None, STARTS, TURN_OVER
    FIRST_REVERSE = OK, None, STARTS, phrase("The dealer goes first, and play goes the other way.")
    FIRST_WILD = OK, None, STARTS, phrase("The first player picks the {colour}.")
    FLIP_AGAIN = (
        WRONG,
        "flip-again",
        phrase("A round can't start on a {card}."),
        phrase("Put it back and turn over another card."),
    )
    FIRST_WRONG_SIDE = (
        WRONG,
        "wrong-side",
        phrase("A round starts on the {side} side."),
        phrase("Turn the whole deck over."),
    )
    NOT_REFEREED = DOUBT, "not-refereed", phrase("I keep the score of {deck}, and don't check its play."), GO_ON

    MATCH = OK, None, phrase("A {card} can go on a {top}."), EFFECT
    STACKED = OK, None, phrase("A {card} can be stacked on a {top}."), EFFECT
    JUMPED_IN = OK, None, phrase("Anyone may jump in with the very same card."), EFFECT
    SAME_NUMBER = OK, None, phrase("Cards of one number may go down together."), EFFECT
    ALLOWED = OK, None, phrase("The table lets the {card} stay."), GO_ON
    NO_MATCH = (
        WRONG,
        "no-match",
        phrase("A {card} can't go on a {top}."),
        phrase("Play a {matching}, a {symbol} or a wild."),
    )
    WRONG_COLOR = (
        WRONG,
        "no-match",
        phrase("A {card} can't go here, because the {colour} is {color}."),
        phrase("Play a {matching} or a wild."),
    )
    WRONG_SIDE = WRONG, "wrong-side", OTHER_SIDE, phrase("Take it back, and turn your hand over.")
    STACK_TOO_SMALL = (
        WRONG,
        "out-of-turn",
        phrase("A {card} is too small to stack on a {top}."),
        phrase("Take it back, and draw."),
    )
    WAS_KNOCKED_OUT = WRONG, "out-of-turn", phrase("{player} is out of this round. It's {turn}'s turn."), LET_THEM_GO
    OUT_OF_TURN = WRONG, "out-of-turn", phrase("It's {turn}'s turn, not {player}'s."), LET_THEM_GO
    WAS_SKIPPED = WRONG, "out-of-turn", phrase("{player} was skipped. It's {turn}'s turn."), LET_THEM_GO
    WAS_REVERSED = WRONG, "out-of-turn", phrase("Play has turned round. It's {turn}'s turn."), LET_THEM_GO
    ACTION_FINISH = (
        WRONG,
        "action-finish",
        phrase("Nobody may go out on a {card}."),
        phrase("Take it back and draw a card."),
    )
    DREW_OUT_OF_TURN = (
        WRONG,
        "out-of-turn",
        phrase("It's {turn}'s turn, so {player} can't draw now."),
        phrase("Let {turn} go."),
    )
    COLOR_UNKNOWN = (
        DOUBT,
        "color-unknown",
        phrase("Nobody told me the wild's {colour}, so I can't check the {card}."),
        EFFECT,
    )
    REPLACES = DOUBT, "replaces", phrase("The {card} takes the place of the wrong card."), EFFECT
    NO_START = DOUBT, "no-start", phrase("I didn't see this round begin, so I can't check that."), GO_ON
    NO_TURN_UP = DOUBT, "no-turn-up", phrase("I don't know what came up, so I can't check the {card}."), EFFECT
    UNSURE = (
        DOUBT,
        "unsure",
        phrase("That looks like a {card}, but I'm not sure."),
        phrase("Play on, or tell me what it is."),
    )
    TOP_UNSURE = DOUBT, "unsure", phrase("I wasn't sure of the card under the {card}, so I can't check it."), GO_ON
    GAP = DOUBT, "gap", phrase("I may have missed a card, so I can't check the {card}."), GO_ON
    TURN_UNKNOWN = DOUBT, "turn-unknown", phrase("I had lost track of whose turn it was."), EFFECT
    STRAY_DRAW = DOUBT, "turn-unknown", phrase("{player} seems to have drawn a card, but I can't tell why."), GO_ON

    TURNED_UP = OK, None, phrase("The {card} has come up, and has no effect."), GO_ON
    TURNED_UP_WILD = OK, None, phrase("The {card} has come up, and has no effect."), PICK
    TURNED_UP_WRONG_SIDE = WRONG, "wrong-side", OTHER_SIDE, phrase("Turn the whole pile over.")
    NO_FLIP = DOUBT, "no-flip", phrase("I saw nothing turn the pile over, so the top card stays as it is."), GO_ON
    COLOR_WRONG_SIDE = WRONG, "wrong-side", phrase("The {side} side has no {color}."), PICK
    COLOR_NAMED = OK, None, phrase("The {colour} is now {color}."), phrase("Play a {matching} or a wild.")
    NO_WILD = DOUBT, "no-wild", phrase("There is no wild on top, so the colour stays as it is."), GO_ON
    TAKEN_BACK = OK, None, phrase("The {card} is taken back."), phrase("Play a card or draw one.")
    NO_TAKE_BACK = DOUBT, "no-take-back", phrase("No card has been played, so there is none to take back."), GO_ON
    DREW = OK, None, phrase("{player} draws a card."), phrase("If it fits, it may be played at once.")
    KEEPS_DRAWING = OK, None, phrase("{player} draws a card."), phrase("Keep drawing until a card fits.")
    DREW_PENALTY = OK, None, phrase("{player} draws what is owed."), GO_ON
    HOLDS = OK, None, phrase("{player} holds {cards}."), GO_ON
    HAND_UNKNOWN = OK, None, phrase("I no longer know how many cards {player} holds."), GO_ON
    NO_HAND = DOUBT, "no-start", phrase("{player} has not been dealt in, as far as I know."), GO_ON

    GUILTY = OK, None, phrase("The {card} was a bluff."), phrase("{accused} {takes}, and {victim} plays.")
    INNOCENT = OK, None, phrase("The {card} was fair."), phrase("{victim} {takes} and misses a turn.")
    ASK_COLOR = (
        DOUBT,
        "color-unknown",
        phrase("I don't know the {colour} before the {card}."),
        phrase("Tell me that {colour}."),
    )
    NO_CHALLENGE = WRONG, "no-challenge", phrase("There is no {card} to challenge right now."), GO_ON
    CHALLENGES_OFF = (
        WRONG,
        "no-challenge",
        phrase("In this game nobody may challenge a {card}."),
        phrase("Take the cards."),
    )
    LAST_CARD = (
        WRONG,
        "no-challenge",
        phrase("A last card can't be challenged."),
        phrase("Take the cards, then count the points."),
    )
    NOT_VICTIM = WRONG, "no-challenge", phrase("Only {victim} may challenge this card."), phrase("Let {victim} decide.")

    UNO = OK, None, phrase("{player} calls UNO!"), GO_ON
    CAUGHT = OK, None, phrase("{player} forgot to call UNO."), phrase("{player} takes {cards}.")
    NO_CATCH = WRONG, "no-catch", phrase("{player} can't be caught right now."), phrase("Nobody takes any cards.")
    HANDS_UNKNOWN = (
        DOUBT,
        "hands-unknown",
        phrase("I can't tell how many cards {player} holds."),
        phrase("One card and no UNO call means taking {count}."),
    )

    WENT_OUT = OK, None, phrase("{player} wins the round."), phrase("Shuffle and deal again.")
    WON = OK, None, phrase("The game goes to {winners}!"), phrase("Play again?")
    SCORED_ALREADY = OK, None, phrase("Round {round} has its points already."), GO_ON
    ENDED = OK, None, phrase("Round {round} is over."), phrase("Tell me who went out, and the points.")
    NO_SCORE = OK, None, phrase("Round {round} gets no points."), GO_ON
    JOINED = OK, None, phrase("{player} is in the game."), phrase("Deal {player} in at the next deal.")
    TOOK_OVER = OK, None, phrase("{player} takes over from {other}, with their seat and their points."), GO_ON
    SITS_OUT = OK, None, phrase("{player} sits out and keeps their points."), GO_ON
    SITS_OUT_AT_A_PRICE = (
        OK,
        None,
        phrase("{player} sits out, and takes the highest score of each round missed."),
        GO_ON,
    )
    LEFT = OK, None, phrase("{player} leaves the game."), GO_ON
    RENAMED = OK, None, phrase("{player} is now called {name}."), GO_ON
    RESEATED = OK, None, phrase("The seats have changed."), GO_ON
    RULES_CHANGED = OK, None, phrase("The new rules count from now on."), GO_ON
    NEW_DECK = OK, None, phrase("I read that deck from now on."), GO_ON
    NEW_DEALER = OK, None, phrase("{player} deals this round."), GO_ON
    ADJUSTED = OK, None, phrase("{points} for {player}."), GO_ON
    FINISHED = OK, None, phrase("The game is stopped."), phrase("Play again?")
    LAPSED = OK, None, phrase("That was about a card which is no longer on top."), GO_ON
    CORRECTED = OK, None, phrase("That is put right, and I have worked everything out again."), GO_ON
    UNDONE = OK, None, phrase("That is undone, and I have worked everything out again."), GO_ON
    NOTED = OK, None, phrase("Noted."), GO_ON
    REPEATED = OK, None, phrase("I have that already."), GO_ON


_VERDICTS = {finding: Verdict(finding.value[0]) for finding in Finding}

EFFECTS = {
    Effect.SKIP: phrase("{victim} misses a turn."),
    Effect.SKIP_ALL: phrase("Everyone else misses a turn."),
    Effect.REVERSE: phrase("Play goes the other way."),
    Effect.VICTIM_NAMES: phrase("The next player names the {colour}."),
    Effect.DRAW: phrase("{victim} takes {cards} and misses a turn."),
    Effect.DRAW_UNTIL: phrase("{victim} draws until the named {colour} comes, and misses a turn."),
    Effect.OTHERS_DRAW: phrase("Everyone else takes {cards}."),
    Effect.FLIP: TURN_OVER,
    Effect.DISCARD_ALL: phrase("Put all your other cards of its {colour} beneath it."),
    Effect.TRADE: phrase("Trade hands with any player."),
    Effect.PASS_ON: phrase("Everyone passes their hand on."),
    Effect.SHUFFLE: phrase("Shuffle all the hands together and deal them out again."),
    Effect.BLANK: phrase("Do what the card says."),
    Effect.SPECIAL: phrase("Do what your deck's rules say."),
}
TOO_MANY = phrase("That makes {count} of the {card}, and one deck has only {copies}. Is that right?")
NOT_COUNTED = phrase("No cards were given for {player}. Is that right?")
NO_PARTNER = phrase("{player} has no partner, and scores alone.")
WAS_OUT = phrase("{player} won round {round}, but had reached the limit before it and stays out. Is that right?")
WAS_IN = phrase("{player} had not reached the limit before round {round}, but has no points for it. Is that right?")
WRONG_SIDE_LEFT = phrase("The {card} is not on the {side} side, and all leftovers score on one side. Is that right?")
KNOCKED_OUT_LEFT = phrase("{player} was knocked out, which scores {points} in place of their cards. Is that right?")
KNOCKED_OUT = phrase("{player} has {count} cards, and is out of this round.")
KNOCKED_OUT_UNLESS = phrase("That makes {count} cards: {player} must stack, or is out of this round.")
COUNT_THE_SIDE = phrase("Count the {side} side, on which the round ended.")
OWN_WORDS = phrase("Your {card} says: {text}")
OR_ELSE = phrase("Or: {text}")
HAND_IN_DOUBT = say(
    "I can't read every card for sure, so I won't judge. Spread them out and try again, or show a friend."
)
HAND_SIZE = phrase("That shows {shown}, and {accused} holds {held}.")
WHOLE_HAND = say("Show the whole hand and no other card, or put the count right.")
UNTAKEN = phrase("{player} still has {cards} to take.")
BLUFFED = phrase("{player}'s {card} was a bluff: {player} held a {matching}.")
UNLESS_TAKEN = phrase("Only {count} if the cards before were drawn.")
DRAW_CARD = say_as("card", "draw card")
# Without turns, nobody is named. Each of these is the subject of its sentence.
SOMEONE, NEXT_PLAYER = say_as("subject", "a player"), say_as("subject", "the next player")
ACCUSED, CHALLENGER = say_as("subject", "whoever played it"), say_as("subject", "the challenger")


@lru_cache(128)
def cards(count: int) -> Text:
    return say_count("{count} card", "{count} cards", count)


def taking(card: Card, count: int, color_word: str) -> Text:
    """Say what the victim of this card does, with so many cards counted for them."""
    if not card.does(Effect.DRAW_UNTIL):
        return say_as("{takes}", "takes {cards}", cards=cards(count))
    if not count:
        return say_as("{takes}", "draws until the named {colour} comes", colour=color_word)
    return say_as("{takes}", "draws until the named {colour} comes, takes {count} more", colour=color_word, count=count)


def effect_of(card: Card, effect: Effect, victim: str, count: int, color_word: str) -> Text | None:
    if not effect:
        return PICK(colour=color_word) if card.wild else None
    facts = {"victim": victim, "cards": cards(count), "colour": color_word}
    return joined(sentence(**facts) for one, sentence in EFFECTS.items() if one in effect)


@dataclass(frozen=True, slots=True)
class Ruling:
    finding: Finding
    facts: Mapping[str, object] = field(default_factory=dict)
    house: bool = False  # whether a house rule decided it
    queries: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.finding]

    @property
    def asks_nothing(self) -> bool:
        todo = self.finding.value[-1]
        return not self.facts.get("then") if todo is EFFECT else todo is GO_ON

    def _in_words(self) -> dict[str, object]:
        words = {key: fact.title if isinstance(fact, Card) else fact for key, fact in self.facts.items()}
        color = ALL_COLORS.get(str(words.get("color")))
        return words | {"color": color.title, "matching": color.card} if color else words

    def to_json(self) -> dict[str, object]:
        (verdict, reason, sentence, todo), words = self.finding.value, self._in_words()
        return {
            "verdict": verdict.value,
            "reason": reason,
            "sentence": sentence(**words),
            "todo": todo(**words) if todo else words.get("then") or GO_ON(),
            "rule": "house" if self.house else "official",
            "challenge": {Finding.GUILTY: "guilty", Finding.INNOCENT: "innocent"}.get(self.finding),
            "queries": list(self.queries),
        }
