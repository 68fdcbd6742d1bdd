"""Verdicts, and every sentence that explains one. The dashboard and `uno replay` both speak from here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cache

from .deck import Card, Effect


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNCHECKED = "unchecked"


OK, WRONG, DOUBT = Verdict
GO_ON = "Play on."
STARTS = "The round starts on a {card}."
PICK = "Pick a {colour}."
TURN_OVER = "Turn over both piles and every hand."
OTHER_SIDE = "A {card} is on the other side, and the {side} side is in play."
LET_THEM_GO = "Take the card back and let {turn} go."


class Finding(Enum):
    """The verdict, its `reason`, the sentence, and what to do now."""

    NEW_GAME = OK, None, "A new game begins.", "Deal {count} each and turn one over."
    FIRST_CARD = OK, None, STARTS, GO_ON
    FIRST_SKIP = OK, None, STARTS, "The player on the dealer's left misses a turn."
    FIRST_DRAW = OK, None, STARTS, "The player on the dealer's left takes {count} and misses a turn."
    FIRST_FLIP = OK, None, STARTS, TURN_OVER
    FIRST_REVERSE = OK, None, STARTS, "The dealer goes first, and play goes the other way."
    FIRST_WILD = OK, None, STARTS, "The first player picks the {colour}."
    FLIP_AGAIN = WRONG, "flip-again", "A round can't start on a {card}.", "Put it back and turn over another card."
    FIRST_WRONG_SIDE = WRONG, "wrong-side", "A round starts on the {side} side.", "Turn the whole deck over."
    NOT_REFEREED = DOUBT, "not-refereed", "I keep the score of {deck}, and don't check its play.", GO_ON

    MATCH = OK, None, "A {card} can go on a {top}.", "{then}"
    STACKED = OK, None, "A {card} can be stacked on a {top}.", "{then}"
    JUMPED_IN = OK, None, "Anyone may jump in with the very same card.", "{then}"
    SAME_NUMBER = OK, None, "Cards of one number may go down together.", "{then}"
    ALLOWED = OK, None, "The table lets the {card} stay.", GO_ON
    NO_MATCH = WRONG, "no-match", "A {card} can't go on a {top}.", "Play a {color} card, a {symbol} or a wild."
    WRONG_COLOR = (
        WRONG,
        "no-match",
        "A {card} can't go here, because the {colour} is {color}.",
        "Play a {color} card or a wild.",
    )
    WRONG_SIDE = WRONG, "wrong-side", OTHER_SIDE, "Take it back, and turn your hand over."
    STACK_TOO_SMALL = WRONG, "out-of-turn", "A {card} is too small to stack on a {top}.", "Take it back, and draw."
    WAS_KNOCKED_OUT = WRONG, "out-of-turn", "{player} is out of this round. It's {turn}'s turn.", LET_THEM_GO
    OUT_OF_TURN = WRONG, "out-of-turn", "It's {turn}'s turn, not {player}'s.", LET_THEM_GO
    WAS_SKIPPED = WRONG, "out-of-turn", "{player} was skipped. It's {turn}'s turn.", LET_THEM_GO
    WAS_REVERSED = WRONG, "out-of-turn", "Play has turned round. It's {turn}'s turn.", LET_THEM_GO
    ACTION_FINISH = WRONG, "action-finish", "Nobody may go out on a {card}.", "Take it back and draw a card."
    DREW_OUT_OF_TURN = WRONG, "out-of-turn", "It's {turn}'s turn, so {player} can't draw now.", "Let {turn} go."
    COLOR_UNKNOWN = DOUBT, "color-unknown", "Nobody told me the wild's {colour}, so I can't check the {card}.", "{then}"
    REPLACES = DOUBT, "replaces", "The {card} takes the place of the wrong card.", "{then}"
    NO_START = DOUBT, "no-start", "I didn't see this round begin, so I can't check that.", GO_ON
    NO_TURN_UP = DOUBT, "no-turn-up", "I don't know what came up, so I can't check the {card}.", "{then}"
    UNSURE = DOUBT, "unsure", "That looks like a {card}, but I'm not sure.", "Play on, or tell me what it is."
    TOP_UNSURE = DOUBT, "unsure", "I wasn't sure of the card under the {card}, so I can't check it.", GO_ON
    GAP = DOUBT, "gap", "I may have missed a card, so I can't check the {card}.", GO_ON
    TURN_UNKNOWN = DOUBT, "turn-unknown", "I had lost track of whose turn it was.", "{then}"
    STRAY_DRAW = DOUBT, "turn-unknown", "{player} seems to have drawn a card, but I can't tell why.", GO_ON

    TURNED_UP = OK, None, "The {card} has come up, and has no effect.", GO_ON
    TURNED_UP_WILD = OK, None, "The {card} has come up, and has no effect.", PICK
    TURNED_UP_WRONG_SIDE = WRONG, "wrong-side", OTHER_SIDE, "Turn the whole pile over."
    NO_FLIP = DOUBT, "no-flip", "I saw nothing turn the pile over, so the top card stays as it is.", GO_ON
    COLOR_WRONG_SIDE = WRONG, "wrong-side", "The {side} side has no {color}.", PICK
    COLOR_NAMED = OK, None, "The {colour} is now {color}.", "Play a {color} card or a wild."
    NO_WILD = DOUBT, "no-wild", "There is no wild on top, so the colour stays as it is.", GO_ON
    TAKEN_BACK = OK, None, "The {card} is taken back.", "Play a card or draw one."
    NO_TAKE_BACK = DOUBT, "no-take-back", "No card has been played, so there is none to take back.", GO_ON
    DREW = OK, None, "{player} draws a card.", "If it fits, it may be played at once."
    KEEPS_DRAWING = OK, None, "{player} draws a card.", "Keep drawing until a card fits."
    DREW_PENALTY = OK, None, "{player} draws what is owed.", GO_ON
    HOLDS = OK, None, "{player} holds {cards}.", GO_ON
    HAND_UNKNOWN = OK, None, "I no longer know how many cards {player} holds.", GO_ON
    NO_HAND = DOUBT, "no-start", "{player} has not been dealt in, as far as I know.", GO_ON

    GUILTY = OK, None, "The {card} was a bluff.", "{accused} {takes}, and {victim} plays."
    INNOCENT = OK, None, "The {card} was fair.", "{victim} {takes} and misses a turn."
    ASK_COLOR = DOUBT, "color-unknown", "I don't know the {colour} before the {card}.", "Tell me that {colour}."
    NO_CHALLENGE = WRONG, "no-challenge", "There is no {card} to challenge right now.", GO_ON
    CHALLENGES_OFF = WRONG, "no-challenge", "In this game nobody may challenge a {card}.", "Take the cards."
    LAST_CARD = WRONG, "no-challenge", "A last card can't be challenged.", "Take the cards, then count the points."
    NOT_VICTIM = WRONG, "no-challenge", "Only {victim} may challenge this card.", "Let {victim} decide."

    UNO = OK, None, "{player} calls UNO!", GO_ON
    CAUGHT = OK, None, "{player} forgot to call UNO.", "{player} takes {cards}."
    NO_CATCH = WRONG, "no-catch", "{player} can't be caught right now.", "Nobody takes any cards."
    HANDS_UNKNOWN = (
        DOUBT,
        "hands-unknown",
        "I can't tell how many cards {player} holds.",
        "One card and no UNO call means taking {count}.",
    )

    WENT_OUT = OK, None, "{player} wins the round.", "Shuffle and deal again."
    WON = OK, None, "The game goes to {winners}!", "Play again?"
    SCORED_ALREADY = OK, None, "Round {round} has its points already.", GO_ON
    ENDED = OK, None, "Round {round} is over.", "Tell me who went out, and the points."
    NO_SCORE = OK, None, "Round {round} gets no points.", GO_ON
    JOINED = OK, None, "{player} is in the game.", "Deal {player} in at the next deal."
    TOOK_OVER = OK, None, "{player} takes over from {other}, with their seat and their points.", GO_ON
    SITS_OUT = OK, None, "{player} sits out and keeps their points.", GO_ON
    SITS_OUT_AT_A_PRICE = OK, None, "{player} sits out, and takes the highest score of each round missed.", GO_ON
    LEFT = OK, None, "{player} leaves the game.", GO_ON
    RENAMED = OK, None, "{player} is now called {name}.", GO_ON
    RESEATED = OK, None, "The seats have changed.", GO_ON
    RULES_CHANGED = OK, None, "The new rules count from now on.", GO_ON
    NEW_DECK = OK, None, "I read that deck from now on.", GO_ON
    NEW_DEALER = OK, None, "{player} deals this round.", GO_ON
    ADJUSTED = OK, None, "{points} for {player}.", GO_ON
    FINISHED = OK, None, "The game is stopped.", "Play again?"
    LAPSED = OK, None, "That was about a card which is no longer on top.", GO_ON
    CORRECTED = OK, None, "That is put right, and I have worked everything out again.", GO_ON
    UNDONE = OK, None, "That is undone, and I have worked everything out again.", GO_ON
    NOTED = OK, None, "Noted.", GO_ON
    REPEATED = OK, None, "I have that already.", GO_ON


_VERDICTS = {finding: Verdict(finding.value[0]) for finding in Finding}

EFFECTS = {
    Effect.SKIP: "{victim} misses a turn.",
    Effect.SKIP_ALL: "Everyone else misses a turn.",
    Effect.REVERSE: "Play goes the other way.",
    Effect.VICTIM_NAMES: "The next player names the {colour}.",
    Effect.DRAW: "{victim} takes {cards} and misses a turn.",
    Effect.DRAW_UNTIL: "{victim} draws until the named {colour} comes, and misses a turn.",
    Effect.OTHERS_DRAW: "Everyone else takes {cards}.",
    Effect.FLIP: TURN_OVER,
    Effect.DISCARD_ALL: "Put all your other cards of its {colour} beneath it.",
    Effect.TRADE: "Trade hands with any player.",
    Effect.PASS_ON: "Everyone passes their hand on.",
    Effect.SHUFFLE: "Shuffle all the hands together and deal them out again.",
    Effect.BLANK: "Do what the card says.",
    Effect.SPECIAL: "Do what your deck's rules say.",
}
TOO_MANY = "That makes {count} of the {card}, and one deck has only {copies}. Is that right?"
NOT_COUNTED = "No cards were given for {player}. Is that right?"
NO_PARTNER = "{player} has no partner, and scores alone."
WAS_OUT = "{player} won round {round}, but had reached the limit before it and stays out. Is that right?"
WAS_IN = "{player} had not reached the limit before round {round}, but has no points for it. Is that right?"
WRONG_SIDE_LEFT = "The {card} is not on the {side} side, and all leftovers score on one side. Is that right?"
KNOCKED_OUT_LEFT = "{player} was knocked out, which scores {points} in place of their cards. Is that right?"
KNOCKED_OUT = "{player} has {count} cards, and is out of this round."
KNOCKED_OUT_UNLESS = "That makes {count} cards: {player} must stack, or is out of this round."
COUNT_THE_SIDE = "Count the {side} side, on which the round ended."
OWN_WORDS = "Your {card} says: {text}"
TAKES, TAKES_UNTIL, TAKES_UNTIL_AND = (
    "takes {cards}", "draws until the named {colour} comes", "draws until the named {colour} comes, takes {count} more"
)  # fmt: skip
DRAW_FIRST = "The last card was a {card}. {who} {takes} first, and those cards count too."
DRAW_FIRST_IF = "Was the {card} the last card? {who} then {takes} first, and those cards count too."
HAND_IN_DOUBT = "I can't read every card for sure, so I won't judge. Spread them out and try again, or show a friend."
HAND_SIZE = "That shows {shown}, and {accused} holds {held}."
WHOLE_HAND = "Show the whole hand and no other card, or put the count right."
UNTAKEN = "{player} still has {cards} to take."
BLUFFED = "{player}'s {card} was a bluff: {player} held a {color} card."
UNLESS_TAKEN = "Only {count} if the cards before were drawn."
EVERYONE = "Everyone else"
DRAW_CARD = "draw card"
# Without turns, nobody is named.
SOMEONE, NEXT_PLAYER, ACCUSED, CHALLENGER = "A player", "The next player", "Whoever played it", "the challenger"


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


@cache
def _after_an_article(template: str) -> list[tuple[str, str]]:
    return re.findall(r"\b([Aa]) \{(\w+)\}", template)


def phrase(template: str, facts: Mapping[str, object]) -> str:
    words = {"colour": "colour"} | {key: fact.title if isinstance(fact, Card) else fact for key, fact in facts.items()}
    for article, key in _after_an_article(template):
        if str(words[key])[0] in "AEIOaeio8":
            template = template.replace(f"{article} {{{key}}}", f"{article}n {{{key}}}")
    said = template.format_map(words)
    return CHALLENGER.capitalize() + said.removeprefix(CHALLENGER) if said.startswith(CHALLENGER) else said


def taking(card: Card, count: int, color_word: str) -> str:
    """Say what the victim of this card does, with so many cards counted for them."""
    words = TAKES if not card.does(Effect.DRAW_UNTIL) else TAKES_UNTIL_AND if count else TAKES_UNTIL
    return phrase(words, {"cards": cards(count), "count": count, "colour": color_word})


def effect_of(card: Card, effect: Effect, victim: str, count: int, color_word: str) -> str:
    if not effect and not card.wild:
        return GO_ON
    said = " ".join(sentence for one, sentence in EFFECTS.items() if one in effect) or PICK
    return phrase(said, {"victim": victim, "cards": cards(count), "colour": color_word})


@dataclass(frozen=True, slots=True)
class Ruling:
    finding: Finding
    facts: Mapping[str, object] = field(default_factory=dict)
    house: bool = False  # whether a house rule decided it
    queries: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.finding]

    def to_json(self) -> dict[str, object]:
        verdict, reason, sentence, todo = self.finding.value
        return {
            "verdict": verdict.value,
            "reason": reason,
            "sentence": phrase(sentence, self.facts),
            "todo": phrase(todo, self.facts),
            "rule": "house" if self.house else "official",
            "challenge": {Finding.GUILTY: "guilty", Finding.INNOCENT: "innocent"}.get(self.finding),
            "queries": list(self.queries),
        }
