"""Drawn clips of how families play: one round of each habit, at a table that the seed chooses."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.reading.labels import CARDS

from . import lessons, pen, things
from .film import Film, Style, filming
from .reach import outward
from .room import Unrest
from .stage import Setting
from .stories import next_card

PLAYS = 24
WRONG_SHARE, TWIN_SHARE, DRAW_SHARE = 0.1, 0.05, 0.3


@dataclass(frozen=True)
class Habit:
    styles: tuple[Style, ...] = (Style.LAY,)
    pause_s: tuple[float, float] = (0.3, 1.2)
    hurried: float = 0  # the share of cards that the next follows before the hand has gone
    fidgets: float = 0  # the share that a peek, a hover, an arm or a nudge follows
    seats: int = 4
    fans: bool = False
    open_cards: bool = False
    card_px: float = 125
    slant: tuple[float, float] = (0, 35)
    lamp: tuple[float, float, float] = Setting.lamp
    unrest: Unrest = field(default_factory=Unrest)


HABITS = {
    "tossed": Habit((Style.TOSS, Style.TOSS, Style.TOSS, Style.SHOVE, Style.SHOVE, Style.FUMBLE)),
    "neat": Habit((Style.NEAT,)),
    "hesitant": Habit((Style.LAY, Style.HOLD), fidgets=0.3),
    "rushed": Habit((Style.LAY, Style.LAY, Style.TOSS), (0, 0.5), hurried=0.35),
    "duel": Habit((Style.LAY, Style.TOSS, Style.SHOVE), (0, 0.7), hurried=0.2, seats=2),
    "crowded": Habit((Style.LAY, Style.LAY, Style.TOSS), fidgets=0.1, seats=6, fans=True, card_px=80),
    "child": Habit((Style.LAY, Style.SHOVE), open_cards=True, card_px=95),
    "propped": Habit((Style.LAY, Style.TOSS), slant=(48, 56), unrest=Unrest(tint=0.08, shake_px=2.5, focus_px=1.8)),
    "lamplit": Habit(lamp=(0.35, 0.47, 0.6), unrest=Unrest(shadows=0.55, flicker=0.05)),
    "family": Habit(tuple(Style), hurried=0.08, fidgets=0.15, fans=True, card_px=85, unrest=Unrest(0.4, 0.02, 0.04, 1)),
}


def _fidget(film: Film) -> None:
    rng = film.rng
    fidgets: list[Callable[[], None]] = [
        lambda: film.peek(rng.uniform(0.5, 1.5)),
        lambda: film.hover(rng.choice(CARDS), rng.uniform(0.5, 2)),
        lambda: film.cover(rng.uniform(0.3, 2)),
        lambda: film.shove(rng.gauss(0, 6), rng.gauss(0, 6), square_up=rng.random() < 0.5),
    ]
    rng.choice(fidgets)()
    film.wait(0.5)


def _lay_the_table(film: Film, habit: Habit) -> None:
    rng = film.rng
    if rng.random() < 0.5:
        cloth = cv2.resize(things.surface(rng), None, fx=1.5, fy=1.5)
        film.top = cv2.warpAffine(cloth, np.eye(2, 3), film.setting.size, borderMode=cv2.BORDER_REFLECT)
    first = rng.uniform(0, 360)
    film.seats = [round(first - 360 * seat / habit.seats + rng.gauss(0, 6)) % 360 for seat in range(habit.seats)]
    film.pace, film.scatter_mm = rng.uniform(0.85, 1.3), rng.uniform(6, 14)
    for seat in range(habit.seats) if habit.fans else ():
        face_up = rng.random() < 0.5
        film.fan([rng.choice(CARDS) if face_up else None for _ in range(5)], seat, rng.uniform(170, 250), 10 * PLAYS)
    if habit.open_cards:
        along = pen.rotation(turn := rng.uniform(75, 105))[0]
        start = film.centre + outward(0) * rng.uniform(160, 220)
        film.others += [film.card_at(rng.choice(CARDS), start + along * 45 * i, turn) for i in range(-3, 3)]


def _play(film: Film, habit: Habit, seat: int, hurried: bool) -> None:
    rng, top = film.rng, film.pile[-1].name or ""
    name = top if rng.random() < TWIN_SHARE else next_card(film)
    film.play(name, True, rng.uniform(0.05, 0.25), rng.choice(habit.styles), seat, hurried)


def act(film: Film, habit: Habit, plays: int = PLAYS) -> None:
    rng = film.rng
    _lay_the_table(film, habit)
    film.wait(rng.uniform(0.5, 2))
    film.start(rng.choice([card for card in CARDS if card[-2] == "-"]))
    film.wait(1)
    for turn in range(plays):
        seat = turn % habit.seats
        if rng.random() < WRONG_SHARE and not (film.pile[-1].name or "").startswith("wild"):
            film.play(next_card(film, legal=False), False, 0.1, rng.choice(habit.styles), seat)
            film.wait(1.5)
            film.take_back(seat)
            film.wait(0.6)
        _play(film, habit, seat, hurried := rng.random() < habit.hurried)
        if hurried:
            continue
        film.wait(rng.uniform(*habit.pause_s))
        if rng.random() < habit.fidgets:
            _fidget(film)
        if rng.random() < DRAW_SHARE:
            film.draw((seat + 1) % habit.seats)
    film.wait(1.5)


def setting_for(habit: Habit, seed: int) -> Setting:
    rng = Random(seed)
    setting = Setting(seed, card_px=habit.card_px, lamp=habit.lamp, unrest=habit.unrest, bent=True)
    return replace(setting, slant=rng.uniform(*habit.slant), ring=rng.random() < 0.5, shutter_s=rng.uniform(0.01, 0.04))


def write(folder: Path, seed: int, taught: bool = False) -> None:
    """A `taught` clip is played with a deck that training never saw, whose lessons go in a folder of its name."""
    (name, habit), deck = list(HABITS.items())[seed % len(HABITS)], lessons.unseen(seed) if taught else None
    if deck:
        lessons.write_lessons(folder / f"{name}-{seed}", deck, CARDS)
    with filming(folder / f"{name}-{seed}.mp4", replace(setting_for(habit, seed), deck=deck)) as film:
        act(film, habit)
