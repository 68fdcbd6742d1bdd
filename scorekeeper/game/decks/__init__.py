"""Every deck, by the name of its edition. Each module here lists its own in `DECKS`, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules

from ..deck import Deck

_FOUND: list[Deck] = [deck for one in iter_modules(__path__) for deck in import_module(f".{one.name}", __name__).DECKS]
DECKS = {deck.name: deck for deck in sorted(_FOUND, key=lambda deck: deck.place)}
USUAL = next(iter(DECKS.values()))
