"""Everyone who has played, as an immutable value.

The roster has one `Spelling` for each name that has been typed, under a key that ignores capitals (`name_key`). When
the family says that "Benny" is Ben, the spelling "Benny" is merged into "Ben": it gets a link to that key. Links can
form a chain, and the spelling at the end of a chain stands for the person. A merge changes no game and no look, so
removing the link restores everything.

Two names that share a game cannot be one person, so such a game undoes their merge.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..game.cards import RecordError
from ..game.events import Json, name_key
from ..game.seating import Seating, Status
from ..game.value_parsers import parse_name
from ..language import say
from .looks import Look, choose_new_look, make_distinct


@dataclass(frozen=True, slots=True)
class Spelling:
    """One name, as it was last written."""

    name: str
    look: Look
    chosen: bool = False  # the player picked the look, and it was not just handed out
    same_as: str | None = None  # the key of the spelling that this one is merged into
    parted_from: str | None = None  # the key of one that it was separated from; importing an old backup keeps that so


@dataclass(frozen=True, slots=True)
class Roster:
    """Each method that changes the roster returns a new one."""

    spellings: Mapping[str, Spelling] = field(default_factory=dict)  # by `name_key`

    # Who is who

    def person_key(self, name: str) -> str:
        """Return the key of the person who goes by this name."""
        return self._person_key(name_key(name))

    def person(self, name: str) -> Spelling:
        """Return the spelling that stands for the person who goes by this name."""
        return self.spellings[self.person_key(name)]

    @property
    def merges(self) -> dict[str, str]:
        """The key of each merged spelling, with the key that it is merged into."""
        return {key: spelling.same_as for key, spelling in self.spellings.items() if spelling.same_as is not None}

    def _merge_chain(self, key: str) -> list[str]:
        """Return this key, the key that it is merged into, and so on up to the person's."""
        chain = [key]
        spelling = self.spellings.get(key)
        while spelling and spelling.same_as is not None:
            chain.append(spelling.same_as)
            spelling = self.spellings.get(spelling.same_as)
        return chain

    def _person_key(self, key: str) -> str:
        return self._merge_chain(key)[-1]

    def _with_spelling(self, spelling: Spelling) -> "Roster":
        return Roster({**self.spellings, name_key(spelling.name): spelling})

    # Players who sit down together

    def with_players_seated(self, names: Collection[str]) -> "Roster":
        """Return the roster once these have shared a table: each has a look, and no two of them are one person."""
        roster = self
        seated_people = set()
        looks_at_table = []
        known_keys = [key for key in map(name_key, names) if key in self.spellings]
        # Of two spellings of one person, the one nearer the end of the chain comes first, and stays that person.
        for key in sorted(known_keys, key=lambda key: len(self._merge_chain(key))):
            if roster._person_key(key) in seated_people:
                roster = roster.without_merge(self.spellings[key].name)
            person_key = roster._person_key(key)
            seated_people.add(person_key)
            looks_at_table.append(roster.spellings[person_key].look)

        for name in names:
            if name_key(name) not in roster.spellings:
                look = choose_new_look(looks_at_table, roster._looks_of_everyone())
                looks_at_table.append(look)
                roster = roster._with_spelling(Spelling(name, look))
        return roster

    def _looks_of_everyone(self) -> list[Look]:
        return [spelling.look for spelling in self.spellings.values() if spelling.same_as is None]

    def looks_at_table(self, names: Sequence[str], gone: Collection[str] = ()) -> list[Look]:
        """Return the looks that these players are shown with when they sit together, no two alike.

        Where two clash, a player who is still there keeps their look before one who has `gone`, and a player who chose
        their look keeps it before one who did not.
        """
        roster = self.with_players_seated(names)
        people = {name: roster.person(name) for name in names}
        by_priority = sorted(names, key=lambda name: (name in gone, not people[name].chosen))
        looks = make_distinct([people[name].look for name in by_priority])
        look_by_name = dict(zip(by_priority, looks, strict=True))
        return [look_by_name[name] for name in names]

    def looks_by_seat(self, seating: Seating) -> list[Look]:
        """Return the look of each player of a game, by their number in its seating."""
        gone = [player.name for player in seating.players if player.status is Status.GONE]
        return self.looks_at_table([player.name for player in seating.players], gone)

    def with_look_chosen(self, name: str, wish: Mapping[str, str], table: Sequence[str]) -> "Roster":
        """Give a player the `color`, the `animal` or both that they wish for.

        Whoever has it among the names in `table` gets the player's old one in exchange.
        """
        names = list({name_key(seated): seated for seated in (*table, name)}.values())
        roster = self.with_players_seated(names)
        shown_looks = dict(zip(map(roster.person_key, names), roster.looks_at_table(names), strict=True))
        old_look = shown_looks.pop(roster.person_key(name))
        if not (wish.keys() <= set(Look._fields) and old_look._replace(**wish).is_valid):
            raise RecordError(say("there is no such colour or animal"))
        for key, shown_look in shown_looks.items():
            other = roster.spellings[key]
            new_look = _look_after_giving_up(wish, own=other.look, shown=shown_look, in_exchange=old_look)
            roster = roster._with_spelling(replace(other, look=new_look))
        return roster._with_spelling(replace(roster.person(name), look=old_look._replace(**wish), chosen=True))

    # Renaming, merging and forgetting

    def with_capitals_updated(self, names: Iterable[str]) -> "Roster":
        """Return the roster with these names in the capitals that they have now."""
        new_names = {name_key(name): name for name in names}
        return Roster(
            {key: replace(spelling, name=new_names.get(key, spelling.name)) for key, spelling in self.spellings.items()}
        )

    def with_player_renamed(self, old: str, new: str) -> "Roster":
        """Return the roster after a player of a game has been renamed.

        A name that is new gets the old one's look. The two are not merged, since the seat may have changed hands.
        """
        if name_key(new) in self.spellings or name_key(old) not in self.spellings:
            return self.with_capitals_updated([new])
        return self._with_spelling(replace(self.person(old), name=new))

    def with_merge(self, name: str, into: str) -> "Roster":
        """Return the roster with one person's spellings all standing for another person."""
        if self.person_key(name) == self.person_key(into):
            return self
        return self._with_spelling(replace(self.person(name), same_as=self.person_key(into), parted_from=None))

    def without_merge(self, name: str) -> "Roster":
        """Return the roster with a merged spelling as a person of its own again."""
        spelling = self.spellings.get(name_key(name))
        if not (spelling and spelling.same_as):
            return self
        return self._with_spelling(replace(spelling, same_as=None, parted_from=spelling.same_as))

    def with_only(self, names: Iterable[str]) -> "Roster":
        """Return the roster with just these names, and the spellings that they are merged into."""
        needed = {key for name in set(names) for key in self._merge_chain(name_key(name))}
        return Roster({key: spelling for key, spelling in self.spellings.items() if key in needed})

    # Importing and storing

    def combined_with(self, other: "Roster") -> "Roster":
        """Add another computer's players and merges. What was chosen, merged or separated here stays as it is."""
        spellings = self._combine_spellings(other)
        roster = Roster(spellings)  # it shares the dict, so each check below sees the merges that came before it
        for key, into in other.merges.items():
            if not roster._can_merge(key, into):
                continue
            was_separated_here = key in self.spellings and roster._were_separated(key, into)
            if not was_separated_here:
                spellings[key] = replace(spellings[key], same_as=into)
        return roster

    def _combine_spellings(self, other: "Roster") -> dict[str, Spelling]:
        """Return both rosters' spellings without the other's merges. A chosen look replaces one that was handed out."""
        spellings = dict(self.spellings)
        for key, theirs in other.spellings.items():
            if key not in spellings:
                spellings[key] = replace(theirs, same_as=None)
            elif theirs.chosen and not spellings[key].chosen:
                spellings[key] = replace(spellings[key], look=theirs.look, chosen=True)
        return spellings

    def _can_merge(self, key: str, into: str) -> bool:
        if into not in self.spellings or self.spellings[key].same_as:
            return False
        would_make_a_circle = self._person_key(into) == key
        return not would_make_a_circle

    def _were_separated(self, key: str, other_key: str) -> bool:
        return self.spellings[key].parted_from == other_key or self.spellings[other_key].parted_from == key

    def to_json(self) -> list[Json]:
        return [_spelling_to_json(spelling) for spelling in self.spellings.values()]

    @classmethod
    def from_json(cls, stored: object) -> "Roster":
        """Raises `RecordError` unless this is a list of players as `to_json` writes it."""
        if not isinstance(stored, list):
            raise _unreadable_error()
        unchecked = cls({name_key(spelling.name): spelling for spelling in map(_spelling_from_json, stored)})
        return cls().combined_with(unchecked)  # this drops any merge that leads nowhere, or in a circle


EMPTY_ROSTER = Roster()


def _look_after_giving_up(wish: Mapping[str, str], own: Look, shown: Look, in_exchange: Look) -> Look:
    """Return a player's look after someone else at their table has taken the colour or the animal in `wish`."""
    changes = {}
    for feature, wished in wish.items():
        if getattr(shown, feature) == wished:
            changes[feature] = getattr(in_exchange, feature)
        elif getattr(own, feature) == wished:  # they are shown with a substitute already, and now keep that
            changes[feature] = getattr(shown, feature)
    return own._replace(**changes)


def _spelling_to_json(spelling: Spelling) -> Json:
    stored = {"name": spelling.name, **spelling.look._asdict(), "chosen": spelling.chosen, "same_as": spelling.same_as}
    if spelling.parted_from:
        stored["parted_from"] = spelling.parted_from
    return stored


def _spelling_from_json(stored: object) -> Spelling:
    match stored:
        case {
            "name": str(name),
            "color": str(color),
            "animal": str(animal),
            "chosen": bool(chosen),
            "same_as": str() | None as same_as,
            **optional,
        }:
            look = Look(color, animal)
            parted_from = optional.get("parted_from")
            if look.is_valid and isinstance(parted_from, str | None):
                return Spelling(parse_name(name), look, chosen, same_as, parted_from)
    raise _unreadable_error()


def _unreadable_error() -> RecordError:
    return RecordError(say("the list of players cannot be read"))
