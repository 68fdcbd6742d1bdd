"""A film of a small patch around the pile, whose frames are labelled for the hands networks.

The hands network sees the window around the pile three times: at rest, in the previous frame, and in this one. It says
how much of a card was brought or taken between the two frames, whether the pile is covered, whether someone is drawing,
and from which bearing the arm comes. The film knows where every card and arm is, so it works those answers out exactly.

Rendering is the costly part, so only short runs of frames are rendered, mostly while something moves near the pile.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, OUTSIDE, Array, Image, project
from vision.reading.labels import CARDS, COLORED
from vision.tracking.perceive import hands
from vision.tracking.perceive.window import PileWindow

from . import lighting, pen, scenes
from .arm_path import outward
from .canvas import HAND, OBJECT, SAMPLE_POINTS, Canvas, Sprite
from .film import DRAW_PILE_CARDS, Film
from .motion import ANGLE, HEIGHT, StageObject
from .props import Props
from .room_effects import Disturbances
from .stage import Setting

FRAME_PX = 176
CARD_PX = 34
MAP_CELLS = 8  # along each side of a map
ORDINARY_SHARE = 0.55  # of the tables, which are plain and well lit
RUN_FRAMES = 4  # Frames are rendered in runs of this many, so that most belong to two pairs.
SEATS = 4


@dataclass(frozen=True)
class HandSample:
    planes: Array  # the network's input
    truth: Array  # its output row, with shares in place of logits. A bearing that cannot be seen is 0.
    maps: Image  # three coarse masks for each of the two frames: hands, cards in the air, and the draw pile


@dataclass(frozen=True)
class _CardFlow:
    """How cards moved between two frames. A card that comes all the way to the pile adds up to 1 in `brought`."""

    brought: float
    taken: float
    several: bool  # whether more than one card was carried

    def backwards(self) -> "_CardFlow":
        return _CardFlow(brought=self.taken, taken=self.brought, several=self.several)


@dataclass(frozen=True)
class _LabelledFrame:
    image: hands.WindowImage
    truth: Array  # the part of the output row that one frame decides
    maps: Image
    flow: _CardFlow  # since the frame before
    bearing: Array  # of the latest reach


def _make_sample(
    at_rest: hands.WindowImage, previous: _LabelledFrame, current: _LabelledFrame, flow: _CardFlow, bearing: Array
) -> HandSample:
    truth = current.truth.copy()
    truth[hands.BROUGHT] = flow.brought
    truth[hands.TAKEN] = flow.taken
    truth[hands.SEVERAL] = flow.several
    if flow.brought + flow.taken > 0.05:
        truth[hands.BEARING] = bearing
    planes = hands.stacked(at_rest, previous.image, current.image)
    return HandSample(planes, truth, np.dstack([previous.maps, current.maps]))


def _random_setting(rng: Random) -> Setting:
    def sometimes_up_to(most: float) -> float:
        strength = rng.uniform(0, most)
        return strength if rng.random() < 0.35 else 0

    fps = rng.choice((15, 15, 10, 7.5, 7.5, rng.uniform(4, 20)))
    shutter_s = rng.uniform(0, 0.055)
    seed = rng.getrandbits(32)
    disturbances = Disturbances(
        shadows=sometimes_up_to(0.65),
        flicker=sometimes_up_to(0.1),
        tint=sometimes_up_to(0.15),
        shake_px=sometimes_up_to(1.5),
        focus_px=sometimes_up_to(1.2),
    )
    size = (FRAME_PX, FRAME_PX)
    return Setting(seed, size, fps, CARD_PX, slant=0, grain=0, shutter_s=shutter_s, disturbances=disturbances)


class HandFilm(Film):
    """A random table with the pile at its origin. Act on it as on any `Film`, and then call `take_samples`."""

    def __init__(self, rng: Random, props: Props) -> None:
        self._props = props
        self._runs: list[list[_LabelledFrame]] = []
        self._frames_left_in_run = 0
        self._all_cards: set[StageObject] = set()
        self._onlookers: set[StageObject] = set()  # the arms and cards of players who only hold their hands
        self._is_aimed_at_held_cards = False
        super().__init__(_random_setting(rng), show=lambda image: None)
        self._choose_layout(rng)
        self._lay_piles(rng)
        self._aim_window(rng)

    # Setting up

    def _choose_table_and_deck(self) -> None:
        rng = self.rng
        self._is_ordinary = rng.random() < ORDINARY_SHARE
        # An ordinary table is usually the plainest of three.
        tops = [self._props.background(rng, FRAME_PX, FRAME_PX) for _ in range(3 if self._is_ordinary else 1)]
        table = Canvas(min(tops, key=lambda top: top[::4, ::4].std(axis=(0, 1)).sum() * rng.random()), self.view)
        if self._is_ordinary and rng.random() < 0.4:
            wood_color = np.array(pen.hsv(rng.uniform(10, 40), rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)))
            table.image[:] = (0.75 * wood_color + 0.25 * table.image.mean(axis=2, keepdims=True)).astype(np.uint8)
        for _ in range(rng.choice((0, 0, 1, 2))):
            scenes.lay_clutter(rng, self._props, table, within_mm=230)
        self.table_top = table.image
        self.sprites = self._props.deck_sprites(rng)
        color = rng.randrange(4)
        self._cards_of_main_color = CARDS[len(COLORED) * color : len(COLORED) * (color + 1)]
        self.back = self.sprites.back()

    def _choose_layout(self, rng: Random) -> None:
        """Choose where the draw pile, the players, the camera and the lamp are, and how the players move."""
        self.centre = np.zeros(2)
        self.draw_pile_centre = outward(rng.uniform(0, 360)) * rng.triangular(75, 190, 105)
        self.seats = [rng.uniform(0, 360) for _ in range(SEATS)]
        self.pace = 2 ** rng.triangular(-0.7, 1.5, 0)
        self.scatter_mm = rng.choice((2, 8, 12, 18))
        self.parallax = outward(rng.uniform(0, 360)) * rng.choice((0, 0.2, 0.5, 1.3)) * rng.random()
        self.shadow_offset = outward(rng.uniform(0, 360)) * rng.uniform(0, 0.6)
        self.shadow_darkness = rng.uniform(0, 0.6)

    def _lay_piles(self, rng: Random) -> None:
        draw_pile_angle = rng.uniform(0, 180)
        self.has_draw_pile = rng.random() < 0.9
        self.others = []
        if self.has_draw_pile:
            for _ in range(DRAW_PILE_CARDS):
                self.others.append(self.card_at(None, self.draw_pile_centre + self._jitter_xy(2), draw_pile_angle))
        is_neat = self.scatter_mm <= 2
        for _ in range(rng.choice((0, 1, 2, 4, 8, 12))):
            card = self._new_card_for_pile(self.random_card())
            if is_neat:
                card.spot[ANGLE] = 0
            self.pile.append(card)

    def _aim_window(self, rng: Random) -> None:
        """Aim the window about as well as the tracker does. It sometimes runs over the edge of the camera's picture."""
        skew = np.reshape([rng.gauss(0, 0.05) for _ in range(4)], (2, 2))
        stretch = (np.eye(2) + skew) * np.exp(rng.gauss(0, 0.06))
        self._window_centre = self._jitter_xy(10)
        self._window = PileWindow(project(self.view, self._window_centre)[0], stretch * CARD_PX)
        from_middle = np.moveaxis(np.indices(self.setting.size), 0, -1) - FRAME_PX / 2
        towards_edge = from_middle @ outward(rng.uniform(0, 360))
        self._outside_picture = towards_edge > CARD_PX * rng.uniform(0.8, 5)

    # Cards and arms, which come from the props

    def face(self, name: str) -> Sprite:
        return self.sprites.face(name)

    def arm_sprite(self, seat: int) -> Sprite:
        return self._props.arm(self.rng)

    def card(self, name: str | None, x: float, y: float, angle: float) -> StageObject:
        """In a two-sided deck, the side that is not in play has no name, and counts as a back whatever it shows."""
        card = super().card(name, x, y, angle)
        if not name:
            card.sprite = self.sprites.back()
        self._all_cards.add(card)
        return card

    def _pixel_owner(self, item: StageObject) -> int:
        """Any back but a standard one counts as a card, since a cell of a map is too small to tell it from a face."""
        if item in self._all_cards and not self.sprites.standard:
            return OBJECT
        return super()._pixel_owner(item)

    def random_card(self) -> str:
        """Most cards are of one colour, as on a real pile, which is where a card is hardest to see land."""
        return self.rng.choice(CARDS if self.rng.random() < 0.5 else self._cards_of_main_color)

    def add_onlooker(self, away_mm: float) -> None:
        """Add a player who holds a fan of cards in view. At 0 mm the window is aimed at that fan, and not at a pile."""
        is_in_middle = away_mm == 0
        is_face_up = self.rng.random() < 0.6 or is_in_middle
        names = [self.random_card() if is_face_up else None for _ in range(self.rng.randint(2, 7))]
        cards = self.hold_fan(names, self.rng.randrange(SEATS), away_mm, seconds=8)
        arm = self.in_air[-1]
        self._onlookers.update([*cards, arm])
        if is_in_middle:
            self._is_aimed_at_held_cards = True

    # Rendering

    def render_at_rest(self) -> hands.WindowImage:
        """Return the window with no arm reaching in, as the tracker remembers it."""
        everything_in_air = self.in_air
        self.in_air = [item for item in everything_in_air if item in self._onlookers]
        image = self._photograph(self.render())
        self.in_air = everything_in_air
        return image

    def take_samples(self, rest_before: hands.WindowImage, rest_after: hands.WindowImage) -> Iterator[HandSample]:
        """Yield samples of the frames rendered since the last call, and forget those frames.

        Each pair of frames is also used backwards, which turns a card that is laid into one that is taken.
        """
        for run in self._runs:
            for first, second in pairwise(run):
                yield _make_sample(rest_before, first, second, second.flow, second.bearing)
                yield _make_sample(rest_after, second, first, second.flow.backwards(), second.bearing)
        self._runs = []
        self._frames_left_in_run = 0

    def _take_frame(self) -> None:
        if not self._frames_left_in_run:
            if self.rng.random() > self._chance_to_start_run():
                return
            self._runs.append([])
            self._frames_left_in_run = RUN_FRAMES
        self._frames_left_in_run -= 1
        canvas = self.render()
        frame = _LabelledFrame(
            image=self._photograph(canvas),
            truth=self._frame_truth(canvas),
            maps=self._maps(canvas),
            flow=self._card_flow(self.t - 1 / self.setting.fps, self.t),
            bearing=outward(self.recent_reaches[-1].bearing) if self.recent_reaches else np.zeros(2),
        )
        self._runs[-1].append(frame)

    def _chance_to_start_run(self) -> float:
        """Empty hands count as much as cards, or the network would learn that every moving hand holds one."""
        soon = self.t + 1.5 / self.setting.fps
        arms = [arm.hand for arm in (*self.recent_reaches, *self.recent_draws)]
        steps = [self._nearness(item, soon) - self._nearness(item, self.t) for item in (*self._moved_cards(), *arms)]
        if any(abs(step) > 0.05 for step in steps):
            return 0.55
        someone_is_drawing = any(arm.hand.disappears_at > self.t for arm in self.recent_draws)
        return 0.25 if someone_is_drawing else 0.07

    def _photograph(self, canvas: Canvas) -> hands.WindowImage:
        image = self.room.apply(canvas.image, np.ones(3), self.t)
        image[self._outside_picture] = OUTSIDE
        image = self._window.cut(image)
        camera_rng = Random(self.setting.seed)  # Seeding it afresh gives every frame the same light and camera.
        if self._is_ordinary:
            image = lighting.in_fair_light(camera_rng, image)
        else:
            image = lighting.in_any_light(camera_rng, image, blur_px=0.4)
        top, left = self.rng.randrange(400), self.rng.randrange(400)
        grain = lighting.GRAIN[top : top + len(image), left : left + len(image)] * camera_rng.uniform(0, 2)
        return hands.WindowImage(np.clip(image + grain, 0, 255).astype(np.uint8))

    # Labels

    def _card_lengths_away(self, item: StageObject, t: float) -> float:
        return math.dist(self.apparent_point(item, t), self._window_centre) / CARD_LENGTH_MM

    def _nearness(self, item: StageObject, t: float) -> float:
        """Return 0 for an object that is far from the pile, 1 for one that is on it, and a share in between."""
        share = (hands.FAR - self._card_lengths_away(item, t)) / (hands.FAR - hands.NEAR)
        return min(max(share, 0), 1)

    def _moved_cards(self) -> list[StageObject]:
        """Return the face-up cards that have moved or will move, but for those that onlookers hold."""
        items = (*self.others, *self.pile[-4:], *self.in_air)
        return [item for item in items if item.name and item.glides and item not in self._onlookers]

    def _card_flow(self, since: float, until: float) -> _CardFlow:
        steps = [0.0]
        carried = 0
        for card in dict.fromkeys(self._moved_cards()):
            step = self._nearness(card, until) - self._nearness(card, since)
            steps.append(step)
            is_off_table = card.state_at(since)[HEIGHT] + card.state_at(until)[HEIGHT] != 0
            if abs(step) > 0.03 and is_off_table:
                carried += 1
        return _CardFlow(brought=max(steps), taken=abs(min(steps)), several=carried > 1)

    def _how_covered(self, canvas: Canvas) -> float:
        """Return 0 if the top card lies clear and still. A twentieth of it hidden, or any sliding, already gives 1."""
        if self._is_aimed_at_held_cards:
            return 1
        top = self.pile[-1] if self.pile else StageObject(None, self.back, np.append(self._window_centre, 0))
        is_sliding = np.abs(top.state_at(self.t) - top.state_at(self.t - 0.03)).max() > 1.5
        if is_sliding:
            return 1
        points_mm = (SAMPLE_POINTS * 1.08 - 0.04) * top.sprite.size
        x, y = project(self.view @ self.place(top), points_mm).round().astype(int).clip(0, FRAME_PX - 1).T
        is_hidden = canvas.owners[y, x] > 0
        return min(float(is_hidden.mean()) / 0.05, 1)

    def _frame_truth(self, canvas: Canvas) -> Array:
        t = self.t
        truth = np.zeros(hands.OUTPUTS, np.float32)
        held = [card for card in self._moved_cards() if card in self.in_air and card.disappears_at > t]
        truth[hands.HELD] = any(self._card_lengths_away(card, t) < 1.7 for card in held)
        truth[hands.COVERED] = self._how_covered(canvas)
        for arm in self.recent_reaches:
            is_at_pile = arm.hand.disappears_at > t and self._card_lengths_away(arm.hand, t) < 1.2
            if is_at_pile:
                truth[hands.BEARING] = outward(arm.bearing)
        for arm in self.recent_draws:
            is_at_draw_pile = math.dist(arm.hand.state_at(t)[:2], self.draw_pile_centre) < 45
            if is_at_draw_pile:
                truth[hands.DRAWING] = 1
                truth[hands.DRAW_BEARING] = outward(arm.bearing)
        return truth

    def _maps(self, canvas: Canvas) -> Image:
        hand_mask, card_mask = ((canvas.owners == owner).astype(np.uint8) * 255 for owner in (HAND, OBJECT))
        draw_pile_mask = np.zeros_like(canvas.owners)
        if self.has_draw_pile:
            centre_px = project(self.view, self.draw_pile_centre)[0].round().astype(int).tolist()
            cv2.circle(draw_pile_mask, centre_px, CARD_PX // 2, 255, cv2.FILLED)
        masks = cv2.merge([hand_mask, card_mask, draw_pile_mask])
        masks[self._outside_picture] = 0
        return cv2.resize(self._window.cut(masks), (MAP_CELLS, MAP_CELLS), interpolation=cv2.INTER_AREA)
