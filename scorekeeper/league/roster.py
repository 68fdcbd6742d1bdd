"""Everyone who has played, as a value: each spelling of a name, its look, and whose other name it is."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..game.cards import RecordError
from ..game.events import Json, name_key
from ..game.parsing import parse_name
from ..game.seating import Seating, Status
from ..language import say
from .looks import Look, told_apart, unlike


@dataclass(frozen=True, slots=True)
class Spelling:
    name: str
    look: Look
    chosen: bool = False  # the look was picked, and not given out
    same_as: str | None = None  # the key of the spelling that this was merged into
    parted_from: str | None = None  # and of one that it was separated from, which an old export must not undo


@dataclass(frozen=True, slots=True)
class Roster:
    """Spellings are kept by `name_key`. A merge changes no game and no look, so undoing it restores everything."""

    spellings: Mapping[str, Spelling] = field(default_factory=dict)

    def _chain(self, key: str) -> Iterator[str]:
        onward: str | None = key
        while onward is not None:
            yield onward
            onward = self.spellings[onward].same_as if onward in self.spellings else None

    def who(self, name: str) -> str:
        """Return the key of the person who goes by this name."""
        return self._root(name_key(name))

    def _root(self, key: str) -> str:
        *_, last = self._chain(key)
        return last

    def person(self, name: str) -> Spelling:
        return self.spellings[self.who(name)]

    @property
    def people(self) -> dict[str, Spelling]:
        return {key: one for key, one in self.spellings.items() if one.same_as is None}

    @property
    def merges(self) -> dict[str, str]:
        return {key: one.same_as for key, one in self.spellings.items() if one.same_as is not None}

    def _with(self, spelling: Spelling) -> "Roster":
        return Roster({**self.spellings, name_key(spelling.name): spelling})

    def met(self, names: Collection[str]) -> "Roster":
        """Return the roster once these have shared a table: each has a look, and no two of them are one person."""
        roster, looks, seen = self, [], set()
        known = [key for key in map(name_key, names) if key in self.spellings]
        for key in sorted(known, key=lambda key: len(list(self._chain(key)))):
            if roster._root(key) in seen:
                roster = roster.parted(self.spellings[key].name)
            seen.add(person := roster._root(key))
            looks.append(roster.spellings[person].look)
        for name in names:
            if name_key(name) not in roster.spellings:
                looks.append(unlike(looks, [one.look for one in roster.people.values()]))
                roster = roster._with(Spelling(name, looks[-1]))
        return roster

    def at_table(self, names: Sequence[str], gone: Collection[str] = ()) -> list[Look]:
        """Return their looks, no two alike. Those who are still there come first, and then those who chose."""
        roster = self.met(names)
        people = {name: roster.person(name) for name in names}
        in_turn = sorted(names, key=lambda name: (name in gone, not people[name].chosen))
        looks = dict(zip(in_turn, told_apart([people[name].look for name in in_turn]), strict=True))
        return [looks[name] for name in names]

    def by_seat(self, seating: Seating) -> list[Look]:
        gone = [player.name for player in seating.players if player.status is Status.GONE]
        return self.at_table([player.name for player in seating.players], gone)

    def dressed(self, name: str, wish: Mapping[str, str], table: Sequence[str]) -> "Roster":
        """Give someone a colour or an animal. Whoever has it at their table gets theirs in exchange."""
        names = list({name_key(one): one for one in (*table, name)}.values())
        roster = self.met(names)
        shown = dict(zip(map(roster.who, names), roster.at_table(names), strict=True))
        old = shown.pop(roster.who(name))._asdict()
        if not (wish.keys() <= old.keys() and Look(**{**old, **wish}).exists):
            raise RecordError(say("there is no such colour or animal"))
        for key, look in shown.items():
            other, showing = roster.spellings[key], look._asdict()
            # Someone who has it, but is showing a borrowed one, keeps that instead.
            borrowed = {part: showing[part] for part in wish if other.look._asdict()[part] == wish[part]}
            traded = {part: old[part] for part in wish if showing[part] == wish[part]}
            roster = roster._with(replace(other, look=other.look._replace(**borrowed | traded)))
        return roster._with(replace(roster.person(name), look=Look(**{**old, **wish}), chosen=True))

    def respelled(self, names: Iterable[str]) -> "Roster":
        """Return the roster with these names in the capitals that they have now."""
        known = {key: name for name in names if (key := name_key(name)) in self.spellings}
        return Roster({key: replace(one, name=known.get(key, one.name)) for key, one in self.spellings.items()})

    def renamed(self, old: str, new: str) -> "Roster":
        """A name that is new keeps the old one's look. It is not merged, since a seat may have changed hands."""
        if name_key(new) in self.spellings or name_key(old) not in self.spellings:
            return self.respelled([new])
        return self._with(replace(self.person(old), name=new))

    def merged(self, name: str, into: str) -> "Roster":
        if self.who(name) == self.who(into):
            return self
        return self._with(replace(self.person(name), same_as=self.who(into), parted_from=None))

    def parted(self, name: str) -> "Roster":
        spelling = self.spellings.get(name_key(name))
        if not (spelling and spelling.same_as):
            return self
        return self._with(replace(spelling, same_as=None, parted_from=spelling.same_as))

    def only(self, names: Iterable[str]) -> "Roster":
        """Return the roster without any spelling that these names do not need."""
        needed = {key for name in set(names) for key in self._chain(name_key(name))}
        return Roster({key: one for key, one in self.spellings.items() if key in needed})

    def joined_by(self, other: "Roster") -> "Roster":
        """Add another computer's players and merges. What was chosen, merged or separated here stands."""
        spellings = dict(self.spellings)
        for key, theirs in other.spellings.items():
            if key not in spellings:
                spellings[key] = replace(theirs, same_as=None)
            elif theirs.chosen and not spellings[key].chosen:
                spellings[key] = replace(spellings[key], look=theirs.look, chosen=True)
        roster = Roster(spellings)
        for key, theirs in other.spellings.items():
            own, into = spellings[key], theirs.same_as
            if into not in spellings or own.same_as or roster._root(into) == key:
                continue
            if key not in self.spellings or (own.parted_from != into and spellings[into].parted_from != key):
                spellings[key] = replace(own, same_as=into)
        return roster

    def to_json(self) -> list[Json]:
        return [
            {"name": one.name, **one.look._asdict(), "chosen": one.chosen, "same_as": one.same_as}
            | ({"parted_from": one.parted_from} if one.parted_from else {})
            for one in self.spellings.values()
        ]

    @classmethod
    def from_json(cls, given: object) -> "Roster":
        spellings = {name_key(one.name): one for one in map(_spelling, given if isinstance(given, list) else [None])}
        return cls().joined_by(cls(spellings))  # which leaves out a merge that goes nowhere, or in a circle


NOBODY = Roster()


def _spelling(given: object) -> Spelling:
    match given:
        case {
            "name": str(name), "color": str(color), "animal": str(animal), "chosen": bool(chosen),
            "same_as": str() | None as same_as,
            **rest,
        } if Look(color, animal).exists and isinstance(parted_from := rest.get("parted_from"), str | None):  # fmt: skip
            return Spelling(parse_name(name), Look(color, animal), chosen, same_as, parted_from)
    raise RecordError(say("the list of players cannot be read"))
