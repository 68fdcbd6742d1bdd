"""Labelled pairs of frames for the network that watches the hands, cut from short films of any table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from random import Random

import cv2
import numpy as np

from vision.geometry import CARD_LENGTH_MM, OUTSIDE, Array, Image, project
from vision.reading.labels import CARDS
from vision.tracking.perceive import hands
from vision.tracking.perceive.window import PileWindow

from . import light, pen, scenes
from .canvas import HAND, PROBES, THING, Canvas, Sprite
from .film import Film, Style
from .props import Props
from .reach import outward
from .room import Unrest
from .stage import Setting, Thing

SIZE_PX, CARD_PX = 176, 34
CELLS = 8  # along a side of the maps
ORDINARY = 0.55  # the share of tables that are plain and well lit
RUN = 4  # frames are drawn in runs of this many, so that most serve twice


@dataclass(frozen=True)
class Pair:
    planes: Array
    truth: Array  # a row as the network gives it, with shares for logits. A bearing that cannot be seen is 0.
    maps: Image  # for each frame, of hands, of cards that are off the table, and of the draw pile


@dataclass(frozen=True)
class _Still:
    flow: tuple[float, float, bool]  # since the frame before
    bearing: Array  # of the latest reach
    glance: hands.WindowImage
    truth: Array
    maps: Image


def _unrest(rng: Random) -> Unrest:
    return Unrest(*(rng.uniform(0, most) * (rng.random() < 0.35) for most in (0.65, 0.1, 0.15, 1.5, 1.2)))


class _Rehearsal(Film):
    """Draws a few of its frames, through a window that is aimed about as well as a tracker's."""

    def __init__(self, rng: Random, props: Props) -> None:
        self.props = props
        self._runs: list[list[_Still]] = []
        self._cards: set[Thing] = set()
        fps, shutter_s = rng.choice((15, 15, 10, 7.5, 7.5, rng.uniform(4, 20))), rng.uniform(0, 0.055)
        setting = Setting(
            rng.getrandbits(32), (SIZE_PX,) * 2, fps, CARD_PX, 0, grain=0, shutter_s=shutter_s, unrest=_unrest(rng)
        )
        super().__init__(setting, print)
        self.centre, self.stock = np.zeros(2), outward(rng.uniform(0, 360)) * rng.triangular(75, 190, 105)
        self.seats = [rng.uniform(0, 360) for _ in range(4)]
        self.pace, self.scatter_mm = 2 ** rng.triangular(-0.7, 1.5, 0), rng.choice((2, 8, 12, 18))
        self.lean = outward(rng.uniform(0, 360)) * rng.choice((0, 0.2, 0.5, 1.3)) * rng.random()
        self.sun, self.darkness = outward(rng.uniform(0, 360)) * rng.uniform(0, 0.6), rng.uniform(0, 0.6)
        angle = rng.uniform(0, 180)
        self.has_stock = rng.random() < 0.9
        self.others = [
            self.card_at(None, self.stock + self._jitter(2, 0)[:2], angle) for _ in range(3 * self.has_stock)
        ]
        for _ in range(rng.choice((0, 1, 2, 4, 8, 12))):
            self.pile.append(self.landing(self.any_card()))
            self.pile[-1].spot[2] *= self.scatter_mm > 2
        stretch = (np.eye(2) + np.reshape([rng.gauss(0, 0.05) for _ in range(4)], (2, 2))) * np.exp(rng.gauss(0, 0.06))
        self._aim = self._jitter(10, 0)[:2]
        self._window = PileWindow(project(self.view, self._aim)[0], stretch * CARD_PX)
        edge = (np.moveaxis(np.indices(setting.size), 0, -1) - SIZE_PX / 2) @ outward(rng.uniform(0, 360))
        self._outside = edge > CARD_PX * rng.uniform(0.8, 5)
        self._scenery: set[Thing] = set()  # the arms and cards of those who only look on
        self._in_a_hand = False  # what the window is aimed at
        self._run_left = 0

    def _furnish(self) -> None:
        self._ordinary = self.rng.random() < ORDINARY
        tops = [self.props.background(self.rng, SIZE_PX, SIZE_PX) for _ in range(1 + 2 * self._ordinary)]
        table = Canvas(min(tops, key=lambda top: top[::4, ::4].std(axis=(0, 1)).sum() * self.rng.random()), self.view)
        if self._ordinary and self.rng.random() < 0.4:
            wood = np.array(pen.hsv(self.rng.uniform(10, 40), self.rng.uniform(0.2, 0.8), self.rng.uniform(0.2, 0.8)))
            table.image[:] = (0.75 * wood + 0.25 * table.image.mean(axis=2, keepdims=True)).astype(np.uint8)
        for _ in range(self.rng.choice((0, 0, 1, 2))):
            scenes.litter(self.rng, self.props, table, 230)
        self.pack, self._color = self.props.pack(self.rng), self.rng.randrange(4)
        self.top, self.back = table.image, self.pack.back()

    def face(self, name: str) -> Sprite:
        return self.pack.face(name)

    def card(self, name: str | None, x: float, y: float, angle: float) -> Thing:
        """The side that is not in play has no name, so that it counts as a back whatever it shows."""
        card = super().card(name, x, y, angle)
        if not name:
            card.sprite = self.pack.back()
        self._cards.add(card)
        return card

    def owner(self, thing: Thing) -> int:
        """A map is told from a small patch, where only a standard back differs from a face."""
        return THING if thing in self._cards and not self.pack.standard else super().owner(thing)

    def arm(self, seat: int) -> Sprite:
        return self.props.arm(self.rng)

    def any_card(self) -> str:
        """Mostly of one colour, as on a real pile, where a card is hardest to see land."""
        return self.rng.choice(CARDS if self.rng.random() < 0.5 else CARDS[13 * self._color :][:13])

    def look_on(self, away_mm: float) -> None:
        face_up = self.rng.random() < 0.6 or not away_mm
        names = [self.any_card() if face_up else None for _ in range(self.rng.randint(2, 7))]
        self._scenery.update((*self.fan(names, self.rng.randrange(4), away_mm, 8), self.aloft[-1]))
        self._in_a_hand |= not away_mm

    def _lengths_away(self, thing: Thing, t: float) -> float:
        return math.dist(self.seems_at(thing, t), self._aim) / CARD_LENGTH_MM

    def _moving_cards(self) -> list[Thing]:
        things = (*self.others, *self.pile[-4:], *self.aloft)
        return [thing for thing in things if thing.name and thing.glides and thing not in self._scenery]

    def _nearness(self, thing: Thing, t: float) -> float:
        return min(max((hands.FAR - self._lengths_away(thing, t)) / (hands.FAR - hands.NEAR), 0), 1)

    def _flow(self, since: float, until: float) -> tuple[float, float, bool]:
        """Return how much of a card comes in that time, how much goes, and whether several are carried together."""
        steps = {card: self._nearness(card, until) - self._nearness(card, since) for card in self._moving_cards()}
        carried = [card for card, step in steps.items() if abs(step) > 0.03 and card.at(since)[3] + card.at(until)[3]]
        return max([0, *steps.values()]), -min([0, *steps.values()]), len(carried) > 1

    def _covered(self, canvas: Canvas) -> float:
        if self._in_a_hand:
            return 1
        top = self.pile[-1] if self.pile else Thing(None, self.back, np.append(self._aim, 0))
        x, y = project(self.view @ self.place(top), (PROBES * 1.08 - 0.04) * top.sprite.size).round().astype(int).T
        hidden = canvas.owners[y.clip(0, SIZE_PX - 1), x.clip(0, SIZE_PX - 1)] > 0
        sliding = np.abs(top.at(self.t) - top.at(self.t - 0.03)).max() > 1.5
        return max(min(float(hidden.mean()) / 0.05, 1), sliding)

    def _truth(self, canvas: Canvas) -> Array:
        """Return what one frame shows."""
        truth, t = np.zeros(hands.OUTPUTS, np.float32), self.t
        held = [card for card in self._moving_cards() if card in self.aloft and card.until > t]
        truth[hands.HELD] = any(self._lengths_away(card, t) < 1.7 for card in held)
        truth[hands.COVERED] = self._covered(canvas)
        for reach in self.reaches:
            if reach.hand.until > t and self._lengths_away(reach.hand, t) < 1.2:
                truth[hands.BEARING] = outward(reach.bearing)
        for draw in self.draws:
            if math.dist(draw.hand.at(t)[:2], self.stock) < 45:
                truth[hands.DRAWING], truth[hands.DRAW_BEARING] = 1, outward(draw.bearing)
        return truth

    def at_rest(self) -> hands.WindowImage:
        """Return the table with no arm reaching in, as a tracker remembers it."""
        aloft = self.aloft
        self.aloft = [thing for thing in aloft if thing in self._scenery]
        image, self.aloft = self._photographed(self.drawn()), aloft
        return image

    def pairs(self, before: hands.WindowImage, after: hands.WindowImage) -> Iterator[Pair]:
        """Yield what has been drawn between these two tables at rest. Played backwards, a card laid is one taken."""
        for first, second in chain.from_iterable(map(pairwise, self._runs)):
            brought, taken, several = second.flow
            for rest, one, other, flow in (
                (before, first, second, (brought, taken)),
                (after, second, first, (taken, brought)),
            ):
                truth = other.truth.copy()
                truth[[hands.BROUGHT, hands.TAKEN, hands.SEVERAL]] = *flow, several
                if brought + taken > 0.05:
                    truth[hands.BEARING] = second.bearing
                yield Pair(hands.stacked(rest, one.glance, other.glance), truth, np.dstack([one.maps, other.maps]))
        self._runs, self._run_left = [], 0

    def _is_lively(self) -> bool:
        """Empty hands count as much as cards, or every hand that moves would be taken to hold one."""
        soon = self.t + 1.5 / self.setting.fps
        things = (*self._moving_cards(), *(reach.hand for reach in (*self.reaches, *self.draws)))
        return any(abs(self._nearness(thing, soon) - self._nearness(thing, self.t)) > 0.05 for thing in things)

    def _photographed(self, canvas: Canvas) -> hands.WindowImage:
        image = self.room.filmed(canvas.image, np.ones(3), self.t)
        image[self._outside] = OUTSIDE
        image, camera = self._window.cut(image), Random(self.setting.seed)
        image = light.exposed(camera, image) if self._ordinary else light.photograph(camera, image, 0.4)
        top, left = self.rng.randrange(400), self.rng.randrange(400)
        grain = light.GRAIN[top : top + len(image), left : left + len(image)] * camera.uniform(0, 2)
        return hands.WindowImage(np.clip(image + grain, 0, 255).astype(np.uint8))

    def _maps(self, canvas: Canvas) -> Image:
        stock = np.zeros_like(canvas.owners)
        if self.has_stock:
            cv2.circle(stock, project(self.view, self.stock)[0].round().astype(int).tolist(), CARD_PX // 2, 255, -1)
        masks = cv2.merge([*((canvas.owners == owner) * np.uint8(255) for owner in (HAND, THING)), stock])
        masks[self._outside] = 0
        return cv2.resize(self._window.cut(masks), (CELLS, CELLS), interpolation=cv2.INTER_AREA)

    def _frame(self) -> None:
        if not self._run_left:
            drawing = any(draw.hand.until > self.t for draw in self.draws)
            if self.rng.random() > (0.55 if self._is_lively() else 0.25 if drawing else 0.07):
                return
            self._runs.append([])
            self._run_left = RUN
        self._run_left -= 1
        canvas, flow = self.drawn(), self._flow(self.t - 1 / self.setting.fps, self.t)
        bearing = outward(self.reaches[-1].bearing) if self.reaches else np.zeros(2)
        still = _Still(flow, bearing, self._photographed(canvas), self._truth(canvas), self._maps(canvas))
        self._runs[-1].append(still)


def _act(film: _Rehearsal) -> None:
    rng = film.rng

    def play() -> None:
        style = rng.choices(list(Style), (5, 3, 1.5, 2, 0.7, 1))[0]
        name = film.pile[-1].name if film.pile and rng.random() < 0.2 else None
        film.play(name or film.any_card(), True, rng.uniform(0, 0.35), style, hurried=rng.random() < 0.4)

    def draw() -> None:
        film.draw(rng.randrange(4), rng.randint(1, 2), rng.random() < 0.4, film.pack.back())

    x, y = outward(rng.uniform(0, 360)) * rng.uniform(90, 220)
    several = [film.any_card() for _ in range(rng.randint(2, 6))]
    acts: list[tuple[float, Callable[[], object]]] = [
        (10, play),
        (7 * film.has_stock, draw),
        (0.8, lambda: film.hover(film.any_card(), 0.4)),
        (1.2, lambda: film.cover(0.3)),
        (0.4, lambda: film.stray(film.any_card(), x, y)),
        (0.4, lambda: film.leftovers(several, x, y, rng.uniform(8, 26))),
        (0.6, lambda: film.leftovers(several, -25, 0, rng.uniform(8, 20), on_pile=True)),
        (0.5, lambda: film.wait(0.7)),
    ]
    if film.pile:
        acts += [
            (2.5, film.take_back),
            (1, lambda: film.peek(0.4)),
            (1.3, lambda: film.shove(rng.gauss(0, 9), rng.gauss(0, 9), rng.random() < 0.5)),
            (0.4, film.sweep),
        ]
    rng.choices([act for _, act in acts], [odds for odds, _ in acts])[0]()


def pairs(rng: Random, props: Props) -> Iterator[Pair]:
    while True:
        film = _Rehearsal(rng, props)
        for _ in range(rng.choice((0, 0, 0, 1, 1, 2))):
            film.look_on(rng.uniform(85, 230))
        if rng.random() < 0.2:  # a child's open cards
            start, step = (
                outward(rng.uniform(0, 360)) * rng.uniform(110, 200),
                pen.rotation(turn := rng.uniform(0, 360)),
            )
            film.others += [film.card_at(film.any_card(), start + step[0] * 50 * i, turn) for i in range(-1, 2)]
        if in_a_hand := rng.random() < 0.12:
            film.pile.clear()
            film.look_on(0)
        rests = [film.at_rest()]
        film.wait(rng.random() * 0.3)
        for _ in range(2):
            if in_a_hand:
                film.wait(1)
            else:
                _act(film)
            rests.append(film.at_rest())
            yield from film.pairs(rests[0 if rng.random() < 0.25 else -2], rests[-1])
