"""What is acted out in the drawn clips."""

from collections.abc import Callable
from random import Random

from vision.reading.labels import CARDS, split

from .film import Film, Style
from .stage import Setting


def demo(film: Film) -> None:
    """Three players with three cards each. The first bluffs with a Wild Draw Four, and goes out."""
    ann, ben, cy = range(3)
    film.seats = (275, 140, 35)
    film.wait(3)
    film.start("blue-3")
    film.wait(1.5)
    film.draw(ann)
    for seat, name in ((ann, "blue-8"), (ben, "blue-1"), (cy, "blue-4"), (ann, "blue-skip")):
        film.wait(1.2)
        film.play(name, seat=seat)
    for seat, name, legal in ((ben, "blue-5", True), (cy, "red-9", False)):  # skipped, and then a wrong card
        film.wait(1.5)
        film.play(name, legal, seat=seat)
        film.wait(4)
        film.take_back(seat)
    film.wait(1.5)
    film.play("blue-6", style=Style.TOSS, seat=cy)
    film.wait(2)
    film.play("wild-draw4", seat=ann)
    film.wait(4.5)
    for seat, count in ((ben, 4), (cy, 1)):
        film.draw(seat, count)
        film.wait(1.2)
    film.play("blue-2", seat=ann)
    film.wait(1.5)
    film.leftovers(["blue-5", "yellow-draw2", "green-9"], 115, -75)
    film.leftovers(["yellow-7", "green-skip", "green-4"], 130, 70)
    film.leftovers(["red-9", "wild"], -215, 85, step_mm=30)
    film.wait(1)


def _fits(card: str, top: str) -> bool:
    (color, symbol), (top_color, top_symbol) = split(card), split(top)
    return color is None or top_color is None or color == top_color or symbol == top_symbol


def next_card(film: Film, legal: bool = True) -> str:
    top = film.pile[-1].name or ""
    return film.rng.choice([card for card in CARDS if _fits(card, top) == legal and card != top])


def _turn(film: Film) -> None:
    wrong = film.rng.random() < 0.12 and not (film.pile[-1].name or "").startswith("wild")
    film.play(next_card(film, not wrong), not wrong, linger_s=film.rng.choice((0.1, 0.1, 0.3, 0.8, 1.8)))
    film.wait(film.rng.uniform(0.5, 1.4))
    if wrong:
        film.take_back()
        film.wait(1)


def evening(film: Film) -> None:
    """Two untidy rounds, with hands that linger and every upset in some order."""
    rng = film.rng
    upsets: list[Callable[[], object]] = [
        lambda: film.hover(next_card(film, rng.random() < 0.5 or "wild" in (film.pile[-1].name or ""))),
        lambda: film.cover(rng.uniform(1, 4)),
        lambda: film.shove(rng.uniform(-14, 14), rng.uniform(-14, 14)),
        lambda: film.shove(0, 0, square_up=True),
        lambda: film.shove(75 if film.centre[0] < 50 else -70, 0),
        lambda: film.bump(rng.randint(-25, 25), rng.randint(-15, 15)),
        lambda: film.play(film.pile[-1].name or ""),
        lambda: film.play_unseen(rng.choice(CARDS[:26]), rng.choice(CARDS[26:52])),
        lambda: setattr(film, "lamp", film.lamp * (0.62, 0.7, 0.8)),
        film.reshuffle,
    ]
    rng.shuffle(upsets)
    edge_mm = film.setting.size[0] / film.setting.card_px * 30
    film.others.append(film.card(rng.choice(CARDS), -edge_mm, 75, 70))  # a stray, there before the pile
    for half in (upsets[:5], upsets[5:]):
        film.wait(rng.uniform(1.5, 3))
        film.start(rng.choice([card for card in CARDS if card[-2] == "-"]))
        film.wait(1)
        for upset in half:
            _turn(film)
            upset()
            film.wait(1)
            _turn(film)
            _turn(film)
        film.leftovers(rng.sample(CARDS, 3), -120, -105)
        film.wait(1)
        film.leftovers(rng.sample(CARDS, 3), film.centre[0] - 15, film.centre[1], step_mm=18, on_pile=True)
        film.wait(1.5)
        film.sweep()
        film.centre[:] = rng.uniform(0, 40), rng.uniform(-10, 20)
    film.wait(2)
    film.start("red-1")
    film.wait(1)


def any_table(seed: int) -> Setting:
    rng = Random(seed)
    lamp = rng.choice([(0.95, 0.97, 1.0), (0.5, 0.7, 0.9), (0.5, 0.48, 0.45)])
    card_px, slant = (70, 95, 130, 160)[seed % 4], (20, 55, 40, 5)[seed % 4]
    return Setting(seed, (960, 540), rng.choice((10, 15, 30)), card_px, slant, rng.random() < 0.5, lamp, 2, bent=True)
