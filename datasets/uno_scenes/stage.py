"""Renders a table with moving cards and arms, frame by frame.

A `Stage` has a clock, and three lists of objects: the discard pile, the other cards on the table, and what is in the
air. Time passes only in `wait`, which renders each frame that falls due and hands it to a callback. The stage knows
nothing of the game. `film.Film` builds on it, and plans the movements.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, Array, Image, project

from . import arms, faces, pen
from .canvas import HAND, OBJECT, BlurAndShadow, Canvas, Sprite, camera, pose
from .decks import DrawnDeck
from .design import Design
from .motion import HEIGHT, StageObject
from .props import card_sprite
from .room_effects import Disturbances, RoomEffects

CAMERA_DISTANCE_MM = 700.0
PILE_CARDS_RENDERED = 14  # The cards beneath these would hardly show.


@dataclass(frozen=True)
class Setting:
    """The camera, the light and the deck of a clip."""

    seed: int = 0
    size: tuple[int, int] = (960, 540)
    fps: float = 15
    card_px: float = 150  # the length of a card in the middle of the picture
    slant: float = 10  # the camera's angle from straight above, in degrees
    ring: bool = True  # which of the two standard designs the cards have
    lamp: tuple[float, float, float] = (0.95, 0.97, 1.0)  # the light's strength in blue, green and red
    grain: float = 1.5
    bent: bool = False  # whether every card is bent, and not only some
    shutter_s: float = 0.015
    disturbances: Disturbances = field(default_factory=Disturbances)
    deck: DrawnDeck | None = None  # a made-up deck in place of the standard one


class Stage:
    def __init__(self, setting: Setting, show: Callable[[Image], object]) -> None:
        self.setting = setting
        self.rng = Random(setting.seed)
        self.t = 0.0
        self.pile: list[StageObject] = []  # Each of these three lists runs from the lowest object to the highest.
        self.others: list[StageObject] = []
        self.in_air: list[StageObject] = []

        middle = (setting.size[0] / 2, setting.size[1] / 2)
        px_per_mm = setting.card_px / CARD_LENGTH_MM
        self.view = camera(middle, px_per_mm, setting.slant, towards=0, roll=0, away_mm=CAMERA_DISTANCE_MM)
        # For each millimetre that an object rises, it seems to move by `parallax`, and its shadow by `shadow_offset`.
        self.parallax = np.array([0, -np.tan(np.radians(setting.slant))])
        self.shadow_offset = np.array([0.12, 0.18])
        self.shadow_darkness = 0.3
        self.lamp = np.array(setting.lamp)
        self.room = RoomEffects(Random(setting.seed), setting.size, setting.disturbances, setting.grain)

        self._show_frame = show
        self._frame_count = 0
        self._cached_table: Image | None = None
        self._arm_sprites: dict[int, Sprite] = {}
        self._choose_table_and_deck()

    def _choose_table_and_deck(self) -> None:
        self.design = Design.random(self.rng, ring=self.setting.ring)
        while not self.design.border_mm:
            self.design = Design.random(self.rng, ring=self.setting.ring)
        streaks = cv2.resize(pen.noise(self.rng, 90, 5), self.setting.size, interpolation=cv2.INTER_CUBIC)[..., None]
        wood_color = np.array(pen.hsv(self.rng.uniform(22, 34), 0.55, self.rng.uniform(0.45, 0.7)))
        self.table_top = (wood_color * (0.88 + 0.14 * streaks)).astype(np.uint8)
        self.back = card_sprite(self.rng, faces.draw_back(self.rng, self.design))

    def face(self, name: str) -> Sprite:
        """Return a new sprite of a card. Twins have the same print, and differ in their shine and bend."""
        if self.setting.deck:
            face, index = self.setting.deck.draw(name)
        else:
            face, index = faces.draw_face(Random(f"{self.setting.seed} {name}"), name, self.design)
        return card_sprite(self.rng, face, name, index, bent=self.setting.bent)

    def arm_sprite(self, seat: int) -> Sprite:
        if seat not in self._arm_sprites:
            self._arm_sprites[seat] = arms.arm(Random(f"{self.setting.seed} {seat}"))
        return self._arm_sprites[seat]

    def card(self, name: str | None, x: float, y: float, angle: float) -> StageObject:
        """Return a card that is not yet in any list. It is face down if it has no name."""
        return StageObject(name, self.face(name) if name else self.back, np.array([x, y, angle], float))

    def card_at(self, name: str | None, point: Array, angle: float) -> StageObject:
        return self.card(name, point[0], point[1], angle)

    def changed(self) -> None:
        """Call this after changing what lies on the table other than by a glide, since the table is cached."""
        self._cached_table = None

    def wait(self, seconds: float) -> None:
        """Let time pass, and render the frames that fall in it."""
        end = self.t + seconds
        while self._next_frame_time() < end - 1e-6:
            self.t = self._next_frame_time()
            self._take_frame()
            self._frame_count += 1
        self.t = end
        self.in_air = [item for item in self.in_air if item.disappears_at > end - 1]

    def _next_frame_time(self) -> float:
        return self._frame_count / self.setting.fps

    def _take_frame(self) -> None:
        self._show_frame(self.room.apply(self.render().image, self.lamp, self.t))

    def apparent_point(self, item: StageObject, t: float) -> Array:
        """Return the point of the table in front of which the camera sees the object."""
        x, y, _, height = item.state_at(t)
        return np.asarray((x, y) + self.parallax * height)

    def place(self, item: StageObject) -> Array:
        """Return the pose in which the object is drawn now. It looks larger as it rises towards the camera."""
        _, _, angle, height = item.state_at(self.t)
        x, y = self.apparent_point(item, self.t)
        scale = item.scale * CAMERA_DISTANCE_MM / (CAMERA_DISTANCE_MM - height)
        foreshorten = np.diag([1, max(1 - item.foreshortening * height / 100, 0.25), 1])
        return np.asarray(pose(x, y, angle, (0, 0), scale) @ foreshorten @ pose(0, 0, 0, item.pivot))

    def render(self) -> Canvas:
        """Return the present moment without the room's effects. Only what is in the air owns pixels of the canvas."""
        canvas = Canvas(self._render_table().copy(), self.view)
        for item in self.in_air:
            if item.appears_at <= self.t < item.disappears_at:
                canvas.lay(item.sprite, self.place(item), self._pixel_owner(item), self._blur_and_shadow(item))
        return canvas

    def _render_table(self) -> Image:
        cards = [*self.others, *self.pile[-PILE_CARDS_RENDERED:]]
        is_sliding = any(glide.ends_at > self.t for card in cards for glide in card.glides)
        if self._cached_table is not None and not is_sliding:
            return self._cached_table
        canvas = Canvas(self.table_top.copy(), self.view)
        for card in cards:
            canvas.lay(card.sprite, self.place(card), owner=1)
        self._cached_table = None if is_sliding else canvas.image
        return canvas.image

    def _pixel_owner(self, item: StageObject) -> int:
        """A card that is carried face down counts as part of the hand."""
        return OBJECT if item.name else HAND

    def _blur_and_shadow(self, item: StageObject) -> BlurAndShadow:
        now = self.apparent_point(item, self.t)
        when_shutter_opened = self.apparent_point(item, self.t - self.setting.shutter_s)
        shadow = now + self.shadow_offset * item.state_at(self.t)[HEIGHT]
        now_px, before_px, shadow_px = project(self.view, np.array([now, when_shutter_opened, shadow]))
        return BlurAndShadow(now_px - before_px, shadow_px - now_px, self.shadow_darkness)
