"""A player's look is a colour and an animal, by which a child who cannot read finds their place on the screen.

A person keeps their look from game to game. If two players at one table have the same colour or the same animal, one of
them gets another for that game. The pages draw the looks, and this module only deals in their names.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Both are handed out in this order, so the first few differ most. There is a colour for each seat of a full table.
COLORS = ("red", "blue", "green", "yellow", "purple", "teal", "pink", "brown", "lime", "grey")
ANIMALS = (
    "panda", "lion", "rabbit", "penguin", "frog", "fox", "unicorn", "dog", "octopus", "cat",
    "monkey", "turtle", "pig", "owl", "elephant", "tiger", "whale", "bee", "horse", "bear",
)  # fmt: skip


class Look(NamedTuple):
    color: str
    animal: str

    @property
    def is_valid(self) -> bool:
        return self.color in COLORS and self.animal in ANIMALS


def choose_new_look(at_table: Sequence[Look], everyone: Sequence[Look]) -> Look:
    """Return a look for a newcomer: the colour and the animal that are rarest at their table, and then overall."""
    return Look(
        _least_used(COLORS, (look.color for look in at_table), (look.color for look in everyone)),
        _least_used(ANIMALS, (look.animal for look in at_table), (look.animal for look in everyone)),
    )


def _least_used(choices: Sequence[str], at_table: Iterable[str], everyone: Iterable[str]) -> str:
    uses_at_table = Counter(at_table)
    uses_overall = Counter(everyone)
    return min(choices, key=lambda choice: (uses_at_table[choice], uses_overall[choice]))


def make_distinct(looks: Sequence[Look]) -> list[Look]:
    """Return the looks without repeats. Of two who share a colour or an animal, the earlier one keeps it."""
    colors = _replace_repeats([look.color for look in looks], COLORS)
    animals = _replace_repeats([look.animal for look in looks], ANIMALS)
    return [Look(color, animal) for color, animal in zip(colors, animals, strict=True)]


def _replace_repeats(wishes: Sequence[str], choices: Sequence[str]) -> list[str]:
    unused = [choice for choice in choices if choice not in wishes]
    given: list[str] = []
    for index, wish in enumerate(wishes):
        if wish not in given:
            given.append(wish)
        elif unused:
            given.append(unused.pop(0))
        else:
            # With nothing to spare, take from whoever comes last. Once all are given out, a repeat cannot be helped.
            not_yet_given = [later for later in wishes[index:] if later not in given]
            given.append(not_yet_given[-1] if not_yet_given else wish)
    return given
