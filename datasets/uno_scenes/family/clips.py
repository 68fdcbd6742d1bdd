"""Plans a family's clip from a seed, and films it.

`plan_evening` and `plan_home` return a `FamilyClip`, whose truth is ready at once. Its frames are drawn only when they
are asked for, either one by one or into a video file.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import Any

from vision.geometry import CARD_LENGTH_MM, Image

from ..decks import DrawnDeck
from ..film import video_file
from . import furnishings
from .camera_faults import CheapCamera
from .game import HAND_SIZE, RoundScript
from .kinds import ENDINGS, HOMES, Household
from .layout import NoRoomError, TableView
from .printed_deck import PrintedDeck
from .renderer import TimelineRenderer
from .rounds import ActedRounds
from .table import FamilyTable

MOST_SLANT = 25  # degrees from straight above
MOST_USUAL_PLAYERS = 5  # More players than this need longer rounds.
ATTEMPTS = 20  # If the cards do not fit in the picture, the clip is planned again with other cards and seats.


def _plan_table(
    rng: Random, household: Household, scripts: Sequence[RoundScript], deck: PrintedDeck
) -> tuple[FamilyTable, list[float]]:
    """Return a table on which the whole clip is planned, and the bearings at which the players first sat."""
    for _ in range(ATTEMPTS):
        card_px = min(household.size) / rng.uniform(*household.table_mm) * CARD_LENGTH_MM
        table = FamilyTable(rng, household, TableView(household.size, card_px, rng.uniform(0, MOST_SLANT)), deck)
        seats = list(table.seats)
        try:
            ActedRounds(table, scripts).act()
        except NoRoomError:
            continue
        return table, seats
    raise NoRoomError(f"the cards of {household.players} players do not fit in the picture")


class FamilyClip:
    def __init__(
        self, name: str, household: Household, scripts: Sequence[RoundScript] = (), deck: DrawnDeck | None = None
    ) -> None:
        """The name is also the seed."""
        self.name = name
        rng = Random(name)
        self.fps = rng.choice(household.frame_rates)
        self.size = household.size
        self.table, seats = _plan_table(rng, household, scripts, PrintedDeck(rng, deck))
        self.seconds = self.table.t
        self.truth: dict[str, Any] = {
            "fps": self.fps,
            "design": "ring" if self.table.deck.design.ring else "oval",
            "seats": seats,
            "events": sorted(self.table.events, key=itemgetter("t")),
        }

    def camera(self) -> CheapCamera:
        """Return a camera on the table, whose `frame` takes a time."""
        table, faults, rng = self.table, self.table.household.faults, Random(f"{self.name} camera")
        top = furnishings.table_top(rng, table.view)
        renderer = TimelineRenderer(table.timeline, table.view, table.deck, top, faults.shutter_s)
        return CheapCamera(rng, faults, self.size, self.fps, renderer.render)

    def frames(self, start: float = 0, end: float | None = None) -> Iterator[tuple[float, Image]]:
        """Yield the time and picture of each frame from `start` until `end`. A picture must not be changed."""
        camera = self.camera()
        for number in range(math.ceil(start * self.fps), math.ceil((self.seconds if end is None else end) * self.fps)):
            yield number / self.fps, camera.frame(number / self.fps)

    def write(self, path: Path) -> None:
        """Write the clip, and then its ground truth beside it as JSON."""
        with video_file(path, self.fps, self.size) as add_frame:
            for _, frame in self.frames():
                add_frame(frame)
        path.with_suffix(".json").write_text(json.dumps(self.truth, indent=1))


def plan_home(seed: int) -> FamilyClip:
    """Return a clip of one home. Consecutive seeds go through the homes."""
    kind = list(HOMES)[seed % len(HOMES)]
    return FamilyClip(f"{kind}-{seed}", HOMES[kind])


def plan_evening(
    seed: int,
    ending: str | None = None,
    *,
    hand_size: int = HAND_SIZE,
    scripts: Sequence[RoundScript] = (),
    deck: DrawnDeck | None = None,
    **changes: Any,
) -> FamilyClip:
    """Return a clip of whole rounds with their leftovers. With no `ending`, consecutive seeds go through them all.

    `changes` are fields of `Household`, such as `players`, `rounds` or `size`. Smaller hands make for shorter rounds.
    `scripts` from `game.play_round` give the cards of every round, and so also the numbers of players and rounds.
    `deck` is a made-up deck in place of the standard one.
    """
    ending = ending or list(ENDINGS)[seed % len(ENDINGS)]
    if scripts:
        changes |= {"players": len(scripts[0].dealt), "rounds": len(scripts)}
        hand_size = len(scripts[0].dealt[0])
    household = replace(ENDINGS[ending], **changes)
    length = hand_size / HAND_SIZE * max(household.players / MOST_USUAL_PLAYERS, 1)
    fewest, most = (round(plays * length) for plays in household.wishes.plays)
    has_two_losers = household.players > 2
    twin_left = household.wishes.twin_left and has_two_losers
    wishes = replace(household.wishes, hand_size=hand_size, plays=(fewest, most), twin_left=twin_left)
    return FamilyClip(f"{ending}-{seed}", replace(household, wishes=wishes), scripts, deck)
