"""Cards, as the record names them and as people type them. Whether a game's deck has one is for `Rules` to say."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from ..language import say
from .deck import KNOCK_OUT, Card, Deck, Face
from .decks import DECKS

__all__ = ["ALL_CARDS", "ALL_COLORS", "Card", "RecordError", "parse_card", "parse_symbol", "symbol_in"]

Meant = TypeVar("Meant")
ALL_CARDS = tuple(dict.fromkeys(card for deck in DECKS.values() for card in deck.stocks))
ALL_COLORS = {card.printed.name: card.printed for card in ALL_CARDS if card.printed}
_BY_NAME = {card.name: card for card in ALL_CARDS}
_FACES = {card.symbol: card.face for card in ALL_CARDS}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class RecordError(ValueError):
    """Something in a record cannot be understood. The message names the cause."""


def _squeezed(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"\+|plus", " draw ", unicodedata.normalize("NFKC", text).casefold()))
    squeezed = "".join(words).replace("colour", "color").replace("everyone", "all")
    return re.sub("|".join(_NUMBER_WORDS), lambda word: str(_NUMBER_WORDS.index(word[0])), squeezed)


@cache
def _forms(face: Face) -> frozenset[str]:
    words = {_squeezed(face.symbol), _squeezed(face.title), *face.words}
    if not face.wild or face.suited:
        return frozenset(words)
    # "Wild" may come first or last, but cannot be left out where the rest is another card.
    rests = {word.removeprefix("wild") for word in words if not word.removeprefix("wild").isdigit()} - {""}
    return frozenset(words | {form for rest in rests for form in (f"wild{rest}", f"{rest}wild")})


def _ways_to_type(card: Card) -> Iterator[str]:
    for word in _forms(card.face):
        if not card.printed:
            yield word
            continue
        color = card.printed.name
        yield from (color + word, word + color, color[0] + word)
        if card.printed.suit:
            yield from (f"{word}of{color}", word + color[0])


def _unambiguous(pairs: Iterable[tuple[str, Meant]]) -> dict[str, Meant]:
    meanings = defaultdict(set)
    for form, meant in pairs:
        meanings[form].add(meant)
    return {form: meant.pop() for form, meant in meanings.items() if len(meant) == 1}


@cache
def _typed_cards() -> dict[str, Card]:
    return _unambiguous((form, card) for card in ALL_CARDS for form in _ways_to_type(card))


@cache
def _typed_symbols() -> dict[str, str]:
    own_names = {_squeezed(symbol): symbol for symbol in (*_FACES, KNOCK_OUT)}
    return _unambiguous((form, face.symbol) for face in _FACES.values() for form in _forms(face)) | own_names


def parse_symbol(text: str) -> str:
    if not (symbol := text if text in _FACES else _typed_symbols().get(_squeezed(text))):
        raise RecordError(say('"{text}" is not a kind of card', text=text))
    return symbol


def symbol_in(deck: Deck, symbol: str) -> str:
    """Return what a symbol means in this deck. In one with no coloured Draw Four, "draw4" is the wild."""
    if symbol in deck.points:
        return symbol
    for face in deck.faces.values():
        if _squeezed(symbol) in _forms(face):
            return face.symbol
    raise RecordError(say('"{symbol}" is not a kind of card in the {deck} deck', symbol=symbol, deck=deck.title))


def parse_card(text: str) -> Card:
    if card := _BY_NAME.get(text) or _typed_cards().get(_squeezed(text)):
        return card
    symbol = _typed_symbols().get(_squeezed(text))
    if example := next((card.printed for card in ALL_CARDS if card.symbol == symbol), None):
        raise RecordError(
            say(
                'the card "{text}" needs a colour, as in "{color} {text}"',
                text=text.strip(),
                color=example.name,
            )
        )
    raise RecordError(
        say('"{text}" is not a card; cards look like "red 5", "blue skip" or "wild draw four"', text=text)
    )
