"""The doubts about a sighting that come from the game, and that the tracker cannot know of.

A false accusation is worse than a miss. So a card is not sure if it may be one that the camera was never taught.
"""

from dataclasses import replace

from vision.tracking.sighting import Sighting

from ..teaching.deck_library import ActiveDeck


def with_deck_doubts(sighting: Sighting, deck: ActiveDeck, unknown_deck: bool) -> Sighting:
    """A card that the reader does not know can pass for one that it does."""
    if unknown_deck or deck.may_be_a_missing_card(sighting.card.name):
        return replace(sighting, card=replace(sighting.card, sure=False))
    return sighting
