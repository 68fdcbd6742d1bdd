"""Finds the card that a text means, whether the record names it or a person types it.

A record says "blue-draw2", and people type "Blue Draw 2", "draw two blue" or "B+2". Every way to type every card of
every deck is listed once, in a normal form without spaces or letter case, and a text is looked up in that list. A
spelling that could mean two cards is left out, and so is refused. `deck_validation` says whether a game has the card.
"""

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

Meaning = TypeVar("Meaning")
ALL_CARDS = tuple(dict.fromkeys(card for deck in DECKS.values() for card in deck.accepted_cards))
ALL_COLORS = {card.printed.name: card.printed for card in ALL_CARDS if card.printed}
_CARDS_BY_NAME = {card.name: card for card in ALL_CARDS}
_FACES_BY_SYMBOL = {card.symbol: card.face for card in ALL_CARDS}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class RecordError(ValueError):
    """Something in a record cannot be understood. The message names the cause."""


def _normalize(text: str) -> str:
    """Return the form in which spellings are compared. "Blue +2" and "blue draw two" both give "bluedraw2"."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"\+|plus", "draw", text)
    text = re.sub(r"#(?!\s*\w)", "hash", text)  # the card of DOS, but not the sign in "red #5"
    text = re.sub(r"[\W_]", "", text)
    text = text.replace("colour", "color").replace("everyone", "all")
    return re.sub("|".join(_NUMBER_WORDS), lambda word: str(_NUMBER_WORDS.index(word[0])), text)


@cache
def _face_spellings(face: Face) -> frozenset[str]:
    spellings = {_normalize(face.symbol), _normalize(face.title), *face.words}
    if not face.wild or face.suited:
        return frozenset(spellings)
    # "Wild" may come first or last. It cannot always be left out, because the rest may be another card.
    rests = {spelling.removeprefix("wild") for spelling in spellings}
    for rest in rests:
        if rest and not rest.isdigit():
            spellings |= {f"wild{rest}", f"{rest}wild"}
    return frozenset(spellings)


def _card_spellings(card: Card) -> Iterator[str]:
    if not card.printed:
        yield from _face_spellings(card.face)
        return
    color = card.printed.name
    initial = color[0]
    for face in _face_spellings(card.face):
        yield from (color + face, face + color, initial + face)
        if card.printed.suit:  # as in "Queen of Spades" and "10H"
            yield from (f"{face}of{color}", face + initial)


def _keep_unambiguous(pairs: Iterable[tuple[str, Meaning]]) -> dict[str, Meaning]:
    meanings = defaultdict(set)
    for spelling, meaning in pairs:
        meanings[spelling].add(meaning)
    return {spelling: found.pop() for spelling, found in meanings.items() if len(found) == 1}


@cache
def _cards_by_spelling() -> dict[str, Card]:
    return _keep_unambiguous((spelling, card) for card in ALL_CARDS for spelling in _card_spellings(card))


@cache
def _symbols_by_spelling() -> dict[str, str]:
    """Return the kinds of card. A symbol always means itself, even if it is also a spelling of another."""
    pairs = ((spelling, symbol) for symbol, face in _FACES_BY_SYMBOL.items() for spelling in _face_spellings(face))
    return _keep_unambiguous(pairs) | {_normalize(symbol): symbol for symbol in (*_FACES_BY_SYMBOL, KNOCK_OUT)}


def parse_symbol(text: str) -> str:
    """Return the symbol of the kind of card that a text means, such as "draw2" for "+2"."""
    symbol = text if text in _FACES_BY_SYMBOL else _symbols_by_spelling().get(_normalize(text))
    if not symbol:
        raise RecordError(say('"{text}" is not a kind of card', text=text))
    return symbol


def symbol_in(deck: Deck, symbol: str) -> str:
    """Return what a symbol means in this deck. In one with no coloured Draw Four, "draw4" is the wild."""
    if symbol in deck.points:
        return symbol
    for face in deck.faces.values():
        if _normalize(symbol) in _face_spellings(face):
            return face.symbol
    raise RecordError(say('"{symbol}" is not a kind of card in the {deck} deck', symbol=symbol, deck=deck.title))


def parse_card(text: str) -> Card:
    card = _CARDS_BY_NAME.get(text) or _cards_by_spelling().get(_normalize(text))
    if card:
        return card
    symbol = _symbols_by_spelling().get(_normalize(text))
    example_color = next((known.printed for known in ALL_CARDS if known.symbol == symbol), None)
    if example_color:
        color = example_color.name
        raise RecordError(
            say('the card "{text}" needs a colour, as in "{color} {text}"', text=text.strip(), color=color)
        )
    raise RecordError(
        say('"{text}" is not a card; cards look like "red 5", "blue skip" or "wild draw four"', text=text)
    )
