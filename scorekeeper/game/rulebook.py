"""The rules in plain words: a line for each choice at set-up, and the pages that answer a question."""

import re
from collections.abc import Iterator
from dataclasses import replace

from . import card_pages
from .card_pages import OUR_OWN, Page
from .deck import Deck, Effect
from .events import MAX_TEXT_CHARS, Json
from .options import HouseRule, Scoring
from .rules import HAND_SIZE, UNO_PENALTY, Rules

_STACKING_WORDS = "stack stacked progressive pile up add pass on top of another plus draw two four"
HOUSE_RULES = {
    HouseRule.STACKING: Page(
        "Stacking", "Answer a draw card with the same kind, and the sum moves on.", _STACKING_WORDS),
    HouseRule.STACK_ANY: Page(
        "Stack anything", "Any draw card answers any other, if it may be played on the top card.",
        f"{_STACKING_WORDS} mix"),
    HouseRule.SEVEN_O: Page(
        "Seven-0", "A 7 trades hands with anyone. A 0 passes every hand on.", "70 7o swap switch rotate exchange"),
    HouseRule.JUMP_IN: Page(
        "Jump in", "Anyone may play the very same card out of turn, except a wild.",
        "jumpin jumping cut identical exact twin interrupt"),
    HouseRule.KEEP_DRAWING: Page(
        "Keep drawing", "Whoever draws goes on drawing until they can play.", "pick up match cannot go many"),
    HouseRule.WILD_COUNTS: Page("A wild counts", "Holding a wild also makes a {wilds} a bluff.", "challenge"),
    HouseRule.NO_CHALLENGE: Page("No challenges", "A {wilds} cannot be challenged.", "bluff"),
    HouseRule.SAME_NUMBER: Page(
        "Same number", "Put down several cards of one number in one turn. The last one's {colour} counts.",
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
    Page("Matching", "Play a card of the same {colour}, number or symbol, or a wild. After a wild, match the named "
         "{colour}.", "put go on top legal"),
    Page("A wrong card", "Take it back; there is no penalty. If the next player plays on it, it stays.",
         "mistake illegal accident misplay undo"),
    Page("An empty draw pile", "Shuffle all but the top discard. The {colour}, direction and turn carry on.",
         "reshuffle deck runs ran out of no more cards left stock"),
)  # fmt: skip
HOUSE = "house rule"

_SPELLINGS = {
    "0": "zero", "o": "zero", "1": "one", "2": "two", "4": "four", "5": "five", "6": "six", "7": "seven",
    "10": "ten", "plus": "draw", "color": "colour", "colors": "colour",
    "cant": "cannot", "forget": "forgot", "forgets": "forgot",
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
    yield card_pages.first_card(rules.deck)


def _playing(rules: Rules) -> Iterator[Page]:
    yield from _dealing(rules)
    yield from (_for(rules.deck, page) for page in ALWAYS)
    if not rules.has(HouseRule.KEEP_DRAWING):
        text = "You may draw one card even if you could play. If it fits, you may play it at once."
        yield Page("Drawing", text, "pick up cannot go pass many")
    yield from card_pages.of_the_cards(rules)
    yield from card_pages.challenging(rules)
    yield from _ending(rules)


def _ending(rules: Rules) -> Iterator[Page]:
    yield Page(
        "Calling UNO",
        "Call UNO just before or after playing your second-last card. If you are caught before the next card or draw, "
        f"take {rules.uno_penalty}.",
        "forgot forgotten say said shout didnt not penalty catch one left",
        "official" if rules.uno_penalty == UNO_PENALTY else HOUSE,
    )
    if not rules.has(HouseRule.NO_ACTION_FINISH):
        text = "Any card may be your last. If it makes someone draw, they still draw, and those cards score."
        yield Page("Going out", text, f"finish {HOUSE_RULES[HouseRule.NO_ACTION_FINISH].words}")


def _scoring(rules: Rules) -> Iterator[Page]:
    scoring = SCORINGS[rules.scoring]
    tag = HOUSE if rules.scoring is Scoring.ELIMINATION else "official"
    yield Page("Winning", f"{scoring.text} The target is {rules.target}.", f"goal end game {scoring.words}", tag)
    if rules.scoring.own_cards:
        text = "Whoever sits a round out takes its highest score. Whoever joins starts level with the highest total."
        yield Page("Sitting out and joining", text, "late leave break new player", HOUSE)
    if rules.scoring is not Scoring.WINS:
        listed = ", ".join(f"{title} {rules.value(symbol)}" for symbol, title in card_pages.valued(rules).items())
        tag = HOUSE if rules.edited_values else "official"
        yield Page("Points", f"Numbers are worth what they say. {listed}.", "score scoring value count many much", tag)


def _for(deck: Deck, page: Page) -> Page:
    wilds = card_pages.either(deck.with_effect(Effect.CHALLENGE))
    return replace(page, text=page.text.format(colour=deck.color_word, wilds=wilds))


def house_rules(deck: Deck) -> dict[HouseRule, Page]:
    """Return those that would make a difference with this deck, and those that it always has."""
    idle = {HouseRule.STACKING, HouseRule.STACK_ANY} if deck.stacks_upward else set()
    if not deck.with_effect(Effect.CHALLENGE):
        idle |= {HouseRule.WILD_COUNTS, HouseRule.NO_CHALLENGE}
    return {rule: _for(deck, page) for rule, page in HOUSE_RULES.items() if deck.refereed and rule not in idle}


def _pages(rules: Rules) -> list[Page]:
    deck, house = rules.deck, []
    for rule, page in house_rules(deck).items():
        on = rules.has(rule) or (rule is HouseRule.STACKING and rules.stacks)
        tag = HOUSE if on else "off in this game"
        house.append(page if rule in deck.always else Page(page.title, page.text, f"house {page.words}", tag, on))
    own = [Page("Our own rule", text, "house family", OUR_OWN) for text in rules.own_rules]
    playing = _playing(rules) if deck.refereed else ()
    pages = [*own, *card_pages.of_the_deck(rules, _STACKING_WORDS), *house, *playing, *_scoring(rules)]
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
