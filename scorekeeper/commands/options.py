"""What `--data-dir`, `--deck` and `--edition` choose."""

from argparse import Namespace
from pathlib import Path

import platformdirs

from ..errors import StorageError
from ..game.deck import Deck
from ..game.decks import DECKS, DEFAULT_DECK
from ..storage.decks import DeckStore, TaughtDeck
from ..teaching.deck_library import playable_editions, require_known_edition


def data_folder(args: Namespace) -> Path:
    return Path(args.data_dir or platformdirs.user_data_path("uno-table-referee", appauthor=False))


def chosen_deck(args: Namespace) -> tuple[Deck, TaughtDeck | None]:
    """Return the edition that is played, and the taught deck that it is read with, if any."""
    if args.deck is None:
        return DECKS[args.edition or DEFAULT_DECK.name], None
    taught, _ = DeckStore(data_folder(args)).load(args.deck)
    require_known_edition(taught)
    edition = DECKS[args.edition or taught.edition]
    if edition.name not in playable_editions(taught.edition):
        raise StorageError(f'"{taught.name}" was taught as {taught.edition}, and cannot be played as {edition.name}')
    return edition, taught
