"""A colour and an animal, by which a child who cannot read finds their place. The pages draw them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Both are in the order in which they are given out, so the first few differ most. A full table has a colour each.
COLORS = ("red", "blue", "green", "yellow", "purple", "teal", "pink", "brown", "lime", "grey")
ANIMALS = (
    "panda", "lion", "rabbit", "penguin", "frog", "fox", "unicorn", "dog", "octopus", "cat",
    "monkey", "turtle", "pig", "owl", "elephant", "tiger", "whale", "bee", "horse", "bear",
)  # fmt: skip


class Look(NamedTuple):
    color: str
    animal: str

    @property
    def exists(self) -> bool:
        return self.color in COLORS and self.animal in ANIMALS


def _rarest(choices: Sequence[str], near: Iterable[str], far: Iterable[str]) -> str:
    at_the_table, anywhere = Counter(near), Counter(far)
    return min(choices, key=lambda choice: (at_the_table[choice], anywhere[choice]))


def unlike(near: Sequence[Look], far: Sequence[Look] = ()) -> Look:
    """Return a look that nobody at the table has, and as few others as can be."""
    return Look(
        _rarest(COLORS, (look.color for look in near), (look.color for look in far)),
        _rarest(ANIMALS, (look.animal for look in near), (look.animal for look in far)),
    )


def _distinct(wishes: Sequence[str], choices: Sequence[str]) -> list[str]:
    spare = [choice for choice in reversed(choices) if choice not in wishes]
    given: list[str] = []
    for place, wish in enumerate(wishes):
        if wish in given:  # with nothing to spare, it takes from whoever comes last
            later = (other for other in reversed(wishes[place:]) if other not in given)
            wish = spare.pop() if spare else next(later, wish)
        given.append(wish)
    return given


def told_apart(looks: Sequence[Look]) -> list[Look]:
    """Of two who share a colour or an animal the first keeps it, and the other borrows one."""
    colors, animals = [look.color for look in looks], [look.animal for look in looks]
    return list(map(Look, _distinct(colors, COLORS), _distinct(animals, ANIMALS)))
