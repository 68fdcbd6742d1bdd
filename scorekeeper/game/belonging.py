"""Holds an event against the game's deck. A line is read before its game is known, so it may name any deck's cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from .cards import Card, RecordError
from .deck import Effect
from .events import Event
from .rules import Rules


def _listed(event: Event) -> Iterator[Card]:
    heaps = event.left.values() if isinstance(event.left, Mapping) else [event.left]
    for heap in (event.hand, *heaps):
        yield from (one for one in heap if isinstance(one, Card)) if isinstance(heap, tuple) else ()


def check(rules: Rules, card: Card) -> Card:
    if card not in rules.deck:
        raise RecordError(f'"{card.title}" is not a card of the {rules.deck.title} deck')
    return card


def in_the_deck(rules: Rules, event: Event) -> Event:
    """Return the event as this game takes it. A card that only the camera vouches for may be a misread."""
    deck, card = rules.deck, event.card
    if event.color and event.color not in deck.colors:
        raise RecordError(f'unknown {deck.color_word} "{event.color}"; choose from {", ".join(deck.colors)}')
    if event.knocked_out and not deck.hand_limit:
        raise RecordError(f"nobody is knocked out with the {deck.title} deck")
    for listed in _listed(event):
        check(rules, listed)
    if not card:
        return event
    if event.camera and card not in deck:
        return replace(event, card=Card(card.printed, replace(card.face, effect=Effect.NONE)), sure=False)
    if event.color and (side := deck.side_of(card)) is not None and event.color not in deck.sides[side].color_names:
        raise RecordError(f"{event.color} is not a colour of the side that has the {card.title}")
    named = rules.named(check(rules, card))
    return event if named is card else replace(event, card=named)
