"""Scripts for a `Film`: the short game that `uno demo` shows, and an evening in which everything disturbs the pile."""

from collections.abc import Callable
from random import Random

from vision.reading.labels import CARDS, split

from .film import Film, Style
from .stage import Setting

NUMBER_CARDS = [card for card in CARDS if split(card)[1].isdigit()]


def demo(film: Film) -> None:
    """Three players have three cards each. The first bluffs with a Wild Draw Four, and goes out."""
    ann, ben, cy = range(3)
    film.seats = (275, 140, 35)
    film.wait(3)
    film.start("blue-3")
    film.wait(1.5)
    film.draw(ann)
    for seat, name in ((ann, "blue-8"), (ben, "blue-1"), (cy, "blue-4"), (ann, "blue-skip")):
        film.wait(1.2)
        film.play(name, seat=seat)
    # Ben plays although he was skipped, and then Cy plays a card that does not match.
    for seat, name, legal in ((ben, "blue-5", True), (cy, "red-9", False)):
        film.wait(1.5)
        film.play(name, legal=legal, seat=seat)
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
    film.lay_leftovers(["blue-5", "yellow-draw2", "green-9"], 115, -75)
    film.lay_leftovers(["yellow-7", "green-skip", "green-4"], 130, 70)
    film.lay_leftovers(["red-9", "wild"], -215, 85, step_mm=30)
    film.wait(1)


def _may_follow(card: str, top: str) -> bool:
    color, symbol = split(card)
    top_color, top_symbol = split(top)
    either_is_wild = color is None or top_color is None
    return either_is_wild or color == top_color or symbol == top_symbol


def next_card(film: Film, *, legal: bool = True) -> str:
    """Return a random card that is legal on the pile, or one that is not. It is never the top card's twin."""
    top = film.top_name
    return film.rng.choice([card for card in CARDS if _may_follow(card, top) == legal and card != top])


def wild_is_on_top(film: Film) -> bool:
    """No colour is called in these clips, so no card is illegal on a wild."""
    return film.top_name.startswith("wild")


def _take_turn(film: Film) -> None:
    is_wrong = film.rng.random() < 0.12 and not wild_is_on_top(film)
    card = next_card(film, legal=not is_wrong)
    film.play(card, legal=not is_wrong, linger_s=film.rng.choice((0.1, 0.1, 0.3, 0.8, 1.8)))
    film.wait(film.rng.uniform(0.5, 1.4))
    if is_wrong:
        film.take_back()
        film.wait(1)


def _upsets(film: Film) -> list[Callable[[], None]]:
    """Return the actions that make an evening hard to follow."""
    rng = film.rng

    def hover_with_any_card() -> None:
        is_legal = rng.random() < 0.5 or wild_is_on_top(film)
        film.hover(next_card(film, legal=is_legal))

    def dim_the_lamp() -> None:
        film.lamp = film.lamp * (0.62, 0.7, 0.8)

    return [
        hover_with_any_card,
        lambda: film.cover_pile(rng.uniform(1, 4)),
        lambda: film.slide_pile(rng.uniform(-14, 14), rng.uniform(-14, 14)),
        lambda: film.slide_pile(0, 0, square_up=True),
        lambda: film.slide_pile(75 if film.centre[0] < 50 else -70, 0),
        lambda: film.bump(rng.randint(-25, 25), rng.randint(-15, 15)),
        lambda: film.play(film.top_name),  # a twin
        lambda: film.play_unseen(rng.choice(CARDS[:26]), rng.choice(CARDS[26:52])),
        dim_the_lamp,
        film.reshuffle,
    ]


def _play_round(film: Film, upsets: list[Callable[[], None]]) -> None:
    rng = film.rng
    film.wait(rng.uniform(1.5, 3))
    film.start(rng.choice(NUMBER_CARDS))
    film.wait(1)
    for upset in upsets:
        _take_turn(film)
        upset()
        film.wait(1)
        _take_turn(film)
        _take_turn(film)
    film.lay_leftovers(rng.sample(CARDS, 3), -120, -105)
    film.wait(1)
    film.lay_leftovers(rng.sample(CARDS, 3), film.centre[0] - 15, film.centre[1], step_mm=18, on_pile=True)
    film.wait(1.5)
    film.sweep()


def evening(film: Film) -> None:
    """Play two untidy rounds, with hands that linger and every upset once, and then begin a third."""
    rng = film.rng
    upsets = _upsets(film)
    rng.shuffle(upsets)
    # A stray card lies near the left edge before there is a pile, and must not be taken for it.
    stray_x = -film.setting.size[0] / film.setting.card_px * 30
    film.others.append(film.card(rng.choice(CARDS), stray_x, 75, 70))
    for upsets_of_round in (upsets[:5], upsets[5:]):
        _play_round(film, upsets_of_round)
        film.centre[:] = rng.uniform(0, 40), rng.uniform(-10, 20)
    film.wait(2)
    film.start("red-1")
    film.wait(1)


def evening_setting(seed: int) -> Setting:
    """Return a random light, frame rate and design. Consecutive seeds go through four positions of the camera."""
    rng = Random(seed)
    card_px, slant = ((70, 20), (95, 55), (130, 40), (160, 5))[seed % 4]
    lamp = rng.choice([(0.95, 0.97, 1.0), (0.5, 0.7, 0.9), (0.5, 0.48, 0.45)])
    fps = rng.choice((10, 15, 30))
    ring = rng.random() < 0.5
    return Setting(seed, fps=fps, card_px=card_px, slant=slant, ring=ring, lamp=lamp, grain=2, bent=True)
