"""Props whose cards come from made-up decks, for training the networks that work with any taught deck."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from vision.geometry import Image
from vision.reading.labels import CARDS

from . import things
from .canvas import Sprite
from .decks import DrawnDeck
from .playing_cards import lattice_back
from .props import DeckSprites, Props, card_sprite

DECKS = 420  # how many decks one `DeckProps` has
MIXED_DECKS = 200  # how many one `MixedProps` has
SUITS, SYMBOLS = 3, 4  # how many of each a deck uses, since drawing a face is slow
LATTICE_BACKS = 20
MADE_UP_SHARE = 0.72  # of the decks of `MixedProps`
TWO_SIDED_SHARE = 0.35
PALE_TABLE_SHARE = 0.18


def _draw_lattice_back(rng: Random) -> Sprite:
    return card_sprite(rng, lattice_back(rng))


class DeckProps(Props):
    """Supplies the cards of one made-up deck at a time. `names` lists the cards of the current `deck`.

    A face of any game counts as a card here, so the backgrounds in `pictures` must show none.
    """

    def __init__(self, seed: int, pictures: Path | None = None) -> None:
        super().__init__(seed, pictures)
        self.deal(Random(seed))

    def deal(self, rng: Random, look: str | None = None, *, for_corners: bool = False) -> None:
        """Change to another deck. With `for_corners`, it is one whose cards can be told apart by a corner."""
        while True:
            self.deck = DrawnDeck(f"stock {self.seed} {rng.randrange(DECKS)}", look)
            if self.deck.has_telling_corners or not for_corners:
                break
        self.names = self.deck.some_cards(SUITS, SYMBOLS)

    def background(self, rng: Random, width: int, height: int) -> Image:
        if rng.random() < PALE_TABLE_SHARE:
            return things.pale_table(rng, width, height)
        return super().background(rng, width, height)

    def card(self, rng: Random, name: str | None = None) -> Sprite:
        card = name or rng.choice(self.names)

        def draw(sprite_rng: Random) -> Sprite:
            face, index = self.deck.draw(card)
            return card_sprite(sprite_rng, face, card, index)

        return self._pick_sprite(rng, f"{self.deck.seed} {self.deck.look} {card}", 1, draw)

    def foreign_card(self, rng: Random) -> Sprite:
        """Return the back of a playing card, since its face would count as a card."""
        return self._pick_sprite(rng, "lattice", LATTICE_BACKS, _draw_lattice_back)


class MixedProps(Props):
    """Gives each clip any kind of deck that a family may teach: standard or made up, with one side or two."""

    def deck_sprites(self, rng: Random) -> DeckSprites:
        faces = self._random_faces(rng)
        back = self._random_back(rng)
        if rng.random() >= TWO_SIDED_SHARE:
            return DeckSprites(faces, lambda: back, standard=False)
        other_side = faces if rng.random() < 0.25 else self._random_faces(rng)
        return DeckSprites(faces, lambda: other_side(rng.choice(CARDS)), standard=False)

    def _random_deck(self, rng: Random) -> DrawnDeck:
        return DrawnDeck(f"mixed {self.seed} {rng.randrange(MIXED_DECKS)}")

    def _made_up_card(self, rng: Random, deck: DrawnDeck, name: str) -> Sprite:
        """Return the face that stands for a standard card. The deck has few faces, so each stands for several."""
        cards = deck.some_cards(SUITS, SYMBOLS)
        card = cards[CARDS.index(name) * len(cards) // len(CARDS)]

        def draw(sprite_rng: Random) -> Sprite:
            face, _ = deck.draw(card)
            return card_sprite(sprite_rng, face)

        return self._pick_sprite(rng, f"{deck.seed} {card}", 1, draw)

    def _random_faces(self, rng: Random) -> Callable[[str], Sprite]:
        if rng.random() < MADE_UP_SHARE:
            return partial(self._made_up_card, rng, self._random_deck(rng))
        return partial(self.card, rng)

    def _random_back(self, rng: Random) -> Sprite:
        """A themed deck may have any picture on its back, so other games' faces serve as backs too."""
        kinds: list[Callable[[], Sprite]] = [
            lambda: self.back(rng),
            lambda: self._pick_sprite(rng, "lattice", LATTICE_BACKS, _draw_lattice_back),
            lambda: self.foreign_card(rng),
            lambda: self._made_up_card(rng, self._random_deck(rng), "wild"),
        ]
        pick_back = rng.choices(kinds, (35, 15, 30, 20))[0]
        return pick_back()
