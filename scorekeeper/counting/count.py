"""The count of one round: typed points, tapped cards, scans and photos, each a part that can be seen and cleared."""

import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from ..errors import Stale
from ..game.cards import RecordError
from ..game.events import Json
from ..language import say
from .spots import Spot

MAX_DIGITS, MAX_TYPED_CHARS, MAX_PARTS = 4, 80, 100
MAX_CARDS = 400  # with the typed numbers, still no more than an event may list
REMEMBERED_TAPS = 20

Holder = int | None  # whose cards; None is everyone's, in one heap
Reading = tuple[str | None, bool]  # a card, or None for one that could not be read, and whether that is sure


class EntryMethod(StrEnum):
    TYPED = "typed"
    TAPPED = "tapped"
    SCAN = "scan"
    PHOTO = "photo"


class LeftOut(StrEnum):
    PILE = "pile"  # it was played
    THROWN = "thrown"  # it lies on the pile, and was not played
    LATE = "late"  # it came after the counted cards had been cleared away
    REMOVED = "removed"  # the family said so
    EARLIER = "earlier"  # it was counted for another round, and still lies there


ASKED_ABOUT = (LeftOut.THROWN, LeftOut.LATE)


@dataclass(frozen=True, slots=True)
class Part:
    id: int
    way: EntryMethod
    holder: Holder
    typed: str = ""  # such as "12+30"
    typist: str | None = None  # the screen that pressed the last key
    besides: bool = False  # it counts although another part shows the same cards

    @property
    def numbers(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"\d+", self.typed)]


@dataclass(frozen=True, slots=True)
class Leftover:
    id: int
    group: int | LeftOut  # the part that it counts in, or why it counts in none
    card: str | None
    sure: bool = True
    told: bool = False  # the family named it, so the camera may not rename it
    maybe_twice: bool = False  # one like it is counted and out of sight
    spot: Spot | None = None  # where and as what the camera last saw it
    since: int = 0  # the scan since which it has lain there
    missed: int = 0  # scans in a row that did not find it


@dataclass(frozen=True, slots=True)
class Count:
    round: int
    opened_after: int  # how many events the game had
    basis: tuple[int, ...] = ()  # the events that gave the round the score which is being edited
    winner: int | None = None
    apart: bool = False  # each player's cards are counted apart, although the scoring does not need it
    knocked_out: tuple[int, ...] | None = None  # None leaves it to what the referee saw
    offered: int = 0  # the event of the last card, if the count began by itself
    parts: tuple[Part, ...] = ()
    cards: tuple[Leftover, ...] = ()
    watching: int | None = None  # the part to which the camera adds
    glimpsed: tuple[Spot, ...] = ()  # new in the last scan, and believed if the next one agrees
    scans: int = 0
    photos_pending: int = 0
    last_id: int = 0
    taps: tuple[str, ...] = ()  # the latest, so that one which is sent again counts once

    def part(self, id_: int | None) -> Part:
        if not (found := next((part for part in self.parts if part.id == id_), None)):
            raise Stale(say("That has been cleared already."))
        return found

    def card(self, id_: int) -> Leftover:
        if not (found := next((card for card in self.cards if card.id == id_), None)):
            raise Stale(say("That card is not in the count any more."))
        return found

    def cards_in(self, *groups: int | LeftOut) -> list[Leftover]:
        return [card for card in self.cards if card.group in groups]

    def with_card(self, group: int | LeftOut, card: str | None, **more: Any) -> "Count":
        if len(self.cards) >= MAX_CARDS:
            raise RecordError(say("a count holds {most} cards at most", most=MAX_CARDS))
        new = Leftover(self.last_id + 1, group, card, **more)
        return replace(self, cards=(*self.cards, new), last_id=new.id)

    def with_cards_changed(self, cards: Iterable[Leftover], **changes: Any) -> "Count":
        ids = {card.id for card in cards}
        return replace(self, cards=tuple(replace(card, **changes) if card.id in ids else card for card in self.cards))

    def without_cards(self, gone: Callable[[Leftover], bool]) -> "Count":
        return replace(self, cards=tuple(card for card in self.cards if not gone(card)))

    def _with_part_changed(self, part: Part, **changes: Any) -> "Count":
        return replace(self, parts=tuple(replace(one, **changes) if one.id == part.id else one for one in self.parts))

    def _begun(self, way: EntryMethod, holder: Holder) -> tuple["Count", Part]:
        if len(self.parts) >= MAX_PARTS:
            raise RecordError(say("a count has {most} parts at most; clear one", most=MAX_PARTS))
        part = Part(self.last_id + 1, way, holder)
        return replace(self, parts=(*self.parts, part), last_id=part.id), part

    def _continued(self, way: EntryMethod, holder: Holder) -> tuple["Count", Part]:
        found = next((part for part in reversed(self.parts) if (part.way, part.holder) == (way, holder)), None)
        return (self, found) if found else self._begun(way, holder)

    def _tidied(self) -> "Count":
        used = {self.watching, *(card.group for card in self.cards)}
        return replace(self, parts=tuple(part for part in self.parts if part.typed or part.id in used))

    def not_watching(self) -> "Count":
        return replace(self, watching=None, glimpsed=())._tidied()

    def _by_hand(self, holder: Holder) -> "Count":
        """Whoever types, taps or photographs a heap does not expect the camera to go on adding to it."""
        return self.not_watching() if self.watching and self.part(self.watching).holder == holder else self

    def scanning(self, holder: Holder) -> "Count":
        count, part = self._begun(EntryMethod.SCAN, holder)
        return replace(count, watching=part.id)._tidied()

    def pressed(self, holder: Holder, key: str, screen: str) -> "Count":
        """As on a calculator, a digit replaces a number that was there already, and that this screen did not type."""
        count, part = self._by_hand(holder)._continued(EntryMethod.TYPED, holder)
        before = part.typed.rstrip("0123456789") if key.isdigit() and part.typist != screen else part.typed
        typed = before[:-1] if key == "Backspace" else before + key
        is_a_sum = len(typed) <= MAX_TYPED_CHARS and re.fullmatch(rf"([0-9]{{1,{MAX_DIGITS}}}(\+|$))*", typed)
        if not is_a_sum and key != "Backspace":
            return self
        return count._with_part_changed(part, typed=typed, typist=screen)._tidied()

    def with_points(self, holder: Holder, numbers: Iterable[int]) -> "Count":
        count, part = self._continued(EntryMethod.TYPED, holder)
        return count._with_part_changed(part, typed="+".join(map(str, numbers)))._tidied()

    def tapped(self, holder: Holder, cards: Iterable[str]) -> "Count":
        count, part = self._by_hand(holder)._continued(EntryMethod.TAPPED, holder)
        for card in cards:
            count = count.with_card(part.id, card, told=True)
        return count._tidied()

    def photographed(self, holder: Holder, readings: Iterable[Reading]) -> "Count":
        count, part = self._by_hand(holder)._begun(EntryMethod.PHOTO, holder)
        for card, sure in readings:
            count = count.with_card(part.id, card, sure=sure)
        return count._tidied()

    def cleared(self, id_: int) -> "Count":
        """The camera forgets these cards too, so that scanning again reads them afresh."""
        part = self.part(id_)
        count = replace(self, parts=tuple(one for one in self.parts if one.id != id_))
        count = count.without_cards(lambda card: card.group == id_)
        return count.not_watching() if self.watching and self.part(self.watching).holder == part.holder else count

    def counting_besides(self, id_: int) -> "Count":
        return self._with_part_changed(self.part(id_), besides=True)

    def renamed(self, id_: int, card: str) -> "Count":
        return self.with_cards_changed([self.card(id_)], card=card, sure=True, told=True, maybe_twice=False)

    def removed(self, ids: Iterable[int]) -> "Count":
        """One that the camera can see is remembered where it lies, or the next scan would bring it back."""
        count = self.with_cards_changed(map(self.card, ids), group=LeftOut.REMOVED)
        return count.without_cards(lambda card: card.group is LeftOut.REMOVED and not card.spot)._tidied()

    def included(self, holder: Holder, ids: Iterable[int]) -> "Count":
        """Count cards that were left out, or that were counted for someone else."""
        count = self
        for card in map(self.card, ids):
            count, part = count._continued(EntryMethod.SCAN if card.spot else EntryMethod.TAPPED, holder)
            count = count.with_cards_changed([card], group=part.id, told=card.sure)
        return count._tidied()

    def remembering(self, tap: str) -> "Count":
        return replace(self, taps=(*self.taps, tap)[-REMEMBERED_TAPS:])

    def to_json(self) -> Json:
        return asdict(replace(self, glimpsed=(), photos_pending=0))

    @classmethod
    def from_json(cls, stored: Json) -> "Count":
        def spot(seen: Json) -> Spot:
            corners, outline = (tuple((x, y) for x, y in seen[key]) for key in ("corners", "outline"))
            return replace(Spot(**seen), corners=corners, outline=outline)

        def leftover(card: Json) -> Leftover:
            group = LeftOut(card["group"]) if isinstance(card["group"], str) else card["group"]
            return replace(Leftover(**card), group=group, spot=spot(card["spot"]) if card["spot"] else None)

        return replace(
            cls(**stored),
            basis=tuple(stored["basis"]),
            parts=tuple(replace(Part(**part), way=EntryMethod(part["way"])) for part in stored["parts"]),
            cards=tuple(map(leftover, stored["cards"])),
            knocked_out=None if stored.get("knocked_out") is None else tuple(stored["knocked_out"]),
            glimpsed=(),
            taps=tuple(stored["taps"]),
        )
