"""A batch of cards that is being taught, and the names suggested for it. It knows no pixels.

Cards are asked for a colour at a time, laid out in order. So a card that nothing can read is taken to be the one after
its neighbour, and one name that a person gives puts the rest of the row right.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vision.reading.labels import CARDS

from ..game.deck import Effect
from ..game.decks import DECKS
from ..storage.decks import TaughtDeck

MOST_ASKED = 18  # cards that fit under a camera with room to read them
LEFT_OUT = "none"
WILDS = "wilds"


def groups_of(deck: TaughtDeck) -> dict[str, list[str]]:
    """Return the faces that a deck is asked for, by colour and in order.

    The back is not among them. Most are never taken for a card, and one that is can be named when it turns up.
    """
    edition = DECKS[deck.edition]
    if deck.on_standard:
        extras = [card for card in edition.cards if card.name not in CARDS]
        return {WILDS: [card.name for card in extras or [one for one in edition.stocks if one.does(Effect.SPECIAL)]]}
    groups: dict[str, list[str]] = {name: [] for name in (*edition.colors, WILDS)}
    for card in edition.cards:
        groups[card.printed.name if card.printed else WILDS].append(card.name)
    return groups


def asked_for(deck: TaughtDeck, wish: str | None) -> list[str]:
    """Return the faces to lay out next. A wish names a group or a face. If that is all known, it is shown again."""
    groups = groups_of(deck)
    if wish:
        wished = groups.get(wish, [wish])
        return [face for face in wished if face not in deck.faces] or wished
    asked: list[str] = []
    for faces in () if deck.complete else groups.values():
        missing = [face for face in faces if face not in deck.faces]
        if asked and len(asked) + len(missing) > MOST_ASKED:
            break
        asked += missing
    return asked


@dataclass(frozen=True)
class Clue:
    """What is known of one card."""

    known: str | None = None  # the face that it has been taught as already
    twin: int | None = None  # the place of an earlier card that is just like it
    guess: str | None = None  # the standard reader's
    told: str | None = None  # a person's word, which may be LEFT_OUT
    refusal: str | None = None  # why it was not learned under that name


class Named(NamedTuple):
    face: str | None
    is_new: bool  # it is to be taught


def _believed(clues: Sequence[Clue], open_faces: Collection[str]) -> set[str]:
    """The standard reader takes strange cards for its own, which shows when it gives a name that is taken."""
    given = Counter(clue.told or clue.guess for clue in clues if clue.told or (not clue.known and clue.twin is None))
    return {face for face, times in given.items() if face and face in open_faces and times == 1}


def _weighed(clues: Sequence[Clue], asked: Sequence[str]) -> Sequence[Clue]:
    """A reader that names few cards is often wrong, and with few lessons a card can pass for its neighbour's twin."""
    reads_few = 2 * sum(bool(clue.guess) for clue in clues) < len(clues)
    if len(clues) == len(asked):
        in_order = 2 * sum(clue.guess == face for clue, face in zip(clues, asked, strict=True)) > len(clues)
        if reads_few or (in_order and any(clue.known or clue.twin is not None for clue in clues)):
            return [Clue(told=clue.told) for clue in clues]
    return [replace(clue, guess=None) if reads_few and clue.guess not in asked else clue for clue in clues]


def named(clues: Sequence[Clue], asked: Sequence[str], others: Sequence[str]) -> list[Named]:
    """Name cards in the order in which they lie. `others` are the faces that are missing, and were not asked for."""
    clues, order = _weighed(clues, asked), list(dict.fromkeys((*asked, *others)))
    believed = _believed(clues, order)
    taken = {clue.told or (clue.guess if clue.guess in believed else None) for clue in clues}
    names: list[Named] = []
    place = 0
    for clue in clues:
        if clue.told:
            name = Named(None, False) if clue.told == LEFT_OUT else Named(clue.told, True)
        elif clue.known or clue.twin is not None:
            name = Named(clue.known or names[clue.twin or 0].face, False)
        else:
            following = (face for face in (*order[place:], *order[:place]) if face not in taken)
            face = clue.guess if clue.guess in believed else next(following, None)
            name = Named(face, face is not None)
        if name.is_new and name.face in order:
            place = order.index(name.face) + 1
            taken.add(name.face)
        names.append(name)
    return names
