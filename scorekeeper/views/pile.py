"""Cards of the discard pile as a screen shows them, with the camera's evidence for each."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..game.events import Json, Kind
from ..game.history import Entry, History
from ..game.round import Round


class LandingDetails(NamedTuple):
    """What is still in memory of how the camera saw a card arrive."""

    has_replay: bool = False
    likeliest: tuple[str, ...] = ()  # the names that the card most likely has, which a correction offers first


Landings = Mapping[str, LandingDetails]  # by the name of the card's picture
NO_LANDINGS: Landings = {}


def card_view(entry: Entry, landings: Landings) -> Json:
    """Return the card of an entry as it has been corrected, or as it was written if it has been undone."""
    event = entry.event or entry.written
    landing = landings.get(event.evidence.picture or "", LandingDetails())
    return {
        "number": entry.number,
        "card": str(event.card) if event.card else None,
        "sure": event.evidence.sure,
        "picture": event.evidence.picture,
        "replay": landing.has_replay,
        "likeliest": list(landing.likeliest),
        "camera": event.evidence.from_camera,
        "played": event.kind is Kind.PLAY,
    }


def top_cards_view(history: History, round_: Round | None, limit: int, landings: Landings) -> list[Json]:
    """Return the top cards of the pile, from the top down."""
    if not round_:
        return []
    return [card_view(history[number], landings) for number in islice(_pile_event_numbers(round_), limit)]


def _pile_event_numbers(round_: Round) -> Iterator[int]:
    for state in round_.pile_states():
        # The card that came up after a Flip is listed above the Flip itself.
        if state.last_play.turn_up_event:
            yield state.last_play.turn_up_event
        if state.last_play.event_number:
            yield state.last_play.event_number
