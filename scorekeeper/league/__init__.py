"""What lasts from game to game: who people are, how they look, and how they have done. Pure, like `game`."""
