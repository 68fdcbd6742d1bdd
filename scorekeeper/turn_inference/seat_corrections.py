"""What the family's word on who played a card says about the seats."""

from ..game.events import AmendmentFields, Event, Json, Kind, SeatFields
from ..game.history import History
from ..game.state import Game
from .beam import BEYOND_DOUBT
from .seats import ArmBearing, Seats


def turned_to(ring: tuple[int, ...], taken_for: int, really: int) -> dict[int, int]:
    """Return who everyone really is, if the seats were learned in the right order and from the wrong one."""
    by = ring.index(really) - ring.index(taken_for)
    return {player: ring[(place + by) % len(ring)] for place, player in enumerate(ring)}


def renamed(history: History, game: Game, meant: dict[int, Json], really: dict[int, int]) -> list[Event]:
    """Return corrections that make this round's guesses say what was meant, in the right names."""

    def called(name: str) -> str:
        was = game.seating.known_as(name)
        return name if was is None else game.seating.name(really.get(was, was))

    corrections = []
    for number, facts in meant.items():
        if (event := history[number].event) and event.player and event.is_a_guess:
            names = {"player": called(event.player), "doubts": [*map(called, facts["doubts"])]}
            changes = {"camera": True, "guess": facts["guess"]} | names
            corrections.append(Event(Kind.CORRECT, amendment=AmendmentFields(number, changes)))
    return corrections


def has_changed_places(seats: Seats, ring: tuple[int, ...], reach: ArmBearing, really: int) -> int | None:
    """Return whose seat the player must have taken, if the arm came plainly from there."""
    fits = {player: seats.fit(player, ring, reach) for player in ring}
    owner = seats.nearest(ring, reach)
    return owner if owner != really and fits[owner] >= BEYOND_DOUBT * sum(fits.values()) else None


def reseated(game: Game, one: int, other: int) -> Event:
    swapped = {one: other, other: one}
    players = tuple(game.seating.name(swapped.get(one, one)) for one in game.seating.in_the_game)
    return Event(Kind.SEATS, seats=SeatFields(players=players))
