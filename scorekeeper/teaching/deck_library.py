"""The taught decks as the table knows them: which one the game is played with, and which cards cannot be read yet."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from vision.reading.labels import CARDS, WILDS

from ..errors import Stale, StorageError
from ..game.cards import parse_card
from ..game.deck import Card, Deck, Effect
from ..game.decks import DECKS
from ..game.events import Json
from ..game.state import Game
from ..language import say
from ..storage.decks import DeckError, DeckStore, TaughtDeck

STANDARD_COLORED = frozenset(CARDS) - frozenset(WILDS)
COVER_CARDS = 3


def may_be_standard(edition: Deck) -> bool:
    """Whether an edition's coloured cards are the standard ones, so that only some wilds need be taught."""
    return {card.name for card in edition.cards if card.printed} == STANDARD_COLORED


def readable(deck: TaughtDeck | None) -> set[str]:
    return {*(deck.faces if deck else ()), *(CARDS if not deck or deck.on_standard else ())}


@cache
def editions_for(edition: str) -> tuple[str, ...]:
    """Return the editions that a deck which was taught as this one can be played as."""
    return tuple(name for name, other in DECKS.items() if other.stocks.keys() >= DECKS[edition].stocks.keys())


def _missing(edition: Deck, deck: TaughtDeck | None, themed: bool = False) -> tuple[Card, ...]:
    known, special = readable(deck), [card for card in edition.stocks if themed and card.does(Effect.SPECIAL)]
    return (
        () if deck and deck.complete else tuple(card for card in (*edition.cards, *special) if card.name not in known)
    )


def summary(deck: TaughtDeck) -> Json:
    edition = DECKS[deck.edition]
    cover = dict.fromkeys(face for face in (*edition.cover, *map(str, edition.stocks)) if face in deck.faces)
    return {
        "id": deck.identity,
        "name": deck.name,
        "edition": deck.edition,
        "editions": editions_for(deck.edition),
        "extras": deck.on_standard,
        "revision": deck.revision,
        "faces": deck.faces,
        "missing": [card.name for card in _missing(edition, deck)],
        "cover": list(cover)[:COVER_CARDS],
    }


def with_known_edition(deck: TaughtDeck) -> TaughtDeck:
    """Return the deck, unless a later release taught it as an edition that this one lacks."""
    if deck.edition not in DECKS:
        raise DeckError(
            say(
                '"{name}" is a deck of the edition {edition}, which this release does not know',
                name=deck.name,
                edition=deck.edition,
            )
        )
    return deck


@dataclass(frozen=True)
class ActiveDeck:
    """What the camera reads the current game with."""

    taught: TaughtDeck | None = None  # with none, it reads the standard cards
    missing: tuple[Card, ...] = ()  # those of the game's cards that it cannot read
    lost: bool = False  # the game names a taught deck that is not on this computer

    def may_mistake(self, card: str) -> bool:
        """Whether a card that was read as this one may be one of the missing. A wild only passes for another wild."""
        return any(other.printed or parse_card(card).wild for other in self.missing)


class DeckLibrary:
    """For any thread. The store is read again only when it has been written to, by this program or by `uno learn`."""

    def __init__(self, deck_store: DeckStore) -> None:
        self.deck_store = deck_store
        self._read: tuple[object, list[TaughtDeck]] = (None, [])

    def refresh(self) -> list[TaughtDeck]:
        stamp = self.deck_store.stamp()
        self._read = stamp, [deck for deck in self.deck_store.decks() if deck.edition in DECKS]
        return self._read[1]

    def all(self) -> list[TaughtDeck]:
        """A store that cannot be read holds up no game."""
        if self.deck_store.stamp() != self._read[0]:
            with suppress(StorageError):
                self.refresh()
        return self._read[1]

    def known_as(self, identity: str) -> TaughtDeck:
        if deck := next((deck for deck in self.refresh() if deck.identity == identity), None):
            return deck
        raise Stale(say("That deck is not on this computer. It may have been deleted."))

    def active_deck(self, game: Game | None) -> ActiveDeck:
        if not game:
            return ActiveDeck()
        rules = game.rules
        if not rules.taught:
            return ActiveDeck(missing=_missing(rules.deck, None, themed=bool(rules.special_name)))
        for deck in self.all():
            if deck.identity == rules.taught and rules.deck.name in editions_for(deck.edition):
                return ActiveDeck(deck, _missing(rules.deck, deck, themed=bool(rules.special_name)))
        return ActiveDeck(missing=rules.deck.cards, lost=True)  # nothing says what the cards on the table look like

    def for_the_screens(self, game: Game | None) -> Json:
        """Return the game's taught deck, and a number that changes whenever any deck does."""
        active, decks = self.active_deck(game), self.all()
        taught = active.taught and {"id": active.taught.identity, "name": active.taught.name}
        return {"taught": {"lost": True} if active.lost else taught, "shelf": hash(tuple(decks)) if decks else None}
