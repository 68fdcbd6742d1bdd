"""What a family may choose from when it sets up a game, and how every deck's cards are drawn."""

from ..game import rulebook
from ..game.card_pages import Page, valued
from ..game.cards import ALL_CARDS, ALL_COLORS
from ..game.deck import Color, Deck, Effect, Side
from ..game.decks import DECKS, USUAL
from ..game.events import MAX_HAND_SIZE, MAX_NAME_CHARS, MAX_TEXT_CHARS, MAX_TEXTS, Json
from ..game.options import HouseRule, Scoring
from ..game.rules import HAND_SIZE, UNO_PENALTY, Rules, usual_target
from ..language import say

PRESETS = [
    {
        "title": "Speed UNO", "text": say("Classic cards, ten each. Jump in, and draw until you can play."),
        "cover": ["yellow-reverse", "red-7", "red-7"], "edition": USUAL.name,
        "rules": [HouseRule.JUMP_IN, HouseRule.KEEP_DRAWING], "hand_size": 10,
    },
]  # fmt: skip


def _option(value: str, page: Page) -> Json:
    return {"value": value, "title": page.title, "text": page.text}


def _edition(deck: Deck) -> Json:
    return {
        "value": deck.name,
        "title": deck.title,
        "text": deck.text,
        "cover": deck.cover,
        "scoring": deck.scoring,
        "targets": {scoring: usual_target(deck, scoring) for scoring in Scoring},
        "refereed": deck.refereed,
        "blanks": any(face.effect is Effect.BLANK for face in deck.faces.values()),
        "rules": [_option(rule, page) for rule, page in rulebook.house_rules(deck).items() if rule not in deck.always],
        "symbols": list(deck.points),
        "values": [
            {"symbol": symbol, "title": title, "points": deck.points[symbol]}
            for symbol, title in valued(Rules(deck)).items()
        ],
    }


def offer() -> Json:
    return {
        "editions": [_edition(deck) for deck in DECKS.values()],
        "presets": PRESETS,
        "scorings": [_option(scoring, page) for scoring, page in rulebook.SCORINGS.items()],
        "usual": {"edition": USUAL.name, "hand_size": HAND_SIZE, "uno_penalty": UNO_PENALTY},
        "most": {"cards": MAX_HAND_SIZE, "texts": MAX_TEXTS, "letters": MAX_TEXT_CHARS, "name": MAX_NAME_CHARS},
    }


def _color(color: Color) -> Json:
    return {key: getattr(color, key) for key in ("title", "card", "ink", "on_ink", "shape", "suit")}


def _side(side: Side) -> Json:
    cards = list(map(str, side.cards))
    return {"name": side.name, "title": side.title, "dark": side.dark, "colors": side.color_names, "cards": cards}


def drawings() -> Json:
    cards = {
        card.name: {
            "title": card.title, "color": card.printed and card.printed.name, "wild": card.wild, "mark": card.face.mark,
            "effects": [effect.name for effect in card.face.effect],
        }
        for card in ALL_CARDS
    }  # fmt: skip
    decks = {
        deck.name: {
            "colorWord": deck.color_word,
            "refereed": deck.refereed,
            "sides": list(map(_side, deck.sides)),
        }
        for deck in DECKS.values()
    }
    colors = {name: _color(color) for name, color in ALL_COLORS.items()}
    return {"usual": USUAL.name, "decks": decks, "colors": colors, "cards": cards}
