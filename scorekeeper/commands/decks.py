"""`uno decks`: lists, renames and deletes taught decks."""

import json
from argparse import Namespace

from ..storage.decks import DeckStore, TaughtDeck
from .options import data_folder
from .terminal import escape_controls

JSON_KEYS = ("name", "edition", "faces", "on_standard")


def describe_faces(deck: TaughtDeck) -> str:
    taught = f"{len(deck.faces)} taught"
    return f"{taught}, and the standard cards" if deck.on_standard else taught


def decks(args: Namespace) -> int:
    deck_store = DeckStore(data_folder(args))
    if args.rename:
        deck_store.rename(*args.rename)
    if args.delete is not None:
        deck_store.delete(args.delete)
    stored = deck_store.decks()
    for deck in stored:
        if args.json:
            print(json.dumps({key: getattr(deck, key) for key in JSON_KEYS}))
        else:
            print(escape_controls(f"{deck.name} ({deck.edition}): {describe_faces(deck)}"))
    if not stored and not args.json:
        print("No deck has been taught. `uno learn` teaches one.")
    return 0
