"""Teaching the camera a deck, and reading with a deck that was taught."""
