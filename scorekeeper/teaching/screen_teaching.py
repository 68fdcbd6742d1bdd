"""Teaching a deck from a screen, a batch of cards at a time. Of a picture only its cards are held, and in memory."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from typing import TypeVar

import numpy as np

from vision import VisionError
from vision.frames import photos
from vision.geometry import Image, centre, span
from vision.reading.labels import split
from vision.reading.taught.lesson import BACK, PICTURE
from vision.reading.taught.showing import ShownCard
from vision.reading.taught.teacher import Refused, Teacher

from ..errors import Stale
from ..game.cards import RecordError, parse_card
from ..game.decks import DECKS
from ..game.events import Json
from ..image_worker import ImageWorker
from ..language import Language, Phrase, say, say_as, why
from ..session.game_session import GameSession
from ..storage.decks import DeckError, TaughtDeck
from .batch_names import LEFT_OUT, Clue, Named, asked_for, groups_of, named
from .deck_library import DeckLibrary, may_be_standard, summary
from .deck_trainer import DeckTrainer

MAX_CARDS, MAX_BATCHES = 40, 3  # in a batch, and waiting to be confirmed
NEXT_ROW = 0.45  # in card lengths
WAYS = ((1, 1), (-1, -1), (-1, 1), (1, -1))  # along a row and down the rows: as seen, from opposite, and in a mirror
Result = TypeVar("Result")


def _in_reading_order(cards: Sequence[ShownCard], way: int) -> list[int]:
    """Rows run the way that the cards lie side by side, however the camera is turned."""
    sides = [complex(*(card.quad[1] - card.quad[0] + card.quad[2] - card.quad[3])) for card in cards]
    across = np.sqrt(sum((side / abs(side)) ** 2 for side in sides) or 1)  # squaring makes both ends of a card alike
    places = [complex(*centre(card.quad)) / across * abs(across) for card in cards]
    along, down = ([place.real * WAYS[way][0] for place in places], [place.imag * WAYS[way][1] for place in places])
    downwards, gap = sorted(range(len(cards)), key=down.__getitem__), NEXT_ROW * span(cards[0].quad)
    rows = {downwards[0]: 0}
    for above, below in pairwise(downwards):
        rows[below] = rows[above] + (down[below] - down[above] > gap)
    return sorted(rows, key=lambda number: (rows[number], along[number]))


@dataclass
class Batch:
    cards: list[ShownCard]
    clues: list[Clue]  # whose twins are numbers of cards, whatever the order
    asked: list[str]
    way: int
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def names(self, deck: TaughtDeck) -> dict[int, Named]:
        """Return each card's name by its number, in reading order."""
        order, firsts = _in_reading_order(self.cards, self.way), dict[int, int]()
        clues = []
        for place, number in enumerate(order):
            clue = self.clues[number]
            first = firsts.setdefault(number if clue.twin is None else clue.twin, place)
            clues.append(replace(clue, twin=None if first == place else first))
        missing = [face for faces in groups_of(deck).values() for face in faces if face not in deck.faces]
        return dict(zip(order, named(clues, self.asked, missing), strict=True))

    def _fault(self, number: int) -> str | None:
        fault = self.cards[number].fault
        return self.clues[number].refusal or (fault and Phrase(fault)())

    def view(self, deck: TaughtDeck) -> Json:
        cards = [
            {"number": number, "face": name.face, "new": name.is_new, "fault": self._fault(number)}
            for number, name in self.names(deck).items()
        ]
        return {"id": self.id, "asked": self.asked, "refused": any(clue.refusal for clue in self.clues), "cards": cards}


def _clues(teacher: Teacher, cards: Sequence[ShownCard], on_standard: bool) -> list[Clue]:
    """For a moment the batch is a deck of its own, all of one colour, by which a card's twins are known."""
    faces, clues = [f"card-{number}" for number in range(len(cards))], list[Clue]()
    own = Teacher(faces=faces)
    for face, card in zip(faces, cards, strict=True):
        if known := teacher.known_as(card):
            clues.append(Clue(known=known))
            continue
        if twin := own.known_as(card):
            clues.append(replace(clues[faces.index(twin)], twin=faces.index(twin)))
            continue
        guess = teacher.guess(card)
        is_standard = on_standard and guess and split(guess)[0]  # an extra wild may well pass for a standard one
        clues.append(Clue(known=guess if is_standard else None, guess=guess))
        with suppress(Refused):
            own.teach(face, card)
    return clues


def _in_the_familys_words(refusal: Refused) -> str:
    if not (twin := refusal.facts.get("twin")):
        return why(refusal)
    card = say_as("card", "back") if twin == BACK else parse_card(str(twin)).title
    return say("it looks just like the {card}", card=card)


def _face_in(deck: TaughtDeck, given: object) -> str:
    if given == BACK:
        return BACK
    if not isinstance(given, str):
        raise RecordError(say('"face" must name a card'))
    if (card := parse_card(given)) not in DECKS[deck.edition]:
        raise RecordError(say("the {deck} deck has no {card}", deck=DECKS[deck.edition].title, card=card.title))
    return card.name


def _wish_in(deck: TaughtDeck, given: object) -> str | None:
    return (
        None if not given else given if isinstance(given, str) and given in groups_of(deck) else _face_in(deck, given)
    )


class ScreenTeaching:
    """Every change runs on the image worker's thread, so that none meets another half done."""

    def __init__(self, session: GameSession, decks: DeckLibrary, worker: ImageWorker) -> None:
        self._session, self._decks, self._deck_store, self._worker = session, decks, decks.deck_store, worker
        self._batches: dict[str, Batch] = {}  # by the deck's identity
        self._camera_way = 0  # the camera stays where it is, so the next batch lies as the last did

    def _change(self, work: Callable[[], Result]) -> Result:
        result = self._worker.submit_teaching(work).result()
        self._decks.refresh()
        self._session.announce(**self._decks.for_the_screens(self._session.history.game), batches=secrets.token_hex(4))
        return result

    def view(self, identity: str, wish: object = None) -> Json:
        deck, batch = self._decks.known_as(identity), self._batches.get(identity)
        asked = asked_for(deck, _wish_in(deck, wish))
        return summary(deck) | {"groups": groups_of(deck), "asked": asked, "batch": batch and batch.view(deck)}

    def begin(self, edition: object, extras: bool, name: str | None, language: Language) -> str:
        """Return the identity of a new deck, or of one just like it that has not been shown a card."""
        if not isinstance(edition, str) or edition not in DECKS:
            raise DeckError(say('"edition" must be one of {choices}', choices=", ".join(DECKS)))
        if extras and not may_be_standard(DECKS[edition]):
            raise DeckError(
                say("{deck} is not the standard cards with a few more, so show all of it", deck=DECKS[edition].title)
            )

        def work() -> str:
            if name is not None and self._deck_store.find(name):
                raise DeckError(say('another deck is called "{name}"', name=name))
            for deck in self._decks.refresh() if name is None else ():
                if (deck.edition, deck.on_standard, deck.faces) == (edition, extras, ()):
                    return deck.identity
            ours = language(say("Our {deck}", deck=DECKS[edition].title))
            usual = (ours + f" {number}" * (number > 1) for number in count(1))
            called = name or next(one for one in usual if not self._deck_store.find(one))
            return self._deck_store.keep(TaughtDeck(called, edition, extras), []).identity

        return self._change(work)

    def show(self, identity: str, picture: Callable[[], Image], wish: object, by_camera: bool) -> None:
        def work() -> None:
            deck = self._decks.known_as(identity)
            asked = asked_for(deck, _wish_in(deck, wish))
            teacher = DeckTrainer(self._deck_store, deck.name, anew=asked).teacher
            if not (cards := teacher.cards_in(picture())):
                raise VisionError("I found no card. Lay them flat and apart, on a plain table, and come closer.")
            if len(cards) > MAX_CARDS:
                raise VisionError("That is more than {most} cards. Show fewer at a time.", most=MAX_CARDS)
            others = [(key, batch) for key, batch in self._batches.items() if key != identity][1 - MAX_BATCHES :]
            batch = Batch(cards, _clues(teacher, cards, deck.on_standard), asked, self._camera_way * by_camera)
            self._batches = {**dict(others), identity: batch}

        self._change(work)

    def crop(self, identity: str, batch_id: str, number: int) -> bytes | None:
        batch = self._batches.get(identity)
        if not (batch and batch.id == batch_id and number < len(batch.cards)):
            return None
        return photos.jpeg(batch.cards[number].picture, PICTURE.height)

    def tap(self, identity: str, tap: Json) -> str | None:
        """Return something to tell whoever tapped, if the screen does not say it."""
        return self._change(lambda: self._tap(self._decks.known_as(identity), tap))

    def _tap(self, deck: TaughtDeck, tap: Json) -> str | None:
        match tap.get("do"):
            case "name" | "in-order" | "turn" | "discard" | "keep":
                if not (batch := self._batches.get(deck.identity)) or batch.id != tap.get("batch"):
                    raise Stale(say("Those cards are not waiting any more. Look again."))
                return self._tap_on(batch, deck, tap)
            case "rename":
                if not isinstance(name := tap.get("name"), str):
                    raise DeckError(say("a deck's name must be text"))
                self._deck_store.rename(deck.name, name)
            case "swap":
                self._deck_store.swap(deck.name, _face_in(deck, tap.get("face")), _face_in(deck, tap.get("other")))
            case "remove":
                self._deck_store.remove(deck.name, _face_in(deck, tap.get("face")))
            case "complete":
                self._deck_store.call_complete(deck.name)
            case "delete":
                self._deck_store.delete(deck.name)
                self._batches.pop(deck.identity, None)
            case _:
                raise DeckError(say('"do" is not something that can be done to a deck'))
        return None

    def _tap_on(self, batch: Batch, deck: TaughtDeck, tap: Json) -> str | None:
        match tap["do"]:
            case "name":
                if type(number := tap.get("number")) is not int or not 0 <= number < len(batch.cards):
                    raise DeckError(say("the batch has no such card"))
                told = LEFT_OUT if tap.get("face") == LEFT_OUT else _face_in(deck, tap.get("face"))
                batch.clues[number] = replace(batch.clues[number], told=told, refusal=None)
            case "in-order":
                batch.asked = asked_for(deck, _wish_in(deck, tap.get("ask")))
                batch.clues = [replace(clue, guess=None, told=None, refusal=None) for clue in batch.clues]
            case "turn":
                batch.way = self._camera_way = (batch.way + 1) % len(WAYS)
            case "discard":
                del self._batches[deck.identity]
            case _:
                return self._keep(batch, deck)
        return None

    def _keep(self, batch: Batch, deck: TaughtDeck) -> str:
        """What is refused stays behind, with the reason, under the name that it was given."""
        new = {number: name.face for number, name in batch.names(deck).items() if name.is_new and name.face}
        course = DeckTrainer(self._deck_store, deck.name, anew=set(batch.asked) & set(new.values()))
        cards, clues = [], []
        for number, face in new.items():
            try:
                course.teach(face, batch.cards[number])
            except Refused as refusal:
                cards.append(batch.cards[number])
                clues.append(Clue(told=face, refusal=_in_the_familys_words(refusal)))
        course.save()
        del self._batches[deck.identity]
        if cards:
            self._batches[deck.identity] = Batch(cards, clues, batch.asked, batch.way)
            return say("Learned {count} of {shown}.", count=len(new) - len(cards), shown=len(new))
        return say("Learned {count}.", count=len(new))
