"""Props whose cards are of made-up decks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from vision.reading.labels import CARDS

from .canvas import Sprite
from .decks import DrawnDeck, lattice_back
from .props import Pack, Props, card_sprite

DECKS, SUITS, SYMBOLS = 420, 3, 4  # in one stock
MIXED_DECKS = 200
MADE_UP, TWO_SIDED = 0.72, 0.35  # shares of the packs


class DeckProps(Props):
    """One deck at a time. Every face is a card to be found here, so the pictures' backgrounds must show none."""

    def __init__(self, seed: int, pictures: Path | None = None) -> None:
        super().__init__(seed, pictures)
        self.deal(Random(seed))

    def deal(self, rng: Random, look: str | None = None) -> None:
        """Take another deck."""
        self.deck = DrawnDeck(f"stock {self.seed} {rng.randrange(DECKS)}", look)
        self.names = self.deck.some_cards(SUITS, SYMBOLS)

    def card(self, rng: Random, name: str | None = None) -> Sprite:
        card = name or rng.choice(self.names)

        def draw(own: Random) -> Sprite:
            face, index = self.deck.draw(card)
            return card_sprite(own, face, card, index)

        return self._stock(rng, f"{self.deck.seed} {self.deck.look} {card}", 1, draw)

    def foreign_card(self, rng: Random) -> Sprite:
        return self._stock(rng, "lattice", 20, lambda own: card_sprite(own, lattice_back(own)))


class MixedProps(Props):
    """Packs of every kind that a family may teach."""

    def _any_deck(self, rng: Random) -> DrawnDeck:
        return DrawnDeck(f"mixed {self.seed} {rng.randrange(MIXED_DECKS)}")

    def _made_up_card(self, rng: Random, deck: DrawnDeck, name: str) -> Sprite:
        """Drawing a face is slow, so a deck has few, and each stands for several standard names."""
        cards = deck.some_cards(SUITS, SYMBOLS)
        card = cards[CARDS.index(name) * len(cards) // len(CARDS)]
        return self._stock(rng, f"{deck.seed} {card}", 1, lambda own: card_sprite(own, deck.draw(card)[0]))

    def _any_faces(self, rng: Random) -> Callable[[str], Sprite]:
        made_up = rng.random() < MADE_UP
        return partial(self._made_up_card, rng, self._any_deck(rng)) if made_up else partial(self.card, rng)

    def _any_back(self, rng: Random) -> Sprite:
        """A themed deck's back may be any print."""
        kinds: list[Callable[[], Sprite]] = [
            lambda: self.back(rng),
            lambda: self._stock(rng, "lattice", 20, lambda own: card_sprite(own, lattice_back(own))),
            lambda: self.foreign_card(rng),
            lambda: self._made_up_card(rng, self._any_deck(rng), "wild"),
        ]
        return rng.choices(kinds, (35, 15, 30, 20))[0]()

    def pack(self, rng: Random) -> Pack:
        faces, back = self._any_faces(rng), self._any_back(rng)
        if rng.random() >= TWO_SIDED:
            return Pack(faces, lambda: back, standard=False)
        others = faces if rng.random() < 0.25 else self._any_faces(rng)
        return Pack(faces, lambda: others(rng.choice(CARDS)), standard=False)
