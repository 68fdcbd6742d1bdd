"""Acts out a game on a drawn table, and records what really happened.

A script calls one method of `Film` for each thing that the players do, such as `play`, `draw` or `peek`. The method
plans the arm and the cards, and renders frames until the action is over. If a referee should know of the action, the
method adds it to `events`, which is the ground truth that the tracker's output is scored against.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.geometry import Array, Image

from . import pen
from .arm_path import ArmPath, outward
from .canvas import Sprite, pose
from .gestures import StageWithPlayers
from .motion import ANGLE, StageObject
from .stage import Setting

BRIEF_S = 0.35  # A card that is in full view for less than this is marked `brief`, and need not be read.
DRAW_PILE_CARDS = 3  # The draw pile is this many cards at the start of `others`.
DRAW_PILE_ANGLE = 4


class Style(StrEnum):
    """How a card is put on the pile."""

    LAY = "lay"
    TOSS = "toss"  # It is thrown from a distance.
    SHOVE = "shove"  # It is pushed on, and the cards beneath slide.
    NEAT = "neat"  # It is laid squarely on the last one.
    HOLD = "hold"  # The hand stays on it, and straightens it.
    FUMBLE = "fumble"  # It lands beside the pile, and is pushed on later.


class Film(StageWithPlayers):
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        super().__init__(setting, show)
        self.centre = np.array([20.0, 0.0])  # of the discard pile
        self.draw_pile_centre = np.array([-95.0, -5.0])
        self.others = self._new_draw_pile(None)
        self.scatter_mm = 8.0  # how far from the centre cards usually land
        self.events: list[dict[str, Any]] = []
        self.recent_draws: list[ArmPath] = []  # the last four reaches to the draw pile

    @property
    def top_name(self) -> str:
        """The name of the top card of the discard pile."""
        return self.pile[-1].name or ""

    def _record(self, event: str, t: float, clear_at: float, **facts: object) -> None:
        self.events.append({"event": event, "t": round(t, 3), "clear": round(clear_at, 3), **facts})

    def _new_draw_pile(self, name: str | None) -> list[StageObject]:
        points = [self.draw_pile_centre + np.array([i, -i]) for i in range(DRAW_PILE_CARDS)]
        return [self.card_at(name, point, DRAW_PILE_ANGLE) for point in points]

    def _new_card_for_pile(self, name: str) -> StageObject:
        """Return a card whose position is on the pile, at an angle to the top card."""
        x, y = self.centre + self._jitter_xy(self.scatter_mm)
        top_angle = self.pile[-1].spot[ANGLE] if self.pile else 0
        return self.card(name, x, y, top_angle + self.rng.uniform(25, 155))

    # Playing a round

    def start(self, name: str) -> None:
        """Turn up the first card of a round."""
        times = self._put_down_and_leave([self._new_card_for_pile(name)], self.pile)
        self._record("start", *times, card=name)

    def play(
        self,
        name: str,
        legal: bool = True,
        linger_s: float = 0.1,
        style: Style = Style.LAY,
        seat: int | None = None,
        hurried: bool = False,
    ) -> None:
        """Play a card. `legal` is only recorded. If `hurried`, the next action begins before the hand has left."""
        if seat is None:
            seat = self._random_seat()
        is_twin = bool(self.pile) and self.pile[-1].name == name
        card = self._new_card_for_pile(name)
        if style is Style.NEAT and self.pile:
            card.spot = self.pile[-1].spot + self._jitter(2.5, 3.5)
        miss = self._random_miss(style, seat)
        card.spot = card.spot + miss

        is_thrown = style is Style.TOSS or (style is Style.FUMBLE and self.rng.random() < 0.5)
        arm = self._toss_onto_pile(card, seat) if is_thrown else self._put_down([card], self.pile, seat)
        landed_at = self.t
        if style is Style.FUMBLE:
            if not is_thrown:
                arm.leave()
            arm = self._come_back_to(card, seat)
        self._settle_pile(style, arm, miss)

        leaves_at, clear_at = self._plan_leaving(style, arm, landed_at, linger_s)
        next_action_at = leaves_at - 0.1 if hurried else arm.t
        self.wait(max(next_action_at - self.t, 0))
        self._mark_last_play_if_brief(covered_at=landed_at - 0.15)
        self._record("play", landed_at, clear_at, card=name, legal=legal, twin=is_twin, seat=seat, style=style)

    def _random_miss(self, style: Style, seat: int) -> Array:
        """Return how far from its final position a card first lands."""
        if style is Style.SHOVE:
            return np.append(outward(self.seats[seat]) * self.rng.uniform(15, 45), self.rng.gauss(0, 10))
        if style is Style.FUMBLE:
            return np.append(outward(self.rng.uniform(0, 360)) * self.rng.uniform(55, 105), self.rng.gauss(0, 15))
        return np.zeros(3)

    def _come_back_to(self, card: StageObject, seat: int) -> ArmPath:
        self.wait(self.rng.uniform(0.7, 1.8))
        arm = self._start_reach(card.spot, seat)
        arm.come()
        return arm

    def _settle_pile(self, style: Style, arm: ArmPath, miss: Array) -> None:
        """Plan how the cards slide once the new one has landed."""
        if style is Style.SHOVE:
            self._push_top_card(arm, -miss, seconds=0.2, dragged=3)
        elif style is Style.FUMBLE:
            self._push_top_card(arm, -miss, seconds=0.45, dragged=3)
        elif style is Style.HOLD:
            self._push_top_card(arm, self._jitter(4, 9), seconds=self.rng.uniform(0.6, 1.8))
        elif style is Style.TOSS:
            for beneath in self.pile[-3:-1]:
                beneath.glide(self.t, 0.08, beneath.spot + self._jitter(2.5, 3))

    def _plan_leaving(self, style: Style, arm: ArmPath, landed_at: float, linger_s: float) -> tuple[float, float]:
        """Return when the hand begins to leave, and when the played card is in full view."""
        if style is Style.TOSS:  # The hand never came over the pile, and is on its way out already.
            return landed_at + 0.15, landed_at + 0.07
        arm.stay(linger_s)
        leaves_at = arm.t
        return leaves_at, arm.leave()

    def _mark_last_play_if_brief(self, covered_at: float) -> None:
        if not self.events:
            return
        last = self.events[-1]
        if covered_at - last.get("clear", 0) < BRIEF_S:
            last["brief"] = last["event"] == "play"

    def play_unseen(self, hidden: str, name: str, off: Sequence[float] = (10, 8, 50)) -> None:
        """Land two cards as one. The card `name` is on top, `off` from the hidden one in x, y and angle."""
        under = self._new_card_for_pile(hidden)
        over = self.card(name, *(under.spot + np.array(off)))
        times = self._put_down_and_leave([under, over], self.pile)
        self._record("play", *times, card=hidden, legal=True, brief=True)
        self._record("play", *times, card=name, legal=True)

    def take_back(self, seat: int | None = None) -> None:
        top = self.pile[-1]
        times = self._take_away([top], self.pile, seat)
        self._record("take-back", *times, card=top.name, seat=seat or 0)

    def draw(self, seat: int, count: int = 1, hurried: bool = False, reveals: Sprite | None = None) -> None:
        """Draw cards in one reach. In a two-sided deck, `reveals` is the face that the draw pile shows afterwards."""
        arm = self._start_reach(self.draw_pile_centre, seat)
        self.recent_reaches.remove(arm)
        self.recent_draws = [*self.recent_draws[-3:], arm]
        arm.come()
        arm.stay(self.rng.uniform(0, 0.15))
        for _ in range(count):
            arm.move(outward(arm.bearing) * 15, 0.15, height_mm=10)
            arm.move(outward(arm.bearing) * -15, 0.15)
            self._record("draw", arm.t, arm.t + 0.2, seat=seat)
        showing = self.others[0].name if self.others else None
        taken = self.card_at(showing, self.draw_pile_centre, DRAW_PILE_ANGLE)
        if reveals:
            arm.run()
            top = self.others[DRAW_PILE_CARDS - 1]
            taken.sprite = top.sprite
            taken.spot = top.spot
            top.sprite = reveals
            self.changed()
        arm.hold([taken])
        arm.leave()
        if not hurried:
            arm.run()

    def reshuffle(self) -> None:
        """Take the pile away, and put its top card back."""
        top = self.pile[-1]
        self._take_away(list(self.pile), self.pile)
        self.wait(1.5)
        self._put_down_and_leave([self.card_at(top.name, self.centre + np.array([6, -5]), 30)], self.pile)

    def lay_leftovers(
        self, names: Sequence[str], x: float, y: float, step_mm: float = 26, on_pile: bool = False
    ) -> None:
        """Lay down a losing hand at the end of a round, in a row that begins at (x, y)."""
        self.events.append({"event": "out", "t": self.t})
        cards = [self.card(name, x + step_mm * i, y + 2 * i, self.rng.gauss(3 * i, 2)) for i, name in enumerate(names)]
        self._put_down_and_leave(cards, self.pile if on_pile else self.others)

    def sweep(self) -> None:
        """Clear away every face-up card."""
        face_up = [card for card in self.others if card.name]
        if face_up:
            self._take_away(face_up, self.others)
        self._take_away(list(self.pile), self.pile)

    # Two-sided decks

    def show_on_the_draw_pile(self, name: str) -> None:
        """Make the draw pile show a face, since a two-sided deck has no backs."""
        self.others[:DRAW_PILE_CARDS] = self._new_draw_pile(name)
        self.changed()

    def turn_over(self, comes_up: str, on_the_draw_pile: str, moved_mm: Sequence[float] = (0, 0)) -> None:
        """Turn both piles over, as after a Flip. The discard pile is put down `moved_mm` from where it was."""
        self.centre = self.centre + np.array(moved_mm)
        times = self._turn_stack_over(list(self.pile), self.pile, comes_up, self.centre)
        self._record("turn-up", *times, card=comes_up)
        self._turn_stack_over(self.others[:DRAW_PILE_CARDS], self.others, on_the_draw_pile, self.draw_pile_centre)
        # The draw pile is now one card at the end of `others`. It must be a whole pile at the start again.
        top = self.others.pop()
        beneath = [
            self.card_at(on_the_draw_pile, self.draw_pile_centre, DRAW_PILE_ANGLE) for _ in range(DRAW_PILE_CARDS - 1)
        ]
        self.others[:0] = [*beneath, top]

    # Things that happen at a table, and must not be taken for plays

    def peek(self, seconds: float = 1.2) -> None:
        """Hold the top card aside to see the one beneath, and put it back."""
        card = self.pile[-1]
        began_at = self.t
        arm = self._pick_up([card], self.pile)
        aside = outward(arm.bearing + self.rng.gauss(0, 25)) * self.rng.uniform(45, 110)
        arm.move(aside, 0.35, height_mm=self.rng.uniform(10, 50), turn=self.rng.gauss(0, 15))
        arm.stay(seconds)
        arm.move(self._jitter_xy(4) - aside, 0.35)
        arm.run()
        arm.let_go(self.pile)
        clear_at = arm.leave()
        self._record("peek", began_at, clear_at, card=card.name)
        arm.run()

    def hover(self, name: str, seconds: float = 1.5) -> None:
        """Hold a card over the pile, and take it away unplayed."""
        card = self._new_card_for_pile(name)
        arm = self._start_reach(card.spot)
        arm.start_with([card])
        share_of_way = self.rng.uniform(0.88, 1)
        height_mm = self.rng.uniform(40, 110)
        arm.come(share_of_way, height_mm)
        arm.move(self._jitter_xy(5), seconds, height_mm)
        arm.leave()
        arm.run()

    def cover_pile(self, seconds: float) -> None:
        """Reach past the pile, so that the arm hides it."""
        arm = self._start_reach(self.centre, grip_mm=self.rng.uniform(-260, -100))
        height_mm = self.rng.uniform(0, 90)
        arm.come(height_mm=height_mm)
        arm.move(self._jitter_xy(8), seconds, height_mm)
        arm.leave()
        arm.run()

    def slide_pile(self, x: float, y: float, square_up: bool = False) -> None:
        """Slide the whole pile by (x, y) under a hand. `square_up` also tidies it into a neat stack."""
        arm = self._start_reach(self.centre, grip_mm=self.rng.uniform(-60, 10))
        arm.come()
        self.centre = self.centre + np.array([x, y])
        stack_angle = self.rng.uniform(-40, 40)
        for card in self.pile:
            half_turns = round(card.spot[ANGLE] / 180)
            squared = np.append(self.centre, stack_angle + 180 * half_turns) + self._jitter(1, 2)
            card.glide(arm.t, 0.5 * arm.pace, squared if square_up else card.spot + np.array([x, y, 4]))
        arm.move(np.array([x, y]), 0.5)
        arm.leave()
        arm.run()

    def bump(self, x_px: int, y_px: int) -> None:
        """Knock the camera, so that the picture shifts and turns a little."""
        self.view = pose(x_px, y_px, 1, (0, 0)) @ self.view
        self.table_top = np.roll(self.table_top, (y_px, x_px), (0, 1))
        self.changed()

    def lay_stray_card(self, name: str, x: float, y: float) -> None:
        """Lay a card away from the piles."""
        self._put_down_and_leave([self.card(name, x, y, self.rng.uniform(0, 180))], self.others)

    def hold_fan(self, names: Sequence[str | None], seat: int, away_mm: float, seconds: float) -> list[StageObject]:
        """Let a player hold their cards `away_mm` from the pile, never quite still, and return those cards.

        No time passes in this call. The cards stay in the picture during the next `seconds` of other actions.
        """
        bearing = self.seats[seat] + self.rng.uniform(-25, 25)
        middle = self.centre + outward(bearing) * away_mm
        arm = ArmPath(self, seat, bearing, middle, grip_mm=self.rng.uniform(5, 35))
        step_degrees = self.rng.uniform(8, 17)
        pivot = middle + outward(bearing) * 35
        cards = []
        for i, name in enumerate(names):
            angle = 270 - bearing + (i - len(names) / 2) * step_degrees
            cards.append(self.card_at(name, pivot + np.array([0, -35]) @ pen.rotation(angle), angle))
        arm.start_with(cards)
        arm.t -= 1  # The arm came in a second ago, so that it is in place already.
        height_mm = self.rng.uniform(20, 100)
        arm.come(height_mm=height_mm)
        sway = np.zeros(2)
        while arm.t < self.t + seconds:
            next_sway = self._jitter_xy(self.rng.choice((1, 3, 8)))
            arm.move(next_sway - sway, self.rng.uniform(0.5, 2), height_mm)
            sway = next_sway
        arm.leave()
        return cards


@contextmanager
def video_file(path: Path, fps: float, size: tuple[int, int]) -> Iterator[Callable[[Image], object]]:
    """Give a function that adds a frame to a new clip. The clip is Motion JPEG unless its name ends in .mp4."""
    codec = b"mp4v" if path.suffix == ".mp4" else b"MJPG"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, int.from_bytes(codec, "little"), fps, size)
    if not writer.isOpened():
        raise OSError(f"cannot write {path}")
    try:
        yield writer.write
    finally:
        writer.release()


@contextmanager
def filming(path: Path, setting: Setting) -> Iterator[Film]:
    """Write a clip, and its ground truth beside it as JSON."""
    with video_file(path, setting.fps, setting.size) as add_frame:
        film = Film(setting, add_frame)
        yield film
    truth = {"fps": setting.fps, "seats": list(film.seats), "events": film.events}
    path.with_suffix(".json").write_text(json.dumps(truth, indent=1))
