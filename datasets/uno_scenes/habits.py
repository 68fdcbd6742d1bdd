"""Scripts for clips that each show one habit: a way in which some families handle their cards or set up their camera.

A clip is one round of random plays. Its seed chooses the habit, the table and the cards. Scoring the tracker on each
habit apart shows which kind of table it fails at.

The players take turns in a fixed order, which ignores Skips, Reverses and penalties. So these clips can judge the
tracking of the pile, but not `uno watch --players`. The clips of `family` show real games.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np

from vision.reading.labels import CARDS

from . import lessons, pen, things
from .arm_path import outward
from .decks import DrawnDeck
from .film import Film, Style, filming
from .room_effects import Disturbances
from .stage import Setting
from .stories import NUMBER_CARDS, next_card, wild_is_on_top

TURNS = 24
WRONG_SHARE = 0.1  # of the turns, which begin with an illegal card that is taken back
TWIN_SHARE = 0.05  # of the plays, which are the same card as the top one
DRAW_SHARE = 0.3  # of the unhurried plays, after which the next player draws


@dataclass(frozen=True)
class Habit:
    styles: tuple[Style, ...] = (Style.LAY,)  # Each play picks one of these.
    pause_s: tuple[float, float] = (0.3, 1.2)  # the shortest and longest pause after a play
    hurried_share: float = 0  # of the plays, which the next follows before the hand has left
    fidget_share: float = 0  # of the plays, after which someone peeks, hovers, covers the pile or nudges it
    seats: int = 4
    fans: bool = False  # The players hold their cards where the camera sees them.
    open_cards: bool = False  # A child's cards lie face up on the table.
    card_px: float = 125
    slant: tuple[float, float] = (0, 35)  # the least and most degrees
    lamp: tuple[float, float, float] = Setting.lamp
    disturbances: Disturbances = field(default_factory=Disturbances)


HABITS = {
    "tossed": Habit((Style.TOSS, Style.TOSS, Style.TOSS, Style.SHOVE, Style.SHOVE, Style.FUMBLE)),
    "neat": Habit((Style.NEAT,)),
    "hesitant": Habit((Style.LAY, Style.HOLD), fidget_share=0.3),
    "rushed": Habit((Style.LAY, Style.LAY, Style.TOSS), pause_s=(0, 0.5), hurried_share=0.35),
    "duel": Habit((Style.LAY, Style.TOSS, Style.SHOVE), pause_s=(0, 0.7), hurried_share=0.2, seats=2),
    "crowded": Habit((Style.LAY, Style.LAY, Style.TOSS), fidget_share=0.1, seats=6, fans=True, card_px=80),
    "child": Habit((Style.LAY, Style.SHOVE), open_cards=True, card_px=95),
    "propped": Habit(
        (Style.LAY, Style.TOSS), slant=(48, 56), disturbances=Disturbances(tint=0.08, shake_px=2.5, focus_px=1.8)
    ),
    "lamplit": Habit(lamp=(0.35, 0.47, 0.6), disturbances=Disturbances(shadows=0.55, flicker=0.05)),
    "family": Habit(
        tuple(Style),
        hurried_share=0.08,
        fidget_share=0.15,
        fans=True,
        card_px=85,
        disturbances=Disturbances(shadows=0.4, flicker=0.02, tint=0.04, shake_px=1),
    ),
}


def _fidget(film: Film) -> None:
    rng = film.rng
    fidgets: list[Callable[[], None]] = [
        lambda: film.peek(rng.uniform(0.5, 1.5)),
        lambda: film.hover(rng.choice(CARDS), rng.uniform(0.5, 2)),
        lambda: film.cover_pile(rng.uniform(0.3, 2)),
        lambda: film.slide_pile(rng.gauss(0, 6), rng.gauss(0, 6), square_up=rng.random() < 0.5),
    ]
    rng.choice(fidgets)()
    film.wait(0.5)


def _set_up_table(film: Film, habit: Habit) -> None:
    rng = film.rng
    if rng.random() < 0.5:
        cloth = cv2.resize(things.surface(rng), None, fx=1.5, fy=1.5)
        film.table_top = cv2.warpAffine(cloth, np.eye(2, 3), film.setting.size, borderMode=cv2.BORDER_REFLECT)
    first_bearing = rng.uniform(0, 360)
    bearings = [first_bearing - 360 * seat / habit.seats + rng.gauss(0, 6) for seat in range(habit.seats)]
    film.seats = [round(bearing) % 360 for bearing in bearings]
    film.pace = rng.uniform(0.85, 1.3)
    film.scatter_mm = rng.uniform(6, 14)
    if habit.fans:
        for seat in range(habit.seats):
            is_face_up = rng.random() < 0.5
            names = [rng.choice(CARDS) if is_face_up else None for _ in range(5)]
            film.hold_fan(names, seat, away_mm=rng.uniform(170, 250), seconds=10 * TURNS)
    if habit.open_cards:
        angle = rng.uniform(75, 105)
        along_row = pen.rotation(angle)[0]
        middle = film.centre + outward(0) * rng.uniform(160, 220)
        film.others += [film.card_at(rng.choice(CARDS), middle + along_row * 45 * i, angle) for i in range(-3, 3)]


def _take_turn(film: Film, habit: Habit, seat: int) -> None:
    rng = film.rng
    if rng.random() < WRONG_SHARE and not wild_is_on_top(film):
        film.play(next_card(film, legal=False), legal=False, style=rng.choice(habit.styles), seat=seat)
        film.wait(1.5)
        film.take_back(seat)
        film.wait(0.6)
    hurried = rng.random() < habit.hurried_share
    name = film.top_name if rng.random() < TWIN_SHARE else next_card(film)
    film.play(name, linger_s=rng.uniform(0.05, 0.25), style=rng.choice(habit.styles), seat=seat, hurried=hurried)
    if hurried:
        return
    film.wait(rng.uniform(*habit.pause_s))
    if rng.random() < habit.fidget_share:
        _fidget(film)
    if rng.random() < DRAW_SHARE:
        film.draw((seat + 1) % habit.seats)


def _play_round(film: Film, habit: Habit) -> None:
    film.wait(film.rng.uniform(0.5, 2))
    film.start(film.rng.choice(NUMBER_CARDS))
    film.wait(1)
    for turn in range(TURNS):
        _take_turn(film, habit, seat=turn % habit.seats)
    film.wait(1.5)


def _setting_for(habit: Habit, seed: int, deck: DrawnDeck | None) -> Setting:
    rng = Random(seed)
    return Setting(
        seed,
        card_px=habit.card_px,
        slant=rng.uniform(*habit.slant),
        ring=rng.random() < 0.5,
        lamp=habit.lamp,
        bent=True,
        shutter_s=rng.uniform(0.01, 0.04),
        disturbances=habit.disturbances,
        deck=deck,
    )


def write_clip(folder: Path, seed: int, deck: DrawnDeck | None = None) -> None:
    """Write a clip and its ground truth. Consecutive seeds go through the habits.

    If it is played with a made-up deck, the lessons for that go in a folder with the clip's name.
    """
    name, habit = list(HABITS.items())[seed % len(HABITS)]
    if deck:
        lessons.write_lessons(folder / f"{name}-{seed}", deck, CARDS)
    with filming(folder / f"{name}-{seed}.mp4", _setting_for(habit, seed, deck)) as film:
        _set_up_table(film, habit)
        _play_round(film, habit)
