"""Teaching a deck from a screen, a batch of cards at a time.

The screen asks for some faces. A person lays them out, and takes a photo or lets the camera look. The cards that are
found become the deck's `Batch`, with a suggested name for each. The person corrects any names, and keeps the batch,
which stores its cards as lessons. Until then they are held only in memory, and the rest of the picture not at all.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from vision import VisionError
from vision.frames import photos
from vision.geometry import Image
from vision.reading.taught.lesson import BACK, PICTURE
from vision.reading.taught.teacher import Refused

from ..errors import Stale
from ..game.cards import RecordError, parse_card
from ..game.decks import DECKS
from ..game.events import Json
from ..image_worker import ImageWorker
from ..language import Language, error_message, say, say_as
from ..session.game_session import GameSession
from ..storage.decks import DeckError, TaughtDeck
from .batch import READING_DIRECTIONS, Batch, find_clues
from .batch_names import LEFT_OUT, Clue, face_groups, faces_to_ask_for
from .deck_library import DeckLibrary, deck_summary, has_standard_colors
from .deck_trainer import DeckTrainer

MAX_CARDS = 40  # in one batch
MAX_BATCHES = 3  # that wait to be confirmed, each for another deck

Result = TypeVar("Result")


def _describe_refusal(refusal: Refused) -> str:
    """A refusal names a card as a record does, and a screen should give its title."""
    twin = refusal.facts.get("twin")
    if not twin:
        return error_message(refusal)
    card = say_as("card", "back") if twin == BACK else parse_card(str(twin)).title
    return say("it looks just like the {card}", card=card)


def _parse_face(deck: TaughtDeck, given: object) -> str:
    if given == BACK:
        return BACK
    if not isinstance(given, str):
        raise RecordError(say('"face" must name a card'))
    card = parse_card(given)
    if card not in DECKS[deck.edition]:
        raise RecordError(say("the {deck} deck has no {card}", deck=DECKS[deck.edition].title, card=card.title))
    return card.name


def _asked_faces(deck: TaughtDeck, requested: object) -> list[str]:
    """`requested` comes from a screen. It may be empty, or name a group of faces, or name one face."""
    if not requested:
        return faces_to_ask_for(deck, None)
    if isinstance(requested, str) and requested in face_groups(deck):
        return faces_to_ask_for(deck, requested)
    return faces_to_ask_for(deck, _parse_face(deck, requested))


def _name_a_card(batch: Batch, deck: TaughtDeck, tap: Json) -> None:
    number = tap.get("number")
    if type(number) is not int or not 0 <= number < len(batch.cards):  # isinstance would let JSON's true through
        raise DeckError(say("the batch has no such card"))
    face = LEFT_OUT if tap.get("face") == LEFT_OUT else _parse_face(deck, tap.get("face"))
    batch.clues[number] = replace(batch.clues[number], given=face, refusal=None)


class ScreenTeaching:
    """Every change runs on the image worker's thread, so that none meets another half done."""

    def __init__(self, session: GameSession, decks: DeckLibrary, worker: ImageWorker) -> None:
        self._session = session
        self._decks = decks
        self._deck_store = decks.deck_store
        self._worker = worker
        self._batches: dict[str, Batch] = {}  # by the deck's identity, the oldest first
        self._camera_direction = 0  # the camera stays where it is, so its next batch is read as the last one was

    def _run_and_announce(self, change: Callable[[], Result]) -> Result:
        result = self._worker.submit_teaching(change).result()
        self._decks.refresh()
        self._session.announce(**self._decks.state_keys(self._session.history.game), batches=secrets.token_hex(4))
        return result

    def view(self, identity: str, requested: object = None) -> Json:
        deck = self._decks.require(identity)
        batch = self._batches.get(identity)
        asked = _asked_faces(deck, requested)
        return deck_summary(deck) | {"groups": face_groups(deck), "asked": asked, "batch": batch and batch.view(deck)}

    def card_picture(self, identity: str, batch_id: str, number: int) -> bytes | None:
        batch = self._batches.get(identity)
        if not (batch and batch.id == batch_id and number < len(batch.cards)):
            return None
        return photos.jpeg(batch.cards[number].picture, PICTURE.height)

    # A new deck

    def create_deck(self, edition: object, name: str | None, language: Language, *, extras_only: bool) -> str:
        """Return the identity of a new deck. With no name, a deck just like it that has no lessons is used again."""
        if not isinstance(edition, str) or edition not in DECKS:
            raise DeckError(say('"edition" must be one of {choices}', choices=", ".join(DECKS)))
        if extras_only and not has_standard_colors(DECKS[edition]):
            raise DeckError(
                say("{deck} is not the standard cards with a few more, so show all of it", deck=DECKS[edition].title)
            )
        return self._run_and_announce(lambda: self._create_deck(edition, name, language, extras_only=extras_only))

    def _create_deck(self, edition: str, name: str | None, language: Language, *, extras_only: bool) -> str:
        if name is None:
            for deck in self._decks.refresh():
                if deck.edition == edition and deck.on_standard == extras_only and not deck.faces:
                    return deck.identity
        elif self._deck_store.find(name):
            raise DeckError(say('another deck is called "{name}"', name=name))
        name = name or self._unused_name(language(say("Our {deck}", deck=DECKS[edition].title)))
        return self._deck_store.save(TaughtDeck(name, edition, extras_only), []).identity

    def _unused_name(self, base: str) -> str:
        name = base
        number = 1
        while self._deck_store.find(name):
            number += 1
            name = f"{base} {number}"
        return name

    # A new batch

    def read_batch(self, identity: str, load: Callable[[], Image], requested: object, *, by_camera: bool) -> None:
        """Find the cards in a picture, and make them the deck's batch. `load` is called on the worker's thread."""
        self._run_and_announce(lambda: self._read_batch(identity, load, requested, by_camera=by_camera))

    def _read_batch(self, identity: str, load: Callable[[], Image], requested: object, *, by_camera: bool) -> None:
        deck = self._decks.require(identity)
        asked = _asked_faces(deck, requested)
        teacher = DeckTrainer(self._deck_store, deck.name, replacing=asked).teacher
        cards = teacher.cards_in(load())
        if not cards:
            raise VisionError("I found no card. Lay them flat and apart, on a plain table, and come closer.")
        if len(cards) > MAX_CARDS:
            raise VisionError("That is more than {most} cards. Show fewer at a time.", most=MAX_CARDS)
        batch = Batch(cards, find_clues(teacher, cards, deck), asked, self._camera_direction if by_camera else 0)
        others = [(key, other) for key, other in self._batches.items() if key != identity]
        self._batches = dict([*others, (identity, batch)][-MAX_BATCHES:])

    # Taps

    def tap(self, identity: str, tap: Json) -> str | None:
        """Apply a screen's tap to a deck. Return a message for whoever tapped, if the screen will not show it."""
        return self._run_and_announce(lambda: self._tap_on_deck(self._decks.require(identity), tap))

    def _tap_on_deck(self, deck: TaughtDeck, tap: Json) -> str | None:
        match tap.get("do"):
            case "name" | "in-order" | "turn" | "discard" | "keep":
                return self._tap_on_batch(deck, tap)
            case "rename":
                name = tap.get("name")
                if not isinstance(name, str):
                    raise DeckError(say("a deck's name must be text"))
                self._deck_store.rename(deck.name, name)
            case "swap":
                face, other = _parse_face(deck, tap.get("face")), _parse_face(deck, tap.get("other"))
                self._deck_store.swap(deck.name, face, other)
            case "remove":
                self._deck_store.remove_face(deck.name, _parse_face(deck, tap.get("face")))
            case "complete":
                self._deck_store.mark_complete(deck.name)
            case "delete":
                self._deck_store.delete(deck.name)
                self._batches.pop(deck.identity, None)
            case _:
                raise DeckError(say('"do" is not something that can be done to a deck'))
        return None

    def _tap_on_batch(self, deck: TaughtDeck, tap: Json) -> str | None:
        batch = self._batches.get(deck.identity)
        if not batch or batch.id != tap.get("batch"):
            raise Stale(say("Those cards are not waiting any more. Look again."))
        match tap["do"]:
            case "name":
                _name_a_card(batch, deck, tap)
            case "in-order":
                batch.asked = _asked_faces(deck, tap.get("ask"))
                batch.clues = [replace(clue, guess=None, given=None, refusal=None) for clue in batch.clues]
            case "turn":
                batch.direction = self._camera_direction = (batch.direction + 1) % len(READING_DIRECTIONS)
            case "discard":
                del self._batches[deck.identity]
            case "keep":
                return self._learn_batch(batch, deck)
        return None

    def _learn_batch(self, batch: Batch, deck: TaughtDeck) -> str:
        """The cards that are refused stay behind as a smaller batch, each with its name and the reason."""
        new_faces = {number: name.face for number, name in batch.names(deck).items() if name.is_new and name.face}
        trainer = DeckTrainer(self._deck_store, deck.name, replacing=set(batch.asked) & set(new_faces.values()))
        refused = Batch([], [], batch.asked, batch.direction)
        for number, face in new_faces.items():
            try:
                trainer.teach(face, batch.cards[number])
            except Refused as refusal:
                refused.cards.append(batch.cards[number])
                refused.clues.append(Clue(given=face, refusal=_describe_refusal(refusal)))
        trainer.save()
        del self._batches[deck.identity]
        if not refused.cards:
            return say("Learned {count}.", count=len(new_faces))
        self._batches[deck.identity] = refused
        return say("Learned {count} of {shown}.", count=len(new_faces) - len(refused.cards), shown=len(new_faces))
