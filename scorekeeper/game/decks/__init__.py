"""Every deck, by the name of its edition. Each module here lists its own in `DECKS`, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules

from ..deck import Deck

_MODULES = [import_module(f".{module.name}", __name__) for module in iter_modules(__path__)]
_ALL_DECKS: list[Deck] = [deck for module in _MODULES for deck in module.DECKS]
DECKS = {deck.name: deck for deck in sorted(_ALL_DECKS, key=lambda deck: deck.sort_order)}
DEFAULT_DECK = next(iter(DECKS.values()))  # the deck of a game that names none
