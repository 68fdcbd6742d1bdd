"""What `--data-dir`, `--deck` and `--edition` choose. What only a taught deck needs is imported only for one."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import StorageError
from ..game.deck import Deck
from ..game.decks import DECKS, USUAL

if TYPE_CHECKING:
    from vision.reading.taught.readers import TaughtReaders


def data_folder(args: Namespace) -> Path:
    import platformdirs

    return Path(args.data_dir or platformdirs.user_data_path("uno-table-referee", appauthor=False))


def deck_and_readers(args: Namespace) -> "tuple[Deck, TaughtReaders | None]":
    if args.deck is None:
        return DECKS[args.edition or USUAL.name], None
    from ..storage.decks import DeckStore
    from ..teaching.deck_loading import load_readers

    taught, readers = load_readers(DeckStore(data_folder(args)), args.deck)
    deck = DECKS[args.edition or taught.edition]
    if not {card.name for card in deck.stocks} >= {card.name for card in DECKS[taught.edition].stocks}:
        raise StorageError(f'"{taught.name}" was taught as {taught.edition}, and cannot be played as {deck.name}')
    return deck, readers
