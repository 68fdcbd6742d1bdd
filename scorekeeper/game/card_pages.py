"""The pages of the rules that follow from the deck: what each card does, and what is the deck's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..language import Text, either, joined, phrase, say, say_as
from .deck import KNOCK_OUT, Card, Deck, Effect, Face
from .options import HouseRule
from .rules import Rules
from .rulings import cards

OFFICIAL, OUR_OWN = say_as("tag", "official"), say_as("tag", "our own")


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    words: str = ""  # what else people call it
    tag: str = OFFICIAL
    on: bool = True


EFFECTS = {
    Effect.SKIP: phrase("The next player misses a turn."),
    Effect.SKIP_ALL: phrase("Everyone else misses a turn, so you go again."),
    Effect.REVERSE: phrase("Play goes the other way. With two players you go again."),
    Effect.VICTIM_NAMES: phrase("The next player names the {colour}. It cannot be stacked."),
    Effect.DRAW: phrase("The next player takes {cards} and misses a turn."),
    Effect.DRAW_UNTIL: phrase("The next player draws until the named {colour} comes, and misses a turn."),
    Effect.OTHERS_DRAW: phrase("Everyone else takes {cards}, and nobody misses a turn."),
    Effect.CHALLENGE: phrase(
        "It is only fair if you hold no card of the {colour} in force before it. A matching number does not count."
    ),
    Effect.FLIP: phrase(
        "Turn over the discard pile, the draw pile and every hand. The card that comes up has no effect. Only the side "
        "in play may be played, and leftovers score on it."
    ),
    Effect.DISCARD_ALL: phrase("Put all your other cards of its {colour} beneath it."),
    Effect.TRADE: phrase("Trade hands with anyone."),
    Effect.SHUFFLE: phrase("All hands are shuffled together and dealt again, starting on the player's left."),
    Effect.BLANK: phrase("Do whatever your family wrote on it."),
    Effect.SPECIAL: phrase(
        "A themed deck's extra wild. The referee cannot follow what it does, so it then accuses nobody on a turn or a "
        "count."
    ),
}
REVERSE_AND_DRAW = phrase("Play goes the other way first, so with two players it hits its own player.")
DRAW_OR_STACK = phrase("The next player takes {cards} and misses a turn, unless they stack on it.")
NO_WILD_EITHER = phrase(
    "It is only fair if you hold no card of the {colour} in force before it and no wild. A matching number does not "
    "count."
)
OTHER_WORDS = {
    Effect.SKIP: say_as("search", "block stop skip"),
    Effect.SKIP_ALL: say_as("search", "all"),
    Effect.REVERSE: say_as("search", "direction reverse"),
    Effect.DRAW: say_as("search", "draw"),
    Effect.OTHERS_DRAW: say_as("search", "rain h2o"),
    Effect.FLIP: say_as("search", "light dark"),
    Effect.DISCARD_ALL: say_as("search", "throw dump"),
    Effect.TRADE: say_as("search", "switch exchange swap"),
    Effect.BLANK: say_as("search", "custom customizable white write"),
    Effect.SPECIAL: say_as("search", "special theme character"),
}
WILD_WORDS = say_as("search", "wild joker black change choose pick")


def any_of(faces: Iterable[Face]) -> Text:
    return either(face.title for face in faces)


def _sentences(rules: Rules, face: Face) -> Iterator[Text]:
    deck, effects = rules.deck, dict(EFFECTS)
    if Effect.REVERSE | Effect.DRAW in face.effect:
        effects[Effect.REVERSE] = REVERSE_AND_DRAW
    if rules.stacks:
        effects[Effect.DRAW] = DRAW_OR_STACK
    if rules.has(HouseRule.WILD_COUNTS):
        effects[Effect.CHALLENGE] = NO_WILD_EITHER
    if len(sides := [side.title for side in deck.sides if side.title and face in side.faces]) == 1:
        yield say("On the {side} side.", side=sides[0])
    if face.wild and Effect.VICTIM_NAMES in face.effect:
        yield say("Play it on anything.")
    elif face.wild:
        yield say("Play it on anything, and name a {colour}.", colour=deck.color_word)
    for effect, sentence in effects.items():
        if effect in face.effect:
            yield sentence(colour=deck.color_word, cards=cards(face.count))


def _page(rules: Rules, face: Face) -> Page:
    others = [words for effect, words in OTHER_WORDS.items() if effect in face.effect]
    text, words = joined(_sentences(rules, face)), joined([face.mark, *others, None if face.effect else WILD_WORDS])
    if face in rules.deck.own_faces:
        return Page(face.title, text, words)
    return Page(face.title, text, words, say_as("tag", "not in this edition"), on=False)


def of_the_cards(rules: Rules) -> Iterator[Page]:
    for face in rules.deck.faces.values():
        if face.is_number:
            continue
        page = _page(rules, face)
        if face.effect is Effect.BLANK and rules.blanks:
            yield from (Page(say("Our blank wild"), text, page.words, OUR_OWN) for text in rules.blanks)
        elif face.effect is Effect.SPECIAL and (rules.special_name or rules.special_text):
            title = rules.named(Card(None, face)).title
            yield Page(title, joined([rules.special_text, page.text]), page.words, OUR_OWN)
        else:
            yield page


def _first_cards(deck: Deck) -> Iterator[Text]:
    side = deck.sides[0]
    if deck.opens_on_a_number:
        yield say("A round starts on a number. Anything else goes back.")
        return
    if side.title:
        yield say("A round begins on the {side} side.", side=side.title)
    if hitting := [face for face in side.faces if face.effect in (Effect.SKIP, Effect.DRAW)]:
        yield say("A {card} hits the dealer's left.", card=any_of(hitting))
    if turning := deck.with_effect(Effect.REVERSE):
        yield say("After a {card} the dealer goes first.", card=any_of(turning))
    if flips := deck.with_effect(Effect.FLIP):
        yield say("A {card} turns everything over at once.", card=any_of(flips))
    if back := [face for face in deck.with_effect(Effect.CHALLENGE) if face in side.faces]:
        yield say("A {card} goes back.", card=any_of(back))
    yield say("For any other wild the first player names the {colour}.", colour=deck.color_word)


def first_card(deck: Deck) -> Page:
    words = say_as("search", "start begin opening turned over flipped")
    return Page(say("The first card"), joined(_first_cards(deck)), words)


def _outcomes(rules: Rules, face: Face) -> Text:
    if Effect.DRAW_UNTIL in face.effect:
        return say(
            "If it was a bluff, its player draws instead and the challenger plays. If it was fair, the challenger "
            "draws, takes 2 more and misses the turn."
        )
    if rules.stacks:
        return say(
            "If it was a bluff, its player takes the whole stack and the challenger plays. If it was fair, the "
            "challenger takes the whole stack and 2 more and misses the turn."
        )
    return say(
        "If it was a bluff, its player takes the {count} and the challenger plays. If it was fair, the challenger "
        "takes {more} and misses the turn.",
        count=face.count,
        more=face.count + 2,
    )


def challenging(rules: Rules) -> Iterator[Page]:
    wilds, words = rules.deck.with_effect(Effect.CHALLENGE), say_as("search", "cheat lie lying bluff challenge")
    if not wilds:
        yield Page(say("No challenges"), say("With this deck no card can be challenged."), words)
    who = say("Only its victim may challenge, before the next card or draw, and not if it was a last card.")
    for face in () if rules.has(HouseRule.NO_CHALLENGE) else wilds:
        yield Page(say("Challenging a {card}", card=face.title), joined([who, _outcomes(rules, face)]), words)


def of_the_deck(rules: Rules, stacking_words: str) -> Iterator[Page]:
    deck = rules.deck
    if deck.source:
        words = say_as("search", "deck edition")
        yield Page(deck.title, joined([deck.text, deck.source]), words, say_as("tag", "this deck"))
    if deck.stacks_upward:
        text = say("Answer a draw card with one that gives as many or more, whatever its colour, and the sum moves on.")
        yield Page(say("Stacking"), text, stacking_words)
    if deck.hand_limit:
        text = say(
            "{limit} cards put you out of the round, unless you stack. The last one left wins it. Each player put out "
            "is worth {points}, and their cards nothing.",
            limit=deck.hand_limit,
            points=rules.value(KNOCK_OUT),
        )
        yield Page(say("Too many cards"), text, say_as("search", "mercy knocked eliminated limit"))


def valued(rules: Rules) -> dict[str, str]:
    """Return the title of all that has points to be told or changed, by symbol."""
    deck = rules.deck
    shown = (rules.named(card) for card in deck.stocks if not card.face.is_number or card.symbol in rules.values)
    titles = {card.symbol: card.face.title for card in shown}
    return titles | ({KNOCK_OUT: say("Knock-out")} if deck.hand_limit else {})
