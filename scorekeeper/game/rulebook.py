"""The rules in plain words: a line for each choice at set-up, and the pages that answer a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .decks import DECKS, USUAL
from .events import MAX_HAND_SIZE, MAX_TEXT_CHARS, MAX_TEXTS, Json
from .options import HouseRule, Scoring
from .rules import HAND_SIZE, UNO_PENALTY, Rules, usual_target


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    words: str = ""  # what else people call it
    tag: str = "official"
    on: bool = True


EDITIONS = {name: Page(deck.title, deck.text) for name, deck in DECKS.items() if not deck.source}
_STACKING_WORDS = "stack stacked progressive pile up add pass on top of another plus draw two four"
HOUSE_RULES = {
    HouseRule.STACKING: Page(
        "Stacking", "Answer a Draw Two or Wild Draw Four with the same kind, and the sum moves on.", _STACKING_WORDS),
    HouseRule.STACK_ANY: Page(
        "Stack anything", "Either draw card answers either, if it may be played on the top card.",
        f"{_STACKING_WORDS} mix"),
    HouseRule.SEVEN_O: Page(
        "Seven-0", "A 7 trades hands with anyone. A 0 passes every hand on.", "70 7o swap switch rotate exchange"),
    HouseRule.JUMP_IN: Page(
        "Jump in", "Anyone may play the very same card out of turn, except a wild.",
        "jumpin jumping cut identical exact twin interrupt"),
    HouseRule.KEEP_DRAWING: Page(
        "Keep drawing", "Whoever draws goes on drawing until they can play.", "pick up match cannot go many"),
    HouseRule.WILD_COUNTS: Page("A wild counts", "Holding a wild also makes a Wild Draw Four a bluff.", "challenge"),
    HouseRule.NO_CHALLENGE: Page("No challenges", "A Wild Draw Four cannot be challenged.", "bluff"),
    HouseRule.SAME_NUMBER: Page(
        "Same number", "Put down several cards of one number in one turn. The last one's colour counts.",
        "doubles pairs multiple two more than at once together play"),
    HouseRule.NO_ACTION_FINISH: Page(
        "Finish on a number", "Your last card must be a number.",
        "end go out win with action wild skip reverse draw two four special power"),
}  # fmt: skip
SCORINGS = {
    Scoring.WINNER: Page(
        "Winner takes all", "Whoever goes out scores all the cards left. First to the target wins."),
    Scoring.LOWEST: Page(
        "Lowest wins", "You score your own cards. When anyone reaches the target, the lowest total wins."),
    Scoring.ELIMINATION: Page(
        "Last one standing", "You score your own cards, and reaching the target puts you out."),
    Scoring.PARTNERS: Page(
        "Partners", "Sit opposite your partner. Going out scores the other side's cards for both.", "teams pairs"),
    Scoring.WINS: Page("Rounds won", "No points: each round is worth 1."),
}  # fmt: skip
ALWAYS = (
    Page("Matching", "Play a card of the same colour, number or symbol, or a wild. After a wild, match the named "
         "colour.", "put go on top legal"),
    Page("A wrong card", "Take it back; there is no penalty. If the next player plays on it, it stays.",
         "mistake illegal accident misplay undo"),
    Page("Skip", "The next player misses a turn.", "block stop"),
    Page("Reverse", "Play goes the other way. With two players it works like a Skip.", "direction"),
    Page("Wild", "Play it on anything, and name a colour.", "joker black change choose pick"),
    Page("An empty draw pile", "Shuffle all but the top discard. Colour, direction and turn carry on.",
         "reshuffle deck runs ran out of no more cards left stock"),
)  # fmt: skip
NEWER_WILDS = (
    Page("Shuffle Hands", "A wild. All hands are shuffled together and dealt again, starting on the player's left."),
    Page("Swap Hands", "A wild. Trade hands with anyone.", "switch exchange"),
)  # fmt: skip
DOWNPOUR = Page("Downpour", "A wild. Everyone else takes 1 or 2 cards, and nobody misses a turn.", "rain h2o")
HOUSE = "house rule"

_SPELLINGS = {
    "0": "zero", "o": "zero", "1": "one", "2": "two", "4": "four", "7": "seven", "plus": "draw", "color": "colour",
    "colors": "colour", "cant": "cannot", "forget": "forgot", "forgets": "forgot",
}  # fmt: skip
_FILLERS = frozenset(
    {"a", "an", "the", "i", "you", "we", "my", "can", "may", "do", "does", "is", "it", "if", "to", "on", "of", "in"}
    | {"and", "or", "what", "when", "how", "who", "happens", "rule", "rules", "allowed", "with", "for", "someone"}
)


def _dealing(rules: Rules) -> Iterator[Page]:
    yield Page(
        "Dealing",
        f"Everyone gets {rules.hand_size} cards. The player on the dealer's left goes first. "
        "The deal moves left each round.",
        "start begin hand size many",
        "official" if rules.hand_size == HAND_SIZE else HOUSE,
    )
    first = (
        "A round starts on a number. Anything else goes back."
        if rules.deck.opens_on_a_number
        else "A Skip or Draw Two hits the dealer's left. After a Reverse the dealer goes first. A Wild Draw Four goes "
        "back. For any other wild the first player names the colour."
    )
    yield Page("The first card", first, "start begin opening turned over flipped")


def _drawing(rules: Rules) -> Iterator[Page]:
    if HouseRule.KEEP_DRAWING not in rules.house:
        text = "You may draw one card even if you could play. If it fits, you may play it at once."
        yield Page("Drawing", text, "pick up cannot go pass many")
    stack = ", unless they stack on it" if rules.stacks else ""
    yield Page("Draw Two", f"The next player takes 2 cards and misses a turn{stack}.")
    wild = " and no wild" if HouseRule.WILD_COUNTS in rules.house else ""
    yield Page(
        "Wild Draw Four",
        f"Name a colour; the next player takes 4 cards and misses a turn{stack}. It is only fair if you hold no card "
        f"of the colour in force before it{wild}. A matching number does not count.",
    )
    if HouseRule.NO_CHALLENGE not in rules.house:
        taken, more = ("the whole stack", "the whole stack and 2 more") if rules.stacks else ("the 4", "6")
        yield Page(
            "Challenging a Wild Draw Four",
            "Only its victim may challenge, before the next card or draw, and not if it was a last card. If it was a "
            f"bluff, its player takes {taken} and the challenger plays. If it was fair, the challenger takes {more} "
            "and misses the turn.",
            "cheat lie lying",
        )


def _ending(rules: Rules) -> Iterator[Page]:
    yield Page(
        "Calling UNO",
        "Call UNO just before or after playing your second-last card. If you are caught before the next card or draw, "
        f"take {rules.uno_penalty}.",
        "forgot forgotten say said shout didnt not penalty catch one left",
        "official" if rules.uno_penalty == UNO_PENALTY else HOUSE,
    )
    if HouseRule.NO_ACTION_FINISH not in rules.house:
        text = "Any card may be your last. If it makes someone draw, they still draw, and those cards score."
        yield Page("Going out", text, f"finish {HOUSE_RULES[HouseRule.NO_ACTION_FINISH].words}")
    scoring = SCORINGS[rules.scoring]
    tag = HOUSE if rules.scoring is Scoring.ELIMINATION else "official"
    yield Page("Winning", f"{scoring.text} The target is {rules.target}.", f"goal end game {scoring.words}", tag)
    if rules.scoring.own_cards:
        text = "Whoever sits a round out takes its highest score. Whoever joins starts level with the highest total."
        yield Page("Sitting out and joining", text, "late leave break new player", HOUSE)
    if rules.scoring is not Scoring.WINS:
        kinds = {card.symbol: card for card in USUAL.stocks if not card.face.is_number or card.symbol in rules.values}
        listed = ", ".join(f"{card.face.title} {rules.points(card)}" for card in kinds.values())
        tag = HOUSE if rules.edited_values else "official"
        yield Page("Points", f"Numbers are worth what they say. {listed}.", "score scoring value count many much", tag)


def _extra_wilds(rules: Rules) -> Iterator[Page]:
    newer, elsewhere = rules.deck.name in ("2018", "2022"), "not in this edition"
    blank = Page("Blank wild", "A wild, plus whatever your family wrote on it.", "custom customizable white write")
    for page in (*NEWER_WILDS, *([] if rules.blanks else [blank])):
        yield page if newer else Page(page.title, page.text, page.words, elsewhere, on=False)
    yield (
        DOWNPOUR if rules.deck.name == "h2o" else Page(DOWNPOUR.title, DOWNPOUR.text, DOWNPOUR.words, elsewhere, False)
    )
    for text in rules.blanks:
        yield Page("Our blank wild", text, blank.words, "our own")


def _pages(rules: Rules) -> list[Page]:
    house = []
    for rule, page in HOUSE_RULES.items():
        on = rule in rules.house or (rule is HouseRule.STACKING and rules.stacks)
        house.append(Page(page.title, page.text, f"house {page.words}", HOUSE if on else "off in this game", on))
    own = [Page("Our own rule", text, "house family", "our own") for text in rules.own_rules]
    pages = [*own, *house, *_dealing(rules), *ALWAYS, *_drawing(rules), *_extra_wilds(rules), *_ending(rules)]
    return sorted(pages, key=lambda page: not page.on)


def _words(text: str) -> list[str]:
    words = re.findall(
        r"[^\W_]+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", text.casefold()).replace("+", " plus ")
    )
    return [_SPELLINGS.get(word, word) for word in words]


def _holds(words: list[str], asked: str) -> bool:
    """A word is found half typed, and with another ending."""
    stem = re.sub("(?<=...)(ing|ed|es|s|e)$", "", asked)
    return any(word.startswith(stem) for word in words)


def answering(rules: Rules, question: str = "") -> list[Json]:
    """Return the pages that hold the most of the question's words, in force or not. With no question, all."""
    asked = {word for word in _words(question[:MAX_TEXT_CHARS]) if word not in _FILLERS}

    def found(text: str) -> int:
        words = _words(text)
        return sum(_holds(words, word) for word in asked)

    pages = [(found(f"{page.title} {page.text} {page.words}"), page) for page in _pages(rules)]
    most = max(count for count, _ in pages)
    best = [page for count, page in pages if count == most and 2 * count >= len(asked)]
    best.sort(key=lambda page: -found(f"{page.title} {page.words}"))
    return [{"title": page.title, "text": page.text, "tag": page.tag, "on": page.on} for page in best]


def choices() -> Json:
    tables = {"editions": EDITIONS.items(), "rules": HOUSE_RULES.items(), "scorings": SCORINGS.items()}
    listed = {
        key: [{"value": value, "title": page.title, "text": page.text} for value, page in rows]
        for key, rows in tables.items()
    }
    kinds = {card.symbol: card for card in USUAL.stocks if not card.face.is_number}
    return listed | {
        "targets": {scoring: usual_target(USUAL, scoring) for scoring in Scoring},
        "suggested": {"2022": Scoring.WINS},  # that sheet makes going out the whole goal
        "usual": {
            "edition": USUAL.name,
            "scoring": Scoring.WINNER,
            "hand_size": HAND_SIZE,
            "uno_penalty": UNO_PENALTY,
        },
        "most": {"cards": MAX_HAND_SIZE, "texts": MAX_TEXTS, "letters": MAX_TEXT_CHARS},
        "values": {
            edition: [
                {"symbol": s, "title": c.face.title, "points": Rules(DECKS[edition]).points(c)}
                for s, c in kinds.items()
            ]
            for edition in EDITIONS
        },
    }
