"""An endless supply of samples for training the hands networks.

Each random table is filmed for two random actions, such as a play, a draw or a peek. `hand_film` renders and labels
the frames, and this module is its script.
"""

from collections.abc import Callable, Iterator
from random import Random

from . import pen
from .arm_path import outward
from .film import Style
from .hand_film import SEATS, HandFilm, HandSample
from .props import Props

ACTIONS_PER_FILM = 2
STYLE_WEIGHTS = {Style.LAY: 5, Style.TOSS: 3, Style.SHOVE: 1.5, Style.NEAT: 2, Style.HOLD: 0.7, Style.FUMBLE: 1}


def samples(rng: Random, props: Props) -> Iterator[HandSample]:
    """Yield samples for ever. Each is a pair of consecutive frames, with the table at rest and the labels."""
    while True:
        yield from _samples_of_one_film(rng, props)


def _samples_of_one_film(rng: Random, props: Props) -> Iterator[HandSample]:
    film = HandFilm(rng, props)
    for _ in range(rng.choice((0, 0, 0, 1, 1, 2))):
        film.add_onlooker(away_mm=rng.uniform(85, 230))
    if rng.random() < 0.2:
        _lay_open_cards(rng, film)
    # The tracker may take cards in someone's hand for the pile, so the network must know what that looks like.
    is_aimed_at_held_cards = rng.random() < 0.12
    if is_aimed_at_held_cards:
        film.pile.clear()
        film.add_onlooker(away_mm=0)

    rests = [film.render_at_rest()]
    film.wait(rng.random() * 0.3)
    for _ in range(ACTIONS_PER_FILM):
        if is_aimed_at_held_cards:
            film.wait(1)
        else:
            _do_random_action(film)
        rests.append(film.render_at_rest())
        # In quick play, the last table at rest that the tracker saw is from before the previous action.
        rest_before = rests[0] if rng.random() < 0.25 else rests[-2]
        yield from film.take_samples(rest_before, rest_after=rests[-1])


def _lay_open_cards(rng: Random, film: HandFilm) -> None:
    """Lay a row of face-up cards, as a child who cannot hold them does."""
    middle = outward(rng.uniform(0, 360)) * rng.uniform(110, 200)
    angle = rng.uniform(0, 360)
    along_row = pen.rotation(angle)[0]
    film.others += [film.card_at(film.random_card(), middle + along_row * 50 * i, angle) for i in (-1, 0, 1)]


def _play(film: HandFilm) -> None:
    rng = film.rng
    style = rng.choices(list(STYLE_WEIGHTS), list(STYLE_WEIGHTS.values()))[0]
    is_twin = bool(film.pile) and rng.random() < 0.2
    name = film.top_name if is_twin else film.random_card()
    film.play(name, linger_s=rng.uniform(0, 0.35), style=style, hurried=rng.random() < 0.4)


def _draw(film: HandFilm) -> None:
    rng = film.rng
    film.draw(rng.randrange(SEATS), count=rng.randint(1, 2), hurried=rng.random() < 0.4, reveals=film.sprites.back())


def _do_random_action(film: HandFilm) -> None:
    rng = film.rng
    x, y = outward(rng.uniform(0, 360)) * rng.uniform(90, 220)  # a point away from the pile
    losing_hand = [film.random_card() for _ in range(rng.randint(2, 6))]
    weighted_actions: list[tuple[float, Callable[[], None]]] = [
        (10, lambda: _play(film)),
        (7 if film.has_draw_pile else 0, lambda: _draw(film)),
        (0.8, lambda: film.hover(film.random_card(), seconds=0.4)),
        (1.2, lambda: film.cover_pile(seconds=0.3)),
        (0.4, lambda: film.lay_stray_card(film.random_card(), x, y)),
        (0.4, lambda: film.lay_leftovers(losing_hand, x, y, step_mm=rng.uniform(8, 26))),
        (0.6, lambda: film.lay_leftovers(losing_hand, -25, 0, step_mm=rng.uniform(8, 20), on_pile=True)),
        (0.5, lambda: film.wait(0.7)),
    ]
    if film.pile:
        weighted_actions += [
            (2.5, film.take_back),
            (1, lambda: film.peek(seconds=0.4)),
            (1.3, lambda: film.slide_pile(rng.gauss(0, 9), rng.gauss(0, 9), square_up=rng.random() < 0.5)),
            (0.4, film.sweep),
        ]
    weights, actions = zip(*weighted_actions, strict=True)
    action = rng.choices(actions, weights)[0]
    action()
