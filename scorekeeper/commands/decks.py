"""`uno decks`: lists, renames and deletes taught decks."""

import json
from argparse import Namespace

from ..storage.decks import DeckStore
from .options import data_folder
from .terminal import plain

REPORTED = ("name", "edition", "faces", "on_standard")


def decks(args: Namespace) -> int:
    deck_store = DeckStore(data_folder(args))
    if args.rename:
        deck_store.rename(*args.rename)
    if args.delete is not None:
        deck_store.delete(args.delete)
    for deck in (listed := deck_store.decks()):
        line = f"{deck.name} ({deck.edition}): {len(deck.faces)} taught" + ", and the standard cards" * deck.on_standard
        print(json.dumps({key: getattr(deck, key) for key in REPORTED}) if args.json else plain(line))
    if not (listed or args.json):
        print("No deck has been taught. `uno learn` teaches one.")
    return 0
