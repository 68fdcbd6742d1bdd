"""Reading a deck that the family has shown once. Nothing here is imported for the standard decks."""
