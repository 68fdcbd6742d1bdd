"""The doubts about a sighting that come from the game, and that the tracker cannot know of.

A false accusation is worse than a miss. So a card is not sure if it may be one that the camera was never taught, and
nobody is accused of a card that may be a leftover.
"""

from dataclasses import replace

from vision.tracking.sighting import Doubt, Move, Sighting

from ..counting.offers import someone_has_just_gone_out
from ..teaching.deck_library import ActiveDeck
from .game_record import GameRecord


def with_deck_doubts(sighting: Sighting, deck: ActiveDeck, unknown_deck: bool) -> Sighting:
    """A card that the reader does not know can pass for one that it does."""
    if unknown_deck or deck.may_be_a_missing_card(sighting.card.name):
        return replace(sighting, card=replace(sighting.card, sure=False))
    return sighting


def leftovers_are_expected(record: GameRecord) -> bool:
    """Leftovers are thrown down as soon as someone goes out, before any screen has turned to the count."""
    game = record.history.game
    return record.count_is_on_screen or (game is not None and someone_has_just_gone_out(game))


def as_possible_leftover(sighting: Sighting) -> Sighting:
    """The round may go on after all, so a card that fits is still a play. One that does not is left unchecked."""
    if sighting.move is not Move.PLAY:
        return sighting
    return replace(sighting, doubt=max(sighting.doubt, Doubt.SLIGHT))
