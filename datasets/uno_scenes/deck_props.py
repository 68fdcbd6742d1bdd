"""Props whose cards are of made-up decks, one deck at a time."""

from pathlib import Path
from random import Random

from .canvas import Sprite
from .decks import Deck, lattice_back
from .props import Props, card_sprite

DECKS, SUITS, SYMBOLS = 420, 3, 4  # in one stock


class DeckProps(Props):
    """Every face is a card to be found here, so the pictures' backgrounds must show none."""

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
