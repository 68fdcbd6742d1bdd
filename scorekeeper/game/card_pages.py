"""The pages of the rules that follow from the deck: what each card does, and what is the deck's own."""

from collections.abc import Iterator
from dataclasses import dataclass

from .deck import KNOCK_OUT, Card, Deck, Effect, Face
from .options import HouseRule
from .rules import Rules
from .rulings import cards


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    words: str = ""  # what else people call it
    tag: str = "official"
    on: bool = True


# What each effect does, and other words for it.
EFFECTS = {
    Effect.SKIP: ("The next player misses a turn.", "block stop skip"),
    Effect.SKIP_ALL: ("Everyone else misses a turn, so you go again.", "all"),
    Effect.REVERSE: ("Play goes the other way. With two players it works like a Skip.", "direction reverse"),
    Effect.VICTIM_NAMES: ("The next player names the {colour}. It cannot be stacked.", ""),
    Effect.DRAW: ("The next player takes {cards} and misses a turn{stack}.", "draw"),
    Effect.DRAW_UNTIL: ("The next player draws until the named {colour} comes, and misses a turn.", ""),
    Effect.OTHERS_DRAW: ("Everyone else takes {cards}, and nobody misses a turn.", "rain h2o"),
    Effect.CHALLENGE: (
        "It is only fair if you hold no card of the {colour} in force before it{wild}. A matching number does not "
        "count.", ""),
    Effect.FLIP: (
        "Turn over the discard pile, the draw pile and every hand. The card that comes up has no effect. Only the side "
        "in play may be played, and leftovers score on it.", "light dark"),
    Effect.DISCARD_ALL: ("Put all your other cards of its {colour} beneath it.", "throw dump"),
    Effect.TRADE: ("Trade hands with anyone.", "switch exchange swap"),
    Effect.SHUFFLE: ("All hands are shuffled together and dealt again, starting on the player's left.", ""),
    Effect.BLANK: ("Do whatever your family wrote on it.", "custom customizable white write"),
    Effect.SPECIAL: (
        "A themed deck's extra wild. The referee cannot follow what it does, so it then accuses nobody on a turn or a "
        "count.", "special theme character"),
}  # fmt: skip
WILD_WORDS = "wild joker black change choose pick"
OUR_OWN = "our own"


def either(faces: list[Face]) -> str:
    return " or ".join(face.title for face in faces)


def _page(rules: Rules, face: Face) -> Page:
    deck = rules.deck
    facts = {
        "colour": deck.color_word,
        "cards": cards(face.count),
        "stack": ", unless they stack on it" if rules.stacks else "",
        "wild": " and no wild" if rules.has(HouseRule.WILD_COUNTS) else "",
    }
    parts = [part for effect, part in EFFECTS.items() if effect in face.effect]
    if Effect.REVERSE | Effect.DRAW in face.effect:
        parts[0] = ("Play goes the other way first, so with two players it hits its own player.", parts[0][1])
    if face.wild:
        named = "" if Effect.VICTIM_NAMES in face.effect else ", and name a {colour}"
        parts.insert(0, (f"Play it on anything{named}.", "" if face.effect else WILD_WORDS))
    sides = [side.name for side in deck.sides if side.name and face in side.faces]
    text = (f"On the {sides[0]} side. " if len(sides) == 1 else "") + " ".join(text for text, _ in parts)
    words = " ".join((face.mark, *(words for _, words in parts)))
    if face in deck.own_faces:
        return Page(face.title, text.format_map(facts), words)
    return Page(face.title, text.format_map(facts), words, "not in this edition", on=False)


def of_the_cards(rules: Rules) -> Iterator[Page]:
    for face in rules.deck.faces.values():
        if face.is_number:
            continue
        page = _page(rules, face)
        if face.effect is Effect.BLANK and rules.blanks:
            yield from (Page("Our blank wild", text, page.words, OUR_OWN) for text in rules.blanks)
        elif face.effect is Effect.SPECIAL and (rules.special_name or rules.special_text):
            title = rules.named(Card(None, face)).title
            yield Page(title, f"{rules.special_text} {page.text}".strip(), page.words, OUR_OWN)
        else:
            yield page


def first_card(deck: Deck) -> Page:
    text = "A round starts on a number. Anything else goes back."
    if not deck.opens_on_a_number:
        hitting = [face for face in deck.sides[0].faces if face.effect in (Effect.SKIP, Effect.DRAW)]
        back = [face for face in deck.with_effect(Effect.CHALLENGE) if face in deck.sides[0].faces]
        sentences = (
            deck.sides[0].name and f"A round begins on the {deck.sides[0].name} side.",
            hitting and f"A {either(hitting)} hits the dealer's left.",
            (turning := deck.with_effect(Effect.REVERSE)) and f"After a {either(turning)} the dealer goes first.",
            (flips := deck.with_effect(Effect.FLIP)) and f"A {either(flips)} turns everything over at once.",
            back and f"A {either(back)} goes back.",
            f"For any other wild the first player names the {deck.color_word}.",
        )
        text = " ".join(sentence for sentence in sentences if isinstance(sentence, str))
    return Page("The first card", text, "start begin opening turned over flipped")


def challenging(rules: Rules) -> Iterator[Page]:
    wilds, words = rules.deck.with_effect(Effect.CHALLENGE), "cheat lie lying bluff challenge"
    if not wilds:
        yield Page("No challenges", "With this deck no card can be challenged.", words)
    for face in () if rules.has(HouseRule.NO_CHALLENGE) else wilds:
        taken, more = f"takes the {face.count}", f"takes {face.count + 2}"
        if Effect.DRAW_UNTIL in face.effect:
            taken, more = "draws instead", "draws, takes 2 more"
        elif rules.stacks:
            taken, more = "takes the whole stack", "takes the whole stack and 2 more"
        yield Page(
            f"Challenging a {face.title}",
            "Only its victim may challenge, before the next card or draw, and not if it was a last card. If it was a "
            f"bluff, its player {taken} and the challenger plays. If it was fair, the challenger {more} and misses the "
            "turn.",
            words,
        )


def of_the_deck(rules: Rules, stacking_words: str) -> Iterator[Page]:
    deck = rules.deck
    if deck.source:
        yield Page(deck.title, f"{deck.text} {deck.source}", "deck edition", "this deck")
    if deck.stacks_upward:
        text = "Answer a draw card with one that gives as many or more, whatever its colour, and the sum moves on."
        yield Page("Stacking", text, stacking_words)
    if deck.hand_limit:
        yield Page(
            "Too many cards",
            f"{deck.hand_limit} cards put you out of the round, unless you stack. The last one left wins it. Each "
            f"player put out is worth {rules.value(KNOCK_OUT)}, and their cards nothing.",
            "mercy knocked eliminated limit",
        )


def valued(rules: Rules) -> dict[str, str]:
    """Return the title of all that has points to be told or changed, by symbol."""
    deck = rules.deck
    shown = (rules.named(card) for card in deck.stocks if not card.face.is_number or card.symbol in rules.values)
    return {card.symbol: card.face.title for card in shown} | ({KNOCK_OUT: "Knock-out"} if deck.hand_limit else {})
