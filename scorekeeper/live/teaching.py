"""What the family's word on who played a card says about the seats."""

from ..game.events import Event, Kind
from ..game.history import History
from ..game.state import Game
from .seats import Seats
from .whose import BEYOND_DOUBT


def turned_to(ring: tuple[int, ...], taken_for: int, really: int) -> dict[int, int]:
    """Return who everyone really is, if the seats were learned in the right order and from the wrong one."""
    by = ring.index(really) - ring.index(taken_for)
    return {player: ring[(place + by) % len(ring)] for place, player in enumerate(ring)}


def renamed(
    history: History, game: Game, doubts: dict[int, frozenset[int] | None], really: dict[int, int]
) -> list[Event]:
    """Return corrections that put this round's guesses in the right names. None stands for a true guess."""
    corrections = []
    for number, doubted in doubts.items():
        event = history[number].event
        if event and event.player and event.is_a_guess and (was := game.seating.known_as(event.player)) in really:
            names = None if doubted is None else game.names(really.get(one, one) for one in doubted)
            facts = {
                "player": game.seating.name(really[was]),
                "camera": True,
                "guess": doubted is None,
                "doubts": names,
            }
            corrections.append(Event(Kind.CORRECT, of=number, set=facts))
    return corrections


def has_changed_places(seats: Seats, ring: tuple[int, ...], bearing: float, really: int) -> int | None:
    """Return whose seat the player must have taken, if the arm came plainly from there."""
    fits = {player: seats.likelihood(player, ring, bearing) for player in ring}
    owner = seats.nearest(ring, bearing)
    return owner if owner != really and fits[owner] >= BEYOND_DOUBT * sum(fits.values()) else None


def reseated(game: Game, one: int, other: int) -> Event:
    swapped = {one: other, other: one}
    return Event(Kind.SEATS, tuple(game.seating.name(swapped.get(one, one)) for one in game.seating.in_the_game))
