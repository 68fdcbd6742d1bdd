"""Teaching the camera a deck that it does not know, and reading with a deck that was taught.

Teaching trains no network. A lesson is a picture of one card and the name of its face, and a taught deck is a set of
lessons in `storage.decks`. A deck is either taught in full, or as extras: a few wilds on top of the standard cards.
`vision.reading.taught` works on the pixels, and this package ties that to editions, storage and screens.

Reading with a deck:

    deck_library      which decks there are, which one the game uses, and which of its cards cannot be read yet
    deck_choice       which deck a new game gets, and the name of each deck's special wild
    deck_loading      builds a deck's readers from its lessons
    lesson_checks     finds the stored lessons that were cut badly
    updating_readers  readers that pick up new lessons during a game

Teaching one:

    deck_trainer      adds lessons to a deck, for `uno learn` and for the two modules below
    misreads          turns the family's corrections into lessons
    screen_teaching   teaching from a screen, a batch of cards at a time
    deck_drafts       decks that have been begun, and have no lesson yet
    deck_undo         what a screen's changes to a deck replaced, so that they can be undone
    batch             the cards that were found in one picture, and what keeping them would change
    reading_order     the order in which those cards lie
    batch_names       which faces to ask for, and which name to suggest for each card
"""
