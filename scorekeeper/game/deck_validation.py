"""Holds an event against the game's deck. A line is read before its game is known, so it may name any deck's cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..language import say
from .cards import ALL_COLORS, Card, RecordError
from .deck import Effect
from .events import Event
from .rules import Rules


def _listed(event: Event) -> Iterator[Card]:
    heaps = event.result.left.values() if isinstance(event.result.left, Mapping) else [event.result.left]
    for heap in (event.challenge.hand, *heaps):
        yield from (one for one in heap if isinstance(one, Card)) if isinstance(heap, tuple) else ()


def check(rules: Rules, card: Card) -> Card:
    if card not in rules.deck:
        raise RecordError(say('"{card}" is not a card of the {deck} deck', card=card.title, deck=rules.deck.title))
    return card


def in_the_deck(rules: Rules, event: Event) -> Event:
    """Return the event as this game takes it. A card that only the camera vouches for may be a misread."""
    deck, card = rules.deck, event.card
    if event.color and event.color not in deck.colors:
        raise RecordError(
            say(
                'unknown {colour} "{color}"; choose from {choices}',
                colour=deck.color_word,
                color=event.color,
                choices=", ".join(deck.colors),
            )
        )
    if event.result.knocked_out and not deck.hand_limit:
        raise RecordError(say("nobody is knocked out with the {deck} deck", deck=deck.title))
    for listed in _listed(event):
        check(rules, listed)
    if not card:
        return event
    if event.evidence.from_camera and card not in deck:
        return replace(event, card=Card(card.printed, replace(card.face, effect=Effect.NONE))).with_evidence(sure=False)
    if event.color and (side := deck.side_of(card)) is not None and event.color not in deck.sides[side].color_names:
        raise RecordError(
            say(
                "{color} is not a colour of the side that has the {card}",
                color=ALL_COLORS[event.color].title,
                card=card.title,
            )
        )
    named = rules.named(check(rules, card))
    return event if named is card else replace(event, card=named)
