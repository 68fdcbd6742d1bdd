"""What turn inference keeps through a restart, and its JSON.

Bearings are only right for the camera that took them, standing where it stood. So the seats are stored together with
the place of the top card in the picture, and are believed again only if that card is found lying just there.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from vision.tracking.observation import ObservedCard

from ..game.events import MAX_NUMBER, Json
from .arm_model import ARMS_KEPT, ArmBearing, SeatEstimate
from .draw_detection import DrawDetectionStats
from .helping import Helping
from .looks import MAX_VARIATION, MIN_VARIATION, ArmLook, LearnedColour
from .seats import Seats

# A card is nudged a little by the hands round it. Within these limits, no bearing can have changed by much.
MAX_SHIFT_IN_CARDS = 0.3
MAX_TURN_DEGREES = 15
MAX_COLOUR = 1000  # no colour comes near this


class CardPlace(NamedTuple):
    """Where a card lies in the camera's picture, in pixels and degrees."""

    name: str
    x: float
    y: float
    angle: float

    @classmethod
    def of(cls, card: ObservedCard) -> "CardPlace":
        (top_x, top_y), *_, (bottom_x, bottom_y) = card.corners
        x, y = map(float, card.middle)
        return cls(card.name, x, y, math.degrees(math.atan2(bottom_y - top_y, bottom_x - top_x)))

    def is_place_of(self, card: ObservedCard) -> bool:
        now = CardPlace.of(card)
        shift = math.dist((self.x, self.y), (now.x, now.y))
        turn = abs((now.angle - self.angle + 90) % 180 - 90)  # a card looks much the same upside down
        return now.name == self.name and shift < MAX_SHIFT_IN_CARDS * card.length and turn < MAX_TURN_DEGREES


@dataclass(frozen=True)
class StoredSeats:
    seats: Seats
    names_known: bool
    names_relied_on: Mapping[int, int]  # see `SeatLearner`
    draw_stats: DrawDetectionStats
    top_card: CardPlace | None = None

    def to_json(self) -> Json:
        return {
            "seats": {player: _seat_to_json(self.seats, player) for player in self.seats.estimates},
            "helping": _helping_to_json(self.seats.helping),
            "names_known": self.names_known,
            "names_relied_on": dict(self.names_relied_on),
            "draws": {"seen": self.draw_stats.seen_draws, "missed": self.draw_stats.missed_draws},
            "top_card": self.top_card,
        }

    @classmethod
    def parse(cls, text: bytes) -> "StoredSeats | None":
        """Return None if the text is damaged. The seats are then learned again."""
        try:
            stored = json.loads(text)
            name, *place = stored["top_card"]
            return cls(
                _seats_from_json(stored["seats"], stored.get("helping")),
                stored["names_known"] is True,
                {_count(number): _count(player) for number, player in stored["names_relied_on"].items()},
                DrawDetectionStats(_count(stored["draws"]["seen"]), _count(stored["draws"]["missed"])),
                CardPlace(name, *map(float, place)),
            )
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            return None


# To store more about each seat, extend these two. A key that is added must be optional, since older rows lack it.


def _seat_to_json(seats: Seats, player: int) -> Json:
    arms = [[round(arm.bearing % 360, 1), arm.extra_spread] for arm in seats.estimates[player].arms]
    return {"arms": arms, "look": [_colour_to_json(part) for part in seats.looks.get(player, ArmLook())]}


def _seats_from_json(stored: Json, helping: Json | None) -> Seats:
    return Seats(
        {_count(player): SeatEstimate.from_arms(_arms(seat["arms"])) for player, seat in stored.items()},
        {_count(player): ArmLook(*map(_colour, seat.get("look", ()))) for player, seat in stored.items()},
        _helping_from_json(helping) if helping else Helping(),
    )


def _colour_to_json(learned: LearnedColour | None) -> list[float] | None:
    return [*(round(one, 1) for one in learned.mean), round(learned.variation, 3), learned.reaches] if learned else None


def _colour(stored: list[Any] | None) -> LearnedColour | None:
    if stored is None:
        return None
    lightness, redness, yellowness, variation, reaches = map(float, stored)
    is_a_colour = all(abs(one) < MAX_COLOUR for one in (lightness, redness, yellowness))
    if not (is_a_colour and MIN_VARIATION <= variation <= MAX_VARIATION and reaches >= 1):
        raise ValueError("not a colour")
    return LearnedColour((lightness, redness, yellowness), variation, _count(reaches))


def _helping_to_json(helping: Helping) -> Json:
    return {
        "helped": [[*pair, times] for pair, times in helping.helped.items()],
        "chances": {player: round(chances, 1) for player, chances in helping.chances.items()},
        "penalties": [helping.penalties, helping.penalties_dealt],
    }


def _helping_from_json(stored: Json) -> Helping:
    helped = {(_count(player), _count(helper)): _count(times) for player, helper, times in stored["helped"]}
    chances = {_count(player): float(chances) for player, chances in stored["chances"].items()}
    if not all(0 <= one <= MAX_NUMBER for one in chances.values()):
        raise ValueError("not a number of chances")
    return Helping(helped, chances, *map(_count, stored["penalties"]))


def _arms(stored: list[Any]) -> tuple[ArmBearing, ...]:
    arms = tuple(ArmBearing(float(bearing), _count(spread)) for bearing, spread in stored[-ARMS_KEPT:])
    if not arms or not all(0 <= arm.bearing <= 360 and arm.extra_spread <= 360 for arm in arms):
        raise ValueError("not the arms of a seat")
    return arms


def _count(stored: Any) -> int:
    if not 0 <= int(stored) <= MAX_NUMBER:
        raise ValueError("not a count")
    return int(stored)
