"""Props whose cards are of made-up decks."""

from pathlib import Path
from random import Random

from vision.reading.labels import CARDS

from .canvas import Sprite
from .decks import Deck, lattice_back
from .props import Props, card_sprite

DECKS, SUITS, SYMBOLS = 420, 3, 4  # in one stock
MIXED_DECKS = 150


class DeckProps(Props):
    """One deck at a time. Every face is a card to be found here, so the pictures' backgrounds must show none."""

    def __init__(self, seed: int, pictures: Path | None = None) -> None:
        super().__init__(seed, pictures)
        self.deal(Random(seed))

    def deal(self, rng: Random) -> None:
        """Take another deck."""
        self.deck = Deck(f"stock {self.seed} {rng.randrange(DECKS)}")
        self.names = self.deck.some_cards(SUITS, SYMBOLS)

    def card(self, rng: Random, name: str | None = None) -> Sprite:
        card = name or rng.choice(self.names)

        def draw(own: Random) -> Sprite:
            face, index = self.deck.draw(card)
            return card_sprite(own, face, card, index)

        return self._stock(rng, f"{self.deck.seed} {card}", 1, draw)

    def foreign_card(self, rng: Random) -> Sprite:
        return self._stock(rng, "lattice", 20, lambda own: card_sprite(own, lattice_back(own)))


class MixedProps(Props):
    """The standard decks, and made-up ones beside them."""

    def any_deck(self, rng: Random) -> Deck:
        return Deck(f"mixed {self.seed} {rng.randrange(MIXED_DECKS)}")

    def made_up_card(self, rng: Random, deck: Deck, name: str) -> Sprite:
        """Drawing a face is slow, so a deck has few, and each stands for several standard names."""
        cards = deck.some_cards(SUITS, SYMBOLS)
        card = cards[CARDS.index(name) * len(cards) // len(CARDS)]
        return self._stock(rng, f"{deck.seed} {card}", 1, lambda own: card_sprite(own, deck.draw(card)[0]))

    def odd_back(self, rng: Random) -> Sprite:
        """A themed deck's back may be any print."""
        if rng.random() < 0.25:
            return self._stock(rng, "lattice", 20, lambda own: card_sprite(own, lattice_back(own)))
        return self.foreign_card(rng) if rng.random() < 0.6 else self.made_up_card(rng, self.any_deck(rng), "wild")
